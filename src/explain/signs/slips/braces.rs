//! The suspects in C, C++ and Java.

use super::{Proof, Suspect};
use crate::explain::signs::code::{Code, Piece};
use crate::language::Grammar;
use crate::model::Cause;
use std::collections::HashSet;

const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];
const DECLARATIONS: [&str; 6] = [
    "declaration",
    "parameter_declaration",
    "field_declaration",
    "local_variable_declaration",
    "formal_parameter",
    "function_definition",
];
const BRACKETS: [&str; 2] = ["parenthesized_expression", "condition_clause"];

pub fn suspects<'a>(code: &'a Code) -> Vec<Suspect<'a>> {
    let is_java = code.grammar() == Some(Grammar::Java);
    let decimals = names_of_type(code, &["float", "double", "long double"]);
    let strings = names_of_type(code, &["String"]);
    let mut found = Vec::new();
    for piece in code.sound_pieces() {
        found.extend(missing_braces(piece));
        found.extend(match piece.kind() {
            "if_statement" => empty_body(piece, "consequence", "if"),
            "for_statement" => empty_body(piece, "body", "for"),
            "while_statement" => empty_body(piece, "body", "while"),
            "switch_statement" | "switch_expression" => missing_break(piece),
            "call_expression" => character_after_newline(piece),
            "assignment_expression" => assignment_in_condition(piece),
            "binary_expression" => match piece.field_text("operator") {
                "/" => integer_division(piece, &decimals),
                "==" if piece.is_statement() => comparison_as_statement(piece),
                "==" | "!=" if compares_strings(piece, &strings) => {
                    string_comparison(piece, is_java)
                }
                _ => chained_comparison(piece),
            },
            _ => None,
        });
    }
    found
}

fn names_of_type<'a>(code: &'a Code, types: &[&str]) -> HashSet<&'a str> {
    let declarations = code.pieces().filter(|it| it.is_any(&DECLARATIONS));
    let typed = declarations.filter(|it| types.contains(&it.field_text("type")));
    typed
        .flat_map(Piece::parts)
        .map(Piece::declared_name)
        .collect()
}

fn empty_body<'a>(statement: Piece<'a>, field: &str, keyword: &str) -> Option<Suspect<'a>> {
    let body = statement.field(field).filter(|it| it.text() == ";")?;
    let diagnosis = body.diagnosis_about(Cause::EmptyBody, keyword);
    let siblings = statement.parent()?.parts();
    let next = siblings
        .into_iter()
        .find(|it| it.node.start_byte() >= body.node.end_byte())?;
    // A loop that only counts or skips has no block after it.
    let has_block = next.is_any(&["compound_statement", "block"]);
    let proof = if keyword == "if" || has_block {
        Proof::Changes
    } else {
        Proof::Mends
    };
    proof.asked_of(diagnosis, body.replaced(" "))
}

/// Statements that are indented as the body of an `if` or a loop, and are not part of it.
fn missing_braces(statement: Piece) -> Option<Suspect> {
    let body = match statement.kind() {
        "if_statement" if statement.field("alternative").is_none() => {
            statement.field("consequence")?
        }
        "for_statement" | "while_statement" => statement.field("body")?,
        _ => return None,
    };
    if body.kind() != "expression_statement" || body.indent().len() <= statement.indent().len() {
        return None;
    }
    let later = statement
        .parent()?
        .parts()
        .into_iter()
        .skip_while(|it| it.node != statement.node)
        .skip(1);
    let last = later.take_while(|it| it.indent() == body.indent()).last()?;
    let edits = vec![body.wrapped("{ ", ""), last.wrapped("", " }")];
    Proof::Mends.asked_of_all(statement.diagnosis(Cause::MissingBraces), edits)
}

/// Told at the first `case` that runs on into the next, of those that do anything.
fn missing_break(switch: Piece) -> Option<Suspect> {
    let mut cases = switch.field("body")?.parts();
    cases.pop();
    let ends = cases.into_iter().filter_map(|it| it.parts().pop());
    let open = Vec::from_iter(ends.filter(|it| it.kind() == "expression_statement"));
    let diagnosis = open.first()?.diagnosis(Cause::MissingBreak);
    Proof::Mends.asked_of_all(
        diagnosis,
        open.iter().map(|it| it.wrapped("", " break;")).collect(),
    )
}

