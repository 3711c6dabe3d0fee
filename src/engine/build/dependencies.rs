//! The files that a compiler read from outside the submission, such as a course's header.
//!
//! gcc and clang list them when their environment asks them to, whatever the command is.

use super::fingerprint;
use crate::engine::memo::Memo;
use crate::error::{Result, bail};
use crate::files;
use crate::model::MIB;
use crate::stored::digest;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

/// Hidden, so that they are no part of the build.
const GCC_LIST: &str = ".read-by-gcc";
const CLANG_LIST: &str = ".read-by-clang";
const MAX_LIST_BYTES: u64 = 16 * MIB;

/// The environment that asks for a list.
pub const ASK_FOR_LIST: [(&str, &str); 3] = [
    ("SUNPRO_DEPENDENCIES", GCC_LIST),
    ("CC_PRINT_HEADERS", "1"),
    ("CC_PRINT_HEADERS_FILE", CLANG_LIST),
];

/// What a compiler said that it read.
#[derive(Default)]
pub struct ReadList {
    /// Absolute paths. The submission's own files are in the build's key already.
    pub files: BTreeSet<String>,
    /// For how many source files the list is known to be whole.
    pub whole_units: usize,
}

impl ReadList {
    pub fn left_in(scratch: &Path) -> Self {
        let [rules, lines] = [GCC_LIST, CLANG_LIST].map(|name| {
            let bytes = files::read(&scratch.join(name), MAX_LIST_BYTES).unwrap_or_default();
            String::from_utf8_lossy(&bytes).into_owned()
        });
        let mut list = Self::from_make_rules(&rules);
        list.files.extend(lines.lines().map(String::from));
        list.files.retain(|path| path.starts_with('/'));
        list
    }

    /// gcc writes a rule for each source file, unless a missing header stopped it.
    fn from_make_rules(rules: &str) -> Self {
        // NUL stands in for a space within a name, since no name has one.
        let rules = rules.replace("\\\n", " ").replace("\\ ", "\0");
        let rules = rules.replace("\\#", "#").replace("$$", "$");
        let names = rules.split([' ', '\n']);
        Self {
            files: names.map(|name| name.replace('\0', " ")).collect(),
            whole_units: rules.lines().count(),
        }
    }
}

/// Files, as they were when a compiler read them.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Dependencies {
    /// One on each line. A C++ program has hundreds.
    paths: String,
    /// Of the paths and their content.
    pub digest: String,
}

impl Dependencies {
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.paths.lines()
    }
}

/// Looks at each file, and at each set of them, only once. A class shares most of its headers.
#[derive(Default)]
pub struct DependencyCheck {
    files: Memo<String, FirstSight>,
    sets: Memo<String, Arc<Dependencies>>,
}

/// A file as it was when this judge first looked at it.
#[derive(Clone)]
struct FirstSight {
    stamp: String,
    fingerprint: String,
}

impl DependencyCheck {
    /// What a compiler read that was `started` then. Fails if that may not be what earlier builds
    /// of this judge read, since a class would be judged by two versions of one header.
    pub fn record(
        &self,
        files: &BTreeSet<String>,
        started: SystemTime,
    ) -> Result<Arc<Dependencies>> {
        let recorded = self.as_they_are(Vec::from_iter(files.iter().cloned()).join("\n"));
        for path in files {
            let is_as_first_seen =
                self.first_sight(path).stamp == fingerprint::stamp(path.as_ref());
            if !is_as_first_seen || has_changed_since(path, started) {
                bail!("{path} changed while the judge was running; run the same command again");
            }
        }
        Ok(recorded)
    }

    /// The same set, shared with its other users, if none of its files has changed.
    pub fn if_unchanged(&self, then: &Dependencies) -> Option<Arc<Dependencies>> {
        Some(self.as_they_are(then.paths.clone())).filter(|now| now.digest == then.digest)
    }

    fn as_they_are(&self, paths: String) -> Arc<Dependencies> {
        self.sets.get(paths.clone(), || {
            let prints: Vec<_> = paths
                .lines()
                .map(|it| (it, self.first_sight(it).fingerprint))
                .collect();
            let digest = digest(&prints);
            Arc::new(Dependencies { paths, digest })
        })
    }

    fn first_sight(&self, path: &str) -> FirstSight {
        self.files.get(path.into(), || FirstSight {
            stamp: fingerprint::stamp(path.as_ref()),
            fingerprint: fingerprint::of_file(path.as_ref()),
        })
    }
}

fn has_changed_since(path: &str, time: SystemTime) -> bool {
    let Ok(file) = Path::new(path).metadata() else {
        return false;
    };
    let since_epoch = Duration::new(file.ctime().max(0) as u64, file.ctime_nsec() as u32);
    // A time that is yet to come is a file server's wrong clock, and no edit.
    (time..=SystemTime::now()).contains(&(SystemTime::UNIX_EPOCH + since_epoch))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_lists_give_the_files_from_outside() {
        let scratch = tempfile::tempdir().unwrap();
        let rules = "a.o: /usr/a.h \\\n /my\\ course/c\\#$$.h own.h\nb.o: /usr/a.h /課程/b.h\n";
        std::fs::write(scratch.path().join(GCC_LIST), rules).unwrap();
        std::fs::write(scratch.path().join(CLANG_LIST), "./own.h\n/x y.h\n").unwrap();
        let list = ReadList::left_in(scratch.path());
        assert_eq!(
            Vec::from_iter(list.files),
            ["/my course/c#$.h", "/usr/a.h", "/x y.h", "/課程/b.h"]
        );
        assert_eq!(list.whole_units, 2);
    }

    #[test]
    fn an_edit_after_or_during_a_build_outdates_it() {
        let header = tempfile::NamedTempFile::new().unwrap();
        let files = BTreeSet::from([header.path().display().to_string()]);
        let recorded = DependencyCheck::default()
            .record(&files, SystemTime::now())
            .unwrap();
        assert!(DependencyCheck::default().if_unchanged(&recorded).is_some());

        let started = SystemTime::now() - Duration::from_secs(1);
        std::fs::write(header.path(), "edited").unwrap();
        assert!(DependencyCheck::default().if_unchanged(&recorded).is_none());
        assert!(DependencyCheck::default().record(&files, started).is_err());
    }

    #[test]
    fn an_edit_between_two_builds_of_one_judge_fails_the_second() {
        let header = tempfile::NamedTempFile::new().unwrap();
        let files = BTreeSet::from([header.path().display().to_string()]);
        let check = DependencyCheck::default();
        check.record(&files, SystemTime::now()).unwrap();
        std::fs::write(header.path(), "edited").unwrap();
        assert!(check.record(&files, SystemTime::now()).is_err());
    }
}
