//! Just enough of each language's syntax to tell code from comments and strings.

use serde::{Deserialize, Serialize};

/// How far from its `R` the `(` of a C++ raw string is looked for.
const RAW_OPENING_BYTES: usize = 20;
/// After these, a `/` in JavaScript begins a regular expression and is no division.
const BEFORE_REGEX: [char; 9] = ['(', ',', '=', ':', '[', '!', '&', '|', '?'];

/// A family of languages whose comments and strings look alike.
#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Syntax {
    /// Also C++, Java and Go.
    #[default]
    C,
    Rust,
    Javascript,
    Python,
}

/// How far a literal goes that is never closed.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    EndOfLine,
    EndOfText,
}

impl Syntax {
    /// `text` with comments blanked and literals filled with `"`. Offsets and lines stay.
    pub fn mask(self, text: &str) -> String {
        let mut masked = String::with_capacity(text.len());
        let mut rest = text;
        while let Some(c) = rest.chars().next() {
            if let Some(length) = self.comment_length(rest) {
                cover(&mut masked, &rest[..length], ' ');
            } else if let Some(length) = self.literal_length(&masked, rest) {
                cover(&mut masked, &rest[..length], '"');
            } else {
                masked.push(c);
            }
            rest = &text[masked.len()..];
        }
        masked
    }

    /// The length of the comment at the start of `rest`, if one is there.
    fn comment_length(self, rest: &str) -> Option<usize> {
        match self {
            Self::Python if rest.starts_with('#') => Some(line_length(rest)),
            Self::Python => None,
            _ if rest.starts_with("//") => Some(line_length(rest)),
            Self::Rust if rest.starts_with("/*") => Some(nested_comment_length(rest)),
            _ if rest.starts_with("/*") => Some(length_through(rest, "/*".len(), "*/")),
            _ => None,
        }
    }

    /// The same for a string, character or regular expression. `before` is already masked.
    fn literal_length(self, before: &str, rest: &str) -> Option<usize> {
        match self {
            Self::C => c_literal_length(before, rest),
            Self::Rust => rust_literal_length(before, rest),
            Self::Javascript => javascript_literal_length(before, rest),
            Self::Python => python_literal_length(rest),
        }
    }
}

/// Adds one `filler` for each byte of `hidden`, but keeps its newlines.
fn cover(masked: &mut String, hidden: &str, filler: char) {
    for byte in hidden.bytes() {
        masked.push(if byte == b'\n' { '\n' } else { filler });
    }
}

fn c_literal_length(before: &str, rest: &str) -> Option<usize> {
    match rest.as_bytes() {
        // Java's text block, and Go's raw string.
        [b'"', b'"', b'"', ..] => Some(quoted_length(rest, "\"\"\"", Reach::EndOfText)),
        [b'`', ..] => Some(quoted_length(rest, "`", Reach::EndOfText)),
        [b'R', b'"', ..] if !ends_in_word(before) => {
            let mut opening = rest.bytes().take(RAW_OPENING_BYTES);
            let parenthesis = opening.position(|byte| byte == b'(')?;
            let close = format!("){}\"", &rest["R\"".len()..parenthesis]);
            Some(length_through(rest, parenthesis, &close))
        }
        // C++ writes a thousand as 1'000.
        [b'\'', ..] if before.ends_with(|c: char| c.is_ascii_digit()) => None,
        _ => plain_literal_length(rest),
    }
}

fn rust_literal_length(before: &str, rest: &str) -> Option<usize> {
    match rest.as_bytes() {
        [b'r', after @ ..] if !ends_in_word(before) || before.ends_with('b') => {
            let hashes = after.iter().take_while(|byte| **byte == b'#').count();
            if after.get(hashes) != Some(&b'"') {
                return None;
            }
            let close = format!("\"{}", "#".repeat(hashes));
            Some(length_through(rest, "r\"".len() + hashes, &close))
        }
        // A lifetime has no closing quote.
        [b'\'', ..] if rest.starts_with("'\\") || rest.chars().nth(2) == Some('\'') => {
            Some(quoted_length(rest, "'", Reach::EndOfLine))
        }
        [b'"', ..] => Some(quoted_length(rest, "\"", Reach::EndOfText)),
        _ => None,
    }
}

