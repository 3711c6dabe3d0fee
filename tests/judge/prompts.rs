//! `contains`, `numbers` and `regex`, and the guards against their leniency.

use crate::support::*;
use serde_json::json;

/// Like `ECHO`, after a prompt.
fn prompting() -> String {
    c(r#"printf("Enter 1 line: "); int c; while ((c = getchar()) != EOF) putchar(c);"#)
}

#[test]
fn prompts_do_not_matter_and_a_failure_shows_what_was_looked_for() {
    let desk = Desk::new();
    desk.case("t/1", "和是７。YES", utf16("和是7\r\nyes\r\n"));
    let test = |flags| desk.test("a.c", prompting(), flags);
    test("--compare contains --ignore-case").is("AC");
    test("--compare contains")
        .is("WA")
        .says("looked for \"yes\" from line 1, column 18 on, and did not find it")
        .says("only letter case differs")
        .says("  | yes\nyour output:\n  | Enter 1 line: 和是７。YES");
    test("--compare numbers")
        .is("WA")
        .says("right but for a number in a prompt");
    desk.write("t/1.out", "和是[7７]\r\n");
    test("--compare regex").is("AC");
    test("--compare exact --ignore-case")
        .exits(2)
        .says("`ignore_case` has no effect");
}

#[test]
fn a_large_output_is_searched_whole() {
    let filler = "word\n".repeat(40_000);
    let desk = Desk::with_case(&format!("{filler}{filler}"), &format!("{filler}end\n"));
    desk.test("a.c", ECHO, "--compare contains").is("WA");
}

#[test]
fn a_bad_pattern_is_named_and_nobody_is_graded() {
    let desk = Desk::workspace("compare = 'regex'");
    desk.case("cases/echo/secret/1", "2", "2\n(3\n")
        .write("class/ada/a.c", ECHO);
    desk.judge("grade class -p echo --out out")
        .exits(2)
        .says("cases/echo/secret/1.out:2: this is no regular expression: unclosed group");
    assert!(!desk.path("out/grades.csv").exists());
}

#[test]
fn printing_every_answer_is_flagged_in_a_regrade_and_after_a_merge() {
    let desk = Desk::workspace("compare = 'contains'");
    desk.case("cases/echo/secret/1", "the 1", "１")
        .case("cases/echo/secret/2", "2", "2")
        .write("class/ada/a.c", c(r#"puts("1 2");"#))
        .write("class/bo/b.c", c(r#"puts("1");"#))
        .write("class/cy/c.c", ECHO);
    for shard in 1..=2 {
        desk.judge(&format!(
            "grade class -p echo --shard {shard}/2 --out s{shard}"
        ));
    }
    let doubt = "passes sample/1 and secret/2, whose inputs and answers differ";
    desk.judge("merge s1 s2 --out merged").exits(1).says(doubt);
    for _first_and_from_the_store in 0..2 {
        let ran = desk.judge("grade class -p echo --out out --json -");
        ran.exits(1).says(doubt);
        assert_eq!(ran.class(), ["ada AC 100", "bo WA 66.67", "cy AC 100"]);
        for honest in [1, 2] {
            assert_eq!(ran.json()["submissions"][honest]["doubts"], json!(null));
        }
    }
    assert!(!desk.read_all("out/feedback").contains("secret/2"));
}

#[test]
fn repeating_the_input_does_not_hide_that_every_answer_is_printed() {
    let desk = Desk::new();
    let honest = "n = int(input('1 to 9: '))\nprint(n, 'is', ['even', 'odd'][n % 2])";
    let hedging = "n = input()\nprint(n, 'is odd,', n, 'is even')";
    desk.case("t/1", "7", "7 is odd")
        .case("t/2", "8", "8 is even")
        .case("t/3", "3", "3 is odd")
        .write("class/ada/a.py", hedging)
        .write("class/bo/b.py", honest);
    let ran = desk.judge("grade class --cases t --compare contains --out out --json -");
    ran.exits(1).says("passes 1 and 2, whose inputs");
    assert_eq!(ran.class(), ["ada AC 100", "bo AC 100"]);
    assert_eq!(ran.json()["submissions"][1]["doubts"], json!(null));
}

#[test]
fn verify_warns_of_answers_that_prove_little() {
    let desk = Desk::workspace("");
    desk.case("cases/echo/secret/7", "是質數", "是質數")
        .case("cases/echo/secret/8", "不是質數", "不是質數")
        .case("cases/echo/secret/9", "9", "");
    for rule in ["contains", "regex"] {
        desk.judge(&format!("verify --compare {rule}"))
            .exits(0)
            .says("secret/8 (\"不是質數\") contains that of secret/7 (\"是質數\")")
            .says("a program that prints nothing passes secret/9");
    }
    desk.write("cases/echo/secret/7.out", "^是質數");
    desk.judge("verify --compare regex").never_says("contains");
}

#[test]
fn bless_keeps_what_a_person_wrote_and_adds_no_prompts() {
    let desk = Desk::workspace("compare = 'contains'");
    desk.case("cases/echo/secret/1", "2", "two")
        .write("cases/echo/secret/2.in", "3");
    desk.judge("bless --yes")
        .exits(1)
        .says("is never overwritten");
    assert_eq!(desk.read("cases/echo/secret/1.out"), "two");
    assert_eq!(desk.read("cases/echo/secret/2.out"), "3\n");

    desk.write("problems/echo/reference.c", prompting())
        .write("cases/echo/secret/3.in", "4");
    desk.judge("bless --yes")
        .exits(1)
        .says("sample/1.out is not simply what the reference prints");
    assert!(!desk.path("cases/echo/secret/3.out").exists());
}

#[test]
fn an_empty_stderr_asks_for_silence_and_a_message_without_numbers_draws_a_warning() {
    let desk = Desk::new();
    desk.write_all("t", &[("1.toml", ""), ("1.out", ""), ("1.err", "")]);
    let noisy = c(r#"fputs("debug", stderr);"#);
    for rule in ["contains", "numbers", "regex"] {
        desk.test("a.c", &noisy, &format!("--compare {rule}"))
            .is("WA")
            .never_says("prints nothing passes");
    }
    desk.write_all("t", &[("1.out", "無解"), ("1.err", "Usage: solve GRID")]);
    desk.test("a.c", &noisy, "--compare numbers")
        .says("a program that prints nothing passes 1;")
        .says("an empty stderr passes the NAME.err of 1;");
}
