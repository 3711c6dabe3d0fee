//! `grade --shard` and `merge`.

use crate::steady::{Screens, screen};
use crate::support::*;
use insta::assert_snapshot;
use serde_json::Value;

const GRADE: &str = "grade class -p echo --roster roster.csv --overrides decisions.toml";

const ROSTER: &str = "id,name\n1,ada\n2,bo\n3,cy\n4,di\n5,ed\n6,flo\n7,gus\n";
const DECISIONS: &str = "[[override]]\nstudent = 'ed'\nscore = 70\nreason = 'Read on paper'\n";

/// Seven students, graded in three shards into s1, s2 and s3.
fn sharded_class() -> Desk {
    let desk = Desk::workspace("");
    let prints_one = c(r#"puts("1");"#);
    desk.case("cases/echo/secret/1", "2", "2")
        .write("roster.csv", ROSTER)
        .write("decisions.toml", DECISIONS)
        .write("class/ada/main.c", ECHO)
        .write("class/bo/main.c", &prints_one)
        .write("class/di/main.c", "oops")
        .write("class/ed/hw.pdf", "")
        .write("class/flo/main.c", &prints_one)
        .write("class/gus/main.c", ECHO);
    for (number, students) in [(1, 3), (2, 2), (3, 2)] {
        assert_eq!(grade_shard(&desk, number).len(), students);
    }
    desk
}

fn grade_shard(desk: &Desk, number: usize) -> Vec<String> {
    let line = format!("{GRADE} --shard {number}/3 --out s{number} --json -");
    desk.judge(&line).exits(0).class()
}

fn without_usage(results: &str) -> Value {
    let mut report: Value = serde_json::from_str(results).unwrap();
    for submission in report["submissions"].as_array_mut().unwrap() {
        for case in submission["cases"].as_array_mut().unwrap() {
            for field in ["cpu_ms", "wall_ms", "memory_kib"] {
                case[field] = Value::Null;
            }
        }
    }
    report
}

#[test]
fn merged_shards_equal_one_run() {
    let desk = sharded_class();
    desk.judge("merge s3 s1 s2 --out merged/hw").exits(0);
    desk.judge(&format!("{GRADE} --out whole/hw")).exits(0);
    for file in [
        "grades.csv",
        "gradebook.csv",
        "report.html",
        "feedback/bo.txt",
        "feedback/cy.txt",
        "sources/flo/main.c",
    ] {
        let merged = desk.read(&format!("merged/hw/{file}"));
        assert_eq!(merged, desk.read(&format!("whole/hw/{file}")), "{file}");
    }
    assert_eq!(
        without_usage(&desk.read("merged/hw/results.json")),
        without_usage(&desk.read("whole/hw/results.json"))
    );
}

#[test]
fn a_merged_folder_is_regraded_without_running_anything() {
    let desk = sharded_class();
    desk.judge("merge s3 s1 s2 --out merged/hw").exits(0);
    let again = desk.judge("grade class -p echo --roster roster.csv --out merged/hw");
    assert_snapshot!(screen(again.exits(0)), @r#"
    exit status 0
    Found 6 submissions in the plain layout, with names in UTF-8; 7 on the roster, in UTF-8
    Ran 0 cases and reused 8 ([sandbox])
    echo:  2 AC  2 WA  1 CE  1 MISSING  1 UNCLEAR
    6 of 7 students graded; the mean is 61.67 of 100
    No score moved

    Students by cause:
        1  Another compile error  echo  di
        2  No cause found         echo  bo, flo

    Twins:
      echo  too short to tell

    In merged/hw: report.html, grades.csv, gradebook.csv, feedback, sources, results.json
    In gradebook.csv, the new column "Score" is filled in, out of 100, for 6 of 7 students
    "#);
}

fn merge(desk: &Desk, shards: &str) -> Ran {
    desk.judge(&format!("merge {shards} --out merged"))
}

#[test]
fn shards_that_do_not_make_one_grading_are_refused() {
    let desk = sharded_class();
    let mut screens = Screens::default();
    for shards in ["s1 s3", "s1 s2 s2 s3", "s1 s2 s3 class"] {
        screens.add(shards, merge(&desk, shards).exits(2));
    }
    let changes = [
        ("decisions.toml", &*DECISIONS.replace("70", "71")),
        ("class/ada/main.c", "x"),
        ("cases/echo/secret/1.out", "3"),
    ];
    for (file, content) in changes {
        desk.write(file, content);
        grade_shard(&desk, 2);
        let heading = format!("s2 is graded after a change to {file}");
        screens.add(&heading, merge(&desk, "s1 s2 s3").exits(2));
    }
    assert_snapshot!(screens);
    assert!(!desk.path("merged").exists());
}

#[test]
fn shards_are_counted_from_one() {
    let ran = Desk::workspace("").judge(&format!("{GRADE} --shard 0/3 --out s0"));
    ran.exits(2).says("K from 1 to N");
}
