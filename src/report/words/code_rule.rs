//! Rules that a program breaks, or may break.

use super::catalog::{Catalog, say};
use super::in_words::{InWords, Translated};
use crate::model::{BrokenRule, Uncertainty, UncheckedRule};

const RECURSION: &str = "recursion";

impl Translated for BrokenRule {
    fn said_in(&self, catalog: &Catalog) -> String {
        match self {
            Self::Forbidden { subject, place } if subject == RECURSION => {
                say!(catalog, "rule-forbids-recursion", place = place.in_words())
            }
            Self::Forbidden { subject, place } => {
                let place = place.in_words();
                say!(catalog, "rule-forbids", place = place, subject = subject)
            }
            Self::Required { subject } if subject == RECURSION => {
                say!(catalog, "rule-requires-recursion")
            }
            Self::Required { subject } => say!(catalog, "rule-requires", subject = subject),
        }
    }
}

impl Translated for UncheckedRule {
    fn said_in(&self, catalog: &Catalog) -> String {
        let id = if self.is_required {
            "rule-unchecked-requires"
        } else {
            "rule-unchecked-forbids"
        };
        let subject = match self.subject.as_str() {
            RECURSION => say!(catalog, "rule-recursion"),
            name => format!("`{name}`"),
        };
        let cause = match self.cause {
            Uncertainty::Unparsed => "rule-unparsed",
            Uncertainty::MayBeOwn => "rule-may-be-own",
            Uncertainty::Conditional => "rule-conditional",
            Uncertainty::EveryHeader => "rule-every-header",
            Uncertainty::UnknownCallee => "rule-unknown-callee",
            Uncertainty::CheckedVariant => "rule-checked-variant",
        };
        say!(
            catalog,
            id,
            subject = subject,
            place = self.place.in_words(),
            cause = say!(catalog, cause),
        )
    }
}
