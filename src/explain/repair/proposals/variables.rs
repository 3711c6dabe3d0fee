//! A program's variables, and edits that put one in the place of another.

use super::code::Code;
use crate::explain::repair::edit::Odds::{Likely, Possible, Remote, Usual};
use crate::explain::repair::edit::Span;
use crate::explain::repair::shapes::{
    ancestors, is_block, is_field, is_function, is_in_condition, is_in_loop_header, is_loop,
    is_number, is_subscript,
};
use crate::language::{Node, Tree, descendants, parts};
use crate::model::Cause;

/// Of those that could take one's place, the nearest so many are tried.
const MOST_OTHERS: usize = 10;

#[derive(Clone)]
pub struct Variable<'a> {
    pub name: &'a str,
    /// Where it is first named.
    pub node: Node<'a>,
    pub scope: Span,
    /// Empty where the language or the code does not say.
    pub type_name: &'a str,
    /// How many times it can be indexed, if it has a type.
    pub depth: usize,
    /// Whether a loop's header steps it.
    pub is_counter: bool,
}

impl Variable<'_> {
    pub fn may_be_indexed(&self) -> bool {
        self.depth == 1 || self.type_name.is_empty() && !self.is_counter
    }

    pub fn may_be_a_number(&self) -> bool {
        self.depth == 0
            && !matches!(
                self.type_name,
                "String" | "string" | "bool" | "boolean" | "Scanner"
            )
    }
}

pub fn variables_in<'a>(tree: &'a Tree<'a>) -> Vec<Variable<'a>> {
    let names = Vec::from_iter(tree.nodes().filter(|it| it.kind() == "identifier"));
    let stepped = names.iter().filter(|it| is_stepped_by_a_loop(**it));
    let counters = Vec::from_iter(stepped.map(|it| tree.text(*it)));
    let mut variables: Vec<Variable> = Vec::new();
    for node in names {
        let Some((holder, declarators)) = declaration_of(node) else {
            continue;
        };
        let (name, type_name) = (tree.text(node), tree.field(holder, "type"));
        let scope = scope_of(holder, tree).byte_range();
        if !variables
            .iter()
            .any(|it| it.name == name && it.scope == scope)
        {
            variables.push(Variable {
                name,
                node,
                scope,
                type_name,
                depth: declarators + type_name.matches(['[', '<']).count(),
                is_counter: counters.contains(&name),
            });
        }
    }
    variables
}

/// What declares the name, or in Python assigns it, and how many `[]` and `*` stand around it.
fn declaration_of(name: Node) -> Option<(Node, usize)> {
    let (mut inner, mut depth) = (name, 0);
    for outer in ancestors(name) {
        let names_it = ["declarator", "name", "pattern", "left"]
            .iter()
            .any(|it| is_field(inner, it));
        match outer.kind() {
            "array_declarator" | "pointer_declarator" if names_it => depth += 1,
            "init_declarator" | "variable_declarator" if names_it => {}
            "reference_declarator"
            | "pattern_list"
            | "tuple_pattern"
            | "mut_pattern"
            | "array_pattern" => {}
            "parameters"
            | "formal_parameters"
            | "lambda_parameters"
            | "lexical_declaration"
            | "variable_declaration" => {
                return Some((outer, depth));
            }
            "declaration"
            | "parameter_declaration"
            | "for_range_loop"
            | "local_variable_declaration"
            | "field_declaration"
            | "formal_parameter"
            | "enhanced_for_statement"
            | "let_declaration"
            | "parameter"
            | "for_expression"
            | "for_in_statement"
            | "assignment"
            | "for_statement"
            | "for_in_clause"
            | "default_parameter"
            | "typed_parameter" => {
                let is_typed_parameter =
                    outer.kind() == "typed_parameter" && !is_field(inner, "type");
                return (names_it || is_typed_parameter).then_some((outer, depth));
            }
            _ => return None,
        }
        inner = outer;
    }
    None
}

fn scope_of<'a>(holder: Node<'a>, tree: &'a Tree) -> Node<'a> {
    let has_block_scopes = tree.root().kind() != "module";
    let mut outward = [holder].into_iter().chain(ancestors(holder));
    let scope = outward.find(|it| {
        is_function(*it)
            || it.kind() == "lambda"
            || it.kind().ends_with("comprehension")
            || it.kind() == "generator_expression"
            || has_block_scopes && (is_block(*it) || is_loop(*it))
            // The parameters of a function that is only declared are of no use.
            || *it != holder && it.kind() == "declaration"
    });
    scope.unwrap_or(tree.root())
}

fn is_stepped_by_a_loop(name: Node) -> bool {
    let outward = [name].into_iter().chain(ancestors(name)).take(3);
    outward.into_iter().any(|it| {
        let steps = ["update", "increment", "left", "pattern"]
            .iter()
            .any(|field| is_field(it, field));
        steps && it.parent().is_some_and(is_loop)
    })
}

