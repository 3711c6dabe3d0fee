//! How a score moved, and why.

use super::in_words::{InWords, each_in_words};
use crate::model::{BasisPart, ChangeCause, Mark, ScoreChange};
use crate::text::number;

/// Without the student's name.
impl InWords for ScoreChange {
    fn in_words(&self) -> String {
        let [before, after] = [self.before, self.after].map(score_or_verdict);
        format!(
            "{}: {before} -> {after} ({})",
            self.problem,
            self.cause.in_words()
        )
    }
}

fn score_or_verdict(mark: Option<Mark>) -> String {
    match mark {
        Some(Mark {
            score: Some(score), ..
        }) => number(score),
        Some(Mark { verdict, .. }) => verdict.to_string(),
        None => "none".into(),
    }
}

impl InWords for ChangeCause {
    fn in_words(&self) -> String {
        match self {
            Self::New => "new in this grading".into(),
            Self::Gone => "no longer in this grading".into(),
            Self::Changed {
                parts,
                overrides,
                lateness,
            } => {
                let mut changed = each_in_words(parts);
                if *overrides {
                    changed.push("override".into());
                }
                if *lateness {
                    changed.push("lateness".into());
                }
                format!("changed: {}", changed.join(", "))
            }
            Self::JudgeError => "a judge error came or went".into(),
            Self::OlderJudge => {
                "the source, cases and limits are the same, but an older judge gave the old score"
                    .into()
            }
            Self::Unsteady => "nothing changed, so the program's results vary between runs".into(),
        }
    }
}

impl InWords for BasisPart {
    fn in_words(&self) -> String {
        let name = match self {
            Self::Source => "source",
            Self::Cases => "cases",
            Self::Limits => "limits",
            Self::Checker => "checker",
            Self::Toolchain => "toolchain",
            Self::Headers => "headers",
            Self::Points => "points",
        };
        name.into()
    }
}
