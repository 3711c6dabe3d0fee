//! `judge new`.

use crate::authoring;
use crate::cli::context::Context;
use crate::cli::status::Status;
use crate::error::Result;

/// Lay out a small working problem to start from
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge new two-sum")]
pub struct Args {
    /// Its id, which is the name of its folders
    problem: String,
}

pub fn run(context: &Context, Args { problem }: &Args) -> Result<Status> {
    authoring::new_problem(&context.workspace()?, problem)?;
    context.console.inform(format!(
        "Made problems/{problem} and cases/{problem}. \
         Start with its problem.toml; `judge verify {problem}` checks it."
    ));
    Ok(Status::Passed)
}
