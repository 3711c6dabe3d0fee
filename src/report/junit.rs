//! JUnit XML, as GitLab and Jenkins read it: a suite for each submission, a test for each case.
//!
//! XML bans most control characters even when they are escaped, so all text has them drawn.

use super::style::Screen;
use super::terminal;
use super::words::{self, InWords};
use crate::model::{CaseResult, Report, Submission, Verdict};
use crate::text::{printable, visible};
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use std::io::{self, Write};

struct Suite {
    name: String,
    tests: Vec<Test>,
}

struct Test {
    name: String,
    verdict: Verdict,
    wall_ms: f64,
    /// The cause in one line. Empty for a pass, as `details` is.
    summary: String,
    details: String,
}

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let suites: Vec<Suite> = report.submissions.iter().map(Suite::new).collect();
    let totals = totals(suites.iter().flat_map(|suite| &suite.tests));
    let mut xml = Writer::new_with_indent(&mut *out, ' ', 1);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites")
        .with_attributes(borrowed(&totals))
        .write_inner_content(|xml| suites.iter().try_for_each(|suite| suite.write(xml)))?;
    writeln!(out)
}

impl Suite {
    fn new(submission: &Submission) -> Self {
        // Jenkins splits a class name at its last dot.
        let mut name = visible(&submission.problem).replace('.', "_");
        if let Some(student) = &submission.student {
            name += &format!(".{}", visible(student).replace('.', "_"));
        }
        let tests = if submission.is_built() {
            submission.cases.iter().map(Test::of_case).collect()
        } else {
            vec![Test::of_build(submission)]
        };
        Self { name, tests }
    }

    fn write<W: Write>(&self, xml: &mut Writer<W>) -> io::Result<()> {
        let mut tests = self.tests.iter();
        xml.create_element("testsuite")
            .with_attribute(("name", self.name.as_str()))
            .with_attributes(borrowed(&totals(tests.clone())))
            .write_inner_content(|xml| tests.try_for_each(|test| test.write(xml, &self.name)))?;
        Ok(())
    }
}

impl Test {
    fn of_case(case: &CaseResult) -> Self {
        let mut details = Screen::default();
        if !case.passed() {
            terminal::failure(&mut details, case);
        }
        Self {
            name: visible(&case.name),
            verdict: case.verdict,
            wall_ms: case.wall_ms,
            summary: first_line(&case.fault.in_words()),
            details: printable(details.plain()),
        }
    }

    /// A submission that ran no case is one test, or a compile error would look like a pass.
    fn of_build(submission: &Submission) -> Self {
        let verdict = submission.verdict();
        let cause = words::why_no_case_ran(&submission.state).unwrap_or(verdict.in_words());
        let compiler_output = submission.compiler_output().in_words();
        Self {
            name: "build".into(),
            verdict,
            wall_ms: 0.0,
            summary: first_line(&cause),
            details: printable(format!("{verdict} {cause}\n{compiler_output}\n")),
        }
    }

    /// The element that marks a test which did not pass.
    fn mark(&self) -> Option<&'static str> {
        match self.verdict {
            Verdict::Ac => None,
            Verdict::Je | Verdict::Unclear => Some("error"),
            Verdict::Missing => Some("skipped"),
            _ => Some("failure"),
        }
    }

    fn write<W: Write>(&self, xml: &mut Writer<W>, class_name: &str) -> io::Result<()> {
        let testcase = xml
            .create_element("testcase")
            .with_attribute(("classname", class_name))
            .with_attribute(("name", self.name.as_str()))
            .with_attribute(("time", seconds(self.wall_ms).as_str()));
        let Some(mark) = self.mark() else {
            return testcase.write_empty().map(drop);
        };
        testcase.write_inner_content(|xml| {
            xml.create_element(mark)
                .with_attribute(("type", self.verdict.to_string().as_str()))
                .with_attribute(("message", self.summary.as_str()))
                .write_text_content(BytesText::new(&self.details))
                .map(drop)
        })?;
        Ok(())
    }
}

fn totals<'a>(tests: impl Iterator<Item = &'a Test> + Clone) -> Vec<(&'static str, String)> {
    let mut attributes = vec![("tests", tests.clone().count().to_string())];
    for (attribute, mark) in [
        ("failures", "failure"),
        ("errors", "error"),
        ("skipped", "skipped"),
    ] {
        let marked = tests.clone().filter(|test| test.mark() == Some(mark));
        attributes.push((attribute, marked.count().to_string()));
    }
    attributes.push(("time", seconds(tests.map(|test| test.wall_ms).sum())));
    attributes
}

fn borrowed<'a>(
    attributes: &'a [(&'static str, String)],
) -> impl Iterator<Item = (&'a str, &'a str)> {
    attributes
        .iter()
        .map(|(name, value)| (*name, value.as_str()))
}

fn seconds(milliseconds: f64) -> String {
    // The sum of no times is -0, and adding zero drops its sign.
    format!("{:.3}", milliseconds / 1000.0 + 0.0)
}

fn first_line(text: &str) -> String {
    visible(text.lines().next().unwrap_or_default())
}
