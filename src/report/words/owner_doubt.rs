//! Why it is in doubt whose work something is.

use super::catalog::{Catalog, say};
use super::in_words::Translated;
use crate::model::OwnerDoubt;

impl Translated for OwnerDoubt {
    fn said_in(&self, catalog: &Catalog) -> String {
        match self {
            Self::StandsForGroup { handed_in_as } => say!(
                catalog,
                "question-stands-for-group",
                name = handed_in_as,
                remedy = say!(catalog, "question-list-owners")
            ),
            Self::DefaultTeam { name } => say!(
                catalog,
                "question-default-team",
                name = name,
                remedy = say!(catalog, "question-list-owners")
            ),
            Self::SeveralNames { names } => say!(
                catalog,
                "question-several-names",
                names = catalog.list(names, 5)
            ),
            Self::MayOwnMore { handed_in_as } => say!(
                catalog,
                "question-may-own-more",
                name = handed_in_as,
                remedy = say!(catalog, "question-say-who")
            ),
        }
    }
}
