//! Where a Python function gives `None`, or a value of another type than its test expects.

use super::{PYTHON_PROBES, probe_of, with_probes};
use crate::explain::signs::code::{Code, Piece};
use crate::explain::signs::edits::Edit;
use crate::explain::signs::inquiry::{Failed, Inquiry};
use crate::explain::signs::reruns::Variant;
use crate::explain::signs::slips::method_without_result;
use crate::language::Grammar;
use crate::model::{Cause, Diagnosis};

const FUNCTION: &str = "function_definition";
/// How a value of each of the `TYPES` in probes.py begins when it is printed. A probe's number
/// tells both the exit and the type.
const BEGINNINGS: [&str; 6] = ["N", "[", "(", "{", "'\"", "-0123456789"];
const NONE: usize = 0;
const NUMBERS_OF_AN_EXIT: usize = BEGINNINGS.len() + 1;

/// A way out of a function: one of its `return`s, or its end.
struct Exit<'a> {
    function: Piece<'a>,
    statement: Option<Piece<'a>>,
}

pub fn find_odd_results(inquiry: &mut Inquiry) {
    let code = inquiry.code;
    if code.grammar() != Some(Grammar::Python) {
        return;
    }
    let exits = exits_in(code);
    let numbers = (0..).step_by(NUMBERS_OF_AN_EXIT);
    let edits = Vec::from_iter(
        exits
            .iter()
            .zip(numbers)
            .flat_map(|(it, probe)| it.probed(probe)),
    );
    let mut variant = Variant::new(inquiry.failure, with_probes(code.edited(&edits)));
    for failed in inquiry.open_cases() {
        let types = if fails_by_none(&failed) {
            vec![NONE]
        } else {
            compared_types(&failed)
        };
        if !exits.is_empty()
            && !types.is_empty()
            && let Some(rerun) = variant.run(failed.case)
            && let Some((exit, given)) = origin(&exits, &rerun.run.raw_stderr)
            && types.contains(&given)
        {
            let diagnosis = match exit.statement {
                Some(statement) if given != NONE => statement.diagnosis(Cause::WrongResultType),
                _ => exit.of_none(),
            };
            inquiry.settle(&failed, diagnosis);
        }
    }
}

/// The types of the two sides of a failed test, if they differ.
fn compared_types(failed: &Failed) -> Vec<usize> {
    let message = failed.rerun().map_or("", |it| it.test_message());
    let sides = match message.strip_prefix("assert ") {
        Some(rest) => rest.split_once(" == "),
        None => message.split_once(" != "),
    };
    let sides = sides.into_iter().flat_map(|(left, right)| [left, right]);
    let firsts = sides.filter_map(|it| it.chars().next());
    let types = Vec::from_iter(
        firsts.filter_map(|first| BEGINNINGS.iter().rposition(|it| it.contains(first))),
    );
    match types[..] {
        [left, right] if left != right && !types.contains(&NONE) => types,
        _ => Vec::new(),
    }
}

fn fails_by_none(failed: &Failed) -> bool {
    let Some(rerun) = failed.rerun() else {
        return false;
    };
    let message = rerun.test_message();
    let last_error = rerun.run.raw_stderr.lines().next_back().unwrap_or_default();
    let answer = failed.case.answer.read().unwrap_or_default();
    let nones = |text: &[u8]| memchr::memmem::find_iter(text, "None").count();
    [
        "None != ",
        "None is not ",
        "assert None",
        "unexpectedly None",
    ]
    .iter()
    .any(|it| message.starts_with(it))
        || message.ends_with(" != None")
        || last_error.contains("'NoneType'")
        || nones(&rerun.output) > nones(&answer)
}

/// The last exit that was taken, or the one whose result it passed on, with the result's type.
fn origin<'a>(exits: &'a [Exit<'a>], stderr: &str) -> Option<(&'a Exit<'a>, usize)> {
    for probe in stderr.lines().rev().filter_map(probe_of) {
        let exit = exits.get(probe / NUMBERS_OF_AN_EXIT)?;
        let value = exit.value();
        if !exits
            .iter()
            .any(|it| value.is_some_and(|call| is_call_of(call, it.function)))
        {
            return Some((exit, probe % NUMBERS_OF_AN_EXIT));
        }
    }
    None
}

fn exits_in<'a>(code: &'a Code) -> Vec<Exit<'a>> {
    let mut exits = Vec::new();
    for function in code.sound_pieces().filter(|it| it.kind() == FUNCTION) {
        if is_for_its_result(code, function) {
            let returns = own_pieces(function).filter(|it| it.kind() == "return_statement");
            let statements = [None].into_iter().chain(returns.map(Some));
            exits.extend(statements.map(|statement| Exit {
                function,
                statement,
            }));
        }
    }
    exits
}

/// Not so one whose result is always thrown away, unless only a test calls it from outside.
fn is_for_its_result(code: &Code, function: Piece) -> bool {
    let calls = code.pieces().filter(|it| is_call_of(*it, function));
    let is_inside = |call: Piece| call.ancestors().any(|it| it.node == function.node);
    let outside = Vec::from_iter(calls.filter(|it| !is_inside(*it)));
    (outside.is_empty() || outside.iter().any(|it| !it.is_statement()))
        && !function.declared_name().starts_with("__")
        && own_pieces(function).all(|it| it.kind() != "yield")
}

fn is_call_of(call: Piece, function: Piece) -> bool {
    let name = call.field_text("function").rsplit('.').next();
    call.kind() == "call" && name == Some(function.declared_name())
}

/// Without those of the functions within it.
fn own_pieces(function: Piece) -> impl Iterator<Item = Piece> {
    function.descendants().filter(move |piece| {
        let owner = piece.ancestors().find(|it| it.kind() == FUNCTION);
        owner.is_some_and(|it| it.node == function.node)
    })
}

impl<'a> Exit<'a> {
    fn value(&self) -> Option<Piece<'a>> {
        self.statement?.parts().pop()
    }

    fn probed(&self, probe: usize) -> Option<Edit<'a>> {
        let note = format!("{PYTHON_PROBES}.note({probe})");
        if let Some(value) = self.value() {
            return Some(value.wrapped(&format!(" {PYTHON_PROBES}.returned({probe}, ("), "))"));
        }
        if let Some(statement) = self.statement {
            return Some(statement.wrapped("", &format!(" {note}")));
        }
        let body = self.function.field("body")?;
        let indent = body.parts().first()?.indent();
        let has_own_lines = indent.trim().is_empty();
        has_own_lines.then(|| body.wrapped("", &format!("\n{indent}{note}")))
    }

    fn of_none(&self) -> Diagnosis {
        let name = self.function.declared_name();
        let is_print = |it: &Piece| it.calls(&["print"]);
        if let Some(statement) = self.statement {
            return match self.value().and_then(method_without_result) {
                Some(method) => statement.diagnosis_about(Cause::ResultIsNone, method),
                None if self.value().as_ref().is_some_and(is_print) => {
                    statement.diagnosis_about(Cause::PrintsInsteadOfReturning, name)
                }
                None => statement.diagnosis(Cause::ReturnsNone),
            };
        }
        let pieces = Vec::from_iter(own_pieces(self.function));
        let returns = pieces
            .iter()
            .any(|it| it.kind() == "return_statement" && !it.parts().is_empty());
        match pieces.into_iter().rfind(is_print) {
            Some(print) if !returns => print.diagnosis_about(Cause::PrintsInsteadOfReturning, name),
            _ => self.function.diagnosis_about(Cause::MissingReturn, name),
        }
    }
}
