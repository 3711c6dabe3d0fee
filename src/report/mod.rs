//! One file for each kind of output. All of them read the result model, and nothing else.

pub mod json;
pub mod style;
pub mod terminal;
