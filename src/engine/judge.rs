//! Many submissions on many cases: build all, then run all, and tell the results in a fixed order.

use super::{Build, Engine, Program, score};
use crate::error::Result;
use crate::language::{Source, Staged};
use crate::model::{CaseResult, State, Submission, Verdict, group_of};
use crate::problem::{Case, Problem};

pub struct Entry<'a> {
    pub problem: &'a Problem,
    pub source: &'a Source,
    pub known: Known,
}

/// Earlier results that still hold, and so are not run again.
#[derive(Default)]
pub struct Known {
    /// The submission without its cases.
    pub head: Option<Submission>,
    /// In the order of the problem's cases.
    pub cases: Vec<Option<CaseResult>>,
}

impl Entry<'_> {
    fn known_case(&self, index: usize) -> Option<&CaseResult> {
        self.known.cases.get(index)?.as_ref()
    }

    fn cases_to_run(&self) -> impl Iterator<Item = &Case> + Clone {
        self.problem
            .cases
            .paired
            .iter()
            .enumerate()
            .filter(|(index, _)| self.known_case(*index).is_none())
            .map(|(_, case)| case)
    }
}

#[derive(Default)]
pub struct Options {
    /// Stop after the first failure in the fixed order.
    pub fail_fast: bool,
    /// How many more times to run each case.
    pub repeats: usize,
    /// Keep evidence only for samples and each group's first failure, as a large class needs.
    pub thin_evidence: bool,
}

pub enum Event<'a> {
    /// A phase of this many steps begins.
    Phase(&'static str, usize),
    Step,
    Started(&'a Submission),
    Case(&'a CaseResult),
    Finished(&'a Submission),
}

impl Engine {
    pub fn judge(
        &self,
        entries: &[Entry],
        options: &Options,
        tell: &mut dyn FnMut(Event) -> Result<()>,
    ) -> Result<Vec<Submission>> {
        tell(Event::Phase("Compiling", entries.len()))?;
        let (mut heads, mut programs) = (Vec::new(), Vec::new());
        self.in_order(
            entries.iter(),
            |entry| self.prepare(entry),
            |_| false,
            |prepared| {
                for (head, program) in prepared {
                    tell(Event::Step)?;
                    heads.push(head);
                    programs.push(program);
                }
                Ok(())
            },
        )?;

        let ready = entries
            .iter()
            .zip(&programs)
            .filter_map(|(entry, program)| Some((entry, program.as_ref()?)));
        let jobs = ready.flat_map(|(entry, program)| {
            entry
                .cases_to_run()
                .map(move |case| (program, entry.problem, case))
        });
        tell(Event::Phase("Running", jobs.clone().count()))?;
        let is_last = |verdict: Verdict| options.fail_fast && !verdict.passed();
        let mut submissions = Vec::new();
        self.in_order(
            jobs,
            |(program, problem, case)| self.judge_case(program, problem, case, 1 + options.repeats),
            |result| is_last(result.verdict),
            |results| {
                for (entry, mut submission) in entries.iter().zip(heads) {
                    tell(Event::Started(&submission))?;
                    let cases = if submission.is_built() {
                        entry.problem.cases.paired.len()
                    } else {
                        0
                    };
                    for index in 0..cases {
                        let known = entry.known_case(index).cloned();
                        if known.is_none() {
                            tell(Event::Step)?;
                        }
                        let Some(mut result) = known.or_else(|| results.next()) else {
                            break;
                        };
                        if options.thin_evidence
                            && result.evidence.is_some()
                            && !is_telling(&result, &submission.cases)
                        {
                            result.evidence = None;
                        }
                        tell(Event::Case(&result))?;
                        submission.cases.push(result);
                    }
                    score::settle(entry.problem, &mut submission);
                    tell(Event::Finished(&submission))?;
                    let verdict = submission.verdict();
                    submissions.push(submission);
                    if is_last(verdict) {
                        break;
                    }
                }
                Ok(())
            },
        )?;
        Ok(submissions)
    }

    /// What is known of a submission before any case runs, and its program if it has one.
    fn prepare(&self, entry: &Entry) -> (Submission, Option<Program>) {
        if let Some(head) = entry
            .known
            .head
            .as_ref()
            .filter(|head| !head.is_built() || entry.cases_to_run().next().is_none())
        {
            return (head.clone(), None);
        }
        let (mut language, mut notes, mut built) = (None, Vec::new(), None);
        let state = match Staged::new(entry.source, &self.languages) {
            Err(cause) => State::Unclear(cause),
            Ok(staged) => {
                (language, notes) = (Some(staged.language.name.clone()), staged.notes.clone());
                match self.build(staged) {
                    Ok(Build::Ready(program)) => State::Built {
                        warnings: built.insert(program).warnings.clone(),
                    },
                    Ok(Build::Failed(error)) => State::CompileError(error),
                    Err(cause) => State::JudgeError(cause),
                }
            }
        };
        let source = Some(entry.source.label.clone());
        (
            Submission {
                source,
                language,
                notes,
                ..Submission::new(&entry.problem.id, state)
            },
            built,
        )
    }
}

fn is_telling(failure: &CaseResult, earlier: &[CaseResult]) -> bool {
    const MOST: usize = 10;
    let kept: Vec<_> = earlier
        .iter()
        .filter(|case| case.evidence.is_some())
        .collect();
    let is_alike = |case: &&CaseResult| {
        (group_of(&case.name), case.verdict) == (group_of(&failure.name), failure.verdict)
    };
    failure.is_sample() || kept.len() < 3 || (kept.len() < MOST && !kept.iter().any(is_alike))
}
