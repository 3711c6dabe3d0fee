//! Overrides and shards that no longer fit the work, the roster or one another.

use crate::support::*;
use std::fs;

const RIGHT: &str = "print(input())";
const WRONG: &str = "print(0)";
const GRADE: &str = "grade class --cases t --roster roster.csv";
const CHANGED: &str = "the work has changed since you wrote the override";

fn class(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::with_case("1", "1");
    desk.write("roster.csv", "id,name\n1001,Ada Lin\n1002,Bo Wu\n");
    desk.write_all("class", files);
    desk
}

fn grade(desk: &Desk) -> Ran {
    desk.judge(&format!("{GRADE} --out out --json -"))
}

fn entry(keys: &str) -> String {
    format!("[[override]]\nreason = 'Asked'\nstudent = 1001\n{keys}\n")
}

fn decide(desk: &Desk, keys: &str) {
    desk.write("out/overrides.toml", entry(keys));
}

/// The line that the judge asks for.
fn confirmation(ran: &Ran) -> String {
    let submission = &ran.json()["submissions"][0];
    let doubt = submission["doubts"].as_array().unwrap().last().unwrap();
    doubt.as_str().unwrap().split('`').nth(1).unwrap().into()
}

#[test]
fn an_override_stands_and_is_listed_from_a_resubmission_until_it_is_confirmed() {
    let table = [
        ("score = 0", "Ada Lin AC 0"),
        ("late_penalty = '10%'", "Ada Lin AC 90"),
        ("file = 'a.py'", "Ada Lin AC 100"),
        ("accept = true", "Ada Lin AC 100"),
    ];
    for (keys, result) in table {
        let desk = class(&[("1001/a.py", WRONG), ("1002/a.py", WRONG)]);
        decide(&desk, keys);
        grade(&desk).exits(0);
        desk.write("class/1002/a.py", RIGHT);
        grade(&desk).exits(0);

        desk.write("class/1001/a.py", RIGHT);
        grade(&desk).exits(1).says(CHANGED);
        let ran = grade(&desk);
        assert_eq!(ran.exits(1).says(CHANGED).class()[0], result);
        decide(&desk, &format!("{keys}\n{}", confirmation(&ran)));
        assert_eq!(grade(&desk).exits(0).class()[0], result);

        desk.write("class/1001/a.py", WRONG);
        grade(&desk).exits(1).says(CHANGED);
    }
}

#[test]
fn an_edit_confirms_an_override_and_a_comment_does_not() {
    let desk = class(&[("1002/a.py", RIGHT)]);
    decide(&desk, "score = 0");
    grade(&desk).exits(0);
    desk.write("class/1001/a.py", RIGHT);
    decide(&desk, "# Nothing came\nscore=0");
    grade(&desk).exits(1).says(CHANGED);
    decide(&desk, "score = 50");
    grade(&desk).exits(0);
}

#[test]
fn a_score_that_comes_with_a_new_download_was_written_for_the_old_one() {
    for (keys, status) in [("score = 0", 1), ("late_penalty = '10%'", 0)] {
        let desk = class(&[("1001/a.py", WRONG), ("1002/a.py", WRONG)]);
        grade(&desk).exits(0);
        decide(&desk, keys);
        desk.write("class/1001/a.py", RIGHT);
        grade(&desk).exits(status);
    }
}

#[test]
fn an_old_accept_hides_no_new_doubt() {
    let desk = class(&[
        ("1001/a.py", WRONG),
        ("1001/old.zip", "PK\x03\x04"),
        ("1002/a.py", WRONG),
    ]);
    grade(&desk).exits(1);
    decide(&desk, "accept = true");
    grade(&desk).exits(0);
    desk.write("class/1001/final.zip", "PK\x03\x04");
    grade(&desk).exits(1).says("final.zip").says(CHANGED);
}

