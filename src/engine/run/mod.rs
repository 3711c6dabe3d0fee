//! Running a built program under limits.

mod fault;
mod image;
mod interference;
mod job;
mod request;
mod runner;
mod stderr;
mod uncaught;

pub use job::{Job, Run};
pub use runner::Runner;
