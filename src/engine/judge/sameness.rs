//! Under a rule that searches, a program can pass by printing every answer whatever it is asked.

use super::output::short_digest;
use crate::error::Result;
use crate::model::{CaseResult, Doubt, LenientPass};
use crate::problem::CaseSpec;
use crate::stored::digest;
use std::collections::BTreeMap;

/// What to keep of a case that `output` has passed. None under any other rule.
pub fn record(case: &CaseSpec, input: &[u8], output: &[u8]) -> Result<Option<LenientPass>> {
    if !case.rules.comparison.mode.searches() || case.answer.is_absent() {
        return Ok(None);
    }
    let answer = case.rules.comparison.gist(&case.answer.read()?);
    Ok(Some(LenientPass {
        input: digest(&(short_digest(input), case.extras.given_digest()?)),
        answer: digest(&answer),
        output: short_digest(output.trim_ascii_end()).unwrap_or_default(),
    }))
}

pub fn doubt(cases: &[CaseResult]) -> Option<Doubt> {
    let mut by_output: BTreeMap<&str, Vec<(&String, &LenientPass)>> = BTreeMap::new();
    for case in cases {
        if let Some(pass) = &case.lenient_pass {
            let alike = by_output.entry(&pass.output).or_default();
            alike.push((&case.name, pass));
        }
    }
    let suspect = by_output
        .into_values()
        .filter_map(|alike| unlike_pair(&alike));
    let cases = suspect.min()?;
    Some(Doubt::SameOutput { cases })
}

/// The names of two that differ in both their inputs and their answers.
fn unlike_pair(passes: &[(&String, &LenientPass)]) -> Option<[String; 2]> {
    // Most often they all have one answer, and then there is no need to try each pair.
    let (_, first) = passes.first()?;
    let others = passes.iter().filter(|(_, it)| it.answer != first.answer);
    for (other_name, other) in others {
        for (name, pass) in passes {
            if pass.answer != other.answer && pass.input != other.input {
                return Some([name, other_name].map(|it| it.to_string()));
            }
        }
    }
    None
}
