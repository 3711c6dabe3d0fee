//! The suspects in Python.

use super::{Proof, Suspect};
use crate::explain::signs::code::{Code, Piece};
use crate::model::Cause;

/// These change a list, and return None.
const IN_PLACE: [&str; 7] = [
    "append", "extend", "insert", "remove", "reverse", "sort", "clear",
];
/// These return a new string.
const COPYING: [&str; 7] = [
    "upper", "lower", "strip", "lstrip", "rstrip", "replace", "title",
];
const WITHOUT_ARGUMENTS: [&str; 8] = [
    "sort", "reverse", "copy", "pop", "split", "strip", "upper", "lower",
];
const RESIZING: [&str; 4] = ["remove", "pop", "append", "insert"];

pub fn suspects<'a>(code: &'a Code) -> Vec<Suspect<'a>> {
    let mut found = Vec::from_iter(input_as_text(code));
    for piece in code.sound_pieces() {
        match piece.kind() {
            "for_statement" => {
                found.extend(early_return(piece).or_else(|| changed_while_looping(piece)))
            }
            "while_statement" => found.extend(early_return(piece)),
            "assignment" => found.extend(assigned_none(piece)),
            "attribute" => found.extend(not_called(piece)),
            "call" | "comparison_operator" | "binary_operator" if piece.is_statement() => {
                found.extend(thrown_away(piece));
            }
            _ => {}
        }
    }
    found
}

/// The name of the method that `call` calls, if that gives None.
pub fn method_without_result(call: Piece<'_>) -> Option<&str> {
    Some(method_call(call)?.1).filter(|it| IN_PLACE.contains(it))
}

/// The object and the method.
fn method_call(call: Piece<'_>) -> Option<(&str, &str)> {
    let method = call
        .field("function")
        .filter(|it| it.kind() == "attribute")?;
    Some((method.field_text("object"), method.field_text("attribute")))
}

/// Every input that is kept as it was read. One alone seldom mends anything.
fn input_as_text<'a>(code: &'a Code) -> Option<Suspect<'a>> {
    let mut edits = Vec::new();
    let mut first = None;
    for assignment in code.sound_pieces().filter(|it| it.kind() == "assignment") {
        let Some(value) = assignment.field("right") else {
            continue;
        };
        if value.calls(&["input"]) {
            edits.push(value.wrapped("int(", ")"));
        } else if method_call(value) == Some(("input()", "split")) {
            edits.push(value.wrapped("list(map(int, ", "))"));
        } else {
            continue;
        }
        first = first.or(Some(assignment));
    }
    Proof::Mends.asked_of_all(first?.diagnosis(Cause::InputIsText), edits)
}

/// As `items = items.sort()`.
fn assigned_none(assignment: Piece) -> Option<Suspect> {
    let call = assignment.field("right")?;
    let method = method_without_result(call)?;
    let mended = format!(
        "{}; {} = {}",
        call.text(),
        assignment.field_text("left"),
        method_call(call)?.0
    );
    let diagnosis = assignment.diagnosis_about(Cause::ResultIsNone, method);
    Proof::Changes.asked_of(diagnosis, assignment.replaced(&mended))
}

fn not_called(attribute: Piece) -> Option<Suspect> {
    let name = attribute.field_text("attribute");
    // As an argument, it may be a `key`.
    let is_fine = attribute
        .parent()?
        .is_any(&["call", "argument_list", "keyword_argument"]);
    if is_fine || !WITHOUT_ARGUMENTS.contains(&name) {
        return None;
    }
    let proof = if attribute.is_statement() {
        Proof::Changes
    } else {
        Proof::Mends
    };
    proof.asked_of(
        attribute.diagnosis_about(Cause::NotCalled, name),
        attribute.wrapped("", "()"),
    )
}

fn thrown_away(value: Piece) -> Option<Suspect> {
    let first = value.parts().first()?.text();
    let target = match value.kind() {
        "comparison_operator" => {
            let operator = value.field("operators").filter(|it| it.text() == "==")?;
            return Proof::Changes
                .asked_of(value.diagnosis(Cause::NoEffect), operator.replaced("="));
        }
        "binary_operator" => first,
        _ if value.calls(&["sorted", "int", "float", "str", "list", "abs", "round"]) => {
            value.arguments().first()?.text()
        }
        _ => method_call(value).filter(|(_, it)| COPYING.contains(it))?.0,
    };
    let edit = value.wrapped(&format!("{target} = "), "");
    Proof::Changes.asked_of(value.diagnosis(Cause::NoEffect), edit)
}

/// A `return` that ends the loop's body, or the `else` of an `if` whose other branches all return.
fn early_return(cycle: Piece) -> Option<Suspect> {
    let statements = cycle.field("body")?.parts();
    let last = *statements.last()?;
    let (moved, statement) = match last.kind() {
        "if_statement" => {
            let otherwise = last.parts().pop().filter(|it| it.kind() == "else_clause")?;
            (otherwise, otherwise.field("body")?.parts().pop()?)
        }
        _ => (last, last),
    };
    if !always_returns(last)
        || cycle
            .descendants()
            .any(|it| it.kind() == "continue_statement")
    {
        return None;
    }
    let rest = if moved.node == last.node {
        "pass"
    } else {
        "else: pass"
    };
    let mended = format!("{rest}\n{}{}", cycle.indent(), statement.text());
    Proof::Mends.asked_of(
        statement.diagnosis(Cause::LoopRunsOnce),
        moved.replaced(&mended),
    )
}

fn always_returns(statement: Piece) -> bool {
    let parts = statement.parts();
    match statement.kind() {
        "return_statement" => true,
        "block" | "elif_clause" | "else_clause" => {
            parts.last().is_some_and(|it| always_returns(*it))
        }
        "if_statement" => {
            parts.last().is_some_and(|it| it.kind() == "else_clause")
                && parts.into_iter().skip(1).all(always_returns)
        }
        _ => false,
    }
}

fn changed_while_looping(cycle: Piece) -> Option<Suspect> {
    let items = cycle.field("right")?;
    let change = cycle.field("body")?.descendants().find(|it| {
        method_call(*it)
            .is_some_and(|(object, method)| object == items.text() && RESIZING.contains(&method))
    })?;
    Proof::Mends.asked_of(
        change.diagnosis(Cause::ChangedWhileLooping),
        items.wrapped("list(", ")"),
    )
}
