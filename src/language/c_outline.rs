//! What a file of C or C++ defines.

use super::tree::{Node, Tree, parts};
use std::collections::BTreeSet;

/// What a program's first function is called. The last two are Microsoft's.
pub const MAIN_NAMES: [&str; 3] = ["main", "_tmain", "wmain"];

/// The nodes whose contents are still at the top of the file.
const TRANSPARENT: &[&str] = &[
    "translation_unit",
    "preproc_if",
    "preproc_ifdef",
    "preproc_elif",
    "preproc_else",
    "linkage_specification",
    "namespace_definition",
    "declaration_list",
    "template_declaration",
    "ERROR",
];

/// A prototype defines nothing, and so is in none of these.
#[derive(Debug, Default)]
pub struct Definitions {
    /// Functions, variables, types and constants, outside any function or class.
    pub globals: BTreeSet<String>,
    /// Those of the globals that are variables.
    pub variables: BTreeSet<String>,
    /// Variables anywhere that hold a lambda.
    pub lambdas: BTreeSet<String>,
    pub macros: BTreeSet<String>,
    pub fields: BTreeSet<String>,
    pub methods: BTreeSet<String>,
}

impl Definitions {
    /// Adds those of one more file.
    pub fn add(&mut self, tree: &Tree) {
        let mut waiting = vec![tree.root()];
        while let Some(node) = waiting.pop() {
            if TRANSPARENT.contains(&node.kind()) {
                waiting.extend(parts(node));
            } else {
                self.add_globals(tree, node);
            }
        }
        for node in tree.nodes() {
            match node.kind() {
                "preproc_def" | "preproc_function_def" => {
                    self.macros.insert(tree.field(node, "name").into());
                }
                "init_declarator" if holds_lambda(node) => {
                    self.lambdas.insert(tree.field(node, "declarator").into());
                }
                "field_declaration_list" => self.add_members(tree, node),
                _ => {}
            }
        }
    }

    pub fn has(&self, name: &str) -> bool {
        let kinds = [
            &self.globals,
            &self.lambdas,
            &self.macros,
            &self.fields,
            &self.methods,
        ];
        kinds.iter().any(|names| names.contains(name))
    }

    fn add_globals(&mut self, tree: &Tree, node: Node) {
        for declared in declared_by(tree, node) {
            let is_declaration = node.kind() == "declaration";
            if is_declaration && !declared.is_function {
                self.variables.insert(declared.name.into());
            }
            if !(is_declaration && declared.is_function) {
                self.globals.insert(declared.name.into());
            }
        }
        // A type may be defined by itself, or in passing.
        let kind = node.child_by_field_name("type").unwrap_or(node);
        let body = kind.child_by_field_name("body");
        if let Some(body) = body.filter(|_| kind.kind().ends_with("_specifier")) {
            let constants = parts(body).into_iter();
            let constants = constants.filter(|part| part.kind() == "enumerator");
            let names = constants.chain([kind]).map(|it| tree.field(it, "name"));
            self.globals
                .extend(names.filter(|name| !name.is_empty()).map(String::from));
        }
    }

    fn add_members(&mut self, tree: &Tree, body: Node) {
        for member in parts(body) {
            for declared in declared_by(tree, member) {
                let names = if declared.is_function {
                    &mut self.methods
                } else {
                    &mut self.fields
                };
                names.insert(declared.name.into());
            }
        }
    }
}

/// Whether the node is the definition of the function where a program starts.
pub fn is_main(tree: &Tree, node: Node) -> bool {
    node.kind() == "function_definition"
        && declared_by(tree, node)
            .iter()
            .any(|declared| MAIN_NAMES.contains(&declared.name))
}

/// What a declaration or a definition is of.
pub fn declared_names<'a>(tree: &Tree<'a>, node: Node) -> Vec<&'a str> {
    let all = declared_by(tree, node).into_iter();
    all.map(|declared| declared.name).collect()
}

fn holds_lambda(declarator: Node) -> bool {
    let value = declarator.child_by_field_name("value");
    value.is_some_and(|value| value.kind() == "lambda_expression")
}

struct Declared<'a> {
    name: &'a str,
    is_function: bool,
}

/// `a`, `b` and `f`, for `int *a, b[2] = {}, f(int);`.
fn declared_by<'a>(tree: &Tree<'a>, declaration: Node) -> Vec<Declared<'a>> {
    let mut cursor = declaration.walk();
    let declarators = declaration.children_by_field_name("declarator", &mut cursor);
    declarators
        .filter_map(|declarator| name_within(tree, declarator))
        .collect()
}

fn name_within<'a>(tree: &Tree<'a>, mut declarator: Node) -> Option<Declared<'a>> {
    let mut is_function = false;
    while declarator.kind().ends_with("_declarator") {
        // The innermost decides: `(*f)(int)` is a pointer.
        is_function = declarator.kind() == "function_declarator";
        let inner = declarator.child_by_field_name("declarator");
        declarator = inner.or_else(|| parts(declarator).pop())?;
    }
    let name = tree.text(declarator);
    Some(Declared { name, is_function })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::tree::Grammar;

    #[test]
    fn definitions_are_told_from_prototypes_and_locals() {
        let text = "
            #define MAX(a, b) a
            char *itoa(int, char *, int);
            int data[2] = {}, *next, (*hook)(int);
            #ifdef X
            typedef unsigned char byte;
            #endif
            enum side { left, right };
            struct Node { int size; int count() { return 0; } void end(); } root;
            template <class T> T &max(T &a) { int local; return a; }";
        let mut own = Definitions::default();
        own.add(&Tree::parse(Grammar::Cpp, text).unwrap());
        assert_eq!(
            Vec::from_iter(own.globals).join(" "),
            "Node byte data hook left max next right root side"
        );
        assert_eq!(Vec::from_iter(own.macros), ["MAX"]);
        assert_eq!(Vec::from_iter(own.fields), ["size"]);
        assert_eq!(Vec::from_iter(own.methods), ["count", "end"]);
    }
}
