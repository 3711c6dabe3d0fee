//! Which problems the name of a student's file points to.

use crate::language::without_txt;
use crate::problem::{Problem, Workspace};
use crate::text;

/// What the files for one problem may be called.
pub struct ProblemName {
    /// In lower case.
    pub id: String,
    /// The `files` of its problem.toml.
    pub patterns: Vec<String>,
}

impl ProblemName {
    fn of(problem: &Problem) -> Self {
        Self {
            id: problem.id.to_lowercase(),
            patterns: problem.file_patterns.clone(),
        }
    }

    fn fits(&self, name: &str, lower_stem: &str) -> bool {
        let mut patterns = self.patterns.iter();
        holds_word(lower_stem, &self.id) || patterns.any(|pattern| text::glob(pattern, name))
    }
}

/// The graded problems in their order, and then the workspace's others. Those are known so that
/// last week's program is not taken for this week's.
pub struct ProblemNames(pub Vec<ProblemName>);

impl ProblemNames {
    pub fn new(workspace: &Workspace, graded: &[Problem]) -> Self {
        let mut names: Vec<ProblemName> = graded.iter().map(ProblemName::of).collect();
        for id in workspace.problem_ids().unwrap_or_default() {
            if graded.iter().any(|problem| problem.id == id) {
                continue;
            }
            // A broken problem that is not being graded must not stop the grading.
            let other = workspace.problem(&id, &Default::default());
            names.push(ProblemName {
                id: id.to_lowercase(),
                patterns: other.map(|it| it.file_patterns).unwrap_or_default(),
            });
        }
        Self(names)
    }

    /// The places of the problems that a path names, by the innermost part of it that names any.
    pub fn in_path(&self, path: &str) -> Vec<usize> {
        // The whole path comes last, for a pattern that has a `/` in it.
        for part in path.rsplit('/').chain([path]) {
            let named = self.in_name(part);
            if !named.is_empty() {
                return named;
            }
        }
        Vec::new()
    }

    /// The same for the name of one file or folder.
    pub fn in_name(&self, name: &str) -> Vec<usize> {
        let stem = text::split_extension(without_txt(name)).0.to_lowercase();
        (0..self.0.len())
            .filter(|&problem| self.0[problem].fits(name, &stem))
            .collect()
    }
}

/// An id counts as a whole word only, or the problem `a` would claim main.c.
fn holds_word(text: &str, word: &str) -> bool {
    text.match_indices(word).any(|(at, _)| {
        !text[..at].ends_with(is_word_part) && !text[at + word.len()..].starts_with(is_word_part)
    })
}

fn is_word_part(c: char) -> bool {
    c.is_ascii_alphanumeric()
}
