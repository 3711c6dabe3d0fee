//! A diff of a bounded window at the first difference, so that its cost and size do not grow
//! with the output, and it needs no deadline that would make it depend on the load.

use super::bytes::{Position, common_prefix, is_continuation, is_space};
use super::rules::Rule;
use crate::model::{Diff, DiffLine};
use crate::text;
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};
use std::ops::{ControlFlow, Range};

/// Unchanged lines shown before and after a change.
const CONTEXT_LINES: usize = 2;
/// Lines of each text that are compared.
const WINDOW_LINES: usize = 100;
/// Changed lines shown on each side.
const CHANGED_LINES: usize = 5;
/// Columns shown before, of and after the marked part of a line.
const PART_COLUMNS: usize = 32;
/// Columns shown of a line that has no marked part.
const LINE_COLUMNS: usize = 76;

const IN_BOTH: char = ' ';
pub(super) const IN_ANSWER: char = '-';
pub(super) const IN_OUTPUT: char = '+';

/// The hunk that starts at the first difference, which is `at`.
pub(super) fn around(rule: &Rule, answer: &[u8], output: &[u8], at: Position) -> Diff {
    let expected = Window::new(rule, answer, at.answer, &output[..at.output]);
    let got = Window::new(rule, output, at.output, &answer[..at.answer]);

    let mut hunk = Hunk::new(rule, &expected, &got);
    for change in changes(rule, &expected, &got) {
        if hunk.add(change).is_break() {
            break;
        }
    }
    hunk.finish()
}

/// One text, from the line of its first difference on.
struct Window<'a> {
    /// The text before the window.
    before: &'a [u8],
    lines_before: usize,
    /// The first lines, each without what the rule ignores.
    lines: Vec<&'a [u8]>,
    /// Lines from the start of the window to the end of the text.
    lines_to_end: usize,
    /// The first line, up to the difference.
    lead: &'a [u8],
}

impl<'a> Window<'a> {
    /// `other_so_far` is the other text, up to the difference.
    fn new(rule: &Rule, whole: &'a [u8], offset: usize, other_so_far: &[u8]) -> Self {
        // A text that has ended lacks the other's next line, even if it also lacks a final newline.
        let start = if offset == whole.len() && !ends_within_line(other_so_far) {
            offset
        } else {
            memchr::memrchr(b'\n', &whole[..offset]).map_or(0, |newline| newline + 1)
        };
        let (before, rest) = whole.split_at(start);
        let rest = rule.significant(rest);
        let lines = split_lines(rest).take(WINDOW_LINES);
        Self {
            before,
            lines_before: count_lines(before),
            lines: lines.map(|line| rule.significant(line)).collect(),
            lines_to_end: count_lines(rest),
            lead: &whole[start..offset],
        }
    }

    /// The first `most` lines in `range`.
    fn first_of(&self, range: &Range<usize>, most: usize) -> &[&'a [u8]] {
        &self.lines[range.start..range.end.min(range.start + most)]
    }

    /// Of the difference, in characters and counted from 1.
    fn column(&self) -> usize {
        let char_starts = self.lead.iter().filter(|byte| !is_continuation(**byte));
        char_starts.count() + 1
    }
}

fn split_lines(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    text.split_inclusive(|byte| *byte == b'\n')
}

fn count_lines(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count() + usize::from(ends_within_line(text))
}

fn ends_within_line(text: &[u8]) -> bool {
    text.last().is_some_and(|last| *last != b'\n')
}

/// Which lines of the other text a line may be matched with, if they read the same.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Partner {
    AnyLine,
    LineAt(usize),
    NoLine,
}

/// A line as the diff algorithm compares it.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
struct LineKey<'a> {
    partner: Partner,
    line: &'a [u8],
}

