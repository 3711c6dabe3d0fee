//! The parts of an earlier JSON report that a comparison needs.

use crate::error::{Result, bail, error};
use crate::model::{GroupResult, MIB, Verdict};
use crate::report::json::FORMAT;
use crate::stored::Version;
use crate::{files, text};
use serde::Deserialize;
use std::collections::HashMap;
use std::path::Path;

const MAX_BYTES: u64 = 1024 * MIB;

#[derive(Deserialize)]
pub struct Baseline {
    pub(super) submissions: Vec<OldSubmission>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct OldSubmission {
    pub student: Option<String>,
    pub problem: String,
    pub verdict: Verdict,
    pub score: Option<f64>,
    pub max_score: f64,
    pub overrides: Vec<String>,
    pub groups: Vec<GroupResult>,
    pub cases: Vec<OldCase>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct OldCase {
    pub name: String,
    pub verdict: Verdict,
    pub cpu_ms: f64,
    pub credit: Option<f64>,
}

impl Baseline {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = files::read(path, MAX_BYTES)?;
        // PowerShell's `>` saves UTF-16.
        let json = text::decode(&bytes, None).text;
        let format = parse::<Version>(&json, path)?.format;
        if format != FORMAT {
            bail!(
                "{} is in format {format}, and this judge reads format {FORMAT}; \
                 upgrade, or make it again with --json",
                path.display()
            );
        }
        parse(&json, path)
    }
}

fn parse<'a, T: Deserialize<'a>>(json: &'a str, path: &Path) -> Result<T> {
    serde_json::from_str(json).map_err(|cause| {
        error!(
            "{} is not a report of this judge ({cause}); make one with --json FILE",
            path.display()
        )
    })
}

impl OldSubmission {
    pub fn key(&self) -> (Option<&str>, &str) {
        (self.student.as_deref(), &self.problem)
    }

    pub fn cases_by_name(&self) -> HashMap<&str, &OldCase> {
        let cases = self.cases.iter();
        cases.map(|case| (case.name.as_str(), case)).collect()
    }
}
