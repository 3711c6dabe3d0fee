//! Why a unit test did not pass.

use super::in_words::InWords;
use crate::model::TestFault;

impl InWords for TestFault {
    fn in_words(&self) -> String {
        match self {
            Self::Failed { message } if message.is_empty() => "the test failed".into(),
            Self::Failed { message } => format!("the test failed: {message}"),
            Self::Raised { message } if message.is_empty() => {
                "the test ended with an exception".into()
            }
            Self::Raised { message } => format!("the test ended with {message}"),
            Self::Skipped => "the test was skipped, and so shows nothing".into(),
            Self::Unfinished => "the program ended before the test did".into(),
            Self::NotBuilt => "the code does not compile with this file of tests".into(),
        }
    }
}
