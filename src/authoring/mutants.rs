//! The small bugs that can be planted in a source text. Comments and strings are never touched.

use crate::language::{Syntax, tokens};
use std::ops::Range;

/// False in every supported language, without making a compiler call the rest unreachable.
const NEVER: &str = "0 == 1";

const SWAPS: &[(&str, &[&str])] = &[
    ("<", &["<=", ">"]),
    ("<=", &["<", ">="]),
    (">", &[">=", "<"]),
    (">=", &[">", "<="]),
    ("==", &["!=", "<=", ">="]),
    ("!=", &["==", "<", ">"]),
    ("===", &["!==", "<=", ">="]),
    ("!==", &["===", "<", ">"]),
    ("&&", &["||"]),
    ("||", &["&&"]),
    ("and", &["or"]),
    ("or", &["and"]),
    ("all", &["any"]),
    ("every", &["some"]),
    ("+", &["-"]),
    ("-", &["+"]),
    ("..", &["..="]),
    ("..=", &[".."]),
    ("true", &["false"]),
    ("false", &["true"]),
    ("True", &["False"]),
    ("False", &["True"]),
];
const LOGIC: &[&str] = &["&&", "||", "and", "or"];
#[rustfmt::skip]
const LONG_OPERATORS: &[&str] = &[
    "===", "!==", "..=", "<<=", ">>=", "...", "<=", ">=", "==", "!=", "&&", "||", "<<", ">>", "++", "--", "+=", "-=",
    "*=", "|=", "&=", "^=", "->", "=>", "..", "::",
];
/// What ends an operand of `&&` or `||`, beside a bracket.
const BOUNDARIES: &[&str] = &[
    ";", ",", "?", ":", "=", "=>", "&=", "|=", "{", "}", "return", "if", "elif", "else", "while",
    "for",
];

#[derive(Debug, Clone, PartialEq)]
pub struct Edit {
    pub span: Range<usize>,
    pub replacement: String,
}

impl Edit {
    pub fn apply(&self, text: &str) -> String {
        [
            &text[..self.span.start],
            &self.replacement,
            &text[self.span.end..],
        ]
        .concat()
    }

    /// The line's number, and the line as it is with the bug.
    pub fn describe(&self, text: &str) -> (usize, String) {
        let start = text[..self.span.start]
            .rfind('\n')
            .map_or(0, |newline| newline + 1);
        let rest = text[self.span.end..].lines().next().unwrap_or_default();
        let old = text[self.span.clone()]
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        let change = if self.replacement.trim_matches(';').is_empty() {
            format!("[dropped: {old}]")
        } else {
            format!("[{old} → {}]", self.replacement)
        };
        (
            text[..start].lines().count() + 1,
            format!(
                "{}{change}{}",
                text[start..self.span.start].trim_start(),
                rest.trim_end()
            ),
        )
    }
}

struct Code<'a> {
    masked: &'a str,
    tokens: Vec<(usize, &'a str)>,
    syntax: Syntax,
}

pub fn edits(text: &str, syntax: Syntax) -> Vec<Edit> {
    let masked = syntax.mask(text);
    let code = Code::new(&masked, syntax);
    let mut edits: Vec<Edit> = (0..code.tokens.len())
        .flat_map(|at| code.edits_at(at))
        .collect();
    edits.sort_by_key(|edit| edit.span.start);
    edits.dedup();
    edits
}

impl<'a> Code<'a> {
    fn new(masked: &'a str, syntax: Syntax) -> Self {
        let mut code = Self {
            masked,
            tokens: Vec::new(),
            syntax,
        };
        let mut end = 0;
        for (at, token) in tokens(masked) {
            let line =
                masked[masked[..at].rfind('\n').map_or(0, |newline| newline + 1)..].trim_start();
            let is_preamble = [
                "#include", "import ", "from ", "use ", "using ", "package ", "#[",
            ]
            .iter()
            .any(|start| line.starts_with(start));
            if at >= end && !is_preamble {
                let token = LONG_OPERATORS
                    .iter()
                    .find(|operator| masked[at..].starts_with(**operator))
                    .map_or(token, |operator| operator);
                code.tokens.push((at, token));
                end = at + token.len();
            }
        }
        code
    }

