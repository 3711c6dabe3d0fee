//! Finding inputs that a program gets wrong, and making them small.

use super::hunt::Search;
use super::{Budget, Trial, Workshop, shrink};
use crate::engine::Program;
use crate::error::Result;
use crate::model::CaseResult;
use std::time::Duration;

const SHRINK_TIME: Duration = Duration::from_secs(20);

pub struct Finding {
    pub seed: u64,
    pub original_bytes: usize,
    pub trial: Trial,
    pub failure: CaseResult,
}

pub struct ClassFindings {
    pub inputs: usize,
    pub pass_every_case: usize,
    /// Programs that the time ran out on.
    pub unfinished: usize,
    /// New cases, each with the programs that it catches.
    pub catches: Vec<(Trial, Vec<usize>)>,
}

impl Workshop<'_> {
    /// How many inputs were tried, and the first that fails, shrunk.
    pub fn stress(
        &self,
        program: &Program,
        budget: Budget,
        step: &dyn Fn(),
    ) -> Result<(usize, Option<Finding>)> {
        let attempt = |seed| {
            let trial = self.generate(seed)?;
            Ok(self.failure(program, &trial)?.map(|failure| Finding {
                seed,
                original_bytes: trial.input.len(),
                trial,
                failure,
            }))
        };
        let (tried, found) = self.first_found(budget.seeds(), attempt, step)?;
        let Some(mut finding) = found else {
            return Ok((tried, None));
        };
        (finding.trial, finding.failure) = self.shrink(program, finding.trial, finding.failure)?;
        Ok((tried, Some(finding)))
    }

    fn first_found<J: Send, T: Send>(
        &self,
        jobs: impl Iterator<Item = J> + Send,
        attempt: impl Fn(J) -> Result<Option<T>> + Sync,
        step: &dyn Fn(),
    ) -> Result<(usize, Option<T>)> {
        self.engine.in_order(
            jobs,
            attempt,
            |result| !matches!(result, Ok(None)),
            |results| {
                let (tried, last) = results
                    .inspect(|_| step())
                    .fold((0, Ok(None)), |(tried, _), result| (tried + 1, result));
                Ok((tried, last?))
            },
        )
    }

    /// Takes smaller inputs for as long as one is valid and fails with the same verdict.
    fn shrink(
        &self,
        program: &Program,
        mut trial: Trial,
        mut failure: CaseResult,
    ) -> Result<(Trial, CaseResult)> {
        let (budget, verdict) = (Budget::for_time(SHRINK_TIME), failure.verdict);
        let attempt = |input: String| {
            let Ok(trial) = self.trial(input.into_bytes())? else {
                return Ok(None);
            };
            Ok(self
                .failure(program, &trial)?
                .filter(|failure| failure.verdict == verdict)
                .map(|failure| (trial, failure)))
        };
        while let Ok(input) = String::from_utf8(trial.input.clone()) {
            let candidates = shrink::candidates(&input, self.validator.is_some())
                .take_while(|_| !budget.is_spent());
            let Some(smaller) = self.first_found(candidates, attempt, &|| ())?.1 else {
                break;
            };
            (trial, failure) = smaller;
        }
        Ok((trial, failure))
    }

    /// Which of `programs` pass every case and are wrong all the same.
    pub fn stress_class(
        &self,
        programs: &[&Program],
        budget: Budget,
        step: &dyn Fn(),
    ) -> Result<ClassFindings> {
        let pool = self.pool(budget.part(0.25))?;
        let examine = |program: &&Program| match self.search_cases(
            program,
            Budget {
                deadline: None,
                ..budget
            },
        )? {
            Search::Passed => self.search_pool(program, &pool, budget).map(Some),
            _ => Ok(None),
        };
        let searches = self
            .engine
            .in_order(programs.iter(), examine, Result::is_err, |done| {
                done.inspect(|_| step()).collect::<Result<Vec<_>>>()
            })?;
        let pass_every_case = searches.iter().flatten().count();
        let unfinished = searches
            .iter()
            .filter(|search| matches!(search, Some(Search::OutOfTime)))
            .count();
        let mut wrong: Vec<_> = (searches.into_iter().enumerate())
            .filter_map(|(program, search)| {
                if let Some(Search::Failed(place, failure)) = search {
                    Some((program, place, failure))
                } else {
                    None
                }
            })
            .collect();
        wrong.sort_by_key(|(_, place, _)| std::cmp::Reverse(*place));
        let suspects: Vec<&Program> = wrong
            .iter()
            .map(|(program, ..)| programs[*program])
            .collect();
        let mut catches = self.cover(&suspects, |suspect| {
            let (_, place, failure) = &wrong[suspect];
            Ok(self
                .shrink(
                    suspects[suspect],
                    pool[*place].1.clone(),
                    (**failure).clone(),
                )?
                .0)
        })?;
        catches
            .iter_mut()
            .flat_map(|(_, caught)| caught)
            .for_each(|suspect| *suspect = wrong[*suspect].0);
        Ok(ClassFindings {
            inputs: pool.len(),
            pass_every_case,
            unfinished,
            catches,
        })
    }
}
