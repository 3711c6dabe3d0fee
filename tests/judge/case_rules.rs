//! Every command judges a case by its own rule, and at its own worth.

use crate::support::*;

/// Letter case matters, but not in the group `loose`.
const BY_CASE: &str = "compare = 'kattis'
compare_flags = 'case_sensitive'
flags_by_case = { loose = '', 'strict/lenient' = '' }";

/// Gives 50 points, which is all of them where there are two cases.
const FIFTY_POINTS: &str = r#"#include <stdio.h>
int main(void) { fputs("points 50", stderr); return 7; }"#;

#[test]
fn bless_rewrites_the_answer_that_fails_and_no_other() {
    let manifest = "compare = 'kattis'\nflags_by_case = { strict = 'case_sensitive' }";
    for manifest in [manifest, BY_CASE] {
        let desk = Desk::workspace(manifest);
        desk.case("cases/echo/loose/1", "yes\n", "YES\n");
        desk.case("cases/echo/strict/1", "no\n", "NO\n");
        desk.judge("bless --yes").exits(0).says("Wrote 1 expected");
        assert_eq!(desk.read("cases/echo/loose/1.out"), "YES\n");
        assert_eq!(desk.read("cases/echo/strict/1.out"), "no\n");
        desk.judge("").exits(0);
    }
}

#[test]
fn add_checks_an_expected_answer_by_the_rule_of_the_case_to_be() {
    let places = [
        ("--group loose", 0),
        ("--group strict", 2),
        ("--group strict --name lenient", 0),
    ];
    for (place, status) in places {
        let desk = Desk::workspace(BY_CASE);
        desk.write("input", "yes").write("answer", "YES");
        desk.judge(&format!("add echo input --expect answer {place}"))
            .exits(status);
    }
}

#[test]
fn stress_judges_by_the_rule_of_the_group_that_it_would_save_to() {
    let desk = Desk::workspace(BY_CASE);
    desk.write("problems/echo/generator.c", c(r#"puts("yes");"#));
    desk.write("shouts.c", c(r#"puts("YES");"#));
    let stress = "stress shouts.c -p echo --count 1";
    desk.judge(&format!("{stress} --group loose")).exits(0);
    desk.judge(&format!("{stress} --group strict")).exits(1);
}

fn scored_in_points() -> Desk {
    let desk = Desk::workspace("checker_protocol = 'testlib'\nchecker_scores = 'points'");
    desk.write("problems/echo/checker.c", FIFTY_POINTS);
    desk.case("cases/echo/secret/1", "2", "2");
    desk
}

#[test]
fn a_filter_changes_no_verdict() {
    let desk = scored_in_points();
    for filter in ["", "--case sample", "--case secret/1"] {
        desk.judge(&format!("--json - {filter}")).exits(0).is("AC");
    }
}

#[test]
fn samples_keep_their_worth_when_they_match_a_program_to_its_problem() {
    let desk = scored_in_points();
    desk.write("problems/other/problem.toml", "");
    desk.case("cases/other/sample/1", "1", "2");
    desk.write("class/ada/unnamed.c", ECHO);
    let ran = desk.judge("grade class -p echo -p other --out out --json -");
    assert_eq!(ran.class(), ["ada AC 100", "ada MISSING null"]);
}

#[test]
fn a_bad_setting_is_reported_on_its_own_line() {
    let table = [
        (
            "input_file = 'a.in'\noutput_file = '../a.out'",
            ":2: `../a.out`",
        ),
        (
            "output_file = 'a.out'\ninput_file = '../a.in'",
            ":2: `../a.in`",
        ),
        ("output_file = 'flags/x'", ":1: `flags/x`"),
        (
            "compare = 'kattis'\ncompare_flags = 'case_sensitive'\n\
             [flags_by_case]\na = ''\nb = 'oops'",
            ":5: unknown comparison flag",
        ),
        ("flags_by_case = {}\ncompare_flags = 'oops'", ":2: unknown"),
        (
            "checker_scores = 'points'\nchecker_protocol = 'kattis'",
            ":2: `checker_protocol` needs a checker",
        ),
    ];
    for (manifest, message) in table {
        let ran = Desk::workspace(manifest).judge("");
        ran.exits(2).says(&format!("problem.toml{message}"));
    }
}

/// Gives 50 points for an output that starts as the answer does, and else none.
const FIFTY_OR_NONE: &str = r#"#include <stdio.h>
int main(int count, char **paths) {
    int is_right = getc(fopen(paths[2], "r")) == getc(fopen(paths[3], "r"));
    fprintf(stderr, "points %d", is_right ? 50 : 0);
    return 7;
}"#;

#[test]
fn a_case_that_is_worth_nothing_still_fails_a_wrong_output() {
    let desk = Desk::workspace(
        "checker_protocol = 'testlib'\nchecker_scores = 'points'\n\
         [[groups]]\nname = 'secret'\npoints = 50",
    );
    desk.write("problems/echo/checker.c", FIFTY_OR_NONE);
    desk.case("cases/echo/secret/1", "2", "2");
    desk.write("right.c", ECHO)
        .write("wrong.c", c(r#"puts("9");"#));
    for (program, verdict) in [("right.c", "AC"), ("wrong.c", "WA")] {
        desk.judge(&format!("test {program} -p echo --case sample --json -"))
            .is(verdict);
    }
    desk.write("input", "5").write("answer", "6");
    desk.judge("add echo input --expect answer").exits(2);
}

#[test]
fn a_reference_that_does_not_write_the_output_file_blesses_nothing() {
    let desk = Desk::workspace("output_file = 'o.txt'");
    desk.judge("bless --yes")
        .says("the reference did not write o.txt");
    assert_eq!(desk.read("cases/echo/sample/1.out"), "1\n");
}
