//! Joins what was handed in to the roster. A match that could be wrong is left to the teacher.

use super::roster::{Person, Roster, RosterKind, simplified};
use crate::error::Result;
use crate::grading::download::{Contents, Identity, PlatformId, Work};
use crate::model::{Student, Unclear, Unplaced};
use crate::text;
use std::collections::{BTreeSet, HashMap, HashSet};

/// Words that people add to their name when they name a file.
const FILLERS: &[&str] = &[
    "hw",
    "homework",
    "lab",
    "assignment",
    "main",
    "final",
    "late",
    "new",
    "作業",
    "作业",
    "實驗",
    "实验",
];

type NamesProblem<'a> = &'a dyn Fn(&str) -> bool;

/// The teacher's word on whose work something is. It outranks anything that a name suggests.
pub trait Placements {
    /// The place in `members` of whoever was given the work that goes by one of `labels`.
    fn owner(&self, labels: &[String], members: &[Member]) -> Result<Option<usize>>;
}

pub struct Member {
    pub student: Student,
    /// Every name and id by which an override may call this student.
    pub aliases: Vec<String>,
    pub contents: Option<Contents>,
    /// Why a student without work may have handed some in after all.
    pub doubt: Option<Unclear>,
}

/// The roster's people under each key that a file name might hold.
struct RosterIndex<'a> {
    roster: &'a Roster,
    names_problem: NamesProblem<'a>,
    people: HashMap<(&'static str, String), BTreeSet<usize>>,
}

impl<'a> RosterIndex<'a> {
    fn new(roster: &'a Roster, names_problem: NamesProblem<'a>) -> Self {
        let mut people: HashMap<_, BTreeSet<usize>> = HashMap::new();
        for (index, person) in roster.people.iter().enumerate() {
            let mut add = |kind, key: String| {
                _ = (!key.is_empty()).then(|| people.entry((kind, key)).or_default().insert(index))
            };
            person
                .platform_id
                .iter()
                .for_each(|id| add("platform", id.clone()));
            for id in person
                .ids
                .iter()
                .flat_map(|id| [id.as_str(), id.split('@').next().unwrap_or(id)])
            {
                add("id", simplified(id));
                add("unpadded", unpadded(id));
            }
            // "Lin, Ada" and "Ada Lin" are one name, which Canvas writes as "linada".
            let mut words: Vec<String> = person
                .name
                .split([' ', ','])
                .map(simplified)
                .filter(|word| !word.is_empty())
                .collect();
            for _ in 0..words.len() {
                add("name", words.concat());
                words.rotate_left(1);
            }
        }
        Self {
            roster,
            names_problem,
            people,
        }
    }

    fn under(&self, kind: &'static str, keys: impl IntoIterator<Item = String>) -> BTreeSet<usize> {
        keys.into_iter()
            .filter_map(|key| self.people.get(&(kind, key)))
            .flatten()
            .copied()
            .collect()
    }

