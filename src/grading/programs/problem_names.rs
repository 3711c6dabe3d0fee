//! Which problems the name of a student's file points to.

use super::numbers::Numbers;
use crate::language::without_txt;
use crate::problem::{Problem, Workspace};
use crate::text;

/// An id of no more digits than this is also any day, month or version.
const MAX_VAGUE_DIGITS: usize = 2;

/// What the files for one problem may be called.
pub struct ProblemName {
    /// In lower case.
    pub id: String,
    /// The `files` of its problem.toml.
    patterns: Vec<String>,
    numbers: Numbers,
}

impl ProblemName {
    pub fn new(id: &str, patterns: Vec<String>) -> Self {
        Self {
            id: id.to_lowercase(),
            patterns,
            numbers: Numbers::of(id),
        }
    }

    fn fits(&self, name: &str, lower_stem: &str) -> bool {
        let is_vague = self.numbers.is_bare() && self.id.len() <= MAX_VAGUE_DIGITS;
        let mut patterns = self.patterns.iter();
        lower_stem == self.id
            || (!is_vague && holds_word(lower_stem, &self.id))
            || patterns.any(|pattern| text::glob(pattern, name))
    }
}

/// A problem is known by its place in `all`.
pub struct ProblemNames {
    /// The graded problems in their order, and then the workspace's others. Those are known so
    /// that last week's program is not taken for this week's.
    pub all: Vec<ProblemName>,
    /// How many are graded.
    pub graded: usize,
}

impl ProblemNames {
    pub fn new(workspace: &Workspace, graded: &[Problem]) -> Self {
        let mut all = Vec::new();
        for problem in graded {
            all.push(ProblemName::new(&problem.id, problem.file_patterns.clone()));
        }
        for id in workspace.problem_ids().unwrap_or_default() {
            if graded.iter().any(|problem| problem.id == id) {
                continue;
            }
            // A broken problem that is not being graded must not stop the grading.
            let other = workspace.problem(&id, &Default::default());
            let patterns = other.map(|it| it.file_patterns).unwrap_or_default();
            all.push(ProblemName::new(&id, patterns));
        }
        let graded = graded.len();
        Self { all, graded }
    }

    /// The problems that a path names, in any way.
    pub fn in_path(&self, path: &str) -> Vec<usize> {
        match self.by_number(path) {
            Some(problem) => vec![problem],
            None => self.by_id(path),
        }
    }

    /// The same, but for a bare number, which on a folder or an archive may be a student's.
    pub fn in_words(&self, path: &str) -> Vec<usize> {
        if numbers_in(path).iter().any(Numbers::is_bare) {
            return self.by_id(path);
        }
        self.in_path(path)
    }

    /// Those whose id or pattern is in the innermost part of the path that has any.
    pub fn by_id(&self, path: &str) -> Vec<usize> {
        // The whole path comes last, for a pattern that has a `/` in it.
        let parts = path.rsplit('/').chain([path]);
        let mut named = parts.map(|part| self.with_id_in(part));
        named.find(|it| !it.is_empty()).unwrap_or_default()
    }

    /// The one graded problem that the path has the number of, where no id settles it.
    pub fn by_number(&self, path: &str) -> Option<usize> {
        let named = self.by_id(path);
        if named.iter().any(|&problem| problem < self.graded) {
            return None;
        }
        let mut parts = numbers_in(path);
        // `ex2/1.c` is for the second problem.
        parts.sort_by_key(Numbers::is_bare);
        let mut possible = Vec::from_iter(0..self.graded);
        possible.retain(|&it| {
            !parts
                .iter()
                .any(|part| part.contradicts(&self.all[it].numbers))
        });
        for part in &parts {
            let mut fitting = possible.clone();
            fitting.retain(|&problem| part.fits(&self.all[problem].numbers));
            match fitting[..] {
                [] if !part.counts_problems() => {}
                [only] if named.iter().all(|&it| self.is_short_for(it, only)) => return Some(only),
                _ => return None,
            }
        }
        None
    }

    /// Whether the path has the number of a problem that is not graded, as `ex7.c` may.
    pub fn has_another_number(&self, path: &str) -> bool {
        self.in_path(path).is_empty() && numbers_in(path).iter().any(Numbers::counts_problems)
    }

    /// As `ex01` is for `lab03-ex01`.
    fn is_short_for(&self, short: usize, long: usize) -> bool {
        let (short, long) = (&self.all[short].numbers, &self.all[long].numbers);
        short.fits(long) && !short.contradicts(long)
    }

    /// For the name of one file or folder. `lab03-ex01.c` does not name `ex01` as well.
    fn with_id_in(&self, name: &str) -> Vec<usize> {
        let stem = stem_of(name).to_lowercase();
        let mut fitting = Vec::from_iter(0..self.all.len());
        fitting.retain(|&problem| self.all[problem].fits(name, &stem));
        let mut longest = fitting.clone();
        longest.retain(|&problem| {
            let mut graded = fitting
                .iter()
                .filter(|&&it| it < self.graded && it != problem);
            !graded.any(|&other| holds_word(&self.all[other].id, &self.all[problem].id))
        });
        longest
    }
}

/// For each part of a path, from the innermost.
fn numbers_in(path: &str) -> Vec<Numbers> {
    let mut parts = path.rsplit('/');
    let file = parts.next().map(stem_of);
    let stems = file.into_iter().chain(parts.map(without_counter));
    stems.map(Numbers::of).collect()
}

fn stem_of(name: &str) -> &str {
    without_counter(text::split_extension(without_txt(name)).0)
}

/// A browser saves a second `main.c` as `main (1).c`.
fn without_counter(stem: &str) -> &str {
    let unclosed = stem.strip_suffix([')', '）']);
    match unclosed.and_then(|it| it.rsplit_once(['(', '（'])) {
        Some((plain, count)) if count.len() <= MAX_VAGUE_DIGITS && count.parse::<u8>().is_ok() => {
            plain.trim_end()
        }
        _ => stem,
    }
}

/// An id counts as a whole word only, or the problem `a` would claim main.c.
pub fn holds_word(text: &str, word: &str) -> bool {
    text.match_indices(word).any(|(at, _)| {
        !text[..at].ends_with(is_word_part) && !text[at + word.len()..].starts_with(is_word_part)
    })
}

fn is_word_part(c: char) -> bool {
    c.is_ascii_alphanumeric()
}
