use super::{Context, Status, flags, grade};
use crate::authoring::{Budget, CaseWriter, Finding, Trial, Workshop};
use crate::engine::{Build, Event, Program};
use crate::error::{Result, bail, error};
use crate::grading::{Gathered, Overrides};
use crate::language::{Source, Staged};
use crate::model::{CaseResult, Excerpt};
use crate::report::style::{BOLD, PLAIN};
use crate::report::terminal;
use crate::report::words::InWords;
use crate::text::{self, count};
use std::path::PathBuf;
use std::time::Duration;

const DEFAULT_COUNT: usize = 1000;

/// Find an input that a program gets wrong, and shrink it; or do so for a whole class
#[derive(clap::Args)]
#[command(
    after_help = "Without --count or --time, it tries 1000 inputs, and for one program at most 30 s.\n\n\
Examples:\n  judge stress main.c -p primes --save\n  judge stress submissions.zip -p sum"
)]
pub struct Args {
    /// A program, or a zip or folder of a class's programs
    source: PathBuf,
    /// The problem, whose generator and reference are used
    #[arg(short, long)]
    problem: String,
    #[command(flatten)]
    search: flags::Search,
    #[command(flatten)]
    naming: grade::Naming,
    #[command(flatten)]
    rules: flags::Rules,
}

pub fn run(context: &Context, args: &Args) -> Result<Status> {
    let workspace = context.workspace()?;
    let problems = [workspace.problem(&args.problem, &args.rules.overrides())?];
    let is_zip = text::split_extension(&args.source.to_string_lossy()).1 == "zip";
    let alone = Source::load(&args.source, &workspace.languages).and_then(|source| {
        Staged::new(&source, &workspace.languages)
            .map_err(|cause| error!("{}: {}", source.label, cause.in_words()))
    });
    let mut writer = CaseWriter::new(&problems[0], &args.search.group.group)?;
    let trials = if is_zip || (args.source.is_dir() && alone.is_err()) {
        problems[0].cases.check()?;
        let gathered = Gathered::read(
            &args.source,
            &args.naming.reading(),
            None,
            &Overrides::default(),
            &problems,
            &workspace,
        )?;
        let engine = context.confined_engine(&workspace, &problems, vec![args.source.clone()])?;
        class(
            context,
            &Workshop::open(&engine, &problems[0], true)?,
            &gathered,
            args.search.budget(DEFAULT_COUNT, None),
        )?
    } else {
        let engine = context.engine(&workspace, &problems)?;
        let program = match engine.build(alone?)? {
            Build::Ready(program) => program,
            Build::Failed(error) => {
                bail!("{}: {}", args.source.display(), error.in_words())
            }
        };
        let workshop = Workshop::open(&engine, &problems[0], true)?;
        one(
            context,
            &workshop,
            &program,
            args.search
                .budget(DEFAULT_COUNT, Some(Duration::from_secs(30))),
        )?
    };
    for trial in &trials {
        match writer.duplicate_of(&trial.input) {
            Some(twin) => context
                .console
                .say(format!("This input is already the case {twin}.")),
            None if args.search.save => context.console.added(
                &problems[0],
                &args.search.group.group,
                &[writer.write(trial, None)?],
            ),
            None => {}
        }
    }
    if !args.search.save
        && trials
            .iter()
            .any(|trial| writer.duplicate_of(&trial.input).is_none())
    {
        context
            .console
            .inform("--save adds what was found to the cases.");
    }
    Ok(Status::failed_if(!trials.is_empty()))
}

fn one(
    context: &Context,
    workshop: &Workshop,
    program: &Program,
    budget: Budget,
) -> Result<Vec<Trial>> {
    let console = &context.console;
    console.progress(&Event::Phase("Trying inputs", budget.count));
    let (tried, found) = workshop.stress(program, budget, &|| console.progress(&Event::Step))?;
    console.end_progress();
    let Some(Finding {
        seed,
        original_bytes,
        trial,
        mut failure,
    }) = found
    else {
        console.say(format!(
            "No failure in {}, from seed {} on.",
            count(tried, "generated input"),
            budget.first_seed
        ));
        return Ok(Vec::new());
    };
    failure
        .evidence
        .iter_mut()
        .for_each(|evidence| evidence.input = Excerpt::of(&trial.input, 60, 200));
    console.show(|screen| {
        let sizes = [original_bytes, trial.input.len()].map(|bytes| text::size(bytes as u64));
        screen.line(
            PLAIN,
            format!(
                "Input {tried} fails. It had {}, and has {} after shrinking.\n",
                sizes[0], sizes[1]
            ),
        );
        terminal::failure(
            screen,
            &CaseResult {
                name: format!("seed {seed}"),
                ..failure
            },
        );
    });
    Ok(vec![trial])
}

fn class(
    context: &Context,
    workshop: &Workshop,
    gathered: &Gathered,
    budget: Budget,
) -> Result<Vec<Trial>> {
    let (console, engine) = (&context.console, workshop.engine);
    let sources = gathered.programs();
    let mut built = Vec::new();
    for ((student, source), build) in sources.iter().zip(engine.map(&sources, |(_, source)| {
        Staged::new(source, &engine.languages)
            .ok()
            .map(|staged| engine.build(staged))
    })) {
        if let Some(Build::Ready(program)) = build.transpose()? {
            built.push((
                format!("{student} ({})", text::base_name(&source.label)),
                program,
            ));
        }
    }
    console.progress(&Event::Phase("Trying programs", built.len()));
    let programs: Vec<&Program> = built.iter().map(|(_, program)| program).collect();
    let found = workshop.stress_class(&programs, budget, &|| console.progress(&Event::Step))?;
    console.end_progress();
    let wrong: usize = found.catches.iter().map(|(_, caught)| caught.len()).sum();
    console.show(|screen| {
        for (trial, caught) in &found.catches {
            screen.line(
                BOLD,
                format!(
                    "Wrong on this input: {}",
                    text::list(
                        caught
                            .iter()
                            .map(|program| text::visible(&built[*program].0)),
                        usize::MAX
                    )
                ),
            );
            screen.quote("input:", &Excerpt::of(&trial.input, 13, 100).in_words());
        }
        let (all, inputs) = (
            count(sources.len(), "program"),
            count(found.inputs, "generated input"),
        );
        screen.line(
            BOLD,
            format!(
                "Of {all}, {} pass every case, and {wrong} of those fail on one of {inputs}.",
                found.pass_every_case
            ),
        );
    });
    if found.unfinished > 0 {
        console.warn(format!(
            "the time ran out before {} had tried every input; raise --time",
            count(found.unfinished, "program")
        ));
    }
    Ok(found.catches.into_iter().map(|(trial, _)| trial).collect())
}
