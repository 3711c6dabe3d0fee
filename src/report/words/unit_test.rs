//! Why a unit test did not pass.

use super::catalog::{Catalog, say};
use super::in_words::Translated;
use crate::model::TestFault;

impl Translated for TestFault {
    fn said_in(&self, catalog: &Catalog) -> String {
        match self {
            Self::Failed { message } if message.is_empty() => say!(catalog, "test-failed"),
            Self::Failed { message } => say!(catalog, "test-failed-with", message = message),
            Self::Raised { message } if message.is_empty() => say!(catalog, "test-raised"),
            Self::Raised { message } => say!(catalog, "test-raised-with", message = message),
            Self::Skipped => say!(catalog, "test-skipped"),
            Self::Unfinished => say!(catalog, "test-unfinished"),
            Self::NotBuilt => say!(catalog, "test-not-built"),
        }
    }
}
