//! How a student's code fails to be what the problem's driver or tests expect. It holds names from
//! the teacher's code and places in the student's, and so is for everyone to see.

use serde::{Deserialize, Serialize};

/// A line of a student's file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CodePlace {
    /// As the student calls it.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Misfit {
    MissingFile {
        name: String,
    },
    Missing {
        name: String,
        /// The teacher's prototype.
        declaration: Option<String>,
        /// A name of the student's that is nearly the same.
        near: Option<String>,
    },
    /// It is there, but cannot be called as the teacher's code calls it.
    Misdeclared {
        name: String,
        place: CodePlace,
        declaration: Option<String>,
    },
    /// A function of Python has too many or too few parameters.
    Arity {
        name: String,
        place: CodePlace,
        takes: usize,
        given: usize,
    },
    /// A function of JavaScript stays within its file.
    NotExported {
        name: String,
        place: CodePlace,
    },
    /// The teacher's code defines the name too.
    Clash {
        name: String,
        place: CodePlace,
    },
}
