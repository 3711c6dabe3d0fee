//! A source text as a list of tokens, and ways to move through it without parsing it.

use super::edit::{Edit, line_start};
use crate::language::{Syntax, tokens};

/// The operators of several characters. Each comes before those that it starts with.
const LONG_OPERATORS: &[&str] = &[
    "===", "!==", "..=", "<<=", ">>=", "...", "<=", ">=", "==", "!=", "&&", "||", "<<", ">>", "++",
    "--", "+=", "-=", "*=", "|=", "&=", "^=", "->", "=>", "..", "::",
];

/// How the lines start that hold no logic to plant a bug in.
const PREAMBLE_STARTS: &[&str] = &[
    "#include", "import ", "from ", "use ", "using ", "package ", "#[",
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
    pub syntax: Syntax,
}

impl<'a> Code<'a> {
    pub fn new(masked: &'a str, syntax: Syntax) -> Self {
        let mut joined = Vec::new();
        let mut end = 0;
        for (offset, text) in tokens(masked) {
            let is_within_operator = offset < end;
            if is_within_operator || is_in_preamble(masked, offset) {
                continue;
            }
            let text = long_operator_at(&masked[offset..]).unwrap_or(text);
            joined.push(Lexeme { offset, text });
            end = offset + text.len();
        }
        Self {
            masked,
            tokens: joined,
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

    /// Where comparisons are spaced, a tight `<` or `>` belongs to a type.
    pub fn is_type_bracket(&self, at: usize) -> bool {
        matches!(self.text(at), "<" | ">")
            && !self.masked[..self.tokens[at].offset].ends_with(' ')
            && self.masked.contains(" < ")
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

fn is_in_preamble(masked: &str, offset: usize) -> bool {
    let line = masked[line_start(masked, offset)..].trim_start();
    PREAMBLE_STARTS.iter().any(|start| line.starts_with(start))
}

fn long_operator_at(text: &str) -> Option<&'static str> {
    LONG_OPERATORS
        .iter()
        .copied()
        .find(|operator| text.starts_with(operator))
}
