//! What was looked for and not found, shown beside the output that was searched.

use crate::compare::diff;
use crate::compare::explain::Difference;
use crate::model::{Diff, Hint, Mismatch, Token, Verdict};
use crate::text;
use std::ops::Range;

const QUOTED_COLUMNS: usize = 60;
/// How many lines of each text are shown.
const SHOWN_LINES: usize = 8;
/// Of those of the output, how many may come before the place.
const LINES_BEFORE: usize = 2;

pub struct Miss {
    /// Its place is where the search began, or the number that is wrong.
    pub mismatch: Mismatch,
    /// Those that were looked for, counted from 0.
    pub answer_lines: Range<usize>,
    pub hint: Option<Hint>,
}

impl Miss {
    pub fn at(output: &str, offset: usize, expected: Token, got: Token) -> Self {
        let lead = output[..offset].rsplit('\n').next().unwrap_or_default();
        let mismatch = Mismatch {
            line: line_index(output, offset) + 1,
            column: lead.chars().count() + 1,
            expected,
            got,
        };
        Self {
            mismatch,
            answer_lines: 0..0,
            hint: None,
        }
    }

    pub fn of_pattern(pattern: &str) -> Self {
        Self {
            answer_lines: 0..pattern.lines().count(),
            ..Self::at("", 0, Token::Pattern(quote(pattern)), Token::EndOfText)
        }
    }

    pub fn explain(self, answer: &[u8], output: &[u8]) -> Difference {
        let diff = self.diff(answer, output);
        let hint = if output.trim_ascii().is_empty() {
            Some(Hint::PrintedNothing)
        } else if str::from_utf8(output).is_err() && str::from_utf8(answer).is_ok() {
            Some(Hint::NotUtf8)
        } else {
            self.hint
        };
        Difference {
            verdict: Verdict::Wa,
            mismatch: self.mismatch,
            hint,
            diff,
        }
    }

    fn diff(&self, answer: &[u8], output: &[u8]) -> Diff {
        let Mismatch { line, column, .. } = self.mismatch;
        let wanted = Shown::of(answer, self.answer_lines.start, self.answer_lines.len());
        let given = Shown::of(output, (line - 1).saturating_sub(LINES_BEFORE), SHOWN_LINES);
        let wanted_lines = wanted
            .lines
            .iter()
            .map(|it| diff::plain(diff::IN_ANSWER, it));
        let given_lines = given.lines.iter().map(|it| diff::long(diff::IN_OUTPUT, it));
        Diff {
            line,
            column,
            header: format!("@@ -{} +{} @@", wanted.range(), given.range()),
            lines: wanted_lines.chain(given_lines).collect(),
            omitted_expected_lines: wanted.omitted,
            omitted_output_lines: given.omitted,
        }
    }
}

/// The lines of a text that are drawn.
struct Shown<'a> {
    skipped: usize,
    lines: Vec<&'a [u8]>,
    /// After them.
    omitted: usize,
}

impl<'a> Shown<'a> {
    fn of(text: &'a [u8], skipped: usize, most: usize) -> Self {
        let mut rest = text.split_inclusive(|byte| *byte == b'\n').skip(skipped);
        let lines = rest.by_ref().take(most.min(SHOWN_LINES));
        Self {
            skipped,
            lines: lines.map(<[u8]>::trim_ascii_end).collect(),
            omitted: rest.count(),
        }
    }

    /// In a unified diff, an empty range starts at the line before it.
    fn range(&self) -> String {
        let count = self.lines.len();
        format!("{},{count}", self.skipped + usize::from(count > 0))
    }
}

/// Counted from 0.
pub fn line_index(text: &str, offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text.as_bytes()[..offset]).count()
}

pub fn quote(text: &str) -> String {
    let near = &text[..text.floor_char_boundary((QUOTED_COLUMNS + 1) * char::MAX_LEN_UTF8)];
    text::head(&text::visible(near), QUOTED_COLUMNS)
}
