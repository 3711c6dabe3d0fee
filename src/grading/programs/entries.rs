//! Which of a student's files each start a program.

use super::imports::ImportGraph;
use super::problem_names::ProblemNames;
use super::sources::ReadFile;
use crate::grading::download::reads_input;
use crate::language::{SourceLayout, Syntax, is_auxiliary, is_package_file};
use crate::model::Leftover;

/// How the lines at the top level of a Python module start, where they only define things.
const DEFINITION_STARTS: &[&str] = &["def ", "class ", "import ", "from ", "@", "\"", ")"];

/// A file that starts a program.
pub struct Entry {
    /// Its place in the graph.
    pub file: usize,
    pub leftover: Option<Leftover>,
}

pub fn find_entries(graph: &ImportGraph, problems: &ProblemNames) -> Vec<Entry> {
    let (starts, mut rest): (Vec<usize>, Vec<usize>) = (0..graph.files.len())
        .filter(|&file| !graph.is_header(file))
        .partition(|&file| is_entry(graph, file));
    let mut entries = Vec::from_iter(starts.into_iter().map(|file| entry(graph, file)));
    // Code with no start is still judged, so that the student sees what the compiler says.
    rest.sort_by_key(|&file| graph.files[file].leftover);
    if entries.is_empty() && !rest.is_empty() {
        let file = rest.remove(0);
        let leftover = graph.files[file].leftover.max(Some(Leftover::NoStart));
        entries.push(Entry { file, leftover });
    }
    let likeliest = entries.iter().map(|entry| entry.leftover).min();
    let taken: Vec<Vec<usize>> = entries
        .iter()
        .filter(|entry| Some(entry.leftover) == likeliest)
        .map(|entry| problems.in_path(graph.files[entry.file].base_name()))
        .collect();
    for file in rest {
        // A file named for another problem is that problem's program, even unfinished or imported.
        let named = problems.in_path(graph.files[file].base_name());
        if is_another_problem(&named, &taken) && !is_library(graph, file) {
            entries.push(entry(graph, file));
        } else if can_run_alone(graph, file) {
            let leftover = Some(Leftover::Imported);
            entries.push(Entry { file, leftover });
        }
    }
    entries
}

/// For a file that another imports.
fn can_run_alone(graph: &ImportGraph, file: usize) -> bool {
    let read = graph.files[file];
    if is_auxiliary(read.path()) || !read.leftover.is_none_or(Leftover::may_be_the_work) {
        false
    } else if graph.language.syntax == Syntax::Python {
        !only_defines(read) && (reads_input(&read.text) || read.text.contains("__main__"))
    } else {
        graph.language.layout == SourceLayout::Entry && reads_input(&read.text)
    }
}

fn entry(graph: &ImportGraph, file: usize) -> Entry {
    let read = graph.files[file];
    let is_module = graph.language.layout == SourceLayout::Entry;
    let leftover = match read.leftover {
        None if is_module && is_auxiliary(read.base_name()) => Some(Leftover::NamedAsTest),
        None if graph.language.syntax == Syntax::Python && only_defines(read) => {
            Some(Leftover::NoStart)
        }
        known => known,
    };
    Entry { file, leftover }
}

fn only_defines(module: &ReadFile) -> bool {
    let masked = Syntax::Python.mask(&module.text);
    let mut top_level = masked.lines().filter(|line| !line.starts_with([' ', '\t']));
    top_level.all(|line| line.is_empty() || DEFINITION_STARTS.iter().any(|it| line.starts_with(it)))
}

fn is_entry(graph: &ImportGraph, file: usize) -> bool {
    let read = graph.files[file];
    if graph.language.layout == SourceLayout::Entry {
        // Among several modules, staging would never start at one that is named as a test.
        let serves = is_package_file(read.path())
            || (is_auxiliary(read.path()) && !graph.imports[file].is_empty());
        !serves && (read.stem() == "main" || !is_imported(graph, file))
    } else {
        read.defines_main && !is_imported(graph, file)
    }
}

/// A test or a scratch file that imports a program does not make it a library.
fn is_imported(graph: &ImportGraph, file: usize) -> bool {
    let importers = graph.files.iter().zip(&graph.imports);
    importers
        .filter(|(by, imports)| imports.contains(&file) && !is_auxiliary(by.base_name()))
        .any(|(by, _)| by.leftover <= graph.files[file].leftover)
}

/// `taken` holds the problems that each entry names. An entry that names none could be for any.
fn is_another_problem(named: &[usize], taken: &[Vec<usize>]) -> bool {
    let mut taken = taken.iter();
    !named.is_empty() && taken.all(|theirs| !theirs.is_empty() && theirs != named)
}

/// Whether a file only serves others: it is a test or the like, or has a header of its own name.
fn is_library(graph: &ImportGraph, file: usize) -> bool {
    let read = graph.files[file];
    let mut others = (0..graph.files.len()).filter(|&other| other != file);
    is_auxiliary(read.base_name()) || others.any(|other| graph.files[other].stem() == read.stem())
}
