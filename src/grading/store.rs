//! Results kept in the output folder, so that a regrade or a resumed grading runs only what is new.
//! Each submission has one record, named for all that its results rest on but the cases; within
//! it, each result is under the digest of its case. Anything here can be recomputed.

use super::OutputFolder;
use crate::engine::{Engine, Entry, Event, Known, Options, digest, worth};
use crate::error::Result;
use crate::files;
use crate::language::{Source, Staged};
use crate::model::{Basis, CaseResult, MIB, Submission, Verdict};
use crate::problem::Problem;
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

pub const RUNS: &str = "runs";
/// Also changes when the judge would decide differently, so that old results are not reused.
const FORMAT: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Record<Head, Cases> {
    format: u32,
    head: Head,
    cases: Cases,
}

/// A problem with the digests of what it judges by.
pub struct Fingerprinted {
    pub problem: Problem,
    cases: Vec<String>,
    pub basis: Basis,
}

impl Fingerprinted {
    /// Reads every case, so that one which cannot be read stops the grading before it starts.
    pub fn new(engine: &Engine, problem: Problem) -> Result<Self> {
        let hash = |path| {
            Ok(blake3::hash(&problem.settings.case_encoding.read(path)?)
                .to_hex()
                .to_string())
        };
        let cases = engine.map(&problem.cases.paired, |case| {
            Ok(digest(&(
                &case.name,
                hash(&case.input)?,
                hash(&case.answer)?,
            )))
        });
        let cases = cases.into_iter().collect::<Result<Vec<_>>>()?;
        let basis = Basis {
            cases: digest(&cases),
            limits: digest(&problem.settings.limits),
            checker: engine.comparison_key(&problem)?,
            points: digest(&format!(
                "{:?}",
                (
                    problem
                        .groups
                        .iter()
                        .map(|group| (&group.name, group.points, group.scoring, &group.requires))
                        .collect::<Vec<_>>(),
                    problem.settings.presentation_credit
                )
            )),
            ..Basis::default()
        };
        Ok(Self {
            problem,
            cases,
            basis,
        })
    }
}

pub struct Store {
    folder: PathBuf,
    fresh: bool,
    used: HashSet<String>,
    pub reused_cases: usize,
    pub new_cases: usize,
}

impl Store {
    pub fn new(out: &OutputFolder, fresh: bool) -> Self {
        Self {
            folder: out.state(RUNS),
            fresh,
            used: HashSet::new(),
            reused_cases: 0,
            new_cases: 0,
        }
    }

    /// `purpose` keeps apart the records of the same program on different sets of cases.
    pub fn judge(
        &mut self,
        engine: &Engine,
        purpose: &str,
        jobs: &[(&Fingerprinted, &Source)],
        tell: &mut dyn FnMut(&Event),
    ) -> Result<Vec<Submission>> {
        let looked_up = engine.map(jobs, |(task, source)| {
            let basis = basis(engine, task, source);
            let key = (
                purpose,
                &task.problem.id,
                &source.label,
                &basis.source,
                &basis.limits,
                &basis.checker,
                &basis.toolchain,
            );
            let name = format!("{}.json", digest(&key));
            let known = self.recall(&name, task).unwrap_or_default();
            (
                (name, basis),
                Entry {
                    problem: &task.problem,
                    source,
                    known,
                },
            )
        });
        let (records, entries): (Vec<_>, Vec<_>) = looked_up.into_iter().unzip();
        let mut pending = records.iter().zip(jobs).zip(&entries);
        let options = Options {
            thin_evidence: true,
            ..Options::default()
        };
        let mut submissions = engine.judge(&entries, &options, &mut |event| {
            tell(&event);
            let Event::Finished(submission) = event else {
                return Ok(());
            };
            let Some((((name, _), (task, _)), entry)) = pending.next() else {
                return Ok(());
            };
            let reused = entry
                .known
                .cases
                .iter()
                .flatten()
                .count()
                .min(submission.cases.len());
            (self.reused_cases, self.new_cases) = (
                self.reused_cases + reused,
                self.new_cases + submission.cases.len() - reused,
            );
            self.used.insert(name.clone());
            let is_news = entry.known.head.is_none() || reused < submission.cases.len();
            if is_news {
                self.keep(name, task, submission)
            } else {
                Ok(())
            }
        })?;
        submissions
            .iter_mut()
            .zip(records)
            .for_each(|(submission, (_, basis))| submission.basis = Some(basis));
        Ok(submissions)
    }

    fn recall(&self, name: &str, task: &Fingerprinted) -> Option<Known> {
        let bytes = files::read(&self.folder.join(name), 256 * MIB)
            .ok()
            .filter(|_| !self.fresh)?;
        let mut record: Record<Submission, HashMap<String, CaseResult>> =
            serde_json::from_slice(&bytes).ok()?;
        // A checker's points are kept as a share, which holds only while the case is worth the same.
        let holds = |result: &CaseResult| {
            result.measured_against.is_none_or(|then| {
                (then - worth(&task.problem, &result.name).unwrap_or(0.0)).abs() < 1e-9
            })
        };
        let cases = task
            .cases
            .iter()
            .map(|case| record.cases.remove(case).filter(holds))
            .collect();
        (record.format == FORMAT).then_some(Known {
            head: Some(record.head),
            cases,
        })
    }

    /// A judge error is never kept: it is tried again the next time.
    fn keep(&self, name: &str, task: &Fingerprinted, submission: &Submission) -> Result<()> {
        if submission.cases.is_empty() && submission.verdict() != Verdict::Ce {
            return Ok(());
        }
        let cases: HashMap<_, _> = task
            .cases
            .iter()
            .zip(&submission.cases)
            .filter(|(_, case)| case.verdict != Verdict::Je)
            .collect();
        let head = Submission {
            groups: Vec::new(),
            cases: Vec::new(),
            ..submission.clone()
        };
        files::write_json(
            &self.folder.join(name),
            &Record {
                format: FORMAT,
                head,
                cases,
            },
        )
    }

    pub fn forget_unused(&self) {
        for record in files::children(&self.folder).unwrap_or_default() {
            if !self.used.contains(&files::name_of(&record)) {
                let _ = std::fs::remove_file(record);
            }
        }
    }
}

fn basis(engine: &Engine, task: &Fingerprinted, source: &Source) -> Basis {
    let files: Vec<_> = source
        .files
        .iter()
        .map(|file| (&file.name, file.digest()))
        .collect();
    let toolchain = Staged::new(source, &engine.languages)
        .ok()
        .and_then(|staged| engine.language_key(&staged.language).ok());
    Basis {
        source: digest(&files),
        toolchain: toolchain.unwrap_or_default(),
        ..task.basis.clone()
    }
}
