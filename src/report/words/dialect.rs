//! Code that is not standard.

use super::catalog::{Catalog, say};
use super::in_words::Translated;
use crate::model::DialectUse;
use fluent_bundle::FluentArgs;

impl Translated for DialectUse {
    fn said_in(&self, catalog: &Catalog) -> String {
        let code = FluentArgs::from_iter([("code", &self.code)]);
        // A shard from a later version may name a dialect that this one does not know.
        let cause = catalog.find(&format!("dialect-{}", self.dialect), &code);
        say!(
            catalog,
            "nonstandard-at",
            file = &self.file,
            line = self.line,
            cause = cause.unwrap_or_else(|| catalog.message("nonstandard", &code)),
        )
    }
}