fn character_after_newline(call: Piece) -> Option<Suspect> {
    let format = *call
        .arguments()
        .first()
        .filter(|_| call.calls(&["scanf"]))?;
    let is_bare = format.text().contains("%c") && !format.text().contains(" %c");
    let edit = format.replaced(&format.text().replace("%c", " %c"));
    Proof::Mends
        .asked_of(call.diagnosis(Cause::CharacterIsBlank), edit)
        .filter(|_| is_bare)
}

fn assignment_in_condition(assignment: Piece) -> Option<Suspect> {
    let operator = assignment.field("operator").filter(|it| it.text() == "=")?;
    let is_joint =
        |it: &Piece| it.is_any(&BRACKETS) || ["&&", "||"].contains(&it.field_text("operator"));
    let mut condition = assignment;
    while let Some(outer) = condition.parent().filter(is_joint) {
        condition = outer;
    }
    let statement = condition
        .parent()
        .filter(|it| condition.is_field_of(*it, "condition"))?;
    let value = assignment.field("right")?;
    let has_call = value.descendants().any(|it| it.kind() == "call_expression");
    let proof = if statement.kind() == "if_statement" && !has_call {
        Proof::Changes
    } else {
        Proof::Mends
    };
    proof.asked_of(
        assignment.diagnosis(Cause::AssignmentInCondition),
        operator.replaced("=="),
    )
}

fn comparison_as_statement(comparison: Piece) -> Option<Suspect> {
    let edit = comparison.field("operator")?.replaced("=");
    Proof::Changes.asked_of(comparison.diagnosis(Cause::NoEffect), edit)
}

/// As `a < b < c`.
fn chained_comparison(outer: Piece) -> Option<Suspect> {
    let inner = outer
        .field("left")
        .filter(|it| it.kind() == "binary_expression")?;
    let operators = [inner, outer].map(|it| it.field_text("operator"));
    let [first, second] = operators.map(|it| it.contains(['<', '>']));
    // `a < b == c < d` may be meant.
    if !operators.iter().all(|it| COMPARISONS.contains(it)) || first != second {
        return None;
    }
    let edit = inner.wrapped("", &format!(" && {}", inner.field_text("right")));
    Proof::Changes.asked_of(outer.diagnosis(Cause::ChainedComparison), edit)
}

fn compares_strings(comparison: Piece, strings: &HashSet<&str>) -> bool {
    let sides = comparison.parts();
    sides.iter().any(|it| it.kind() == "string_literal")
        || sides.iter().all(|it| strings.contains(it.text()))
}

/// With a `std::string` the edit does not compile, and so nothing is told.
fn string_comparison(comparison: Piece, is_java: bool) -> Option<Suspect> {
    let [left, operator, right] = ["left", "operator", "right"].map(|it| comparison.field_text(it));
    let mended = if is_java {
        format!("(java.util.Objects.equals({left}, {right}) {operator} true)")
    } else {
        format!("(__builtin_strcmp({left}, {right}) {operator} 0)")
    };
    Proof::Changes.asked_of(
        comparison.diagnosis(Cause::StringComparison),
        comparison.replaced(&mended),
    )
}

/// Of whole numbers, in a statement that has decimals.
fn integer_division<'a>(division: Piece<'a>, decimals: &HashSet<&str>) -> Option<Suspect<'a>> {
    let is_decimal = |it: Piece| {
        let is_literal = it.kind().ends_with("_literal") && !it.kind().starts_with(['s', 'c']);
        decimals.contains(it.text())
            || ["float", "double"].contains(&it.text())
            || (is_literal && it.text().contains('.'))
    };
    let is_whole_statement =
        |it: &Piece| it.kind().ends_with("_statement") || it.is_any(&DECLARATIONS);
    let statement = division.ancestors().find(is_whole_statement)?;
    let function = division
        .ancestors()
        .find(|it| it.is_any(&["function_definition", "method_declaration"]));
    let returns_decimal = statement.kind() == "return_statement"
        && function
            .and_then(|it| it.field("type"))
            .is_some_and(is_decimal);
    if division.descendants().any(is_decimal)
        || !(returns_decimal || statement.descendants().any(is_decimal))
    {
        return None;
    }
    let diagnosis = division.diagnosis_about(Cause::IntegerDivision, division.text());
    Proof::Mends.asked_of(diagnosis, division.field("operator")?.replaced("* 1.0 /"))
}
