//! The steps of a grading, in order.

use super::decisions::Decision;
use super::download::{ClassClues, Contents, Intake};
use super::people::{self, Member};
use super::programs::{Choice, Matching, ProgramFinder};
use super::shard::{Part, Shard};
use super::store::{Fingerprinted, Store};
use super::{Change, DownloadOptions, OutputFolder, Overrides, Roster, changes, publish};
use crate::engine::{self, Engine, Event};
use crate::error::Result;
use crate::language::{Source, SourceFile};
use crate::model::{
    Class, CodeFile, GradedProblem, Note, Report, SAMPLE_GROUP, State, Submission, group_of,
};
use crate::problem::{Problem, Workspace};
use crate::report::{json::JsonStudent, words::each_in_words};
use std::path::Path;

/// A class that has been read, and not yet judged.
pub struct Gathered {
    members: Vec<(Member, Vec<Decision>)>,
    part: Option<Part>,
    finder: ProgramFinder,
    pub layout: &'static str,
    pub encoding: &'static str,
    pub handed_in: usize,
    pub warnings: Vec<String>,
}

pub struct Grading {
    pub report: Report,
    pub part: Option<Part>,
    pub changes: Option<Vec<Change>>,
    pub new_cases: usize,
    pub reused_cases: usize,
}

impl Gathered {
    pub fn read(
        path: &Path,
        reading: &DownloadOptions,
        roster: Option<&Roster>,
        overrides: &Overrides,
        problems: &[Problem],
        workspace: &Workspace,
    ) -> Result<Self> {
        let known = roster.map(Roster::names_and_ids).unwrap_or_default();
        let (finder, languages) = (
            ProgramFinder::new(workspace, problems),
            &workspace.languages,
        );
        let names_problem = &|name: &str| finder.names_a_problem(name);
        let intake = Intake::read(
            path,
            reading,
            &ClassClues {
                languages,
                known: &known,
                names_problem,
                problem_count: problems.len(),
            },
        )?;
        let handed_in = intake.works.len();
        let members = people::enrol(intake.works, roster, overrides, names_problem)?;
        let decisions = overrides.resolve(&members, problems)?;
        let members = members.into_iter().zip(decisions).collect();
        Ok(Self {
            members,
            part: None,
            finder,
            layout: intake.layout.name(),
            encoding: intake.encoding,
            handed_in,
            warnings: intake.warnings,
        })
    }

    /// Leaves only this shard's students.
    pub fn keep(&mut self, shard: Shard) {
        let files = |member: &Member| {
            member.contents.as_ref().map(|contents| {
                contents
                    .code
                    .iter()
                    .map(|code| (code.origin.clone(), code.file.digest()))
                    .collect::<Vec<_>>()
            })
        };
        let class = engine::digest(
            &self
                .members
                .iter()
                .map(|(member, _)| (JsonStudent::new(&member.student), files(member)))
                .collect::<Vec<_>>(),
        );
        let decisions = engine::digest(
            &self
                .members
                .iter()
                .flat_map(|(_, decisions)| decisions)
                .map(|decision| each_in_words(&decision.described))
                .collect::<Vec<_>>(),
        );
        let places = shard.places(
            &self
                .members
                .iter()
                .map(|(member, _)| member.contents.is_some())
                .collect::<Vec<_>>(),
        );
        let mut place = 0..;
        self.members.retain(|_| {
            place
                .next()
                .is_some_and(|place| places.binary_search(&place).is_ok())
        });
        self.part = Some(Part {
            shard,
            places,
            class,
            decisions,
            bases: Vec::new(),
        });
    }

    /// Every program that anyone handed in, with the student's name.
    pub fn programs(&self) -> Vec<(&str, Source)> {
        let handed_in = self.members.iter().filter_map(|(member, _)| {
            Some((member.student.name.as_str(), member.contents.as_ref()?))
        });
        handed_in
            .flat_map(|(name, contents)| {
                self.finder
                    .programs(&contents.code)
                    .into_iter()
                    .map(move |program| (name, program.source))
            })
            .collect()
    }

