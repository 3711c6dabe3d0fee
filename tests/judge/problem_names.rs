//! Programs are matched to problems by the numbers in their names, and strays hold nothing up.

use crate::support::*;

fn prints(number: usize) -> String {
    c(&format!("puts(\"{number}\");"))
}

/// The answer to the first problem is 1, and so on. `group` holds each one's only case.
fn course(ids: &[&str], group: &str) -> Desk {
    let desk = Desk::workspace("");
    for (number, id) in (1..).zip(ids) {
        desk.write(&format!("problems/{id}/problem.toml"), "").case(
            &format!("cases/{id}/{group}/1"),
            "",
            format!("{number}"),
        );
    }
    desk.write("class/zoe/report.pdf", "");
    desk
}

/// Ada hands in these files, each printing its number. Gives her verdict on each problem.
fn grade(desk: &Desk, files: &[(&str, usize)], flags: &str) -> (String, Ran) {
    for (name, number) in files {
        desk.write(&format!("class/ada/{name}"), prints(*number));
    }
    let ran = desk.judge(&format!("grade class --out out --json - {flags}"));
    let results = ran.class();
    let hers = results.iter().filter_map(|it| it.strip_prefix("ada "));
    let verdicts = Vec::from_iter(hers.filter_map(|it| it.split(' ').next()));
    (verdicts.join(" "), ran)
}

const THREE: &[&str] = &["ex01", "ex02", "ex03"];
const ALL: &str = "-p ex01 -p ex02 -p ex03";

#[test]
fn a_number_places_a_program_with_a_note_even_if_it_is_wrong() {
    let files = [("ex1.c", 1), ("2.cpp", 9), ("第三題/main.c", 3)];
    let (verdicts, ran) = grade(&course(THREE, "hidden"), &files, ALL);
    assert_eq!(verdicts, "AC WA AC");
    ran.notes("2.cpp was matched to this problem by its number");
}

#[test]
fn counters_ids_and_dates_place_nothing() {
    for name in ["main (1).c", "main-1.c", "b11902001_1.c", "2026-03-01.c"] {
        for (ids, flags) in [(THREE, ALL), (&["1", "2", "3"], "-p 1 -p 2 -p 3")] {
            let (verdicts, _) = grade(&course(ids, "hidden"), &[(name, 2)], flags);
            assert_eq!(verdicts, "UNCLEAR UNCLEAR UNCLEAR", "{name}");
        }
    }
}

#[test]
fn the_samples_outweigh_a_number() {
    let files = [("1.c", 2), ("2.c", 1)];
    let (verdicts, ran) = grade(&course(THREE, "sample"), &files, ALL);
    assert_eq!(verdicts, "AC AC MISSING");
    ran.notes("1.c was matched to this problem because it passes its samples");
}

#[test]
fn a_wrong_program_does_not_displace_a_right_one() {
    let files = [("1.c", 2), ("2.c", 2)];
    let (verdicts, _) = grade(&course(THREE, "sample"), &files, ALL);
    assert_eq!(verdicts, "WA AC MISSING");
}

#[test]
fn only_the_problems_being_graded_compete_for_a_number() {
    let ids = ["lab03-ex01", "lab03-ex02", "ex01", "lab04-ex01"];
    let this_week = "-p lab03-ex01 -p lab03-ex02";
    let verdicts = |files, flags| grade(&course(&ids, "hidden"), files, flags).0;
    assert_eq!(verdicts(&[("ex01.c", 1), ("q2.c", 2)], this_week), "AC AC");
    let both_weeks = [("ex01.c", 3), ("lab03-ex01.c", 1), ("lab2/ex2.c", 9)];
    assert_eq!(verdicts(&both_weeks, this_week), "AC MISSING");
    let two_labs = "-p lab03-ex01 -p lab04-ex01";
    assert_eq!(verdicts(&[("ex1.c", 1)], two_labs), "UNCLEAR UNCLEAR");
    assert_eq!(verdicts(&[("lab4/1.c", 4)], two_labs), "MISSING AC");
}

#[test]
fn one_problem_takes_its_own_among_numbered_programs() {
    let desk = course(THREE, "hidden");
    // A project holds the exercise that was written last.
    desk.write("class/ada/hw.dev", "FileName=ex03.c");
    let files = [("ex1.c", 1), ("ex2.c", 2), ("ex03.c", 3)];
    assert_eq!(grade(&desk, &files, "-p ex02").0, "AC");
    assert_eq!(grade(&desk, &[], ALL).0, "AC AC AC");
}

#[test]
fn one_program_may_be_handed_in_for_two_problems() {
    let files = [("ex1.c", 1), ("ex2.c", 1), ("again.c", 1)];
    let (verdicts, _) = grade(&course(THREE, "hidden"), &files, ALL);
    assert_eq!(verdicts, "AC WA MISSING");
}

#[test]
fn a_stray_program_leaves_unclear_only_a_problem_on_which_it_would_earn() {
    let (verdicts, ran) = grade(
        &course(THREE, "hidden"),
        &[("ex01.c", 1), ("try.c", 9)],
        ALL,
    );
    assert_eq!(verdicts, "AC MISSING MISSING");
    let notes = &ran.json()["submissions"][1]["notes"];
    assert_eq!(notes[0], "not graded: try.c");
    let (verdicts, _) = grade(
        &course(THREE, "hidden"),
        &[("ex01.c", 1), ("try.c", 3)],
        ALL,
    );
    assert_eq!(verdicts, "AC MISSING UNCLEAR");
}

#[test]
fn canvas_counts_uploads_and_not_problems() {
    let desk = course(THREE, "hidden");
    desk.write("canvas/ada_101_9001_2.c", prints(9))
        .write("canvas/ada_101_9002_2-1.c", prints(2))
        .write("canvas/ada_101_9003_problem-3.c", prints(3));
    let ran = desk.judge(&format!("grade canvas --out out --json - {ALL}"));
    assert_eq!(
        ran.class(),
        ["ada MISSING null", "ada AC 100", "ada AC 100"]
    );
}
