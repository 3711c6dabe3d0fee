//! A file as a list of tokens, without comments and layout.
//!
//! The tokens mark where each node opens and closes. So brackets and separators add nothing, and
//! are left out, with whatever else a formatter may add or remove.

use super::roles::{self, Step};
use super::token::{Role, Scope, Token, TokenKind};
use crate::language::{Grammar, Node, Syntax, Tree, descendants, parts, tokens};
use regex::Regex;
use std::sync::LazyLock;

/// Deeper code was not written by hand, and what lies there is compared as plain text.
const MAX_DEPTH: usize = 200;
const PUNCTUATION: &[&str] = &["(", ")", "{", "}", ",", ";", "\"", "'", "`", "\n"];
const IGNORED: &[&str] = &[
    "empty_statement",
    "hash_bang_line",
    "line_continuation",
    "string_end",
    "string_start",
];
const IMPORTS: &[&str] = &[
    "import_declaration",
    "import_from_statement",
    "import_statement",
    "package_declaration",
    "preproc_include",
    "use_declaration",
    "using_declaration",
];
/// Each is one word, whatever parts it has.
const LITERALS: &[&str] = &["char_literal", "string_content", "string_literal"];
const BLOCKS: &[&str] = &["block", "compound_statement", "statement_block"];

/// A name in one of Rust's format strings, as in `{total}` or `{total:5}`.
static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{([\w&&\D]\w*)[:}]").expect("the pattern is valid"));

/// `parsed` is None where the language has no grammar, or the text is past the parser's limits.
pub fn list<'a>(
    text: &'a str,
    syntax: Syntax,
    parsed: Option<(Grammar, &'a Tree<'a>)>,
) -> Vec<Token<'a>> {
    let mut listing = Listing {
        syntax,
        tokens: Vec::new(),
        path: Vec::new(),
    };
    match parsed {
        Some((grammar, tree)) => {
            let (node, field) = (tree.root(), "");
            listing.visit(grammar, tree, Step { node, field }, field);
        }
        None => listing.add_unparsed(text, 1),
    }
    listing.tokens
}

struct Listing<'a> {
    syntax: Syntax,
    tokens: Vec<Token<'a>>,
    /// From the root to the node that is being visited.
    path: Vec<Step<'a>>,
}

impl<'a> Listing<'a> {
    /// `place` is the node's field, or that of the needless brackets around it.
    fn visit(&mut self, grammar: Grammar, tree: &Tree<'a>, step: Step<'a>, place: &'a str) {
        let (node, kind) = (step.node, step.node.kind());
        let (text, line) = (tree.text(node), node.start_position().row + 1);
        if is_layout(grammar, node) {
            return;
        }
        self.path.push(step);
        if IMPORTS.contains(&kind) && node.is_named() {
            self.add_import(tree, node);
        } else if kind == "preproc_arg" || self.path.len() > MAX_DEPTH {
            self.add_unparsed(text, line);
        } else if kind == "string_literal" && grammar == Grammar::Rust {
            self.add_format_string(text, line);
        } else if node.child_count() == 0 && roles::is_name(kind) {
            let role = self.role_in_macro(grammar);
            let role = role.unwrap_or_else(|| roles::role_of(grammar, tree, &self.path));
            self.add(TokenKind::Name(role), text, line);
        } else if node.child_count() == 0 || LITERALS.contains(&kind) {
            self.add(TokenKind::Fixed, text, line);
        } else if self.is_needless_bracket(grammar, node) {
            self.visit_children(grammar, tree, node, Some(place));
        } else {
            let scope = roles::scope_of(grammar, &self.path);
            self.add(TokenKind::Open(place, scope), kind, line);
            self.visit_children(grammar, tree, node, None);
            self.add(TokenKind::Close, "", line);
        }
        self.path.pop();
    }

