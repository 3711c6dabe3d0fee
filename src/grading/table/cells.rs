//! The text of a cell, without what spreadsheets and typing add to it.

use unicode_normalization::UnicodeNormalization;

const INVISIBLE_SPACES: [char; 2] = ['\u{feff}', '\u{200b}'];
const THOUSANDS_SEPARATORS: [char; 3] = [',', '.', ' '];

/// Trimmed, and empty where the row is too short.
pub fn cell_at(row: &[String], column: usize) -> &str {
    row.get(column).map_or("", |cell| cell.trim())
}

/// Letters and digits alone, in lower case and half width.
pub fn simplified(text: &str) -> String {
    text.nfkc()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// A cell with plain spaces, and without what spreadsheets add to a number or people use to
/// guard one.
pub fn unwrapped(cell: &str) -> String {
    let spaced = with_plain_spaces(cell);
    let cell = unguarded(&spaced);
    let whole = cell.strip_suffix(".0").unwrap_or(cell);
    if is_whole_number(whole) {
        whole.replace(THOUSANDS_SEPARATORS, "")
    } else {
        cell.into()
    }
}

fn with_plain_spaces(cell: &str) -> String {
    let words: Vec<&str> = cell
        .split(|c: char| c.is_whitespace() || INVISIBLE_SPACES.contains(&c))
        .filter(|word| !word.is_empty())
        .collect();
    words.join(" ").nfc().collect()
}

/// People write `="007"` or `'007` so that Excel keeps the zeros.
fn unguarded(cell: &str) -> &str {
    if let Some(rest) = cell.strip_prefix("=\"")
        && let Some(quoted) = rest.strip_suffix('"')
    {
        return quoted;
    }
    match cell.strip_prefix('\'') {
        Some(rest) if rest.starts_with(|c: char| c.is_ascii_digit()) => rest,
        _ => cell,
    }
}

/// Digits alone, or digits in groups of three.
fn is_whole_number(text: &str) -> bool {
    let is_numeric = text
        .chars()
        .all(|c| c.is_ascii_digit() || THOUSANDS_SEPARATORS.contains(&c));
    let Some((first, rest)) = text.split_once(THOUSANDS_SEPARATORS) else {
        return is_numeric;
    };
    let mut groups = rest.split(THOUSANDS_SEPARATORS);
    is_numeric && first.len() <= 3 && groups.all(|group| group.len() == 3)
}
