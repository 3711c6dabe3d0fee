//! A source text as a list of tokens, and ways to move through it. Its syntax tree, where the
//! language has one, tells which tokens are logic. Elsewhere that is guessed from the layout.

use super::edit::{Edit, line_start};
use crate::language::{Syntax, Tree, tokens};

/// The operators of several characters. Each comes before those that it starts with.
const LONG_OPERATORS: &[&str] = &[
    "===", "!==", "..=", "<<=", ">>=", "...", "<=", ">=", "==", "!=", "&&", "||", "<<", ">>", "++",
    "--", "+=", "-=", "*=", "|=", "&=", "^=", "->", "=>", "..", "::",
];

/// How the lines start that hold no logic to plant a bug in.
const PREAMBLE_STARTS: &[&str] = &[
    "#include", "import ", "from ", "use ", "using ", "package ", "#[",
];

/// The same, as nodes of a tree.
const PREAMBLE_KINDS: &[&str] = &[
    "preproc_include",
    "using_declaration",
    "import_statement",
    "import_from_statement",
    "import_declaration",
    "package_declaration",
    "use_declaration",
    "attribute_item",
    "regex",
];

/// The nodes that `<` and `>` enclose.
const TYPE_LIST_KINDS: &[&str] = &[
    "template_argument_list",
    "template_parameter_list",
    "type_arguments",
    "type_parameters",
];

struct Lexeme<'a> {
    offset: usize,
    text: &'a str,
}

#[derive(Clone, Copy)]
pub enum Direction {
    Forward,
    Backward,
}

/// Its methods take and return positions in the list of tokens.
pub struct Code<'a> {
    /// The text with its comments and literals masked.
    masked: &'a str,
    tokens: Vec<Lexeme<'a>>,
    /// None also where it has errors.
    tree: Option<Tree<'a>>,
    pub syntax: Syntax,
}

impl<'a> Code<'a> {
    pub fn new(masked: &'a str, syntax: Syntax, tree: Option<Tree<'a>>) -> Self {
        let tree = tree.filter(|tree| !tree.has_errors());
        let mut joined = Vec::new();
        let mut end = 0;
        for (offset, text) in tokens(masked) {
            let is_within_operator = offset < end;
            if is_within_operator || is_in_preamble(masked, tree.as_ref(), offset) {
                continue;
            }
            let text = long_operator_at(&masked[offset..]).unwrap_or(text);
            joined.push(Lexeme { offset, text });
            end = offset + text.len();
        }
        Self {
            masked,
            tokens: joined,
            tree,
            syntax,
        }
    }

    pub fn token_count(&self) -> usize {
        self.tokens.len()
    }

    /// Empty past the end.
    pub fn text(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    /// The text of the token before. Empty at the start.
    pub fn before(&self, at: usize) -> &str {
        at.checked_sub(1).map_or("", |before| self.text(before))
    }

    /// The text of the token after. Empty at the end.
    pub fn after(&self, at: usize) -> &str {
        self.text(at + 1)
    }

    pub fn starts_line(&self, at: usize) -> bool {
        at == 0 || self.masked[self.tokens[at - 1].offset..self.tokens[at].offset].contains('\n')
    }

    /// Whether it is a `<` or `>` that belongs to a type.
    pub fn is_type_bracket(&self, at: usize) -> bool {
        if !matches!(self.text(at), "<" | ">") {
            return false;
        }
        let offset = self.tokens[at].offset;
        let Some(tree) = &self.tree else {
            // Where comparisons are spaced, a tight one is no comparison.
            return !self.masked[..offset].ends_with(' ') && self.masked.contains(" < ");
        };
        let around = tree.around(&(offset..offset + 1));
        let parent = around.get(1);
        parent.is_some_and(|node| TYPE_LIST_KINDS.contains(&node.kind()))
    }

    pub fn replace(&self, at: usize, replacement: impl ToString) -> Edit {
        self.replace_run(at, at, replacement)
    }

    /// From the start of token `first` to the end of token `last`.
    pub fn replace_run(&self, first: usize, last: usize, replacement: impl ToString) -> Edit {
        let end = self.tokens[last].offset + self.tokens[last].text.len();
        Edit {
            span: self.tokens[first].offset..end,
            replacement: replacement.to_string(),
        }
    }

    /// The furthest token from `at` before a stop, an unmatched bracket or, in Python, another
    /// line. Brackets that match are passed over whole. None if the very next token is a stop.
    pub fn reach(
        &self,
        at: usize,
        direction: Direction,
        is_stop: impl Fn(&str) -> bool,
    ) -> Option<usize> {
        let (opening, closing) = match direction {
            Direction::Forward => (["(", "["], [")", "]"]),
            Direction::Backward => ([")", "]"], ["(", "["]),
        };
        let mut depth = 0;
        let mut last = at;
        while let Some(next) = self.step(last, direction) {
            let token = self.text(next);
            let ends_statement = self.syntax == Syntax::Python && self.starts_line(next.max(last));
            if depth == 0 && (is_stop(token) || closing.contains(&token) || ends_statement) {
                break;
            }
            if opening.contains(&token) {
                depth += 1;
            } else if closing.contains(&token) {
                depth -= 1;
            }
            last = next;
        }
        (last != at).then_some(last)
    }

    fn step(&self, from: usize, direction: Direction) -> Option<usize> {
        match direction {
            Direction::Forward => Some(from + 1).filter(|next| *next < self.tokens.len()),
            Direction::Backward => from.checked_sub(1),
        }
    }
}

fn is_in_preamble(masked: &str, tree: Option<&Tree>, offset: usize) -> bool {
    if let Some(tree) = tree {
        let around = tree.around(&(offset..offset + 1));
        return around.iter().any(|it| PREAMBLE_KINDS.contains(&it.kind()));
    }
    let line = masked[line_start(masked, offset)..].trim_start();
    PREAMBLE_STARTS.iter().any(|start| line.starts_with(start))
}

fn long_operator_at(text: &str) -> Option<&'static str> {
    LONG_OPERATORS
        .iter()
        .copied()
        .find(|operator| text.starts_with(operator))
}
