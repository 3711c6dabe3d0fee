//! Verdicts, evidence and the sandbox's state.

use super::in_words::{InWords, each_in_words};
use super::state::why_no_case_ran;
use crate::model::{Diff, Doubt, Excerpt, Gap, Protection, Submission, Variation, Verdict};
use crate::text;

/// Why no case ran, or else what the judge's first error was.
pub fn cause(submission: &Submission) -> Option<String> {
    why_no_case_ran(&submission.state).or_else(|| {
        let mut cases = submission.cases.iter();
        let broken = cases.find(|case| case.verdict == Verdict::Je)?;
        Some(broken.fault.in_words())
    })
}

/// What the teacher has to decide about it, if anything.
pub fn question(submission: &Submission) -> Option<String> {
    if submission.is_undecided() {
        return cause(submission);
    }
    let doubts = each_in_words(&submission.doubts).join("; and ");
    // That has a remedy of its own, and no other helps.
    if let Some(Doubt::Outdated { .. }) = submission.doubts.last() {
        return Some(doubts);
    }
    submission.needs_decision().then(|| {
        format!("{doubts}. The score stands; in overrides.toml, set `accept = true` or a `score`")
    })
}

/// How much of the two texts a diff leaves out, if it leaves out any.
pub fn omitted_lines(diff: &Diff) -> Option<String> {
    let expected = diff.omitted_expected_lines;
    let output = diff.omitted_output_lines;
    if expected + output == 0 {
        return None;
    }
    let expected = text::count(expected, "more line");
    Some(format!(
        "… not shown: {expected} of the expected text and {output} of the output"
    ))
}

impl InWords for Verdict {
    fn in_words(&self) -> String {
        let name = match self {
            Self::Ac => "accepted",
            Self::Wa => "wrong answer",
            Self::Pe => "presentation error",
            Self::Tle => "time limit exceeded",
            Self::Mle => "memory limit exceeded",
            Self::Ole => "output limit exceeded",
            Self::Re => "run-time error",
            Self::Ce => "compile error",
            Self::Je => "judge error",
            Self::Missing => "nothing handed in",
            Self::Unclear => "needs a decision",
        };
        name.into()
    }
}

impl InWords for Excerpt {
    fn in_words(&self) -> String {
        match self.omitted_bytes {
            0 => self.text.clone(),
            more => format!("{}\n… {} more not shown", self.text, text::size(more)),
        }
    }
}

impl InWords for Variation {
    fn in_words(&self) -> String {
        format!(
            "the output varies: {} different results in {} runs, of which {} passed",
            self.distinct_results, self.runs, self.passed_runs
        )
    }
}

impl InWords for Protection {
    fn in_words(&self) -> String {
        if !self.confined {
            return "no sandbox, limits only".into();
        }
        let namespaces = if self.namespaces {
            "namespaces"
        } else {
            "no namespaces"
        };
        format!(
            "sandbox: Landlock {}, seccomp, {namespaces}",
            self.landlock_abi
        )
    }
}

impl InWords for Gap {
    fn in_words(&self) -> String {
        let sentence = match self {
            Self::ScratchIsPolled => "the cap on scratch space is kept by polling",
            Self::ThreadsArePolled => "the cap on threads is kept by polling",
            Self::CaseSizesShow => {
                "a program that guesses the path of a case can learn its size, though not read it"
            }
            Self::Format1(sentence) => sentence,
        };
        sentence.into()
    }
}