    pub fn grade(
        self,
        engine: &Engine,
        problems: &[Problem],
        out: &OutputFolder,
        fresh: bool,
        tell: &mut dyn FnMut(&Event),
    ) -> Result<Grading> {
        let tasks = problems
            .iter()
            .map(|problem| Fingerprinted::new(engine, problem.clone()))
            .collect::<Result<Vec<_>>>()?;
        Part::forget(out);
        let mut store = Store::new(out, fresh);
        let chosen = self.choose(engine, problems, &mut |jobs| {
            store.judge(engine, "samples", jobs, tell)
        })?;
        let jobs: Vec<_> = (chosen.iter().flat_map(|choices| tasks.iter().zip(choices)))
            .filter_map(|(task, (choice, _))| {
                if let Choice::Program(program) = choice {
                    Some((task, &program.source))
                } else {
                    None
                }
            })
            .collect();
        let mut judged = store.judge(engine, "cases", &jobs, tell)?.into_iter();
        store.forget_unused();

        let mut submissions = Vec::new();
        for ((member, decisions), choices) in self.members.iter().zip(&chosen) {
            for ((problem, decision), (choice, notes)) in
                problems.iter().zip(decisions).zip(choices)
            {
                let all_code = || {
                    member
                        .contents
                        .iter()
                        .flat_map(|contents| &contents.code)
                        .map(|code| &code.file)
                };
                let mut submission = match choice {
                    Choice::Program(program) => Submission {
                        code: readable(program.source.files.iter()),
                        ..judged
                            .next()
                            .ok_or_else(|| crate::error::error!("a result is missing"))?
                    },
                    Choice::Missing => unjudged(problem, State::Missing),
                    Choice::Unclear(reason) => Submission {
                        code: readable(all_code()),
                        ..unjudged(problem, State::Unclear(reason.clone()))
                    },
                };
                submission.student = Some(member.student.name.clone());
                submission.notes.extend(notes.iter().cloned());
                decision.apply(&mut submission);
                submissions.push(submission);
            }
        }
        let describe = |problem: &Problem| {
            let max_score = unjudged(problem, State::Missing).max_score;
            GradedProblem {
                id: problem.id.clone(),
                title: problem.title.clone(),
                weight: problem.weight,
                max_score,
            }
        };
        let class = Class {
            title: out.title()?,
            problems: problems.iter().map(describe).collect(),
            students: self
                .members
                .into_iter()
                .map(|(member, _)| member.student)
                .collect(),
        };
        let report = Report {
            class: Some(class),
            sandbox: engine.protection().clone(),
            submissions,
        };
        let part = self.part.map(|part| Part {
            bases: tasks.iter().map(|task| task.basis.clone()).collect(),
            ..part
        });
        let changes = changes::since(&out.path.join(publish::RESULTS), &report);
        Ok(Grading {
            report,
            part,
            changes,
            new_cases: store.new_cases,
            reused_cases: store.reused_cases,
        })
    }

    /// For each member and problem, the program that counts, with notes on how it was chosen.
    fn choose(
        &self,
        engine: &Engine,
        problems: &[Problem],
        judge: &mut JudgeSamples,
    ) -> Result<Vec<Vec<NotedChoice>>> {
        let nothing = Contents::default();
        let mut matchings = engine.map(&self.members, |(member, decisions)| {
            let files: Vec<_> = decisions
                .iter()
                .map(|decision| decision.file.as_deref())
                .collect();
            Matching::by_name(
                member.contents.as_ref().unwrap_or(&nothing),
                &self.finder,
                files,
            )
        });
        let mut samples = Vec::new();
        for (index, mut problem) in problems.iter().cloned().enumerate() {
            problem
                .cases
                .paired
                .retain(|case| group_of(&case.name) == SAMPLE_GROUP);
            if !problem.cases.paired.is_empty() {
                samples.push((index, Fingerprinted::new(engine, problem)?));
            }
        }
        let spare = matchings.iter().flat_map(|matching| matching.spare());
        let jobs: Vec<_> = spare
            .flat_map(|candidate| samples.iter().map(|(_, task)| (task, &candidate.source)))
            .collect();
        let mut tried = if jobs.is_empty() {
            Vec::new()
        } else {
            judge(&jobs)?
        }
        .into_iter();
        for matching in &mut matchings {
            let mut passed = || {
                samples
                    .iter()
                    .zip(tried.by_ref())
                    .filter(|(_, result)| result.verdict().passed())
                    .map(|((index, _), _)| *index)
                    .collect()
            };
            matching.by_samples(
                &(0..matching.spare().len())
                    .map(|_| passed())
                    .collect::<Vec<_>>(),
            );
        }

        let settle = |((member, _), matching): (&(Member, _), &Matching)| {
            let choices = (0..problems.len()).map(|problem| {
                match (matching.choice(problem), &member.doubt) {
                    (Choice::Missing, Some(doubt)) => (Choice::Unclear(doubt.clone()), Vec::new()),
                    (Choice::Program(program), _) => {
                        let notes = matching.notes(&program);
                        (Choice::Program(program), notes)
                    }
                    (other, _) => (other, Vec::new()),
                }
            });
            choices.collect()
        };
        Ok(self.members.iter().zip(&matchings).map(settle).collect())
    }
}

type NotedChoice = (Choice, Vec<Note>);
type JudgeSamples<'a> = dyn FnMut(&[(&Fingerprinted, &Source)]) -> Result<Vec<Submission>> + 'a;

fn unjudged(problem: &Problem, state: State) -> Submission {
    let mut submission = Submission::new(&problem.id, state);
    engine::settle(problem, &mut submission);
    submission
}

fn readable<'a>(files: impl Iterator<Item = &'a SourceFile>) -> Vec<CodeFile> {
    files.map(SourceFile::readable).collect()
}
