//! What to fix, as a beginner reads it: the cause in plain words, their own line, and one case that
//! shows it. Feedback files and `judge test` both draw it.

mod draw;
mod findings;
mod outputs;
mod patch;
#[cfg(test)]
mod tests;

pub use draw::Advice;
pub use outputs::failure;
