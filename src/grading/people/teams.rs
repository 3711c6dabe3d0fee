//! The roster's teams, by the names that a download has for them.

use super::index::People;
use super::person::Person;
use super::words::{self, has_digit, is_number, words};
use std::collections::{BTreeMap, HashMap};

/// What people put around a team that the roster knows by a bare number or letter.
const TEAM_WORDS: &[&str] = &["team", "group", "第", "組", "组", "小組", "小组"];

pub struct Team {
    name: String,
    pub members: People,
}

pub struct Teams {
    all: Vec<Team>,
    /// By the words of the name run together, as Canvas writes it. Moodle drops some signs too.
    by_key: HashMap<String, Vec<usize>>,
}

impl Teams {
    pub fn new(people: &[Person]) -> Self {
        let mut members: BTreeMap<&String, People> = BTreeMap::new();
        for (place, person) in people.iter().enumerate() {
            if let Some(team) = &person.team {
                members.entry(team).or_default().insert(place);
            }
        }
        let mut all = Vec::new();
        let mut by_key: HashMap<String, Vec<usize>> = HashMap::new();
        for (name, members) in members {
            let key = words(name).concat();
            by_key.entry(key).or_default().push(all.len());
            let name = name.clone();
            all.push(Team { name, members });
        }
        Self { all, by_key }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Team> {
        self.all.iter()
    }

    /// The teams that go by the whole of a label.
    pub fn called(&self, label: &str) -> Vec<&Team> {
        let words = words(label);
        let mut teams = self.with_words(&words);
        let label = label.replace('_', " ");
        if words.is_empty() || teams.iter().any(|it| it.name.replace('_', " ") == label) {
            teams.retain(|it| it.name.replace('_', " ") == label);
        }
        teams
    }

    /// The same for a label that somebody typed, which may say more: `team_3_hw1`.
    pub fn typed(&self, label: &str) -> Vec<&Team> {
        let whole = self.called(label);
        if !whole.is_empty() {
            return whole;
        }
        let mut words = without_homework(words(label));
        let teams = self.with_words(&words);
        let before = words.len();
        words.retain(|word| !TEAM_WORDS.contains(&word.as_str()));
        match &words[..] {
            [] => Vec::new(),
            [_] if teams.is_empty() && before > 1 => self.with_words(&words),
            _ if words.len() == before && is_number(&words.concat()) => Vec::new(),
            _ => teams,
        }
    }

    fn with_words(&self, words: &[String]) -> Vec<&Team> {
        let places = self.by_key.get(&words.concat()).into_iter().flatten();
        let mut teams = Vec::from_iter(places.map(|&place| &self.all[place]));
        // Team 1-2 is not Team 12, though Canvas writes both as one word.
        if words.len() > 1 {
            teams.retain(|team| numbers_agree(words, &words::words(&team.name)));
        }
        teams
    }
}

/// Whether a typed label could as well be about the homework, as `Lab 1` or `3` could.
pub fn is_vague(label: &str) -> bool {
    let words = words(label);
    words.iter().all(|it| is_number(it) || is_for_homework(it))
}

/// Without `hw1`, and without both words of `hw 1`.
fn without_homework(words: Vec<String>) -> Vec<String> {
    let mut kept = Vec::new();
    let mut follows_filler = false;
    for word in words {
        let is_its_number = follows_filler && is_number(&word);
        follows_filler = words::is_usual_filler(&word);
        if !is_its_number && !is_for_homework(&word) {
            kept.push(word);
        }
    }
    kept
}

fn is_for_homework(word: &str) -> bool {
    words::is_usual_filler(word.trim_end_matches(|c: char| c.is_ascii_digit()))
}

fn numbers_agree(one: &[String], other: &[String]) -> bool {
    let [one, other] = [one, other].map(|words| words.iter().filter(|it| has_digit(it)).count());
    one == other
}
