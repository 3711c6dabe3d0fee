use super::{Context, Status, flags};
use crate::authoring::Workshop;
use crate::error::Result;
use crate::model::Submission;
use crate::problem::Label;
use crate::report::style::{self, BAD, BOLD, DIM, GOOD, PLAIN, Screen};
use crate::report::terminal::Verbosity;
use crate::text::{self, count};

/// Check a problem: its inputs, answers, labelled solutions, groups and time limit
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge verify sum")]
pub struct Args {
    /// Problems to check [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    #[command(flatten)]
    rules: flags::Rules,
}

pub fn run(context: &Context, args: &Args) -> Result<Status> {
    let (console, workspace) = (&context.console, context.workspace()?);
    let problems = workspace.problems(&args.problems, &args.rules.overrides())?;
    let engine = context.engine(&workspace, &problems)?;
    let mut faulty = false;
    for folder in workspace
        .stray_case_folders()?
        .iter()
        .filter(|_| args.problems.is_empty())
    {
        console.error(format!(
            "{} belongs to no problem; rename or remove it",
            folder.display()
        ));
        faulty = true;
    }
    for problem in &problems {
        if problem.cases.paired.is_empty() {
            problem.cases.check()?;
        }
        let found =
            Workshop::open(&engine, problem, true)?.verify(&mut |event| console.progress(event))?;
        console.end_progress();
        found
            .warnings
            .iter()
            .for_each(|warning| console.warn(warning));
        console.show(|screen| {
            if console.verbosity > Verbosity::Quiet {
                table(screen.line(BOLD, &problem.id), &found.solutions);
            }
            for fault in found.faults.iter().take(console.most_listed()) {
                screen
                    .put(BAD.bold(), "fault: ")
                    .line(PLAIN, fault.trim_end());
            }
            let checked = format!(
                "{} and {}",
                count(problem.cases.paired.len(), "case"),
                count(found.solutions.len(), "solution")
            );
            match found.faults.len() {
                0 => screen.line(
                    GOOD.bold(),
                    format!("{}: no fault in {checked}\n", problem.id),
                ),
                faults => screen.line(
                    BAD.bold(),
                    format!("{}: {} in {checked}\n", problem.id, count(faults, "fault")),
                ),
            };
        });
        faulty |= !found.faults.is_empty();
    }
    Ok(Status::failed_if(faulty))
}

fn table(screen: &mut Screen, solutions: &[(Label, Submission)]) {
    let row = |(label, submission): &(Label, Submission)| {
        let failed = submission
            .groups
            .iter()
            .filter(|group| group.passed < group.total && !submission.cases.is_empty());
        let caught = text::list(
            failed.map(|group| {
                format!(
                    "{} {}/{}",
                    group.name,
                    group.total - group.passed,
                    group.total
                )
            }),
            8,
        );
        let slowest = submission
            .cases
            .iter()
            .map(|case| case.cpu_ms)
            .fold(0.0, f64::max);
        let path = submission.source.as_deref().unwrap_or_default();
        vec![
            (
                PLAIN,
                format!(
                    "  {}",
                    path.split_once("/solutions/")
                        .map_or(text::base_name(path), |(_, labelled)| labelled)
                ),
            ),
            (
                style::of(submission.verdict()),
                submission.verdict().to_string(),
            ),
            (
                PLAIN,
                submission.score.map(text::number).unwrap_or_default(),
            ),
            match (caught.is_empty(), label) {
                (false, _) => (PLAIN, format!("caught by {caught}")),
                (true, Label::Accepted) => (DIM, format!("at most {}", text::millis(slowest))),
                (true, _) => (BAD, "not caught".into()),
            },
        ]
    };
    screen.table(&solutions.iter().map(row).collect::<Vec<_>>());
}
