//! How results differ from an earlier JSON report.

mod comparison;
mod file;
mod scores;

pub use comparison::{Comparison, Coverage};
pub use file::Baseline;
