//! Plants bugs in right programs, to see which of them the cases miss.

use super::hunt::Search;
use super::mutants::{self, Edit};
use super::{Budget, Trial, Workshop};
use crate::engine::{Build, Event, Program};
use crate::error::{Result, bail};
use crate::model::{CaseResult, Verdict};
use crate::problem::Label;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// A mutant is stopped at this many times its original's slowest case, since many never end.
const SLOWDOWN: f64 = 10.0;
const MIN_TIME: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    NotCompiled,
    Caught,
    /// Stopped on a case for running far longer than its original.
    TooSlow,
    /// It passes the cases, and fails on the input of this seed.
    Exposed(u64),
    NoInputFound,
    /// It passes the cases, and the time ran out during the search.
    Unsearched,
    NotTried,
}

pub struct Mutant {
    pub file: PathBuf,
    pub line: usize,
    pub change: String,
    pub fate: Fate,
}

pub struct Mutation {
    pub mutants: Vec<Mutant>,
    pub inputs: usize,
    /// A small set of generated inputs that catches every exposed mutant.
    pub new_cases: Vec<(u64, Trial)>,
    pub skipped: Vec<String>,
}

struct Original {
    path: PathBuf,
    program: Program,
    /// Roughly, the seconds that one mutant takes.
    cost: f64,
}

