//! Work that is no whole program: the functions and classes that a driver or unit tests ask for.
//! It is known by what it defines, since it has no `main` to start from.

use super::finder::ProgramFinder;
use super::imports::ImportGraph;
use super::paths::Nearness;
use crate::harness::Side;
use crate::model::Leftover;
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// The files that together supply what some problems ask for.
pub struct Part {
    /// Places in the graph, the most telling first.
    pub files: Vec<usize>,
    /// By their places among those being graded.
    pub problems: Vec<usize>,
}

struct Supplier {
    file: usize,
    names: BTreeSet<String>,
}

impl ProgramFinder {
    pub(super) fn parts(&self, graph: &ImportGraph) -> Vec<Part> {
        let mut parts: Vec<Part> = Vec::new();
        for (problem, side) in self.sides(graph) {
            let suppliers = self.suppliers(graph, problem, side);
            for files in teams_among(&suppliers, graph) {
                match parts.iter_mut().find(|part| part.files == files) {
                    Some(same) => same.problems.push(problem),
                    None => parts.push(Part {
                        files,
                        problems: vec![problem],
                    }),
                }
            }
        }
        parts
    }

    /// Whether a program is only a driver for one of the files `in_parts`: the student's own, or
    /// their copy of the teacher's.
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
        let is_provided = graph.files.len() > 1 && self.is_provided(graph, entry);
        is_provided || (uses_a_part && !self.names_a_whole_program(graph, entry))
    }

    /// Whether a file is the student's copy of a teacher's, and its name tells of no other problem.
    fn is_provided(&self, graph: &ImportGraph, file: usize) -> bool {
        let read = graph.files[file];
        let named = self.problems.in_path(read.path());
        self.sides(graph).any(|(problem, side)| {
            side.is_copy(read.path(), &read.text) && (named.is_empty() || named.contains(&problem))
        })
    }

    /// Whether a path is named for a problem that takes a whole program.
    fn names_a_whole_program(&self, graph: &ImportGraph, file: usize) -> bool {
        let mut named = self.problems.in_path(graph.files[file].path());
        named.retain(|named| !self.sides(graph).any(|(problem, _)| problem == *named));
        !named.is_empty()
    }

    fn sides(&self, graph: &ImportGraph) -> impl Iterator<Item = (usize, &Side)> {
        let sides = self.harnesses.iter().map(|it| it.side(graph.language));
        let sides = sides
            .enumerate()
            .filter_map(|(place, it)| Some((place, it?)));
        sides.filter(|(_, side)| side.takes_a_part())
    }

    /// From the likeliest.
    fn suppliers(&self, graph: &ImportGraph, problem: usize, side: &Side) -> Vec<Supplier> {
        let mut suppliers = Vec::new();
        for (file, read) in graph.files.iter().enumerate() {
            let named = self.problems.in_path(read.path());
            let names = side.supplied_by(read.path(), &read.text);
            let may_be_work = read.leftover.is_none_or(Leftover::may_be_the_work);
            let has_a_source =
                graph.is_header(file) && graph.imports.iter().any(|it| it.contains(&file));
            if may_be_work
                && !has_a_source
                && !names.is_empty()
                && (named.is_empty() || named.contains(&problem))
            {
                suppliers.push(Supplier { file, names });
            }
        }
        suppliers.sort_by_key(|it| (graph.files[it.file].leftover, Reverse(it.names.len())));
        suppliers
    }
}

/// Files that define different things belong together, and those that define the same are rivals.
fn teams_among(suppliers: &[Supplier], graph: &ImportGraph) -> Vec<Vec<usize>> {
    let mut teams: Vec<Vec<usize>> = Vec::new();
    for first in suppliers {
        if teams.iter().any(|team| team.contains(&first.file)) {
            continue;
        }
        let path = graph.files[first.file].path();
        let mut others = Vec::from_iter(suppliers);
        others.sort_by_key(|it| Reverse(Nearness::between(path, graph.files[it.file].path())));
        let (mut team, mut names) = (vec![first.file], first.names.clone());
        for other in others {
            if other.names.is_disjoint(&names) {
                team.push(other.file);
                names.extend(other.names.iter().cloned());
            }
        }
        teams.push(team);
    }
    teams
}
