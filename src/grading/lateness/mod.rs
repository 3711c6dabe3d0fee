//! Whether work came in time, by the platform's own record. A file's date is never looked at.
//!
//! Blackboard and Canvas put their record in the names of the download (`download::HandIn`), and
//! Moodle in its worksheet (`worksheet`, with its `dates`). `timing` holds either against a deadline.

mod dates;
mod timing;
mod worksheet;

pub use timing::Timekeeper;