    /// Who this could be, and whether a single candidate can be trusted.
    fn candidates(&self, who: &Identity) -> (BTreeSet<usize>, bool) {
        let words = words(&who.name);
        let mut runs = (1..=words.len())
            .rev()
            .flat_map(|length| (0..=words.len() - length).map(move |start| start..start + length));
        let named =
            |run: &std::ops::Range<usize>| self.under("name", [words[run.clone()].concat()]);
        let run = runs.find(|run| !named(run).is_empty()).unwrap_or_default();
        let by_name = named(&run);
        match (&who.platform_id, self.roster.kind) {
            (Some(PlatformId::Moodle(id)), RosterKind::Moodle)
            | (Some(PlatformId::Canvas(id)), RosterKind::Canvas) => {
                return (self.under("platform", [id.clone()]), true);
            }
            // The platform's number is not a student number, so it can only confirm a name.
            (Some(PlatformId::Moodle(id) | PlatformId::Canvas(id)), _) => {
                let confirmed = &by_name & &self.under("id", [id.clone()]);
                if !confirmed.is_empty() {
                    return (confirmed, true);
                }
            }
            _ => {}
        }
        // Short numbers in a name, as in `hw_1`, are more likely not ids.
        let whole = who.id.as_ref().unwrap_or(&who.name);
        let parts = || {
            words
                .iter()
                .filter(|word| word.len() > 2 && who.id.is_none())
        };
        let tiers = [
            self.under("id", [simplified(whole)]),
            self.under("id", parts().cloned()),
            self.under(
                "unpadded",
                parts().chain([whole]).map(|word| unpadded(word)),
            ),
        ];
        match tiers.into_iter().find(|found| !found.is_empty()) {
            Some(by_id) if by_name.is_empty() => (by_id, true),
            Some(by_id) if by_id.is_disjoint(&by_name) => (&by_id | &by_name, false),
            Some(by_id) => (&by_id & &by_name, true),
            None => {
                // The name fits, but the file carries a number that is not this person's.
                let has_number = who.id.is_some()
                    || words
                        .iter()
                        .any(|word| word.chars().filter(char::is_ascii_digit).count() > 4);
                let contradicted = has_number
                    && by_name
                        .iter()
                        .any(|index| !self.roster.people[*index].ids.is_empty());
                // Maria Jose Garcia is not Jose Garcia.
                let is_filler = |word: &String| {
                    word.contains(|c: char| c.is_ascii_digit())
                        || FILLERS.contains(&word.as_str())
                        || (self.names_problem)(word)
                };
                let is_fragment = !words[..run.start]
                    .iter()
                    .chain(&words[run.end..])
                    .all(is_filler);
                (by_name, !contradicted && !is_fragment)
            }
        }
    }
}

/// The parts of a label, also split where Chinese meets ASCII, as in `B11902001王小明`.
fn words(label: &str) -> Vec<String> {
    let chars: Vec<char> = label.chars().take(200).collect();
    let pieces = chars.chunk_by(|a, b| {
        a.is_alphanumeric() && b.is_alphanumeric() && text::is_han(*a) == text::is_han(*b)
    });
    pieces
        .map(|piece| simplified(&String::from_iter(piece)))
        .filter(|word| !word.is_empty())
        .collect()
}

/// Excel drops the leading zeros of a number.
fn unpadded(id: &str) -> String {
    if id.bytes().all(|byte| byte.is_ascii_digit()) {
        id.trim_start_matches('0').into()
    } else {
        String::new()
    }
}

fn platform_number(who: &Identity) -> Option<String> {
    who.platform_id
        .as_ref()
        .map(|(PlatformId::Moodle(id) | PlatformId::Canvas(id))| id.clone())
}

fn unlisted(Work { who, contents }: Work, question: Option<Unplaced>) -> Member {
    let id = who.id.clone().or(platform_number(&who));
    let moodle_id =
        platform_number(&who).filter(|_| matches!(who.platform_id, Some(PlatformId::Moodle(_))));
    let aliases = id.iter().chain([&who.name]).cloned().collect();
    Member {
        student: Student {
            name: who.name,
            id,
            moodle_id,
            question,
            ..Student::default()
        },
        aliases,
        contents: Some(contents),
        doubt: None,
    }
}

fn listed(person: &Person, kind: RosterKind) -> Member {
    let id = person
        .ids
        .first()
        .filter(|id| !id.contains('@'))
        .or(person.platform_id.as_ref())
        .or(person.ids.first())
        .cloned();
    let student = Student {
        name: if person.name.is_empty() {
            id.clone().unwrap_or_default()
        } else {
            person.name.clone()
        },
        moodle_id: person
            .platform_id
            .clone()
            .filter(|_| kind == RosterKind::Moodle),
        roster_row: Some(person.row),
        id,
        ..Student::default()
    };
    let aliases = person
        .ids
        .iter()
        .chain(&person.platform_id)
        .chain([&person.name])
        .cloned()
        .collect();
    Member {
        student,
        aliases,
        contents: None,
        doubt: None,
    }
}

/// The roster in its order, then everyone else by name.
pub fn enrol(
    mut works: Vec<Work>,
    roster: Option<&Roster>,
    placements: &dyn Placements,
    names_problem: NamesProblem,
) -> Result<Vec<Member>> {
    works.sort_by(|a, b| {
        text::natural(&a.who.name, &b.who.name)
            .then_with(|| text::natural(&a.who.key(), &b.who.key()))
    });
    let mut members = match roster {
        None => works.into_iter().map(|work| unlisted(work, None)).collect(),
        Some(roster) => join(works, roster, placements, names_problem)?,
    };
    name_apart(&mut members);
    Ok(members)
}

