//! Fitting text to the columns of a terminal.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Columns in a terminal, where CJK characters take two.
pub fn width(text: &str) -> usize {
    text.width()
}

/// `text` with spaces after it, to fill `columns`.
pub fn pad(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(text))))
}

/// How many bytes of `chars` fit in `columns`. Combining marks count too, or they would be
/// unbounded.
fn fitting_bytes(chars: impl Iterator<Item = char>, columns: usize) -> usize {
    let mut used_columns = 0;
    let mut bytes = 0;
    for c in chars {
        used_columns += c.width().unwrap_or(1).max(1);
        if used_columns > columns {
            break;
        }
        bytes += c.len_utf8();
    }
    bytes
}

/// The start of `text`, with `…` where it was cut.
pub fn head(text: &str, columns: usize) -> String {
    match fitting_bytes(text.chars(), columns) {
        end if end == text.len() => text.to_owned(),
        end => format!("{}…", &text[..end]),
    }
}

/// The end of `text`, with `…` where it was cut.
pub fn tail(text: &str, columns: usize) -> String {
    match text.len() - fitting_bytes(text.chars().rev(), columns) {
        0 => text.to_owned(),
        start => format!("…{}", &text[start..]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_take_two_columns() {
        assert_eq!(pad("測試", 6), "測試  ");
        assert_eq!(head("測試測試", 5), "測試…");
        assert_eq!(tail("abc測試", 5), "…c測試");
    }
}
