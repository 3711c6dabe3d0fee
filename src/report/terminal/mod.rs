//! Results for a person to read.

mod live;
mod parts;

pub use live::{Terminal, Verbosity};
pub use parts::{diff, failure, groups};
