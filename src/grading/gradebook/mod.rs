//! Each platform's export: how it is recognised, and how it is filled in for upload.
//!
//! A platform's columns are known in its own file: `moodle`, `canvas` or `plain`. So is how to
//! recognise it, and `people` asks this module what kind a roster is.
//!
//! To add a format, such as Blackboard's:
//!
//! 1. Write `blackboard.rs` beside `canvas.rs`, with a type that implements `GradebookFormat`.
//! 2. Give [`RosterKind`] a variant for it, in `kind.rs`, and list it in `PLATFORMS` there.
//! 3. If its columns of ids or names have new headings, add those to `table::headings`.
//! 4. See that what all formats share suits it: `MaximumPlace` (where a grade's maximum is),
//!    `titles.rs` (which title `--column` means) and `upload_dialect` (encoding and delimiter).
//! 5. If its downloads carry its own numbers for people, match them in people/index.rs.

mod canvas;
mod fill;
mod format;
mod kind;
mod maximum;
mod moodle;
mod plain;
mod titles;
mod worksheet;

pub use fill::{Export, Gradebook};
pub use kind::RosterKind;
