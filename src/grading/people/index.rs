//! Who on the roster a name in the download could be.

use super::person::Person;
use super::roster::Roster;
use crate::grading::download::{Identity, PlatformId};
use crate::grading::gradebook::RosterKind;
use crate::grading::table::simplified;
use crate::text;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

/// Words that people add to their name when they name a file.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "hw", "homework", "lab", "assignment", "main", "final", "late", "new",
    "作業", "作业", "實驗", "实验",
];
/// A shorter word, as the `1` of `hw_1`, is more likely not an id.
const MIN_ID_BYTES: usize = 3;
/// A word with this many digits is taken for somebody's student number.
const MIN_STUDENT_NUMBER_DIGITS: usize = 5;
/// Every run of a name's words is looked up, so its length is bounded.
const MAX_NAME_CHARS: usize = 200;

/// Whether a word says which problem a file is for.
pub type NamesProblem<'a> = &'a dyn Fn(&str) -> bool;

/// Places among the roster's people.
pub type People = BTreeSet<usize>;

/// Who a name could be.
pub enum Fit {
    /// One person, and nothing speaks against them.
    Sure(usize),
    /// Nobody, several people, or one who fits badly.
    Doubtful(People),
}

impl Fit {
    fn sure_if_one(people: People) -> Self {
        match people.first() {
            Some(&only) if people.len() == 1 => Self::Sure(only),
            _ => Self::Doubtful(people),
        }
    }
}

/// Something by which a file's name may call a person.
#[derive(PartialEq, Eq, Hash)]
enum PersonKey {
    PlatformId(String),
    /// Simplified.
    Id(String),
    /// A number without its leading zeros, which Excel drops.
    UnpaddedId(String),
    /// Its words, simplified and run together.
    Name(String),
}

impl PersonKey {
    fn unpadded(id: &str) -> Option<Self> {
        if !id.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        Some(Self::UnpaddedId(id.trim_start_matches('0').into()))
    }

    fn is_empty(&self) -> bool {
        let (Self::PlatformId(text) | Self::Id(text) | Self::UnpaddedId(text) | Self::Name(text)) =
            self;
        text.is_empty()
    }
}

/// The people whom a run of a label's words names.
#[derive(Default)]
struct NameInLabel {
    people: People,
    /// The words that make the name.
    run: Range<usize>,
}

/// The roster's people under each key that a file name might hold.
pub struct RosterIndex<'a> {
    roster: &'a Roster,
    names_problem: NamesProblem<'a>,
    people: HashMap<PersonKey, People>,
}

impl<'a> RosterIndex<'a> {
    pub fn new(roster: &'a Roster, names_problem: NamesProblem<'a>) -> Self {
        let mut people: HashMap<PersonKey, People> = HashMap::new();
        for (place, person) in roster.people.iter().enumerate() {
            for key in keys_of(person) {
                people.entry(key).or_default().insert(place);
            }
        }
        Self {
            roster,
            names_problem,
            people,
        }
    }

    pub fn fit(&self, who: &Identity) -> Fit {
        if let Some(id) = &who.platform_id
            && self.is_from_same_platform(id)
        {
            return Fit::sure_if_one(self.under([PersonKey::PlatformId(id.number().into())]));
        }
        let words = words(&who.name);
        let name = self.longest_name(&words);
        // Another platform's number is not a student number, so it can only confirm a name.
        if let Some(number) = who.platform_number() {
            let confirmed = &name.people & &self.under([PersonKey::Id(number.into())]);
            if !confirmed.is_empty() {
                return Fit::sure_if_one(confirmed);
            }
        }
        let by_id = self.by_id(who, &words);
        if by_id.is_empty() {
            self.fit_by_name_alone(who, &words, name)
        } else if name.people.is_empty() {
            Fit::sure_if_one(by_id)
        } else if by_id.is_disjoint(&name.people) {
            Fit::Doubtful(&by_id | &name.people)
        } else {
            Fit::sure_if_one(&by_id & &name.people)
        }
    }

    fn is_from_same_platform(&self, id: &PlatformId) -> bool {
        match id {
            PlatformId::Moodle(_) => self.roster.kind == RosterKind::Moodle,
            PlatformId::Canvas(_) => self.roster.kind == RosterKind::Canvas,
        }
    }

