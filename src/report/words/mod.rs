//! The sentences for the model's values. Every output words a cause through here, so each cause
//! reads the same everywhere, and no other code holds or reads its text. What a student may read
//! is in messages/, in each language.

mod catalog;
mod change;
mod code_rule;
mod diagnosis;
mod dialect;
mod doubt;
mod fault;
mod files;
mod hint;
mod in_words;
mod language;
mod leftover;
mod marks;
mod memory;
mod misfit;
mod missing_module;
mod note;
mod owner_doubt;
mod results;
mod state;
#[cfg(test)]
mod tests;
mod transcript;
mod translation;
mod unit_test;
mod upload;
mod work_doubt;

pub use catalog::Catalog;
pub(crate) use catalog::say;
pub use files::{given_files, start_of};
pub use in_words::{InWords, Translated, each_in_words};
pub use language::FeedbackLanguage;
pub use marks::{how_late, working};
pub use results::{cause, omitted_lines, question};
pub use state::why_no_case_ran;
