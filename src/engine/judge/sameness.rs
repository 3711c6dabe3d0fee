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
    let (rule, answer) = (&case.rules.comparison, case.answer.read()?);
    let unechoed = rule.without_echo(input, &answer, output);
    Ok(Some(LenientPass {
        input: digest(&(short_digest(input), case.extras.given_digest()?)),
        answer: digest(&rule.gist(&answer)),
        output: short_digest(output.trim_ascii_end()).unwrap_or_default(),
        unechoed: unechoed.map(|[answer, output]| (digest(&answer), digest(&output))),
    }))
}

/// A case that some output has passed.
struct Passed<'a> {
    name: &'a str,
    input: &'a str,
    answer: &'a str,
}

pub fn doubt(cases: &[CaseResult]) -> Option<Doubt> {
    let mut by_output: BTreeMap<&str, Vec<Passed>> = BTreeMap::new();
    for case in cases {
        let Some(pass) = &case.lenient_pass else {
            continue;
        };
        // The two forms of an output have digests of different kinds, so they never meet.
        let unechoed = pass
            .unechoed
            .iter()
            .map(|(answer, output)| (answer, output));
        for (answer, output) in unechoed.chain([(&pass.answer, &pass.output)]) {
            by_output.entry(output).or_default().push(Passed {
                name: &case.name,
                input: &pass.input,
                answer,
            });
        }
    }
    let suspect = by_output
        .into_values()
        .filter_map(|alike| unlike_pair(&alike));
    let cases = suspect.min()?;
    Some(Doubt::SameOutput { cases })
}

/// The names of two that differ in both their inputs and their answers.
fn unlike_pair(passes: &[Passed]) -> Option<[String; 2]> {
    // Most often they all have one answer, and then there is no need to try each pair.
    let first = passes.first()?;
    for other in passes.iter().filter(|it| it.answer != first.answer) {
        for pass in passes {
            if pass.answer != other.answer && pass.input != other.input {
                return Some([pass.name, other.name].map(String::from));
            }
        }
    }
    None
}
