//! Functions, methods and lambdas, and the classes that they are in.

use super::reader::{Context, Reader, any_field, words_of};
use super::survey::{Contents, Function, Meaning, Scope};
use crate::language::{Grammar, Node, parts};
use std::ops::RangeInclusive;

const FUNCTIONS: &[&str] = &[
    "function_definition",
    "function_declaration",
    "generator_function_declaration",
    "function_item",
    "method_declaration",
    "method_definition",
    "constructor_declaration",
];
const LAMBDAS: &[&str] = &[
    "lambda",
    "lambda_expression",
    "closure_expression",
    "arrow_function",
    "function_expression",
    "generator_function",
];
const CLASSES: &[&str] = &[
    "class_specifier",
    "struct_specifier",
    "union_specifier",
    "class_definition",
    "class_declaration",
    "class",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
    "struct_item",
    "enum_item",
    "trait_item",
    "impl_item",
];
const CONSTRUCTORS: [&str; 2] = ["__init__", "constructor"];
const CALLED_BY_LIBRARIES: &[&str] = &[
    "toString",
    "equals",
    "hashCode",
    "compareTo",
    "compare",
    "run",
    "call",
    "iterator",
];

pub fn is_lambda(node: Node) -> bool {
    LAMBDAS.contains(&node.kind())
}

impl Reader<'_> {
    pub fn read_function(&mut self, node: Node, context: &mut Context) {
        if FUNCTIONS.contains(&node.kind()) {
            self.define_function(node, context);
        } else if is_lambda(node) {
            self.enter_lambda(node, context);
        } else if CLASSES.contains(&node.kind()) && node.child_by_field_name("body").is_some() {
            self.define_class(node, context);
        } else if node.kind() == "class_body" {
            context.scope = Scope::Class;
        }
    }

    fn define_function(&mut self, node: Node, context: &mut Context) {
        let header = function_declarator(node).unwrap_or(node);
        if let Some(name) = any_field(header, &["name", "declarator"]) {
            self.take_all(name);
            let (class, name) = split_qualified(self.tree.text(name));
            let is_member = class.is_some() || node.kind() == "method_definition";
            context.owner = class.or(context.owner.take());
            let scope = if is_member {
                Scope::Class
            } else {
                context.scope.clone()
            };
            let place = self.add_function(name, header, scope, context);
            let modifiers = node.child(0).map_or("", |it| self.tree.text(it));
            self.survey.functions[place].is_called_unnamed |= modifiers.contains("@Override");
            context.function = Some(place);
        }
        context.scope = self.scope_of(node);
        context.is_of_trait = false;
    }

    /// A lambda without a name is a part of the function around it.
    fn enter_lambda(&mut self, node: Node, context: &mut Context) {
        context.scope = self.scope_of(node);
        let mut function = self.named_lambdas.get(&node.id()).copied();
        if let Some(name) = node.child_by_field_name("name") {
            self.take_all(name);
            let (name, scope) = (self.tree.text(name), context.scope.clone());
            let place = function.unwrap_or_else(|| {
                let place = self.add_function(name, node, scope.clone(), context);
                self.survey.functions[place].is_called_unnamed = true;
                place
            });
            self.survey.bind(name, scope, Meaning::Function(place));
            function = Some(place);
        }
        context.function = function.or(context.function);
        let parameters = any_field(node, &["parameter", "parameters"]);
        if let Some(lone) = parameters.filter(|it| it.kind() == "identifier") {
            self.bind_pattern(lone, &context.scope, &Meaning::Variable(Contents::Unknown));
        }
    }

    /// `header` is the node that has its parameters.
    pub fn add_function(
        &mut self,
        name: &str,
        header: Node,
        scope: Scope,
        context: &Context,
    ) -> usize {
        let owner = context.owner.clone().filter(|_| scope == Scope::Class);
        let name = match &owner {
            Some(class) if CONSTRUCTORS.contains(&name) => class,
            _ => name,
        };
        let is_special = name.starts_with("__") || name.starts_with('~');
        let is_special_method = is_special || CALLED_BY_LIBRARIES.contains(&name);
        let is_called_unnamed = context.is_of_trait
            || (owner.is_some() && is_special_method)
            || (self.survey.grammar == Grammar::Cpp && owner.as_deref() == Some(name))
            || words_of(name).first().is_some_and(|it| it == "operator");
        let place = self.survey.functions.len();
        self.survey.bind(name, scope, Meaning::Function(place));
        self.survey.functions.push(Function {
            name: name.into(),
            arguments: self.argument_counts(header),
            spot: self.spot(header),
            is_called_unnamed,
            owner,
        });
        place
    }

    pub fn argument_counts(&self, header: Node) -> RangeInclusive<usize> {
        let Some(list) = header.child_by_field_name("parameters") else {
            return 0..=usize::MAX;
        };
        let mut parameters = parts(list);
        parameters.retain(|it| self.tree.text(*it) != "void");
        if self.tree.text(list).contains("...") {
            return parameters.len().saturating_sub(1)..=usize::MAX;
        }
        let needed = parameters
            .iter()
            .filter(|it| !it.kind().starts_with("optional"));
        needed.count()..=parameters.len()
    }

    fn define_class(&mut self, node: Node, context: &mut Context) {
        let name = any_field(node, &["name", "type"]);
        let words = words_of(name.map_or("", |it| self.tree.text(it)));
        let class = words.into_iter().next().unwrap_or_default();
        // An `impl` may be for a library's type.
        if let Some(name) = name.filter(|_| node.kind() != "impl_item") {
            self.take_all(name);
            self.survey.bind(&class, self.top_scope(), Meaning::Type);
        }
        context.is_of_trait = node.child_by_field_name("trait").is_some();
        context.owner = Some(class);
        context.scope = Scope::Class;
    }
}

/// The part of a declaration in C that has a function's name and parameters. None for a variable,
/// even one that points to a function.
pub fn function_declarator(mut node: Node) -> Option<Node> {
    let mut innermost = None;
    loop {
        let inner = match node.kind() {
            "reference_declarator" | "parenthesized_declarator" => parts(node).pop(),
            _ => node.child_by_field_name("declarator"),
        };
        let Some(inner) = inner else {
            return innermost.filter(|it: &Node| it.kind() == "function_declarator");
        };
        innermost = Some(node);
        node = inner;
    }
}

/// The class and the name in `List<T>::sort`.
fn split_qualified(text: &str) -> (Option<String>, &str) {
    let Some((classes, name)) = text.rsplit_once("::") else {
        return (None, text);
    };
    let classes = classes.split('<').next().unwrap_or_default();
    (words_of(classes).pop(), name.trim())
}
