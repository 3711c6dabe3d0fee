//! From runs to verdicts, and from verdicts to scores.

mod as_saved;
mod case;
mod checker;
mod doubts;
mod entry;
mod hint;
mod protocol;
mod repeats;
mod score;
mod submissions;

pub use as_saved::{counts_instead, may_gain};
pub use doubts::about as doubts_about;
pub use entry::{Earlier, Entry, Judged, KeptEvidence, Options};
pub use repeats::Repeats;
pub use score::settle;
pub use submissions::Judge;
