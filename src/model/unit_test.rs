//! Why a unit test did not pass.

use super::verdict::Verdict;
use serde::{Deserialize, Serialize};

/// Each message is the framework's own, shortened and safe to print.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum TestFault {
    /// An assertion does not hold.
    Failed { message: String },
    /// An exception ended it.
    Raised { message: String },
    /// It was skipped while it ran, and so shows nothing.
    Skipped,
    /// The program ended, and the test had not.
    Unfinished,
    /// The student's code does not compile with this file of tests.
    NotBuilt,
}

impl TestFault {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Failed { .. } | Self::Skipped => Verdict::Wa,
            Self::Raised { .. } | Self::Unfinished => Verdict::Re,
            Self::NotBuilt => Verdict::Ce,
        }
    }
}
