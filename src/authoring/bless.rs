//! Expected outputs that are missing, or that the reference does not give.

use super::{Trial, Workshop};
use crate::error::Result;
use crate::model::{CaseResult, Verdict};
use crate::problem::Case;

pub enum Blessing {
    Unchanged,
    /// The new answer, and how the old one differs if there is one.
    Write(Vec<u8>, Option<Box<CaseResult>>),
    Impossible(String),
}

impl Workshop<'_> {
    pub fn blessing(&self, case: &Case) -> Result<Blessing> {
        let encoding = self.problem.settings.case_encoding;
        let reference = self
            .reference
            .as_ref()
            .ok_or_else(|| self.problem.lacks("reference"))?;
        let input = encoding.read(&case.input)?;
        let mut difference = None;
        if case.answer.exists() {
            let old = Trial {
                input: input.clone(),
                answer: encoding.read(&case.answer)?,
            };
            difference = self.failure(reference, &old)?.map(|failure| CaseResult {
                name: case.name.clone(),
                ..failure
            });
            if difference.is_none() {
                return Ok(Blessing::Unchanged);
            }
        }
        Ok(match self.trial(input)? {
            Err(cause) => Blessing::Impossible(cause),
            // An answer that its own maker would fail, as an unsteady reference does, is no answer.
            Ok(trial) => match self
                .failure(reference, &trial)?
                .map(|failure| failure.verdict)
            {
                None => Blessing::Write(trial.answer, difference.map(Box::new)),
                Some(Verdict::Pe) => Blessing::Impossible(
                    "the reference's output lacks a final newline, or has CRLF".into(),
                ),
                Some(verdict) => Blessing::Impossible(format!(
                    "the reference gets {verdict} on its own answer, so its output varies"
                )),
            },
        })
    }
}
