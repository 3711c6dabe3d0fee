//! No work is credited to the wrong person, in random classes whose names and ids are made to be
//! mistaken for one another.

use super::member::Member;
use super::roster::Roster;
use super::tests::{enrolled, named, on_canvas, on_moodle};
use crate::grading::download::Identity;
use crate::grading::gradebook::RosterKind;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};
use std::collections::BTreeSet;

/// Some are in both lists, and some run together into others.
const GIVEN: &[&str] = &[
    "Ada",
    "David",
    "Wei",
    "Lin",
    "Li",
    "Nada",
    "Jose",
    "Maria Jose",
    "Maria Ada",
    "Anna Li",
];
const FAMILY: &[&str] = &["Lin", "Chen", "Wei", "Wu", "Li", "Garcia"];
const HAN_FAMILY: &[&str] = &["王", "李", "陳"];
const HAN_GIVEN: &[&str] = &["小", "小明", "明", "小華", "明華"];
#[rustfmt::skip]
const IDS: &[&str] = &[
    "101", "102", "103", "1011", "1101", "10110", "101101", "2021", "2021-004", "2021-0042",
    "B01", "B011", "B101", "AB01", "B11902001", "B119020011", "11902001", "B1190200",
];
const TEAMS: &[&str] = &[
    "Team 1", "Team 11", "Team 1-1", "Lin", "Wei Chen", "第1組", "Red_Team",
];
/// Participants and groups are both numbered from here, among the ids.
const FIRST_NUMBER: usize = 101;

#[derive(Debug, Clone)]
struct Author {
    given: &'static str,
    family: &'static str,
    id: &'static str,
    team: usize,
    is_listed: bool,
    hands_in: bool,
    /// Picks among the ways to write a name.
    style: usize,
}

impl Author {
    fn is_han(&self) -> bool {
        !self.family.is_ascii()
    }

    fn name(&self) -> String {
        if self.is_han() {
            self.family_first("")
        } else {
            format!("{} {}", self.given, self.family)
        }
    }

    fn family_first(&self, gap: &str) -> String {
        format!("{}{gap}{}", self.family, self.given)
    }

    /// A bare given name or surname, as many real logins are.
    fn address(&self) -> String {
        let login = match self.style % 3 {
            _ if self.is_han() => self.id,
            0 => self.given,
            1 => self.family,
            _ => self.id,
        };
        format!("{}@example.edu", login.to_lowercase().replace(' ', "."))
    }

    /// The same for names that nothing could tell apart.
    fn letters(&self) -> Vec<char> {
        let mut letters = Vec::from_iter(self.name().to_lowercase().replace(' ', "").chars());
        letters.sort_unstable();
        letters
    }

    fn is_within(&self, other: &Self) -> bool {
        let name = self.name().to_lowercase();
        name.split(' ')
            .all(|word| other.name().to_lowercase().contains(word))
    }

