//! The small bugs that can be planted in a source text. Comments and strings are never touched.

mod code;
mod edit;

use crate::language::{Language, Syntax};
use code::{Code, Direction};

pub use edit::Edit;

/// False in every supported language, without making a compiler call the rest unreachable.
const NEVER: &str = "0 == 1";

/// A token, and what is easily written in its place.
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
/// What ends an operand of `&&` or `||`, beside a bracket.
const BOUNDARIES: &[&str] = &[
    ";", ",", "?", ":", "=", "=>", "&=", "|=", "{", "}", "return", "if", "elif", "else", "while",
    "for",
];

/// How many tokens after `for` its counter may be, as in `for (long long i = 0`.
const COUNTER_DISTANCE: usize = 4;
/// A bound that is far too small is this many times smaller.
const BOUND_DIVISOR: u64 = 3;

/// Adds the bugs of one kind that fit the token at a position.
type Planter = fn(&Code, usize, &mut Vec<Edit>);

const PLANTERS: &[Planter] = &[
    swap_token,
    change_number,
    drop_operand,
    disable_condition,
    drop_statement,
    use_other_counter,
    narrow_value,
];

/// Every bug that can be planted in `text`, in the order of the text.
pub fn edits(text: &str, language: &Language) -> Vec<Edit> {
    let masked = language.syntax.mask(text);
    let code = Code::new(&masked, language.syntax, language.parse(text));
    let mut edits = Vec::new();
    for at in 0..code.token_count() {
        for plant in PLANTERS {
            plant(&code, at, &mut edits);
        }
    }
    edits.sort_by_key(|edit| edit.span.start);
    edits.dedup();
    edits
}

/// The wrong operator or truth value.
fn swap_token(code: &Code, at: usize, edits: &mut Vec<Edit>) {
    if let Some((_, others)) = SWAPS.iter().find(|(token, _)| *token == code.text(at))
        && !code.is_type_bracket(at)
    {
        edits.extend(others.iter().map(|other| code.replace(at, other)));
    }
}

/// A whole number that is off by one, or a bound that is far too small.
fn change_number(code: &Code, at: usize, edits: &mut Vec<Edit>) {
    let token = code.text(at);
    let digits = token.trim_end_matches(['L', 'l', 'U', 'u', 'n']);
    let suffix = &token[digits.len()..];
    let Ok(number) = digits.parse::<u64>() else {
        return;
    };
    let is_in_fraction = code.before(at) == "." || code.after(at) == ".";
    if is_in_fraction {
        return;
    }
    let neighbours = [number.checked_add(1), number.checked_sub(1)];
    let mut wrong_numbers: Vec<u64> = neighbours.into_iter().flatten().collect();
    let is_bound = matches!(code.before(at), "<" | "<=" | ".." | "[");
    if is_bound && number > BOUND_DIVISOR {
        wrong_numbers.push(number / BOUND_DIVISOR);
    }
    for wrong in wrong_numbers {
        edits.push(code.replace(at, format!("{wrong}{suffix}")));
    }
}

/// A forgotten side of `&&` or `||`.
fn drop_operand(code: &Code, at: usize, edits: &mut Vec<Edit>) {
    if !LOGIC.contains(&code.text(at)) {
        return;
    }
    if let Some(first) = code.reach(at, Direction::Backward, ends_operand) {
        edits.push(code.replace_run(first, at, ""));
    }
    if let Some(last) = code.reach(at, Direction::Forward, ends_operand) {
        edits.push(code.replace_run(at, last, ""));
    }
}

fn ends_operand(token: &str) -> bool {
    BOUNDARIES.contains(&token) || LOGIC.contains(&token)
}

/// A forgotten special case: an `if` that is never taken.
fn disable_condition(code: &Code, at: usize, edits: &mut Vec<Edit>) {
    if !matches!(code.text(at), "if" | "elif") || code.after(at) == "let" {
        return;
    }
    let is_bracketed =
        matches!(code.syntax, Syntax::C | Syntax::Javascript) && code.after(at) == "(";
    let opener = if is_bracketed { at + 1 } else { at };
    let last = code.reach(opener, Direction::Forward, |token| {
        !is_bracketed && matches!(token, "{" | ":" | "else" | "for")
    });
    if let Some(last) = last {
        edits.push(code.replace_run(opener + 1, last, NEVER));
    }
}

