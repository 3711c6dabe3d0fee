//! JUnit XML, as GitLab and Jenkins read it: a suite for each submission, a test for each case.

use super::style::Screen;
use super::terminal;
use crate::model::{CaseResult, Report, Submission, Verdict};
use crate::text::{printable, visible};
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use std::io::{self, Write};

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let suites: Vec<_> = report
        .submissions
        .iter()
        .map(|submission| (submission, tests(submission)))
        .collect();
    let mut xml = Writer::new_with_indent(&mut *out, ' ', 1);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let all = totals(suites.iter().flat_map(|(_, tests)| tests));
    xml.create_element("testsuites")
        .with_attributes(borrowed(&all))
        .write_inner_content(|xml| {
            for (submission, tests) in &suites {
                // Jenkins splits a class name at its last dot.
                let parts: Vec<String> = [&submission.problem]
                    .into_iter()
                    .chain(&submission.student)
                    .map(|part| visible(part).replace('.', "_"))
                    .collect();
                let name = parts.join(".");
                let suite = xml
                    .create_element("testsuite")
                    .with_attribute(("name", name.as_str()));
                suite
                    .with_attributes(borrowed(&totals(tests.iter())))
                    .write_inner_content(|xml| {
                        tests
                            .iter()
                            .try_for_each(|test| write_test(xml, &name, test))
                    })?;
            }
            Ok(())
        })?;
    writeln!(out)
}

/// A submission that ran no case is one test, or a compile error would look like a pass.
fn tests(submission: &Submission) -> Vec<CaseResult> {
    if !submission.cases.is_empty() {
        return submission.cases.clone();
    }
    let cause = submission
        .message
        .as_deref()
        .unwrap_or(submission.verdict.in_words());
    let message = Some(format!("{cause}\n{}", submission.compiler_output));
    vec![CaseResult {
        name: "build".into(),
        verdict: submission.verdict,
        message,
        ..CaseResult::default()
    }]
}

fn element_for(verdict: Verdict) -> Option<&'static str> {
    match verdict {
        Verdict::Ac => None,
        Verdict::Je | Verdict::Unclear => Some("error"),
        Verdict::Missing => Some("skipped"),
        _ => Some("failure"),
    }
}

fn totals<'a>(tests: impl Iterator<Item = &'a CaseResult> + Clone) -> [(&'static str, String); 5] {
    let with = |element| {
        tests
            .clone()
            .filter(|test| element_for(test.verdict) == Some(element))
            .count()
            .to_string()
    };
    [
        ("tests", tests.clone().count().to_string()),
        ("failures", with("failure")),
        ("errors", with("error")),
        ("skipped", with("skipped")),
        (
            "time",
            seconds(tests.clone().map(|test| test.wall_ms).sum()),
        ),
    ]
}

fn seconds(milliseconds: f64) -> String {
    format!("{:.3}", milliseconds / 1000.0 + 0.0)
}

fn borrowed<'a>(
    attributes: &'a [(&'static str, String)],
) -> impl Iterator<Item = (&'a str, &'a str)> {
    attributes
        .iter()
        .map(|(name, value)| (*name, value.as_str()))
}

/// XML bans most control characters even when escaped, so all text has them drawn instead.
fn write_test<W: Write>(xml: &mut Writer<W>, class: &str, test: &CaseResult) -> io::Result<()> {
    let attributes = [
        ("classname", class.to_owned()),
        ("name", visible(&test.name)),
        ("time", seconds(test.wall_ms)),
    ];
    let testcase = xml
        .create_element("testcase")
        .with_attributes(borrowed(&attributes));
    let Some(element) = element_for(test.verdict) else {
        return testcase.write_empty().map(drop);
    };
    let mut body = Screen::default();
    terminal::failure(&mut body, test);
    let summary = test
        .message
        .as_deref()
        .and_then(|message| message.lines().next())
        .unwrap_or_default();
    let attributes = [
        ("type", test.verdict.to_string()),
        ("message", visible(summary)),
    ];
    testcase.write_inner_content(|xml| {
        xml.create_element(element)
            .with_attributes(borrowed(&attributes))
            .write_text_content(BytesText::new(&printable(body.plain())))
            .map(drop)
    })?;
    Ok(())
}
