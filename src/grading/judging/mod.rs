//! Judging a class, and keeping the results for the next grading.

mod class;
mod keys;
mod results;
mod store;
pub mod twins;

pub use class::judge_class;
pub use keys::KeyedProblem;
pub use store::{CaseCounts, Reuse, Store};