    fn text(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |(_, token)| token)
    }

    /// From the start of token `first` to the end of token `last`.
    fn edit(&self, first: usize, last: usize, replacement: impl ToString) -> Edit {
        Edit {
            span: self.tokens[first].0..self.tokens[last].0 + self.text(last).len(),
            replacement: replacement.to_string(),
        }
    }

    fn starts_line(&self, at: usize) -> bool {
        at == 0 || self.masked[self.tokens[at - 1].0..self.tokens[at].0].contains('\n')
    }

    fn edits_at(&self, at: usize) -> Vec<Edit> {
        let (offset, token) = self.tokens[at];
        let mut edits = Vec::new();
        // Where comparisons are spaced, a tight `<` or `>` belongs to a type.
        let is_bracket = matches!(token, "<" | ">")
            && !self.masked[..offset].ends_with(' ')
            && self.masked.contains(" < ");
        if let Some((_, others)) = SWAPS
            .iter()
            .find(|(old, _)| *old == token)
            .filter(|_| !is_bracket)
        {
            edits.extend(others.iter().map(|other| self.edit(at, at, other)));
        }
        let digits = token.trim_end_matches(['L', 'l', 'U', 'u', 'n']);
        let is_fraction = self.text(at + 1) == "." || (at > 0 && self.text(at - 1) == ".");
        if let Some(number) = digits.parse::<u64>().ok().filter(|_| !is_fraction) {
            // A bound may also be far too small.
            let is_bound = at > 0 && ["<", "<=", "..", "["].contains(&self.text(at - 1));
            let near = [
                number.checked_add(1),
                number.checked_sub(1),
                (is_bound && number > 3).then_some(number / 3),
            ]
            .into_iter()
            .flatten();
            edits.extend(
                near.map(|near| self.edit(at, at, format!("{near}{}", &token[digits.len()..]))),
            );
        }
        let ends_operand = |token: &str| BOUNDARIES.contains(&token) || LOGIC.contains(&token);
        if LOGIC.contains(&token) {
            edits.extend(
                self.reach(at, false, ends_operand)
                    .map(|first| self.edit(first, at, "")),
            );
            edits.extend(
                self.reach(at, true, ends_operand)
                    .map(|last| self.edit(at, last, "")),
            );
        }
        if matches!(token, "if" | "elif") && self.text(at + 1) != "let" {
            let bracketed =
                matches!(self.syntax, Syntax::C | Syntax::Javascript) && self.text(at + 1) == "(";
            let before = at + usize::from(bracketed);
            let last = self.reach(before, true, |token| {
                !bracketed && ["{", ":", "else", "for"].contains(&token)
            });
            edits.extend(last.map(|last| self.edit(before + 1, last, NEVER)));
        }
        edits.extend(
            [
                self.dropped_statement(at),
                self.other_counter(at),
                self.narrowed(at),
            ]
            .into_iter()
            .flatten(),
        );
        edits
    }

    /// The furthest token from `at`, in one direction, before a stop or an unmatched bracket.
    fn reach(&self, at: usize, forward: bool, is_stop: impl Fn(&str) -> bool) -> Option<usize> {
        let (opening, closing) = if forward {
            (["(", "["], [")", "]"])
        } else {
            ([")", "]"], ["(", "["])
        };
        let (mut depth, mut last) = (0, at);
        while let Some(next) = last
            .checked_add_signed(if forward { 1 } else { -1 })
            .filter(|next| *next < self.tokens.len())
        {
            let (token, new_line) = (self.text(next), self.starts_line(next.max(last)));
            if depth == 0
                && (is_stop(token)
                    || closing.contains(&token)
                    || (new_line && self.syntax == Syntax::Python))
            {
                break;
            }
            depth += i32::from(opening.contains(&token)) - i32::from(closing.contains(&token));
            last = next;
        }
        (last != at).then_some(last)
    }

    /// The counter of the loop before, in place of this one's, as an index or an argument.
    fn other_counter(&self, at: usize) -> Option<Edit> {
        let counter_of = |start: usize| {
            (start + 1..start + 5)
                .find(|name| ["=", "in", "of", ":"].contains(&self.text(name + 1)))
        };
        let mut counters = (0..at)
            .rev()
            .filter(|start| self.text(*start) == "for")
            .filter_map(counter_of)
            .map(|name| self.text(name))
            .take(2);
        let (inner, outer) = (counters.next()?, counters.next()?);
        let is_used = ["[", "(", ","].contains(&self.text(at - 1))
            && ["]", ")", ","].contains(&self.text(at + 1));
        (is_used && self.text(at) == inner && inner != outer).then(|| self.edit(at, at, outer))
    }

    /// A value that passes through a type too small for it, where it is compared or stored.
    fn narrowed(&self, at: usize) -> Option<Edit> {
        let is_name = |token: &str| token.starts_with(char::is_alphabetic);
        let is_value =
            at > 0 && ["<", "<=", "=", "("].contains(&self.text(at - 1)) && is_name(self.text(at));
        if self.syntax != Syntax::C || !is_value {
            return None;
        }
        let is_element = self.text(at + 1) == "[" && !["<", "<="].contains(&self.text(at - 1));
        let is_bound = self.text(at + 1) == ";" && ["<", "<="].contains(&self.text(at - 1));
        (is_element || is_bound).then(|| self.edit(at, at, format!("(char){}", self.text(at))))
    }

    /// A forgotten `break`, or a forgotten reset or update of a variable.
    fn dropped_statement(&self, at: usize) -> Option<Edit> {
        let is_jump = matches!(self.text(at), "break" | "continue");
        let is_update = self.starts_line(at)
            && (["=", "+=", "|=", "++", "[", "."].contains(&self.text(at + 1))
                || self.text(at) == "memset");
        if !(is_jump || is_update) || !self.text(at).starts_with(char::is_alphabetic) {
            return None;
        }
        let last = self
            .reach(at, true, |token| [";", "{", "}"].contains(&token))
            .unwrap_or(at);
        match self.syntax {
            Syntax::Python => Some(self.edit(at, last, "pass")).filter(|_| self.text(last) != ":"),
            _ => (self.text(last + 1) == ";").then(|| self.edit(at, last + 1, ";")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mutants(text: &str, syntax: Syntax) -> Vec<String> {
        edits(text, syntax)
            .iter()
            .map(|edit| edit.apply(text))
            .collect()
    }

    #[test]
    fn each_kind_of_bug_is_planted() {
        let planted = mutants("if (a < 9 && f(b, c))\n  seen[a] = x;", Syntax::C);
        for bug in [
            "(a <= 9 &&",
            "(a > 9 &&",
            "< 10 &&",
            "< 8 &&",
            "9 || f",
            "if ( f(b, c))",
            "if (a < 9 )",
            "if (0 == 1)\n",
            "\n  ;",
        ] {
            assert!(
                planted.iter().any(|mutant| mutant.contains(bug)),
                "{bug} in {planted:?}"
            );
        }
        let planted = mutants(
            "for (i = 0; i < n; i++) for (int j = 0; j < 9; j++) f(i, j);",
            Syntax::C,
        );
        for bug in ["f(i, i)", "j < 3;", "i < (char)n;"] {
            assert!(
                planted.iter().any(|mutant| mutant.contains(bug)),
                "{bug} in {planted:?}"
            );
        }
        assert!(
            mutants("if a or b:\n    x = y\nz", Syntax::Python)
                .contains(&"if 0 == 1:\n    x = y\nz".into())
        );
    }

    #[test]
    fn comments_strings_imports_and_types_are_left_alone() {
        let text =
            "#include <a1.h>\n// if (1 < 2)\nvector<int> v; f(\"1 < 2\", '3', a < b, 0.5); /* 4 */";
        assert_eq!(
            mutants(text, Syntax::C),
            [
                text.replace("a < b", "a <= b"),
                text.replace("a < b", "a > b")
            ]
        );
    }
}
