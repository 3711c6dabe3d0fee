//! What a file defines, in any of the six languages.

use crate::language::{Grammar, Language, Node, Tree, declared_names, descendants};
use std::collections::BTreeSet;
use std::ops::Range;

/// The nodes that define whatever their `name` field says.
const NAMED_KINDS: &[&str] = &[
    "class_declaration",
    "class_definition",
    "const_item",
    "enum_declaration",
    "enum_item",
    "function_declaration",
    "function_definition",
    "function_item",
    "generator_function_declaration",
    "interface_declaration",
    "method_declaration",
    "method_definition",
    "record_declaration",
    "static_item",
    "struct_item",
    "trait_item",
    "type_item",
];

#[derive(Debug, Clone)]
pub struct Definition {
    /// Without the class or namespace before it.
    pub name: String,
    pub line: usize,
    pub span: Range<usize>,
    /// Whether it is outside every class and function.
    pub is_outermost: bool,
}

/// Functions, methods and types. Empty where the language has no grammar.
pub fn definitions(language: &Language, text: &str) -> Vec<Definition> {
    let Some(tree) = language.parse(text) else {
        return Vec::new();
    };
    let is_c = matches!(language.grammar(), Some(Grammar::C | Grammar::Cpp));
    let mut found: Vec<Definition> = Vec::new();
    let mut outermost_end = 0;
    for node in tree.nodes() {
        let name = if is_c {
            name_in_c(&tree, node)
        } else {
            name_elsewhere(&tree, node)
        };
        let Some(name) = name.filter(|name| !name.is_empty()) else {
            continue;
        };
        found.push(Definition {
            name: unqualified(name).into(),
            line: line_of(node),
            span: node.byte_range(),
            is_outermost: node.start_byte() >= outermost_end,
        });
        outermost_end = outermost_end.max(node.end_byte());
    }
    found
}

/// The names by which another file could use it.
pub fn offered_names(language: &Language, text: &str) -> BTreeSet<String> {
    let all = definitions(language, text).into_iter();
    let outermost = all.filter(|it| it.is_outermost && it.name != "main");
    outermost.map(|it| it.name).collect()
}

fn name_in_c<'a>(tree: &Tree<'a>, node: Node) -> Option<&'a str> {
    match node.kind() {
        "function_definition" => declared_names(tree, node).pop(),
        "class_specifier" | "struct_specifier" => {
            node.child_by_field_name("body")?;
            Some(tree.field(node, "name"))
        }
        _ => None,
    }
}

fn name_elsewhere<'a>(tree: &Tree<'a>, node: Node) -> Option<&'a str> {
    if NAMED_KINDS.contains(&node.kind()) {
        return Some(tree.field(node, "name"));
    }
    // JavaScript's `const f = () => …` and `exports.f = function …`.
    let (name, value) = match node.kind() {
        "variable_declarator" => ("name", "value"),
        "assignment_expression" => ("left", "right"),
        _ => return None,
    };
    let kind = node.child_by_field_name(value)?.kind();
    let is_function = matches!(kind, "arrow_function" | "function_expression" | "class");
    is_function.then(|| tree.field(node, name))
}

/// `push`, for `Stack<T>::push`, `stack.push` and `stack->push`.
pub fn unqualified(name: &str) -> &str {
    let last = name.rsplit([':', '.']).next().unwrap_or(name);
    let last = last.rsplit("->").next().unwrap_or(last);
    last.split('<').next().unwrap_or(last).trim()
}

/// How many slips of the keyboard make `own` of `meant`, letter case and underscores aside. None if
/// it is another name altogether.
pub fn slips_between(meant: &str, own: &str) -> Option<usize> {
    let [meant, own] = [meant, own].map(|name| name.to_lowercase().replace('_', ""));
    Some(strsim::osa_distance(&meant, &own)).filter(|slips| *slips <= meant.len() / 4)
}

pub fn line_of(node: Node) -> usize {
    node.start_position().row + 1
}

/// Every name within `node`.
pub fn words_in<'a>(tree: &Tree<'a>, node: Node) -> BTreeSet<&'a str> {
    let names = descendants(node).filter(|it| it.child_count() == 0);
    let names = names.filter(|it| it.kind().contains("identifier"));
    names.map(|it| tree.text(it)).collect()
}

/// `text` with `filler` in place of each span, which are in order. Every line keeps its number.
pub fn blanked(text: &str, spans: &[Range<usize>], filler: &str) -> String {
    let mut text = text.to_owned();
    for span in spans.iter().rev() {
        let lines = "\n".repeat(text[span.clone()].matches('\n').count());
        text.replace_range(span.clone(), &format!("{filler}{lines}"));
    }
    text
}
