//! `judge bless`.

use crate::authoring::{self, Blessing, NewAnswer, ProblemTools};
use crate::cli::context::Context;
use crate::cli::flags::RuleFlags;
use crate::cli::status::Status;
use crate::error::Result;
use crate::model::Excerpt;
use crate::report::style::{BOLD, DIM, PLAIN, Screen};
use crate::report::terminal;
use crate::report::words::{self, InWords};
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
    rules: RuleFlags,
}

pub fn run(context: &Context, args: &Args) -> Result<Status> {
    let console = &context.console;
    let workspace = context.workspace()?;
    let problems = context.problems_with_references(&workspace, &args.problems, &args.rules)?;
    let engine = context.engine(&workspace, &problems)?;
    let mut answers = Vec::new();
    let mut lists = Vec::new();
    let mut status = Status::Passed;
    for problem in &problems {
        let tools = ProblemTools::without_generator(&engine, problem)?;
        lists.extend(authoring::new_test_lists(&tools)?);
        for blessing in authoring::blessings(&tools)? {
            match blessing {
                Blessing::Write(answer) => answers.push(answer),
                Blessing::Impossible { case, cause } => {
                    console.error(format!("{}: {cause}", case.origin()));
                    status = Status::Failed;
                }
            }
        }
    }
    if answers.is_empty() && lists.is_empty() {
        console.say("Nothing to write.");
        return Ok(status);
    }
    console.show(|screen| draw(screen, &answers, console.most_listed()));
    for list in &lists {
        let title = format!("{} is to list:", list.path.display());
        console.show(|screen| {
            screen.quote(
                &title,
                &Excerpt::of(list.text.as_bytes(), 20, 100).in_words(),
            );
        });
    }
    let outputs = text::count(answers.len() + lists.len(), "expected output");
    if !args.yes && !console.confirm(&format!("Write {outputs} as the reference gives them?")) {
        console.say("Nothing was written. Answer yes, or give --yes.");
        return Ok(Status::Failed);
    }
    answers.iter().try_for_each(NewAnswer::write)?;
    for list in &lists {
        files::write(&list.path, list.text.as_bytes())?;
    }
    console.say(format!("Wrote {outputs}."));
    Ok(status)
}

fn draw(screen: &mut Screen, answers: &[NewAnswer], most: usize) {
    for new in answers.iter().take(most) {
        screen.put(BOLD, new.path.display().to_string());
        let Some(failure) = &new.failure else {
            screen.quote(" is new:", &words::start_of(&new.answer, 5));
            continue;
        };
        screen.line(PLAIN, format!(": {}", failure.fault.in_words()));
        if let Some(diff) = failure.evidence.as_ref().and_then(|it| it.diff.as_ref()) {
            terminal::diff(screen, diff);
        }
    }
    if answers.len() > most {
        screen.line(DIM, "… more are not shown; -v shows all");
    }
}