fn join(
    works: Vec<Work>,
    roster: &Roster,
    placements: &dyn Placements,
    names_problem: NamesProblem,
) -> Result<Vec<Member>> {
    let index = RosterIndex::new(roster, names_problem);
    let mut members: Vec<Member> = roster
        .people
        .iter()
        .map(|person| listed(person, roster.kind))
        .collect();
    let mut found = Vec::new();
    for work in &works {
        let labels: Vec<String> = platform_number(&work.who)
            .into_iter()
            .chain(work.who.id.clone())
            .chain([work.who.name.clone()])
            .collect();
        found.push(match placements.owner(&labels, &members)? {
            Some(member) => (BTreeSet::from([member]), true, true),
            None => {
                let (candidates, trusted) = index.candidates(&work.who);
                let sure = trusted && candidates.len() == 1;
                (candidates, sure, false)
            }
        });
    }
    // Two accounts on a platform are two people, even where the roster has only one of that name.
    let mut accounts: HashMap<usize, usize> = HashMap::new();
    for (_, (candidates, _, _)) in works
        .iter()
        .zip(&found)
        .filter(|(work, (_, sure, _))| *sure && work.who.platform_id.is_some())
    {
        candidates
            .iter()
            .for_each(|member| *accounts.entry(*member).or_default() += 1);
    }
    for (work, (candidates, sure, decided)) in works.into_iter().zip(found) {
        let only = candidates.first().filter(|member| {
            decided || (sure && accounts.get(member).is_none_or(|accounts| *accounts == 1))
        });
        if let Some(&member) = only {
            let (
                member,
                Member {
                    student,
                    aliases,
                    contents,
                    ..
                },
            ) = (&mut members[member], unlisted(work, None));
            member.student.moodle_id = student.moodle_id.or(member.student.moodle_id.take());
            member.aliases.extend(aliases);
            member
                .contents
                .get_or_insert_default()
                .absorb(contents.unwrap_or_default());
            continue;
        }
        let people: Vec<String> = candidates
            .iter()
            .map(|member| describe(&members[*member].student))
            .collect();
        let question = if people.is_empty() {
            Unplaced::NotOnRoster
        } else {
            Unplaced::CouldBe(people)
        };
        let newcomer = unlisted(work, Some(question));
        for member in candidates {
            members[member].doubt = Some(Unclear::MayOwnOtherWork {
                handed_in_as: describe(&newcomer.student),
            });
        }
        members.push(newcomer);
    }
    Ok(members)
}

fn describe(student: &Student) -> String {
    student
        .id
        .as_ref()
        .filter(|id| **id != student.name)
        .map_or(student.name.clone(), |id| {
            format!("{} ({id})", student.name)
        })
}

/// Gives namesakes distinct names, and everyone a file name that is distinct on Windows too.
fn name_apart(members: &mut [Member]) {
    let mut namesakes: HashMap<String, usize> = HashMap::new();
    members
        .iter()
        .for_each(|member| *namesakes.entry(member.student.name.clone()).or_default() += 1);
    let (mut names, mut file_names) = (HashSet::new(), HashSet::new());
    let distinct = |wanted: String, taken: &mut HashSet<String>, fold: fn(&str) -> String| {
        let mut numbered = (1..).map(|number| {
            if number == 1 {
                wanted.clone()
            } else {
                format!("{wanted} ({number})")
            }
        });
        numbered
            .find(|name| taken.insert(fold(name)))
            .unwrap_or_default()
    };
    for Member {
        student, aliases, ..
    } in members
    {
        let wanted = if namesakes[&student.name] > 1 {
            describe(student)
        } else {
            student.name.clone()
        };
        student.name = distinct(wanted, &mut names, str::to_owned);
        student.file_name = distinct(
            text::file_name(&student.name),
            &mut file_names,
            str::to_lowercase,
        );
        aliases.push(student.name.clone());
    }
}
