//! Comments, adjustments and mended copies, and the arithmetic of a total.

use crate::support::*;
use serde_json::{Value, json};

const RIGHT: &str = "print(input())";
const BROKEN: &str = "print(input()";
const GRADE: &str = "grade class -p echo -p twice --roster roster.csv";

/// Ada has both problems right, Bo's `echo` lacks a bracket, and Cy handed in nothing.
fn class() -> Desk {
    let desk = Desk::workspace("");
    desk.write("problems/twice/problem.toml", "weight = 0.5")
        .case("cases/twice/sample/1", "1\n", "11\n")
        .write("roster.csv", "id,name\n1001,Ada\n1002,Bo\n1003,Cy\n")
        .write("class/1001/echo.py", RIGHT)
        .write("class/1002/echo.py", BROKEN);
    for id in [1001, 1002] {
        desk.write(&format!("class/{id}/twice.py"), "print(input() * 2)");
    }
    desk
}

fn decide(desk: &Desk, entries: &[&str]) {
    let entries = entries.iter().map(|it| format!("[[override]]\n{it}\n"));
    desk.write("out/overrides.toml", String::from_iter(entries));
}

fn grade(desk: &Desk) -> Ran {
    desk.judge(&format!("{GRADE} --out out --json -"))
}

fn totals(ran: &Ran) -> Value {
    let report = ran.json();
    let students = report["class"]["students"].as_array().unwrap().iter();
    students.map(|it| it["total"].clone()).collect()
}

const BY_HAND: [&str; 3] = [
    "student = 'Bo'\nproblem = 'echo'\nsource = 'mended/bo.py'\nadjust = -10\nreason = 'A bracket was missing'",
    "student = 'Bo'\nadjust = 2.5\nreason = 'Found a slip in the handout'",
    "student = 'Bo'\ncomment = 'Run it before you hand it in'",
];

#[test]
fn marks_by_hand_reach_the_total_and_the_student() {
    let desk = class();
    desk.write("out/mended/bo.py", RIGHT);
    decide(&desk, &BY_HAND);
    let ran = grade(&desk);
    assert_eq!(totals(ran.exits(0)), json!([150, 142.5, null]));
    let feedback = desk.read("out/feedback/Bo.txt");
    insta::assert_snapshot!(feedback);
    let arithmetic = json!({
        "terms": [
            { "problem": "echo", "judged": 100, "weight": 1, "points": 90,
              "steps": [{ "kind": "adjust", "amount": -10, "result": 90 }] },
            { "problem": "twice", "judged": 100, "weight": 0.5, "points": 50, "steps": [] },
        ],
        "sum": 140,
        "steps": [{ "kind": "adjust", "amount": 2.5, "result": 142.5 }],
        "out_of": 150,
    });
    assert_eq!(ran.json()["class"]["students"][1]["arithmetic"], arithmetic);
    assert!(desk.read("out/gradebook.csv").contains("1002,Bo,142.5"));
    assert_eq!(desk.read("class/1002/echo.py"), BROKEN);

    grade(&desk).exits(0).says("No score moved");
    decide(&desk, &BY_HAND[..1]);
    grade(&desk).says("total: 142.5 -> 140 (changed: override)");
    desk.write("out/mended/bo.py", "print(0)");
    assert_eq!(totals(&grade(&desk)), json!([150, 50, null]));
}

#[test]
fn a_mended_copy_that_does_harm_goes_on_the_list() {
    let desk = class();
    desk.write("out/mended/bo.py", BROKEN)
        .write("out/ada.py", "print(0)");
    let worse = "student = 'Ada'\nproblem = 'echo'\nsource = 'ada.py'\nreason = 'A slip'";
    decide(&desk, &[BY_HAND[0], worse]);
    grade(&desk)
        .exits(1)
        .says("Bo  CE echo: your mended copy does not compile")
        .says("Ada  WA echo: your mended copy earns less than the 100 of");
}

#[test]
fn each_mark_stands_and_is_flagged_when_the_work_changes() {
    let desk = class();
    desk.write("out/mended/bo.py", RIGHT);
    decide(&desk, &BY_HAND);
    grade(&desk).exits(0);
    desk.write("class/1002/echo.py", "print(2)");
    let ran = grade(&desk);
    assert_eq!(totals(ran.exits(1)), json!([150, 142.5, null]));
    for words in ["A bracket", "Found a slip", "Run it before"] {
        ran.says(&format!(
            "the work has changed since you wrote the override \"{words}"
        ));
    }
}

