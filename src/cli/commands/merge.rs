//! `judge merge`.

use crate::cli::context::Context;
use crate::cli::published;
use crate::cli::status::Status;
use crate::error::Result;
use crate::grading;
use std::path::PathBuf;

/// Join the shards of one grading into the folder that a single run would have written
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge merge shards/* --out hw1")]
pub struct Args {
    /// The --out folder of each `grade --shard K/N`
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// Where the whole class's results go
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The roster's column for the grades [default: as the shards were told]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
}

pub fn run(context: &Context, args: &Args) -> Result<Status> {
    let merged = grading::merge(&args.shards, &args.out, args.column.as_deref())?;
    context.console.warn_of_each(&merged.warnings);
    Ok(published::show(&context.console, &merged.published))
}
