//! The teacher's own export, filled in for upload.

mod fill;

pub use fill::Gradebook;
