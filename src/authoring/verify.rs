//! Everything that can be checked about a problem without a student.

use super::{EXTRA_GROUP, Workshop};
use crate::engine::{Entry, Event, Known, Options};
use crate::error::{Result, bail};
use crate::language::Source;
use crate::model::{Submission, Verdict, group_of};
use crate::problem::{Case, Label, Scoring};
use crate::report::words::{self, InWords};
use crate::units::Time;
use crate::{files, text};
use std::collections::HashMap;
use std::path::PathBuf;

/// A right solution should need at most this share of the time limit.
const ROOM: f64 = 0.5;

#[derive(Default)]
pub struct Verification {
    pub faults: Vec<String>,
    pub warnings: Vec<String>,
    /// The reference, as accepted, and then each labelled solution.
    pub solutions: Vec<(Label, Submission)>,
}

impl Workshop<'_> {
    pub fn verify(&self, tell: &mut dyn FnMut(&Event)) -> Result<Verification> {
        let problem = self.problem;
        let mut found = Verification {
            faults: problem.cases.unpaired(),
            warnings: problem.unlisted_groups(),
            ..Verification::default()
        };
        found.warnings.extend(problem.cases.ignored_note());
        for (role, path) in [
            ("reference", &problem.reference),
            ("validator", &problem.validator),
        ] {
            found
                .warnings
                .extend(path.is_none().then(|| problem.lacks(role).0));
        }
        found.faults.extend(self.empty_groups()?);
        found.faults.extend(self.faulty_inputs()?);
        if problem.generator.is_some() && problem.reference.is_some() {
            let seeds: Vec<u64> = (1..=20).collect();
            let check = |seed: &u64| {
                match (self.generate(*seed), self.generate(*seed)) {
                (Err(cause), _) | (_, Err(cause)) => Some(cause.0),
                (first, second) => (first.map(|trial| trial.input) != second.map(|trial| trial.input)).then(|| {
                    format!("the generator gives different inputs for seed {seed}; take all randomness from the seed")
                }),
            }
            };
            found
                .faults
                .extend(self.engine.map(&seeds, check).into_iter().flatten().next());
        }
        self.judge_solutions(&mut found, tell)?;
        Ok(found)
    }

    fn empty_groups(&self) -> Result<Vec<String>> {
        let problem = self.problem;
        let folders = files::children(&problem.cases.root)?
            .into_iter()
            .filter(|path| {
                path.is_dir() && files::children(path).is_ok_and(|inner| inner.is_empty())
            });
        let mut names: Vec<String> = folders.map(|path| files::name_of(&path)).collect();
        names.extend(problem.groups.iter().map(|group| group.name.clone()));
        names.retain(|name| {
            name != EXTRA_GROUP
                && problem.cases_in(name).next().is_none()
                && !problem
                    .groups
                    .iter()
                    .any(|group| group.name == *name && group.points > 0.0)
        });
        names.sort();
        names.dedup();
        let pointless = names
            .iter()
            .map(|name| format!("group `{name}` is empty; add cases to it, or remove it"));
        Ok(problem
            .empty_groups()
            .into_iter()
            .chain(pointless)
            .collect())
    }

    fn faulty_inputs(&self) -> Result<Vec<String>> {
        let cases: Vec<&Case> = self
            .problem
            .cases
            .paired
            .iter()
            .chain(&self.problem.cases.unanswered)
            .collect();
        let examined = self.engine.map(&cases, |case| {
            let input = self.problem.settings.case_encoding.read(&case.input)?;
            Ok((blake3::hash(&input), self.objection(&input)?))
        });
        let (mut faults, mut seen) = (Vec::new(), HashMap::new());
        for (case, (hash, objection)) in cases
            .iter()
            .zip(examined.into_iter().collect::<Result<Vec<_>>>()?)
        {
            faults.extend(
                objection.map(|cause| format!("{} is not valid: {cause}", case.input.display())),
            );
            let twin = seen
                .insert(hash, &case.name)
                .filter(|twin| !self.are_subtasks(twin, &case.name));
            faults.extend(
                twin.map(|twin| format!("{} is a duplicate of {twin}; remove one", case.name)),
            );
        }
        Ok(faults)
    }

    /// All-or-nothing groups may need the same case, each to stand on its own.
    fn are_subtasks(&self, one: &str, other: &str) -> bool {
        let is_subtask = |case| {
            self.problem
                .groups
                .iter()
                .any(|group| group.name == group_of(case) && group.scoring == Scoring::All)
        };
        group_of(one) != group_of(other) && is_subtask(one) && is_subtask(other)
    }

    fn judge_solutions(
        &self,
        found: &mut Verification,
        tell: &mut dyn FnMut(&Event),
    ) -> Result<()> {
        let problem = self.problem;
        let (labelled, strays) = problem.solutions()?;
        found.faults.extend(strays);
        let paths: Vec<(Label, PathBuf)> = problem
            .reference
            .iter()
            .map(|path| (Label::Accepted, path.clone()))
            .chain(labelled)
            .collect();
        let sources = paths
            .iter()
            .map(|(_, path)| Source::load(path, &self.engine.languages))
            .collect::<Result<Vec<_>>>()?;
        let entries: Vec<Entry> = sources
            .iter()
            .map(|source| Entry {
                problem,
                source,
                known: Known::default(),
            })
            .collect();
        let judged = self.engine.judge(
            &entries,
            &Options {
                thin_evidence: true,
                ..Options::default()
            },
            &mut |event| {
                tell(&event);
                Ok(())
            },
        )?;
        for ((label, path), submission) in paths.into_iter().zip(judged) {
            let cause = || words::cause(&submission).unwrap_or_default();
            if submission.verdict() == Verdict::Je {
                bail!("{}: {}", path.display(), cause());
            }
            let unexpected: Vec<_> = submission
                .failures()
                .filter(|case| !label.allows(case.verdict))
                .collect();
            let fault = if submission.cases.is_empty() {
                Some(format!(
                    "{}\n{}",
                    cause(),
                    submission.compiler_output().in_words()
                ))
            } else if let Some(case) = unexpected.first() {
                let names = text::list(unexpected.iter().map(|case| &case.name), 5);
                Some(format!(
                    "it gets {} on {names}: {}",
                    case.verdict,
                    case.fault.in_words()
                ))
            } else if !submission
                .cases
                .iter()
                .any(|case| label.expects(case.verdict))
            {
                Some(format!(
                    "it gets {}, but is labelled {}; add a case that catches it, or move it",
                    submission.verdict(),
                    label.name()
                ))
            } else {
                self.lack_of_room(&submission)
                    .filter(|_| label == Label::Accepted)
            };
            found
                .faults
                .extend(fault.map(|fault| format!("{}: {fault}", path.display())));
            found.solutions.push((label, submission));
        }
        Ok(())
    }

    fn lack_of_room(&self, submission: &Submission) -> Option<String> {
        let language = self
            .engine
            .languages
            .iter()
            .find(|language| Some(&language.name) == submission.language.as_ref())?;
        let limit = self
            .problem
            .settings
            .limits
            .cpu
            .mul_f64(language.time_factor());
        let slowest = submission
            .cases
            .iter()
            .max_by(|a, b| a.cpu_ms.total_cmp(&b.cpu_ms))?;
        (slowest.cpu_ms > limit.as_secs_f64() * 1000.0 * ROOM).then(|| {
            format!(
                "it takes {} on {}, over half the time limit of {}; raise time_limit",
                text::millis(slowest.cpu_ms),
                slowest.name,
                Time(limit)
            )
        })
    }
}
