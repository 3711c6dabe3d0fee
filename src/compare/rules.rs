//! When an output counts as the answer.

use super::{Flags, Position};
use crate::text;
use crate::units::deserialize_by_parsing;
use std::str::FromStr;

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub enum Mode {
    #[default]
    Lines,
    Tokens,
    Exact,
    Kattis,
    /// Tokens, line by line, without blank lines: DMOJ's rule.
    LineTokens,
}

impl Mode {
    const NAMES: [(&str, Mode); 5] = [
        ("lines", Mode::Lines),
        ("tokens", Mode::Tokens),
        ("exact", Mode::Exact),
        ("kattis", Mode::Kattis),
        ("line-tokens", Mode::LineTokens),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES
            .iter()
            .find(|(_, mode)| *mode == self)
            .map_or("", |(name, _)| name)
    }
}

impl FromStr for Mode {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::NAMES
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
        found.map(|(_, mode)| *mode).ok_or_else(|| {
            format!(
                "unknown comparison `{name}`; {}",
                text::suggest(name, Self::NAMES.map(|(name, _)| name))
            )
        })
    }
}

deserialize_by_parsing!(Mode);

#[derive(Debug, Clone, PartialEq, Default)]
pub struct Rule {
    pub mode: Mode,
    /// Absolute or relative, for answer tokens that are decimals but not integers.
    pub float_tolerance: Option<f64>,
    pub flags: Flags,
}

impl Rule {
    pub(super) fn first_difference(&self, answer: &[u8], output: &[u8]) -> Option<Position> {
        if answer == output {
            return None;
        }
        match self.mode {
            Mode::Exact => {
                let same = common_prefix(answer, output);
                Some(Position {
                    answer: same,
                    output: same,
                })
            }
            Mode::Kattis if self.flags.space_change_sensitive => {
                self.differing_piece(answer, output, runs)
            }
            Mode::Tokens | Mode::Kattis => self.differing_piece(answer, output, tokens),
            Mode::LineTokens => self.differing_piece(answer, output, tokens_and_breaks),
            Mode::Lines => self.differing_line(answer, output),
        }
    }

    /// Whether the tokens are right, so that only their layout can be wrong. Kattis has no such verdict.
    pub(super) fn is_layout_only(&self, answer: &[u8], output: &[u8]) -> bool {
        self.mode != Mode::Kattis && self.differing_piece(answer, output, tokens).is_none()
    }

    /// A line without what this rule ignores at its end.
    pub(super) fn significant<'a>(&self, line: &'a [u8]) -> &'a [u8] {
        if self.mode == Mode::Exact || self.flags.space_change_sensitive {
            line
        } else {
            trim_blanks(line)
        }
    }

    fn differing_line(&self, answer: &[u8], output: &[u8]) -> Option<Position> {
        let mut at = Position {
            answer: 0,
            output: 0,
        };
        while at.answer < answer.len() || at.output < output.len() {
            let (expected, got) = (
                first_line(&answer[at.answer..]),
                first_line(&output[at.output..]),
            );
            let (wanted, given) = (self.significant(expected), self.significant(got));
            if wanted != given
                && let Some(within) = self.differing_piece(wanted, given, runs)
            {
                return Some(Position {
                    answer: at.answer + within.answer,
                    output: at.output + within.output,
                });
            }
            at = Position {
                answer: at.answer + expected.len(),
                output: at.output + got.len(),
            };
        }
        None
    }

    fn differing_piece<'a, I>(
        &self,
        answer: &'a [u8],
        output: &'a [u8],
        split: fn(&'a [u8]) -> I,
    ) -> Option<Position>
    where
        I: Iterator<Item = Piece<'a>>,
    {
        let (mut expected, mut got) = (split(answer), split(output));
        loop {
            let ((answer_at, wanted), (output_at, given)) = match (expected.next(), got.next()) {
                (None, None) => return None,
                (Some((_, wanted)), Some((_, given))) if self.same_token(wanted, given) => continue,
                (wanted, given) => (
                    wanted.unwrap_or((answer.len(), b"")),
                    given.unwrap_or((output.len(), b"")),
                ),
            };
            let same = common_prefix(wanted, given);
            return Some(Position {
                answer: answer_at + same,
                output: output_at + same,
            });
        }
    }

    fn same_token(&self, expected: &[u8], got: &[u8]) -> bool {
        if expected == got {
            return true;
        }
        if let Some(number) = Some(expected)
            .filter(|_| self.flags.has_tolerance())
            .and_then(decimal)
        {
            return decimal(got).is_some_and(|got| self.flags.tolerates(number, got));
        }
        if self.mode == Mode::Kattis {
            return !self.flags.case_sensitive && expected.eq_ignore_ascii_case(got);
        }
        let close = |tolerance: f64| {
            let is_integer = !expected.iter().any(|byte| b".eE".contains(byte));
            let (expected, got) = (decimal(expected).filter(|_| !is_integer)?, decimal(got)?);
            Some((expected - got).abs() <= tolerance * expected.abs().max(1.0))
        };
        self.float_tolerance.and_then(close).unwrap_or(false)
    }
}

/// A finite number in decimal notation. Rust's parser alone would take `nan` and `inf`.
pub(super) fn decimal(token: &[u8]) -> Option<f64> {
    let number: f64 = std::str::from_utf8(token).ok()?.parse().ok()?;
    // 1e-4000 is too small for an f64, and still is not zero.
    let underflows = number == 0.0
        && token
            .iter()
            .take_while(|byte| !b"eE".contains(byte))
            .any(|byte| matches!(byte, b'1'..=b'9'));
    number.is_finite().then(|| {
        if underflows {
            f64::from_bits(1).copysign(number)
        } else {
            number
        }
    })
}

/// A part of a text, and its offset.
type Piece<'a> = (usize, &'a [u8]);

/// Tokens and the whitespace between them, in turn.
fn runs(text: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    text.chunk_by(|a, b| is_space(*a) == is_space(*b))
        .scan(0, |offset, run| {
            *offset += run.len();
            Some((*offset - run.len(), run))
        })
}

pub(super) fn tokens(text: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    runs(text).filter(|(_, run)| !is_space(run[0]))
}

/// Tokens, and one newline wherever two of them are on different lines.
fn tokens_and_breaks(text: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    runs(text).filter_map(move |(at, run)| match is_space(run[0]) {
        false => Some((at, run)),
        true if at == 0 || at + run.len() == text.len() => None,
        true => memchr::memchr(b'\n', run).map(|newline| (at + newline, &run[newline..=newline])),
    })
}

/// The first line, with its newline.
fn first_line(text: &[u8]) -> &[u8] {
    &text[..memchr::memchr(b'\n', text).map_or(text.len(), |end| end + 1)]
}

/// The length of the shared start, which never ends inside a character.
pub(super) fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let splits = |at: usize| {
        [a, b]
            .iter()
            .all(|text| text.get(at).is_some_and(|byte| is_continuation(*byte)))
    };
    (same.saturating_sub(3)..=same)
        .rev()
        .find(|at| !splits(*at))
        .unwrap_or(same)
}

pub(super) fn is_continuation(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

pub(super) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

fn trim_blanks(text: &[u8]) -> &[u8] {
    &text[..text
        .iter()
        .rposition(|byte| !b" \t\r\n".contains(byte))
        .map_or(0, |last| last + 1)]
}
