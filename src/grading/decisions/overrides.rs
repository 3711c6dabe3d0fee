//! Finds the student and the problems that each override is about.

use super::decision::Decision;
use super::entry::{OverrideEntry, parse_entries};
use super::placing::{self, one_called};
use super::subjects::{Subject, Subjects};
use crate::error::{Error, Result};
use crate::grading::people::{Directory, Member, People, Placement, Placements, Unjoined};
use crate::problem::{ConfigFile, Problem};
use crate::text;
use std::collections::HashSet;
use std::path::Path;

const MAX_LISTED_PROBLEMS: usize = 10;

/// The teacher's own file. The judge reads it, and never rewrites it.
#[derive(Default)]
pub struct Overrides {
    file: ConfigFile,
    entries: Vec<OverrideEntry>,
}

pub struct Resolved {
    /// For each member and problem.
    pub decisions: Vec<Vec<Decision>>,
    pub subjects: Subjects,
}

impl Overrides {
    pub fn read(path: &Path) -> Result<Self> {
        let file = ConfigFile::read(path)?;
        let entries = parse_entries(&file)?;
        Ok(Self { file, entries })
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
    pub fn resolve(&self, members: &[Member], problems: &[Problem]) -> Result<Resolved> {
        let ids: Vec<&str> = problems.iter().map(|it| it.id.as_str()).collect();
        let mut decisions = vec![vec![Decision::default(); ids.len()]; members.len()];
        let class = Directory::new(members);
        let placed = placed_members(members, self.entries.len());
        let mut each = Vec::new();
        for (entry, placed) in self.entries.iter().zip(placed) {
            let subjects = match entry.roster {
                None => self.subjects(entry, &class)?,
                Some(_) if placed.is_empty() => {
                    let cause = "`roster` needs a roster; grade with --roster FILE, or remove it";
                    return Err(self.error_in(entry, cause));
                }
                Some(_) => Vec::from_iter(placed),
            };
            if entry.effects().is_empty() {
                let cause = "this override changes nothing; \
                             give it a score, accept, late_penalty, file or roster";
                return Err(self.error_in(entry, cause));
            }
            self.check_problem(entry, &ids)?;
            let about = Vec::from_iter(subjects.iter().map(|&member| &members[member]));
            each.push(Subject::new(entry, &about));
            for member in subjects {
                self.add(entry, &ids, &mut decisions[member])?;
            }
        }
        Ok(Resolved {
            decisions,
            subjects: Subjects::new(members, each),
        })
    }

    /// Adds an entry to one member's decisions, of which there is one for each problem.
    fn add(&self, entry: &OverrideEntry, ids: &[&str], decisions: &mut [Decision]) -> Result<()> {
        for (id, decision) in ids.iter().zip(decisions) {
            if !entry.concerns(id) {
                continue;
            }
            if decision.conflicts_with(entry) {
                return Err(self.error_in(
                    entry,
                    "an earlier override already sets this student's score or file; keep one",
                ));
            }
            decision.add(entry);
        }
        Ok(())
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
