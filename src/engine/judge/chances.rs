//! A second chance for a program that fails on inputs to which the judge has added a final newline.
//! Some right programs need that newline, and others were only ever tried without it.

use super::entry::{Earlier, Entry, Judged, Options};
use super::submissions::Judge;
use crate::engine::events::{Event, OnEvent};
use crate::error::Result;
use crate::language::Source;
use crate::model::{Note, Submission, Verdict};
use crate::problem::{AsSaved, Problem};

impl Judge {
    /// One submission, on the inputs in whichever form earns it more. Where there are two forms,
    /// its results are shown only once that is known.
    pub fn in_better_form(
        &self,
        problem: &Problem,
        source: &Source,
        options: Options,
        on_event: OnEvent,
    ) -> Result<Submission> {
        let entry = Entry {
            key: (),
            problem,
            source,
            earlier: None,
        };
        let Some(as_saved) = AsSaved::of(problem) else {
            return Ok(self.entry(&entry, options, on_event)?.submission);
        };
        let on_progress: OnEvent = &mut |event| {
            if matches!(event, Event::Phase(..) | Event::Step) {
                on_event(event);
            }
        };
        let mut better = self.entry(&entry, options, on_progress)?;
        if may_gain(&better.submission, &as_saved) {
            let mut unchanged = as_earlier(&better);
            unchanged.cases.retain(|name, _| !as_saved.changes(name));
            let again = Entry {
                problem: &as_saved.problem,
                earlier: Some(unchanged),
                ..entry
            };
            let mut second = self.entry(&again, options, on_progress)?;
            if counts_instead(&second.submission, &better.submission) {
                second.build.notes.push(Note::InputsAsSaved);
                better = second;
            }
        }
        let replay = Entry {
            earlier: Some(as_earlier(&better)),
            ..entry
        };
        Ok(self.entry(&replay, options, on_event)?.submission)
    }
}

fn as_earlier(judged: &Judged) -> Earlier {
    let cases = judged.submission.cases.iter();
    Earlier {
        build: judged.build.clone(),
        cases: cases
            .map(|case| (case.name.clone(), case.clone()))
            .collect(),
    }
}

/// Whether it lost points on a case whose input was saved otherwise.
pub fn may_gain(first: &Submission, as_saved: &AsSaved) -> bool {
    let mut cases = first.cases.iter();
    let lost_points =
        cases.any(|it| (!it.passed() || it.credit.is_some()) && as_saved.changes(&it.name));
    lost_points && first.verdict() != Verdict::Je
}

/// A judge error leaves open which is better, and so it counts.
pub fn counts_instead(second: &Submission, first: &Submission) -> bool {
    second.verdict() == Verdict::Je
        || (second.score, second.passed_cases()) > (first.score, first.passed_cases())
}
