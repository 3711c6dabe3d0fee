//! The suspects among operators that every language has.

use super::{Proof, Suspect};
use crate::explain::signs::code::{Code, Piece};
use crate::explain::signs::edits::Edit;
use crate::model::Cause;

const CONSTANTS: [&str; 8] = [
    "number_literal",
    "char_literal",
    "decimal_integer_literal",
    "character_literal",
    "integer",
    "string",
    "number",
    "float",
];

pub fn suspects<'a>(code: &'a Code) -> Vec<Suspect<'a>> {
    let mut found = Vec::from_iter(code.sound_pieces().filter_map(bare_alternative));
    let squares = Vec::from_iter(code.sound_pieces().filter_map(square));
    if let Some((first, _)) = squares.first() {
        let diagnosis = first.diagnosis(Cause::CaretAsPower);
        let edits = squares.into_iter().map(|(_, edit)| edit).collect();
        found.extend(Proof::Mends.asked_of_all(diagnosis, edits));
    }
    found
}

/// As `x == 1 || 2`, with all the constants that follow.
fn bare_alternative(comparison: Piece) -> Option<Suspect> {
    let operator = comparison
        .field("operator")
        .or(comparison.field("operators"))?;
    if operator.text() != "==" {
        return None;
    }
    let prefix = format!("{} == ", comparison.parts().first()?.text());
    let is_or = |it: &Piece| ["||", "or"].contains(&it.field_text("operator"));
    let others = comparison
        .ancestors()
        .take_while(is_or)
        .filter_map(|it| it.field("right"));
    let others = others.filter(|it| it.node != comparison.node);
    let edits = others
        .take_while(|it| it.is_any(&CONSTANTS))
        .map(|it| it.wrapped(&prefix, ""));
    let edits = Some(Vec::from_iter(edits)).filter(|it| !it.is_empty())?;
    Proof::Changes.asked_of_all(comparison.diagnosis(Cause::BareAlternative), edits)
}

/// A `^ 2`, and the product that was meant. The tree has `a ^ 2 + b` as `a ^ (2 + b)`, so the
/// operands are those next to the caret.
fn square(piece: Piece<'_>) -> Option<(Piece<'_>, Edit<'_>)> {
    let caret = piece.field("operator").filter(|it| it.text() == "^")?;
    let [base, power] = [("left", "right"), ("right", "left")].map(|(side, inward)| {
        std::iter::successors(piece.field(side), |it| it.field(inward)).last()
    });
    let power = power.filter(|it| it.text() == "2")?;
    let span = caret.node.start_byte()..power.node.end_byte();
    Some((caret, piece.replacing(span, &format!("* {}", base?.text()))))
}
