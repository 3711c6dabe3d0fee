//! What in a program could explain a failure, found before it is known whether it fails.

use super::rule::{Catalogue, Stage};
use super::search::Search;
use crate::error::Result;
use crate::language::Staged;
use crate::model::{CaseResult, DialectUse, Submission, Verdict};
use serde::{Deserialize, Serialize};

/// The first find of one rule.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Lead {
    pub stage: Stage,
    pub found: DialectUse,
    verdicts: Vec<Verdict>,
    stderr: Option<String>,
}

/// `messages` is what the compiler said of the program.
pub fn leads(staged: &Staged, messages: &str) -> Result<Vec<Lead>> {
    let stages = [Stage::Run, Stage::RunGuess, Stage::Obstacle];
    let search = Search::new(staged, messages);
    let mut leads = Vec::new();
    for rule in Catalogue::get()?.rules_for(&staged.language, &stages) {
        // No complaint can be among no messages.
        if messages.is_empty() && !rule.complaints.is_empty() {
            continue;
        }
        if let Some(find) = search.rule(rule)?.first() {
            leads.push(Lead {
                stage: rule.stage,
                found: search.describe(rule, find),
                verdicts: rule.verdicts.clone(),
                stderr: rule.stderr.clone(),
            });
        }
    }
    Ok(leads)
}

impl Lead {
    /// Whether the submission failed in the way that this would make it.
    pub fn fits(&self, submission: &Submission) -> bool {
        match submission.verdict() {
            Verdict::Ce => self.verdicts.contains(&Verdict::Ce),
            Verdict::Je => false,
            _ => submission.cases.iter().any(|case| self.fits_case(case)),
        }
    }

    fn fits_case(&self, case: &CaseResult) -> bool {
        let fell_short = !case.passed() || case.credit.is_some() || case.variation.is_some();
        let has_verdict = self.verdicts.is_empty() || self.verdicts.contains(&case.verdict);
        let stderr = self.stderr.as_deref();
        fell_short && has_verdict && stderr.is_none_or(|text| may_have_crashed_with(case, text))
    }
}

/// In a class, not every failure keeps its evidence.
fn may_have_crashed_with(case: &CaseResult, text: &str) -> bool {
    let evidence = case.evidence.as_ref();
    case.verdict == Verdict::Re && evidence.is_none_or(|it| it.stderr.text.contains(text))
}
