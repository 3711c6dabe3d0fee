//! One file for each kind of output. All of them read the result model, and nothing else.

pub mod baseline;
pub mod class;
pub mod escape;
pub mod feedback;
pub mod gradescope;
pub mod html;
pub mod insight;
pub mod json;
pub mod junit;
pub mod sheet;
pub mod style;
pub mod terminal;

pub type Writer = fn(&crate::model::Report, &mut dyn std::io::Write) -> std::io::Result<()>;
