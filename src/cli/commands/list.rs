//! `judge list`.

use crate::cli::context::Context;
use crate::cli::status::Status;
use crate::error::Result;
use crate::problem::{Problem, SettingsLayer};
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
    let workspace = context.workspace()?;
    for problem in workspace.problems(&args.problems, &SettingsLayer::default())? {
        console.show(|screen| describe(screen, &problem, console.verbosity));
        console.warn_of_each(problem.files().unpaired());
        console.warn_of_each(problem.empty_group_errors());
    }
    Ok(Status::Passed)
}

fn describe(screen: &mut Screen, problem: &Problem, verbosity: Verbosity) {
    if verbosity == Verbosity::Quiet {
        screen.line(PLAIN, &problem.id);
        return;
    }
    let settings = problem.settings();
    let facts = format!(
        "{}, {}, {}, compared by {}",
        count(problem.cases().len(), "case"),
        Time(settings.limits.cpu),
        text::size(settings.limits.memory),
        if problem.all_inputs().is_empty() && !problem.cases().is_empty() {
            "unit tests"
        } else {
            settings.comparison_name()
        }
    );
    screen
        .put(BOLD, &problem.id)
        .put(PLAIN, format!("  {}  ", problem.title))
        .line(DIM, facts);
    let mut rows = Vec::new();
    for cases in problem.cases().chunk_by(|a, b| a.group() == b.group()) {
        let name = cases[0].group();
        let points = match problem.listed_group(name) {
            Some(group) if group.points > 0.0 => format!("{} points", text::number(group.points)),
            _ => String::new(),
        };
        rows.push(vec![
            (PLAIN, format!("  {name}/")),
            (PLAIN, count(cases.len(), "case")),
            (PLAIN, points),
        ]);
        if verbosity == Verbosity::Verbose {
            for case in cases {
                rows.push(vec![(DIM, format!("    {}", case.name))]);
            }
        }
    }
    screen.table(&rows);
}