impl Workshop<'_> {
    /// `only` replaces the accepted solutions. The cheapest go first, so that time buys the most.
    pub fn mutate(
        &self,
        only: &[PathBuf],
        budget: Budget,
        tell: &dyn Fn(&Event),
    ) -> Result<Mutation> {
        let (mut originals, skipped) = self.originals(only)?;
        originals.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let pool = if self.problem.generator.is_some() {
            self.pool(budget.part(0.25))?
        } else {
            Vec::new()
        };
        let planted: Vec<Vec<(usize, Edit)>> = originals
            .iter()
            .map(|original| edits_of(&original.program))
            .collect();
        tell(&Event::Phase(
            "Planting bugs",
            planted.iter().map(Vec::len).sum(),
        ));

        let (mut mutants, mut exposed, searching) = (Vec::new(), Vec::new(), budget.part(0.9));
        for (original, edits) in originals.iter().zip(&planted) {
            let patience = if searching.is_spent() {
                MIN_TIME
            } else {
                self.patience_for(original)?
            };
            let examine = |(file, edit): &(usize, Edit)| {
                self.examine(&original.program, *file, edit, patience, &pool, searching)
            };
            let fates = self
                .engine
                .in_order(edits.iter(), examine, Result::is_err, |done| {
                    done.inspect(|_| tell(&Event::Step))
                        .collect::<Result<Vec<_>>>()
                })?;
            for ((file, edit), (fate, witness)) in edits.iter().zip(fates) {
                let file = &original.program.staged.files[*file];
                let (line, change) = edit.describe(&file.text);
                let file = if original.path.is_dir() {
                    original.path.join(&file.original)
                } else {
                    original.path.clone()
                };
                mutants.push(Mutant {
                    file,
                    line,
                    change,
                    fate,
                });
                exposed.extend(witness);
            }
        }
        exposed.sort_by_key(|(_, place)| std::cmp::Reverse(*place));
        let suspects: Vec<&Program> = exposed.iter().map(|(program, _)| program).collect();
        let chosen = self.cover(&suspects, |suspect| Ok(pool[exposed[suspect].1].1.clone()))?;
        let mut new_cases: Vec<_> = chosen
            .into_iter()
            .map(|(trial, caught)| (pool[exposed[caught[0]].1].0, trial))
            .collect();
        new_cases.sort_by_key(|(seed, _)| *seed);
        new_cases.dedup_by_key(|(seed, _)| *seed);
        Ok(Mutation {
            mutants,
            inputs: pool.len(),
            new_cases,
            skipped,
        })
    }

    fn originals(&self, only: &[PathBuf]) -> Result<(Vec<Original>, Vec<String>)> {
        let mut paths = only.to_vec();
        if paths.is_empty() {
            paths.extend(
                self.problem
                    .solutions()?
                    .0
                    .into_iter()
                    .filter(|(label, _)| *label == Label::Accepted)
                    .map(|(_, path)| path),
            );
        }
        let (mut originals, mut skipped) = (Vec::new(), Vec::new());
        for (path, measured) in paths
            .iter()
            .zip(self.engine.map(&paths, |path| self.measure(path)))
        {
            match measured {
                Ok(original) => originals.push(original),
                Err(cause) if only.is_empty() => {
                    skipped.push(format!("{} is left out: {cause}", path.display()))
                }
                Err(cause) => return Err(cause),
            }
        }
        if originals.is_empty() {
            originals.push(
                self.measure(
                    self.problem
                        .reference
                        .as_ref()
                        .ok_or_else(|| self.problem.lacks("reference"))?,
                )?,
            );
        }
        Ok((originals, skipped))
    }

    fn measure(&self, path: &Path) -> Result<Original> {
        const RUNS_OF_A_MUTANT: f64 = 100.0;
        let program = self.engine.build_trusted(path)?;
        let first = self
            .problem
            .cases
            .paired
            .first()
            .map(|case| self.engine.judge_case(&program, self.problem, case, 1));
        // A build that is not in the cache yet, to learn how long one takes.
        let (mut unseen, started) = (program.staged.clone(), Instant::now());
        unseen
            .files
            .iter_mut()
            .for_each(|file| file.text += &"\n".repeat(std::process::id() as usize % 1000 + 1));
        self.engine.build(unseen)?;
        let cost = started.elapsed().as_secs_f64()
            + first.map_or(0.0, |case| case.cpu_ms / 1000.0) * RUNS_OF_A_MUTANT;
        Ok(Original {
            path: path.to_owned(),
            program,
            cost,
        })
    }

    /// How long a mutant may run. Its original must pass every case, or "caught" would mean nothing.
    fn patience_for(&self, original: &Original) -> Result<Duration> {
        let results = self.engine.map(&self.problem.cases.paired, |case| {
            self.engine
                .judge_case(&original.program, self.problem, case, 1)
        });
        if let Some(CaseResult { name, verdict, .. }) =
            results.iter().find(|result| !result.verdict.passed())
        {
            bail!(
                "{} gets {verdict} on {name} even without a bug; `judge verify` tells more",
                original.path.display()
            );
        }
        let slowest = results
            .iter()
            .map(|result| result.cpu_ms)
            .fold(0.0, f64::max);
        Ok(Duration::from_secs_f64(slowest / 1000.0 * SLOWDOWN).max(MIN_TIME))
    }

    /// The mutant's fate and, if it is exposed, the program with the place of the input that does it.
    fn examine(
        &self,
        original: &Program,
        file: usize,
        edit: &Edit,
        patience: Duration,
        pool: &[(u64, Trial)],
        budget: Budget,
    ) -> Result<(Fate, Option<(Program, usize)>)> {
        if budget.is_spent() {
            return Ok((Fate::NotTried, None));
        }
        let mut staged = original.staged.clone();
        staged.files[file].text = edit.apply(&staged.files[file].text);
        let Build::Ready(mut mutant) = self.engine.build(staged)? else {
            return Ok((Fate::NotCompiled, None));
        };
        mutant.patience = Some(patience);
        match self.search_cases(&mutant, budget)? {
            Search::Failed(_, failure) => {
                return Ok((
                    if failure.verdict == Verdict::Tle {
                        Fate::TooSlow
                    } else {
                        Fate::Caught
                    },
                    None,
                ));
            }
            Search::OutOfTime => return Ok((Fate::NotTried, None)),
            Search::Passed => {}
        }
        // A new case must catch it under the real limit, and not just by luck.
        mutant.patience = None;
        let mut start = 0;
        loop {
            match self.search_pool(&mutant, &pool[start..], budget)? {
                Search::Failed(place, _) => start += place + 1,
                Search::OutOfTime => return Ok((Fate::Unsearched, None)),
                Search::Passed => return Ok((Fate::NoInputFound, None)),
            }
            let (seed, trial) = &pool[start - 1];
            if self.failure(&mutant, trial)?.is_some() && self.failure(&mutant, trial)?.is_some() {
                mutant.patience = Some(
                    self.problem
                        .settings
                        .limits
                        .cpu
                        .mul_f64(mutant.staged.language.time_factor()),
                );
                return Ok((Fate::Exposed(*seed), Some((mutant, start - 1))));
            }
        }
    }
}

fn edits_of(program: &Program) -> Vec<(usize, Edit)> {
    let staged = &program.staged;
    let of_file = |index: usize| {
        mutants::edits(&staged.files[index].text, staged.language.syntax)
            .into_iter()
            .map(move |edit| (index, edit))
    };
    (0..staged.files.len()).flat_map(of_file).collect()
}
