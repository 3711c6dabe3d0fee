//! What a problem's answers have in common, which tells its wording from a case's result.

use super::alignment::is_typo;
use super::atoms::{AtomKind, atoms, words};
use crate::problem::CaseSpec;
use std::collections::{HashMap, HashSet};

pub const MOST_BYTES: usize = 1 << 16;
const MOST_ANSWERS: usize = 200;
const MOST_LINES: usize = 50;

pub struct Answers {
    /// The words of each line of each answer.
    words: Vec<HashSet<String>>,
    /// By a line's words, the other characters of each such line.
    marks: HashMap<String, Vec<String>>,
}

impl Answers {
    pub fn of(cases: &[CaseSpec]) -> Self {
        let (mut all_words, mut marks) = (Vec::new(), HashMap::<_, Vec<_>>::new());
        let is_small = |case: &&CaseSpec| {
            let size = case.answer.path().and_then(|it| it.metadata().ok());
            size.is_none_or(|it| it.len() <= MOST_BYTES as u64)
        };
        for case in cases.iter().take(MOST_ANSWERS).filter(is_small) {
            let answer = case.answer.read().unwrap_or_default();
            let mut own_words = HashSet::new();
            for line in String::from_utf8_lossy(&answer).lines().take(MOST_LINES) {
                let own_marks = atoms(line)
                    .into_iter()
                    .filter(|it| it.kind == AtomKind::Punctuation);
                marks
                    .entry(words(line))
                    .or_default()
                    .push(own_marks.map(|it| it.text).collect());
                own_words.extend(Some(words(line)).filter(|it| !it.is_empty()));
            }
            all_words.push(own_words);
        }
        Self {
            words: all_words,
            marks,
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = &String> {
        self.words.iter().flatten()
    }

    /// Whether a word is part of the problem's wording, and not one case's result.
    pub fn has_usual_word(&self, word: &str) -> bool {
        let word = words(word);
        let answers = self
            .words
            .iter()
            .filter(|lines| lines.iter().any(|it| it.contains(&word)));
        answers.count() >= self.words.len().min(2)
    }

    /// Whether an output has, however misspelt, each word that tells its answer from the others.
    pub fn is_told_apart_by(&self, answer: &str, output: &str) -> bool {
        let (wanted, given) = (words(answer), words(output));
        let unspaced = given.replace(' ', "");
        let wanted = HashSet::<&str>::from_iter(wanted.split_whitespace());
        wanted.into_iter().all(|word| {
            unspaced.contains(word)
                || given.split_whitespace().any(|it| is_typo(word, it))
                || self.is_in_every_answer(word)
        })
    }

    fn is_in_every_answer(&self, word: &str) -> bool {
        let word = words(word);
        let mut answers = self.words.iter();
        answers.all(|lines| lines.iter().any(|it| it.contains(&word)))
    }

    /// Like `has_usual_word`, for a mark: most lines that begin with the words of `line` have it.
    pub fn has_usual_mark(&self, line: &str, mark: &str) -> bool {
        let start = words(line);
        let alike = self
            .marks
            .iter()
            .filter(|(it, _)| it.starts_with(&start) && it.is_empty() == start.is_empty());
        let alike = Vec::from_iter(alike.flat_map(|(_, marks)| marks));
        3 * alike.iter().filter(|it| it.contains(mark)).count() > 2 * alike.len()
    }
}
