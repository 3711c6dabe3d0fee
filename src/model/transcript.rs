//! What a program and an interactor said to each other.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Speaker {
    Program,
    Interactor,
}

impl Speaker {
    pub fn other(self) -> Self {
        match self {
            Self::Program => Self::Interactor,
            Self::Interactor => Self::Program,
        }
    }
}

/// The first and the last lines of an exchange, in the order in which the judge got them.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Transcript {
    pub start: Vec<Said>,
    /// How many lay between the two.
    pub omitted_lines: u64,
    pub end: Vec<Said>,
}

/// One line, shortened and safe to print.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Said {
    pub by: Speaker,
    pub text: String,
}
