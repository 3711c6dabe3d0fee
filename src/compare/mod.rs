//! Comparers decide; diffs and hints explain. Nothing here touches a file.

mod diff;
mod flags;
mod hint;
mod rules;
pub mod stream;
#[cfg(test)]
mod tests;

pub use flags::Flags;
pub use rules::{Mode, Rule};

use crate::model::{Diff, Verdict};

/// Byte offsets of the first difference.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Position {
    answer: usize,
    output: usize,
}

pub struct Mismatch {
    pub verdict: Verdict,
    pub message: String,
    pub hint: Option<&'static str>,
    pub diff: Diff,
}

/// None where `rule` accepts the output.
pub fn compare(rule: &Rule, answer: &[u8], output: &[u8]) -> Option<Mismatch> {
    let position = rule.first_difference(answer, output)?;
    let verdict = if rule.is_layout_only(answer, output) {
        Verdict::Pe
    } else {
        Verdict::Wa
    };
    let diff = diff::around(rule, answer, output, position);
    let goes_on = |text: &[u8], at: usize| text.get(at).is_some_and(|byte| !rules::is_space(*byte));
    let message = format!(
        "line {}, column {}: expected {}, got {}",
        diff.line,
        diff.column,
        diff::word_at(answer, position.answer, goes_on(output, position.output)),
        diff::word_at(output, position.output, goes_on(answer, position.answer))
    );
    Some(Mismatch {
        verdict,
        message,
        hint: hint::find(answer, output, position),
        diff,
    })
}
