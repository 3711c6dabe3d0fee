//! How a student's code fails to be what the teacher's code expects.
//!
//! A name is repeated only if the teacher's code uses it and does not define it, so that no message
//! that a student provokes can carry anything else out of a hidden test.

use super::definitions::{
    definitions, line_of, offered_names, slips_between, unqualified, words_in,
};
use super::expectations::is_among;
use super::side::Side;
use super::signatures::Signature;
use super::wanted::Import;
use crate::language::{Grammar, Node, Staged, StagedFile, Tree, parts, tokens};
use crate::model::{CodePlace, Misfit};
use regex_lite::Regex;

const MAX_MISFITS: usize = 5;
/// How compilers and linkers name what they miss, or cannot call as it is declared.
const COMPLAINT: &str = r"(?x)
      (?:undefined\x20reference\x20to|undefined\x20symbol:|conflicting\x20types\x20for
        |static\x20declaration\x20of|no\x20matching\x20function\x20for\x20call\x20to
        |has\x20no\x20member\x20named|undeclared\x20identifier)\x20[`'‘]?([\w:]+)
    | [`'‘](\w+)['’]\x20(?:was\x20not\x20declared|does\x20not\x20name)
    | (?:new|no)\x20declaration\x20(?:of|matches)\x20['‘][^(\n]*?(\w+)\(
    | symbol:\s+\w+\x20(\w+)
    | (?:cannot\x20find\x20[\w\x20,]+|no|no\x20[\w\x20]+\x20named)\x20`(\w+)`";
const CLASH: &str =
    r"(?:multiple definition of|duplicate symbol:|redefinition of) [`'‘]?(?:[^(\n'’]* )?(\w+)";
/// A file and a line, as gcc, clang and javac give an error, and as rustc does on its next line.
const ERROR_PLACE: &str = r"(?m)^(?:\./)?([^\s:][^:\n]*):(\d+):(?:\d+:)? (?:fatal )?error|^error.*\n\s*--> (?:\./)?([^:\n]+):(\d+)";

impl Side {
    /// What can be seen without a compiler, and would not stop one.
    pub fn misfits_in(&self, own: &Staged) -> Vec<Misfit> {
        let mut misfits = match self.language.grammar() {
            Some(Grammar::C) => self.contradicted_prototypes(own),
            Some(Grammar::Python | Grammar::Javascript) => {
                let imports = self.expected.imports.iter();
                imports.flat_map(|it| self.of_import(it, own)).collect()
            }
            _ => Vec::new(),
        };
        tidy(&mut misfits);
        misfits
    }

    /// From what the compiler said of `joined`, which is `own` with the teacher's files.
    pub fn misfits_behind(&self, messages: &str, own: &Staged, joined: &Staged) -> Vec<Misfit> {
        let mut misfits = Vec::new();
        for name in &self.wanted_files {
            let stem = crate::text::split_extension(name).0;
            let is_missed = messages.contains(name) || messages.contains(&format!("{stem}.o"));
            if is_missed && !is_among(name, &own.files) {
                misfits.push(Misfit::MissingFile { name: name.clone() });
            }
        }
        if !misfits.is_empty() {
            tidy(&mut misfits);
            return misfits;
        }
        let teachers_line = teachers_line(messages, own, joined);
        let mut names = captured(COMPLAINT, messages);
        names.retain(|name| self.expected.used.contains(*name));
        // An error in the student's own file is about theirs only if it is about a declaration.
        if is_in_own_file(messages, own) {
            names.retain(|name| self.expected.prototypes.contains_key(*name));
            names.retain(|name| place_of(name, own).is_some());
        }
        if names.is_empty() {
            names.extend(tokens(teachers_line).map(|(_, word)| word));
            names.retain(|name| self.expected.used.contains(*name));
            names.retain(|name| place_of(name, own).is_some());
            names.drain(..names.len().saturating_sub(1));
        }
        misfits.extend(names.iter().map(|name| self.about(name, own)));
        for name in captured(CLASH, messages) {
            let place = place_of(name, own).filter(|_| self.expected.defined.contains(name));
            let name = name.to_owned();
            misfits.extend(place.map(|place| Misfit::Clash { name, place }));
        }
        tidy(&mut misfits);
        misfits
    }

    /// Whether the compiler's first error is in the student's own files.
    pub fn seems_the_students(&self, messages: &str, own: &Staged) -> bool {
        if first_error(messages).is_some() {
            return is_in_own_file(messages, own);
        }
        // Linkers and scripts have no one form for an error.
        let is_linker = messages.contains("undefined") || messages.contains("multiple definition");
        let mut names = own.files.iter().map(|file| &file.name);
        let names_own_file = !self.uses_make && names.any(|name| messages.contains(name));
        is_linker || names_own_file
    }

    fn about(&self, name: &str, own: &Staged) -> Misfit {
        let declaration = self.expected.prototypes.get(name).map(|it| it.text.clone());
        match place_of(name, own) {
            Some(place) => Misfit::Misdeclared {
                name: name.into(),
                place,
                declaration,
            },
            None => Misfit::Missing {
                name: name.into(),
                near: self.near(name, own),
                declaration,
            },
        }
    }

    /// A name of the student's that may be a slip for `name`.
    fn near(&self, name: &str, own: &Staged) -> Option<String> {
        let all = own
            .files
            .iter()
            .flat_map(|it| definitions(&self.language, &it.text));
        let unasked = all.filter(|it| !self.expected.used.contains(&it.name));
        let rated = unasked.filter_map(|it| Some((slips_between(name, &it.name)?, it.name)));
        Some(rated.min()?.1)
    }

    fn contradicted_prototypes(&self, own: &Staged) -> Vec<Misfit> {
        let mut misfits = Vec::new();
        for file in &own.files {
            let Some(tree) = self.language.parse(&file.text) else {
                continue;
            };
            // One under `#if` may not be compiled, and a static one is the student's own matter.
            let functions = parts(tree.root()).into_iter();
            let functions = functions.filter(|it| it.kind() == "function_definition");
            for defined in functions.filter_map(|it| Signature::of(&tree, it)) {
                let declared = self.expected.prototypes.get(&defined.name);
                let declared = declared.filter(|_| !defined.text.starts_with("static"));
                if let Some(declared) = declared.filter(|it| defined.contradicts(it)) {
                    misfits.push(Misfit::Misdeclared {
                        place: place(file, defined.line),
                        name: defined.name,
                        declaration: Some(declared.text.clone()),
                    });
                }
            }
        }
        misfits
    }

    fn of_import(&self, import: &Import, own: &Staged) -> Vec<Misfit> {
        let Some(file) = own.files.iter().find(|it| it.name == import.file) else {
            let is_missing = !is_among(&import.file, &own.files) && !import.names.is_empty();
            let name = import.file.clone();
            return Vec::from_iter(is_missing.then_some(Misfit::MissingFile { name }));
        };
        let tree = self.language.parse(&file.text);
        let Some(tree) = tree.filter(|it| !it.has_errors() && !file.text.contains("import *"))
        else {
            return Vec::new();
        };
        let mentioned = words_in(&tree, tree.root());
        let mut misfits = Vec::new();
        for name in &import.names {
            if !mentioned.contains(name.as_str()) {
                misfits.push(self.about(name, own));
            } else if self.language.grammar() == Some(Grammar::Python) {
                misfits.extend(self.wrong_arity(name, file, &tree));
            } else if offered_names(&self.language, &file.text).contains(name) {
                misfits.extend(unexported(name, own, &tree));
            }
        }
        misfits
    }

    fn wrong_arity(&self, name: &str, file: &StagedFile, tree: &Tree) -> Option<Misfit> {
        let mut top = parts(tree.root()).into_iter().rev();
        let function = top.find(|it| tree.field(*it, "name") == name)?;
        let parameters = parts(function.child_by_field_name("parameters")?);
        let is_open = |it: &Node| tree.text(*it).starts_with(['*', '/']);
        let optional = parameters.iter().filter(|it| it.kind().contains("default"));
        let takes = parameters.len() - optional.count()..=parameters.len();
        let counts = self.expected.argument_counts.get(name)?;
        // A test may well call it wrongly on purpose.
        if parameters.iter().any(is_open) || counts.iter().any(|it| takes.contains(it)) {
            return None;
        }
        Some(Misfit::Arity {
            name: name.into(),
            place: place(file, line_of(function)),
            takes: parameters.len(),
            given: *counts.first()?,
        })
    }
}

fn unexported(name: &str, own: &Staged, tree: &Tree) -> Option<Misfit> {
    let is_exported = parts(tree.root()).into_iter().any(|statement| {
        let words = words_in(tree, statement);
        words.contains(name)
            && (statement.kind() == "export_statement" || words.contains("exports"))
    });
    let place = place_of(name, own).filter(|_| !is_exported)?;
    let name = name.into();
    Some(Misfit::NotExported { name, place })
}

fn tidy(misfits: &mut Vec<Misfit>) {
    for misfit in std::mem::take(misfits) {
        if !misfits.contains(&misfit) && misfits.len() < MAX_MISFITS {
            misfits.push(misfit);
        }
    }
}

fn place(file: &StagedFile, line: usize) -> CodePlace {
    let file = file.original.clone();
    CodePlace { file, line }
}

fn place_of(name: &str, own: &Staged) -> Option<CodePlace> {
    own.files.iter().find_map(|file| {
        let mut all = definitions(&own.language, &file.text).into_iter();
        Some(place(file, all.find(|it| it.name == name)?.line))
    })
}

/// The group that matched, for each match.
fn captured<'a>(pattern: &str, messages: &'a str) -> Vec<&'a str> {
    let Ok(pattern) = Regex::new(pattern) else {
        return Vec::new();
    };
    let matches = pattern.captures_iter(messages);
    let groups = matches.filter_map(|it| it.iter().skip(1).flatten().next());
    groups.map(|it| unqualified(it.as_str())).collect()
}

fn first_error(messages: &str) -> Option<(&str, usize)> {
    let found = Regex::new(ERROR_PLACE).ok()?.captures(messages)?;
    let mut groups = found.iter().skip(1).flatten();
    Some((
        groups.next()?.as_str(),
        groups.next()?.as_str().parse().ok()?,
    ))
}

fn is_in_own_file(messages: &str, own: &Staged) -> bool {
    let name = first_error(messages).map(|(name, _)| name.trim_start_matches("./"));
    own.files
        .iter()
        .any(|file| Some(file.name.as_str()) == name)
}

/// The line of the teacher's with the first error. Empty if that is elsewhere.
fn teachers_line<'a>(messages: &str, own: &Staged, joined: &'a Staged) -> &'a str {
    let place = first_error(messages).filter(|_| !is_in_own_file(messages, own));
    let line = place.and_then(|(name, line)| {
        let file = joined.files.iter().find(|it| it.name == name)?;
        file.text.lines().nth(line.checked_sub(1)?)
    });
    line.unwrap_or_default()
}
