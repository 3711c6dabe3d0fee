//! Rules that a program breaks, or may break.

use super::in_words::InWords;
use crate::model::{BrokenRule, CodePlace, Uncertainty, UncheckedRule};
use crate::text;

impl InWords for BrokenRule {
    fn in_words(&self) -> String {
        match self {
            Self::Forbidden { subject, place } => {
                format!(
                    "{} uses {}, which this problem forbids",
                    at(place),
                    named(subject)
                )
            }
            Self::Required { subject } if subject == "recursion" => {
                "this problem requires recursion, and no function that the program runs calls \
                 itself, directly or through others"
                    .into()
            }
            Self::Required { subject } => {
                format!("this problem requires `{subject}`, and the program does not use it")
            }
        }
    }
}

impl InWords for UncheckedRule {
    fn in_words(&self) -> String {
        let place = at(&self.place);
        let cause = match self.cause {
            Uncertainty::Unparsed => "is in code that compiles, but that the judge cannot parse",
            Uncertainty::MayBeOwn => "may call the program's own function, or a library's",
            Uncertainty::Conditional => "is under an #if that may not hold",
            Uncertainty::EveryHeader => "includes every header, needed or not",
            Uncertainty::UnknownCallee => "closes a cycle only if calls go where they may",
            Uncertainty::CheckedVariant => "calls Microsoft's variant of it, which ends in `_s`",
        };
        format!(
            "the rule that {} {} could not be checked, and counts as kept: {place} {cause}",
            if self.is_required {
                "requires"
            } else {
                "forbids"
            },
            named(&self.subject)
        )
    }
}

fn at(place: &CodePlace) -> String {
    format!("{}:{}", text::visible(&place.file), place.line)
}

fn named(subject: &str) -> String {
    match subject {
        "recursion" => subject.into(),
        _ => format!("`{subject}`"),
    }
}
