//! The fewest changes that turn an output into the answer, atom by atom.

use super::atoms::{Atom, AtomKind, differs_in_decimals};

/// Of the table of costs.
const MOST_CELLS: usize = 1 << 20;
const ALIKE: u32 = 1;
const UNLIKE: u32 = 3;
/// More than a change, which is then found even where extra text is free.
const GAP: u32 = 4;

#[derive(Clone, Copy)]
pub struct Step<'a> {
    /// None where the output has an atom too many.
    pub expected: Option<Atom<'a>>,
    /// None where it lacks one.
    pub got: Option<Atom<'a>>,
}

impl Step<'_> {
    /// The same, but for letter case or a slip of the finger.
    pub fn is_close(&self) -> bool {
        self.expected
            .zip(self.got)
            .is_some_and(|(expected, got)| change(expected, got).is_some_and(|cost| cost <= ALIKE))
    }
}

/// With `is_searched`, what the output has around the answer's lines is left out. None for long
/// texts.
pub fn align<'a>(
    answer: &[Atom<'a>],
    output: &[Atom<'a>],
    is_searched: bool,
) -> Option<Vec<Step<'a>>> {
    let width = output.len() + 1;
    let cells = width
        .checked_mul(answer.len() + 1)
        .filter(|it| *it <= MOST_CELLS)?;
    let is_between_lines = |row: usize| {
        row == 0
            || answer
                .get(row)
                .is_none_or(|it| it.line != answer[row - 1].line)
    };
    // The cost of each pair of beginnings, and how many atoms of each its last step takes.
    let mut table = vec![(0, 0, 0); cells];
    for cell in 1..cells {
        let (row, column) = (cell / width, cell % width);
        let paired = (row > 0 && column > 0).then(|| change(answer[row - 1], output[column - 1]));
        let extra = if is_searched && is_between_lines(row) {
            0
        } else {
            GAP
        };
        let ways = [
            paired
                .flatten()
                .map(|cost| (table[cell - width - 1].0 + cost, 1, 1)),
            (column > 0).then(|| (table[cell - 1].0 + extra, 0, 1)),
            (row > 0).then(|| (table[cell - width].0 + GAP, 1, 0)),
        ];
        table[cell] = ways.into_iter().flatten().min_by_key(|it| it.0)?;
    }
    let (mut row, mut column, mut steps) = (answer.len(), output.len(), Vec::new());
    while row + column > 0 {
        let (_, rows, columns) = table[row * width + column];
        if rows > 0 || !(is_searched && is_between_lines(row)) {
            steps.push(Step {
                expected: (rows > 0).then(|| answer[row - 1]),
                got: (columns > 0).then(|| output[column - 1]),
            });
        }
        (row, column) = (row - rows, column - columns);
    }
    steps.reverse();
    Some(steps)
}

/// None between atoms of different kinds.
fn change(expected: Atom, got: Atom) -> Option<u32> {
    let (wanted, given) = (expected.text, got.text);
    if expected.kind != got.kind {
        return None;
    }
    Some(match expected.kind {
        _ if wanted == given => 0,
        AtomKind::Word if wanted.eq_ignore_ascii_case(given) || is_typo(wanted, given) => ALIKE,
        AtomKind::Number if differs_in_decimals(wanted, given) => ALIKE,
        _ => UNLIKE,
    })
}

pub fn is_typo(expected: &str, got: &str) -> bool {
    (4..30).contains(&expected.len())
        && expected.len().abs_diff(got.len()) <= 1
        && strsim::osa_distance(expected, got) == 1
}
