//! A new problem that runs at once.

use crate::error::{Result, error};
use crate::problem::{Draft, Workspace};
use include_dir::{Dir, DirEntry, File, include_dir};

/// A folder for each kind, which holds `problem/` and perhaps `cases/`.
static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/authoring/templates");

/// A kind of assignment. Each is named like its folder of templates.
#[derive(Debug, Clone, Copy, clap::ValueEnum)]
pub enum ProblemKind {
    /// A program that reads stdin and prints to stdout
    Plain,
    /// A program with arguments, an exit code and messages on stderr
    Arguments,
    /// A program that reads and writes files
    Files,
    /// A function in C, built with your driver
    Function,
    /// Several files of C, built by your Makefile
    Makefile,
    /// Functions in C that must free what they allocate
    Memory,
    /// Functions in Python, with tests in unittest
    Unittest,
    /// A class in Python, with tests in pytest
    Pytest,
    /// A class in Java, with tests in JUnit 5
    Junit,
    /// Functions in C, with tests that report in TAP
    Tap,
    /// A program that may print prompts around its answer
    Prompts,
    /// A program that must use recursion, and no loop
    Rules,
    /// A program that talks to an interactor
    Interactive,
}

pub fn new_problem(workspace: &Workspace, id: &str, kind: ProblemKind) -> Result<()> {
    let draft = Draft::new(workspace, id)?;
    let name = clap::ValueEnum::to_possible_value(&kind).map(|it| it.get_name().to_owned());
    let name = name.ok_or_else(|| error!("there is no template for this kind"))?;
    for (path, content) in files_below(&format!("{name}/problem")) {
        draft.add_file(&path, content)?;
    }
    for (path, content) in files_below(&format!("{name}/cases")) {
        draft.add_case_file(&path, content)?;
    }
    draft.install()
}

/// Each with its path from `folder`.
fn files_below(folder: &str) -> Vec<(String, &'static [u8])> {
    let mut found: Vec<&File> = Vec::new();
    let mut waiting = Vec::from_iter(TEMPLATES.get_dir(folder));
    while let Some(inner) = waiting.pop() {
        for entry in inner.entries() {
            match entry {
                DirEntry::Dir(deeper) => waiting.push(deeper),
                DirEntry::File(file) => found.push(file),
            }
        }
    }
    let mut files = Vec::new();
    for file in found {
        let path = file.path().strip_prefix(folder).unwrap_or(file.path());
        files.push((path.to_string_lossy().into_owned(), file.contents()));
    }
    files
}
