//! Code that is not standard.

use serde::{Deserialize, Serialize};

/// One place where a program departs from the standard. Its texts are already safe to print.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DialectUse {
    /// Its name in the rules, and the key of its sentence.
    pub dialect: String,
    /// As the student called it.
    pub file: String,
    pub line: usize,
    /// The start of what is written there.
    pub code: String,
}
