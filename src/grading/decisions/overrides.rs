//! Finds the student and the problems that each override is about.

use super::decision::{Decision, record};
use super::entry::{OverrideEntry, parse_entries};
use super::mended;
use super::placing::{self, one_called};
use super::subjects::{Subject, Subjects};
use crate::error::{Error, Result};
use crate::files;
use crate::grading::people::{Directory, Member, People, Placement, Placements, Unjoined};
use crate::model::{Deadline, Effect, Override};
use crate::problem::{ConfigFile, Problem, Workspace};
use crate::text;
use jiff::tz::Offset;
use std::collections::{HashMap, HashSet};
use std::path::Path;

const MAX_LISTED_PROBLEMS: usize = 10;

/// The teacher's own file. A grading only reads it.
#[derive(Default)]
pub struct Overrides {
    file: ConfigFile,
    entries: Vec<OverrideEntry>,
    /// How many of them, at the end, a review is adding just now.
    pub(in crate::grading) added: usize,
}

/// What a class is graded on.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub workspace: &'a Workspace,
    pub problems: &'a [Problem],
    pub deadline: Option<Deadline>,
}

pub struct Resolved {
    /// For each member.
    pub decided: Vec<Decided>,
    pub subjects: Subjects,
    pub warnings: Vec<String>,
}

/// All that was decided about one student.
#[derive(Clone)]
pub struct Decided {
    /// For the whole assignment.
    pub whole: Vec<Override>,
    /// For each problem.
    pub parts: Vec<Decision>,
}

impl Overrides {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(ConfigFile::read(path)?)
    }

    pub(super) fn parse(file: ConfigFile) -> Result<Self> {
        let entries = parse_entries(&file)?;
        Ok(Self {
            file,
            entries,
            added: 0,
        })
    }

    pub(super) fn file(&self) -> &ConfigFile {
        &self.file
    }

    fn is_added(&self, place: usize) -> bool {
        place + self.added >= self.entries.len()
    }

    /// One for each entry. Those that say the same are numbered.
    pub(super) fn ids(&self) -> Vec<String> {
        let mut seen: HashMap<String, usize> = HashMap::new();
        let mut ids = Vec::new();
        for meaning in self.entries.iter().map(OverrideEntry::meaning) {
            let number = seen.entry(meaning.clone()).or_default();
            *number += 1;
            ids.push(format!("{meaning}-{number}"));
        }
        ids
    }

    /// Refuses an added entry that repeats another, as two tabs could make it do.
    pub(super) fn check_are_new(&self) -> Result<()> {
        let mut seen = HashSet::new();
        for (place, entry) in self.entries.iter().enumerate() {
            if !seen.insert(entry.meaning()) && self.is_added(place) {
                let cause =
                    "this very decision is there already; to make it twice, word it otherwise";
                return Err(self.error_in(entry, cause));
            }
        }
        Ok(())
    }

    pub fn text(&self) -> &str {
        self.file.text()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Refuses an entry that `used`, the file that is read in place of this one, lacks.
    pub fn check_are_all_in(&self, used: &Self, its_path: &Path) -> Result<()> {
        let meanings = HashSet::<String>::from_iter(used.entries.iter().map(|it| it.meaning()));
        let Some(lost) = self
            .entries
            .iter()
            .find(|it| !meanings.contains(&it.meaning()))
        else {
            return Ok(());
        };
        let cause = format!(
            "this override would not count, as --overrides reads {} in place of this file; \
             move it there, or remove it",
            its_path.display()
        );
        Err(self.error_in(lost, &cause))
    }

    /// An entry that fits nobody is an error, since a decision that is silently lost is a wrong
    /// grade.
    pub fn resolve(&self, members: &[Member], scope: Scope) -> Result<Resolved> {
        let ids: Vec<&str> = scope.problems.iter().map(|it| it.id.as_str()).collect();
        let nothing = Decided {
            whole: Vec::new(),
            parts: vec![Decision::default(); ids.len()],
        };
        let mut decided = vec![nothing; members.len()];
        let class = Directory::new(members);
        let placed = placed_members(members, self.entries.len());
        let (mut each, mut warnings) = (Vec::new(), Vec::new());
        for (place, (entry, placed)) in self.entries.iter().zip(placed).enumerate() {
            let subjects = match entry.roster {
                None => self.subjects(entry, &class)?,
                Some(_) if placed.is_empty() => {
                    let cause = "`roster` needs a roster; grade with --roster FILE, or remove it";
                    return Err(self.error_in(entry, cause));
                }
                Some(_) => Vec::from_iter(placed),
            };
            self.check_problem(entry, &ids)?;
            let about = Vec::from_iter(subjects.iter().map(|&member| &members[member]));
            each.push(Subject::new(entry, &about));
            let mut slip = idle_extension(entry, scope);
            for member in subjects {
                slip = slip.or_else(|| second_penalty(entry, scope, &decided[member]));
                self.add(entry, scope, &mut decided[member])?;
            }
            match slip.map(|cause| self.error_in(entry, &cause)) {
                Some(refusal) if self.is_added(place) => return Err(refusal),
                warning => warnings.extend(warning.map(|it| it.to_string())),
            }
        }
        Ok(Resolved {
            decided,
            subjects: Subjects::new(members, each),
            warnings,
        })
    }

    fn add(&self, entry: &OverrideEntry, scope: Scope, decided: &mut Decided) -> Result<()> {
        let zone = scope.deadline.map_or(Offset::UTC, |it| it.due.zone);
        let effects = entry.effects(zone).into_iter();
        let (whole, each): (Vec<_>, Vec<_>) = effects.partition(|it| entry.is_for_the_whole(it));
        record(&mut decided.whole, &whole, entry.reason())
            .map_err(|it| self.conflict(entry, it))?;
        for (problem, decision) in scope.problems.iter().zip(&mut decided.parts) {
            if !entry.concerns(&problem.id) {
                continue;
            }
            record(&mut decision.described, &each, entry.reason())
                .map_err(|it| self.conflict(entry, it))?;
            if let Some(file) = &entry.file {
                decision.file = Some(file.replace('\\', "/").trim_matches('/').to_owned());
            }
            if let Some(path) = &entry.source {
                let folder = files::parent(self.file.path());
                let copy = mended::load(path.get_ref(), folder, scope.workspace, problem);
                decision.mended = Some(copy.map_err(|it| self.file.error_at(path.span(), it))?);
            }
        }
        Ok(())
    }

    fn conflict(&self, entry: &OverrideEntry, what: &str) -> Error {
        let cause = format!("an earlier override already sets this student's {what}; keep one");
        self.error_in(entry, &cause)
    }

    fn check_problem(&self, entry: &OverrideEntry, graded: &[&str]) -> Result<()> {
        match &entry.problem {
            None if entry.needs_problem() && graded.len() > 1 => {
                let ids = text::list(graded, MAX_LISTED_PROBLEMS);
                Err(self.error_in(entry, &format!("add `problem`, one of {ids}")))
            }
            Some(id) if !graded.contains(&id.get_ref().as_str()) => {
                let advice = text::suggest(id.get_ref(), graded);
                let cause = format!("this problem is not being graded; {advice}");
                Err(self.file.error_at(id.span(), cause))
            }
            _ => Ok(()),
        }
    }

    /// The places of the members whom an entry without `roster` is about: one, or a team.
    fn subjects(&self, entry: &OverrideEntry, class: &Directory) -> Result<Vec<usize>> {
        let label = &entry.student.get_ref().0;
        let team = class.team(label);
        if class.called(label).is_empty() && !team.is_empty() {
            return Ok(team.to_vec());
        }
        match one_called(label, class) {
            Ok(member) if !team.is_empty() && !team.contains(&member) => {
                let name = class.members[member].name_with_id();
                let cause = format!("this could be {name} or a team; name each student in full");
                Err(self.error_in(entry, &cause))
            }
            Ok(member) => Ok(vec![member]),
            Err(cause) => Err(self.error_in(entry, &cause)),
        }
    }

    fn error_in(&self, entry: &OverrideEntry, cause: &str) -> Error {
        self.file.error_at(entry.student.span(), cause)
    }
}

