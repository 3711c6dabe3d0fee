//! A column's title, and how well a name fits it.

use crate::grading::table::{Table, headings, simplified};
use crate::text;

/// The heading of a column that can take grades.
#[derive(Clone, Copy)]
pub struct Title<'a> {
    pub column: usize,
    pub whole: &'a str,
    /// The `HW 1` of `HW 1 (5501)`.
    pub name: &'a str,
    /// The `5501`.
    pub tag: Option<&'a str>,
    /// False for a column that takes grades only where `--column` gives its whole title.
    pub is_assignment: bool,
}

impl<'a> Title<'a> {
    pub fn bracketed(table: Table<'a>, column: usize) -> Self {
        let whole = table.header[column].trim();
        let parts = whole.strip_suffix(')').and_then(|it| it.rsplit_once('('));
        Self {
            column,
            whole,
            name: parts.map_or(whole, |(name, _)| name),
            tag: parts.map(|(_, tag)| tag),
            is_assignment: true,
        }
    }

    /// `hw01` is `HW 1`.
    pub fn is_named(&self, name: &str) -> bool {
        let name = spelling(&words(name));
        !name.is_empty() && spelling(&words(self.name)) == name
    }

    /// `HW 1`, `HW1 score` and `HW1成绩` are all for the grades of `hw1`.
    pub fn is_for_grades_of(&self, name: &str) -> bool {
        let mut longer = headings::GRADES.iter().map(|word| format!("{name} {word}"));
        self.is_named(name) || longer.any(|it| self.is_named(&it))
    }

    /// `hw1` is in `HW 1: Sudoku`, but not in `HW 10`, and `sum` is not in `Summary`.
    pub fn has_words(&self, name: &str) -> bool {
        let (own, name) = (words(self.name), spelling(&words(name)));
        let mut runs = (1..=own.len()).flat_map(|length| own.windows(length));
        runs.any(|run| spelling(run) == name)
    }

    /// Any part that does not cut a number in two.
    pub fn has_part(&self, part: &str) -> bool {
        let (own, part) = (spelling(&words(self.name)), spelling(&words(part)));
        !part.is_empty() && own.contains(&part)
    }

    /// Whether it is another of a series, as `HW 2` is to `hw3`.
    pub fn is_sibling_of(&self, name: &str) -> bool {
        let (own, other) = (words(self.name), words(name));
        let mut numbered = other.windows(2).filter(|pair| is_number(&pair[1]));
        numbered.any(|pair| {
            let mut own_pairs = own.windows(2);
            own_pairs.any(|it| it[0] == pair[0] && is_number(&it[1]) && it[1] != pair[1])
        })
    }
}

/// Runs of letters, numbers without their leading zeros, and single Chinese characters.
fn words(title: &str) -> Vec<String> {
    let mut words = Vec::new();
    for piece in title.split(|c: char| !c.is_alphanumeric()) {
        let chars: Vec<char> = simplified(piece).chars().collect();
        for word in chars.chunk_by(|&a, &b| are_in_one_word(a, b)) {
            let word = String::from_iter(word);
            words.push(word.parse::<u64>().map_or(word, |it| it.to_string()));
        }
    }
    words
}

fn are_in_one_word(a: char, b: char) -> bool {
    a.is_ascii_digit() == b.is_ascii_digit() && !text::is_han(a) && !text::is_han(b)
}

fn is_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
}

/// Words run together, with each number set off so that `1-2` is not `12`.
fn spelling(words: &[String]) -> String {
    let mut spelling = String::new();
    for word in words {
        let gap = if is_number(word) { " " } else { "" };
        spelling.extend([gap, word, gap]);
    }
    spelling
}
