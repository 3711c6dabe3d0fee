use super::{Context, Status, judging};
use crate::error::Result;
use crate::language::Source;

const FULL_FAILURES: usize = 10;

/// Run the reference solvers on all cases, and show a diff of each mismatch
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge run primes --case sample")]
pub struct Args {
    /// Problems to run [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    #[command(flatten)]
    judging: judging::Args,
}

pub fn run(context: &Context, args: &Args) -> Result<Status> {
    args.judging.run(context, Vec::new(), None, |workspace| {
        let mut problems =
            context.problems_with_references(workspace, &args.problems, &args.judging.rules)?;
        args.judging.select(context, &mut problems)?;
        let references = problems.iter().flat_map(|problem| &problem.reference);
        let sources = references
            .map(|path| Source::load(path, &workspace.languages))
            .collect::<Result<_>>()?;
        Ok(judging::Plan {
            problems,
            sources,
            full_failures: FULL_FAILURES,
            is_partial: !args.problems.is_empty(),
        })
    })
}
