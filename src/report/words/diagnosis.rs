//! Why a program fails.

use super::catalog::Catalog;
use super::in_words::InWords;
use crate::model::Diagnosis;
use crate::text::visible;
use fluent_bundle::FluentArgs;

impl InWords for Diagnosis {
    fn in_words(&self) -> String {
        let mut arguments = FluentArgs::new();
        arguments.set(
            "has_subject",
            if self.subject.is_some() { "yes" } else { "no" },
        );
        arguments.set(
            "subject",
            visible(self.subject.as_deref().unwrap_or_default()),
        );
        Catalog::english().message(&format!("cause-{}", self.cause.id()), &arguments)
    }
}
