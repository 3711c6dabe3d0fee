//! Untrusted bytes as text that cannot steer a terminal.

use std::fmt::Write;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Characters that look like nothing, look like a plain space, or reorder their neighbours.
pub fn is_invisible(c: char) -> bool {
    c.is_control()
        || (c.is_whitespace() && c != ' ')
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{fff9}'..='\u{fffb}'
            | '\u{fffe}' | '\u{ffff}' | '\u{e0000}'..='\u{e007f}')
}

/// One line, with every invisible character and invalid byte drawn.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    draw(bytes.as_ref(), |_| false)
}

/// Like [`visible`], for text of several lines, whose line ends and tabs stay.
pub fn printable(bytes: impl AsRef<[u8]>) -> String {
    draw(bytes.as_ref(), |c| matches!(c, '\n' | '\t' | '\u{3000}'))
}

fn draw(bytes: &[u8], keep: impl Fn(char) -> bool) -> String {
    let mut shown = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            let _ = match c {
                _ if keep(c) || !is_invisible(c) => shown.write_char(c),
                '\0' => shown.write_str("\\0"),
                '\t' => shown.write_str("\\t"),
                '\r' => shown.write_str("\\r"),
                '\n' => shown.write_str("\\n"),
                '\x01'..='\x7f' => write!(shown, "\\x{:02x}", c as u32),
                _ => write!(shown, "<U+{:04X}>", c as u32),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(shown, "\\x{byte:02x}");
        }
    }
    shown
}

/// Columns in a terminal, where CJK characters take two.
pub fn width(text: &str) -> usize {
    text.width()
}

pub fn pad(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(text))))
}

/// How many of `chars` fit in `columns`. Combining marks count too, or they would be unbounded.
fn fitting(chars: impl Iterator<Item = char>, columns: usize) -> usize {
    let mut used = 0;
    let fits = |c: &char| {
        used += c.width().unwrap_or(1).max(1);
        used <= columns
    };
    chars.take_while(fits).map(char::len_utf8).sum()
}

/// The start of `text`, with `…` where it was cut.
pub fn head(text: &str, columns: usize) -> String {
    match fitting(text.chars(), columns) {
        end if end == text.len() => text.to_owned(),
        end => format!("{}…", &text[..end]),
    }
}

/// The end of `text`, with `…` where it was cut.
pub fn tail(text: &str, columns: usize) -> String {
    match text.len() - fitting(text.chars().rev(), columns) {
        0 => text.to_owned(),
        start => format!("…{}", &text[start..]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_and_invalid_bytes_are_drawn() {
        assert_eq!(visible(b"a\0\x1b[2J\xa4\r"), "a\\0\\x1b[2J\\xa4\\r");
        assert_eq!(
            visible("是\u{a0}\u{9b}\u{202e}"),
            "是<U+00A0><U+009B><U+202E>"
        );
        assert_eq!(printable("a\n\tb\x07"), "a\n\tb\\x07");
    }

    #[test]
    fn wide_characters_take_two_columns() {
        assert_eq!(pad("測試", 6), "測試  ");
        assert_eq!(head("測試測試", 5), "測試…");
        assert_eq!(tail("abc測試", 5), "…c測試");
    }
}
