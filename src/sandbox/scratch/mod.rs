//! Measuring and emptying a folder that a hostile program has used.

mod cap;
mod clear;
mod meter;

pub use cap::{PolledCap, measure_for_helper};
pub use clear::{clear, unlock};
pub use meter::{MAX_FILES, Meter};
