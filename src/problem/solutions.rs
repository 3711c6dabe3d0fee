//! Solutions whose verdict is known, by the folder that they are in.

use super::Problem;
use crate::error::Result;
use crate::model::Verdict::{self, *};
use crate::{files, text};
use std::path::PathBuf;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Label {
    Accepted,
    WrongAnswer,
    TimeLimitExceeded,
    RunTimeError,
}

impl Label {
    pub const ALL: [Self; 4] = [
        Self::Accepted,
        Self::WrongAnswer,
        Self::TimeLimitExceeded,
        Self::RunTimeError,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong_answer",
            Self::TimeLimitExceeded => "time_limit_exceeded",
            Self::RunTimeError => "run_time_error",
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

pub type Labelled = Vec<(Label, PathBuf)>;

impl Problem {
    /// The labelled solutions, and a message for each thing in `solutions/` that is no label.
    pub fn solutions(&self) -> Result<(Labelled, Vec<String>)> {
        let (mut labelled, mut strays) = (Vec::new(), Vec::new());
        let Some(root) = self.folder.as_ref().map(|folder| folder.join("solutions")) else {
            return Ok((labelled, strays));
        };
        for label in Label::ALL {
            labelled.extend(
                files::children(&root.join(label.name()))?
                    .into_iter()
                    .map(|path| (label, path)),
            );
        }
        for path in files::children(&root)? {
            let (name, known) = (files::name_of(&path), Label::ALL.map(Label::name));
            if !known.contains(&name.as_str()) {
                strays.push(format!(
                    "{} is not a label; {}",
                    path.display(),
                    text::suggest(&name, known)
                ));
            }
        }
        Ok((labelled, strays))
    }
}
