//! What is known of a class before its download is opened.

use crate::language::Languages;

/// What helps to tell a student's name from a problem's, and code from other files.
pub struct ClassClues<'a> {
    pub languages: &'a Languages,
    /// The roster's names and ids.
    pub known: &'a [String],
    /// Whether a file's name says which problem it is for.
    pub names_problem: &'a dyn Fn(&str) -> bool,
    /// How many problems are being graded.
    pub problem_count: usize,
}

impl ClassClues<'_> {
    pub(super) fn is_on_roster(&self, name: &str) -> bool {
        let mut known = self.known.iter();
        known.any(|known| known.eq_ignore_ascii_case(name))
    }

    pub(super) fn has_several_problems(&self) -> bool {
        self.problem_count > 1
    }
}
