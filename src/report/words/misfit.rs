//! A function that is missing, or not as the problem wants it.

use super::catalog::{Catalog, say};
use super::in_words::{InWords, Translated};
use crate::model::{CodePlace, Misfit};
use crate::text::visible;

/// As compilers write it, in every language.
impl InWords for CodePlace {
    fn in_words(&self) -> String {
        format!("{}:{}", visible(&self.file), self.line)
    }
}

impl Translated for Misfit {
    fn said_in(&self, catalog: &Catalog) -> String {
        match self {
            Self::MissingFile { name } => {
                say!(catalog, "misfit-missing-file", name = visible(name))
            }
            Self::Missing {
                name,
                declaration,
                near,
            } => {
                let wanted = visible(declaration.as_ref().unwrap_or(name));
                match near.as_ref().map(visible) {
                    Some(near) => {
                        say!(catalog, "misfit-missing-near", wanted = wanted, near = near)
                    }
                    None => say!(catalog, "misfit-missing", wanted = wanted),
                }
            }
            Self::Misdeclared {
                name,
                place,
                declaration: Some(declaration),
            } => say!(
                catalog,
                "misfit-misdeclared-as",
                name = name,
                place = place.in_words(),
                declaration = visible(declaration),
            ),
            Self::Misdeclared { name, place, .. } => at(catalog, "misfit-misdeclared", name, place),
            Self::Arity {
                name,
                place,
                takes,
                given,
            } => say!(
                catalog,
                "misfit-arity",
                name = name,
                place = place.in_words(),
                takes = takes,
                given = given,
            ),
            Self::NotExported { name, place } => at(catalog, "misfit-not-exported", name, place),
            Self::Clash { name, place } => at(catalog, "misfit-clash", name, place),
        }
    }
}

fn at(catalog: &Catalog, id: &str, name: &str, place: &CodePlace) -> String {
    say!(catalog, id, name = name, place = place.in_words())
}
