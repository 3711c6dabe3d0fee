//! Finding a student's programs, and matching them to problems.
//!
//! [`ProgramFinder`] parts a student's files into programs. `sources` reads them, and `leftovers`,
//! `templates` and `projects` mark those that are probably not the work. `imports` tells which
//! file brings in which, `entries` where a program starts, and `members` what is built with it.
//! `parts` finds the functions and classes that a driver or unit tests ask for.
//!
//! [`Matching`] gives each problem one program, by the teacher's `file` (`chosen`), else by name
//! (`problem_names`, `numbers`), else by running it (`trials`). `notes` says how. Once it is
//! judged, `challengers`, `doubts` and `encodings` tell whether it may not be the student's real
//! work.

mod admission;
mod challengers;
mod chosen;
mod doubts;
mod encodings;
mod entries;
mod finder;
mod imports;
mod leftovers;
mod matching;
mod members;
mod notes;
mod numbers;
mod parts;
mod paths;
mod problem_names;
mod project_files;
mod projects;
mod sources;
mod templates;
#[cfg(test)]
mod tests;
mod trials;

pub use admission::admit_wrapped;
pub use encodings::EncodingCheck;
pub use finder::ProgramFinder;
pub use matching::{Choice, Matching};
