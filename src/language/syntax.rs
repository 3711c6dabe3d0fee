//! Just enough of each language's syntax to tell code from comments and strings.

use serde::{Deserialize, Serialize};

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

impl Syntax {
    /// `text` with comments blanked and literals filled with `"`. Offsets and lines stay.
    pub fn mask(self, text: &str) -> String {
        let mut masked = String::with_capacity(text.len());
        while let Some(c) = text[masked.len()..].chars().next() {
            let rest = &text[masked.len()..];
            let hidden = (self.comment(rest).map(|length| (length, ' ')))
                .or_else(|| Some((self.literal(&masked, rest)?, '"')));
            match hidden {
                Some((length, filler)) => masked.extend(
                    rest[..length]
                        .bytes()
                        .map(|byte| if byte == b'\n' { '\n' } else { filler }),
                ),
                None => masked.push(c),
            }
        }
        masked
    }

    fn comment(self, rest: &str) -> Option<usize> {
        let to_line_end = || rest.find('\n').unwrap_or(rest.len());
        match self {
            Self::Python => rest.starts_with('#').then(to_line_end),
            _ if rest.starts_with("//") => Some(to_line_end()),
            Self::Rust if rest.starts_with("/*") => Some(nested_comment(rest)),
            _ => rest.starts_with("/*").then(|| raw(rest, 2, "*/")),
        }
    }

    fn literal(self, before: &str, rest: &str) -> Option<usize> {
        let in_word = before.ends_with(|c: char| c.is_alphanumeric() || c == '_');
        match (self, *rest.as_bytes().first()?) {
            (Self::C | Self::Python, b'"') if rest.starts_with("\"\"\"") => {
                Some(quoted(rest, "\"\"\"", true))
            }
            (Self::Python, b'\'') if rest.starts_with("'''") => Some(quoted(rest, "'''", true)),
            (Self::C, b'R') if rest.starts_with("R\"") && !in_word => {
                let open = rest.bytes().take(20).position(|byte| byte == b'(')?;
                Some(raw(rest, open, &format!("){}\"", &rest[2..open])))
            }
            (Self::Rust, b'r') if !in_word || before.ends_with('b') => {
                let hashes = rest[1..].bytes().take_while(|byte| *byte == b'#').count();
                rest[1 + hashes..]
                    .starts_with('"')
                    .then(|| raw(rest, hashes + 2, &format!("\"{}", "#".repeat(hashes))))
            }
            // A lifetime has no closing quote.
            (Self::Rust, b'\'') => (rest.starts_with("'\\") || rest.chars().nth(2) == Some('\''))
                .then(|| quoted(rest, "'", false)),
            // C++ writes a thousand as 1'000.
            (Self::C, b'\'') if in_word && before.ends_with(|c: char| c.is_ascii_digit()) => None,
            (Self::Javascript, b'/')
                if before
                    .trim_end()
                    .ends_with(['(', ',', '=', ':', '[', '!', '&', '|', '?']) =>
            {
                Some(quoted(rest, "/", false))
            }
            (Self::C | Self::Javascript, b'`') => Some(quoted(rest, "`", true)),
            (_, b'"' | b'\'') => Some(quoted(rest, &rest[..1], self == Self::Rust)),
            _ => None,
        }
    }
}

/// The length up to and with the first `close` from `start` on.
fn raw(rest: &str, start: usize, close: &str) -> usize {
    rest[start..]
        .find(close)
        .map_or(rest.len(), |at| start + at + close.len())
}

fn quoted(rest: &str, quote: &str, spans_lines: bool) -> usize {
    let mut chars = rest.char_indices().skip(quote.len());
    while let Some((at, c)) = chars.next() {
        match c {
            '\\' => drop(chars.next()),
            '\n' if !spans_lines => return at,
            _ if rest[at..].starts_with(quote) => return at + quote.len(),
            _ => {}
        }
    }
    rest.len()
}

fn nested_comment(rest: &str) -> usize {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 && at < rest.len() {
        match rest.as_bytes()[at..] {
            [b'/', b'*', ..] => (depth, at) = (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    at
}

/// The words and single symbols of masked code, with their offsets.
pub fn tokens(masked: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let mut at = 0;
    std::iter::from_fn(move || {
        let rest = masked[at..].trim_start();
        let first = rest.chars().next()?;
        let length = if is_word(first) {
            rest.find(|c| !is_word(c)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        at = masked.len() - rest.len() + length;
        Some((at - length, &rest[..length]))
    })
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
            let left: Vec<_> = tokens(&masked)
                .map(|(_, token)| token)
                .filter(|token| *token != "\"")
                .collect();
            assert_eq!(left.join(" "), code);
        }
    }
}
