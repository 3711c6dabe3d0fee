//! Code that does not do what it seems to. Each suspect comes with the edit that would mend it,
//! and is told only if that edit bears it out on a failed case.

mod braces;
mod operators;
mod python;

pub use python::method_without_result;

use super::edits::Edit;
use super::inquiry::Inquiry;
use super::reruns::{Variant, is_a_limit};
use crate::language::Grammar;
use crate::model::Diagnosis;

/// Each costs a build.
const MOST_TRIED: usize = 4;

/// What the edit must do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Proof {
    /// Change how a failed case ends. For code that nobody means.
    Changes,
    /// Make a failed case pass. For code that may well be meant.
    Mends,
}

struct Suspect<'a> {
    diagnosis: Diagnosis,
    edits: Vec<Edit<'a>>,
    proof: Proof,
}

impl Proof {
    fn asked_of<'a>(self, diagnosis: Diagnosis, edit: Edit<'a>) -> Option<Suspect<'a>> {
        self.asked_of_all(diagnosis, vec![edit])
    }

    fn asked_of_all<'a>(self, diagnosis: Diagnosis, edits: Vec<Edit<'a>>) -> Option<Suspect<'a>> {
        Some(Suspect {
            diagnosis,
            edits,
            proof: self,
        })
    }
}

pub fn find(inquiry: &mut Inquiry) {
    let (code, open) = (inquiry.code, inquiry.open_cases());
    let mut suspects = match code.grammar() {
        Some(Grammar::Python) => python::suspects(code),
        Some(Grammar::C | Grammar::Cpp | Grammar::Java) => braces::suspects(code),
        _ => Vec::new(),
    };
    suspects.extend(operators::suspects(code));
    suspects.sort_by_key(|it| it.proof);
    for suspect in suspects.into_iter().take(MOST_TRIED) {
        let mut variant = Variant::new(inquiry.failure, code.edited(&suspect.edits));
        let mut borne_out = Vec::new();
        for failed in &open {
            let Some(rerun) = variant.run(failed.case) else {
                break;
            };
            let has_passed = rerun.result.passed();
            if has_passed || (suspect.proof == Proof::Changes && !failed.is_repeated_by(&rerun)) {
                borne_out.push((failed, has_passed));
            }
            if is_a_limit(rerun.result.verdict) {
                break;
            }
        }
        // Output that varies by itself would bear out any edit.
        borne_out.retain(|(failed, has_passed)| *has_passed || failed.result.variation.is_none());
        let mut passed = inquiry.passed_cases().into_iter();
        if borne_out.is_empty()
            || passed.any(|case| variant.run(case).is_none_or(|it| !it.result.passed()))
        {
            continue;
        }
        for (failed, has_passed) in borne_out {
            if has_passed {
                inquiry.settle(failed, suspect.diagnosis.clone());
            } else {
                inquiry.tell(failed, suspect.diagnosis.clone());
            }
        }
    }
}