impl<'a> Code<'a> {
    /// The nearest first.
    pub fn visible_at(&self, node: Node) -> Vec<Variable<'a>> {
        let at = node.start_byte();
        let mut visible: Vec<Variable> = Vec::new();
        for variable in self.variables.iter().rev() {
            let is_in_scope = variable.scope.contains(&at);
            let is_declared = variable.node.end_byte() <= at || self.is_python();
            if is_in_scope && is_declared && visible.iter().all(|it| it.name != variable.name) {
                visible.push(variable.clone());
            }
        }
        visible
    }

    pub fn variable_at(&self, name: Node) -> Option<Variable<'a>> {
        let mut visible = self.visible_at(name).into_iter();
        visible.find(|it| it.name == self.of(name))
    }

    pub fn may_be_text(&self, node: Node) -> bool {
        let is_declared_so = |it| {
            self.variable_at(it)
                .is_some_and(|it| it.type_name.starts_with("String"))
        };
        descendants(node).take(2).any(is_declared_so)
    }
}

pub fn propose(code: &mut Code, node: Node) {
    if node.kind() == "identifier" && is_a_use(code, node) {
        replace_variable(code, node);
    } else if is_subscript(node) {
        confuse_index_and_item(code, node);
    } else if is_number(node)
        && (is_in_condition(node)
            || is_in_loop_header(node)
            || is_field(node, "right")
            || is_field(node, "value"))
    {
        for other in code
            .visible_at(node)
            .iter()
            .filter(|it| it.may_be_a_number())
            .take(MOST_OTHERS)
        {
            let cause = if is_in_loop_header(node) {
                Cause::LoopBound
            } else {
                Cause::WrongValue
            };
            code.replace(
                node,
                other.name,
                cause,
                if is_in_loop_header(node) {
                    Possible
                } else {
                    Remote
                },
            );
        }
    }
}

fn is_a_use(code: &Code, name: Node) -> bool {
    let is_other_name = ["attribute", "field", "name", "function", "macro"]
        .iter()
        .any(|it| is_field(name, it));
    let is_import =
        ancestors(name).any(|it| it.kind().starts_with("import") || it.kind() == "use_declaration");
    let is_declared_here = code.variables.iter().any(|it| it.node == name);
    !is_other_name
        && !is_import
        && !is_declared_here
        && (declaration_of(name).is_none() || code.is_python())
}

fn replace_variable(code: &mut Code, name: Node) {
    let others = code.visible_at(name);
    let Some(own) = code.variable_at(name) else {
        // Python finds a misspelt name only as it runs.
        let is_library = is_field(name, "object")
            && others
                .iter()
                .all(|it| strsim::levenshtein(it.name, code.of(name)) > 2);
        for other in others
            .iter()
            .filter(|_| code.is_python() && !is_library)
            .take(MOST_OTHERS)
            .collect::<Vec<_>>()
        {
            code.replace(name, other.name, Cause::WrongVariable, Likely);
        }
        return;
    };
    for other in others
        .iter()
        .filter(|it| it.depth == own.depth)
        .take(MOST_OTHERS)
    {
        let is_never_used = code
            .tree
            .nodes()
            .filter(|it| code.of(*it) == other.name && it.kind() == "identifier")
            .nth(1)
            .is_none();
        let odds = match () {
            () if other.type_name != own.type_name
                && (own.depth > 0 || !other.may_be_a_number() || !own.may_be_a_number()) =>
            {
                continue;
            }
            () if other.type_name != own.type_name => Remote,
            () if own.is_counter && other.is_counter && is_in_loop_header(name) => Usual,
            () if own.is_counter && other.is_counter || is_never_used => Likely,
            () => Possible,
        };
        code.replace(name, other.name, Cause::WrongVariable, odds);
    }
    if own.is_counter && !name.parent().is_some_and(is_subscript) && !is_in_loop_header(name) {
        for array in others
            .iter()
            .filter(|it| it.may_be_indexed())
            .take(MOST_OTHERS / 2)
        {
            code.replace(
                name,
                format!("{}[{}]", array.name, own.name),
                Cause::IndexAndItem,
                Possible,
            );
        }
    }
}

fn confuse_index_and_item(code: &mut Code, subscript: Node) {
    let [array, index] = parts(subscript)[..] else {
        return;
    };
    let index = code.of(index).trim_matches(['[', ']']);
    if index.chars().all(char::is_alphanumeric) && index.starts_with(char::is_alphabetic) {
        code.replace(subscript, index, Cause::IndexAndItem, Possible);
    }
    if code.is_python() {
        code.replace(subscript, code.of(array), Cause::IndexAndItem, Possible);
    }
}
