//! What a failure looks like.

use crate::support::*;

#[test]
fn a_mismatch_shows_input_position_and_a_marked_diff() {
    let desk = Desk::workspace("");
    desk.case(
        "cases/echo/extra/數獨",
        "same\n數獨：42\n",
        "same\n數獨:42\n",
    );
    let ran = desk.judge("");
    ran.exits(1).says("WA  extra/數獨").says("line 2, column 3").says("hint: full-width").says(
        "input:\n  | same\n  | 數獨：42\n--- expected\n+++ output\n@@ -1,2 +1,2 @@\n same\n-數獨:42\n     ^\n+數獨：42\n     ^^\n",
    );
    ran.says("1 of 2 cases passed");
}

#[test]
fn json_on_stdout_is_alone_and_has_the_fixed_fields() {
    let report = Desk::workspace("").judge("--json -").exits(0).json();
    let submission = &report["submissions"][0];
    assert_eq!(report["format"], 1);
    assert!(submission.get("student").unwrap().is_null());
    assert_eq!(
        [
            &submission["problem"],
            &submission["source"],
            &submission["verdict"]
        ],
        ["echo", "problems/echo/reference.c", "AC"]
    );
    assert_eq!([&submission["score"], &submission["max_score"]], [100, 100]);
    let case = &submission["cases"][0];
    assert_eq!(case["name"], "sample/1");
    assert!(
        ["cpu_ms", "wall_ms", "memory_kib"]
            .iter()
            .all(|field| case[field].as_f64().unwrap() > 0.0)
    );
}

#[test]
fn escape_codes_never_reach_the_terminal() {
    let desk = Desk::new();
    desk.case("t/\x1b]0;x\x07", "\x1b[2J\u{9b}", "No");
    desk.write(
        "a.c",
        c(r#"fputs("\033[31mred", stderr); puts("\033[2J\xa4\xa3");"#),
    );
    let ran = desk.judge("test a.c --cases t --color always");
    ran.exits(1)
        .says("\x1b[1m")
        .says("\\x1b[2J\\xa4\\xa3")
        .says("\\x1b[31mred");
    ran.never_says("\x1b[2J")
        .never_says("\x1b]")
        .never_says("\u{9b}")
        .never_says("\x1b[31mred");
    desk.judge("test a.c --cases t").never_says("\x1b");
}

#[test]
fn many_failures_fill_a_bounded_screen_in_a_fixed_order() {
    let desk = Desk::new();
    for number in 0..200 {
        desk.case(&format!("t/{number}"), "x\n".repeat(500), "y\n".repeat(500));
    }
    desk.write("a.c", ECHO);
    let screen = |jobs| {
        desk.judge(&format!("test a.c --cases t -j {jobs}"))
            .says("189 more failures not shown")
            .stdout
            .clone()
    };
    let (one, many) = (screen(1), screen(8));
    assert!(one.lines().count() < 120, "{one}");
    assert_eq!(
        one.split(", at most").next(),
        many.split(", at most").next()
    );
}

#[test]
fn a_crash_is_named_in_words_with_stderr() {
    let desk = Desk::with_case("", "Yes");
    desk.test(
        "a.c",
        c(r#"fputs("before\n", stderr); raise(SIGSEGV);"#),
        "",
    )
    .is("RE")
    .says("segmentation fault")
    .says("| before");
    desk.test("a.c", c(r#"puts("Yes"); return 3;"#), "")
        .is("RE")
        .says("exit code 3")
        .says("hint: in C and C++, write `int main`");
    desk.test("a.c", c(r#"fputs("dbg", stderr); puts("Yes");"#), "")
        .is("AC");
}

#[test]
fn beginners_habits_are_harmless_or_get_a_hint() {
    let desk = Desk::with_case("", "Yes");
    desk.test(
        "a.c",
        c(r#"system("cls"); puts("Yes"); system("pause");"#),
        "",
    )
    .is("AC");
    desk.test("a.c", c(r#"printf("Enter grid:"); puts("Yes");"#), "")
        .is("WA")
        .says("hint: a prompt");
}
