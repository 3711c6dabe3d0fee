//! Comparing files that are not text.

use super::bytes::common_prefix;
use crate::model::{ByteMismatch, Diff, DiffLine};

const ROW_BYTES: usize = 16;
/// One row is shown before the first that differs, and this many from it on.
const ROWS: usize = 3;

/// None where they are the same. The diff is of a few rows in hexadecimal.
pub fn compare_bytes(expected: &[u8], got: &[u8]) -> Option<(ByteMismatch, Diff)> {
    if expected == got {
        return None;
    }
    let offset = common_prefix(expected, got);
    let mismatch = ByteMismatch {
        offset,
        expected: expected.get(offset).copied(),
        got: got.get(offset).copied(),
        expected_size: expected.len(),
        size: got.len(),
    };
    let first_row = offset / ROW_BYTES;
    let end = first_row + ROWS;
    let mut lines = Vec::new();
    for number in first_row.saturating_sub(1)..end {
        let (ours, theirs) = (row(expected, number), row(got, number));
        if ours == theirs {
            lines.extend(line(' ', number, ours, theirs));
        } else {
            lines.extend(line('-', number, ours, theirs));
            lines.extend(line('+', number, theirs, ours));
        }
    }
    let diff = Diff {
        line: first_row + 1,
        column: offset % ROW_BYTES + 1,
        header: format!("@@ {offset:#x} @@"),
        lines,
        omitted_expected_lines: expected.len().div_ceil(ROW_BYTES).saturating_sub(end),
        omitted_output_lines: got.len().div_ceil(ROW_BYTES).saturating_sub(end),
    };
    Some((mismatch, diff))
}

fn row(bytes: &[u8], number: usize) -> &[u8] {
    bytes.chunks(ROW_BYTES).nth(number).unwrap_or_default()
}

/// Marks the first stretch that differs from `other`. None for a row past the end.
fn line(sign: char, number: usize, row: &[u8], other: &[u8]) -> Option<DiffLine> {
    let start = common_prefix(row, other);
    let end = (start..row.len()).find(|at| row.get(*at) == other.get(*at));
    let end = end.unwrap_or(row.len());
    let marked = hex(&row[start..end]);
    let gap = if marked.is_empty() { "" } else { " " };
    (!row.is_empty()).then(|| DiffLine {
        sign,
        before: format!("{:08x} {}{gap}", number * ROW_BYTES, hex(&row[..start])),
        marked: marked.trim_start().into(),
        after: hex(&row[end..]),
        as_printed: None,
    })
}

/// Each byte follows a space.
fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!(" {byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(expected: &[u8], got: &[u8]) -> Vec<String> {
        let (_, diff) = compare_bytes(expected, got).unwrap();
        let lines = diff.lines.iter();
        lines
            .map(|it| format!("{}{}[{}]{}", it.sign, it.before, it.marked, it.after))
            .collect()
    }

    #[test]
    fn the_differing_bytes_are_marked() {
        assert_eq!(
            drawn(b"\0\x01\x02\x03", b"\0\xff\xfe\x03"),
            ["-00000000  00 [01 02] 03", "+00000000  00 [ff fe] 03"]
        );
        assert_eq!(drawn(b"\0", b""), ["-00000000  [00]"]);
    }

    #[test]
    fn a_long_file_shows_four_rows_and_counts_the_rest() {
        let (mismatch, diff) = compare_bytes(&[0; 160], &[0; 40]).unwrap();
        assert_eq!((mismatch.offset, mismatch.got), (40, None));
        let signs = String::from_iter(diff.lines.iter().map(|line| line.sign));
        assert_eq!((signs.as_str(), diff.omitted_expected_lines), (" -+--", 5));
    }
}
