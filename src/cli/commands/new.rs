//! `judge new`.

use crate::authoring::{self, ProblemKind};
use crate::cli::context::Context;
use crate::cli::status::Status;
use crate::error::Result;

/// Lay out a small working problem to start from
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge new two-sum\n  judge new stack --kind pytest")]
pub struct Args {
    /// Its id, which is the name of its folders
    problem: String,
    /// What students hand in, and how it is judged
    #[arg(long, value_enum, default_value = "plain")]
    kind: ProblemKind,
}

pub fn run(context: &Context, Args { problem, kind }: &Args) -> Result<Status> {
    authoring::new_problem(&context.workspace()?, problem, *kind)?;
    context.console.inform(format!(
        "Made problems/{problem} and cases/{problem}. \
         Start with its problem.toml; `judge verify {problem}` checks it."
    ));
    Ok(Status::Passed)
}
