//! What a student is sent, for made-up explanations.

use crate::compare::{Rule, compare};
use crate::model::*;
use crate::report::feedback::{self, FeedbackOptions};
use crate::report::style::Screen;
use insta::assert_snapshot;

const PATCH: &str =
    "--- a.c\n+++ a.c\n@@ -1,6 +1,6 @@\n+zero\n one\n-two\n+2\n three\n--- x;\n five\n+5.5\n six\n";

fn wrong(name: &str, answer: &str, output: &str) -> CaseResult {
    wrong_by(&Rule::default(), name, answer, output)
}

fn wrong_by(rule: &Rule, name: &str, answer: &str, output: &str) -> CaseResult {
    let difference = compare(rule, answer.as_bytes(), output.as_bytes());
    let difference = difference.unwrap();
    CaseResult {
        name: name.into(),
        verdict: difference.verdict,
        fault: Some(Fault::Mismatch(difference.mismatch)),
        hint: difference.hint,
        evidence: Some(Box::new(Evidence {
            input: excerpt(&format!("input of {name}")),
            diff: Some(difference.diff),
            ..Evidence::default()
        })),
        ..CaseResult::default()
    }
}

fn excerpt(text: &str) -> Excerpt {
    Excerpt::of(text.as_bytes(), 10, 100)
}

fn diagnosis(cause: Cause, line: usize, cases: &[&str]) -> Diagnosis {
    let file = "a.c".into();
    Diagnosis {
        cases: cases.iter().map(|name| name.to_string()).collect(),
        ..Diagnosis::new(cause, Some(CodePlace { file, line }))
    }
}

fn failing(cases: Vec<CaseResult>, diagnoses: Vec<Diagnosis>) -> Submission {
    let warnings = Excerpt::default();
    let mut submission = Submission::new("p", State::Built { warnings });
    submission.cases = cases;
    submission.explanation.diagnoses = diagnoses;
    submission.code = vec![CodeFile {
        name: "a.c".into(),
        text: "one\ntwo\nthree\n-- x;\nfive\nsix\x1b[2J\n".into(),
    }];
    submission
}

fn sent(submission: &Submission, shows_patches: bool) -> String {
    let options = FeedbackOptions {
        shows_patches,
        ..FeedbackOptions::default()
    };
    let mut screen = Screen::default();
    feedback::details(&mut screen, submission, &options);
    screen.plain()
}

#[test]
fn each_cause_is_told_once_and_a_hidden_case_gives_only_its_kind_and_line() {
    let cases = vec![
        wrong("sample/1", "3\n", "4\n"),
        wrong("sample/2", "Yes\n", "yes\n"),
        wrong("sample/3", "5\n", "6\n"),
        wrong("sample/4", "No\n", "no\n"),
        wrong("big/secret", "777\n", "888\n"),
        wrong("big/secret-too", "Maybe\n", "maybe\n"),
    ];
    let diagnoses = vec![
        diagnosis(Cause::Uninitialised, 2, &["sample/1", "sample/3"]),
        diagnosis(Cause::IntegerOverflow, 6, &["big/secret"]),
    ];
    let text = sent(&failing(cases, diagnoses), false);
    for hidden in ["secret", "777", "888", "aybe"] {
        assert!(!text.contains(hidden), "{hidden} in {text}");
    }
    assert_snapshot!(text);
}

#[test]
fn a_patch_is_sent_only_if_the_teacher_says_so() {
    let mut repair = diagnosis(Cause::Uninitialised, 2, &["big/1"]);
    repair.patch = Some(PATCH.into());
    let mut submission = failing(vec![wrong("big/1", "1\n", "2\n")], vec![repair]);
    submission.explanation.smallest_input = Some(FailingInput {
        input: excerpt("0"),
        answer: excerpt("none"),
        output: excerpt(""),
        verdict: Verdict::Wa,
    });
    let (without, with) = (sent(&submission, false), sent(&submission, true));
    assert!(!without.contains("passed every case") && !without.contains("5.5"));
    assert_snapshot!(with);
}

#[test]
fn a_diagnosis_that_names_no_case_is_not_followed_by_a_second_fault() {
    let cases = vec![
        wrong("sample/1", "3\n", "4\n"),
        wrong("sample/2", "5\n", "6\n"),
    ];
    let text = sent(
        &failing(cases, vec![diagnosis(Cause::NoEffect, 99, &[])]),
        false,
    );
    assert!(
        !text.contains("Also") && text.contains("a.c, line 99:\n\n"),
        "{text}"
    );
    assert!(text.contains("It also fails sample/2."), "{text}");
}

#[test]
fn each_text_says_where_it_starts_and_ends() {
    let long = "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n";
    let mut all = String::new();
    for (answer, output) in [
        (long, "1\n2\n3\n4\n"),
        ("1\n", ""),
        ("1\n", "1\n2\n"),
        ("a b\n", "a  b\n"),
    ] {
        all += &sent(
            &failing(vec![wrong("sample/1", answer, output)], vec![]),
            false,
        );
    }
    assert_snapshot!(all);
}

#[test]
fn accepted_lines_of_the_output_are_shown_as_they_were_printed() {
    let rule = Rule {
        ignore_case: true,
        ..Rule::default()
    };
    let case = wrong_by(&rule, "sample/1", "Sum\n3\nBye\n", "SUM\n4\nbye\n");
    let text = sent(&failing(vec![case], vec![]), false);
    let (expected, yours) = text.split_once("your output:").unwrap();
    assert!(
        expected.contains("| Sum\n") && expected.contains("| Bye\n"),
        "{text}"
    );
    assert!(
        yours.contains("| SUM\n") && yours.contains("| bye\n"),
        "{text}"
    );
}

#[test]
fn many_failures_of_different_kinds_are_bounded() {
    let cases = (0..40).map(|number| CaseResult {
        name: format!("sample/{number}"),
        verdict: Verdict::Wa,
        fault: Some(Fault::Test(TestFault::Failed {
            message: format!("got {number}"),
        })),
        ..CaseResult::default()
    });
    let text = sent(&failing(cases.collect(), vec![]), false);
    assert_eq!(text.matches("the test failed").count(), 11);
    assert_eq!(text.matches("wrong result").count(), 1);
    assert!(text.ends_with("… and 29 more failed cases\n"), "{text}");
}
