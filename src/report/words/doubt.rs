//! Why a score is in doubt.

use super::catalog::{Catalog, say};
use super::in_words::Translated;
use super::missing_module;
use crate::model::Doubt;
use crate::text::number;

const MAX_LISTED_CASES: usize = 3;

impl Translated for Doubt {
    fn said_in(&self, catalog: &Catalog) -> String {
        match self {
            Self::Varies { cases } => on_cases(catalog, "question-varies", cases),
            Self::JustTooSlow { cases } => on_cases(catalog, "question-just-too-slow", cases),
            Self::Killed { cases } => on_cases(catalog, "question-killed", cases),
            Self::MemoryUnchecked { cases } => {
                on_cases(catalog, "question-memory-unchecked", cases)
            }
            Self::SameOutput {
                cases: [one, other],
            } => say!(catalog, "question-same-output", one = one, other = other),
            Self::RuleUnchecked(rule) => rule.said_in(catalog),
            Self::NotInstalled(module) => missing_module::for_teacher(module, catalog),
            Self::ProbablyWorkedAtHome(found) => worked_at_home(catalog, found),
            Self::Misnamed(file) => worked_at_home(catalog, file),
            Self::Work(doubt) => doubt.said_in(catalog),
            Self::Owner(doubt) => doubt.said_in(catalog),
            Self::Outdated { reason, work } => {
                say!(catalog, "question-outdated", reason = reason, work = work)
            }
            Self::FarOverMaximum => say!(catalog, "question-far-over-maximum"),
            Self::Late(doubt) => doubt.said_in(catalog),
            Self::NothingToAdjust => say!(catalog, "question-nothing-to-adjust"),
            Self::MendedCopyIsBroken => say!(catalog, "question-mended-is-broken"),
            Self::MendedCopyIsWorse { own_score } => {
                say!(
                    catalog,
                    "question-mended-is-worse",
                    score = number(*own_score)
                )
            }
        }
    }
}

fn on_cases(catalog: &Catalog, id: &str, cases: &[String]) -> String {
    say!(catalog, id, cases = catalog.list(cases, MAX_LISTED_CASES))
}

fn worked_at_home(catalog: &Catalog, cause: &impl Translated) -> String {
    say!(
        catalog,
        "question-worked-at-home",
        cause = cause.said_in(catalog)
    )
}
