//! Members by every name and id that a teacher may call them.

use super::member::Member;
use crate::grading::table::unwrapped;
use std::collections::{BTreeSet, HashMap};

pub struct Directory<'a> {
    pub members: &'a [Member],
    by_name: HashMap<String, Vec<usize>>,
    /// In lower case, as is `by_team`.
    by_alias: HashMap<String, Vec<usize>>,
    by_team: HashMap<String, Vec<usize>>,
}

impl<'a> Directory<'a> {
    pub fn new(members: &'a [Member]) -> Self {
        let mut directory = Self {
            members,
            by_name: HashMap::new(),
            by_alias: HashMap::new(),
            by_team: HashMap::new(),
        };
        for (place, member) in members.iter().enumerate() {
            let name = unwrapped(&member.student.name);
            file(&mut directory.by_name, name, place);
            for alias in member.aliases.iter().chain([&member.name_with_id()]) {
                file(&mut directory.by_alias, folded(alias), place);
            }
            if let Some(team) = &member.team {
                file(&mut directory.by_team, folded(team), place);
            }
        }
        directory
    }

    /// The places of the members who go by `label`. An exact, distinct name outranks the rest.
    pub fn called(&self, label: &str) -> &[usize] {
        match self.by_name.get(label) {
            Some(exact) if exact.len() == 1 => exact,
            _ => self.by_alias.get(&folded(label)).map_or(&[], Vec::as_slice),
        }
    }

    /// The places of the members who share the work that was handed in as `label`.
    pub fn team(&self, label: &str) -> &[usize] {
        self.by_team.get(&folded(label)).map_or(&[], Vec::as_slice)
    }

    /// Every label, once.
    pub fn labels(&self) -> Vec<&str> {
        let mut seen = BTreeSet::new();
        let members = self.members.iter();
        let labels = members.flat_map(|it| it.aliases.iter().chain(&it.team));
        let distinct = labels.filter(|label| !label.is_empty() && seen.insert(folded(label)));
        distinct.map(String::as_str).collect()
    }
}

fn file(places: &mut HashMap<String, Vec<usize>>, label: String, place: usize) {
    if label.is_empty() {
        return;
    }
    let places = places.entry(label).or_default();
    if places.last() != Some(&place) {
        places.push(place);
    }
}

fn folded(label: &str) -> String {
    unwrapped(label).to_lowercase()
}
