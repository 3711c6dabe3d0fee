//! Why a source file was left out.

use super::in_words::InWords;
use crate::model::Leftover;

impl InWords for Leftover {
    fn in_words(&self) -> String {
        match self {
            Self::NotInProject => "not in the IDE's project",
            Self::Untitled | Self::RunnerFile => "an editor's scratch work",
            Self::Backup => "a backup",
            Self::InToolFolder => "in a folder that tools fill",
            Self::NamedAsTest => "named as a test",
            Self::NoStart => "neither a program nor used by one",
            Self::Imported => "part of another program",
            Self::Copy => "an identical copy",
            Self::Template => "empty, or an untouched template",
            Self::Test => "test code",
            Self::Tool => "a tool's own",
        }
        .into()
    }
}
