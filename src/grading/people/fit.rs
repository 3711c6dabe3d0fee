//! Whose a work is, by what the download calls it. It goes to someone only on evidence that
//! identifies them.

use super::index::{People, RosterIndex};
use super::label::{LabelReader, NamesProblem};
use super::own_words::OwnWords;
use super::roster::Roster;
use super::teams::{self, Team, Teams};
use super::words::words;
use crate::grading::download::{Identity, PlatformId};
use crate::grading::gradebook::RosterKind;

/// What Moodle calls everyone in anonymous marking.
const ANONYMOUS: &[&str] = &["Participant", "參與者", "参与者"];

pub enum Fit {
    /// One person, and nothing speaks against them.
    Sure(usize),
    /// All members of a team on the roster.
    Team(People),
    /// Canvas's id is this person's, and the name is nobody's, so probably a group's.
    StandsForGroup(usize),
    /// Nobody, several people, or one who fits badly.
    Doubtful(People),
}

impl Fit {
    /// Who gets the work.
    pub fn owners(&self) -> People {
        match self {
            Self::Sure(person) | Self::StandsForGroup(person) => People::from([*person]),
            Self::Team(members) => members.clone(),
            Self::Doubtful(_) => People::new(),
        }
    }
}

/// The fit of each work of a class.
pub fn fits(
    class: &[Identity],
    roster: &Roster,
    teams: &Teams,
    names_problem: NamesProblem,
) -> Vec<Fit> {
    let index = RosterIndex::new(&roster.people);
    let labels = LabelReader::new(&roster.people, &index, names_problem, class);
    let fitter = Fitter {
        roster,
        index: &index,
        teams,
        numbers_are_seats: numbers_are_seats(class, &labels, teams),
        labels,
        shared_name: shared_name(class),
        numbers_are_ids: numbers_are_ids(class, &index),
        numbers_are_groups: class.iter().any(|who| is_moodle_group(who, teams)),
    };
    class.iter().map(|who| fitter.fit(who)).collect()
}

struct Fitter<'a> {
    roster: &'a Roster,
    index: &'a RosterIndex,
    teams: &'a Teams,
    labels: LabelReader<'a>,
    /// The name of every account, which is so in anonymous marking.
    shared_name: Option<&'a str>,
    /// The roster's ids are the platform's numbers, though it is not that platform's export.
    numbers_are_ids: bool,
    /// The numbers of Moodle's folders are those of groups, which no worksheet has.
    numbers_are_groups: bool,
    /// A label such as `2` is a person's id, though a team has that number too.
    numbers_are_seats: bool,
}

