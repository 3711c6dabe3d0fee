//! The variables and types that a node declares.

use super::functions::{function_declarator, is_lambda};
use super::reader::{Context, Reader, any_field, words_of};
use super::survey::{Contents, Meaning, Scope};
use crate::language::{Grammar, Node, parts};

const NAMES: &[&str] = &[
    "identifier",
    "type_identifier",
    "field_identifier",
    "namespace_identifier",
    "property_identifier",
    "private_property_identifier",
    "shorthand_field_identifier",
    "shorthand_property_identifier_pattern",
];
/// Fields of a pattern that hold code to run, and no name to bind.
const NOT_BOUND: &[&str] = &[
    "type",
    "value",
    "default_value",
    "right",
    "key",
    "size",
    "parameters",
    "condition",
];
const LITERALS: &[&str] = &[
    "list",
    "dictionary",
    "set",
    "tuple",
    "string",
    "list_comprehension",
    "set_comprehension",
    "dictionary_comprehension",
    "array",
    "template_string",
    "array_expression",
    "macro_invocation",
];
/// Words of a type that say nothing about its methods.
const QUALIFIERS: &[&str] = &[
    "auto",
    "var",
    "struct",
    "class",
    "const",
    "mut",
    "dyn",
    "impl",
    "std",
    "unique_ptr",
    "shared_ptr",
    "Box",
    "Rc",
];

