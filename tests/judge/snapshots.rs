//! Whole screens and files, as people and scripts get them. After a change that is meant,
//! `INSTA_UPDATE=always cargo test` writes the files in snapshots/ again. A snapshot that is in
//! a test's own text is edited there, or by `cargo insta review`.

use crate::steady;
use crate::support::*;
use insta::assert_snapshot;

const GRADE: &str = "grade download -p sum -p half --roster roster.csv --overrides decisions.toml";

/// Tests one student's program for `problem`.
fn test(desk: &Desk, folder: &str, problem: &str, flags: &str) -> Ran {
    let source = format!("download/{folder}_assignsubmission_file/{problem}.c");
    Ran::of(
        desk.command(&format!("test -p {problem} {flags}"))
            .arg(source),
    )
}

#[test]
fn the_screen_of_each_verdict() {
    let desk = Desk::course().alone();
    let table = [
        ("accepted", "Ada Lin_101", "sum", ""),
        ("wrong_answer_verbose", "Bo Wu_102", "sum", "-v"),
        ("wrong_answer_quiet", "Bo Wu_102", "sum", "-q"),
        ("partial_credit", "Bo Wu_102", "half", ""),
        ("prompt_in_big5", "王小明_103", "sum", ""),
        ("compile_error", "Cy Park_104", "sum", ""),
        (
            "presentation_error_first_only",
            "Di Shah_105",
            "sum",
            "--fail-fast",
        ),
        ("timeout_and_crash", "Ed Cole_106", "sum", ""),
        (
            "exit_code_on_one_group",
            "Flo Diaz_107",
            "sum",
            "--case small",
        ),
    ];
    for (name, folder, problem, flags) in table {
        assert_snapshot!(name, steady::screen(&test(&desk, folder, problem, flags)));
    }
}

#[test]
fn the_screens_of_a_setter() {
    let desk = Desk::course();
    assert_snapshot!("run", steady::screen(&desk.judge("")));
    assert_snapshot!("list", steady::screen(&desk.judge("list -v")));
    desk.write("cases/sum/small/1.out", "sum 24\n")
        .write("cases/sum/small/3.in", "5 5\n");
    assert_snapshot!("verify", steady::screen(&desk.judge("verify")));
    assert_snapshot!("bless", steady::screen(&desk.judge("bless")));
    assert_snapshot!("unpaired", steady::screen(&desk.judge("")));
}

#[test]
fn the_reports_on_one_submission() {
    let desk = Desk::course().alone();
    let flags = "--json r.json --junit r.xml --gradescope g.json --baseline baseline.json -q";
    let ran = test(&desk, "Ed Cole_106", "sum", flags);
    assert_snapshot!("baseline", steady::screen(&ran));
    assert_snapshot!("json", steady::json(&desk.read("r.json")));
    assert_snapshot!("junit", steady::text(&desk.read("r.xml")));
    assert_snapshot!("gradescope", steady::json(&desk.read("g.json")));
}

#[test]
fn everything_that_a_grading_shows_and_writes() {
    let desk = Desk::course().alone();
    let grade = format!("{GRADE} --out hw2");
    assert_snapshot!("grade", steady::screen(&desk.judge(&grade)));
    assert_snapshot!("grades", desk.read("hw2/grades.csv"));
    assert_snapshot!("gradebook_moodle", desk.read("hw2/gradebook.csv"));
    assert_snapshot!("feedback", desk.read_all("hw2/feedback"));
    assert_snapshot!("results", steady::json(&desk.read("hw2/results.json")));

    desk.case("cases/half/hidden/2", "9", "4");
    assert_snapshot!("regrade", steady::screen(&desk.judge(&grade)));
}

#[test]
fn the_gradebook_for_other_rosters() {
    let desk = Desk::course();
    let canvas = "Student,ID,SIS User ID,Section,half (77)\n    Points Possible,,,,20\n\
                  \"Lin, Ada\",1,11902101,A,\n\"Wu, Bo\",2,11902102,A,\n";
    let plain = "學號;姓名\r\n11902102;Bo Wu\r\n11902103;王小明\r\n11902108;Gus Oh\r\n";
    for (name, roster) in [("gradebook_canvas", canvas), ("gradebook_plain", plain)] {
        desk.write("other.csv", roster);
        desk.judge(&format!(
            "grade download -p half --roster other.csv --out {name}"
        ))
        .exits(1);
        assert_snapshot!(name, desk.read(&format!("{name}/gradebook.csv")));
    }
}
