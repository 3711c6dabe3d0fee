//! A class that has been read, and not yet judged.

use super::decisions::{Decision, Ledger, Overrides, Scope, Subjects};
use super::download::{ClassClues, DownloadLayout, DownloadOptions, Intake, SubmittedFile};
use super::gradebook::RosterKind;
use super::lateness::Timekeeper;
use super::people::{self, Member, Roster};
use super::programs::{ProgramFinder, admit_wrapped};
use crate::error::Result;
use crate::language::Source;
use crate::model::{Lateness, Student};
use crate::problem::{Problem, Workspace};
use crate::text;
use std::path::Path;

pub struct ClassWork {
    /// The roster in its order, then everyone else by name.
    pub students: Vec<StudentWork>,
    pub finder: ProgramFinder,
    pub inventory: Inventory,
    pub subjects: Subjects,
    pub ledger: Ledger,
    /// None without a deadline.
    timekeeper: Option<Timekeeper>,
}

pub struct StudentWork {
    pub member: Member,
    /// The teacher's, for each problem.
    pub decisions: Vec<Decision>,
}

impl StudentWork {
    /// As the report has them.
    pub fn described(&self) -> Student {
        Student {
            source_files: self.code().iter().map(|it| it.file.name.clone()).collect(),
            ..self.member.student.clone()
        }
    }

    pub fn code(&self) -> &[SubmittedFile] {
        self.member.contents.as_ref().map_or(&[], |it| &it.code)
    }
}

/// What was found, and what was guessed about it, for the teacher to check.
pub struct Inventory {
    pub handed_in: usize,
    /// The name of the download's layout.
    pub layout: &'static str,
    /// Of its file names.
    pub encoding: &'static str,
    pub roster: Option<RosterSummary>,
    pub warnings: Vec<String>,
}

pub struct RosterSummary {
    pub people: usize,
    /// None for a plain list.
    pub platform: Option<&'static str>,
    pub encoding: String,
}

impl ClassWork {
    pub fn read(
        scope: Scope,
        download: &Path,
        options: &DownloadOptions,
        roster: Option<&Roster>,
        overrides: &Overrides,
    ) -> Result<Self> {
        let Scope {
            workspace,
            problems,
            deadline,
        } = scope;
        let finder = ProgramFinder::new(workspace, problems);
        let known = roster.map(Roster::names_and_ids).unwrap_or_default();
        let clues = ClassClues {
            languages: &workspace.languages,
            known: &known,
            known_in_lower_case: known.iter().map(|it| it.to_lowercase()).collect(),
            names_problem: &|name| finder.names_a_problem(name),
            problem_count: problems.len(),
        };
        let intake = Intake::read(download, options, &clues)?;
        let mut inventory = Inventory {
            handed_in: intake.works.len(),
            layout: intake.layout.name(),
            encoding: intake.encoding,
            roster: roster.map(summary_of),
            warnings: roster.map(|it| it.warnings.clone()).unwrap_or_default(),
        };
        inventory.warnings.extend(intake.warnings);
        let members = people::enrol(intake.works, roster, overrides, &|name| {
            finder.holds_a_problem_id(name)
        })?;
        if matches!(intake.layout, DownloadLayout::Canvas) {
            inventory.warnings.extend(group_work_warning(&members));
        }
        let resolved = overrides.resolve(&members, scope)?;
        let ledger = Ledger::new(overrides, &resolved.subjects, &members)?;
        let timekeeper = deadline.map(|it| Timekeeper::new(it, roster));
        let unknown = timekeeper.as_ref().and_then(|it| it.warning(&members));
        inventory
            .warnings
            .splice(..0, unknown.into_iter().chain(resolved.warnings));
        let mut students = Vec::new();
        for (mut member, decided) in members.into_iter().zip(resolved.decided) {
            member.student.overrides = decided.whole;
            let decisions = decided.parts;
            if let Some(contents) = &mut member.contents {
                let files = Vec::from_iter(decisions.iter().map(|it| it.file.as_deref()));
                admit_wrapped(contents, &finder, &files);
            }
            students.push(StudentWork { member, decisions });
        }
        Ok(Self {
            students,
            finder,
            inventory,
            subjects: resolved.subjects,
            ledger,
            timekeeper,
        })
    }

    /// `problem` is its place in the grading, and `program` the path of the student's own.
    pub fn lateness(
        &self,
        student: &StudentWork,
        problem: usize,
        program: Option<&str>,
    ) -> Option<Lateness> {
        let member = &student.member;
        let extension = student.decisions[problem].extension(&member.student.overrides);
        self.timekeeper
            .as_ref()?
            .lateness(member, extension, program)
    }

    pub fn mended_copies(&self) -> impl Iterator<Item = &Source> {
        let decisions = self.students.iter().flat_map(|it| &it.decisions);
        decisions.flat_map(|it| &it.mended)
    }
}

/// Group work leaves at least half of a class without any.
fn group_work_warning(members: &[Member]) -> Option<String> {
    let listed = Vec::from_iter(members.iter().filter(|it| it.student.roster_row.is_some()));
    let without = listed.iter().filter(|it| it.contents.is_none()).count();
    (without > 0 && without * 2 >= listed.len()).then(|| {
        format!(
            "{without} of the {} on the roster have no work; Canvas exports a group's work under \
             one member, and `roster = [...]` in overrides.toml gives it to them all",
            listed.len()
        )
    })
}

fn summary_of(roster: &Roster) -> RosterSummary {
    RosterSummary {
        people: roster.people.len(),
        platform: (roster.kind != RosterKind::Plain).then(|| roster.kind.name()),
        encoding: roster.encoding.clone(),
    }
}

/// Every program that anyone handed in, each labelled with the student and the file.
pub fn every_program(
    workspace: &Workspace,
    problems: &[Problem],
    download: &Path,
    options: &DownloadOptions,
) -> Result<Vec<Source>> {
    let class = ClassWork::read(
        Scope {
            workspace,
            problems,
            deadline: None,
        },
        download,
        options,
        None,
        &Overrides::default(),
    )?;
    let mut sources = Vec::new();
    for student in &class.students {
        let contents = student.member.contents.iter();
        for program in contents.flat_map(|it| class.finder.programs(it)) {
            let file = text::base_name(&program.source.label);
            let label = format!("{} ({file})", student.member.student.name);
            sources.push(Source {
                label,
                ..program.source
            });
        }
    }
    Ok(sources)
}
