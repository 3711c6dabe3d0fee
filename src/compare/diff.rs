//! A diff of a bounded window at the first difference, so that its cost and size do not grow
//! with the output, and it needs no deadline that would make it depend on the load.

use super::bytes::{Position, common_prefix, is_continuation, is_space};
use super::rules::Rule;
use crate::model::{Diff, DiffLine};
use crate::text;
use similar::{Algorithm, DiffTag, capture_diff_slices};

const CONTEXT_LINES: usize = 2;
const WINDOW_LINES: usize = 100;
/// Changed lines shown on each side.
const CHANGED_LINES: usize = 5;
/// Columns shown before, of and after the marked part of a line.
const PART_COLUMNS: usize = 32;
const LINE_COLUMNS: usize = 76;

/// One text, from the line of its first difference on.
struct Window<'a> {
    /// Lines before the window.
    skipped: usize,
    before: &'a [u8],
    lines: Vec<&'a [u8]>,
    /// Lines from the start of the window to the end of the text.
    remaining: usize,
    offset_in_line: usize,
}

impl<'a> Window<'a> {
    fn new(rule: &Rule, whole: &'a [u8], offset: usize, other_starts_line: bool) -> Self {
        // A text that has ended lacks the other's next line, even if it also lacks a final newline.
        let start = match offset == whole.len() && other_starts_line {
            true => offset,
            false => memchr::memrchr(b'\n', &whole[..offset]).map_or(0, |newline| newline + 1),
        };
        let (before, rest) = whole.split_at(start);
        let rest = rule.significant(rest);
        let lines = rest
            .split_inclusive(|byte| *byte == b'\n')
            .take(WINDOW_LINES);
        Self {
            skipped: count_lines(before),
            before,
            lines: lines.map(|line| rule.significant(line)).collect(),
            remaining: count_lines(rest),
            offset_in_line: offset - start,
        }
    }
}

fn count_lines(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
        + usize::from(text.last().is_some_and(|last| *last != b'\n'))
}

pub(super) fn around(rule: &Rule, answer: &[u8], output: &[u8], at: Position) -> Diff {
    let starts_line =
        |text: &[u8], offset: usize| text[..offset].last().is_none_or(|byte| *byte == b'\n');
    let expected = Window::new(rule, answer, at.answer, starts_line(output, at.output));
    let mut got = Window::new(rule, output, at.output, starts_line(answer, at.answer));
    // A later line that the rule accepts, such as a number within tolerance, is no difference.
    for (wanted, given) in expected.lines.iter().zip(&mut got.lines).skip(1) {
        if rule.first_difference(wanted, given).is_none() {
            *given = wanted;
        }
    }
    // Texts of equal length are best read line against line, so there the number is part of the key.
    let numbered = expected.remaining == got.remaining;
    let keys = |lines: &[&[u8]]| -> Vec<_> {
        lines
            .iter()
            .enumerate()
            .map(|(index, line)| (numbered.then_some(index), line.to_vec()))
            .collect()
    };
    let (old_keys, mut new_keys) = (keys(&expected.lines), keys(&got.lines));
    // Tokens can be out of step on two lines that read the same.
    if let Some(first) = new_keys
        .first_mut()
        .filter(|first| old_keys.first() == Some(first))
    {
        first.0 = Some(usize::MAX);
    }
    let changes = capture_diff_slices(Algorithm::Myers, &old_keys, &new_keys);

    let earlier = expected.before.split_inclusive(|byte| *byte == b'\n').rev();
    let mut lines: Vec<_> = earlier
        .take(CONTEXT_LINES.min(got.skipped))
        .map(|line| plain(' ', rule.significant(line)))
        .collect();
    lines.reverse();
    let context = lines.len();
    let (mut old_end, mut new_end, mut room) = (0, 0, CHANGED_LINES);
    for change in changes {
        let (tag, old, new) = change.as_tag_tuple();
        let most = if tag == DiffTag::Equal {
            CONTEXT_LINES
        } else {
            room
        };
        let removed = &expected.lines[old.start..old.end.min(old.start + most)];
        let added = &got.lines[new.start..new.end.min(new.start + most)];
        if tag == DiffTag::Equal {
            lines.extend(removed.iter().map(|line| plain(' ', line)));
        } else {
            // The first difference is the rule's, which is not always the first differing byte.
            let first = (old.start == 0 && new.start == 0)
                .then_some((expected.offset_in_line, got.offset_in_line));
            lines.extend(changed(
                '-',
                removed,
                added,
                first.map(|(offset, _)| offset),
            ));
            lines.extend(changed(
                '+',
                added,
                removed,
                first.map(|(_, offset)| offset),
            ));
            room -= removed.len().max(added.len());
        }
        (old_end, new_end) = (old_end + removed.len(), new_end + added.len());
        if removed.len() < old.len() || added.len() < new.len() || room == 0 {
            break;
        }
    }
    let range = |window: &Window, end: usize| {
        format!(
            "{},{}",
            window.skipped - context + usize::from(context + end > 0),
            context + end
        )
    };
    let line_so_far = &output[at.output - got.offset_in_line..at.output];
    Diff {
        line: got.skipped + 1,
        column: line_so_far
            .iter()
            .filter(|byte| !is_continuation(**byte))
            .count()
            + 1,
        header: format!(
            "@@ -{} +{} @@",
            range(&expected, old_end),
            range(&got, new_end)
        ),
        lines,
        omitted_expected_lines: expected.remaining - old_end,
        omitted_output_lines: got.remaining - new_end,
    }
}

fn changed(
    sign: char,
    lines: &[&[u8]],
    others: &[&[u8]],
    first_offset: Option<usize>,
) -> Vec<DiffLine> {
    let draw = |(index, line): (usize, &&[u8])| match others.get(index) {
        Some(other) => marked(sign, line, other, first_offset.filter(|_| index == 0)),
        None => plain(sign, line),
    };
    lines.iter().enumerate().map(draw).collect()
}

fn plain(sign: char, line: &[u8]) -> DiffLine {
    let before = start_of(line.strip_suffix(b"\n").unwrap_or(line), LINE_COLUMNS);
    DiffLine {
        sign,
        before,
        marked: String::new(),
        after: String::new(),
    }
}

fn marked(sign: char, line: &[u8], other: &[u8], offset: Option<usize>) -> DiffLine {
    let shared = common_prefix(line, other);
    let start = offset.unwrap_or(shared).min(line.len());
    let same_end = line[start..]
        .iter()
        .rev()
        .zip(other[shared..].iter().rev())
        .take_while(|(a, b)| a == b)
        .count();
    let end = (line.len() - same_end..line.len())
        .find(|at| !is_continuation(line[*at]))
        .unwrap_or(line.len());
    let (before, middle, after) = (&line[..start], &line[start..end], &line[end..]);
    let nearby = &before[before.len().saturating_sub(PART_COLUMNS * 4 + 4)..];
    let mut marked = start_of(middle, PART_COLUMNS);
    if middle.iter().all(|byte| is_space(*byte)) {
        marked = marked.replace(' ', "·");
    }
    DiffLine {
        sign,
        before: text::tail(&text::visible(nearby), PART_COLUMNS),
        after: if marked.ends_with('…') {
            String::new()
        } else {
            start_of(after.strip_suffix(b"\n").unwrap_or(after), PART_COLUMNS)
        },
        marked,
    }
}

fn start_of(bytes: &[u8], columns: usize) -> String {
    text::head(
        &text::visible(&bytes[..bytes.len().min(columns * 4 + 4)]),
        columns,
    )
}
