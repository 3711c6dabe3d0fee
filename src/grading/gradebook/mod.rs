//! Each platform's export: how it is recognised, and how it is filled in for upload.
//!
//! A platform's columns are known in its own file: `moodle`, `canvas`, `blackboard` or `plain`.
//! So is how to recognise it, and `people` asks this module what kind a roster is.
//!
//! To add a format:
//!
//! 1. Write a file beside `canvas.rs`, with a type that implements `GradebookFormat`. Its `encode`
//!    follows what the platform's importer reads, which is not always what its exporter writes.
//! 2. Give [`RosterKind`] a variant for it, in `kind.rs`, and try it in `recognise` there.
//! 3. If its columns of ids or names have new headings, add those to `table::headings`.
//! 4. If its downloads carry its own numbers for people, match them in people/index.rs.

mod blackboard;
mod canvas;
mod choice;
mod comment;
mod fill;
mod format;
mod kind;
mod maximum;
mod moodle;
mod plain;
mod titles;
mod worksheet;

pub use fill::{Export, Gradebook};
pub use format::GradebookFormat;
pub use kind::{RosterKind, recognise};
pub use worksheet::Worksheet;
