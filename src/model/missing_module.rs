//! A module that a program imports and its runtime cannot find.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum MissingModule {
    /// A well-known package, and the command that installs it. Both are the judge's own words.
    Package { name: String, command: String },
    /// It comes with another version or build of the language.
    Standard { name: String },
    /// A package or one of the student's files. The name is one short word from an import.
    Unknown { name: String, installer: String },
    /// Its name is nearly that of this one.
    Misspelt { meant: String },
    /// One of the student's own files.
    OwnFile,
}

impl MissingModule {
    /// Whether the program may well work on another machine, as it was handed in.
    pub fn may_be_the_machines(&self) -> bool {
        match self {
            Self::Package { .. } | Self::Standard { .. } | Self::Unknown { .. } => true,
            Self::Misspelt { .. } | Self::OwnFile => false,
        }
    }
}
