use super::{Context, Status};
use crate::error::Result;
use crate::model::group_of;
use crate::problem::{Overrides, Problem};
use crate::report::style::{BOLD, DIM, PLAIN, Screen};
use crate::report::terminal::Verbosity;
use crate::text::{self, count};
use crate::units::Time;

/// List the problems with their limits and groups; -v names every case
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge list sum -v")]
pub struct Args {
    /// Problems to list [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
}

pub fn run(context: &Context, args: &Args) -> Result<Status> {
    let console = &context.console;
    for problem in context
        .workspace()?
        .problems(&args.problems, &Overrides::default())?
    {
        console.show(|screen| describe(screen, &problem, console.verbosity));
        problem
            .cases
            .unpaired()
            .into_iter()
            .chain(problem.empty_groups())
            .for_each(|note| console.warn(note));
    }
    Ok(Status::Passed)
}

fn describe(screen: &mut Screen, problem: &Problem, verbosity: Verbosity) {
    if verbosity == Verbosity::Quiet {
        screen.line(PLAIN, &problem.id);
        return;
    }
    let (limits, cases) = (problem.settings.limits, &problem.cases.paired);
    let facts = format!(
        "{}, {}, {}, compared by {}",
        count(cases.len(), "case"),
        Time(limits.cpu),
        text::size(limits.memory),
        problem.settings.comparison_name()
    );
    screen
        .put(BOLD, &problem.id)
        .put(PLAIN, format!("  {}  ", problem.title))
        .line(DIM, facts);
    let mut rows = Vec::new();
    for group in cases.chunk_by(|a, b| group_of(&a.name) == group_of(&b.name)) {
        let name = group_of(&group[0].name);
        let points = problem
            .groups
            .iter()
            .find(|listed| listed.name == name && listed.points > 0.0);
        let points = points
            .map(|listed| format!("{} points", text::number(listed.points)))
            .unwrap_or_default();
        rows.push(vec![
            (PLAIN, format!("  {name}/")),
            (PLAIN, count(group.len(), "case")),
            (PLAIN, points),
        ]);
        if verbosity == Verbosity::Verbose {
            rows.extend(
                group
                    .iter()
                    .map(|case| vec![(DIM, format!("    {}", case.name))]),
            );
        }
    }
    screen.table(&rows);
}
