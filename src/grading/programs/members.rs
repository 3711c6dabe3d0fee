//! Which files make one program with each entry.

use super::entries::Entry;
use super::imports::ImportGraph;
use super::paths::{Nearness, folder_of};
use crate::language::{Source, SourceFile, SourceLayout};
use crate::model::Leftover;
use regex::Regex;
use std::collections::HashSet;
use std::sync::LazyLock;

static JAVA_TYPE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\b(?:class|interface|enum|record)\s+(\w+)").expect("the pattern is valid")
});
static C_FUNCTION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(\w+)\s*\([^;{}]*\)\s*(?:const\s*)?\{").expect("the pattern is valid")
});
/// These look like the definition of a function.
const STATEMENTS: &[&str] = &["if", "for", "while", "switch", "catch"];

/// Shares out the files that are no entries.
pub struct Linker<'a> {
    graph: &'a ImportGraph<'a>,
    /// For each file, the entries that it is built with.
    helped: Vec<Vec<usize>>,
    /// The files that are built with no likely program, each with the names that it defines. As
    /// from a library, a program gets those that it needs.
    reserve: Vec<(usize, HashSet<String>)>,
}

impl<'a> Linker<'a> {
    pub fn new(graph: &'a ImportGraph<'a>, entries: &[Entry]) -> Self {
        let mut linker = Self {
            graph,
            helped: vec![Vec::new(); graph.files.len()],
            reserve: Vec::new(),
        };
        if graph.language.layout == SourceLayout::Entry {
            return linker;
        }
        for (file, read) in graph.files.iter().enumerate() {
            if entries.iter().any(|entry| entry.file == file) {
                continue;
            }
            let helped = linker.entries_helped_by(file, entries);
            let is_taken = helped.iter().any(|entry| entry.leftover.is_none());
            linker.helped[file] = helped.iter().map(|entry| entry.file).collect();
            if !is_taken && !graph.is_header(file) && read.leftover.is_none_or(may_be_needed) {
                linker.reserve.push((file, linker.defined_in(file)));
            }
        }
        linker
    }

    /// A file helps the entries that a project lists it with, or else those that lie nearest.
    fn entries_helped_by<'e>(&self, file: usize, entries: &'e [Entry]) -> Vec<&'e Entry> {
        let files = &self.graph.files;
        let helper = files[file];
        let mut helped = Vec::from_iter(entries);
        if !helper.targets.is_empty() {
            helped.retain(|entry| {
                let mut targets = files[entry.file].targets.iter();
                targets.any(|target| helper.targets.contains(target))
            });
            return helped;
        }
        if helper.leftover.is_some() {
            return Vec::new();
        }
        let nearness = |entry: &Entry| Nearness::between(helper.path(), files[entry.file].path());
        let nearest = entries.iter().map(nearness).max();
        helped.retain(|entry| Some(nearness(entry)) == nearest);
        helped
    }

    /// The entry, its helpers where files are linked together, and all that those bring in.
    pub fn members(&self, entry: usize) -> Vec<usize> {
        let mut members = vec![entry];
        members.extend((0..self.helped.len()).filter(|&file| self.helped[file].contains(&entry)));
        let mut symbols = Symbols::default();
        let mut next = 0;
        while let Some(&member) = members.get(next) {
            for import in &self.graph.imports[member] {
                if !members.contains(import) {
                    members.push(*import);
                }
            }
            next += 1;
            if self.reserve.is_empty() {
                continue;
            }
            symbols.used.extend(self.words_in(member));
            symbols.defined.extend(self.defined_in(member));
            if next == members.len() {
                let mut unused = self.reserve.iter().filter(|it| !members.contains(&it.0));
                let needed = unused.find(|(_, names)| symbols.lack_any_of(names));
                members.extend(needed.map(|(file, _)| *file));
            }
        }
        members.sort_unstable();
        members
    }

    /// With its files named from the innermost folder that holds them all.
    pub fn source(&self, entry: usize, members: &[usize]) -> Source {
        let all = &self.graph.files;
        let mut root = folder_of(all[entry].path());
        for &member in members {
            while !all[member].path().starts_with(root) {
                root = folder_of(&root[..root.len() - 1]);
            }
        }
        let mut files = Vec::new();
        for &member in members {
            let file = &all[member].submitted.file;
            files.push(SourceFile {
                name: file.name[root.len()..].into(),
                bytes: file.bytes.clone(),
            });
        }
        files.sort_by(|a, b| a.name.cmp(&b.name));
        files.dedup();
        Source {
            label: all[entry].submitted.origin.clone(),
            files,
        }
    }

    fn code_of(&self, file: usize) -> String {
        self.graph
            .language
            .syntax
            .mask(&self.graph.files[file].text)
    }

    fn words_in(&self, file: usize) -> HashSet<String> {
        let code = self.code_of(file);
        let words = code.split(|c: char| !c.is_alphanumeric() && c != '_');
        words.map(String::from).collect()
    }

    fn defined_in(&self, file: usize) -> HashSet<String> {
        let definition = match self.graph.language.layout {
            SourceLayout::Java => &JAVA_TYPE,
            SourceLayout::All | SourceLayout::Entry => &C_FUNCTION,
        };
        let code = self.code_of(file);
        let names = definition.captures_iter(&code).map(|it| it[1].to_owned());
        names.filter(|it| !STATEMENTS.contains(&&**it)).collect()
    }
}

/// A new class, with nothing in it yet, is a template too.
fn may_be_needed(cause: Leftover) -> bool {
    cause.may_be_the_work() || matches!(cause, Leftover::Template | Leftover::Test)
}

/// The names in the files that a program has so far.
#[derive(Default)]
struct Symbols {
    used: HashSet<String>,
    defined: HashSet<String>,
}

impl Symbols {
    fn lack_any_of(&self, names: &HashSet<String>) -> bool {
        let mut names = names.iter();
        names.any(|name| self.used.contains(name) && !self.defined.contains(name))
    }
}
