//! One offline page. The results travel as JSON, and the page's script puts them into text nodes
//! only, so nothing that a student wrote is ever read as markup.

use super::{escape, insight};
use crate::model::{CodeFile, Report, Submission, Verdict};
use crate::text;
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::{self, Write};

/// Of each submission's code. The whole of it is in sources/.
const CODE_BYTES: usize = 64 * 1024;

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let title = report
        .class
        .as_ref()
        .map_or("Results", |class| &class.title);
    let (style, body, script) = (
        include_str!("page.css"),
        include_str!("page.html"),
        include_str!("page.js"),
    );
    write!(
        out,
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n\
         <title>{}</title>\n<style>\n{style}</style>\n{body}",
        escape::markup(title)
    )?;
    // Each submission's details are a block of their own, parsed when someone opens them.
    let mut problems = Problems::default();
    for (index, submission) in report.submissions.iter().enumerate() {
        data(
            out,
            &format!("detail-{index}"),
            &problems.detail(submission),
        )?;
    }
    let summary = json!({
        "title": title,
        "isClass": report.class.is_some(),
        "sandbox": report.sandbox.summary(),
        "gaps": report.sandbox.best_effort,
        "maxTotal": report.class.as_ref().map(|class| class.max_total()),
        "problems": problems.summaries(report),
        "rows": rows(report),
        "clusters": insight::clusters(report),
        "warnings": insight::dissent(report),
    });
    data(out, "summary", &summary)?;
    write!(out, "<script>\n{script}</script>\n</html>\n")
}

/// Without `<`, nothing in the data can end its element.
fn data(out: &mut dyn Write, id: &str, value: &Value) -> io::Result<()> {
    writeln!(
        out,
        "<script type=\"application/json\" id=\"{id}\">{}</script>",
        value.to_string().replace('<', "\\u003c")
    )
}

fn rows(report: &Report) -> Vec<Value> {
    let mut places = 0..;
    let mut part = |submission: &Submission| {
        let groups: BTreeMap<_, _> = submission
            .groups
            .iter()
            .map(|group| (&group.name, group.passed))
            .collect();
        json!({
            "index": places.next(),
            "problem": submission.problem,
            "verdict": submission.verdict,
            "words": submission.verdict.in_words(),
            "score": submission.score,
            "max": submission.max_score,
            "passed": (!submission.cases.is_empty()).then_some(groups),
            "overridden": !submission.overrides.is_empty(),
            "question": submission.cause().filter(|_| submission.is_undecided()),
        })
    };
    if report.class.is_none() {
        let alone = |submission: &Submission| json!({ "name": submission.source, "total": submission.score, "parts": [part(submission)] });
        return report.submissions.iter().map(alone).collect();
    }
    let rows = report.rows().map(|row| {
        let parts: Vec<Value> = row.submissions.iter().map(&mut part).collect();
        json!({ "name": text::visible(&row.student.name), "id": row.student.id, "question": row.student.question, "total": row.total, "parts": parts })
    });
    rows.collect()
}

#[derive(Default)]
struct CaseTally<'a> {
    name: &'a str,
    ran: usize,
    failed: usize,
    input: Option<String>,
}

/// Each problem's cases, gathered as the submissions go by, so that an input is stored once.
#[derive(Default)]
struct Problems<'a> {
    cases: HashMap<&'a str, Vec<CaseTally<'a>>>,
}

impl<'a> Problems<'a> {
    fn detail(&mut self, submission: &'a Submission) -> Value {
        let tallies = self.cases.entry(&submission.problem).or_default();
        tallies.resize_with(
            tallies.len().max(submission.cases.len()),
            CaseTally::default,
        );
        let mut failures = Vec::new();
        for (index, (case, tally)) in submission.cases.iter().zip(tallies).enumerate() {
            tally.name = &case.name;
            tally.ran += usize::from(case.verdict != Verdict::Je);
            tally.failed += usize::from(!matches!(case.verdict, Verdict::Je | Verdict::Ac));
            if let Some(evidence) = &case.evidence {
                tally
                    .input
                    .get_or_insert_with(|| evidence.input.to_string());
                let omitted = evidence.diff.as_ref().and_then(|diff| diff.omission());
                failures.push(json!([
                    index,
                    case.verdict,
                    case.message,
                    case.hint,
                    evidence.diff,
                    omitted,
                    evidence.stderr.to_string()
                ]));
            } else if !case.verdict.passed() {
                failures.push(json!([index, case.verdict, case.message]));
            }
        }
        let mut room = CODE_BYTES;
        let shown = |file: &CodeFile| {
            let kept = &file.text[..file.text.floor_char_boundary(room)];
            room -= kept.len();
            json!({ "name": file.name, "text": text::printable(kept), "cut": kept.len() < file.text.len() })
        };
        json!({
            "source": submission.source,
            "language": submission.language,
            "notes": submission.message.iter().chain(&submission.overrides).chain(&submission.notes).collect::<Vec<_>>(),
            "judged": submission.judged_score,
            "compiler": submission.compiler_output.to_string(),
            "groups": if submission.cases.is_empty() { &[][..] } else { &submission.groups },
            "failures": failures,
            "code": submission.code.iter().map(shown).collect::<Vec<_>>(),
        })
    }

    fn summaries(&self, report: &Report) -> Vec<Value> {
        let mut seen = HashSet::new();
        let firsts = report
            .submissions
            .iter()
            .filter(|submission| seen.insert(&submission.problem));
        let summary = |first: &Submission| {
            let cases = self.cases.get(first.problem.as_str()).into_iter().flatten();
            json!({
                "id": first.problem,
                "groups": first.groups.iter().map(|group| json!({ "name": group.name, "total": group.total })).collect::<Vec<_>>(),
                "cases": cases.map(|case| json!({ "name": case.name, "ran": case.ran, "failed": case.failed, "input": case.input })).collect::<Vec<_>>(),
            })
        };
        firsts.map(summary).collect()
    }
}
