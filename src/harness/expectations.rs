//! What the teacher's code expects a student's to define.

use super::definitions::{definitions, unqualified};
use super::signatures::Signature;
use super::wanted::{Import, imports_of};
use crate::language::{Grammar, Language, Node, StagedFile, Tree, parts};
use crate::text;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Clone, Default)]
pub struct Expectations {
    /// Functions and types that the teacher's code uses and does not define. Those of libraries
    /// are among them.
    pub used: BTreeSet<String>,
    /// What it defines outside every class and function.
    pub defined: BTreeSet<String>,
    /// Functions of C that it declares and does not define.
    pub prototypes: BTreeMap<String, Signature>,
    /// Imports of files that it does not have.
    pub imports: Vec<Import>,
    /// With how many arguments it calls each function of Python.
    pub argument_counts: BTreeMap<String, BTreeSet<usize>>,
}

impl Expectations {
    pub fn of(files: &[StagedFile], language: &Language) -> Self {
        let mut all = Self::default();
        for file in files {
            let own = definitions(language, &file.text).into_iter();
            let outermost = own.filter(|it| it.is_outermost);
            all.defined.extend(outermost.map(|it| it.name));
            all.imports.extend(imports_of(language, file));
            if let Some(tree) = language.parse(&file.text) {
                all.add_uses(&tree, language);
            }
        }
        all.imports.retain(|it| !is_among(&it.file, files));
        let imported = all.imports.iter().flat_map(|it| it.names.clone());
        all.used
            .extend(imported.chain(all.prototypes.keys().cloned()));
        all.used.retain(|name| !all.defined.contains(name));
        all.prototypes.retain(|name, _| !all.defined.contains(name));
        all
    }

    /// Whether a file that defines `name` is probably written for this problem. A student's own
    /// `max` says nothing, so the stricter sign is used where there is one.
    pub fn asks_for(&self, name: &str) -> bool {
        let mut imported = self.imports.iter().flat_map(|it| &it.names).peekable();
        if imported.peek().is_some() {
            imported.any(|it| it == name)
        } else if !self.prototypes.is_empty() && self.imports.is_empty() {
            self.prototypes.contains_key(name)
        } else {
            self.used.contains(name)
        }
    }

    /// Whether the student's script is run whole, and nothing is taken from it.
    pub fn only_runs_a_script(&self) -> bool {
        !self.imports.is_empty() && self.imports.iter().all(|it| it.is_only_run)
    }

    fn add_uses(&mut self, tree: &Tree, language: &Language) {
        let grammar = language.grammar();
        for node in tree.nodes() {
            let names = used_by(tree, node).into_iter().map(unqualified);
            self.used.extend(names.map(String::from));
            match grammar {
                Some(Grammar::C | Grammar::Cpp) => self.prototypes.extend(prototype(tree, node)),
                Some(Grammar::Python) => self.count_arguments(tree, node),
                _ => {}
            }
        }
    }

    fn count_arguments(&mut self, tree: &Tree, call: Node) {
        let list = call.child_by_field_name("arguments");
        let Some(list) = list.filter(|it| it.kind() == "argument_list") else {
            return;
        };
        let arguments = parts(list);
        let callee = tree.field(call, "function");
        let mut aliases = self.imports.iter().flat_map(|it| &it.alias);
        let is_plain = match callee.rsplit_once('.') {
            Some((module, _)) => aliases.any(|alias| alias == module),
            None => true,
        };
        if is_plain && !arguments.iter().any(|it| it.kind().ends_with("splat")) {
            let counts = self.argument_counts.entry(unqualified(callee).into());
            counts.or_default().insert(arguments.len());
        }
    }
}

/// By its last part, since include paths and packages vary.
pub fn is_among(wanted: &str, files: &[StagedFile]) -> bool {
    let package = format!("{}/", text::split_extension(wanted).0);
    files.iter().any(|file| {
        text::base_name(&file.name) == text::base_name(wanted) || file.name.starts_with(&package)
    })
}

fn used_by<'a>(tree: &Tree<'a>, node: Node) -> Vec<&'a str> {
    let fields: &[&str] = match node.kind() {
        "type_identifier" => return vec![tree.text(node)],
        "call" | "call_expression" => &["function"],
        "new_expression" => &["constructor"],
        "method_invocation" => &["object", "name"],
        "field_access" => &["object"],
        "scoped_identifier" => &["name"],
        // Rust's macros hold their arguments unparsed, and `use` lists plain names.
        "token_tree" | "use_list" => {
            let names = parts(node)
                .into_iter()
                .filter(|it| it.kind() == "identifier");
            return names.map(|it| tree.text(it)).collect();
        }
        _ => &[],
    };
    let mut names = Vec::from_iter(fields.iter().map(|field| tree.field(node, field)));
    names.retain(|name| !name.is_empty());
    names
}

fn prototype(tree: &Tree, node: Node) -> Option<(String, Signature)> {
    if !matches!(node.kind(), "declaration" | "field_declaration") {
        return None;
    }
    let signature = Signature::of(tree, node)?;
    // In a function, `Stack s(size);` declares a variable.
    let is_local = node.parent()?.kind() == "compound_statement";
    (!is_local).then(|| (signature.name.clone(), signature))
}
