//! Syntax trees of the six built-in languages, from tree-sitter.

use super::definition::Language;
use super::syntax::Syntax;
use std::ops::{ControlFlow, Range};
use tree_sitter::{ParseOptions, Parser};

pub use tree_sitter::Node;

/// A longer file is a table of data, and is left to the plain scanner in `syntax`.
const MAX_PARSED_BYTES: usize = 1 << 20;
/// The parser reports progress about every hundred steps. Garbage takes it far more steps than
/// code does. Counting steps and not time gives the same answer on every machine.
const MAX_PROGRESS_REPORTS: usize = 50_000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Grammar {
    C,
    Cpp,
    Java,
    Javascript,
    Python,
    Rust,
}

impl Grammar {
    fn tables(self) -> tree_sitter::Language {
        match self {
            Self::C => tree_sitter_c::LANGUAGE.into(),
            Self::Cpp => tree_sitter_cpp::LANGUAGE.into(),
            Self::Java => tree_sitter_java::LANGUAGE.into(),
            Self::Javascript => tree_sitter_javascript::LANGUAGE.into(),
            Self::Python => tree_sitter_python::LANGUAGE.into(),
            Self::Rust => tree_sitter_rust::LANGUAGE.into(),
        }
    }
}

impl Language {
    /// None for a language that runner.toml added, or gave another `syntax`.
    pub fn grammar(&self) -> Option<Grammar> {
        match (self.id.as_str(), self.syntax) {
            ("c", Syntax::C) => Some(Grammar::C),
            ("cpp", Syntax::C) => Some(Grammar::Cpp),
            ("java", Syntax::C) => Some(Grammar::Java),
            ("javascript", Syntax::Javascript) => Some(Grammar::Javascript),
            ("python", Syntax::Python) => Some(Grammar::Python),
            ("rust", Syntax::Rust) => Some(Grammar::Rust),
            _ => None,
        }
    }

    /// None where it has no grammar, or the text is past the parser's limits.
    pub fn parse<'a>(&self, text: &'a str) -> Option<Tree<'a>> {
        Tree::parse(self.grammar()?, text)
    }
}

/// One file, parsed. Code with mistakes has a tree too, with error nodes in it.
pub struct Tree<'a> {
    text: &'a str,
    tree: tree_sitter::Tree,
}

impl<'a> Tree<'a> {
    pub fn parse(grammar: Grammar, text: &'a str) -> Option<Self> {
        if text.len() > MAX_PARSED_BYTES {
            return None;
        }
        let mut parser = Parser::new();
        parser.set_language(&grammar.tables()).ok()?;
        let mut reports = 0;
        let mut count_progress = |_: &_| {
            reports += 1;
            if reports > MAX_PROGRESS_REPORTS {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        };
        let options = ParseOptions::new().progress_callback(&mut count_progress);
        let bytes = with_plain_spaces(text);
        let mut read = |offset: usize, _| bytes.get(offset..).unwrap_or_default();
        let tree = parser.parse_with_options(&mut read, None, Some(options))?;
        Some(Self { text, tree })
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    pub fn has_errors(&self) -> bool {
        self.root().has_error()
    }

    pub fn text(&self, node: Node) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    /// The text of a node's part, such as its `name`. Empty if it has none.
    pub fn field(&self, node: Node, field: &str) -> &'a str {
        let part = node.child_by_field_name(field);
        part.map_or("", |part| self.text(part))
    }

    /// Every node, each before those within it.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        descendants(self.root())
    }

    /// The nodes that hold all of `span`, from the smallest outward.
    pub fn around(&self, span: &Range<usize>) -> Vec<Node<'_>> {
        let mut path = vec![self.root()];
        let mut cursor = self.tree.walk();
        while cursor.goto_first_child_for_byte(span.start).is_some() {
            let node = cursor.node();
            if node.start_byte() > span.start || node.end_byte() < span.end {
                break;
            }
            path.push(node);
        }
        path.reverse();
        path
    }
}

/// `top` and all within it, in the order of the text. No depth of nesting overflows the stack.
pub fn descendants(top: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut cursor = top.walk();
    let mut is_done = false;
    std::iter::from_fn(move || {
        if is_done {
            return None;
        }
        let node = cursor.node();
        if !cursor.goto_first_child() {
            while !is_done && !cursor.goto_next_sibling() {
                is_done = !cursor.goto_parent();
            }
        }
        Some(node)
    })
}

/// Without punctuation, keywords and comments.
pub fn parts(node: Node<'_>) -> Vec<Node<'_>> {
    let mut cursor = node.walk();
    let named = node.named_children(&mut cursor);
    named
        .filter(|part| !part.kind().ends_with("comment"))
        .collect()
}

/// Spaces that were pasted from a page or typed in full width would hide a file's structure.
/// Offsets stay.
fn with_plain_spaces(text: &str) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for (at, space) in text.match_indices(|c: char| c.is_whitespace() && !c.is_ascii()) {
        bytes[at..at + space.len()].fill(b' ');
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Languages;

    #[test]
    fn every_built_in_language_parses_its_own_test_program() {
        for language in Languages::builtin().unwrap().iter() {
            let tree = language.parse(&language.self_test).unwrap();
            assert!(!tree.has_errors(), "{}", language.id);
            assert!(tree.nodes().any(|node| tree.text(node) == "ok"));
        }
    }

    #[test]
    fn a_built_in_language_with_another_syntax_has_no_grammar() {
        let mut languages = Languages::builtin().unwrap();
        let keys = toml::from_str("syntax = 'python'").unwrap();
        languages.configure("c", keys).unwrap();
        assert_eq!(languages.of("a.c").unwrap().grammar(), None);
    }

    #[test]
    fn deep_nesting_is_walked_and_a_huge_file_is_refused() {
        let text = format!("int x = {}1{};", "(".repeat(50_000), ")".repeat(50_000));
        let tree = Tree::parse(Grammar::C, &text).unwrap();
        assert!(tree.nodes().count() > 150_000);
        assert!(tree.around(&(50_008..50_009)).len() > 50_000);
        assert!(Tree::parse(Grammar::C, &";".repeat(MAX_PARSED_BYTES + 1)).is_none());
    }
}
