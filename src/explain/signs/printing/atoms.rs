//! A text as words, numbers and marks.

/// A picture or a sum is drawn with these, so they are no mere punctuation.
const SYMBOLS: &str = "*#@+|_\\^&~";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum AtomKind {
    Word,
    Number,
    Punctuation,
    Symbol,
}

#[derive(Debug, Clone, Copy)]
pub struct Atom<'a> {
    pub kind: AtomKind,
    pub text: &'a str,
    pub offset: usize,
    /// Counted from 0.
    pub line: usize,
}

/// Each Chinese character is a word.
pub fn atoms(text: &str) -> Vec<Atom<'_>> {
    let (mut atoms, mut offset, mut line) = (Vec::new(), 0, 0);
    while let Some(first) = text[offset..].chars().next() {
        let rest = &text[offset..];
        let (kind, length) = match number_length(rest) {
            Some(length) => (AtomKind::Number, length),
            None if is_letter(first) => (
                AtomKind::Word,
                rest.find(|c| !is_letter(c)).unwrap_or(rest.len()),
            ),
            None if first.is_alphanumeric() => (AtomKind::Word, first.len_utf8()),
            None if SYMBOLS.contains(first) || first.is_control() => {
                (AtomKind::Symbol, first.len_utf8())
            }
            None => (AtomKind::Punctuation, first.len_utf8()),
        };
        if !first.is_whitespace() {
            let text = &rest[..length];
            atoms.push(Atom {
                kind,
                text,
                offset,
                line,
            });
        }
        line += usize::from(first == '\n');
        offset += length;
    }
    atoms
}

/// In small letters, each between spaces, so that a phrase is found only as whole words.
pub fn words(text: &str) -> String {
    let words = atoms(text)
        .into_iter()
        .filter(|it| it.kind == AtomKind::Word);
    words
        .map(|it| format!(" {} ", it.text.to_lowercase()))
        .collect()
}

fn is_letter(c: char) -> bool {
    c.is_lowercase() || c.is_uppercase()
}

fn number_length(text: &str) -> Option<usize> {
    let digits = |from: usize| text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let sign = usize::from(text.starts_with('-'));
    let whole = sign + Some(digits(sign)).filter(|it| *it > 0)?;
    match text[whole..].starts_with('.').then(|| digits(whole + 1)) {
        Some(decimals @ 1..) => Some(whole + 1 + decimals),
        _ => Some(whole),
    }
}

/// Whether `got` is the number `expected`, with more or fewer decimals. A whole number must be
/// exact, since `3` for `3.14` is more likely a fault of arithmetic.
pub fn differs_in_decimals(expected: &str, got: &str) -> bool {
    let [wanted, given] =
        [expected, got].map(|it| it.split_once('.').map_or(0, |(_, it)| it.len()));
    let (Ok(expected), Ok(got)) = (expected.parse::<f64>(), got.parse::<f64>()) else {
        return false;
    };
    let slack = match wanted.min(given) {
        0 => 0.0,
        places => 0.500_001 / 10_f64.powi(places as i32),
    };
    wanted != given && (expected - got).abs() <= slack
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sign_and_a_point_belong_to_a_number() {
        let texts = Vec::from_iter(atoms("Sum: -1.50, 2.\n和是a-").iter().map(|it| it.text));
        assert_eq!(
            texts,
            ["Sum", ":", "-1.50", ",", "2", ".", "和", "是", "a", "-"]
        );
    }

    #[test]
    fn only_the_same_number_differs_in_decimals() {
        for (expected, got) in [
            ("3.14", "3.141593"),
            ("2.50", "2.5"),
            ("3", "3.0"),
            ("0.67", "0.7"),
        ] {
            assert!(differs_in_decimals(expected, got), "{expected} {got}");
        }
        for (expected, got) in [
            ("3.14", "3"),
            ("3", "3.2"),
            ("2.50", "2.000000"),
            ("1.5", "1.4"),
        ] {
            assert!(!differs_in_decimals(expected, got), "{expected} {got}");
        }
    }
}
