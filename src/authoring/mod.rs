//! Making cases, and finding out whether they are good enough.

mod add;
mod bless;
mod hunt;
mod mutants;
mod mutate;
mod scaffold;
mod shrink;
mod stress;
mod verify;
mod workshop;

pub use add::{CaseWriter, EXTRA_GROUP};
pub use bless::Blessing;
pub use hunt::Budget;
pub use mutate::{Fate, Mutant, Mutation};
pub use scaffold::new_problem;
pub use stress::Finding;
pub use workshop::{Trial, Workshop};
