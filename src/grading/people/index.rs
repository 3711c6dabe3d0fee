//! Finds the roster's names and ids among the words of a label.

use super::person::Person;
use super::words::{self, has_digit, is_han, is_number, is_student_number, words};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

/// A shorter word, as the `1` of `hw_1`, is more likely not an id.
const MIN_ID_BYTES: usize = 3;
const MAX_WORDS_IN_A_NAME: usize = 12;

/// Places among the roster's people.
pub type People = BTreeSet<usize>;

/// A run of a label's words that is a name or an id of these people.
pub struct Mention {
    pub run: Range<usize>,
    pub people: People,
}

impl Mention {
    pub fn is_within(&self, other: &Self) -> bool {
        self.run != other.run && other.run.start <= self.run.start && self.run.end <= other.run.end
    }
}

/// One order of a person's name.
struct Spelling {
    person: usize,
    gaps: BTreeSet<usize>,
}

/// The roster's people under each name and id.
#[derive(Default)]
pub struct RosterIndex {
    by_platform_id: HashMap<String, People>,
    /// An id's words with a space between them, and also run together.
    by_id: HashMap<String, People>,
    /// A number without its leading zeros, which Excel drops.
    by_unpadded_id: HashMap<String, People>,
    /// A name's words run together, as Canvas writes them.
    by_name: HashMap<String, Vec<Spelling>>,
    by_name_word: HashMap<String, People>,
    /// The `小明` of `王小明`.
    by_han_given_name: HashMap<String, People>,
    /// The `wangwei` of `wangwei2`, for those whose name the roster does not spell in letters.
    by_login_word: HashMap<String, People>,
    has_unspelled_names: bool,
    id_shapes: HashSet<String>,
}

impl RosterIndex {
    pub fn new(people: &[Person]) -> Self {
        let mut index = Self::default();
        for (place, person) in people.iter().enumerate() {
            if let Some(id) = &person.platform_id {
                file(&mut index.by_platform_id, id.clone(), place);
            }
            for id in person.ids.iter().flat_map(|id| words::with_login(id)) {
                index.add_id(id, place);
            }
            index.add_name(&person.name, place);
            if words(&person.name).iter().all(|word| is_han(word)) {
                index.add_unspelled(person, place);
            }
        }
        index
    }

    fn add_id(&mut self, id: &str, person: usize) {
        let parts = words(id);
        file(&mut self.by_id, parts.join(" "), person);
        file(&mut self.by_id, parts.concat(), person);
        if is_number(id) {
            file(&mut self.by_unpadded_id, unpadded(id).into(), person);
        }
        if has_digit(id) && id.len() >= MIN_ID_BYTES {
            self.id_shapes.insert(shape(&parts.concat()));
            self.id_shapes.insert(shape(&parts.join(" ")));
        }
    }

    fn add_name(&mut self, name: &str, person: usize) {
        for order in words::orders(name) {
            let gaps = gaps(&order);
            let spellings = self.by_name.entry(order.concat()).or_default();
            spellings.push(Spelling { person, gaps });
        }
        for word in words(name) {
            if is_han(&word) && word.chars().count() > 2 {
                let given = word.chars().skip(1).collect();
                file(&mut self.by_han_given_name, given, person);
            }
            file(&mut self.by_name_word, word, person);
        }
    }

    fn add_unspelled(&mut self, person: &Person, place: usize) {
        self.has_unspelled_names = true;
        for id in &person.ids {
            let [_, login] = words::with_login(id);
            let mut parts = words(&login.replace(|c: char| c.is_ascii_digit(), " "));
            parts.push(parts.concat());
            for part in parts {
                file(&mut self.by_login_word, part, place);
            }
        }
    }

    /// Whether somebody's name is only in Chinese, or not given, so that any word could spell it.
    pub fn has_unspelled_names(&self) -> bool {
        self.has_unspelled_names
    }

    /// Those of them whose login suggests that this is how they spell it.
    pub fn with_login_word(&self, word: &str) -> People {
        self.by_login_word.get(word).cloned().unwrap_or_default()
    }

    pub fn with_han_given_name(&self, word: &str) -> Option<&People> {
        self.by_han_given_name.get(word)
    }

