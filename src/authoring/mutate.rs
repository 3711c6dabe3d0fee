//! Plants bugs in right programs, to see which of them the cases miss.

use super::budget::Budget;
use super::mutants::{self, Edit};
use super::search::{self, Search, Suspect};
use super::tools::{Generated, ProblemTools};
use crate::dialect::Leniency;
use crate::engine::{Build, Event, OnEvent, Phase, Program};
use crate::error::{Result, bail};
use crate::model::Verdict;
use crate::problem::Label;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// A mutant is stopped at this many times its original's slowest case, since many never end.
const SLOWDOWN: f64 = 10.0;
const MIN_TIME_CAP: Duration = Duration::from_millis(200);
/// The rest of the time is kept for choosing the new cases.
const SEARCHING_SHARE: f64 = 0.9;
/// Roughly how many cases a mutant runs, for guessing what one costs.
const RUNS_OF_A_MUTANT: f64 = 100.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    NotCompiled,
    /// It fails one of the cases.
    Caught,
    /// Stopped on a case for running far longer than its original.
    TooSlow,
    /// It passes the cases, and fails on the input of this seed.
    Exposed {
        seed: u64,
    },
    /// It passes the cases and every generated input.
    NoInputFound,
    /// It passes the cases, and the time ran out during the search.
    Unsearched,
    /// The time ran out before it had run the cases.
    NotTried,
}

pub struct Mutant {
    pub file: PathBuf,
    pub line: usize,
    /// The line, with the change marked.
    pub change: String,
    pub fate: Fate,
}

#[derive(Default)]
pub struct Mutation {
    pub mutants: Vec<Mutant>,
    /// How many generated inputs there were to search.
    pub inputs: usize,
    /// A small set of generated cases that catches every exposed mutant.
    pub new_cases: Vec<Generated>,
    /// A warning for each accepted solution that could not be used.
    pub skipped: Vec<String>,
}

impl Mutation {
    pub fn with_fate(&self, is_wanted: impl Fn(Fate) -> bool) -> Vec<&Mutant> {
        self.mutants
            .iter()
            .filter(|it| is_wanted(it.fate))
            .collect()
    }

    pub fn exposed(&self) -> Vec<&Mutant> {
        self.with_fate(|fate| matches!(fate, Fate::Exposed { .. }))
    }

    pub fn count(&self, fate: Fate) -> usize {
        self.with_fate(|other| other == fate).len()
    }
}

/// A right program to plant bugs in.
struct Original {
    path: PathBuf,
    program: Program,
    bugs: Vec<Bug>,
    /// Roughly, the seconds that one mutant takes.
    cost: f64,
}

struct Bug {
    /// The place among the program's files.
    file: usize,
    edit: Edit,
}

/// A mutant that a generated input exposes.
struct Exposure {
    program: Program,
    /// That input's place in the stock.
    place: usize,
}

/// `only` replaces the accepted solutions. The cheapest go first, so that time buys the most.
pub fn mutate(
    tools: &ProblemTools,
    only: &[PathBuf],
    budget: Budget,
    on_event: OnEvent,
) -> Result<Mutation> {
    let mut mutation = Mutation::default();
    let mut originals = originals(tools, only, &mut mutation.skipped)?;
    originals.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let stock = match tools.problem.generator {
        Some(_) => search::generate_stock(tools, budget)?,
        None => Vec::new(),
    };
    let bugs = originals.iter().map(|original| original.bugs.len()).sum();
    on_event(Event::Phase(Phase::PlantingBugs, Some(bugs)));

    let examiner = Examiner {
        tools,
        stock: &stock,
        budget: budget.part(SEARCHING_SHARE),
    };
    let mut exposures = Vec::new();
    for original in &originals {
        let time_cap = examiner.time_cap_for(original)?;
        let fates = tools.engine.pool.try_map_counting(
            &original.bugs,
            |bug| examiner.examine(&original.program, bug, time_cap),
            || on_event(Event::Step),
        )?;
        for (bug, (fate, exposure)) in original.bugs.iter().zip(fates) {
            mutation.mutants.push(original.mutant(bug, fate));
            exposures.extend(exposure);
        }
    }
    mutation.inputs = stock.len();
    mutation.new_cases = cases_that_catch(tools, &exposures, &stock)?;
    Ok(mutation)
}

fn cases_that_catch(
    tools: &ProblemTools,
    exposures: &[Exposure],
    stock: &[Generated],
) -> Result<Vec<Generated>> {
    let suspects = exposures.iter().map(|it| Suspect {
        program: &it.program,
        place: it.place,
        tag: (),
    });
    let catches = search::cover(tools, suspects.collect(), |it| {
        Ok(stock[it.place].case.clone())
    })?;
    let mut places: Vec<usize> = catches.iter().map(|it| it.caught[0].place).collect();
    places.sort_unstable();
    places.dedup();
    Ok(places.into_iter().map(|it| stock[it].clone()).collect())
}

/// Those that were named, else the accepted solutions that build, else the reference.
fn originals(
    tools: &ProblemTools,
    only: &[PathBuf],
    skipped: &mut Vec<String>,
) -> Result<Vec<Original>> {
    let pool = &tools.engine.pool;
    if !only.is_empty() {
        return pool.try_map(only, |path| Original::build(tools, path));
    }
    let mut accepted = tools.problem.solutions()?;
    accepted.retain(|solution| solution.label == Label::Accepted);
    let built = pool.map(&accepted, |solution| Original::build(tools, &solution.path));
    let mut originals = Vec::new();
    for (solution, built) in accepted.iter().zip(built) {
        match built {
            Ok(original) => originals.push(original),
            Err(cause) => skipped.push(format!("{} is left out: {cause}", solution.path.display())),
        }
    }
    if originals.is_empty() {
        let Some(reference) = &tools.problem.reference else {
            return Err(tools.problem.lacks("reference"));
        };
        originals.push(Original::build(tools, reference)?);
    }
    Ok(originals)
}

