//! Finding a student's programs, and matching them to problems.

mod finder;
mod matching;

pub use finder::ProgramFinder;
pub use matching::{Choice, Matching};
