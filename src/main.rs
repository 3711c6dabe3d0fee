//! The `judge` binary: the library, and the workspace that `judge init` writes.

use include_dir::{Dir, DirEntry, include_dir};
use std::path::{Path, PathBuf};

// These are embedded here and not in the library, so that editing a case does not rebuild that.
static PROBLEMS: Dir = include_dir!("$CARGO_MANIFEST_DIR/problems");
static CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");

fn starter_workspace() -> Vec<(PathBuf, &'static [u8])> {
    let mut files = vec![("runner.toml".into(), &include_bytes!("../runner.toml")[..])];
    let mut folders = vec![("problems", &PROBLEMS), ("cases", &CASES)];
    while let Some((top, folder)) = folders.pop() {
        for entry in folder.entries() {
            match entry {
                DirEntry::Dir(inner) => folders.push((top, inner)),
                DirEntry::File(file) => {
                    files.push((Path::new(top).join(file.path()), file.contents()))
                }
            }
        }
    }
    files
}

fn main() -> std::process::ExitCode {
    minijudge::main(starter_workspace)
}