fn changes(rule: &Rule, expected: &Window, got: &Window) -> Vec<DiffOp> {
    let expected_keys = line_keys(expected, got);
    let mut got_keys = line_keys(got, expected);
    // A later line that the rule accepts, such as a number within tolerance, is no difference.
    for (key, expected_line) in got_keys.iter_mut().zip(&expected.lines).skip(1) {
        if rule.first_difference(expected_line, key.line).is_none() {
            key.line = expected_line;
        }
    }
    // Tokens can be out of step on two lines that read the same.
    if let Some(first) = got_keys.first_mut()
        && expected_keys.first() == Some(first)
    {
        first.partner = Partner::NoLine;
    }
    capture_diff_slices(Algorithm::Myers, &expected_keys, &got_keys)
}

fn line_keys<'a>(window: &Window<'a>, other: &Window) -> Vec<LineKey<'a>> {
    let mut keys = Vec::with_capacity(window.lines.len());
    for (index, line) in window.lines.iter().enumerate() {
        // Texts of equal length are best read line against line.
        let partner = if window.lines_to_end == other.lines_to_end {
            Partner::LineAt(index)
        } else {
            Partner::AnyLine
        };
        keys.push(LineKey { partner, line });
    }
    keys
}

/// A diff, while it is drawn.
struct Hunk<'a> {
    expected: &'a Window<'a>,
    got: &'a Window<'a>,
    lines: Vec<DiffLine>,
    /// How many of `lines` come from before the windows.
    context: usize,
    /// How many lines of each window have been drawn.
    expected_shown: usize,
    got_shown: usize,
    /// How many more changed lines may be drawn on each side.
    room: usize,
}

impl<'a> Hunk<'a> {
    /// Starts with the lines that lead up to the difference.
    fn new(rule: &Rule, expected: &'a Window, got: &'a Window) -> Self {
        let mut lines: Vec<DiffLine> = split_lines(expected.before)
            .rev()
            .zip(split_lines(got.before).rev())
            .take(CONTEXT_LINES)
            .map(|(line, printed)| accepted(rule.significant(line), rule.significant(printed)))
            .collect();
        lines.reverse();
        Self {
            expected,
            got,
            context: lines.len(),
            lines,
            expected_shown: 0,
            got_shown: 0,
            room: CHANGED_LINES,
        }
    }

