//! Finds a table's columns by their headings.

use super::cells::simplified;
use super::headings::is_called;

/// A header and the rows below it. A row may be shorter or longer than the header.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub header: &'a [String],
    pub rows: &'a [Vec<String>],
}

impl Table<'_> {
    /// The column for the first of `names` that the table has.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.column_called(name))
    }

    /// A column for each of `names` that the table has, in their order.
    pub fn columns(&self, names: &[&str]) -> Vec<usize> {
        let names = names.iter();
        names.filter_map(|name| self.column_called(name)).collect()
    }

    /// The column with a heading that the teacher typed.
    pub fn column_headed(&self, typed: &str) -> Option<usize> {
        let exact = self.header.iter().position(|it| it.trim() == typed.trim());
        let name = Some(simplified(typed)).filter(|name| !name.is_empty());
        exact.or_else(|| self.column_called(&name?))
    }

    /// Lists that were pasted together repeat their header.
    pub fn is_header(&self, row: &[String]) -> bool {
        row.starts_with(self.header)
    }

    /// The place that a column would have if it were added.
    pub fn new_column(&self) -> usize {
        self.header.len()
    }

    fn column_called(&self, name: &str) -> Option<usize> {
        let mut headings = self.header.iter();
        headings.position(|heading| is_called(heading, name))
    }
}