/// Where a node has the names that it declares.
enum Declares {
    Variables(&'static str),
    /// Each of its parts is a pattern.
    Parameters,
    Type(&'static str),
    /// It has a name that is neither declared nor used, such as a label.
    Nothing(&'static str),
}

fn declares(node: Node, grammar: Grammar) -> Option<Declares> {
    use Declares::*;
    Some(match (node.kind(), grammar) {
        ("field_declaration", Grammar::Rust) => Variables("name"),
        ("variable_declarator", Grammar::Javascript) => Variables("name"),
        ("assignment_expression" | "for_in_statement", Grammar::Javascript) => Variables("left"),
        ("assignment" | "for_statement" | "for_in_clause", Grammar::Python) => Variables("left"),
        ("augmented_assignment", Grammar::Python) => Variables("left"),
        ("parameters" | "lambda_parameters", Grammar::Python) => Parameters,
        ("formal_parameters", Grammar::Javascript) => Parameters,
        ("catch_clause", Grammar::Javascript) => Variables("parameter"),
        (
            "declaration"
            | "field_declaration"
            | "parameter_declaration"
            | "for_range_loop"
            | "optional_parameter_declaration"
            | "variadic_parameter_declaration"
            | "local_variable_declaration"
            | "constant_declaration",
            _,
        ) => Variables("declarator"),
        (
            "formal_parameter"
            | "catch_formal_parameter"
            | "enhanced_for_statement"
            | "resource"
            | "instanceof_expression"
            | "enum_constant"
            | "enum_variant"
            | "enumerator"
            | "named_expression"
            | "const_item"
            | "static_item",
            _,
        ) => Variables("name"),
        ("let_declaration" | "let_condition" | "parameter" | "for_expression" | "match_arm", _) => {
            Variables("pattern")
        }
        ("lambda_capture_initializer", _) => Variables("left"),
        ("field_definition", _) => Variables("property"),
        (
            "closure_parameters"
            | "inferred_parameters"
            | "spread_parameter"
            | "type_pattern"
            | "as_pattern_target"
            | "global_statement"
            | "case_pattern",
            _,
        ) => Parameters,
        ("type_definition", _) => Type("declarator"),
        (
            "alias_declaration"
            | "namespace_definition"
            | "enum_specifier"
            | "type_item"
            | "mod_item"
            | "macro_definition"
            | "struct_item",
            _,
        ) => Type("name"),
        ("keyword_argument" | "function_signature_item", _) => Nothing("name"),
        _ => return None,
    })
}

impl Reader<'_> {
    pub fn read_declaration(&mut self, node: Node, context: &mut Context) {
        let mut cursor = node.walk();
        match declares(node, self.survey.grammar) {
            Some(Declares::Variables(field)) => {
                for pattern in node.children_by_field_name(field, &mut cursor) {
                    self.declare_variables(node, pattern, context);
                }
            }
            Some(Declares::Parameters) => {
                let scope = match node.kind() {
                    "global_statement" => self.top_scope(),
                    _ => context.scope.clone(),
                };
                for pattern in parts(node).into_iter().filter(|it| !is_java_type(*it)) {
                    self.bind_pattern(pattern, &scope, &Meaning::Variable(Contents::Unknown));
                }
            }
            // To add a hash to it does not make it one's own.
            Some(Declares::Type(field)) if self.tree.field(node, field) == "std" => {}
            Some(Declares::Type(field)) => {
                for pattern in node.children_by_field_name(field, &mut cursor) {
                    self.bind_pattern(pattern, &self.top_scope(), &Meaning::Type);
                }
            }
            Some(Declares::Nothing(field)) => {
                self.taken
                    .extend(node.child_by_field_name(field).map(|it| it.id()));
            }
            None => self.read_other_names(node, context),
        }
        // The parameters of a prototype hold within it alone.
        let has_prototypes = matches!(
            node.kind(),
            "declaration"
                | "field_declaration"
                | "type_definition"
                | "parameter_declaration"
                | "function_signature_item"
        );
        if has_prototypes {
            context.scope = self.scope_of(node);
        }
    }

    fn read_other_names(&mut self, node: Node, context: &Context) {
        match node.kind() {
            "labeled_statement" | "break_statement" | "continue_statement" | "label" => {
                let label = node.named_child(0).filter(|it| it.kind() == "identifier");
                self.taken.extend(label.map(|it| it.id()));
            }
            "pair" if self.survey.grammar == Grammar::Javascript => {
                let value = node.child_by_field_name("value");
                if let Some(lambda) = value.filter(|it| is_lambda(*it)) {
                    self.name_lambda(self.tree.field(node, "key"), lambda, Scope::Class, context);
                }
            }
            _ => {}
        }
    }

    fn declare_variables(&mut self, node: Node, pattern: Node, context: &Context) {
        if self.read_prototype(node, pattern, context) {
            return;
        }
        let value = pattern.child_by_field_name("value");
        let value = value.or_else(|| any_field(node, &["value", "right"]));
        let value = value
            .filter(|_| !node.kind().contains("for_") && !node.kind().starts_with("augmented"));
        let (target, scope) = match any_field(pattern, &["attribute", "property"]) {
            Some(field) => (field, Scope::Class),
            None => (pattern, self.scope_of_variable(node, context)),
        };
        if let Some(lambda) = value.filter(|it| is_lambda(*it))
            && let [name] = names_in(target)[..]
        {
            self.taken.insert(name.id());
            self.name_lambda(self.tree.text(name), lambda, scope, context);
            return;
        }
        let contents = self.contents(node.child_by_field_name("type"), value);
        self.bind_pattern(target, &scope, &Meaning::Variable(contents));
    }

    /// In Rust, `let max = max(a, b)` calls the function.
    fn scope_of_variable(&self, node: Node, context: &Context) -> Scope {
        match (&context.scope, node.kind()) {
            (Scope::Within { file, bytes }, "let_declaration") => Scope::Within {
                file: *file,
                bytes: node.end_byte()..bytes.end,
            },
            (_, "assignment_expression" | "enumerator") => self.top_scope(),
            (scope, _) => scope.clone(),
        }
    }

    fn name_lambda(&mut self, name: &str, lambda: Node, scope: Scope, context: &Context) {
        let place = self.add_function(name, lambda, scope, context);
        self.named_lambdas.insert(lambda.id(), place);
    }

    /// A prototype makes no function the program's own: anyone can declare `qsort`.
    fn read_prototype(&mut self, node: Node, declarator: Node, context: &Context) -> bool {
        let Some(header) = function_declarator(declarator) else {
            return false;
        };
        let kind = node.child_by_field_name("type").map(|it| it.kind());
        // Within a function of C++, `Stack s(size);` declares a variable.
        let may_be_object = self.survey.grammar == Grammar::Cpp && kind != Some("primitive_type");
        if node.kind().contains("parameter") || (context.function.is_some() && may_be_object) {
            return false;
        }
        if let Some(name) = header.child_by_field_name("declarator") {
            self.take_all(name);
            let counts = self.argument_counts(header);
            let known = self.survey.prototypes.entry(self.tree.text(name).into());
            known.or_default().push(counts);
        }
        true
    }

    fn contents(&self, declared_type: Option<Node>, value: Option<Node>) -> Contents {
        let mut words = words_of(declared_type.map_or("", |it| self.tree.text(it)));
        words.retain(|word| !QUALIFIERS.contains(&word.as_str()));
        let Some(value) = value.filter(|_| words.is_empty()) else {
            return if words.is_empty() {
                Contents::Unknown
            } else {
                Contents::Typed(words)
            };
        };
        let maker = any_field(value, &["function", "constructor", "type", "name"]);
        match (value.kind(), maker) {
            (kind, _) if LITERALS.contains(&kind) => Contents::Literal,
            ("identifier" | "attribute", _) => Contents::Alias,
            (_, Some(maker)) if !matches!(maker.kind(), "attribute" | "member_expression") => {
                let first = words_of(self.tree.text(maker)).into_iter().next();
                first.map_or(Contents::Unknown, Contents::MadeBy)
            }
            _ => Contents::Unknown,
        }
    }

    pub fn bind_pattern(&mut self, pattern: Node, scope: &Scope, meaning: &Meaning) {
        for name in names_in(pattern) {
            if self.taken.insert(name.id()) {
                let name = self.tree.text(name);
                self.survey.bind(name, scope.clone(), meaning.clone());
            }
        }
    }
}

fn is_java_type(node: Node) -> bool {
    node.kind().ends_with("type") || node.kind() == "type_identifier"
}

/// `a` and `b`, for `*a[n]`, `(a, b)` or `{ a, key: b = 1 }`.
fn names_in(pattern: Node) -> Vec<Node> {
    let mut names = Vec::new();
    let mut waiting = vec![pattern];
    while let Some(node) = waiting.pop() {
        match node.kind() {
            kind if NAMES.contains(&kind) => names.push(node),
            "pair_pattern" => waiting.extend(node.child_by_field_name("value")),
            "attribute"
            | "member_expression"
            | "subscript"
            | "subscript_expression"
            | "scoped_identifier"
            | "parameter" => {}
            _ => {
                let skipped = NOT_BOUND
                    .iter()
                    .filter_map(|it| node.child_by_field_name(it));
                let skipped = Vec::from_iter(skipped);
                waiting.extend(parts(node).into_iter().filter(|it| !skipped.contains(it)));
            }
        }
    }
    names
}
