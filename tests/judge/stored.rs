//! What the first release stored, in tests/format-1, opens whole.

use crate::steady;
use crate::support::*;
use serde_json::Value;

const GRADE: &str = "grade download -p sum -p half --roster roster.csv";

/// Each student, problem, verdict and score, with the verdicts of the cases.
fn grades(results: &str) -> Vec<String> {
    let report: Value = serde_json::from_str(results).unwrap();
    let mut lines = Vec::new();
    for one in report["submissions"].as_array().unwrap() {
        let cases = one["cases"].as_array().unwrap().iter();
        let verdicts: Vec<_> = cases
            .map(|case| case["verdict"].as_str().unwrap())
            .collect();
        let [student, problem, verdict, score] =
            ["student", "problem", "verdict", "score"].map(|field| &one[field]);
        lines.push(format!(
            "{student} {problem} {verdict} {score} {verdicts:?}"
        ));
    }
    assert_eq!(lines.len(), 18);
    lines
}

#[test]
fn a_grading_folder_is_regraded_to_the_same_grades() {
    let desk = Desk::course();
    let before = grades(&desk.read("hw1/results.json"));
    let decisions = desk.read("decisions.toml");
    desk.write("hw1/overrides.toml", &decisions);
    desk.judge(&format!("{GRADE} --out hw1"))
        .exits(1)
        .says("No score moved");
    assert_eq!(grades(&desk.read("hw1/results.json")), before);
    assert_eq!(desk.read("hw1/overrides.toml"), decisions);
}

#[test]
fn a_regrade_names_only_what_really_changed_since_then() {
    let desk = Desk::course();
    desk.write(
        "download/Cy Park_104_assignsubmission_file/sum.c",
        desk.read("problems/sum/reference.c"),
    );
    desk.judge(&format!("{GRADE} --overrides decisions.toml --out hw1"))
        .says("sum: 0 -> 100 (changed: source)\n");
}

#[test]
fn shards_merge_into_what_one_run_wrote() {
    let desk = Desk::course();
    desk.judge("merge shards/1 shards/2 --out merged/hw1")
        .exits(1);
    for file in ["grades.csv", "gradebook.csv"] {
        assert_eq!(
            desk.read(&format!("merged/hw1/{file}")),
            desk.read(&format!("hw1/{file}"))
        );
    }
    assert_eq!(
        desk.read_all("merged/hw1/sources"),
        desk.read_all("hw1/sources")
    );
    // Feedback is laid out otherwise now, and still tells all that it told.
    let feedback = desk.read_all("merged/hw1/feedback");
    let old = desk.read_all("hw1/feedback");
    for (new, old) in feedback.split("#### ").zip(old.split("#### ")) {
        for line in old.lines().filter(|it| {
            !it.starts_with("--- ") && !it.starts_with("+++ ") && !it.starts_with("@@")
        }) {
            let fact = line.trim_start_matches([' ', '-', '+']);
            let fact = fact
                .trim_start_matches("hint: ")
                .trim_start_matches("Note: ");
            assert!(new.contains(fact), "no {fact:?} in:\n{new}");
        }
    }
    assert_eq!(
        feedback.matches("#### ").count(),
        old.matches("#### ").count()
    );
    let [merged, whole] =
        ["merged/hw1", "hw1"].map(|folder| desk.read(&format!("{folder}/results.json")));
    // The first release wrote no totals, diagnoses or twins.
    let mut merged: Value = serde_json::from_str(&merged).unwrap();
    let twins = merged.as_object_mut().unwrap().remove("twins");
    assert_eq!(twins, Some(Value::Array(Vec::new())));
    let students = merged["class"]["students"].as_array_mut().unwrap();
    // Ada's penalty is there only in words, so her 90 must not be shown as the judged score.
    assert_eq!(students[0]["total"], 135);
    assert_eq!(students[0]["arithmetic"], Value::Null);
    for student in students.iter_mut().filter_map(Value::as_object_mut) {
        student.retain(|key, _| key != "total" && key != "arithmetic");
    }
    let merged = steady::json(&merged.to_string()).replace("      \"diagnoses\": [],\n", "");
    assert_eq!(merged, steady::json(&whole));
    assert_eq!(
        desk.read("merged/hw1/overrides.toml"),
        desk.read("decisions.toml")
    );
}

#[test]
fn an_old_shard_merges_with_a_new_one() {
    let desk = Desk::course();
    desk.judge(&format!(
        "{GRADE} --overrides decisions.toml --shard 2/2 --out shards/2"
    ));
    desk.judge("merge shards/1 shards/2 --out merged").exits(1);
    assert_eq!(
        grades(&desk.read("merged/results.json")),
        grades(&desk.read("hw1/results.json"))
    );
}

fn against_the_baseline(desk: &Desk, student: &str) -> Ran {
    let source = format!("download/{student}_assignsubmission_file/sum.c");
    desk.judge(&format!("test -p sum --baseline baseline.json '{source}'"))
}

#[test]
fn a_baseline_still_tells_the_same_from_worse() {
    let desk = Desk::course();
    let same = against_the_baseline(&desk, "Bo Wu_102");
    same.exits(0).says("1 still failing");
    let worse = against_the_baseline(&desk, "Di Shah_105");
    worse.exits(1).says("3 newly failing");
}
