//! Each platform's export: how it is recognised, and how it is filled in for upload.
//!
//! All that is known of one platform's export is in its own file: `moodle`, `canvas` or `plain`.
//! That includes recognising it, so `people` asks this module what kind a roster is, and nothing
//! here imports `people`.
//!
//! To add a format, such as Blackboard's:
//!
//! 1. Write `blackboard.rs` beside `canvas.rs`, with a type that implements `GradebookFormat`.
//! 2. Give [`RosterKind`] a variant for it, in `kind.rs`, and list it in `PLATFORMS` there.
//! 3. If its columns of ids or names have new headings, add those to `table::headings`.

mod canvas;
mod fill;
mod format;
mod kind;
mod moodle;
mod plain;
mod titles;

pub use fill::{Export, Gradebook};
pub use kind::RosterKind;