/// A forgotten `break`, or a forgotten reset or update of a variable.
fn drop_statement(code: &Code, at: usize, edits: &mut Vec<Edit>) {
    let token = code.text(at);
    let is_jump = matches!(token, "break" | "continue");
    let is_update = code.starts_line(at)
        && (matches!(code.after(at), "=" | "+=" | "|=" | "++" | "[" | ".") || token == "memset");
    if !(is_jump || is_update) || !is_name(token) {
        return;
    }
    let last = code
        .reach(at, Direction::Forward, |token| {
            matches!(token, ";" | "{" | "}")
        })
        .unwrap_or(at);
    if code.syntax == Syntax::Python {
        let opens_block = code.text(last) == ":";
        if !opens_block {
            edits.push(code.replace_run(at, last, "pass"));
        }
    } else if code.after(last) == ";" {
        edits.push(code.replace_run(at, last + 1, ";"));
    }
}

/// The counter of the loop before, in place of this one's, as an index or an argument.
fn use_other_counter(code: &Code, at: usize, edits: &mut Vec<Edit>) {
    let stands_alone =
        matches!(code.before(at), "[" | "(" | ",") && matches!(code.after(at), "]" | ")" | ",");
    if !stands_alone {
        return;
    }
    let mut counters = (0..at).rev().filter_map(|start| loop_counter(code, start));
    if let (Some(inner), Some(outer)) = (counters.next(), counters.next())
        && code.text(at) == inner
        && inner != outer
    {
        edits.push(code.replace(at, outer));
    }
}

/// The name of the counter, if a `for` loop starts at `start`.
fn loop_counter<'a>(code: &'a Code, start: usize) -> Option<&'a str> {
    if code.text(start) != "for" {
        return None;
    }
    let counter = (start + 1..=start + COUNTER_DISTANCE)
        .find(|at| matches!(code.after(*at), "=" | "in" | "of" | ":"))?;
    Some(code.text(counter))
}

/// A value that passes through a type too small for it, where it is compared or stored.
fn narrow_value(code: &Code, at: usize, edits: &mut Vec<Edit>) {
    if code.syntax != Syntax::C || !is_name(code.text(at)) {
        return;
    }
    let is_element = matches!(code.before(at), "=" | "(") && code.after(at) == "[";
    let is_bound = matches!(code.before(at), "<" | "<=") && code.after(at) == ";";
    if is_element || is_bound {
        edits.push(code.replace(at, format!("(char){}", code.text(at))));
    }
}

fn is_name(token: &str) -> bool {
    token.starts_with(char::is_alphabetic)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In a language that runner.toml added, which has no tree.
    fn mutants(text: &str, syntax: Syntax) -> Vec<String> {
        let language = Language {
            syntax,
            ..Language::default()
        };
        mutants_in(&language, text)
    }

    fn mutants_in(language: &Language, text: &str) -> Vec<String> {
        edits(text, language)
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
    fn the_tree_tells_a_comparison_from_a_type_however_it_is_spaced() {
        let languages = crate::language::Languages::builtin().unwrap();
        for (name, text) in [
            (
                "a.cpp",
                "using T = int; set <T> v; bool f() { return (a<b); }",
            ),
            ("a.java", "class A { Set <T> v; boolean x = (a<b); }"),
            ("a.rs", "fn f(v: Vec <T>) -> bool { a<b }"),
            ("a.js", "function f() { return /[1-9]+/.test(a<b); }"),
            ("a.py", "import a1; f(a<b)"),
        ] {
            assert_eq!(
                mutants_in(languages.of(name).unwrap(), text),
                [text.replace("a<b", "a<=b"), text.replace("a<b", "a>b")]
            );
        }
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
