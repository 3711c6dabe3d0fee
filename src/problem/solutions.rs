//! Solutions whose verdict is known, by the folder that they are in.

use super::definition::Problem;
use crate::error::Result;
use crate::model::Verdict::{self, *};
use crate::{files, text};
use std::path::PathBuf;

/// The verdict that a solution should get.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Label {
    Accepted,
    WrongAnswer,
    TimeLimitExceeded,
    RunTimeError,
    /// Also for one that breaks the problem's rules.
    CompileError,
}

impl Label {
    pub const ALL: [Self; 5] = [
        Self::Accepted,
        Self::WrongAnswer,
        Self::TimeLimitExceeded,
        Self::RunTimeError,
        Self::CompileError,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong_answer",
            Self::TimeLimitExceeded => "time_limit_exceeded",
            Self::RunTimeError => "run_time_error",
            Self::CompileError => "compile_error",
        }
    }

    /// At least one case must get such a verdict.
    pub fn expects(self, verdict: Verdict) -> bool {
        matches!(
            (self, verdict),
            (Self::Accepted, Ac)
                | (Self::WrongAnswer, Wa | Pe)
                | (Self::TimeLimitExceeded, Tle)
                | (Self::RunTimeError, Re | Mle | Ole)
                | (Self::CompileError, Ce)
        )
    }

    /// Other cases may fail like this. These are the rules of the legacy Kattis format.
    pub fn allows(self, verdict: Verdict) -> bool {
        self.expects(verdict)
            || matches!(
                (self, verdict),
                (Self::TimeLimitExceeded, Wa | Pe) | (Self::RunTimeError, _)
            )
    }
}

pub struct LabelledSolution {
    pub label: Label,
    pub path: PathBuf,
}

impl Problem {
    pub fn solutions(&self) -> Result<Vec<LabelledSolution>> {
        let mut solutions = Vec::new();
        for label in Label::ALL {
            for path in self.entries_in(&format!("solutions/{}", label.name()))? {
                solutions.push(LabelledSolution { label, path });
            }
        }
        Ok(solutions)
    }

    /// An error for each thing in `solutions/` that is no label.
    pub fn stray_solution_errors(&self) -> Result<Vec<String>> {
        let labels = Label::ALL.map(Label::name);
        let mut errors = Vec::new();
        for path in self.entries_in("solutions")? {
            let name = files::name_of(&path);
            if !labels.contains(&name.as_str()) {
                let advice = text::suggest(&name, labels);
                errors.push(format!("{} is not a label; {advice}", path.display()));
            }
        }
        Ok(errors)
    }

    fn entries_in(&self, subfolder: &str) -> Result<Vec<PathBuf>> {
        match &self.folder {
            Some(folder) => files::children(&folder.join(subfolder)),
            None => Ok(Vec::new()),
        }
    }
}