impl Original {
    fn build(tools: &ProblemTools, path: &Path) -> Result<Self> {
        let program =
            tools
                .engine
                .builder
                .build_file(path, tools.problem.recipe(), Leniency::Standard)?;
        let staged = program.own_files();
        let mut bugs = Vec::new();
        let files = staged.files.iter().enumerate();
        for (file, source) in files.filter(|(_, source)| !source.is_support()) {
            let edits = mutants::edits(&source.text, &staged.language);
            bugs.extend(edits.into_iter().map(|edit| Bug { file, edit }));
        }
        let cost = cost_of_a_mutant(tools, &program)?;
        Ok(Self {
            path: path.to_owned(),
            program,
            bugs,
            cost,
        })
    }

    fn mutant(&self, bug: &Bug, fate: Fate) -> Mutant {
        let source = &self.program.own_files().files[bug.file];
        let (line, change) = bug.edit.describe(&source.text);
        let mut file = self.path.clone();
        if file.is_dir() {
            file.push(&source.original);
        }
        Mutant {
            file,
            line,
            change,
            fate,
        }
    }
}

fn cost_of_a_mutant(tools: &ProblemTools, program: &Program) -> Result<f64> {
    let run_ms = match tools.problem.cases().first() {
        Some(case) => tools.engine.judge.case(program, case)?.cpu_ms,
        None => 0.0,
    };
    // Blank lines make a build that is not in the cache yet, to learn how long one takes.
    let mut unseen = program.own_files().clone();
    for file in &mut unseen.files {
        file.text += &"\n".repeat(std::process::id() as usize % 1000 + 1);
    }
    let started = Instant::now();
    tools.engine.builder.build(unseen, tools.problem.recipe())?;
    Ok(started.elapsed().as_secs_f64() + run_ms / 1000.0 * RUNS_OF_A_MUTANT)
}

/// Finds out the fate of mutants.
struct Examiner<'a> {
    tools: &'a ProblemTools<'a>,
    stock: &'a [Generated],
    budget: Budget,
}

impl Examiner<'_> {
    /// How long a mutant may run. Its original must pass every case, or "caught" means nothing.
    fn time_cap_for(&self, original: &Original) -> Result<Duration> {
        if self.budget.is_spent() {
            return Ok(MIN_TIME_CAP);
        }
        let engine = self.tools.engine;
        let cases = self.tools.problem.cases();
        let results = engine
            .pool
            .try_map(cases, |it| engine.judge.case(&original.program, it))?;
        if let Some(failure) = results.iter().find(|result| !result.passed()) {
            bail!(
                "{} gets {} on {} even without a bug; `judge verify` tells more",
                original.path.display(),
                failure.verdict,
                failure.name
            );
        }
        let slowest_ms = results.iter().map(|it| it.cpu_ms).fold(0.0, f64::max);
        Ok(Duration::from_secs_f64(slowest_ms / 1000.0 * SLOWDOWN).max(MIN_TIME_CAP))
    }

    fn examine(
        &self,
        original: &Program,
        bug: &Bug,
        time_cap: Duration,
    ) -> Result<(Fate, Option<Exposure>)> {
        if self.budget.is_spent() {
            return Ok((Fate::NotTried, None));
        }
        let mut staged = original.own_files().clone();
        let file = &mut staged.files[bug.file];
        file.text = bug.edit.apply(&file.text);
        let Build::Ready(mut mutant) = self
            .tools
            .engine
            .builder
            .build(staged, self.tools.problem.recipe())?
        else {
            return Ok((Fate::NotCompiled, None));
        };
        mutant.cap_time(Some(time_cap));
        let fate = match search::search_cases(self.tools, &mutant, self.budget)? {
            Search::Failed { failure, .. } if failure.verdict == Verdict::Tle => Fate::TooSlow,
            Search::Failed { .. } => Fate::Caught,
            Search::OutOfTime => Fate::NotTried,
            Search::Passed => return self.expose(*mutant),
        };
        Ok((fate, None))
    }

    /// Looks for an input that catches it under the real limit, and not just by luck.
    fn expose(&self, mut program: Program) -> Result<(Fate, Option<Exposure>)> {
        let tools = self.tools;
        program.cap_time(None);
        let mut start = 0;
        loop {
            let rest = &self.stock[start..];
            let place = match search::search_stock(tools, &program, rest, self.budget)? {
                Search::Failed { place, .. } => start + place,
                Search::OutOfTime => return Ok((Fate::Unsearched, None)),
                Search::Passed => return Ok((Fate::NoInputFound, None)),
            };
            let Generated { seed, case } = &self.stock[place];
            if tools.failure(&program, case)?.is_some() && tools.failure(&program, case)?.is_some()
            {
                // The real limit still, but from here on a timeout is not repeated alone.
                program.cap_time(Some(program.time_limit(case.rules.limits)));
                return Ok((
                    Fate::Exposed { seed: *seed },
                    Some(Exposure { program, place }),
                ));
            }
            start = place + 1;
        }
    }
}
