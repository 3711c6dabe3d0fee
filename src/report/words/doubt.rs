//! Why a score is in doubt.

use super::in_words::InWords;
use super::missing_module;
use crate::model::Doubt;
use crate::text;

const MAX_LISTED_CASES: usize = 3;

impl InWords for Doubt {
    fn in_words(&self) -> String {
        match self {
            Self::Varies { cases } => format!(
                "the program gives different results from run to run on {}, as with an \
                 uninitialised variable or a time close to the limit",
                text::list(cases, MAX_LISTED_CASES)
            ),
            Self::JustTooSlow { cases } => format!(
                "the program is less than a tenth over the time limit on {}, \
                 so a faster or quieter machine may pass it",
                text::list(cases, MAX_LISTED_CASES)
            ),
            Self::Killed { cases } => format!(
                "the program was killed on {}, perhaps because the machine ran short of memory; \
                 a regrade runs it again",
                text::list(cases, MAX_LISTED_CASES)
            ),
            Self::MemoryUnchecked { cases } => format!(
                "its memory is unchecked on {}, where the checking run did not come to its end",
                text::list(cases, MAX_LISTED_CASES)
            ),
            Self::SameOutput {
                cases: [one, other],
            } => format!(
                "the program passes {one} and {other}, whose inputs and answers differ, \
                 by printing the same thing"
            ),
            Self::RuleUnchecked(rule) => rule.in_words(),
            Self::NotInstalled(module) => missing_module::for_teacher(module),
            Self::ProbablyWorkedAtHome(found) => {
                format!("it probably worked at home: {}", found.in_words())
            }
            Self::Misnamed(file) => format!("it probably worked at home: {}", file.in_words()),
            Self::Work(doubt) => doubt.in_words(),
            Self::Owner(doubt) => doubt.in_words(),
            Self::Outdated { reason, work } => format!(
                "the work has changed since you wrote the override \"{reason}\", which still \
                 counts; edit or remove it, or confirm it with `work = \"{work}\"`"
            ),
            Self::FarOverMaximum => "an override sets a score of over twice the maximum".into(),
            Self::Late(doubt) => doubt.in_words(),
            Self::NothingToAdjust => {
                "nothing was handed in, so `adjust` has no score to change; set a `score` too"
                    .into()
            }
        }
    }
}
