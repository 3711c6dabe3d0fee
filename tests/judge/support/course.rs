//! The exercises of examples/course, to try solutions on.

use super::{Desk, REPOSITORY, Ran};
use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The text of a file below examples/course/problems.
pub fn example(name: &str) -> String {
    fs::read_to_string(format!("{REPOSITORY}/examples/course/problems/{name}")).unwrap()
}

impl Desk {
    /// A copy of examples/course.
    pub fn examples() -> Self {
        Self::copy_of("examples/course")
    }

    /// Saves `files` in a new folder, and tests that on `problem`.
    pub fn solve(&self, problem: &str, files: &[(&str, &str)]) -> Ran {
        static FOLDERS: AtomicUsize = AtomicUsize::new(0);
        let folder = format!("work{}", FOLDERS.fetch_add(1, Ordering::Relaxed));
        self.write_all(&folder, files);
        let report = format!("{folder}.json");
        let ran = self.judge(&format!("test -p {problem} {folder} --json {report}"));
        ran.with_report(fs::read_to_string(self.path(&report)).ok())
    }
}
