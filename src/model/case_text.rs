//! What a case gives and expects, kept once for the page and not with each result. Only the
//! teacher sees it.

use super::evidence::{Excerpt, GivenFile};
use serde::{Deserialize, Serialize};

/// Bounded, and already safe to print.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CaseText {
    pub name: String,
    /// With its arguments quoted as for a shell. None for a plain case.
    pub command: Option<String>,
    /// The first of those that the program is given.
    pub given_files: Vec<GivenFile>,
    /// The first of those that it must leave.
    pub expected_files: Vec<GivenFile>,
    /// Of both kinds.
    pub omitted_files: usize,
    /// None where the case has none, as a unit test has not.
    pub input: Option<Excerpt>,
    /// None where stdout is not checked against one.
    pub answer: Option<Excerpt>,
    /// None where stderr is not checked.
    pub stderr: Option<Excerpt>,
}
