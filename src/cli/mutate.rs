use super::{Context, Status, flags};
use crate::authoring::{CaseWriter, Fate, Mutant, Mutation, Workshop};
use crate::error::Result;
use crate::report::style::{BAD, BOLD, DIM, NOTICE, PLAIN, Screen};
use crate::text::{self, count};
use std::path::PathBuf;
use std::time::Duration;

const DEFAULT_COUNT: usize = 400;
const DEFAULT_TIME: Duration = Duration::from_secs(50);

/// Plant small bugs in the accepted solutions, and find cases for those that go unnoticed
#[derive(clap::Args)]
#[command(
    after_help = "It searches 400 inputs and stops after about 50 s, unless --count or --time says otherwise.\n\n\
Example:\n  judge mutate sum --save"
)]
pub struct Args {
    problem: String,
    /// Plant bugs in this right program, in place of the accepted solutions
    #[arg(long = "solution", value_name = "SOURCE")]
    solutions: Vec<PathBuf>,
    #[command(flatten)]
    search: flags::Search,
    #[command(flatten)]
    rules: flags::Rules,
}

pub fn run(context: &Context, args: &Args) -> Result<Status> {
    let (console, group) = (&context.console, &args.search.group.group);
    let (problem, engine) = context.problem(&args.problem, &args.rules)?;
    problem.cases.check()?;
    let mut writer = CaseWriter::new(&problem, group)?;
    let budget = args.search.within(DEFAULT_COUNT, Some(DEFAULT_TIME));
    let workshop = Workshop::open(&engine, &problem, true)?;
    let mutation = workshop.mutate(&args.solutions, budget, &|event| console.progress(event))?;
    console.end_progress();
    let no_search = problem
        .generator
        .is_none()
        .then(|| format!("no inputs were searched: {}", problem.lacks("generator")));
    mutation
        .skipped
        .iter()
        .chain(&no_search)
        .for_each(|note| console.warn(note));
    console.show(|screen| draw(screen, &mutation, console.most_listed()));

    let fresh: Vec<_> = mutation
        .new_cases
        .iter()
        .filter(|(_, trial)| writer.duplicate_of(&trial.input).is_none())
        .collect();
    if args.search.save && !fresh.is_empty() {
        console.added(
            &problem,
            group,
            &workshop.save_generated(
                &mut writer,
                fresh.iter().map(|(seed, trial)| (*seed, trial)),
            )?,
        );
    } else if !fresh.is_empty() {
        console.say(format!(
            "{} would catch all that an input exposes; --save adds them.",
            count(fresh.len(), "new case")
        ));
        return Ok(Status::Failed);
    }
    Ok(Status::Passed)
}

fn draw(screen: &mut Screen, mutation: &Mutation, most: usize) {
    let with = |test: fn(Fate) -> bool| {
        mutation
            .mutants
            .iter()
            .filter(move |mutant| test(mutant.fate))
    };
    let is_exposed: fn(Fate) -> bool = |fate| matches!(fate, Fate::Exposed(_));
    let is_open: fn(Fate) -> bool = |fate| matches!(fate, Fate::NoInputFound | Fate::Unsearched);
    for (style, title, test) in [
        (
            NOTICE,
            "Missed by the cases, with no input found; some are no bug at all:",
            is_open,
        ),
        (
            BAD,
            "Missed by the cases, and exposed by a generated input:",
            is_exposed,
        ),
    ] {
        let row = |mutant: &Mutant| {
            let seed = if let Fate::Exposed(seed) = mutant.fate {
                format!("seed {seed}  ")
            } else {
                String::new()
            };
            vec![
                (
                    PLAIN,
                    format!("  {}:{}", crate::files::name_of(&mutant.file), mutant.line),
                ),
                (PLAIN, seed + &text::head(&mutant.change, 110)),
            ]
        };
        let missed = with(test).count();
        if missed > 0 {
            screen
                .line(style.bold(), title)
                .table(&with(test).take(most).map(row).collect::<Vec<_>>());
            screen.line(
                DIM,
                if missed > most {
                    format!("  … and {} more; -v shows all\n", missed - most)
                } else {
                    String::new()
                },
            );
        }
    }
    let tried = with(|fate| !matches!(fate, Fate::NotCompiled | Fate::NotTried)).count();
    let figures = [
        (
            with(|fate| fate == Fate::Caught).count(),
            "caught by the cases".to_owned(),
        ),
        (
            with(|fate| fate == Fate::TooSlow).count(),
            "stopped on a case, for taking ten times as long as the original".into(),
        ),
        (
            with(is_exposed).count(),
            "missed, and exposed by a generated input".into(),
        ),
        (
            with(|fate| fate == Fate::NoInputFound).count(),
            format!("missed, with no input found among {}", mutation.inputs),
        ),
        (
            with(|fate| fate == Fate::Unsearched).count(),
            "missed, and the time ran out during the search".into(),
        ),
    ];
    screen.line(BOLD, format!("Of {}:", count(tried, "planted bug")));
    for (number, what) in figures.iter().filter(|(number, _)| *number > 0) {
        screen.line(PLAIN, format!("{number:>6} {what}"));
    }
    screen.line(
        DIM,
        format!(
            "Left out: {} that do not compile.",
            with(|fate| fate == Fate::NotCompiled).count()
        ),
    );
    let mut untried: Vec<String> = with(|fate| fate == Fate::NotTried)
        .map(|mutant| crate::files::name_of(&mutant.file))
        .collect();
    let left = untried.len();
    untried.dedup();
    if left > 0 {
        screen.line(
            NOTICE,
            format!(
                "Not tried for lack of time: {left} in {}; --time allows more.",
                text::list(untried, 5)
            ),
        );
    }
}
