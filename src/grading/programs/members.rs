//! Which files make one program with each entry.

use super::entries::Entry;
use super::imports::ImportGraph;
use super::paths::{Nearness, folder_of};
use crate::language::{Source, SourceFile, SourceLayout, Symbols};
use crate::model::Leftover;
use crate::text;
use std::cell::OnceCell;
use std::cmp::Reverse;

/// Gives each entry the files that it needs, as a linker does from a library.
pub struct Linker<'a> {
    graph: &'a ImportGraph<'a>,
    /// One for each file.
    roles: Vec<Role>,
    /// One for each file. Most programs are a single file, and never need them.
    symbols: Vec<OnceCell<Symbols>>,
    /// No file seems to have a `main`, so it is not known where the needs begin.
    lacks_a_start: bool,
}

/// Which programs a file may be built with, if they do not import it.
#[derive(Clone, Default)]
struct Role {
    /// The entries that it is listed with, or lies nearest to.
    helps: Vec<usize>,
    /// It helps no likely program, and so is there for any.
    is_free: bool,
    is_entry: bool,
}

impl<'a> Linker<'a> {
    pub fn new(graph: &'a ImportGraph<'a>, entries: &[Entry]) -> Self {
        let mut linker = Self {
            graph,
            roles: vec![Role::default(); graph.files.len()],
            symbols: graph.files.iter().map(|_| OnceCell::new()).collect(),
            lacks_a_start: !graph.files.iter().any(|file| file.defines_main),
        };
        if graph.language.layout != SourceLayout::Entry {
            for file in 0..graph.files.len() {
                linker.roles[file] = linker.role_of(file, entries);
            }
        }
        linker
    }

    fn role_of(&self, file: usize, entries: &[Entry]) -> Role {
        if entries.iter().any(|entry| entry.file == file) {
            return Role {
                is_entry: true,
                ..Role::default()
            };
        }
        let read = self.graph.files[file];
        let helped = self.entries_helped_by(file, entries);
        let is_taken = helped.iter().any(|entry| entry.leftover.is_none());
        Role {
            helps: helped.iter().map(|entry| entry.file).collect(),
            is_free: !is_taken && read.leftover.is_none_or(may_be_needed),
            is_entry: false,
        }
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

    /// The entry, and all that it brings in or needs.
    pub fn members(&self, entry: usize) -> Vec<usize> {
        let all = 0..self.roles.len();
        let mut members = vec![entry];
        members.extend(all.filter(|&file| self.is_always_built(file, entry)));
        let mut library = self.library_for(entry);
        let mut symbols = Symbols::default();
        let mut next = 0;
        while let Some(&member) = members.get(next) {
            for import in &self.graph.imports[member] {
                if !members.contains(import) {
                    members.push(*import);
                }
            }
            next += 1;
            library.retain(|file| !members.contains(file));
            if library.is_empty() {
                continue;
            }
            symbols.add(self.symbols_of(member));
            if next == members.len() {
                let needed = library.iter().find(|&&file| {
                    self.is_tied(file, &members, &symbols) || self.is_needed(file, entry, &symbols)
                });
                members.extend(needed);
            }
        }
        members.sort_unstable();
        members
    }

    /// Headers, what a project lists, and whatever it cannot be told of whether it is needed.
    fn is_always_built(&self, file: usize, entry: usize) -> bool {
        let read = self.graph.files[file];
        if !self.roles[file].helps.contains(&entry) {
            false
        } else if read.language.is_none() || !read.targets.is_empty() {
            true
        } else {
            !self.graph.is_header(file)
                && (self.lacks_a_start || self.graph.language.grammar().is_none())
        }
    }

    /// The sources that the entry may need, from the likeliest. In Java, one program can use another.
    fn library_for(&self, entry: usize) -> Vec<usize> {
        let files = &self.graph.files;
        let is_java = self.graph.language.layout == SourceLayout::Java;
        let mut library = Vec::from_iter(0..files.len());
        library.retain(|&file| {
            let role = &self.roles[file];
            files[file].language.is_some()
                && (role.helps.contains(&entry) || role.is_free || (role.is_entry && is_java))
        });
        library.sort_by_cached_key(|&file| {
            let role = &self.roles[file];
            let is_second_best = self.graph.is_header(file) || !role.helps.contains(&entry);
            let nearness = Nearness::between(files[entry].path(), files[file].path());
            let leftover = files[file].leftover;
            (is_second_best, role.is_entry, leftover, Reverse(nearness))
        });
        library
    }

    /// Names alone miss overloads, operators and namesakes in other packages. So a helper also
    /// counts if it includes one of the program's headers, or is named for a class that it uses.
    fn is_tied(&self, file: usize, members: &[usize], program: &Symbols) -> bool {
        let entry = members[0];
        if !self.roles[file].helps.contains(&entry) || self.graph.is_header(file) {
            return false;
        }
        if self.graph.language.layout == SourceLayout::Java {
            let class = self.graph.files[file].stem();
            return program.uses(class)
                && self.symbols_of(file).defines(class)
                && !self.symbols_of(entry).defines(class);
        }
        let mut included = self.graph.imports[file].iter();
        included.any(|&it| self.graph.is_header(it) && self.is_included_by(members, it))
    }

    fn is_included_by(&self, members: &[usize], header: usize) -> bool {
        let mut imports = members.iter().map(|&member| &self.graph.imports[member]);
        imports.any(|it| it.contains(&header))
    }

    /// Another program is within reach only in the same package, or in one that is named.
    fn is_needed(&self, file: usize, entry: usize, program: &Symbols) -> bool {
        let [ours, theirs] = [entry, file].map(|it| folder_of(self.graph.files[it].path()));
        let is_in_reach = !self.roles[file].is_entry
            || ours == theirs
            || program.uses(text::base_name(theirs.trim_end_matches('/')));
        is_in_reach && program.needs(self.symbols_of(file))
    }

    fn symbols_of(&self, file: usize) -> &Symbols {
        let text = &self.graph.files[file].text;
        self.symbols[file].get_or_init(|| Symbols::of(text, self.graph.language))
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
}

/// A new class, with nothing in it yet, is a template too.
fn may_be_needed(cause: Leftover) -> bool {
    cause.may_be_the_work() || matches!(cause, Leftover::Template | Leftover::Test)
}
