//! The entries of an overrides file as a review lists them, and what a new one calls each student.

use super::editing::EntryValues;
use super::overrides::Overrides;
use super::subjects::Subjects;
use crate::error::Result;
use crate::grading::people::{Directory, Member};
use crate::grading::table::unwrapped;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use std::collections::{BTreeMap, HashMap};

pub struct Ledger {
    pub entries: Vec<ListedEntry>,
    /// One for each student of the report.
    pub students: Vec<Addressee>,
    /// The places in the class of those who share each work.
    pub teams: Vec<Vec<usize>>,
}

#[derive(Serialize)]
pub struct ListedEntry {
    /// It follows from what the entry says, so it outlasts edits to the others.
    id: String,
    /// As the file has it.
    student: String,
    /// The places in the class of those whom it is about.
    students: Vec<usize>,
    problem: Option<String>,
    /// Its other keys.
    values: EntryValues,
}

/// A student, as someone that a decision may be about.
#[derive(Clone, PartialEq)]
pub struct Addressee {
    /// The `student` of an entry that is for them alone.
    pub label: String,
    /// The `student` of an entry that says whose their work is.
    pub work_label: String,
    /// The digests of their work.
    works: Vec<String>,
}

#[derive(Deserialize)]
struct RawEntries {
    #[serde(default, rename = "override")]
    entries: Vec<toml::Table>,
}

impl Ledger {
    pub fn new(overrides: &Overrides, subjects: &Subjects, members: &[Member]) -> Result<Self> {
        let names = members.iter().map(|it| &it.student.name);
        let places: HashMap<&String, usize> = names.zip(0..).collect();
        let raw = overrides.file().parse::<RawEntries>()?.entries;
        let mut entries = Vec::new();
        for ((id, mut table), subject) in overrides.ids().into_iter().zip(raw).zip(&subjects.each) {
            let about = subject.students.iter();
            table.remove("problem");
            entries.push(ListedEntry {
                id,
                student: table.remove("student").map(as_text).unwrap_or_default(),
                students: about.filter_map(|it| places.get(it)).copied().collect(),
                problem: subject.problem.clone(),
                values: table
                    .into_iter()
                    .map(|(key, it)| (key, as_json(it)))
                    .collect(),
            });
        }
        Ok(Self {
            entries,
            students: Addressee::each(members),
            teams: teams_among(members),
        })
    }
}

fn teams_among(members: &[Member]) -> Vec<Vec<usize>> {
    // Two classes may each have a team of one name.
    let mut teams: BTreeMap<&[String], Vec<usize>> = BTreeMap::new();
    for (place, member) in members.iter().enumerate() {
        if member.team.is_some() {
            teams.entry(&member.works).or_default().push(place);
        }
    }
    teams.into_values().filter(|it| it.len() > 1).collect()
}

impl Addressee {
    fn each(members: &[Member]) -> Vec<Self> {
        let class = Directory::new(members);
        (0..members.len()).map(|it| Self::new(it, &class)).collect()
    }

    fn new(place: usize, class: &Directory) -> Self {
        let member = &class.members[place];
        let name = &member.student.name;
        let labels = if member.student.roster_row.is_some() {
            // With the id, it still fits after a namesake has joined the class.
            vec![member.name_with_id()]
        } else {
            // Only the download's own names still fit once the work has an owner.
            member.aliases.iter().rev().skip(1).cloned().collect()
        };
        let distinct = labels.iter().find(|it| is_only(it, place, class));
        let mut others = member.aliases.iter();
        let label = distinct.or_else(|| others.find(|it| is_only(it, place, class)));
        Self {
            label: label.unwrap_or(name).clone(),
            work_label: distinct.or(labels.last()).unwrap_or(name).clone(),
            works: member.works.clone(),
        }
    }
}

fn is_only(label: &str, place: usize, class: &Directory) -> bool {
    let label = unwrapped(label);
    class.called(&label) == [place] && class.team(&label).is_empty()
}

fn as_text(value: toml::Value) -> String {
    match value {
        toml::Value::String(text) => text,
        toml::Value::Datetime(time) => time.to_string(),
        other => other.to_string(),
    }
}

fn as_json(value: toml::Value) -> Json {
    match value {
        toml::Value::Boolean(flag) => flag.into(),
        toml::Value::Integer(number) => number.into(),
        toml::Value::Float(number) => number.into(),
        toml::Value::Array(items) => items.into_iter().map(as_json).collect(),
        other => as_text(other).into(),
    }
}
