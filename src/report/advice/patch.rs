//! A repair, as "change this line to this".

use crate::report::style::{BOLD, DIM, Screen};
use crate::report::words::{Catalog, say};
use crate::text;

/// Lines that give way to others. Either may be empty.
struct Change<'a> {
    file: &'a str,
    /// Of the first line that goes, or that the new ones come before.
    line: usize,
    old: Vec<&'a str>,
    new: Vec<&'a str>,
}

/// `diff` is a unified one. Line numbers are those of the file as it was handed in.
pub fn draw(screen: &mut Screen, diff: &str, catalog: &Catalog) {
    screen.line(BOLD, say!(catalog, "patch-passes"));
    for change in changes(diff) {
        let id = match (change.old.len(), change.new.len()) {
            (0, _) if change.line <= 1 => "patch-add-at-top",
            (0, _) => "patch-add",
            (_, 0) => "patch-delete",
            (1, _) => "patch-change-line",
            _ => "patch-change-lines",
        };
        let (file, before) = (text::visible(change.file), change.line.saturating_sub(1));
        screen.line(DIM, say!(catalog, id, file = file, line = before));
        screen.numbered(change.line, &change.old);
        if !change.old.is_empty() && !change.new.is_empty() {
            screen.line(DIM, say!(catalog, "patch-to"));
        }
        screen.numbered(change.line, &change.new);
    }
}

fn changes(diff: &str) -> Vec<Change<'_>> {
    let mut changes: Vec<Change> = Vec::new();
    let mut file = "";
    // The number of the next old line, and of the first after the hunk.
    let (mut next, mut end) = (0, 0);
    for line in diff.lines() {
        // Within a hunk, `--- x` is the line `-- x` going.
        if let Some(name) = line.strip_prefix("--- ").filter(|_| next >= end) {
            (file, next, end) = (name.trim_end_matches('\t'), 0, 0);
        } else if let Some((start, length)) = old_range(line) {
            next = start + usize::from(length == 0);
            end = next + length;
        } else if line.is_empty() || line.starts_with(' ') {
            next += 1;
        } else if next > 0 && line.starts_with(['-', '+']) {
            let last = changes.last();
            if !last.is_some_and(|it| it.file == file && it.line + it.old.len() == next) {
                changes.push(Change {
                    file,
                    line: next,
                    old: Vec::new(),
                    new: Vec::new(),
                });
            }
            let index = changes.len() - 1;
            let code = line[1..].trim_start_matches('\u{feff}');
            if line.starts_with('-') {
                changes[index].old.push(code);
                next += 1;
            } else {
                changes[index].new.push(code);
            }
        }
    }
    changes
}

/// The start and the length in `@@ -3,2 +3,4 @@`.
fn old_range(header: &str) -> Option<(usize, usize)> {
    let range = header.strip_prefix("@@ -")?.split(' ').next()?;
    let (start, length) = range.split_once(',').unwrap_or((range, "1"));
    Some((start.parse().ok()?, length.parse().ok()?))
}
