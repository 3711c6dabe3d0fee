//! What a failure looks like.

use crate::steady::{self, screen};
use crate::support::*;
use insta::assert_snapshot;

#[test]
fn a_mismatch_shows_input_position_and_a_marked_diff() {
    let desk = Desk::workspace("");
    desk.case(
        "cases/echo/extra/數獨",
        "same\n數獨：42\n",
        "same\n數獨:42\n",
    );
    assert_snapshot!(screen(&desk.judge("")));
}

#[test]
fn json_on_stdout_is_alone_and_has_the_fixed_fields() {
    let ran = Desk::workspace("").judge("--json -");
    assert_snapshot!(steady::json(&ran.exits(0).stdout));
    let case = &ran.submission()["cases"][0];
    for field in ["cpu_ms", "wall_ms", "memory_kib"] {
        assert!(case[field].as_f64().unwrap() > 0.0, "{field}");
    }
}

#[test]
fn escape_codes_never_reach_the_terminal() {
    let desk = Desk::new();
    desk.case("t/\x1b]0;x\x07", "\x1b[2J\u{9b}", "No");
    let source = c(r#"fputs("\033[31mred", stderr); puts("\033[2J\xa4\xa3");"#);
    desk.write("a.c", source);

    let coloured = desk.judge("test a.c --cases t --color always");
    let our_bold = "\x1b[1m";
    coloured.exits(1).says(our_bold);
    coloured.says(r"\x1b[2J\xa4\xa3").says(r"\x1b[31mred");
    for code in ["\x1b[2J", "\x1b]", "\u{9b}", "\x1b[31mred"] {
        coloured.never_says(code);
    }
    desk.judge("test a.c --cases t").never_says("\x1b");
}

#[test]
fn many_failures_fill_a_bounded_screen_in_a_fixed_order() {
    let desk = Desk::new();
    for number in 0..200 {
        desk.case(&format!("t/{number}"), "x\n".repeat(500), "y\n".repeat(500));
    }
    let one_job = desk.test("a.c", ECHO, "-j 1");
    one_job.says("It also fails 1, 2, 3, 4, 5 and 194 more.");
    assert!(one_job.stdout.lines().count() < 50, "{}", one_job.stdout);
    assert_eq!(screen(&desk.test("a.c", ECHO, "-j 8")), screen(&one_job));
}

#[test]
fn a_maintainer_gets_a_bounded_number_of_unified_diffs() {
    let desk = Desk::workspace("");
    for number in 0..30 {
        desk.case(&format!("cases/echo/more/{number}"), "a x\n", "a y\n");
    }
    let ran = desk.judge("run");
    ran.exits(1).says("12 more failures not shown");
    let diff = "--- expected\n+++ output\n@@ -1,1 +1,1 @@\n-a y\n   ^\n+a x\n   ^\n";
    assert_eq!(ran.stdout.matches(diff).count(), 10, "{}", ran.stdout);
}

/// Tests a C program whose answer should be `Yes`.
fn test(body: &str) -> Ran {
    Desk::with_case("", "Yes").test("a.c", c(body), "")
}

#[test]
fn a_crash_is_named_in_words_with_stderr() {
    let ran = test(r#"fputs("before\n", stderr); raise(SIGSEGV);"#);
    assert_snapshot!(screen(ran.is("RE")));
}

#[test]
fn a_right_answer_with_an_exit_code_gets_a_hint() {
    let ran = test(r#"puts("Yes"); return 3;"#);
    assert_snapshot!(screen(ran.is("RE")), @r#"
    exit status 1
    t: a.c (C)
    RE  t: run-time error, 0 of 1 case passed, score 0/100, at most [time] and [memory]

    Fix this first: This line ends the program with a code that means failure. Use 0, or see why it gets here.
    a.c, line 9:
       9 | puts("Yes"); return 3;

    RE  1                         ended with exit code 3; a program that succeeds must end with 0
    hint: in C and C++, write `int main` and end it with `return 0`
    input: (empty)

    0 of 1 case passed in [time] ([sandbox])
    "#);
}

#[test]
fn stderr_is_no_part_of_the_answer() {
    test(r#"fputs("dbg", stderr); puts("Yes");"#).is("AC");
}

#[test]
fn beginners_habits_are_harmless_or_get_a_hint() {
    test(r#"system("cls"); puts("Yes"); system("pause");"#).is("AC");
    let prompting = test(r#"printf("Enter grid:"); puts("Yes");"#);
    prompting.is("WA").says("hint: a prompt");
}
