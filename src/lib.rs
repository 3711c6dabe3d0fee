//! The `judge` command. Its interface is the command line and the JSON report, so this crate
//! exports the entry point and nothing else.

#![deny(unsafe_code)]

mod authoring;
mod bundle;
mod cli;
mod compare;
mod engine;
mod error;
mod files;
mod grading;
mod language;
mod model;
mod problem;
mod report;
#[allow(unsafe_code)]
mod sandbox;
mod text;

/// Runs `judge` with the arguments of this process.
pub fn main() -> std::process::ExitCode {
    sandbox::serve_if_helper().unwrap_or_else(cli::main)
}
