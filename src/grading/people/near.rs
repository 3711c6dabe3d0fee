//! Who is like a name that fits nobody. That is offered to the teacher, and never taken.

use super::person::Person;
use super::words::{self, is_han, without_accents, words};
use crate::grading::download::Identity;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

const MAX_OFFERED: usize = 5;
/// What more people than this share tells nothing.
const MAX_SHARING: usize = 50;
/// A shorter word is one slip away from too many others.
const MIN_CHARS_FOR_A_SLIP: usize = 5;
const MAX_CHARS_FOR_A_SLIP: usize = 40;

/// People by their words, and by each word less one letter. Two words that are a slip apart have
/// such a key in common, so nobody has to be compared with everybody.
pub struct NearMatches(HashMap<String, Vec<usize>>);

impl NearMatches {
    pub fn new<'a>(people: impl Iterator<Item = (usize, &'a Person)>) -> Self {
        let mut by_key: HashMap<String, Vec<usize>> = HashMap::new();
        for (place, person) in people {
            let mut texts = words(&person.name);
            texts.extend(words::orders(&person.name).iter().map(|it| it.concat()));
            for id in &person.ids {
                let [_, login] = words::with_login(id);
                texts.push(words(login).concat());
            }
            for key in keys(&texts) {
                by_key.entry(key).or_default().push(place);
            }
        }
        by_key.retain(|_, people| people.len() <= MAX_SHARING);
        Self(by_key)
    }

    /// The likeliest first.
    pub fn of(&self, who: &Identity) -> Vec<usize> {
        let mut texts = words(&who.name);
        texts.retain(|word| !words::is_usual_filler(word));
        texts.push(texts.concat());
        texts.extend(who.id.iter().map(|id| words(id).concat()));
        self.of_words(&texts)
    }

    /// Those who have the word in their name, or have it with one letter more.
    pub fn with_word(&self, word: &str) -> &[usize] {
        let people = self.0.get(&without_accents(word));
        people.map_or(&[], Vec::as_slice)
    }

    pub fn of_words(&self, texts: &[String]) -> Vec<usize> {
        let mut shared_keys: BTreeMap<usize, usize> = BTreeMap::new();
        for key in keys(texts) {
            for &person in self.0.get(&key).into_iter().flatten() {
                *shared_keys.entry(person).or_default() += 1;
            }
        }
        let mut people = Vec::from_iter(shared_keys.keys().copied());
        people.sort_by_key(|person| Reverse(shared_keys[person]));
        people.truncate(MAX_OFFERED);
        people
    }
}

fn keys(texts: &[String]) -> BTreeSet<String> {
    let mut keys = BTreeSet::new();
    for text in texts.iter().filter(|text| text.len() > 1) {
        let text = without_accents(text);
        let length = text.chars().count();
        let shortest = if is_han(&text) {
            2
        } else {
            MIN_CHARS_FOR_A_SLIP
        };
        if (shortest..=MAX_CHARS_FOR_A_SLIP).contains(&length) {
            for (at, _) in text.char_indices() {
                let mut shorter = text.clone();
                shorter.remove(at);
                keys.insert(shorter);
            }
        }
        keys.insert(text);
    }
    keys
}