impl Placements for Overrides {
    fn place(&self, class: &Unjoined) -> Result<Vec<Option<Placement>>> {
        placing::place(&self.file, &self.entries, class)
    }
}

/// What is wrong with a `due` that gives no more time.
fn idle_extension(entry: &OverrideEntry, scope: Scope) -> Option<String> {
    entry.due?;
    let Some(usual) = scope.deadline.map(|it| it.due) else {
        let cause =
            "`due` has no deadline to extend; grade with -a, for an assignment that has one";
        return Some(cause.into());
    };
    (entry.extension(usual.zone)?.seconds_after(usual) <= 0).then(|| {
        format!("`due` is no later than the assignment's, {usual}, which counts; check it")
    })
}

/// What is wrong with a penalty that seems to replace an earlier one.
fn second_penalty(entry: &OverrideEntry, scope: Scope, decided: &Decided) -> Option<String> {
    entry.late_penalty?;
    let parts = scope.problems.iter().zip(&decided.parts);
    let concerned = parts.filter(|(problem, _)| entry.concerns(&problem.id));
    let earlier = concerned.flat_map(|(_, decision)| &decision.described);
    let mut effects = earlier.flat_map(Override::effects);
    let cause = "an earlier override already gives this student a penalty, and this one comes on \
                 top of it; keep one";
    effects
        .any(|it| matches!(it, Effect::LatePenalty(_)))
        .then(|| cause.into())
}

/// For each override, the members whom it gave work.
fn placed_members(members: &[Member], entries: usize) -> Vec<People> {
    let mut placed = vec![People::new(); entries];
    for (place, member) in members.iter().enumerate() {
        for &entry in &member.placed_by {
            placed[entry].insert(place);
        }
    }
    placed
}