    pub fn with_platform_id(&self, number: &str) -> Option<usize> {
        self.by_platform_id.get(number)?.first().copied()
    }

    /// Everyone whose id is all of these words.
    pub fn with_id(&self, words: &[String]) -> People {
        let mut found = self.by_id.get(&words.join(" "));
        match words {
            [word] if is_number(word) => found = found.or(self.by_unpadded_id.get(unpadded(word))),
            // `B-11902001`. But `ada 2` is not the login `ada2`.
            [letters, number] if !has_digit(letters) && is_student_number(number) => {
                found = found.or(self.by_id.get(&words.concat()));
            }
            _ => {}
        }
        found.cloned().unwrap_or_default()
    }

    /// Everyone whose name is all of these words.
    fn with_name(&self, words: &[String]) -> People {
        let Some(spellings) = self.by_name.get(&words.concat()) else {
            return People::new();
        };
        let gaps = gaps(words);
        // Gaps may be left out or added, but Li Nada is not Lin Ada, and Li Na is not Lina.
        let alike = spellings.iter().filter(|it| {
            gaps.is_subset(&it.gaps) || (!it.gaps.is_empty() && it.gaps.is_subset(&gaps))
        });
        alike.map(|it| it.person).collect()
    }

    pub fn with_name_word(&self, word: &str) -> Option<&People> {
        self.by_name_word.get(word)
    }

    /// Whether the words are made like one of the roster's ids, as `b99` is like `b01`.
    pub fn is_like_an_id(&self, words: &[String]) -> bool {
        matches!(words, [word] if is_student_number(word))
            || self.id_shapes.contains(&shape(&words.join(" ")))
    }

    pub fn names_in(&self, words: &[String]) -> Vec<Mention> {
        longest_mentions(words, |run| self.with_name(run))
    }

    pub fn ids_in(&self, words: &[String]) -> Vec<Mention> {
        let mut ids = longest_mentions(words, |run| {
            if run.len() < words.len() && run.concat().len() < MIN_ID_BYTES {
                return People::new();
            }
            self.with_id(run)
        });
        ids.retain(|id| !self.is_part_of_an_id(words, &id.run));
        ids
    }

    /// As `2021` is of `2021-004`, which may be the id of somebody who is not on the roster.
    fn is_part_of_an_id(&self, words: &[String], run: &Range<usize>) -> bool {
        let is_short = !is_student_number(&words[run.clone()].concat());
        let longer = [run.start.saturating_sub(1)..run.end, run.start..run.end + 1];
        let longer = longer.into_iter().filter(|it| it != run);
        longer.filter_map(|it| words.get(it)).any(|longer| {
            let are_numbers = longer
                .iter()
                .all(|it| is_number(it) && it.len() >= MIN_ID_BYTES);
            self.is_like_an_id(longer) || (is_short && are_numbers)
        })
    }
}

/// Every run of words that is somebody's, except one within a longer one.
fn longest_mentions(words: &[String], find: impl Fn(&[String]) -> People) -> Vec<Mention> {
    let mut mentions: Vec<Mention> = Vec::new();
    for length in (1..=words.len().min(MAX_WORDS_IN_A_NAME)).rev() {
        for (start, run) in words.windows(length).enumerate() {
            let mention = Mention {
                run: start..start + length,
                people: find(run),
            };
            if !mention.people.is_empty() && !mentions.iter().any(|it| mention.is_within(it)) {
                mentions.push(mention);
            }
        }
    }
    mentions
}

fn file(people: &mut HashMap<String, People>, key: String, person: usize) {
    if !key.is_empty() {
        people.entry(key).or_default().insert(person);
    }
}

/// Where the words meet once they are run together. A gap in Chinese means nothing.
fn gaps(words: &[String]) -> BTreeSet<usize> {
    let mut gaps = BTreeSet::new();
    let mut offset = 0;
    for pair in words.windows(2) {
        offset += pair[0].len();
        if !is_han(&pair[0]) && !is_han(&pair[1]) {
            gaps.insert(offset);
        }
    }
    gaps
}

fn unpadded(number: &str) -> &str {
    number.trim_start_matches('0')
}

fn shape(id: &str) -> String {
    id.replace(|c: char| c.is_ascii_digit(), "0")
}