    /// One way is with the id of `other`, by mistake. That can only be seen if their names differ.
    fn typed(&self, other: &Self) -> String {
        let (name, id) = (self.name(), self.id);
        match self.style % 10 {
            0 => name,
            1 => self.family_first(" "),
            2 => id.into(),
            3 => format!("{id}_{name}"),
            4 => format!("{} {id} final", self.family_first(", ")),
            5 => format!("hw1_{}", name.to_lowercase().replace(' ', "_")),
            6 => format!("sum-{}", id.to_lowercase()),
            7 => format!("{name}作業1"),
            8 => self.given.into(),
            _ if !self.is_han() && (self.is_within(other) || other.is_within(self)) => id.into(),
            _ if name == other.name() => id.into(),
            // Within a longer word, only a name that the roster has can be seen.
            _ if self.is_listed && self.style > 10 => {
                let homework = if self.is_han() { "第一次" } else { "HW1" };
                format!("{}_{}{homework}", other.id, name.replace(' ', ""))
            }
            _ => format!("{}_{name}", other.id),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Platform {
    None,
    Moodle,
    Canvas,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum HandIn {
    Alone,
    AsTeams,
    /// As older Moodles export it.
    TeamsByMember,
}

#[derive(Debug, Clone)]
struct Course {
    authors: Vec<Author>,
    platform: Platform,
    hand_in: HandIn,
    /// The roster is the platform's own, and not a plain list.
    is_export: bool,
    lists_teams: bool,
}

/// What a download calls a work, and who really wrote it.
type Truth = (Identity, BTreeSet<usize>);

impl Course {
    fn listed(&self) -> Vec<usize> {
        Vec::from_iter((0..self.authors.len()).filter(|&it| self.authors[it].is_listed))
    }

    fn roster(&self) -> Roster {
        let mut roster = Roster::parse(b"id\n1", Default::default()).unwrap();
        roster.kind = match self.platform {
            Platform::Moodle if self.is_export => RosterKind::Moodle,
            Platform::Canvas if self.is_export => RosterKind::Canvas,
            _ => RosterKind::Plain,
        };
        let mut person = roster.people.remove(0);
        for place in self.listed() {
            let author = &self.authors[place];
            person.name = match roster.kind {
                RosterKind::Canvas => author.family_first(", "),
                _ => author.name(),
            };
            person.ids = vec![author.id.into(), author.address()];
            let number = (FIRST_NUMBER + place).to_string();
            person.platform_id = (roster.kind != RosterKind::Plain).then_some(number);
            person.team = self.lists_teams.then(|| TEAMS[author.team].into());
            roster.people.push(person.clone());
        }
        roster
    }

    fn enrol(&self, works: &[Truth]) -> Vec<Member> {
        enrolled(
            Some(&self.roster()),
            works.iter().map(|(who, _)| who.clone()),
        )
    }

    fn works(&self) -> Vec<Truth> {
        let mut works = Vec::new();
        for (place, author) in self.authors.iter().enumerate() {
            let team = TEAMS[author.team];
            let members =
                (0..self.authors.len()).filter(|&it| self.authors[it].team == author.team);
            let members = BTreeSet::from_iter(members);
            let number = (FIRST_NUMBER + place).to_string();
            let group = (FIRST_NUMBER + author.team).to_string();
            let as_teams = self.hand_in != HandIn::Alone;
            let who = match (self.platform, self.hand_in) {
                _ if !author.hands_in => continue,
                (Platform::Moodle, HandIn::TeamsByMember) => {
                    let name = format!("{team}-{}", author.name());
                    on_moodle(&name.replace('_', " "), &number)
                }
                _ if as_teams && members.first() != Some(&place) => continue,
                (Platform::Moodle, HandIn::Alone) => on_moodle(&author.name(), &number),
                (Platform::Moodle, _) => on_moodle(&team.replace('_', " "), &group),
                (Platform::Canvas, HandIn::Alone) => canvas(&author.family_first(""), &number),
                (Platform::Canvas, _) => canvas(team, &number),
                (Platform::None, HandIn::Alone) => named(&author.typed(&self.authors[0])),
                (Platform::None, _) => named(team),
            };
            let writers = if as_teams { members } else { [place].into() };
            works.push((who, writers));
        }
        works
    }

    /// Leaves out what no reader could get right: a stranger with the very name of someone on the
    /// roster, and a team that the roster hides behind the name of a person or of another team.
    fn is_decidable(&self, (who, writers): &Truth) -> bool {
        let listed = Vec::from_iter(self.listed().into_iter().map(|it| &self.authors[it]));
        let Some(author) = writers.first().map(|&it| &self.authors[it]) else {
            return false;
        };
        let is_by_member =
            (self.platform, self.hand_in) == (Platform::Moodle, HandIn::TeamsByMember);
        if self.hand_in == HandIn::Alone || is_by_member {
            let mut strangers = writers
                .iter()
                .map(|&it| &self.authors[it])
                .filter(|it| !it.is_listed);
            let has_account = self.is_export && self.platform != Platform::None;
            let passes_for_team = self.lists_teams && is_like_a_team(&who.name);
            return !passes_for_team
                && (has_account
                    || strangers
                        .all(|it| listed.iter().all(|other| other.letters() != it.letters())));
        }
        let is_known = self.lists_teams && listed.iter().any(|it| it.team == author.team);
        is_known || !["Lin", "Wei Chen", "Team 11", "Team 1-1"].contains(&TEAMS[author.team])
    }
}

fn is_like_a_team(label: &str) -> bool {
    let label = label.to_lowercase().replace([' ', '_'], "");
    let name = label.trim_start_matches("hw1").trim_end_matches("作業1");
    ["lin", "weichen"].contains(&name)
}

fn canvas(name: &str, number: &str) -> Identity {
    on_canvas(&name.to_lowercase().replace([' ', '-'], ""), number)
}

fn author(id: &'static str) -> impl Strategy<Value = Author> {
    let name = prop_oneof![
        2 => (select(GIVEN), select(FAMILY)),
        1 => (select(HAN_GIVEN), select(HAN_FAMILY)),
    ];
    let often = prop::bool::weighted(0.75);
    (name, 0..TEAMS.len(), often, often, 0..30_usize).prop_map(
        move |((given, family), team, is_listed, hands_in, style)| Author {
            given,
            family,
            id,
            team,
            is_listed,
            hands_in,
            style,
        },
    )
}

fn course() -> impl Strategy<Value = Course> {
    let ids = subsequence(IDS, 3..12).prop_shuffle();
    let authors = ids.prop_flat_map(|ids| Vec::from_iter(ids.into_iter().map(author)));
    let platforms = [
        Platform::None,
        Platform::None,
        Platform::Moodle,
        Platform::Canvas,
    ];
    let hand_ins = [
        HandIn::Alone,
        HandIn::Alone,
        HandIn::AsTeams,
        HandIn::TeamsByMember,
    ];
    let kind = (select(platforms.to_vec()), select(hand_ins.to_vec()));
    (authors, kind, any::<[bool; 2]>()).prop_map(
        |(mut authors, (platform, hand_in), [is_export, lists_teams])| {
            authors[0].is_listed = true;
            Course {
                authors,
                platform,
                hand_in,
                is_export,
                lists_teams,
            }
        },
    )
}

/// The names of the works that a member has.
fn labels(member: &Member) -> &[String] {
    member.contents.as_ref().map_or(&[], |it| &it.others)
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        cases: 2 * Config::default().cases,
        ..Config::default()
    })]

    #[test]
    fn no_work_is_credited_to_the_wrong_person_or_lost(course in course()) {
        let mut works = course.works();
        works.retain(|work| course.is_decidable(work));
        let members = course.enrol(&works);
        let listed = course.listed();
        for (member, author) in members.iter().zip(&listed) {
            for label in labels(member) {
                let mut so_called = works.iter().filter(|(who, _)| who.name == *label);
                let wrote_it = so_called.any(|(_, writers)| writers.contains(author));
                prop_assert!(wrote_it, "{label} went to {}", member.student.name);
            }
        }
        for unplaced in &members[listed.len()..] {
            prop_assert!(unplaced.student.question.is_some());
        }
        for (who, _) in &works {
            prop_assert!(members.iter().any(|it| labels(it).contains(&who.name)));
        }
    }

    /// Leaving everything to the teacher would pass the test above.
    #[test]
    fn work_that_identifies_its_author_is_theirs(mut course in course()) {
        course.hand_in = HandIn::Alone;
        course.lists_teams = false;
        course.is_export = true;
        for author in &mut course.authors {
            author.is_listed = true;
            author.style = [2, 3, 4, 6][author.style % 4];
        }
        let works = course.works();
        let members = course.enrol(&works);
        for (who, writers) in works {
            for writer in writers {
                prop_assert_eq!(labels(&members[writer]), [who.name.as_str()]);
            }
        }
    }
}
