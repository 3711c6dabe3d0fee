//! Finding a student's programs, and matching them to problems.
//!
//! [`ProgramFinder`] parts a student's files into programs: `imports` tells which file brings in
//! which, and `entries` where a program starts. [`Matching`] gives each problem one of them, by
//! the teacher's `file` (`chosen`), else by name (`problem_names`), else by the samples. Once it
//! is judged, `doubts` and `encodings` tell whether it may not be the student's real work.

mod admission;
mod chosen;
mod doubts;
mod encodings;
mod entries;
mod finder;
mod imports;
mod matching;
mod problem_names;
#[cfg(test)]
mod tests;

pub use admission::admit_wrapped;
pub use encodings::EncodingCheck;
pub use finder::ProgramFinder;
pub use matching::{Choice, Matching};
