//! Verdicts, evidence and the sandbox's state.

use super::catalog::{Catalog, say};
use super::in_words::{InWords, Translated, each_said_in};
use crate::model::{Diff, Doubt, Excerpt, Gap, Protection, State, Submission, Variation, Verdict};
use crate::text;

/// Why no case ran, or else what the judge's first error was.
pub fn cause(submission: &Submission) -> Option<String> {
    cause_in(submission, Catalog::english())
}

fn cause_in(submission: &Submission, catalog: &Catalog) -> Option<String> {
    if !matches!(submission.state, State::Missing | State::Built { .. }) {
        return Some(submission.state.said_in(catalog));
    }
    let mut cases = submission.cases.iter();
    let broken = cases.find(|case| case.verdict == Verdict::Je)?;
    Some(broken.fault.said_in(catalog))
}

/// What the teacher has to decide about it, if anything.
pub fn question(submission: &Submission, catalog: &Catalog) -> Option<String> {
    if submission.is_undecided() {
        return cause_in(submission, catalog);
    }
    let last = submission.doubts.last()?;
    let doubts = each_said_in(&submission.doubts, catalog);
    let doubts = catalog.join(&doubts, "question-separator");
    Some(match last {
        // Each of these names its own remedy.
        Doubt::Outdated { .. } | Doubt::Late(_) | Doubt::NothingToAdjust => doubts,
        _ => say!(catalog, "question-score-stands", doubts = doubts),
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

impl Translated for Verdict {
    fn said_in(&self, catalog: &Catalog) -> String {
        let id = match self {
            Self::Ac => "verdict-ac",
            Self::Wa => "verdict-wa",
            Self::Pe => "verdict-pe",
            Self::Tle => "verdict-tle",
            Self::Mle => "verdict-mle",
            Self::Ole => "verdict-ole",
            Self::Re => "verdict-re",
            Self::Ce => "verdict-ce",
            Self::Je => "verdict-je",
            Self::Missing => "verdict-missing",
            Self::Unclear => "verdict-unclear",
        };
        say!(catalog, id)
    }
}

impl Translated for Excerpt {
    fn said_in(&self, catalog: &Catalog) -> String {
        if self.omitted_bytes == 0 {
            return self.text.clone();
        }
        let size = text::size(self.omitted_bytes);
        let omitted = say!(catalog, "excerpt-omitted", size = size);
        format!("{}\n{omitted}", self.text)
    }
}

impl Translated for Variation {
    fn said_in(&self, catalog: &Catalog) -> String {
        say!(
            catalog,
            "hint-output-varies",
            results = self.distinct_results,
            runs = self.runs,
            passed = self.passed_runs,
        )
    }
}

impl Translated for Protection {
    fn said_in(&self, catalog: &Catalog) -> String {
        let id = match (self.confined, self.namespaces) {
            (false, _) => "sandbox-none",
            (true, true) => "sandbox-with-namespaces",
            (true, false) => "sandbox-without-namespaces",
        };
        say!(catalog, id, version = self.landlock_abi)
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
