//! The teacher's own decisions, from overrides.toml.

mod overrides;

pub use overrides::{Decision, OVERRIDES_TEMPLATE, Overrides};
