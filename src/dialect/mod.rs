//! Code that is not standard, and how the toolchain that it was written with would have taken it.
//!
//! All that is known of dialects is data: `rules/`, and the small files in `support/`. This
//! module only finds what the rules describe, and makes their edits in a copy of the program.

mod adapt;
mod collisions;
mod conditions;
mod lead;
mod leniency;
mod rule;
mod search;
#[cfg(test)]
mod tests;
mod view;

pub use adapt::{adapted, with_plain_names};
pub use lead::{Lead, leads};
pub use leniency::Leniency;
pub use rule::{Stage, digest};
