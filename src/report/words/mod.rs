//! The sentences for the model's values. Every output words a cause through here, so each cause
//! reads the same everywhere, and no other code holds or reads its text.

mod change;
mod fault;
mod hint;
mod in_words;
mod note;
mod results;
mod state;

pub use in_words::{InWords, each_in_words};
pub use results::{cause, omitted_lines};
pub use state::why_no_case_ran;
