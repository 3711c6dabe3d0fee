//! What stress and mutate share: a pool of generated inputs, and a search of it for failures.

use super::{Trial, Workshop};
use crate::engine::Program;
use crate::error::{Result, bail};
use crate::model::{CaseResult, MIB, Verdict};
use crate::report::words::InWords;
use std::collections::HashSet;
use std::time::{Duration, Instant};

const MAX_POOL_BYTES: usize = 256 * MIB as usize;

#[derive(Clone, Copy)]
pub struct Budget {
    pub first_seed: u64,
    pub count: usize,
    pub deadline: Option<Instant>,
}

impl Budget {
    pub fn is_spent(&self) -> bool {
        self.deadline
            .is_some_and(|deadline| Instant::now() > deadline)
    }

    pub fn seeds(&self) -> impl Iterator<Item = u64> + Send {
        (self.first_seed..=u64::MAX)
            .take(self.count)
            .take_while(|_| !self.is_spent())
    }

    /// The same, with a share of the time that is left.
    pub fn part(&self, share: f64) -> Self {
        let now = Instant::now();
        Self {
            deadline: self
                .deadline
                .map(|deadline| now + deadline.saturating_duration_since(now).mul_f64(share)),
            ..*self
        }
    }

    pub fn for_time(time: Duration) -> Self {
        Self {
            first_seed: 0,
            count: usize::MAX,
            deadline: Some(Instant::now() + time),
        }
    }
}

pub enum Search {
    /// The place of the first failure, and that failure.
    Failed(usize, Box<CaseResult>),
    Passed,
    OutOfTime,
}

impl Workshop<'_> {
    /// Distinct generated inputs with their seeds and answers.
    pub(super) fn pool(&self, budget: Budget) -> Result<Vec<(u64, Trial)>> {
        self.engine.in_order(
            budget.seeds(),
            |seed| self.generate(seed).map(|trial| (seed, trial)),
            Result::is_err,
            |generated| {
                let (mut pool, mut seen, mut bytes) = (Vec::new(), HashSet::new(), 0);
                while bytes < MAX_POOL_BYTES
                    && let Some((seed, trial)) = generated.next().transpose()?
                {
                    if seen.insert(blake3::hash(&trial.input)) {
                        bytes += trial.input.len() + trial.answer.len();
                        pool.push((seed, trial));
                    }
                }
                Ok(pool)
            },
        )
    }

    pub(super) fn search_pool(
        &self,
        program: &Program,
        pool: &[(u64, Trial)],
        budget: Budget,
    ) -> Result<Search> {
        search(0..pool.len(), budget, |index| {
            self.failure(program, &pool[index].1)
        })
    }

    /// Takes the cases with a stride, since neighbours tend to catch the same bugs.
    pub(super) fn search_cases(&self, program: &Program, budget: Budget) -> Result<Search> {
        const STRIDE: usize = 10;
        let cases = &self.problem.cases.paired;
        search(
            (0..STRIDE).flat_map(|start| (start..cases.len()).step_by(STRIDE)),
            budget,
            |index| {
                let result = self
                    .engine
                    .judge_case(program, self.problem, &cases[index], 1);
                if result.verdict == Verdict::Je {
                    bail!("{}: {}", result.name, result.fault.in_words());
                }
                Ok(Some(result).filter(|result| !result.verdict.passed()))
            },
        )
    }

    /// A few trials that between them catch every suspect, each with those that it is the first to
    /// catch. `witness` gives one for a suspect. The suspects come hardest first, because the rare
    /// input that catches a subtle bug usually catches the blunt ones too.
    pub(super) fn cover(
        &self,
        suspects: &[&Program],
        witness: impl Fn(usize) -> Result<Trial>,
    ) -> Result<Vec<(Trial, Vec<usize>)>> {
        let (mut uncaught, mut chosen): (Vec<usize>, _) =
            ((0..suspects.len()).collect(), Vec::new());
        while let Some((&first, others)) = uncaught.split_first() {
            let trial = witness(first)?;
            let fails = self.engine.map(others, |other| {
                Ok(self.failure(suspects[*other], &trial)?.is_some())
            });
            let mut fails = fails
                .into_iter()
                .collect::<Result<Vec<bool>>>()?
                .into_iter();
            let (caught, rest): (Vec<usize>, _) =
                others.iter().partition(|_| fails.next() == Some(true));
            chosen.push((trial, [vec![first], caught].concat()));
            uncaught = rest;
        }
        Ok(chosen)
    }
}

fn search(
    places: impl Iterator<Item = usize>,
    budget: Budget,
    fails: impl Fn(usize) -> Result<Option<CaseResult>>,
) -> Result<Search> {
    for place in places {
        if budget.is_spent() {
            return Ok(Search::OutOfTime);
        }
        if let Some(failure) = fails(place)? {
            return Ok(Search::Failed(place, Box::new(failure)));
        }
    }
    Ok(Search::Passed)
}