    /// The longest run of words that is somebody's name. Of equally long ones, the first.
    fn longest_name(&self, words: &[String]) -> NameInLabel {
        for length in (1..=words.len()).rev() {
            for (start, run) in words.windows(length).enumerate() {
                let people = self.under([PersonKey::Name(run.concat())]);
                if !people.is_empty() {
                    let run = start..start + length;
                    return NameInLabel { people, run };
                }
            }
        }
        NameInLabel::default()
    }

    /// By the whole label, else by one of its words, else by either without leading zeros.
    fn by_id(&self, who: &Identity, words: &[String]) -> People {
        let whole = who.id.as_ref().unwrap_or(&who.name);
        let by_whole = self.under([PersonKey::Id(simplified(whole))]);
        if !by_whole.is_empty() {
            return by_whole;
        }
        // Where the layout tells the id, no word of the name is one.
        let parts: Vec<&String> = match who.id {
            Some(_) => Vec::new(),
            None => words.iter().filter(|it| it.len() >= MIN_ID_BYTES).collect(),
        };
        let by_part = self.under(parts.iter().map(|&part| PersonKey::Id(part.clone())));
        if !by_part.is_empty() {
            return by_part;
        }
        let ids = parts.into_iter().chain([whole]);
        self.under(ids.filter_map(|id| PersonKey::unpadded(id)))
    }

    fn fit_by_name_alone(&self, who: &Identity, words: &[String], name: NameInLabel) -> Fit {
        // The name fits, but the file carries a number that is not this person's.
        let has_number = who.id.is_some() || words.iter().any(|word| is_student_number(word));
        let is_contradicted = has_number && name.people.iter().any(|&it| self.has_ids(it));
        // Maria Jose Garcia is not Jose Garcia.
        let mut other_words = words[..name.run.start].iter().chain(&words[name.run.end..]);
        let is_fragment = other_words.any(|word| !self.is_filler(word));
        if is_contradicted || is_fragment {
            Fit::Doubtful(name.people)
        } else {
            Fit::sure_if_one(name.people)
        }
    }

    fn has_ids(&self, person: usize) -> bool {
        !self.roster.people[person].ids.is_empty()
    }

    fn is_filler(&self, word: &str) -> bool {
        word.contains(|c: char| c.is_ascii_digit())
            || FILLERS.contains(&word)
            || (self.names_problem)(word)
    }

    /// Everyone under any of the keys.
    fn under(&self, keys: impl IntoIterator<Item = PersonKey>) -> People {
        let found = keys.into_iter().filter_map(|key| self.people.get(&key));
        found.flatten().copied().collect()
    }
}

fn keys_of(person: &Person) -> Vec<PersonKey> {
    let mut keys = Vec::new();
    if let Some(id) = &person.platform_id {
        keys.push(PersonKey::PlatformId(id.clone()));
    }
    for id in &person.ids {
        let login = id.split_once('@').map_or(id.as_str(), |(login, _)| login);
        for id in [id, login] {
            keys.push(PersonKey::Id(simplified(id)));
            if let Some(unpadded) = PersonKey::unpadded(id) {
                keys.push(unpadded);
            }
        }
    }
    // "Lin, Ada" and "Ada Lin" are one name, which Canvas writes as "linada".
    let mut words: Vec<String> = person.name.split([' ', ',']).map(simplified).collect();
    words.retain(|word| !word.is_empty());
    for _ in 0..words.len() {
        keys.push(PersonKey::Name(words.concat()));
        words.rotate_left(1);
    }
    keys.retain(|key| !key.is_empty());
    keys
}

/// The parts of a label, also split where Chinese meets ASCII, as in `B11902001王小明`.
fn words(label: &str) -> Vec<String> {
    let chars: Vec<char> = label.chars().take(MAX_NAME_CHARS).collect();
    chars
        .chunk_by(|&a, &b| are_in_one_word(a, b))
        .map(|piece| simplified(&String::from_iter(piece)))
        .filter(|word| !word.is_empty())
        .collect()
}

fn are_in_one_word(a: char, b: char) -> bool {
    a.is_alphanumeric() && b.is_alphanumeric() && text::is_han(a) == text::is_han(b)
}

fn is_student_number(word: &str) -> bool {
    word.chars().filter(char::is_ascii_digit).count() >= MIN_STUDENT_NUMBER_DIGITS
}
