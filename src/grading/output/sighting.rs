//! Telling that someone else has edited the overrides, or graded into the folder.

use super::folder::results_in;
use crate::engine::stamp;
use crate::problem::ConfigFile;
use std::path::{Path, PathBuf};

/// Two that are equal call for no new grading.
#[derive(Clone, PartialEq)]
pub struct Sighting {
    overrides: PathBuf,
    /// Empty for a file that is not there, and the error for one that cannot be read.
    text: String,
    results: PathBuf,
    results_stamp: String,
}

impl Sighting {
    /// Of a grading that has just read `text` from `overrides`, and still holds `out`.
    pub(in crate::grading) fn new(out: &Path, overrides: PathBuf, text: &str) -> Self {
        let results = results_in(out);
        Self {
            overrides,
            text: text.into(),
            results_stamp: stamp(&results),
            results,
        }
    }

    /// The same files as they are now.
    pub fn again(&self) -> Self {
        let text = match ConfigFile::read(&self.overrides) {
            Ok(file) => file.text().into(),
            Err(_) if !self.overrides.exists() => String::new(),
            Err(cause) => cause.to_string(),
        };
        Self {
            overrides: self.overrides.clone(),
            text,
            results: self.results.clone(),
            results_stamp: stamp(&self.results),
        }
    }
}
