//! The output folder, and the files that the teacher takes away from it.

mod apart;
mod awaited;
mod changes;
mod edits;
mod folder;
mod invocation;
mod lock;
mod moodle_feedback;
mod names;
mod publish;
mod sighting;
mod sources;

pub use apart::{grading_that_owns, is_taken_by};
pub use edits::KeptEdits;
pub use folder::{OutputFolder, history_in, overrides_in, runs_in, state_in};
pub use invocation::Invocation;
pub use lock::FolderLock;
pub use publish::{GradebookOutcome, GradebookRequest, Published, Standing, publish};
pub use sighting::Sighting;
