//! A student's copies of the teacher's files and functions, which give way to those.

use super::definitions::{blanked, offered_names};
use super::side::Side;
use crate::language::{
    Grammar, Language, Source, SourceFile, Staged, StagedFile, descendants, parts,
};
use crate::model::Note;
use crate::text;
use std::ops::Range;
use std::slice;

/// What starts with one of these can stand in two files.
const NOT_LINKED: [&str; 4] = ["static", "inline", "extern", "constexpr"];
const PLAIN_TYPES: [&str; 9] = [
    "*", "bool", "char", "short", "int", "long", "unsigned", "float", "double",
];
/// pytest would run it as its own plug-in.
const NEVER_TAKEN: &str = "conftest.py";

impl Side {
    /// A namesake of a teacher's file stays only where the student's work is in it.
    pub(super) fn without_copies(&self, source: &Source) -> (Source, Vec<Note>) {
        let mut files = source.files.clone();
        files.retain(|it| text::base_name(&it.name) != NEVER_TAKEN);
        let (namesakes, mut kept): (Vec<_>, Vec<_>) = files
            .into_iter()
            .partition(|it| self.has_namesake_of(&it.name));
        let mut changed = Vec::new();
        for file in namesakes {
            let text = file.readable().text;
            let theirs = self.namesake_of(&file.name);
            if self.is_copy(&file.name, &text) {
                continue;
            }
            if theirs.is_some_and(|it| it.is_unit) && self.holds_the_work(&text, &kept) {
                kept.push(file);
            } else {
                changed.push(file.name);
            }
        }
        let note = (!changed.is_empty()).then_some(Note::ProvidedInstead { files: changed });
        let source = Source {
            label: source.label.clone(),
            files: kept,
        };
        (source, Vec::from_iter(note))
    }

    fn holds_the_work(&self, text: &str, others: &[SourceFile]) -> bool {
        let mut offered = offered_names(&self.language, text);
        for other in others {
            let theirs = offered_names(&self.language, &other.readable().text);
            offered.retain(|name| !theirs.contains(name));
        }
        others.is_empty() || offered.iter().any(|it| self.expected.used.contains(it))
    }

    /// In C and C++, a copy of a provided function becomes its prototype. In a copy of a provided
    /// file, a changed one does too, and the global variables are the teacher's.
    pub(super) fn remove_copied_code(&self, staged: &mut Staged) {
        let mut changed = Vec::new();
        let files = staged.files.iter_mut();
        for file in files.filter(|it| self.is_source(&it.name)) {
            file.text = self.without_copied_code(file, &mut changed);
        }
        if !changed.is_empty() {
            staged.notes.push(Note::ProvidedInstead { files: changed });
        }
    }

    /// Adds to `changed` each function that gives way although it differs from the teacher's.
    fn without_copied_code(&self, file: &StagedFile, changed: &mut Vec<String>) -> String {
        let text = &file.text;
        let mut theirs = Vec::new();
        for provided in self.provided.iter().filter(|it| it.is_unit) {
            theirs.extend(globals_in(&self.language, &provided.text));
        }
        let own = globals_in(&self.language, text);
        let is_copied = |it: &Global| theirs.iter().any(|other| other.words == it.words);
        let is_namesake = self.has_namesake_of(&file.original);
        let copies_a_file = is_namesake || own.iter().any(|it| it.body.is_some() && is_copied(it));
        let mut text = text.clone();
        for global in own.iter().rev() {
            let is_changed = is_namesake && theirs.iter().any(|it| it.head() == global.head());
            match &global.body {
                Some(_) if global.head().contains(&"main") => {}
                Some(body) if is_copied(global) || is_changed => {
                    if !is_copied(global) {
                        changed.insert(0, format!("{}()", global.name().concat()));
                    }
                    text = global.without_body(&text, body);
                }
                None if copies_a_file && is_copied(global) => {
                    text.insert_str(global.start, global.giving_way(&self.language));
                }
                _ => {}
            }
        }
        text
    }
}

/// A function or a declaration of C that other files can see.
struct Global<'a> {
    /// Without comments.
    words: Vec<&'a str>,
    start: usize,
    /// A function's.
    body: Option<Range<usize>>,
}

impl Global<'_> {
    /// What stands before its body or its value.
    fn head(&self) -> &[&str] {
        let mut pieces = self.words.split(|it| matches!(*it, "{" | "="));
        pieces.next().unwrap_or_default()
    }

    /// A function's, with the class or namespace before it.
    fn name(&self) -> &[&str] {
        let before = self.words.split(|it| *it == "(").next().unwrap_or_default();
        let colons = before.iter().rposition(|it| *it == "::");
        let last = before.len().saturating_sub(1);
        // Those of a return type, as in `std::string name`, stand further from the name.
        let owner = colons.filter(|&at| {
            at + 1 == last || matches!(before.get(at + 1), Some(&("~" | "operator")))
        });
        &before[owner.map_or(last, |at| at.saturating_sub(1))..]
    }

    /// A member is declared by its class, and cannot be again.
    fn without_body(&self, text: &str, body: &Range<usize>) -> String {
        let is_member = self.name().contains(&"::");
        let start = if is_member { self.start } else { body.start };
        let span = start..body.end;
        blanked(text, slice::from_ref(&span), ";")
    }

    /// What makes a variable yield to its namesake when they are linked.
    fn giving_way(&self, language: &Language) -> &'static str {
        let head = self.head();
        let mut after_stars = head.iter().rev().take_while(|it| **it != "*");
        let is_constant = after_stars.any(|it| *it == "const");
        // Weak, an object of C++ would be constructed twice.
        let is_plain = head.iter().any(|it| PLAIN_TYPES.contains(it)) && !head.contains(&"<");
        if head.len() == self.words.len() {
            "extern "
        } else if language.grammar() == Some(Grammar::C) || (is_plain && !is_constant) {
            "__attribute__((weak)) "
        } else {
            ""
        }
    }
}

fn globals_in<'a>(language: &Language, text: &'a str) -> Vec<Global<'a>> {
    let Some(tree) = language.parse(text) else {
        return Vec::new();
    };
    let mut globals = Vec::new();
    let mut waiting = vec![tree.root()];
    while let Some(node) = waiting.pop() {
        if !matches!(node.kind(), "function_definition" | "declaration") {
            let holds_globals =
                !node.kind().ends_with("_specifier") && !node.kind().starts_with("template");
            waiting.extend(parts(node).into_iter().rev().filter(|_| holds_globals));
            continue;
        }
        let leaves = descendants(node).filter(|it| it.child_count() == 0 && it.kind() != "comment");
        let words = Vec::from_iter(leaves.map(|it| tree.text(it)));
        if words.first().is_some_and(|it| !NOT_LINKED.contains(it)) {
            globals.push(Global {
                words,
                start: node.start_byte(),
                body: node.child_by_field_name("body").map(|it| it.byte_range()),
            });
        }
    }
    globals
}
