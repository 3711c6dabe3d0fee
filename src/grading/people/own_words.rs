//! Whether the name that came with an id is that of the id's owner.

use super::person::Person;
use super::words::{self, is_han, without_accents, words};

/// A shorter word is within too many names.
const MIN_PART_BYTES: usize = 4;

/// The words that a person goes by, without accents.
pub struct OwnWords {
    name: Vec<String>,
    /// The name in each order, run together.
    spellings: Vec<String>,
    ids: Vec<String>,
}

impl OwnWords {
    pub fn of(person: &Person) -> Self {
        let name = without_accents(&person.name);
        let ids = person.ids.iter();
        Self {
            name: words(&name),
            spellings: words::orders(&name).iter().map(|it| it.concat()).collect(),
            ids: ids.flat_map(|it| words(&without_accents(it))).collect(),
        }
    }

    /// Whether the word is the name or a part of it.
    pub fn name_holds(&self, word: &str) -> bool {
        let word = without_accents(word);
        self.name.contains(&word)
            || (word.len() >= MIN_PART_BYTES && self.spellings.iter().any(|it| it.contains(&word)))
    }

    pub fn hold(&self, word: &str) -> bool {
        self.name_holds(word) || self.ids.contains(&without_accents(word))
    }

    /// Whether the word is in the script of the name, so that the two can be compared.
    pub fn can_compare(&self, word: &str) -> bool {
        let mut name = self.name.iter();
        name.any(|own| is_han(own) == is_han(word))
    }

    /// Whether the words are the name, give or take a middle name.
    pub fn are_the_name(&self, words: &[String]) -> bool {
        let words = Vec::from_iter(words.iter().map(|word| without_accents(word)));
        let shared = Vec::from_iter(words.iter().filter(|word| self.name.contains(word)));
        let is_telling = shared.len() >= 2 || shared.iter().any(|word| is_han(word));
        let one_holds_the_other = shared.len() >= words.len().min(self.name.len());
        self.spellings.contains(&words.concat()) || (is_telling && one_holds_the_other)
    }
}
