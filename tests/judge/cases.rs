//! Finding, ordering and reading cases.

use crate::steady::{Screens, screen};
use crate::support::*;
use insta::assert_snapshot;

/// Prints `a`, unless the input begins with `l`.
const LOOPS_ON_L: &str = r#"if (getchar() == 'l') for (;;); puts("a");"#;

fn numbered_cases() -> Desk {
    let desk = Desk::new();
    desk.case("t/1", "a", "a")
        .case("t/01", "a", "a")
        .case("t/2", "a", "b")
        .case("t/10", "loop", "a");
    desk
}

#[test]
fn cases_run_in_natural_order_whatever_the_job_count() {
    let desk = numbered_cases();
    for jobs in [1, 8] {
        let flags = format!("--time-limit 0.2s -j {jobs}");
        let ran = desk.test("a.c", c(LOOPS_ON_L), &flags);
        assert_eq!(ran.exits(1).is("WA").score(), 50);
        assert_eq!(ran.each("name"), ["1", "01", "2", "10"]);
        assert_eq!(ran.each("verdict"), ["AC", "AC", "WA", "TLE"]);
    }
}

#[test]
fn fail_fast_stops_at_the_first_failure_in_that_order() {
    let flags = "--time-limit 0.2s -j 8 --fail-fast";
    let ran = numbered_cases().test("a.c", c(LOOPS_ON_L), flags);
    ran.exits(1).says("1 not run");
    assert_eq!(ran.each("name"), ["1", "01", "2"]);
}

#[test]
fn no_cases_or_an_unpaired_file_is_an_error() {
    let desk = Desk::new();
    let mut screens = Screens::default();
    desk.write("t/notes.md", "");
    screens.add("no cases", desk.test("a.c", ECHO, "").exits(2));
    desk.write("t/1.in", "");
    screens.add("no answer", desk.test("a.c", ECHO, "").exits(2));
    desk.write("t/1.out", "").write("t/2.out", "");
    screens.add("no input", desk.test("a.c", ECHO, "").exits(2));
    for line in ["test a.c --cases t/1.in", "test a.c --cases nowhere"] {
        screens.add(line, desk.judge(line).exits(2));
    }
    assert_snapshot!(screens);
}

#[test]
fn names_as_windows_leaves_them_are_paired() {
    let desk = Desk::new();
    desk.write("t/A.IN", "1")
        .write("t/a.Out", "1")
        .write("t/第 2 題.in.txt", "2")
        .write("t/第 2 題.out.txt", "2")
        .write("t/._A.IN", "junk")
        .write("t/Thumbs.db", "")
        .case("t/empty", "", "");
    let ran = desk.test("a.c", ECHO, "");
    ran.exits(0).never_says("warning");
    assert_eq!(ran.each("name"), ["A", "empty", "第 2 題"]);
}

#[test]
fn saved_files_reach_the_program_clean_and_stay_unchanged() {
    let desk = Desk::new();
    let saved: [&[u8]; 5] = [
        b"No\r\n",
        b"No",
        b"\xef\xbb\xbfNo",
        b"\xff\xfeN\0o\0",
        b"\xfe\xff\0N\0o\0\r\0\n",
    ];
    for (index, bytes) in saved.iter().enumerate() {
        desk.case(&format!("t/in{index}"), bytes, "No\n");
        desk.case(&format!("t/out{index}"), "No\n", bytes);
    }
    desk.case("t/big5", b"\xa6\xa8\xa5\\\r\n", "成功\n");
    desk.case("t/gbk", "数独\n", b"\xca\xfd\xb6\xc0");
    desk.test("a.c", ECHO, "--compare exact").exits(0);
    assert_eq!(desk.read("t/in0.in"), "No\r\n");
}

#[test]
fn raw_cases_reach_the_program_as_they_are() {
    let desk = Desk::with_case("No\r\n", "No\n");
    let ran = desk.test("a.c", ECHO, "--compare exact --case-encoding raw");
    ran.is("PE").says("(CR)");
}

#[test]
fn an_unclear_encoding_is_the_judges_error_and_names_the_remedy() {
    let desk = Desk::new();
    desk.case("t/1", "café\n", b"caf\xe9\n");
    let ran = desk.test("a.c", ECHO, "");
    assert_snapshot!(screen(ran.is_judge_error()));
    desk.test("a.c", ECHO, "--case-encoding latin1").exits(0);
}

