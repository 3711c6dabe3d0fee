//! The one result model that every report reads. Its JSON form is a public format.

use super::{Basis, Class, Evidence, Excerpt, Protection, Verdict};
use serde::{Deserialize, Serialize, Serializer};

pub const REPORT_FORMAT: u32 = 1;

/// Read first, so that a newer file is named as such and not as damaged.
#[derive(Deserialize)]
pub struct Version {
    pub format: u32,
}

/// The group whose cases students may see.
pub const SAMPLE_GROUP: &str = "sample";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Report {
    pub format: u32,
    #[serde(default)]
    pub sandbox: Protection,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<Class>,
    pub submissions: Vec<Submission>,
}

impl Report {
    pub fn new(sandbox: Protection, submissions: Vec<Submission>) -> Self {
        Self {
            format: REPORT_FORMAT,
            sandbox,
            class: None,
            submissions,
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Submission {
    pub student: Option<String>,
    pub problem: String,
    pub source: Option<String>,
    pub language: Option<String>,
    pub verdict: Verdict,
    /// None where the judge failed or the teacher must decide: that is not a zero.
    #[serde(serialize_with = "optional_points")]
    pub score: Option<f64>,
    #[serde(serialize_with = "points")]
    pub max_score: f64,
    /// Why no case ran.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    #[serde(skip_serializing_if = "Excerpt::is_empty")]
    pub compiler_output: Excerpt,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// The teacher's decisions, each with its reason.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub overrides: Vec<String>,
    /// The score before those, where they changed it.
    #[serde(
        skip_serializing_if = "Option::is_none",
        serialize_with = "optional_points"
    )]
    pub judged_score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub basis: Option<Basis>,
    #[serde(skip)]
    pub code: Vec<CodeFile>,
    pub groups: Vec<GroupResult>,
    pub cases: Vec<CaseResult>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CodeFile {
    pub name: String,
    pub text: String,
}

impl Submission {
    /// Why no case ran, or what the judge's error was.
    pub fn cause(&self) -> Option<&String> {
        self.message.as_ref().or_else(|| {
            self.cases
                .iter()
                .find(|case| case.verdict == Verdict::Je)?
                .message
                .as_ref()
        })
    }

    pub fn passed_cases(&self) -> usize {
        self.cases
            .iter()
            .filter(|case| case.verdict.passed())
            .count()
    }

    /// Includes cases that never ran.
    pub fn total_cases(&self) -> usize {
        self.groups.iter().map(|group| group.total).sum()
    }

    pub fn failures(&self) -> impl Iterator<Item = &CaseResult> {
        self.cases.iter().filter(|case| !case.verdict.passed())
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GroupResult {
    pub name: String,
    pub passed: usize,
    pub total: usize,
    #[serde(serialize_with = "points")]
    pub score: f64,
    #[serde(serialize_with = "points")]
    pub max_score: f64,
    /// Groups that had to pass first, and did not.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub blocked_by: Vec<String>,
    /// The setter's hint, where a case of the group failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    pub cpu_ms: f64,
    pub wall_ms: f64,
    pub memory_kib: u64,
    /// The share of the case's points, where a checker gave less than all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub credit: Option<f64>,
    /// What the case was worth, where a checker scored it in points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub measured_against: Option<f64>,
    /// The cause in one line. It may quote the answer or the output.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// A fixed sentence that quotes neither, and so may be shown for a hidden case.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// How repeated runs differed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub varies: Option<String>,
    /// The same for equal wrong outputs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output_digest: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Box<Evidence>>,
}

impl CaseResult {
    pub fn judge_error(name: &str, cause: impl ToString) -> Self {
        Self {
            name: name.into(),
            verdict: Verdict::Je,
            message: Some(cause.to_string()),
            ..Self::default()
        }
    }

    pub fn is_sample(&self) -> bool {
        group_of(&self.name) == SAMPLE_GROUP
    }
}

/// The first folder of a case's name; empty for a case outside any.
pub fn group_of(case: &str) -> &str {
    case.split_once('/').map_or("", |(group, _)| group)
}

pub fn round_points(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}

/// Writes 60, not 60.0.
fn points<S: Serializer>(points: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if points.fract() == 0.0 {
        serializer.serialize_i64(*points as i64)
    } else {
        serializer.serialize_f64(*points)
    }
}

fn optional_points<S: Serializer>(value: &Option<f64>, serializer: S) -> Result<S::Ok, S::Error> {
    match value {
        Some(value) => points(value, serializer),
        None => serializer.serialize_none(),
    }
}