fn javascript_literal_length(before: &str, rest: &str) -> Option<usize> {
    match rest.as_bytes() {
        [b'/', ..] if before.trim_end().ends_with(BEFORE_REGEX) => {
            Some(quoted_length(rest, "/", Reach::EndOfLine))
        }
        [b'`', ..] => Some(quoted_length(rest, "`", Reach::EndOfText)),
        _ => plain_literal_length(rest),
    }
}

fn python_literal_length(rest: &str) -> Option<usize> {
    for quote in ["\"\"\"", "'''"] {
        if rest.starts_with(quote) {
            return Some(quoted_length(rest, quote, Reach::EndOfText));
        }
    }
    plain_literal_length(rest)
}

/// Within one line, in single or double quotes.
fn plain_literal_length(rest: &str) -> Option<usize> {
    rest.starts_with(['"', '\''])
        .then(|| quoted_length(rest, &rest[..1], Reach::EndOfLine))
}

fn ends_in_word(text: &str) -> bool {
    text.ends_with(|c: char| c.is_alphanumeric() || c == '_')
}

fn line_length(rest: &str) -> usize {
    rest.find('\n').unwrap_or(rest.len())
}

/// The length up to and with the first `close` from `start` on. Nothing escapes it.
fn length_through(rest: &str, start: usize, close: &str) -> usize {
    rest[start..]
        .find(close)
        .map_or(rest.len(), |at| start + at + close.len())
}

/// The length from one `quote` through the next that no backslash escapes.
fn quoted_length(rest: &str, quote: &str, reach: Reach) -> usize {
    let mut chars = rest.char_indices().skip(quote.len());
    while let Some((at, c)) = chars.next() {
        match c {
            '\\' => _ = chars.next(),
            '\n' if reach == Reach::EndOfLine => return at,
            _ if rest[at..].starts_with(quote) => return at + quote.len(),
            _ => {}
        }
    }
    rest.len()
}

fn nested_comment_length(rest: &str) -> usize {
    let mut depth = 1;
    let mut at = "/*".len();
    while depth > 0 && at < rest.len() {
        match rest.as_bytes()[at..] {
            [b'/', b'*', ..] => {
                depth += 1;
                at += "/*".len();
            }
            [b'*', b'/', ..] => {
                depth -= 1;
                at += "*/".len();
            }
            _ => at += 1,
        }
    }
    at
}

/// The words and single symbols of masked code, each after its offset.
pub fn tokens(masked: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let rest = masked[end..].trim_start();
        let first = rest.chars().next()?;
        let length = if is_word_char(first) {
            rest.find(|c| !is_word_char(c)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        let start = masked.len() - rest.len();
        end = start + length;
        Some((start, &masked[start..end]))
    })
}

/// The same, without the offsets.
pub fn token_texts(masked: &str) -> Vec<&str> {
    tokens(masked).map(|(_, token)| token).collect()
}

pub fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_code_is_left() {
        let table = [
            (
                Syntax::C,
                "a /* 一 */ '\\'' \"x\\\"//\" 1'0 R\"z()\")z\" b // c",
                "a 1 ' 0 b",
            ),
            (
                Syntax::Rust,
                "&'a x '\"' r#\"q\"q\"# /* /* n */ m */ y",
                "& ' a x y",
            ),
            (
                Syntax::Python,
                "a // 2 '''x\n#''' f'{1}' # c\nb",
                "a / / 2 f b",
            ),
            (
                Syntax::Javascript,
                "s.split(/'[1-9]/) / `${1}` + 2",
                "s . split ( ) / + 2",
            ),
        ];
        for (syntax, text, code) in table {
            let masked = syntax.mask(text);
            assert_eq!(masked.len(), text.len());
            let mut left = token_texts(&masked);
            left.retain(|token| *token != "\"");
            assert_eq!(left.join(" "), code);
        }
    }
}
