//! Names and paths where they are used, and calls.

use super::name::VALUE;
use super::reader::{Context, Reader, any_field};
use super::survey::{Arguments, Mention, Role};
use crate::language::{Node, parts};

/// What a path may be by itself.
const NAMES: &[&str] = &[
    "identifier",
    "type_identifier",
    "shorthand_property_identifier",
];
/// And what else a part of one may be.
const PATH_PARTS: &[&str] = &[
    "field_identifier",
    "property_identifier",
    "private_property_identifier",
    "namespace_identifier",
    "this",
    "self",
    "super",
    "crate",
];
/// The first two parts of each are an owner and its member.
const ACCESSES: &[&str] = &[
    "attribute",
    "member_expression",
    "field_expression",
    "field_access",
    "method_reference",
    "qualified_identifier",
    "scoped_identifier",
    "scoped_type_identifier",
];
/// The first part of each is a name, and the rest are type arguments.
const GENERICS: &[&str] = &[
    "template_function",
    "template_method",
    "template_type",
    "generic_function",
    "generic_type",
];
const CALLS: &[&str] = &[
    "call",
    "call_expression",
    "new_expression",
    "object_creation_expression",
    "macro_invocation",
];

impl Reader<'_> {
    pub fn read_mention(&mut self, node: Node, context: &Context) {
        let kind = node.kind();
        if self.taken.contains(&node.id()) {
            return;
        }
        if kind == "token_tree" {
            self.read_macro_arguments(node, context);
        } else if kind == "method_invocation" {
            let callee = ["object", "name"].map(|it| node.child_by_field_name(it));
            self.read_path(callee.into_iter().flatten(), self.call(node), context);
        } else if CALLS.contains(&kind) {
            let callee = any_field(node, &["function", "constructor", "type", "macro"]);
            self.read_path(callee.into_iter(), self.call(node), context);
        } else if NAMES.contains(&kind) || ACCESSES.contains(&kind) {
            self.read_path([node].into_iter(), Role::Value, context);
        }
    }

    pub fn mention(&mut self, node: Node, path: Vec<String>, role: Role, context: &Context) {
        self.survey.mentions.push(Mention {
            path,
            role,
            spot: self.spot(node),
            offset: node.start_byte(),
            within: context.function,
            owner: context.owner.clone(),
        });
    }

    fn read_path<'n>(
        &mut self,
        pieces: impl DoubleEndedIterator<Item = Node<'n>>,
        role: Role,
        context: &Context,
    ) {
        let mut path = Vec::new();
        let mut last = None;
        let mut waiting = Vec::from_iter(pieces.rev());
        while let Some(node) = waiting.pop() {
            let kind = node.kind();
            last = Some(node);
            if ACCESSES.contains(&kind) {
                waiting.extend(parts(node).into_iter().take(2).rev());
            } else if GENERICS.contains(&kind) {
                waiting.extend(node.named_child(0));
            } else if NAMES.contains(&kind) || PATH_PARTS.contains(&kind) {
                path.push(self.tree.text(node).to_owned());
            } else {
                let is_super = self.tree.text(node) == "super()";
                path.push(if is_super { "super" } else { VALUE }.to_owned());
                continue;
            }
            self.taken.insert(node.id());
        }
        if let Some(last) = last {
            self.mention(last, path, role, context);
        }
    }

    fn call(&self, node: Node) -> Role {
        let Some(list) = node.child_by_field_name("arguments") else {
            return Role::Call(Arguments::default());
        };
        let arguments = parts(list);
        let look_like_a_range = match arguments[..] {
            [from, to, ..] => is_range(self.tree.text(from), self.tree.text(to)),
            _ => false,
        };
        Role::Call(Arguments {
            count: Some(arguments.len()),
            look_like_a_range,
        })
    }

    /// Rust leaves these unparsed. A call still shows, as a path before a parenthesis.
    fn read_macro_arguments(&mut self, node: Node, context: &Context) {
        let mut path: Vec<String> = Vec::new();
        let mut goes_on = false;
        let mut cursor = node.walk();
        for token in node.children(&mut cursor) {
            let text = self.tree.text(token);
            match token.kind() {
                "identifier" | "self" | "super" | "crate" | "primitive_type" => {
                    if !std::mem::take(&mut goes_on) {
                        path.clear();
                    }
                    self.taken.insert(token.id());
                    path.push(text.into());
                }
                "." | "::" => {
                    path.extend(path.is_empty().then(|| VALUE.to_owned()));
                    goes_on = true;
                }
                "!" => {}
                "token_tree" if text.starts_with('(') && !path.is_empty() => {
                    let role = Role::Call(Arguments::default());
                    self.mention(token, std::mem::take(&mut path), role, context);
                }
                // As in `sum::<u32>()`.
                "<" if std::mem::take(&mut goes_on) => {
                    let role = Role::Call(Arguments::default());
                    self.mention(token, std::mem::take(&mut path), role, context);
                }
                _ => path.clear(),
            }
        }
    }
}

fn is_range(from: &str, to: &str) -> bool {
    let start = from.split('+').next().unwrap_or_default().trim();
    let is_offset = to.split_once('+').is_some_and(|(it, _)| it.trim() == start);
    is_offset || from.contains("begin(")
}
