//! `judge test`.

use crate::cli::context::Context;
use crate::cli::feedback_flags::FeedbackFlags;
use crate::cli::flags::{ExplainFlags, TargetFlags};
use crate::cli::judging::{Author, Judging, JudgingFlags, Loaded};
use crate::cli::status::Status;
use crate::error::{Result, bail};
use crate::grading::OwnWork;
use crate::problem::Workspace;
use crate::report::baseline::Coverage;
use std::path::PathBuf;

/// Judge one submission
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge test main.c -p sum
  judge test solution.py --cases tests/")]
pub struct Args {
    /// A source file or a notebook, or a folder or an archive that holds one program
    source: PathBuf,
    #[command(flatten)]
    target: TargetFlags,
    /// Write the results for Gradescope, with hidden cases kept hidden
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
    #[command(flatten)]
    explaining: ExplainFlags,
    #[command(flatten)]
    feedback: FeedbackFlags,
    #[command(flatten)]
    judging: JudgingFlags,
}

pub fn run(context: &Context, args: &Args) -> Result<Status> {
    let mut watched = vec![args.source.clone()];
    watched.extend(args.target.cases.clone());
    let judging = Judging {
        flags: &args.judging,
        load: &|workspace| load(context, args, workspace),
        watched,
        coverage: Coverage::Whole,
        author: Author::Student {
            depth: args.explaining.depth(),
            feedback: &args.feedback,
            gradescope: &args.gradescope,
        },
    };
    judging.run(context)
}

fn load(context: &Context, args: &Args, workspace: &Workspace) -> Result<Loaded> {
    let mut problems = args
        .target
        .problems(workspace, &args.judging.rules.layer())?;
    if problems.len() > 1 {
        bail!("a submission solves one problem; give -p once");
    }
    args.judging.select(&context.console, &mut problems)?;
    let works = problems
        .iter()
        .map(|problem| OwnWork::load(&args.source, workspace, problem));
    let works = works.collect::<Result<Vec<_>>>()?;
    Ok(Loaded { problems, works })
}