impl Fitter<'_> {
    fn fit(&self, who: &Identity) -> Fit {
        let as_person = self.as_person(who);
        let mut teams = self.teams.of(who);
        if teams.is_empty() {
            return as_person;
        }
        let mut candidates = members_of(&teams);
        let is_clear = match as_person {
            // Seats and teams may both be numbered from 1.
            Fit::Sure(_) if self.numbers_are_seats && teams::is_vague(&who.name) => {
                return as_person;
            }
            // A team that is called after a member, or a member's own work.
            Fit::Sure(person) => {
                candidates.insert(person);
                candidates.len() == 1
            }
            Fit::StandsForGroup(member) => {
                candidates.insert(member);
                teams.retain(|team| team.members.contains(&member));
                true
            }
            Fit::Doubtful(others) if teams::is_typed(who) => {
                candidates.extend(&others);
                others.is_empty() && !teams::is_vague(&who.name)
            }
            Fit::Doubtful(_) | Fit::Team(_) => self
                .canvas_member(who)
                .is_none_or(|member| candidates.contains(&member)),
        };
        match teams[..] {
            [team] if is_clear => Fit::Team(team.members.clone()),
            _ => Fit::Doubtful(candidates),
        }
    }

    fn canvas_member(&self, who: &Identity) -> Option<usize> {
        match (&who.platform_id, self.roster.kind) {
            (Some(PlatformId::Canvas(id)), RosterKind::Canvas) => self.index.with_platform_id(id),
            _ => None,
        }
    }

    fn as_person(&self, who: &Identity) -> Fit {
        match (&who.platform_id, self.roster.kind) {
            (Some(id @ PlatformId::Moodle(_)), RosterKind::Moodle)
            | (Some(id @ PlatformId::Canvas(_)), RosterKind::Canvas) => self.by_account(who, id),
            _ => match self.labels.identify(who) {
                Ok(person) => Fit::Sure(person),
                Err(candidates) => self.among(candidates, who),
            },
        }
    }

    /// Another platform's number is not a student number, unless the rest of the class shows so.
    fn among(&self, candidates: People, who: &Identity) -> Fit {
        if let Some(number) = who.platform_number().filter(|_| self.numbers_are_ids)
            && let [person] = Vec::from_iter(self.index.with_id(&[number.into()]))[..]
            && candidates.contains(&person)
        {
            return Fit::Sure(person);
        }
        Fit::Doubtful(candidates)
    }

    /// The platform's own number decides, if the name agrees.
    fn by_account(&self, who: &Identity, id: &PlatformId) -> Fit {
        let mut named = named_in(self.index, &words(&who.name));
        let Some(holder) = self.index.with_platform_id(id.number()) else {
            return Fit::Doubtful(named);
        };
        if self.name_agrees(who, holder) {
            return Fit::Sure(holder);
        }
        match id {
            PlatformId::Canvas(_) if named.is_empty() => return Fit::StandsForGroup(holder),
            PlatformId::Moodle(_) if self.numbers_are_groups => {}
            PlatformId::Canvas(_) | PlatformId::Moodle(_) => named.extend([holder]),
        }
        Fit::Doubtful(named)
    }

    fn name_agrees(&self, who: &Identity, holder: usize) -> bool {
        let person = &self.roster.people[holder];
        let all_words = words(&who.name);
        // Older Moodles have `Team Red-Ada Lin`.
        let team = person.team.as_deref().map(words).unwrap_or_default();
        let name = match all_words.strip_prefix(&team[..]) {
            Some(name) if !name.is_empty() => name,
            _ => &all_words,
        };
        if person.name.is_empty() {
            return team.is_empty() || name.len() < all_words.len();
        }
        let mentions = self.index.names_in(name);
        if !mentions.is_empty() {
            let is_only_theirs = mentions.iter().all(|it| it.people.contains(&holder));
            let is_whole = mentions.iter().any(|it| it.run.len() == name.len());
            return is_only_theirs && (is_whole || !self.numbers_are_groups);
        }
        who.name == person.name
            || self.is_anonymous(who, name)
            || OwnWords::of(person).are_the_name(name)
    }

    fn is_anonymous(&self, who: &Identity, name: &[String]) -> bool {
        who.platform_number() == Some(&who.name)
            || self.shared_name == Some(&who.name)
            || ANONYMOUS.iter().any(|word| words(word) == name)
    }
}

fn members_of(teams: &[&Team]) -> People {
    teams.iter().flat_map(|it| &it.members).copied().collect()
}

fn named_in(index: &RosterIndex, words: &[String]) -> People {
    let mentions = index.names_in(words);
    mentions.into_iter().flat_map(|it| it.people).collect()
}

fn is_moodle_group(who: &Identity, teams: &Teams) -> bool {
    matches!(who.platform_id, Some(PlatformId::Moodle(_))) && !teams.of(who).is_empty()
}

/// Whether the bare numbers of the class go well beyond those of its teams.
fn numbers_are_seats(class: &[Identity], labels: &LabelReader, teams: &Teams) -> bool {
    let numbered = class.iter().filter(|who| teams::is_vague(&who.name));
    let (only_seats, either): (Vec<&Identity>, Vec<_>) = numbered
        .filter(|who| labels.identify(who).is_ok())
        .partition(|who| teams.of(who).is_empty());
    only_seats.len() * 2 > either.len()
}

fn shared_name(class: &[Identity]) -> Option<&str> {
    let (first, others) = class.split_first()?;
    let is_shared = !others.is_empty() && others.iter().all(|who| who.name == first.name);
    is_shared.then_some(&first.name)
}

/// Whether all whom their name alone tells have their account's number as an id.
fn numbers_are_ids(class: &[Identity], index: &RosterIndex) -> bool {
    let mut is_shown = false;
    for who in class {
        let named = named_in(index, &words(&who.name));
        if let Some(number) = who.platform_number().filter(|_| named.len() == 1) {
            if index.with_id(&[number.into()]) != named {
                return false;
            }
            is_shown = true;
        }
    }
    is_shown
}
