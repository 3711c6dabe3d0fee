//! Programs that fail only by their format or by one cause, and crediting them.

use crate::support::*;
use insta::assert_snapshot;

/// More cases than a diagnosis looks into. The last is the only one that is negative.
fn signs() -> Desk {
    let desk = Desk::workspace("");
    desk.case("cases/echo/sample/1", "1\n", "1 is positive\n");
    for number in 2..=5 {
        let name = format!("cases/echo/secret/{number}");
        desk.case(
            &name,
            format!("{number}\n"),
            format!("{number} is positive\n"),
        );
    }
    desk.case("cases/echo/secret/6", "-6\n", "-6 is not positive\n");
    desk
}

fn program(prompt: &str, condition: &str, line: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{\nint n;\n{prompt}\nscanf(\"%d\", &n);\n\
         if ({condition})\nprintf(\"%d is{line}\\n\", n);\nelse\nprintf(\"%d is not{line}\\n\", n);\n}}\n"
    )
}

fn listed(ran: &Ran) -> String {
    let (_, rest) = ran.stdout.split_once("Nearly right:\n").unwrap();
    rest.split("\n\n").next().unwrap().to_owned()
}

#[test]
fn a_format_is_credited_in_one_step_where_every_case_fails_by_it_alone() {
    let desk = signs();
    let prompt = "printf(\"Enter a number: \");";
    desk.write(
        "class/Ada O'Lin/echo.c",
        program(prompt, "n > 0", " positive"),
    )
    .write("class/Bo/echo.c", program(prompt, "n != 0", " positive"))
    .write("class/Cy/echo.c", program("", "n > 0", "  positive"))
    // Each of these outputs is one word from the answer.
    .write("class/Di/echo.c", program("", "n < 0", " positive"));
    let line = "grade class -p echo --out out --feedback-language zh-TW";
    let first = desk.judge(line);
    first.says("the mean is 0 of 100");
    assert_snapshot!(listed(&first), @r"
      echo  Format: prompt or extra text; spaces or line breaks
        Ada O'Lin 0 → 100, Cy 0 → 100
        To credit this, add nearly-right/echo.format.toml to your overrides.
    ");
    let credit = desk.read("out/nearly-right/echo.format.toml");
    // The findings are stored, and points that were given by hand are not given twice.
    let by_hand = "[[override]]\nstudent = 'Cy'\nproblem = 'echo'\nadjust = 80\nreason = 'Close'";
    desk.write("out/overrides.toml", by_hand);
    assert!(listed(&desk.judge(line)).contains("extra text\n    Ada O'Lin 0 → 100\n"));

    desk.write("out/overrides.toml", format!("format = 1{credit}"));
    let credited = desk.judge(line);
    credited
        .exits(0)
        .says("the mean is 50 of 100")
        .never_says("Nearly right");
    assert!(
        desk.read("out/feedback/Cy.txt")
            .contains("輸出格式的差異不予扣分")
    );
    assert!(!desk.path("out/nearly-right").exists());
}

#[test]
fn leaving_out_the_word_that_is_the_answer_is_no_format() {
    let desk = Desk::new();
    for (number, sign) in [
        (1, "positive"),
        (2, "positive"),
        (-1, "negative"),
        (-2, "negative"),
    ] {
        let name = format!("t/n{number}");
        desk.case(
            &name,
            format!("{number}\n"),
            format!("{number} is {sign}\n"),
        );
    }
    desk.write("class/Ada/a.c", program("", "1", ""));
    let ran = desk.judge("grade class --cases t --out out");
    ran.says("Spelling or wording").never_says("Nearly right");
}

#[test]
fn a_shared_cause_has_scores_once_repairs_prove_them() {
    let desk = Desk::workspace("");
    let slipped = ECHO.replace("putchar(c);", "\nputchar(c)\n");
    desk.write("class/Ada/echo.c", &slipped)
        .write("class/Bo/echo.c", slipped.replace("int c;", "int c = 0;"));
    let first = desk.judge("grade class -p echo --out out");
    first.says("Ada 0 → ?, Bo 0 → ?\n    --explain looks for repairs");
    assert!(!desk.path("out/nearly-right").exists());

    let explained = desk.judge("grade class -p echo --out out --explain");
    explained
        .says("Ada 0 → 100, Bo 0 → 100")
        .says("the mean is 0 of 100");
    desk.write(
        "out/overrides.toml",
        desk.read("out/nearly-right/echo.missing-semicolon.toml"),
    );
    desk.judge("grade class -p echo --out out")
        .says("the mean is 100 of 100");
}

#[test]
fn no_score_is_offered_where_printing_is_not_traced() {
    if has("node") {
        let desk = Desk::workspace("");
        desk.write("class/Ada/echo.js", "console.log('It is 1')");
        let ran = desk.judge("grade class -p echo --out out");
        ran.says("Format: prompt or extra text\n    Ada 0 → ?\n");
        assert!(!desk.path("out/nearly-right").exists());
    }
}
