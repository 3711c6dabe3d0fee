//! What the page shows when one submission is opened.

use crate::model::{CaseResult, CodeFile, Diagnosis, FailingInput, Submission};
use crate::report::json::{JsonDiagnosis, JsonGroup};
use crate::report::words::{self, InWords, each_in_words};
use crate::text;
use serde_json::{Value, json};

/// Of each submission's code. The whole of it is in sources/.
const CODE_BYTES: usize = 64 * 1024;

pub fn of(submission: &Submission) -> Value {
    let mut notes = Vec::from_iter(words::why_no_case_ran(&submission.state));
    notes.extend(each_in_words(&submission.overrides));
    notes.extend(each_in_words(&submission.notes));
    let groups = submission.groups.iter().filter(|_| submission.is_built());
    let cases = submission.cases.iter().enumerate();
    let failures = cases.filter(|(_, case)| !case.passed());
    let explanation = &submission.explanation;
    json!({
        "source": submission.source,
        "language": submission.language,
        "notes": notes,
        "judged": submission.judged_score,
        "diagnoses": Vec::from_iter(explanation.diagnoses.iter().map(diagnosis)),
        "smallest": explanation.smallest_input.as_ref().map(failing_input),
        "compiler": submission.compiler_output().in_words(),
        "groups": Vec::from_iter(groups.map(JsonGroup::new)),
        "failures": Vec::from_iter(failures.map(|(place, case)| failure(place, case))),
        "code": code(&submission.code),
    })
}

/// As in the JSON report, but with the patch's invisible characters drawn, as the code's are.
fn diagnosis(diagnosis: &Diagnosis) -> Value {
    let mut shown = json!(JsonDiagnosis::new(diagnosis));
    let patch = diagnosis.patch.as_deref().map(text::clean_lines);
    shown["patch"] = json!(patch.map(|patch| text::printable(&*patch)));
    shown
}

fn failing_input(failing: &FailingInput) -> Value {
    json!({
        "verdict": failing.verdict,
        "input": failing.input.in_words(),
        "answer": failing.answer.in_words(),
        "output": failing.output.in_words(),
    })
}

/// A list and not an object, since a large class has many. page.js names the parts.
fn failure(place: usize, case: &CaseResult) -> Value {
    let message = case.fault.as_ref().map(InWords::in_words);
    let Some(evidence) = &case.evidence else {
        return json!([place, case.verdict, message]);
    };
    json!([
        place,
        case.verdict,
        message,
        case.hint.as_ref().map(InWords::in_words),
        evidence.diff,
        evidence.diff.as_ref().and_then(words::omitted_lines),
        evidence.stderr.in_words(),
        evidence.transcript.in_words(),
    ])
}

fn code(files: &[CodeFile]) -> Vec<Value> {
    let mut room = CODE_BYTES;
    let mut shown = Vec::new();
    for file in files {
        let kept = &file.text[..file.text.floor_char_boundary(room)];
        room -= kept.len();
        shown.push(json!({
            "name": file.name,
            "text": text::printable(kept),
            "cut": kept.len() < file.text.len(),
        }));
    }
    shown
}