    fn visit_children(
        &mut self,
        grammar: Grammar,
        tree: &Tree<'a>,
        parent: Node<'a>,
        place: Option<&'a str>,
    ) {
        let mut cursor = parent.walk();
        let mut has_more = cursor.goto_first_child();
        while has_more {
            let (node, field) = (cursor.node(), cursor.field_name().unwrap_or_default());
            self.visit(grammar, tree, Step { node, field }, place.unwrap_or(field));
            has_more = cursor.goto_next_sibling();
        }
    }

    /// Parentheses, and the braces around the one statement of an `if` or a loop.
    fn is_needless_bracket(&self, grammar: Grammar, node: Node) -> bool {
        let [.., parent, _] = &self.path[..] else {
            return false;
        };
        let around = parent.node.kind();
        let is_body = BLOCKS.contains(&node.kind())
            && grammar != Grammar::Python
            && (around.ends_with("_statement")
                || ["else_clause", "for_range_loop"].contains(&around));
        node.kind() == "parenthesized_expression" || (is_body && parts(node).len() == 1)
    }

    /// The arguments of Rust's macros are not parsed, so only the token before tells a member.
    fn role_in_macro(&self, grammar: Grammar) -> Option<Role<'a>> {
        let [.., parent, _] = &self.path[..] else {
            return None;
        };
        let is_in_macro = grammar == Grammar::Rust && parent.node.kind() == "token_tree";
        is_in_macro.then(|| self.role_by_last_token())
    }

    fn role_by_last_token(&self) -> Role<'a> {
        match self.tokens.last().map(|it| it.text) {
            Some("." | "::") => Role::UsesMember,
            _ => Role::Uses,
        }
    }

    fn add(&mut self, kind: TokenKind<'a>, text: &'a str, line: usize) {
        self.tokens.push(Token { kind, text, line });
    }

    fn add_import(&mut self, tree: &Tree<'a>, import: Node) {
        let line = import.start_position().row + 1;
        for node in descendants(import) {
            if let Some(alias) = node.child_by_field_name("alias") {
                self.add(TokenKind::Alias, tree.text(alias), line);
            } else if node.kind() == "identifier" {
                self.add(TokenKind::Imported, tree.text(node), line);
            }
        }
    }

    fn add_format_string(&mut self, text: &'a str, line: usize) {
        self.add(TokenKind::Open("", Scope::None), "string_literal", line);
        let mut copied = 0;
        for name in PLACEHOLDER.captures_iter(text).filter_map(|it| it.get(1)) {
            self.add(TokenKind::Fixed, &text[copied..name.start()], line);
            self.add(TokenKind::Name(Role::Uses), name.as_str(), line);
            copied = name.end();
        }
        self.add(TokenKind::Fixed, &text[copied..], line);
        self.add(TokenKind::Close, "", line);
    }

    /// With no tree to stand for them, brackets stay.
    fn add_unparsed(&mut self, text: &'a str, mut line: usize) {
        let masked = self.syntax.mask(text);
        let (mut counted, mut end) = (0, 0);
        for (start, word) in tokens(&masked) {
            if start < end {
                continue;
            }
            line += masked[counted..start].matches('\n').count();
            counted = start;
            let after_literal = masked[start..].trim_start_matches('"');
            end = (masked.len() - after_literal.len()).max(start + word.len());
            let kind = if word.starts_with(|c: char| c.is_alphabetic() || c == '_') {
                TokenKind::Name(self.role_by_last_token())
            } else {
                TokenKind::Fixed
            };
            self.add(kind, text.get(start..end).unwrap_or_default(), line);
        }
    }
}

fn is_layout(grammar: Grammar, node: Node) -> bool {
    let kind = node.kind();
    kind.ends_with("comment")
        || (kind == "expression_statement" && node.named_child_count() == 0)
        || IGNORED.contains(&kind)
        || (!node.is_named() && PUNCTUATION.contains(&kind))
        || (grammar == Grammar::Python && is_docstring(node))
}

fn is_docstring(node: Node) -> bool {
    node.kind() == "expression_statement"
        && matches!(parts(node)[..], [only] if only.kind() == "string")
}
