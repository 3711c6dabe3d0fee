use super::{Context, Status, judging};
use crate::error::Result;
use crate::language::Source;
use std::path::PathBuf;

const FULL_FAILURES: usize = 3;

/// Judge one submission
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge test main.c -p sudoku-check\n  judge test solution.py --cases tests/")]
pub struct Args {
    /// A source file, or a folder that holds one program
    source: PathBuf,
    /// The problem that it solves
    #[arg(short, long, required_unless_present = "cases", conflicts_with = "cases")]
    problem: Option<String>,
    /// A folder of cases, in place of a problem
    #[arg(long, value_name = "PATH")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    judging: judging::Args,
}

pub fn run(context: &Context, args: &Args) -> Result<Status> {
    let (workspace, overrides) = (context.workspace()?, args.judging.rules.overrides());
    let mut problems = match &args.cases {
        Some(path) => vec![workspace.plain_problem(path, &overrides)?],
        None => workspace.problems(args.problem.as_slice(), &overrides)?,
    };
    args.judging.select(context, &mut problems)?;
    let source = Source::load(&args.source, &workspace.languages)?;
    args.judging.judge(context, &workspace, &problems, &[source], FULL_FAILURES)
}
