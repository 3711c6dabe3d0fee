//! Why it is in doubt whose work something is.

use super::in_words::InWords;
use crate::model::OwnerDoubt;
use crate::text;

const LIST_OWNERS: &str = "list all whose work it is with `roster = [...]` in overrides.toml";

impl InWords for OwnerDoubt {
    fn in_words(&self) -> String {
        match self {
            Self::StandsForGroup { handed_in_as } => format!(
                "it has this student's id but the name {handed_in_as}, as a group's work has, \
                 which Canvas exports under one member; {LIST_OWNERS}"
            ),
            Self::DefaultTeam { name } => format!(
                "it is the work of {name}, which Moodle makes of all who are in no group or in \
                 several; {LIST_OWNERS}"
            ),
            Self::SeveralNames { names } => format!(
                "files with this id came under several names ({}); \
                 if they are several people's, correct the ids in the download",
                text::list(names, 5)
            ),
            Self::MayOwnMore { handed_in_as } => format!(
                "the work of {handed_in_as} may be this student's too; \
                 say who it is with `roster` in overrides.toml"
            ),
        }
    }
}
