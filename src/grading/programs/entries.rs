//! Which of a student's files each start a program.

use super::imports::ImportGraph;
use super::problem_names::ProblemNames;
use crate::language::{SourceLayout, is_auxiliary};
use crate::text;

/// The places in `graph` of the files that start a program.
pub fn find_entries(graph: &ImportGraph, problems: &ProblemNames) -> Vec<usize> {
    let (mut entries, mut rest): (Vec<usize>, Vec<usize>) = (0..graph.files.len())
        .filter(|&file| !graph.files[file].is_header)
        .partition(|&file| is_entry(graph, file));
    // Code with no start is still judged, so that the student sees what the compiler says.
    if entries.is_empty() && !rest.is_empty() {
        entries.push(rest.remove(0));
    }
    let taken: Vec<Vec<usize>> = entries
        .iter()
        .map(|&entry| problems.in_name(graph.files[entry].base_name()))
        .collect();
    for file in rest {
        // A file named for another problem is that problem's program, even unfinished or imported.
        let named = problems.in_name(graph.files[file].base_name());
        if is_another_problem(&named, &taken) && !is_library(graph, file) {
            entries.push(file);
        }
    }
    entries
}

fn is_entry(graph: &ImportGraph, file: usize) -> bool {
    let name = graph.files[file].base_name();
    if graph.language.layout == SourceLayout::Entry {
        !is_auxiliary(name) && (stem_of(name) == "main" || !is_imported(graph, file))
    } else {
        graph.files[file].defines_main && !is_imported(graph, file)
    }
}

/// A test that imports a program does not make it a library.
fn is_imported(graph: &ImportGraph, file: usize) -> bool {
    let mut importers = graph.files.iter();
    importers.any(|by| by.imports.contains(&file) && !is_auxiliary(by.base_name()))
}

/// `taken` holds the problems that each entry names. An entry that names none could be for any.
fn is_another_problem(named: &[usize], taken: &[Vec<usize>]) -> bool {
    let mut taken = taken.iter();
    !named.is_empty() && taken.all(|theirs| !theirs.is_empty() && theirs != named)
}

/// Whether a file only serves others: it is a test or the like, or has a header of its own name.
fn is_library(graph: &ImportGraph, file: usize) -> bool {
    let name = graph.files[file].base_name();
    let mut others = (0..graph.files.len()).filter(|&other| other != file);
    is_auxiliary(name)
        || others.any(|other| stem_of(graph.files[other].base_name()) == stem_of(name))
}

fn stem_of(name: &str) -> &str {
    text::split_extension(name).0
}
