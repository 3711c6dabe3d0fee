//! The roster's teams, by the names that a download has for them.

use super::index::People;
use super::person::Person;
use super::words::{self, has_digit, is_han, is_number, words};
use crate::grading::download::Identity;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// What people put around a team that the roster knows by a bare number or letter.
const TEAM_WORDS: &[&str] = &["team", "group", "第", "組", "组", "小組", "小组"];
/// Teams mix classes if more than one in this many of their parts is a single person.
const MIXED_IF_SINGLE_ONE_IN: usize = 4;

pub struct Team {
    pub name: String,
    /// The words of its class, with spaces between. Empty unless teams' names restart in each.
    class: String,
    pub members: People,
    /// Those in the empty cells below its name, which may once have been merged with it.
    pub below: People,
}

impl Team {
    /// With those who may be in it.
    pub fn everyone(&self) -> People {
        &self.members | &self.below
    }

    fn size(&self) -> usize {
        self.members.len() + self.below.len()
    }
}

/// The teams of each column of groups that may be the one for this work.
pub struct Teams {
    columns: Vec<TeamColumn>,
}

impl Teams {
    /// Of several columns, those count that have the most of the class's labels.
    pub fn new(people: &[Person], class: &[Identity]) -> Self {
        let usual = Vec::from_iter(people.iter().map(|it| it.team.as_ref()));
        let mut columns = vec![TeamColumn::new(people, &usual)];
        for column in 0..people.first().map_or(0, |it| it.other_teams.len()) {
            let cells = people.iter().map(|it| it.other_teams.get(column)?.as_ref());
            columns.push(TeamColumn::new(people, &Vec::from_iter(cells)));
        }
        columns.retain(|column| !column.all.is_empty());
        if columns.len() > 1 {
            let most = columns.iter().map(|it| it.count_among(class)).max();
            columns.retain(|it| Some(it.count_among(class)) == most);
        }
        Self { columns }
    }

    pub fn is_empty(&self) -> bool {
        self.columns.is_empty()
    }

    pub fn by_column(&self) -> impl Iterator<Item = &[Team]> {
        self.columns.iter().map(|column| &column.all[..])
    }

    /// The teams that a work may be called after. Those with the same members count once.
    pub fn of(&self, who: &Identity) -> Vec<&Team> {
        let mut teams = Vec::from_iter(self.columns.iter().flat_map(|column| column.of(who)));
        teams.dedup_by_key(|team| &team.members);
        teams
    }
}

struct TeamColumn {
    all: Vec<Team>,
    /// By the words of the name run together, as Canvas writes it. Moodle drops some signs too.
    by_key: HashMap<String, Vec<usize>>,
    /// Those of its teams, if their names start again in each.
    classes: BTreeSet<String>,
}

impl TeamColumn {
    /// `cells` has one for each person.
    fn new(people: &[Person], cells: &[Option<&String>]) -> Self {
        let mut all = teams_by_class(people, cells);
        // A merged cell is saved in its first row alone.
        let may_be_merged = cells.contains(&None) && all.iter().all(|it| it.members.len() == 1);
        if may_be_merged {
            for team in &mut all {
                let next = team.members.first().map_or(0, |first| first + 1);
                let empty = (next..cells.len()).take_while(|&it| cells[it].is_none());
                team.below = empty.collect();
            }
        }
        if !names_restart(&all) {
            all = across_classes(all);
        }
        let mut by_key: HashMap<String, Vec<usize>> = HashMap::new();
        for (place, team) in all.iter().enumerate() {
            let key = words(&team.name).concat();
            by_key.entry(key).or_default().push(place);
        }
        let mut classes = BTreeSet::from_iter(all.iter().map(|team| team.class.clone()));
        classes.remove("");
        Self {
            all,
            by_key,
            classes,
        }
    }

    fn count_among(&self, class: &[Identity]) -> usize {
        class.iter().filter(|it| !self.of(it).is_empty()).count()
    }

    fn of(&self, who: &Identity) -> Vec<&Team> {
        if !is_typed(who) {
            return self.called(&who.name);
        }
        let label = words(&who.name).join(" ");
        for class in &self.classes {
            if let Some(rest) = label.strip_prefix(class)
                && (rest.starts_with(' ') || is_han(rest))
            {
                let mut teams = self.typed(rest.trim_start());
                teams.retain(|team| team.class == *class);
                if !teams.is_empty() {
                    return teams;
                }
            }
        }
        self.typed(&who.name)
    }

    /// The teams that go by the whole of a label.
    fn called(&self, label: &str) -> Vec<&Team> {
        let words = words(label);
        let mut teams = self.with_words(&words);
        let label = label.replace('_', " ");
        if words.is_empty() || teams.iter().any(|it| it.name.replace('_', " ") == label) {
            teams.retain(|it| it.name.replace('_', " ") == label);
        }
        teams
    }

    /// The same for a label that somebody typed, which may say more: `team_3_hw1`.
    fn typed(&self, label: &str) -> Vec<&Team> {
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

/// A team for each name in each class. An empty cell of classes is taken for a merged one.
fn teams_by_class(people: &[Person], cells: &[Option<&String>]) -> Vec<Team> {
    let mut members: BTreeMap<(&String, &str), People> = BTreeMap::new();
    let mut class = "";
    for (place, (person, cell)) in people.iter().zip(cells).enumerate() {
        class = person.class.as_deref().unwrap_or(class);
        if let Some(name) = cell {
            members.entry((name, class)).or_default().insert(place);
        }
    }
    let teams = members.into_iter().map(|((name, class), members)| Team {
        name: name.clone(),
        class: words(class).join(" "),
        members,
        below: People::new(),
    });
    teams.collect()
}

/// Whether one name in two classes is two teams. Teams that really mix classes often have a single
/// member from one.
fn names_restart(by_class: &[Team]) -> bool {
    let namesakes = by_class.chunk_by(|a, b| a.name == b.name);
    let parts = Vec::from_iter(namesakes.filter(|it| it.len() > 1).flatten());
    let single = parts.iter().filter(|it| it.size() == 1).count();
    !parts.is_empty() && single * MIXED_IF_SINGLE_ONE_IN <= parts.len()
}

fn across_classes(mut teams: Vec<Team>) -> Vec<Team> {
    teams.dedup_by(|next, first| {
        let is_same = next.name == first.name;
        if is_same {
            first.members.append(&mut next.members);
            first.below.append(&mut next.below);
        }
        is_same
    });
    for team in &mut teams {
        team.class.clear();
    }
    teams
}

/// Whether a person chose the work's name, and not a platform or a pattern.
pub fn is_typed(who: &Identity) -> bool {
    who.platform_id.is_none() && who.id.is_none() && !who.is_default_team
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
