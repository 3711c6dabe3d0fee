//! The words of a name or an id, whether a roster or a file has it.

use crate::grading::table::simplified;
use crate::text;
use unicode_normalization::UnicodeNormalization;

/// Words that people add to their name when they name a file.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "hw", "homework", "lab", "assignment", "main", "final", "late", "new", "tar",
];
/// The same in Chinese, where no space parts them from a name.
const HAN_FILLERS: &[&str] = &["作業", "作业", "實驗", "实验"];
/// A word with this many digits is taken for somebody's student number.
const MIN_STUDENT_NUMBER_DIGITS: usize = 5;
/// Every run of a label's words is looked up, so its length is bounded.
const MAX_LABEL_CHARS: usize = 255;

/// The parts of a label, simplified, and also split where Chinese meets ASCII, as in
/// `B11902001王小明`.
pub fn words(label: &str) -> Vec<String> {
    if label.is_ascii() && label.len() <= MAX_LABEL_CHARS {
        let pieces = label.split(|c: char| !c.is_ascii_alphanumeric());
        return Vec::from_iter(
            pieces
                .filter(|it| !it.is_empty())
                .map(str::to_ascii_lowercase),
        );
    }
    let typed = words_as_typed(label);
    typed.iter().map(|word| simplified(word)).collect()
}

/// The same words, in their own case.
pub fn words_as_typed(label: &str) -> Vec<String> {
    // A Mac writes an accent apart from its letter.
    let mut label: String = label.nfkc().take(MAX_LABEL_CHARS).collect();
    for filler in HAN_FILLERS {
        label = label.replace(filler, &format!(" {filler} "));
    }
    Vec::from_iter(label.chars())
        .chunk_by(|&a, &b| are_in_one_word(a, b))
        .map(String::from_iter)
        .filter(|word| !simplified(word).is_empty())
        .collect()
}

/// A word cut wherever a name could begin or end within it: `AdaLinHW1` and `adalinhw1` before
/// `hw`, and Chinese at every character.
pub fn pieces(typed: &str) -> Vec<String> {
    let mut pieces = Vec::new();
    for piece in Vec::from_iter(typed.chars()).chunk_by(|&a, &b| are_in_one_piece(a, b)) {
        let piece = simplified(&String::from_iter(piece));
        let mut cuts = FILLERS.iter().filter_map(|filler| {
            let before = piece.strip_suffix(filler).map(str::len);
            before.or(piece.starts_with(filler).then_some(filler.len()))
        });
        let (start, end) = piece.split_at(cuts.next().unwrap_or(0));
        let parts = [start, end].into_iter().filter(|it| !it.is_empty());
        pieces.extend(parts.map(String::from));
    }
    pieces
}

fn are_in_one_piece(a: char, b: char) -> bool {
    let starts_anew = a.is_lowercase() && b.is_uppercase();
    !text::is_han(a) && !starts_anew && a.is_ascii_digit() == b.is_ascii_digit()
}

fn are_in_one_word(a: char, b: char) -> bool {
    a.is_alphanumeric() && b.is_alphanumeric() && text::is_han(a) == text::is_han(b)
}

/// A name's words in each order that it is written in: "Lin, Ada" and "Ada Lin" are one name.
pub fn orders(name: &str) -> Vec<Vec<String>> {
    let mut parts: Vec<Vec<String>> = name.split([' ', ',', '，']).map(words).collect();
    parts.retain(|part| !part.is_empty());
    let mut orders = Vec::new();
    for _ in 0..parts.len() {
        orders.push(parts.concat());
        parts.rotate_left(1);
    }
    orders
}

pub fn without_accents(word: &str) -> String {
    let marks = '\u{300}'..='\u{36f}';
    word.nfd().filter(|c| !marks.contains(c)).nfc().collect()
}

pub fn is_usual_filler(word: &str) -> bool {
    FILLERS.contains(&word) || HAN_FILLERS.contains(&word)
}

pub fn is_han(word: &str) -> bool {
    word.starts_with(text::is_han)
}

pub fn has_digit(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit())
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_student_number(word: &str) -> bool {
    word.chars().filter(char::is_ascii_digit).count() >= MIN_STUDENT_NUMBER_DIGITS
}

/// An id as it is, and the login within an address.
pub fn with_login(id: &str) -> [&str; 2] {
    [id, id.split_once('@').map_or(id, |(login, _)| login)]
}