#[test]
fn an_old_placement_gives_no_new_work_away_in_silence() {
    let desk = class(&[("1001.py", RIGHT)]);
    decide(&desk, "roster = 1002");
    grade(&desk).exits(0);
    fs::remove_file(desk.path("class/1001.py")).unwrap();
    desk.write("class/1001_Ada Lin.py", WRONG);
    assert_eq!(grade(&desk).exits(1).says(CHANGED).class()[1], "Bo Wu WA 0");
}

#[test]
fn the_same_work_in_another_download_is_no_change() {
    let desk = class(&[("1001/a.py", WRONG), ("1002/a.py", WRONG)]);
    decide(&desk, "score = 10");
    grade(&desk).exits(0);
    let again = [("hw/1001/a.py", WRONG), ("hw/1002/a.py", WRONG)];
    desk.write("again.zip", zip(&again));
    desk.judge("grade again.zip --cases t --roster roster.csv --out out")
        .exits(0);
}

#[test]
fn a_damaged_or_newer_record_of_the_overrides_is_named() {
    let desk = class(&[("1001/a.py", RIGHT), ("1002/a.py", RIGHT)]);
    for (record, cause) in [("{", "is damaged"), ("{\"format\": 2}", "newer judge")] {
        desk.write("out/.judge/decided.json", record);
        grade(&desk).exits(2).says("decided.json").says(cause);
    }
}

#[test]
fn a_score_far_over_the_maximum_has_to_be_accepted() {
    let desk = class(&[("1001/a.py", RIGHT), ("1002/a.py", RIGHT)]);
    for (keys, status) in [("110", 0), ("850", 1), ("850\naccept = true", 0)] {
        decide(&desk, &format!("score = {keys}"));
        grade(&desk).exits(status);
    }
}

#[test]
fn another_file_of_overrides_may_not_silence_the_usual_one() {
    let desk = class(&[("1001/a.py", RIGHT), ("1002/a.py", RIGHT)]);
    let line = format!("{GRADE} --out out --overrides late.toml");
    desk.write("late.toml", entry("late_penalty = 5"));
    desk.judge(&line).exits(0);
    decide(&desk, "score = 80");
    desk.judge(&line)
        .exits(2)
        .says("overrides.toml:3: this override would not count");
    desk.write(
        "late.toml",
        entry("late_penalty = 5") + &entry("score = 80"),
    );
    desk.judge(&line).exits(0);
}

fn grade_shard(desk: &Desk, number: usize, flags: &str) {
    desk.judge(&format!("{GRADE} --shard {number}/2 {flags}"));
}

#[test]
fn a_merge_remembers_what_its_shards_or_its_folder_do() {
    let desk = class(&[("1001/a.py", WRONG), ("1002/a.py", WRONG)]);
    desk.write("o.toml", entry("score = 0"));
    let grade_into = |shards: &str| {
        for number in [1, 2] {
            grade_shard(
                &desk,
                number,
                &format!("--overrides o.toml --out {shards}{number}"),
            );
        }
    };
    grade_into("a");
    desk.judge("merge a1 a2 --out out").exits(0);
    desk.write("class/1001/a.py", RIGHT);
    grade_into("a");
    grade_into("b");
    for line in ["b1 b2 --out out", "b2 a1 --out new"] {
        desk.judge(&format!("merge {line}")).exits(1).says(CHANGED);
    }
    desk.judge(&format!("{GRADE} --out new"))
        .exits(1)
        .says(CHANGED);
}

#[test]
fn shards_of_different_exports_or_uploads_do_not_merge() {
    let changes = [
        (
            "roster.csv",
            "id,name,score\n1001,Ada Lin,\n1002,Bo Wu,7\n",
            "rosters",
        ),
        ("class/1001/final.zip", "PK\x03\x04", "submissions"),
    ];
    for (file, content, what) in changes {
        let desk = class(&[("1001/a.py", WRONG), ("1002/a.py", WRONG)]);
        grade_shard(&desk, 1, "--out a");
        desk.write(file, content);
        grade_shard(&desk, 2, "--out b");
        desk.judge("merge a b --out out")
            .exits(2)
            .says(&format!("different {what};"));
    }
}
