//! Work that is no whole program: the functions and classes that a driver or unit tests ask for.
//! It is known by what it defines, since it has no `main` to start from.

use super::finder::ProgramFinder;
use super::imports::ImportGraph;
use super::paths::{Nearness, folder_of};
use crate::grading::download::reads_input;
use crate::harness::Side;
use crate::model::Leftover;
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// The files that together supply what a problem asks for.
pub struct Part {
    /// Places in the graph, the most telling first.
    pub files: Vec<usize>,
    /// By its place among those being graded.
    problem: usize,
    /// What they have of all that it asks for.
    names: BTreeSet<String>,
}

struct Supplier {
    file: usize,
    names: BTreeSet<String>,
}

impl ProgramFinder {
    pub(super) fn parts(&self, graph: &ImportGraph) -> Vec<Part> {
        let mut parts = Vec::new();
        for (problem, side) in self.sides(graph) {
            let suppliers = self.suppliers(graph, problem, side);
            parts.extend(teams_among(&suppliers, graph, problem));
        }
        parts
    }

    /// The problems that `parts`, which all start at one file, are surely for. None where only the
    /// samples can tell: two ask for one name, or the file may be a whole program for a third.
    pub(super) fn problems_supplied(&self, graph: &ImportGraph, parts: &[&Part]) -> Vec<usize> {
        let Some(read) = parts.first().map(|part| graph.files[part.files[0]]) else {
            return Vec::new();
        };
        let mut names = BTreeSet::new();
        let mut all = parts.iter().flat_map(|part| &part.names);
        let are_distinct = all.all(|name| names.insert(name));
        let may_be_whole = (read.defines_main || reads_input(&read.text))
            && self.problems.in_path(read.path()).is_empty()
            && self.harnesses.iter().any(|it| it.takes_whole_programs());
        let problems = parts.iter().map(|part| part.problem);
        problems.filter(|_| are_distinct && !may_be_whole).collect()
    }

    /// Whether a program is only the student's own driver for one of the files `in_parts`.
    pub(super) fn only_tries(
        &self,
        graph: &ImportGraph,
        members: &[usize],
        entry: usize,
        in_parts: &[usize],
    ) -> bool {
        let read = graph.files[entry];
        let uses_a_part = members.iter().any(|it| in_parts.contains(it))
            || self
                .sides(graph)
                .any(|(_, side)| !in_parts.is_empty() && side.is_tried_by(&read.text));
        uses_a_part && !self.names_a_whole_program(graph, entry)
    }

    /// Whether a file is the student's copy of a teacher's, and its name tells of no other problem.
    pub(super) fn is_provided(&self, graph: &ImportGraph, file: usize) -> bool {
        let read = graph.files[file];
        let named = self.problems.in_path(read.path());
        self.sides(graph).any(|(problem, side)| {
            side.is_copy(read.path(), &read.text) && (named.is_empty() || named.contains(&problem))
        })
    }

    /// The files beside `entry` that a Makefile names with it, and so needs even if unused.
    pub(super) fn made_with(&self, graph: &ImportGraph, entry: usize) -> Vec<usize> {
        let path = graph.files[entry].path();
        let sides = self.harnesses.iter().flat_map(|it| it.side(graph.language));
        let sides = Vec::from_iter(sides.filter(|side| side.makes(path)));
        let mut files = Vec::from_iter(0..graph.files.len());
        files.retain(|&file| {
            let read = graph.files[file];
            !read.defines_main
                && folder_of(read.path()) == folder_of(path)
                && sides.iter().any(|side| side.makes(read.path()))
        });
        files
    }

    /// Whether a path is named for a problem that takes a whole program.
    fn names_a_whole_program(&self, graph: &ImportGraph, file: usize) -> bool {
        let mut named = self.problems.in_path(graph.files[file].path());
        named.retain(|named| !self.sides(graph).any(|(problem, _)| problem == *named));
        !named.is_empty()
    }

    fn sides(&self, graph: &ImportGraph) -> impl Iterator<Item = (usize, &Side)> {
        let sides = self
            .harnesses
            .iter()
            .map(|it| it.side_for_name(graph.language));
        let sides = sides
            .enumerate()
            .filter_map(|(place, it)| Some((place, it?)));
        sides.filter(|(_, side)| side.takes_a_part())
    }

    /// From the likeliest. Where no file has the right names, those that nearly do or are named for
    /// the problem are judged, so that the student learns what they lack.
    fn suppliers(&self, graph: &ImportGraph, problem: usize, side: &Side) -> Vec<Supplier> {
        let (mut suppliers, mut attempts) = (Vec::new(), Vec::new());
        for (file, read) in graph.files.iter().enumerate() {
            let named = self.problems.in_path(read.path());
            if !may_supply(graph, file) || !(named.is_empty() || named.contains(&problem)) {
                continue;
            }
            let names = side.supplied_by(read.path(), &read.text);
            if !names.is_empty() {
                suppliers.push(Supplier { file, names });
            } else if (named == [problem] || side.is_nearly_supplied_by(&read.text))
                && !side.is_copy(read.path(), &read.text)
            {
                attempts.push(Supplier { file, names });
            }
        }
        if suppliers.is_empty() {
            suppliers = attempts;
        }
        suppliers.sort_by_key(|it| (graph.files[it.file].leftover, Reverse(it.names.len())));
        suppliers
    }
}

/// A header does only by itself, as a template is handed in.
fn may_supply(graph: &ImportGraph, file: usize) -> bool {
    let read = graph.files[file];
    let is_included = graph.imports.iter().any(|it| it.contains(&file));
    let only_serves = graph.is_header(file) && (is_included || read.language.is_some());
    read.leftover.is_none_or(Leftover::may_be_the_work) && !only_serves
}

/// Files that define different things belong together, and those that define the same are rivals.
fn teams_among(suppliers: &[Supplier], graph: &ImportGraph, problem: usize) -> Vec<Part> {
    let mut teams: Vec<Part> = Vec::new();
    for first in suppliers {
        if teams.iter().any(|team| team.files.contains(&first.file)) {
            continue;
        }
        let path = graph.files[first.file].path();
        let mut others = Vec::from_iter(suppliers);
        others.sort_by_key(|it| Reverse(Nearness::between(path, graph.files[it.file].path())));
        let (mut files, mut names) = (vec![first.file], first.names.clone());
        for other in others {
            if other.file != first.file && other.names.is_disjoint(&names) {
                files.push(other.file);
                names.extend(other.names.iter().cloned());
            }
        }
        teams.push(Part {
            files,
            problem,
            names,
        });
    }
    teams
}
