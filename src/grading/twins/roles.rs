//! What a name does where it stands, in each of the six grammars.

use super::token::{Role, Scope};
use crate::language::{Grammar, Node, Tree};

/// A node, and which field of its parent it is.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub node: Node<'a>,
    pub field: &'a str,
}

const FUNCTIONS: &[&str] = &[
    "arrow_function",
    "closure_expression",
    "constructor_declaration",
    "function_declaration",
    "function_definition",
    "function_expression",
    "function_item",
    "function_signature_item",
    "generator_function_declaration",
    "lambda",
    "lambda_expression",
    "method_declaration",
    "method_definition",
    "preproc_function_def",
];
const COMPREHENSIONS: &[&str] = &[
    "dictionary_comprehension",
    "generator_expression",
    "list_comprehension",
    "set_comprehension",
];
/// These are no scopes in Python. Nor are they taken for any in JavaScript, whose `var` outlives them.
const BLOCKS: &[&str] = &[
    "block",
    "catch_clause",
    "compound_statement",
    "enhanced_for_statement",
    "for_expression",
    "for_range_loop",
    "for_statement",
    "match_arm",
];
const CLASS_BODIES: &[&str] = &["class_body", "declaration_list", "interface_body"];

/// A name within one of these does what the whole does.
const WRAPPERS: &[&str] = &[
    "array_pattern",
    "as_pattern_target",
    "dictionary_splat_pattern",
    "list_pattern",
    "list_splat_pattern",
    "match_pattern",
    "mut_pattern",
    "object_pattern",
    "parenthesized_declarator",
    "pattern_list",
    "ref_pattern",
    "reference_declarator",
    "reference_pattern",
    "rest_pattern",
    "slice_pattern",
    "tuple_pattern",
    "tuple_struct_pattern",
];
/// Each name that stands directly in one of these is declared by it.
const LISTS_OF_NAMES: &[&str] = &[
    "closure_parameters",
    "formal_parameters",
    "inferred_parameters",
    "lambda_parameters",
    "parameters",
    "preproc_params",
    "structured_binding_declarator",
    "type_parameter",
    "type_parameter_declaration",
    "typed_parameter",
];
/// Their `name` is one that is declared elsewhere.
const REFERENCES: &[&str] = &[
    "annotation",
    "marker_annotation",
    "struct_expression",
    "template_function",
    "template_method",
    "template_type",
];
const PATHS: &[&str] = &[
    "method_invocation",
    "qualified_identifier",
    "scoped_identifier",
    "scoped_type_identifier",
];

pub fn is_name(kind: &str) -> bool {
    kind.ends_with("identifier") || kind == "shorthand_property_identifier_pattern"
}

/// `path` leads from the root to the node.
pub fn scope_of(grammar: Grammar, path: &[Step]) -> Scope {
    let [.., parent, step] = path else {
        return Scope::None;
    };
    let kind = step.node.kind();
    let has_blocks = !matches!(grammar, Grammar::Python | Grammar::Javascript);
    let is_python_class = parent.node.kind() == "class_definition" && step.field == "body";
    let is_prototype = kind == "parameter_list"
        && parent.node.kind().ends_with("declarator")
        && !is_in_head_of_definition(path);
    if is_python_class || (CLASS_BODIES.contains(&kind) && grammar != Grammar::Cpp) {
        Scope::Members
    } else if FUNCTIONS.contains(&kind)
        || COMPREHENSIONS.contains(&kind)
        || (has_blocks && BLOCKS.contains(&kind))
        || is_prototype
    {
        Scope::Locals
    } else {
        Scope::None
    }
}

/// For a part of a declarator of C.
fn is_in_head_of_definition(path: &[Step]) -> bool {
    let mut outward = path.iter().rev().skip(1);
    let owner = outward.find(|it| !it.node.kind().ends_with("declarator"));
    owner.is_some_and(|it| FUNCTIONS.contains(&it.node.kind()))
}

/// `path` leads from the root to the name.
pub fn role_of<'a>(grammar: Grammar, tree: &Tree<'a>, mut path: &[Step]) -> Role<'a> {
    let kind = path.last().map_or("", |it| it.node.kind());
    while let [.., parent, step] = path
        && WRAPPERS.contains(&parent.node.kind())
        && step.field != "type"
    {
        path = &path[..path.len() - 1];
    }
    let [.., parent, step] = path else {
        return Role::Uses;
    };
    let (around, field) = (parent.node.kind(), step.field);
    if (around, field) == ("keyword_argument", "name") {
        return Role::KeywordOf(function_called(tree, path));
    }
    // A pattern of Rust binds any other lone name.
    let is_variant = grammar == Grammar::Rust
        && (around, field) == ("match_arm", "pattern")
        && tree.text(step.node) == "None";
    let is_member = kind.ends_with("field_identifier") || kind.ends_with("property_identifier");
    if kind.starts_with("shorthand") && !kind.ends_with("pattern") {
        Role::Uses
    } else if matches!(field, "attribute" | "field" | "property") {
        let is_untyped = matches!(grammar, Grammar::Python | Grammar::Javascript);
        if around == "field_definition" || (is_untyped && is_assigned_to(path)) {
            return Role::DeclaresMember;
        }
        Role::UsesMember
    } else if field == "name" && PATHS.contains(&around) {
        Role::UsesMember
    } else if is_member || around == "enum_variant" || around == "enum_constant" {
        Role::DeclaresMember
    } else if is_variant || !declares(parent.node, field) {
        Role::Uses
    } else if (field == "name" && FUNCTIONS.contains(&around))
        || (around == "function_declarator" && is_in_head_of_definition(path))
    {
        Role::DeclaresOutside
    } else {
        Role::Declares
    }
}

fn declares(parent: Node, field: &str) -> bool {
    let around = parent.kind();
    match (around, field) {
        (_, "declarator" | "pattern" | "parameter" | "parameters" | "alias") => true,
        // `struct tm now;` declares no structure.
        (_, "name") if around.ends_with("_specifier") => {
            parent.child_by_field_name("body").is_some()
        }
        (_, "name") => !REFERENCES.contains(&around),
        ("assignment" | "assignment_pattern" | "for_in_clause" | "for_in_statement", "left") => {
            true
        }
        ("for_statement", "left") | ("labeled_statement" | "label", "label" | "") => true,
        ("lifetime", _) | ("pair_pattern", "value") => true,
        (_, "") => LISTS_OF_NAMES.contains(&around),
        _ => false,
    }
}

/// For the `b` of `a.b`.
fn is_assigned_to(path: &[Step]) -> bool {
    let [.., whole, member, _name] = path else {
        return false;
    };
    let kind = whole.node.kind();
    kind == "pattern_list" || (kind.starts_with("assignment") && member.field == "left")
}

/// For the name of an argument. Of `a.b(...)`, it is `b`.
fn function_called<'a>(tree: &Tree<'a>, path: &[Step]) -> &'a str {
    let [.., call, _arguments, _argument, _name] = path else {
        return "";
    };
    let function = tree.field(call.node, "function");
    function.rsplit('.').next().unwrap_or(function)
}
