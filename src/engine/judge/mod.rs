//! From runs to verdicts, and from verdicts to scores.

mod case;
mod checker;
mod entry;
mod hint;
mod protocol;
mod score;
mod submissions;

pub use entry::{Earlier, Entry, Judged, KeptEvidence, Options};
pub use score::settle;
pub use submissions::Judge;
