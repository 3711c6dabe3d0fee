//! A module that cannot be found, for the program's author and for the teacher.

use super::catalog::{Catalog, say};
use super::in_words::{InWords, Translated};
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

pub fn for_teacher(module: &MissingModule) -> String {
    match module {
        MissingModule::Package { name, command } => format!(
            "the program imports `{name}`, which is not installed; \
             if the course allows it, run `{command}` and grade again"
        ),
        MissingModule::Standard { name } => format!(
            "the program imports the standard module `{name}`, which this installation lacks; \
             it probably worked at home, on another system or version of the language"
        ),
        // No command to paste: the student chose the name, and anyone can publish under a free one.
        MissingModule::Unknown { name, installer } => format!(
            "the program imports `{name}`, which is not installed and was not handed in; \
             if it is a package that you know and trust, use `{installer}` and grade again"
        ),
        MissingModule::Misspelt { .. } | MissingModule::OwnFile => module.in_words(),
    }
}
