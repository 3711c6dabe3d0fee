//! Finding, ordering and reading cases.

use crate::support::*;

#[test]
fn cases_run_in_natural_order_whatever_the_job_count() {
    let desk = Desk::new();
    desk.case("t/1", "a", "a").case("t/01", "a", "a").case("t/2", "a", "b").case("t/10", "loop", "a");
    let source = c(r#"if (getchar() == 'l') for (;;); puts("a");"#);
    for jobs in ["-j 1", "-j 8"] {
        let ran = desk.test("a.c", &source, &format!("--time-limit 0.2s {jobs}"));
        assert_eq!(ran.exits(1).is("WA").each("name"), ["1", "01", "2", "10"]);
        assert_eq!(ran.each("verdict"), ["AC", "AC", "WA", "TLE"]);
        assert_eq!(ran.submission()["score"], 50);
    }
    let stopped = desk.test("a.c", &source, "--time-limit 0.2s -j 8 --fail-fast");
    assert_eq!(stopped.exits(1).says("1 not run").each("name"), ["1", "01", "2"]);
}

#[test]
fn no_cases_or_an_unpaired_file_is_an_error() {
    let desk = Desk::new();
    desk.write("t/notes.md", "");
    desk.test("a.c", ECHO, "").exits(2).says("no cases in t").says("NAME.in").says("notes.md");
    desk.write("t/1.in", "").test("a.c", ECHO, "").exits(2).says("t/1.in has no answer");
    desk.write("t/1.out", "").write("t/2.out", "").test("a.c", ECHO, "").exits(2).says("t/2.out has no input");
    desk.judge("test a.c --cases nowhere").exits(2).says("nowhere");
}

#[test]
fn names_as_windows_leaves_them_are_paired() {
    let desk = Desk::new();
    desk.write("t/A.IN", "1").write("t/a.Out", "1").write("t/第 2 題.in.txt", "2").write("t/第 2 題.out.txt", "2");
    desk.write("t/._A.IN", "junk").write("t/Thumbs.db", "").case("t/empty", "", "");
    assert_eq!(desk.test("a.c", ECHO, "").exits(0).never_says("warning").each("name"), ["A", "empty", "第 2 題"]);
}

#[test]
fn saved_files_reach_the_program_clean_and_stay_unchanged() {
    let desk = Desk::new();
    let saved: [&[u8]; 5] = [b"No\r\n", b"No", b"\xef\xbb\xbfNo", b"\xff\xfeN\0o\0", b"\xfe\xff\0N\0o\0\r\0\n"];
    for (index, bytes) in saved.iter().enumerate() {
        desk.case(&format!("t/in{index}"), bytes, "No\n").case(&format!("t/out{index}"), "No\n", bytes);
    }
    desk.case("t/big5", b"\xa6\xa8\xa5\\\r\n", "成功\n").case("t/gbk", "数独\n", b"\xca\xfd\xb6\xc0");
    desk.test("a.c", ECHO, "--compare exact").exits(0);
    assert_eq!(desk.read("t/in0.in"), "No\r\n");
    desk.test("a.c", ECHO, "--compare exact --case-encoding raw --case in0").is("PE").says("(CR)");
}

#[test]
fn an_unclear_encoding_is_the_judges_error_and_names_the_remedy() {
    let desk = Desk::new();
    desk.case("t/1", "café\n", b"caf\xe9\n");
    let ran = desk.test("a.c", ECHO, "");
    assert!(ran.exits(2).is("JE").says("t/1.out is not UTF-8").says("case_encoding").submission()["score"].is_null());
    desk.test("a.c", ECHO, "--case-encoding latin1").exits(0);
}

#[test]
fn a_filter_takes_a_name_a_group_a_pattern_or_a_part() {
    let desk = Desk::new();
    for name in ["a/1", "a/10", "ab/1"] {
        desk.case(&format!("t/{name}"), "", "");
    }
    let table = [("a/1", &["a/1"][..]), ("a", &["a/1", "a/10"]), ("*/1", &["a/1", "ab/1"]), ("10", &["a/10"])];
    for (filter, names) in table {
        assert_eq!(desk.test("a.c", ECHO, &format!("--case {filter}")).each("name"), names);
    }
    desk.test("a.c", ECHO, "--case a/11").exits(2).says("no case matches `a/11`; did you mean");
}
