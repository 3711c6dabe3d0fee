//! What is known of a class before its download is opened.

use crate::language::Languages;
use std::collections::HashSet;

/// What helps to tell a student's name from a problem's, and code from other files.
pub struct ClassClues<'a> {
    pub languages: &'a Languages,
    /// The roster's names and ids.
    pub known: &'a [String],
    /// The same in lower case.
    pub known_in_lower_case: HashSet<String>,
    /// Whether a file's name says which problem it is for.
    pub names_problem: &'a dyn Fn(&str) -> bool,
    /// How many problems are being graded.
    pub problem_count: usize,
}

impl ClassClues<'_> {
    pub(super) fn is_on_roster(&self, name: &str) -> bool {
        self.known_in_lower_case.contains(&name.to_lowercase())
    }

    pub(super) fn has_several_problems(&self) -> bool {
        self.problem_count > 1
    }
}
