//! A module that cannot be found, for the program's author and for the teacher.

use super::catalog::{Catalog, say};
use super::in_words::Translated;
use crate::model::MissingModule;

impl Translated for MissingModule {
    fn said_in(&self, catalog: &Catalog) -> String {
        match self {
            Self::Package { name, command } => {
                say!(catalog, "module-package", name = name, command = command)
            }
            Self::Standard { name } => say!(catalog, "module-standard", name = name),
            Self::Unknown { name, .. } => say!(catalog, "module-unknown", name = name),
            Self::Misspelt { meant } => say!(catalog, "module-misspelt", meant = meant),
            Self::OwnFile => say!(catalog, "module-own-file"),
        }
    }
}

pub fn for_teacher(module: &MissingModule, catalog: &Catalog) -> String {
    match module {
        MissingModule::Package { name, command } => {
            say!(catalog, "question-package", name = name, command = command)
        }
        MissingModule::Standard { name } => say!(catalog, "question-standard-module", name = name),
        // No command to paste: the student chose the name, and anyone can publish under a free one.
        MissingModule::Unknown { name, installer } => say!(
            catalog,
            "question-unknown-module",
            name = name,
            installer = installer
        ),
        MissingModule::Misspelt { .. } | MissingModule::OwnFile => module.said_in(catalog),
    }
}