#[test]
fn a_merge_gives_what_one_grading_would() {
    let desk = class();
    desk.write("out/mended/bo.py", RIGHT);
    decide(&desk, &BY_HAND);
    grade(&desk).exits(0);
    let shard = |number| {
        desk.judge(&format!(
            "{GRADE} --overrides out/overrides.toml --shard {number}/2 --out s{number}"
        ))
    };
    shard(1).exits(0);
    shard(2).exits(0);
    desk.judge("merge s1 s2 --out merged/out").exits(0);
    assert_eq!(
        desk.read_all("merged/out/feedback"),
        desk.read_all("out/feedback")
    );

    decide(&desk, &BY_HAND[..2]);
    shard(1).exits(0);
    desk.judge("merge s1 s2 --out other")
        .exits(2)
        .says("different overrides");
}

#[test]
fn an_adjustment_stops_at_zero_and_is_never_lost_in_silence() {
    let desk = class();
    let table = [
        (
            "student = 'Bo'\nadjust = -80",
            0,
            json!([150, 0, null]),
            "graded",
        ),
        (
            "student = 'Ada'\nadjust = '+5'",
            0,
            json!([155, 50, null]),
            "a total of 155, over the 150",
        ),
        (
            "student = 'Ada'\nadjust = 500",
            1,
            json!([650, 50, null]),
            "over twice the maximum",
        ),
        (
            "student = 'Cy'\nadjust = 5",
            1,
            json!([150, 50, null]),
            "no score to change",
        ),
        (
            "student = 'Cy'\nproblem = 'echo'\nadjust = 5",
            1,
            json!([150, 50, null]),
            "no score to change",
        ),
    ];
    for (keys, status, expected, words) in table {
        decide(&desk, &[&format!("{keys}\nreason = 'Asked'")]);
        assert_eq!(
            totals(grade(&desk).exits(status).says(words)),
            expected,
            "{keys}"
        );
    }
}

#[test]
fn a_mistake_in_a_mark_is_named_with_its_remedy() {
    let desk = class();
    desk.write("fix.py", RIGHT)
        .write("notes.pdf", "%PDF-1.4")
        .write("out/sources/Bo/echo/echo.py", RIGHT);
    let table = [
        ("adjust = 5", "add a `reason`"),
        ("comment = 'Good'\nscore = 5", "add a `reason`"),
        ("comment = ' '", "changes nothing"),
        ("reason = 'x'\nadjust = '10%'", "not a number of points"),
        ("reason = 'x'\nadjust = nan", "not a number of points"),
        ("reason = 'x'\nsource = 'fix.py'", "add `problem`"),
        (
            "reason = 'x'\nproblem = 'echo'\nsource = 'gone.py'",
            "there is no out/gone.py",
        ),
        (
            "reason = 'x'\nproblem = 'echo'\nsource = 'notes.pdf'",
            "holds no program",
        ),
        (
            "reason = 'x'\nproblem = 'echo'\nsource = 'sources/Bo/echo/echo.py'",
            "would be overwritten",
        ),
    ];
    for (keys, cause) in table {
        decide(&desk, &[&format!("student = 'Bo'\n{keys}")]);
        grade(&desk).exits(2).says(cause);
    }
}

#[test]
fn a_teams_shared_feedback_has_nothing_about_one_member() {
    let desk = Desk::workspace("");
    desk.write("class/Red_12_assignsubmission_file/a.py", RIGHT)
        .write("roster.csv", "id,name,Group\n1001,Ada,Red\n1002,Bo,Red\n");
    decide(&desk, &["student = 'Bo'\nadjust = -30\nreason = 'Absent'"]);
    let ran = desk.judge("grade class -p echo --roster roster.csv --out out --json -");
    assert_eq!(totals(&ran), json!([100, 70]));
    let file = std::fs::File::open(desk.path("out/moodle-feedback.zip")).unwrap();
    let mut archive = zip::ZipArchive::new(file).unwrap();
    let letter = std::io::read_to_string(archive.by_index(0).unwrap()).unwrap();
    assert!(letter.contains("Your own grade may differ"), "{letter}");
    assert!(
        !letter.contains("Absent") && !letter.contains("Total"),
        "{letter}"
    );
}
