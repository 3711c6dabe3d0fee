//! Ways to check what a command did.

use serde_json::Value;
use std::process::{Command, Output};

/// A command that has finished.
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    /// What was written for people: stderr, and then stdout unless it holds a JSON report.
    pub text: String,
    /// The JSON report, from stdout or from the file that `Desk::test` asked for.
    report: Option<String>,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        Self::from(command.output().unwrap())
    }

    pub fn from(output: Output) -> Self {
        let stdout = String::from_utf8(output.stdout).unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        let (text, report) = if stdout.starts_with('{') {
            (stderr.clone(), Some(stdout.clone()))
        } else {
            (format!("{stderr}{stdout}"), None)
        };
        Self {
            code: output.status.code(),
            stdout,
            stderr,
            text,
            report,
        }
    }

    pub fn with_report(self, report: Option<String>) -> Self {
        Self { report, ..self }
    }

    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.code, Some(code), "{}", self.text);
        self
    }

    /// Looks only at the text for people.
    #[track_caller]
    pub fn says(&self, part: &str) -> &Self {
        assert!(self.text.contains(part), "no {part:?} in:\n{}", self.text);
        self
    }

    /// Some submission in the JSON report has this note.
    #[track_caller]
    pub fn notes(&self, note: &str) -> &Self {
        let report = self.json();
        let submissions = report["submissions"].as_array().unwrap().iter();
        let notes = Vec::from_iter(
            submissions
                .filter_map(|it| it["notes"].as_array())
                .flatten(),
        );
        assert!(
            notes.iter().any(|it| *it == note),
            "no {note:?} in {notes:?}"
        );
        self
    }

    /// Looks at the JSON report too.
    #[track_caller]
    pub fn never_says(&self, part: &str) -> &Self {
        for text in [&self.text].into_iter().chain(&self.report) {
            assert!(!text.contains(part), "{part:?} in:\n{text}");
        }
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        let Some(report) = &self.report else {
            panic!("no JSON report came with:\n{}", self.text);
        };
        serde_json::from_str(report).unwrap()
    }

    /// The first in the JSON report.
    #[track_caller]
    pub fn submission(&self) -> Value {
        self.json()["submissions"][0].take()
    }

    #[track_caller]
    pub fn is(&self, verdict: &str) -> &Self {
        assert_eq!(self.submission()["verdict"], verdict, "{}", self.text);
        self
    }

    /// The first submission's score, which is null where there is none to give.
    #[track_caller]
    pub fn score(&self) -> Value {
        self.submission()["score"].take()
    }

    /// The judge failed, and did not count that against the submission.
    #[track_caller]
    pub fn is_judge_error(&self) -> &Self {
        assert_eq!(self.exits(2).is("JE").score(), Value::Null);
        self
    }

    /// One field of every case of the first submission.
    pub fn each(&self, field: &str) -> Vec<String> {
        let submission = self.submission();
        let cases = submission["cases"].as_array().unwrap().iter();
        cases
            .map(|case| case[field].as_str().unwrap().to_owned())
            .collect()
    }

    /// `student verdict score` for each submission of a grading.
    pub fn class(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for submission in self.json()["submissions"].as_array().unwrap() {
            let student = submission["student"].as_str().unwrap();
            let verdict = submission["verdict"].as_str().unwrap();
            lines.push(format!("{student} {verdict} {}", submission["score"]));
        }
        lines
    }
}
