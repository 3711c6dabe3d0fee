//! A text as a person reads it: words, numbers and signs, whatever their width and spacing.

use crate::compare::characters::{half_width, stand_in};
use crate::text;
use std::borrow::Cow;
use unicode_normalization::char::is_combining_mark;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum AtomKind {
    /// Letters of a script that puts spaces between its words.
    Word,
    Number,
    LineEnd,
    /// One Chinese character, or one mark of punctuation.
    Single,
}

#[derive(Debug, Clone, Copy)]
pub struct Atom<'a> {
    pub kind: AtomKind,
    /// As it was written.
    pub text: &'a str,
    pub offset: usize,
    /// A number right after a word, or a word right after a number, as in `num1` and `7th`.
    pub is_joined: bool,
}

impl Atom<'_> {
    /// In half-width characters.
    pub fn chars(&self) -> impl Iterator<Item = char> {
        self.text.chars().map(plain)
    }
}

/// With a stand-in for each byte that is not UTF-8, so that two such bytes still differ.
pub fn readable(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(stand_in));
    }
    text.into()
}

#[derive(Clone)]
pub struct Atoms<'a> {
    text: &'a str,
    offset: usize,
    /// The character before `offset`, or a space if that was a blank.
    before: char,
}

impl<'a> Atoms<'a> {
    pub fn of(text: &'a str) -> Self {
        Self {
            text,
            offset: 0,
            before: ' ',
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    fn skip_blanks(&mut self) {
        while let Some(length) = blank_length(self.rest()) {
            self.offset += length;
            self.before = ' ';
        }
    }
}

impl<'a> Iterator for Atoms<'a> {
    type Item = Atom<'a>;

    fn next(&mut self) -> Option<Atom<'a>> {
        self.skip_blanks();
        let rest = self.rest();
        let first = rest.chars().next()?;
        let (kind, length) = match number_length(self.before, rest) {
            Some(length) => (AtomKind::Number, length),
            None if is_letter(first) => (AtomKind::Word, word_length(rest)),
            None if first == '\n' => (AtomKind::LineEnd, 1),
            None => (AtomKind::Single, first.len_utf8()),
        };
        let atom = Atom {
            kind,
            text: &rest[..length],
            offset: self.offset,
            is_joined: is_in_word(self.before) && is_in_word(first),
        };
        self.offset += length;
        self.before = atom.text.chars().next_back().unwrap_or(' ');
        Some(atom)
    }
}

/// Of one blank, or of a terminal's code for a colour, whose digits are no number.
fn blank_length(text: &str) -> Option<usize> {
    if let Some(code) = text.strip_prefix("\x1b[") {
        let parameters = code.len() - code.trim_start_matches(|c| matches!(c, '0'..='?')).len();
        let has_end = code[parameters..].starts_with(|c: char| c.is_ascii_alphabetic());
        return Some("\x1b[".len() + parameters + usize::from(has_end));
    }
    let first = text.chars().next()?;
    (first == ' ' || (first != '\n' && text::is_invisible(first))).then(|| first.len_utf8())
}

fn plain(c: char) -> char {
    match c {
        '−' => '-',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        _ => half_width(c).unwrap_or(c),
    }
}

fn is_digit(c: char) -> bool {
    plain(c).is_ascii_digit()
}

fn is_letter(c: char) -> bool {
    let c = plain(c);
    let has_no_spaces = matches!(c, '\u{e00}'..='\u{eff}' | '\u{2e80}'..); // Thai, Lao and CJK
    c == '_' || (!has_no_spaces && (c.is_alphabetic() || is_combining_mark(c)))
}

fn is_in_word(c: char) -> bool {
    is_letter(c) || is_digit(c)
}

/// `can't` is one word, and so does not hold `can`.
fn word_length(text: &str) -> usize {
    let mut chars = text.char_indices().peekable();
    while let Some((at, c)) = chars.next() {
        let goes_on = chars.peek().is_some_and(|(_, next)| is_letter(*next));
        if !(is_letter(c) || (plain(c) == '\'' && goes_on)) {
            return at;
        }
    }
    text.len()
}

/// Of the number at the start of `text`, if one is there.
fn number_length(before: char, text: &str) -> Option<usize> {
    // In `10-3` and `1-9`, the dash is no sign.
    let signed = after(text, &['-']).filter(|_| !is_digit(before));
    let unsigned = signed.unwrap_or(text);
    let mut rest = match after_digits(unsigned) {
        Some(rest) => after_fraction(rest).unwrap_or(rest),
        // Anywhere else, the point ends a sentence.
        None if signed.is_some() || matches!(plain(before), ' ' | '\n' | '=' | ':' | '(') => {
            after_fraction(unsigned)?
        }
        None => return None,
    };
    if let Some(exponent) = after(rest, &['e', 'E']) {
        rest = after_digits(after(exponent, &['+', '-']).unwrap_or(exponent)).unwrap_or(rest);
    }
    Some(text.len() - rest.len())
}

fn after<'a>(text: &'a str, any_of: &[char]) -> Option<&'a str> {
    text.strip_prefix(|c| any_of.contains(&plain(c)))
}

fn after_digits(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(is_digit);
    (rest.len() < text.len()).then_some(rest)
}

/// `。` only ever ends a sentence.
fn after_fraction(text: &str) -> Option<&str> {
    after_digits(text.strip_prefix(['.', '．'])?)
}
