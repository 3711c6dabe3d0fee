use super::{Context, Status, grade};
use crate::error::Result;
use crate::grading::{Merged, OutputFolder};
use std::path::{Path, PathBuf};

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
    let mut merged = Merged::read(&args.shards)?;
    merged
        .warnings
        .iter()
        .for_each(|warning| context.console.warn(warning));
    let mut out = OutputFolder::claim(
        &args.out,
        &args
            .shards
            .iter()
            .map(PathBuf::as_path)
            .collect::<Vec<&Path>>(),
    )?;
    let changes = merged.move_into(&out, &args.shards)?;
    let gradebook = merged
        .roster
        .as_ref()
        .map(|roster| (roster, args.column.as_deref().or(merged.column.as_deref())));
    grade::conclude(
        context,
        &mut out,
        &merged.report,
        gradebook,
        changes.as_deref(),
    )
}
