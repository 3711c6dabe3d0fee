//! Finds the student and the problems that each override is about.

use super::decision::Decision;
use super::entry::{NameOrId, OverrideEntry, parse_entries};
use crate::error::{Error, Result};
use crate::grading::people::{Member, Placements};
use crate::problem::{ConfigFile, Problem};
use crate::text;
use std::path::Path;
use toml::Spanned;

const MAX_LISTED_STUDENTS: usize = 5;
const MAX_LISTED_PROBLEMS: usize = 10;

/// The teacher's own file. The judge reads it, and never rewrites it.
#[derive(Default)]
pub struct Overrides {
    file: ConfigFile,
    entries: Vec<OverrideEntry>,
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

    /// The decisions for each member and problem. An entry that fits nobody is an error, since
    /// a decision that is silently lost is a wrong grade.
    pub fn resolve(&self, members: &[Member], problems: &[Problem]) -> Result<Vec<Vec<Decision>>> {
        let ids: Vec<&str> = problems.iter().map(|it| it.id.as_str()).collect();
        let mut decisions = vec![vec![Decision::default(); ids.len()]; members.len()];
        for entry in &self.entries {
            let member = self.find_member(entry.subject(), members)?;
            if entry.effects().is_empty() {
                return Err(self.error_in(
                    entry,
                    "this override changes nothing; give it a score, accept, late_penalty, file or roster",
                ));
            }
            self.check_problem(entry, &ids)?;
            for (id, decision) in ids.iter().zip(&mut decisions[member]) {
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
        }
        Ok(decisions)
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

    /// The place of the one member whom `label` names.
    fn find_member(&self, label: &Spanned<NameOrId>, members: &[Member]) -> Result<usize> {
        let named = members_called(&label.get_ref().0, members);
        let cause = match named[..] {
            [only] => return Ok(only),
            [] => {
                let aliases = members.iter().flat_map(|member| &member.aliases);
                let advice = text::suggest(&label.get_ref().0.to_lowercase(), aliases);
                format!("there is no such student; {advice}")
            }
            _ => {
                let names = named.iter().map(|&place| &members[place].student.name);
                let names = text::list(names, MAX_LISTED_STUDENTS);
                format!("this could be {names}; give the id")
            }
        };
        Err(self.file.error_at(label.span(), cause))
    }

    fn error_in(&self, entry: &OverrideEntry, cause: &str) -> Error {
        self.file.error_at(entry.student.span(), cause)
    }
}

impl Placements for Overrides {
    fn owner(&self, labels: &[&str], members: &[Member]) -> Result<Option<usize>> {
        for entry in &self.entries {
            if let Some(person) = &entry.roster
                && is_among(&entry.student.get_ref().0.to_lowercase(), labels)
            {
                return self.find_member(person, members).map(Some);
            }
        }
        Ok(None)
    }
}

/// The places of the members who go by `label`. An exact, distinct name outranks a shared one.
fn members_called(label: &str, members: &[Member]) -> Vec<usize> {
    let exact: Vec<usize> = (0..members.len())
        .filter(|&place| members[place].student.name == label)
        .collect();
    if exact.len() == 1 {
        return exact;
    }
    let lower_label = label.to_lowercase();
    (0..members.len())
        .filter(|&place| is_among(&lower_label, &members[place].aliases))
        .collect()
}

fn is_among(lower_label: &str, names: &[impl AsRef<str>]) -> bool {
    let mut names = names.iter();
    names.any(|name| name.as_ref().to_lowercase() == lower_label)
}
