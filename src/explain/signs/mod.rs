//! The diagnoses that cost little, and so are always made.

use super::failure::Failure;
use crate::model::Diagnosis;

/// The most useful first.
pub fn diagnoses(_failure: &Failure) -> Vec<Diagnosis> {
    Vec::new()
}