    /// Draws as much of `change` as fits. A hunk has no gaps, so it ends where one is cut short.
    fn add(&mut self, change: DiffOp) -> ControlFlow<()> {
        let (tag, in_expected, in_got) = change.as_tag_tuple();
        let most = match tag {
            DiffTag::Equal => CONTEXT_LINES,
            _ => self.room,
        };
        let expected = self.expected.first_of(&in_expected, most);
        let got = self.got.first_of(&in_got, most);
        if tag == DiffTag::Equal {
            for (line, printed) in expected.iter().zip(got) {
                self.lines.push(accepted(line, printed));
            }
        } else {
            // The first difference is the rule's, which is not always the first differing byte.
            let is_first = in_expected.start == 0 && in_got.start == 0;
            let expected_mark = is_first.then_some(self.expected.lead.len());
            let got_mark = is_first.then_some(self.got.lead.len());
            self.add_side(IN_ANSWER, expected, got, expected_mark);
            self.add_side(IN_OUTPUT, got, expected, got_mark);
            self.room -= expected.len().max(got.len());
        }
        self.expected_shown += expected.len();
        self.got_shown += got.len();
        if self.room == 0 || expected.len() < in_expected.len() || got.len() < in_got.len() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    /// Marks each of `lines` against the one of `others` that stands opposite it. `first_mark` is
    /// where the mark starts in the first line, if that is known.
    fn add_side(
        &mut self,
        sign: char,
        lines: &[&[u8]],
        others: &[&[u8]],
        mut first_mark: Option<usize>,
    ) {
        for (index, line) in lines.iter().enumerate() {
            let mark = first_mark.take();
            self.lines.push(match others.get(index) {
                Some(other) => marked(sign, line, differing_part(line, other, mark)),
                None => plain(sign, line),
            });
        }
    }

    fn finish(self) -> Diff {
        let expected_range = self.header_range(self.expected, self.expected_shown);
        let got_range = self.header_range(self.got, self.got_shown);
        Diff {
            line: self.got.lines_before + 1,
            column: self.got.column(),
            header: format!("@@ -{expected_range} +{got_range} @@"),
            lines: self.lines,
            omitted_expected_lines: self.expected.lines_to_end - self.expected_shown,
            omitted_output_lines: self.got.lines_to_end - self.got_shown,
        }
    }

    /// `start,count`. In a unified diff, an empty range starts at the line before it.
    fn header_range(&self, window: &Window, shown: usize) -> String {
        let count = self.context + shown;
        let start = window.lines_before - self.context + usize::from(count > 0);
        format!("{start},{count}")
    }
}

/// What is left of `line` without the start and the end that it shares with `other`.
fn differing_part(line: &[u8], other: &[u8], known_start: Option<usize>) -> Range<usize> {
    let shared_start = common_prefix(line, other);
    let start = known_start.unwrap_or(shared_start).min(line.len());
    let from_end = line[start..].iter().rev();
    let other_from_end = other[shared_start..].iter().rev();
    let pairs = from_end.zip(other_from_end);
    let mut end = line.len() - pairs.take_while(|(a, b)| a == b).count();
    while end < line.len() && is_continuation(line[end]) {
        end += 1;
    }
    start..end
}

pub(super) fn plain(sign: char, line: &[u8]) -> DiffLine {
    DiffLine {
        sign,
        before: draw_start(without_newline(line), LINE_COLUMNS),
        marked: String::new(),
        after: String::new(),
        as_printed: None,
    }
}

fn accepted(in_answer: &[u8], in_output: &[u8]) -> DiffLine {
    let line = plain(IN_BOTH, in_answer);
    let printed = plain(IN_BOTH, in_output).before;
    DiffLine {
        as_printed: (printed != line.before).then_some(printed),
        ..line
    }
}

/// Keeps the end of a long line too, since that is where an answer follows its prompts.
pub(super) fn long(sign: char, line: &[u8]) -> DiffLine {
    let mut drawn = plain(sign, line);
    if drawn.before.ends_with('…') {
        let end = draw_end(line, LINE_COLUMNS - PART_COLUMNS);
        drawn.before = draw_start(line, PART_COLUMNS) + end.trim_start_matches('…');
    }
    drawn
}

fn marked(sign: char, line: &[u8], part: Range<usize>) -> DiffLine {
    let before = draw_end(&line[..part.start], PART_COLUMNS);
    let middle = &line[part.clone()];
    let mut marked = draw_start(middle, PART_COLUMNS);
    if middle.iter().all(|byte| is_space(*byte)) {
        marked = marked.replace(' ', "·");
    }
    let after = if marked.ends_with('…') {
        String::new()
    } else {
        draw_start(without_newline(&line[part.end..]), PART_COLUMNS)
    };
    DiffLine {
        sign,
        before,
        marked,
        after,
        as_printed: None,
    }
}

fn without_newline(line: &[u8]) -> &[u8] {
    line.strip_suffix(b"\n").unwrap_or(line)
}

fn draw_start(bytes: &[u8], columns: usize) -> String {
    let near = &bytes[..bytes.len().min(bytes_to_overfill(columns))];
    text::head(&text::visible(near), columns)
}

fn draw_end(bytes: &[u8], columns: usize) -> String {
    let near = &bytes[bytes.len().saturating_sub(bytes_to_overfill(columns))..];
    text::tail(&text::visible(near), columns)
}

/// Enough for one character more than fits, so that a cut shows without drawing a huge line whole.
fn bytes_to_overfill(columns: usize) -> usize {
    (columns + 1) * char::MAX_LEN_UTF8
}
