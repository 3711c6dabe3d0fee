use super::{Context, Status, flags, judging};
use crate::error::{Result, bail};
use crate::language::Source;
use crate::report::{Writer, gradescope};
use std::path::PathBuf;

const FULL_FAILURES: usize = 3;

/// Judge one submission
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  judge test main.c -p sum\n  judge test solution.py --cases tests/"
)]
pub struct Args {
    /// A source file, or a folder that holds one program
    source: PathBuf,
    #[command(flatten)]
    target: flags::Target,
    /// Write the results for Gradescope, with hidden cases kept hidden
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
    #[command(flatten)]
    judging: judging::Args,
}

pub fn run(context: &Context, args: &Args) -> Result<Status> {
    let watched = args
        .target
        .cases
        .iter()
        .chain([&args.source])
        .cloned()
        .collect();
    let gradescope = args
        .gradescope
        .as_deref()
        .map(|path| (path, gradescope::write as Writer));
    args.judging.run(context, watched, gradescope, |workspace| {
        let mut problems = args
            .target
            .problems(workspace, &args.judging.rules.overrides())?;
        if problems.len() > 1 {
            bail!("a submission solves one problem; give -p once");
        }
        args.judging.select(context, &mut problems)?;
        let sources = vec![Source::load(&args.source, &workspace.languages)?];
        Ok(judging::Plan {
            problems,
            sources,
            full_failures: FULL_FAILURES,
            is_partial: false,
        })
    })
}
