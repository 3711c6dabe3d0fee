use super::{Context, Status, judging};
use crate::error::{Result, bail};
use crate::language::Source;

const FULL_FAILURES: usize = 10;

/// Run the reference solvers on all cases, and show a diff of each mismatch
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge run sudoku-fix --case sample")]
pub struct Args {
    /// Problems to run [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    #[command(flatten)]
    judging: judging::Args,
}

pub fn run(context: &Context, args: &Args) -> Result<Status> {
    let workspace = context.workspace()?;
    let mut problems = workspace.problems(&args.problems, &args.judging.rules.overrides())?;
    if args.problems.is_empty() {
        for folder in workspace.stray_case_folders()? {
            context.console.warn(format!("{} is not run: no folder in problems/ has its name", folder.display()));
        }
        for skipped in problems.extract_if(.., |problem| problem.reference.is_none()) {
            context.console.warn(format!("{} is not run: it has no reference", skipped.id));
        }
        if problems.is_empty() {
            bail!("no problem has a reference; add one, or try a program with `judge test SOURCE -p PROBLEM`");
        }
    }
    args.judging.select(context, &mut problems)?;
    let references = problems
        .iter()
        .map(|problem| Source::load(problem.require("reference", &problem.reference)?, &workspace.languages));
    args.judging.judge(context, &workspace, &problems, &references.collect::<Result<Vec<_>>>()?, FULL_FAILURES)
}
