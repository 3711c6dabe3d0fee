use super::{Context, Status, flags};
use crate::authoring::{Blessing, Workshop};
use crate::error::Result;
use crate::model::Excerpt;
use crate::problem::Case;
use crate::report::style::{BOLD, DIM, PLAIN};
use crate::report::terminal;
use crate::report::words::InWords;
use crate::{files, text};

/// Show the expected outputs that differ from the reference's or are missing, then rewrite them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge bless primes")]
pub struct Args {
    /// Problems to bless [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Write without asking
    #[arg(long)]
    yes: bool,
    #[command(flatten)]
    rules: flags::Rules,
}

pub fn run(context: &Context, args: &Args) -> Result<Status> {
    let (console, workspace) = (&context.console, context.workspace()?);
    let problems = context.problems_with_references(&workspace, &args.problems, &args.rules)?;
    let engine = context.engine(&workspace, &problems)?;
    let (mut writes, mut impossible) = (Vec::new(), false);
    for problem in &problems {
        if !problem.cases.faults.is_empty() || problem.cases.unanswered.is_empty() {
            problem.cases.check()?;
        }
        let workshop = Workshop::open(&engine, problem, false)?;
        let cases: Vec<&Case> = problem
            .cases
            .paired
            .iter()
            .chain(&problem.cases.unanswered)
            .collect();
        for (case, blessing) in cases
            .iter()
            .zip(engine.map(&cases, |case| workshop.blessing(case)))
        {
            match blessing? {
                Blessing::Unchanged => {}
                Blessing::Impossible(cause) => {
                    console.error(format!("{}: {cause}", case.input.display()));
                    impossible = true;
                }
                Blessing::Write(answer, difference) => {
                    console.show(|screen| {
                        match (writes.len().cmp(&console.most_listed()), difference) {
                            (std::cmp::Ordering::Greater, _) => {}
                            (std::cmp::Ordering::Equal, _) => {
                                _ = screen.line(DIM, "… more are not shown; -v shows all")
                            }
                            (_, None) => {
                                _ = screen
                                    .put(BOLD, case.answer.display().to_string())
                                    .quote(" is new:", &Excerpt::of(&answer, 5, 100).in_words())
                            }
                            (_, Some(difference)) => {
                                screen
                                    .put(BOLD, case.answer.display().to_string())
                                    .line(PLAIN, format!(": {}", difference.fault.in_words()));
                                difference
                                    .evidence
                                    .and_then(|evidence| evidence.diff)
                                    .inspect(|diff| terminal::diff(screen, diff));
                            }
                        }
                    });
                    writes.push((&case.answer, answer));
                }
            }
        }
    }
    let outputs = text::count(writes.len(), "expected output");
    if writes.is_empty() {
        console.say("Nothing to write.");
    } else if args.yes || console.confirm(&format!("Write {outputs} as the reference gives them?"))
    {
        writes
            .iter()
            .try_for_each(|(path, answer)| files::write(path, answer))?;
        console.say(format!("Wrote {outputs}."));
    } else {
        console.say("Nothing was written. Answer yes, or give --yes.");
        return Ok(Status::Failed);
    }
    Ok(Status::failed_if(impossible))
}
