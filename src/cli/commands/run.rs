//! `judge run`, and `judge` alone.

use crate::cli::context::Context;
use crate::cli::judging::{Author, Judging, JudgingFlags, Loaded};
use crate::cli::status::Status;
use crate::error::Result;
use crate::language::Source;
use crate::problem::Workspace;
use crate::report::baseline::Coverage;

/// Run the reference solvers on all cases, and show a diff of each mismatch
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge run primes --case sample")]
pub struct Args {
    /// Problems to run [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    #[command(flatten)]
    judging: JudgingFlags,
}

pub fn run(context: &Context, args: &Args) -> Result<Status> {
    let judging = Judging {
        flags: &args.judging,
        load: &|workspace| load(context, args, workspace),
        watched: Vec::new(),
        author: Author::Setter,
        coverage: if args.problems.is_empty() {
            Coverage::Whole
        } else {
            Coverage::Partial
        },
    };
    judging.run(context)
}

fn load(context: &Context, args: &Args, workspace: &Workspace) -> Result<Loaded> {
    let rules = &args.judging.rules;
    let mut problems = context.problems_with_references(workspace, &args.problems, rules)?;
    args.judging.select(&context.console, &mut problems)?;
    let mut works = Vec::new();
    for reference in problems.iter().flat_map(|problem| &problem.reference) {
        works.push(Source::load(reference, &workspace.languages)?.into());
    }
    Ok(Loaded { problems, works })
}
