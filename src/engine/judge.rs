//! Many submissions on many cases: build all, then run all, and tell the results in a fixed order.
//! Workers send what they finish, and the calling thread puts it in order.

use super::{Build, Engine, Program, score};
use crate::error::Result;
use crate::language::{Source, Staged};
use crate::model::{CaseResult, Submission, Verdict};
use crate::problem::Problem;
use rayon::iter::{ParallelBridge, ParallelIterator};
use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;

pub struct Entry<'a> {
    pub problem: &'a Problem,
    pub source: &'a Source,
}

#[derive(Default)]
pub struct Options {
    /// Stop after the first failure in the fixed order.
    pub fail_fast: bool,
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

        let ready =
            entries.iter().zip(&programs).filter_map(|(entry, program)| Some((entry.problem, program.as_ref()?)));
        tell(Event::Phase("Running", ready.clone().map(|(problem, _)| problem.cases.paired.len()).sum()))?;
        let jobs =
            ready.flat_map(|(problem, program)| problem.cases.paired.iter().map(move |case| (program, problem, case)));
        let is_last = |verdict: Verdict| options.fail_fast && !verdict.passed();
        let mut submissions = Vec::new();
        self.in_order(
            jobs,
            |(program, problem, case)| self.judge_case(program, problem, case),
            |result| is_last(result.verdict),
            |results| {
                for ((entry, program), mut submission) in entries.iter().zip(&programs).zip(heads) {
                    tell(Event::Started(&submission))?;
                    let expected = program.as_ref().map_or(0, |_| entry.problem.cases.paired.len());
                    for result in results.take(expected) {
                        tell(Event::Step)?;
                        tell(Event::Case(&result))?;
                        submission.cases.push(result);
                    }
                    score::settle(entry.problem, &mut submission);
                    tell(Event::Finished(&submission))?;
                    let verdict = submission.verdict;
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
        let mut head = Submission {
            problem: entry.problem.id.clone(),
            source: Some(entry.source.label.clone()),
            ..Submission::default()
        };
        let (verdict, message) = match Staged::new(entry.source, &self.languages) {
            Err(reason) => (Verdict::Unclear, reason),
            Ok(staged) => {
                (head.language, head.notes) = (Some(staged.language.name.clone()), staged.notes.clone());
                match self.build(staged) {
                    Ok(Build::Ready(program)) => {
                        return (Submission { compiler_output: program.warnings.clone(), ..head }, Some(program));
                    }
                    Ok(Build::Failed { message, output }) => {
                        head.compiler_output = output;
                        (Verdict::Ce, message)
                    }
                    Err(cause) => (Verdict::Je, cause.to_string()),
                }
            }
        };
        (Submission { verdict, message: Some(message), ..head }, None)
    }

    /// Works on `jobs` in parallel while `consume`, on this thread, reads the results in order.
    /// They end with the first that `is_last`; jobs after it, or after `consume` returns, do not start.
    pub fn in_order<J: Send, R: Send, T>(
        &self,
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(J) -> R + Sync,
        is_last: impl Fn(&R) -> bool + Sync,
        consume: impl FnOnce(&mut dyn Iterator<Item = R>) -> T,
    ) -> T {
        let end = AtomicUsize::new(usize::MAX);
        let (sender, receiver) = mpsc::channel();
        self.pool.in_place_scope(|scope| {
            let (end, work, is_last) = (&end, &work, &is_last);
            scope.spawn(move |_| {
                jobs.enumerate().take_while(|(index, _)| *index < end.load(Relaxed)).par_bridge().for_each(
                    |(index, job)| {
                        let result = work(job);
                        if is_last(&result) {
                            end.fetch_min(index + 1, Relaxed);
                        }
                        let _ = sender.send((index, result));
                    },
                );
            });
            let mut early = HashMap::new();
            let mut results = (0..).take_while(|index| *index < end.load(Relaxed)).map_while(|index| {
                while !early.contains_key(&index) {
                    early.extend([receiver.recv().ok()?]);
                }
                early.remove(&index)
            });
            let consumed = consume(&mut results);
            end.store(0, Relaxed);
            consumed
        })
    }
}
