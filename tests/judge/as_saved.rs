//! Inputs that were saved with no final newline are tried in both forms, and the better counts.

use crate::support::*;

const GRADE: &str = "grade class -p echo --out out --json -";
const NOTE: &str = "judged on the inputs as they were saved";

/// Prints how many characters there are before `end`.
fn counts_until(end: &str) -> String {
    c(&format!(
        r#"int n = 0; while (getchar() != {end}) if (++n > 99) return 1; printf("%d", n);"#
    ))
}

/// The answer is the length of the input as it was saved.
fn desk(manifest: &str) -> Desk {
    let desk = Desk::workspace(manifest);
    desk.case("cases/echo/sample/1", "abc", "3");
    desk.case("cases/echo/hidden/1", "ab", "2");
    desk
}

#[test]
fn a_program_that_needs_either_form_passes() {
    let desk = desk("");
    desk.write("class/ada/a.c", counts_until("EOF"));
    desk.write("class/bo/a.c", counts_until("'\\n'"));
    desk.write("class/cy/a.c", c(r#"puts("3");"#));
    let expected = ["ada AC 100", "bo AC 100", "cy WA 50"];
    assert_eq!(desk.judge(GRADE).exits(0).class(), expected);
    assert_eq!(desk.judge(GRADE).says("Ran 0 cases").class(), expected);
    let noted = ["ada", "bo", "cy"].map(|name| {
        desk.read(&format!("out/feedback/{name}.txt"))
            .contains(NOTE)
    });
    assert_eq!(noted, [true, false, false]);

    let tested = desk.judge("test class/ada/a.c -p echo");
    tested.exits(0).says(NOTE).never_says("WA");
}

#[test]
fn the_forms_are_not_mixed_case_by_case() {
    let desk = desk("");
    desk.case("cases/echo/hidden/1", "ab", "3");
    desk.write("class/ada/a.c", counts_until("EOF"));
    assert_eq!(desk.judge(GRADE).class(), ["ada WA 50"]);
    assert_eq!(
        desk.judge("test class/ada/a.c -p echo --json -").score(),
        50
    );
}

#[test]
fn utf_16_counts_by_its_text() {
    let desk = desk("");
    desk.case("cases/echo/sample/1", utf16("abc"), "3");
    desk.case("cases/echo/hidden/1", utf16("ab\r\n"), "3");
    desk.write("a.c", counts_until("EOF"));
    desk.judge("test a.c -p echo").exits(0);
}

#[test]
fn a_reference_and_raw_cases_get_one_form() {
    let desk = desk("");
    desk.write("problems/echo/reference.c", counts_until("EOF"));
    desk.judge("--json -").is("WA");
    desk.write("a.c", counts_until("'\\n'"));
    desk.judge("test a.c -p echo --case-encoding raw --json -")
        .is("RE");
}
