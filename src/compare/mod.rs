//! Rules decide; diffs and hints explain. Nothing here touches a file.

mod bytes;
mod diff;
mod explain;
mod flags;
mod hint;
mod rules;
pub mod stream;
#[cfg(test)]
mod tests;

pub use explain::compare;
pub use flags::Flags;
pub use rules::{Mode, Rule};
