//! Finds a column by a part of its title.

use crate::grading::table::{Table, simplified};

/// The column whose title holds `part`, if exactly one of `among` does.
pub fn only_column_titled(table: Table, among: &[usize], part: &str) -> Option<usize> {
    let part = simplified(part);
    if part.is_empty() {
        return None;
    }
    let mut fitting = among.to_vec();
    fitting.retain(|&column| is_titled(&table.header[column], &part));
    match fitting[..] {
        [only] => Some(only),
        _ => None,
    }
}

pub fn titles<'a>(table: Table<'a>, columns: &[usize]) -> Vec<&'a String> {
    columns.iter().map(|&it| &table.header[it]).collect()
}

/// `HW 1 (5501)` goes by a part of its name, or by the whole of what is in brackets.
fn is_titled(title: &str, part: &str) -> bool {
    let name = title.rsplit_once('(').map_or(title, |(name, _)| name);
    holds_part(&simplified(name), part) || title.ends_with(&format!("({part})"))
}

/// `hw1` is not a part of `hw10`.
fn holds_part(name: &str, part: &str) -> bool {
    name.match_indices(part)
        .map(|(at, _)| &name[at + part.len()..])
        .any(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
}
