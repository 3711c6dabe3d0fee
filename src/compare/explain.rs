//! The verdict on an output, with all that explains it.

use super::bytes::{Position, is_continuation, is_space};
use super::rules::Rule;
use super::{diff, hint, search};
use crate::model::{Diff, Hint, Mismatch, Token, Verdict};
use crate::text;

/// How many bytes of a word are quoted before the difference, and how many columns from it on.
const BYTES_BEFORE: usize = 16;
const COLUMNS: usize = 32;

/// How an output differs from the answer.
pub struct Difference {
    /// WA or PE.
    pub verdict: Verdict,
    pub mismatch: Mismatch,
    pub hint: Option<Hint>,
    pub diff: Diff,
}

/// None where `rule` accepts the output.
pub fn compare(rule: &Rule, answer: &[u8], output: &[u8]) -> Option<Difference> {
    if rule.mode.searches() {
        return search::compare(rule, answer, output);
    }
    let at = past_shared_blanks(answer, output, rule.first_difference(answer, output)?);
    let verdict = if rule.is_layout_only(answer, output) {
        Verdict::Pe
    } else {
        Verdict::Wa
    };
    let diff = diff::around(rule, answer, output, at);
    let expected = Place::new(answer, at.answer);
    let got = Place::new(output, at.output);
    let mismatch = Mismatch {
        line: diff.line,
        column: diff.column,
        expected: expected.token(got),
        got: got.token(expected),
    };
    Some(Difference {
        verdict,
        mismatch,
        hint: hint::find(answer, output, at),
        diff,
    })
}

/// A rule that ignores blanks at the end of a line finds the difference before them. A person
/// sees it where the texts stop looking alike.
fn past_shared_blanks(answer: &[u8], output: &[u8], at: Position) -> Position {
    let pairs = answer[at.answer..].iter().zip(&output[at.output..]);
    let shared = pairs
        .take_while(|(a, b)| a == b && is_space(**a) && **a != b'\n')
        .count();
    Position {
        answer: at.answer + shared,
        output: at.output + shared,
    }
}

/// A text, cut where it differs from the other.
#[derive(Clone, Copy)]
struct Place<'a> {
    before: &'a [u8],
    rest: &'a [u8],
}

impl<'a> Place<'a> {
    fn new(text: &'a [u8], offset: usize) -> Self {
        let (before, rest) = text.split_at(offset);
        Self { before, rest }
    }

    fn follows_word(self) -> bool {
        is_in_word(self.before.last())
    }

    fn precedes_word(self) -> bool {
        is_in_word(self.rest.first())
    }

    /// What stands here, as it is best set against `other`.
    fn token(self, other: Self) -> Token {
        // A word that has just ended is the thing to quote, where the other text's goes on.
        let is_cut_short = self.follows_word() && other.follows_word() && other.precedes_word();
        if self.precedes_word() || is_cut_short {
            return Token::Word(word_around(self.before, self.rest));
        }
        match self.rest.first() {
            None => Token::EndOfText,
            Some(b'\n') => Token::EndOfLine,
            Some(b'\r') => Token::CarriageReturn,
            Some(b'\t') => Token::Tab,
            Some(b'\x0b') => Token::VerticalTab,
            Some(b'\x0c') => Token::FormFeed,
            Some(_) => Token::Space,
        }
    }
}

fn is_in_word(byte: Option<&u8>) -> bool {
    byte.is_some_and(|byte| !is_space(*byte))
}

/// The word that spans the two parts, cut so that the place where they meet always shows.
fn word_around(before: &[u8], rest: &[u8]) -> String {
    let start = word_length(before.iter().rev().take(BYTES_BEFORE));
    let ellipsis = if start == BYTES_BEFORE { "…" } else { "" };
    let lead = &before[before.len() - start..];
    let partial_char = lead
        .iter()
        .take_while(|byte| is_continuation(**byte))
        .count();
    let lead = text::visible(&lead[partial_char..]);
    let end = word_length(rest.iter().take(COLUMNS * char::MAX_LEN_UTF8));
    let room = COLUMNS.saturating_sub(text::width(&lead)).max(COLUMNS / 2);
    format!(
        "{ellipsis}{lead}{}",
        text::head(&text::visible(&rest[..end]), room)
    )
}

fn word_length<'a>(bytes: impl Iterator<Item = &'a u8>) -> usize {
    bytes.take_while(|byte| !is_space(**byte)).count()
}
