//! Why a source file was left out.

use super::catalog::{Catalog, say};
use super::in_words::Translated;
use crate::model::Leftover;

impl Translated for Leftover {
    fn said_in(&self, catalog: &Catalog) -> String {
        let id = match self {
            Self::NotInProject => "leftover-not-in-project",
            Self::Untitled | Self::RunnerFile => "leftover-scratch",
            Self::Backup => "leftover-backup",
            Self::InToolFolder => "leftover-in-tool-folder",
            Self::NamedAsTest => "leftover-named-as-test",
            Self::NoStart => "leftover-no-start",
            Self::Imported => "leftover-imported",
            Self::Copy => "leftover-copy",
            Self::Template => "leftover-template",
            Self::Test => "leftover-test",
            Self::Tool => "leftover-tool",
        };
        say!(catalog, id)
    }
}
