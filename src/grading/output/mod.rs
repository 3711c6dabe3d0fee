//! The output folder, and the files that the teacher takes away from it.

mod changes;
mod folder;
mod moodle_feedback;
mod names;
mod publish;
mod sources;

pub use folder::{OutputFolder, overrides_in, runs_in, state_in};
pub use publish::{GradebookOutcome, GradebookRequest, Published, Standing, publish};
