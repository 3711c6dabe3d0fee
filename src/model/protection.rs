//! What the sandbox can do on a machine.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Protection {
    /// False where programs ran under the limits alone.
    pub confined: bool,
    /// Whether user, PID and mount namespaces are in use.
    pub namespaces: bool,
    /// The version of Landlock; 0 for none.
    pub landlock_abi: u32,
    pub best_effort: Vec<Gap>,
}

/// A protection that holds here only by polling, or only in part.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Gap {
    ScratchIsPolled,
    ThreadsArePolled,
    CaseSizesShow,
    /// From a file in format 1, which kept only the sentence.
    Format1(String),
}