#[test]
fn a_filter_takes_a_name_a_group_a_pattern_or_a_part() {
    let desk = Desk::new();
    for name in ["a/1", "a/10", "ab/1"] {
        desk.case(&format!("t/{name}"), "", "");
    }
    let table = [
        ("a/1", &["a/1"][..]),
        ("a", &["a/1", "a/10"]),
        ("*/1", &["a/1", "ab/1"]),
        ("10", &["a/10"]),
    ];
    for (filter, names) in table {
        let ran = desk.test("a.c", ECHO, &format!("--case {filter}"));
        assert_eq!(ran.each("name"), names);
    }
    let ran = desk.test("a.c", ECHO, "--case a/11");
    ran.exits(2).says("no case matches `a/11`; did you mean");
}

/// An input, its answer, and the name of the case that they make.
const NAMINGS: [(&str, &str, &str); 5] = [
    ("a/b/1.IN", "a/b/1.Ans", "a/b/1"),
    ("cms/input/input0.txt", "cms/output/output0.txt", "cms/0"),
    ("flat/input_07.txt", "flat/OUTPUT_07.TXT", "flat/07"),
    ("split/in/x.txt", "split/out/x.txt", "split/x"),
    ("tests/01", "tests/01.a", "tests/01"),
];

/// Each file holds the name of its case, so `ECHO` passes only if they are paired rightly.
fn files_of_every_naming() -> Vec<(String, &'static str)> {
    let mut files = Vec::new();
    for (input, answer, name) in NAMINGS {
        files.push((format!("t/{input}"), name));
        files.push((format!("t/{answer}"), name));
    }
    files
}

#[test]
fn the_usual_namings_pair_up_in_a_folder_or_a_zip() {
    let (desk, files) = (Desk::new(), files_of_every_naming());
    desk.write_all(".", &files).write("t.zip", zip(&files));
    desk.write("a.c", ECHO);
    for path in ["t", "t.zip"] {
        let ran = desk.judge(&format!("test a.c --json - --cases {path}"));
        assert_eq!(ran.exits(0).each("name"), NAMINGS.map(|(.., name)| name));
    }
}

#[test]
fn two_answers_to_one_case_are_an_error() {
    let desk = Desk::new();
    desk.write_all(".", &files_of_every_naming());
    desk.write("t/a/b/1.out", "");
    desk.test("a.c", ECHO, "")
        .exits(2)
        .says("claim the same case");
}

#[test]
fn a_zip_of_cases_must_be_whole_and_keep_to_itself() {
    let desk = Desk::new();
    desk.write("a.c", ECHO);
    desk.write("part.zip", zip(&files_of_every_naming()[1..]));
    desk.write("up.zip", zip(&[("../1.in", ""), ("../1.out", "")]));

    let part = desk.judge("test a.c --cases part.zip");
    part.exits(2).says("part.zip/t/a/b/1.Ans has no input");
    let up = desk.judge("test a.c --cases up.zip");
    up.exits(2).says("leads outside");
}

const NAMED_FILES: &str = "--input-file game.in --output-file game.out";

#[test]
fn programs_can_read_and_write_named_files() {
    let desk = Desk::with_case("7", "7");
    let source = c(r#"
        freopen("game.in", "r", stdin);
        freopen("game.out", "w", stdout);
        int n;
        scanf("%d", &n);
        printf("%d", n);"#);
    desk.test("a.c", source, NAMED_FILES).is("AC");

    let ran = desk.test("a.c", ECHO, NAMED_FILES);
    ran.is("WA")
        .says("must write its answer to the file game.out");
}

#[test]
fn a_named_output_file_keeps_to_the_output_limit() {
    let source = c(r#"freopen("game.out", "w", stdout); printf("%9999d", 7);"#);
    let flags = format!("{NAMED_FILES} --output-limit 1KiB");
    Desk::with_case("7", "7")
        .test("a.c", source, &flags)
        .is("OLE");
}

#[test]
fn named_files_cannot_lead_out_of_the_programs_folder() {
    let desk = Desk::with_case("7", "7");
    let answer = desk.path("t/1.out");
    let link = c(&format!(r#"symlink({answer:?}, "game.out");"#));
    let flags = format!("{NAMED_FILES} --no-sandbox");
    desk.test("a.c", link, &flags).is("WA");

    let ran = desk.test("a.c", ECHO, "--input-file ../x");
    ran.exits(2).says("cannot be the name");
}
