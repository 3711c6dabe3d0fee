//! A module that cannot be found, for the program's author and for the teacher.

use super::in_words::InWords;
use crate::model::MissingModule;

impl InWords for MissingModule {
    fn in_words(&self) -> String {
        match self {
            Self::Package { name, command } => {
                format!("the package `{name}` is not installed here; `{command}` installs it")
            }
            Self::Standard { name } => format!(
                "the standard module `{name}` is not part of the version of the language \
                 that is installed here"
            ),
            Self::Unknown { name, .. } => format!(
                "`{name}` is neither one of the program's files nor a package that is installed here"
            ),
            Self::Misspelt { meant } => {
                format!("an import names no module; did you mean `{meant}`?")
            }
            Self::OwnFile => {
                "an import seems to name a file of your own that was not handed in".into()
            }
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
