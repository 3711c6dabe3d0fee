//! A score that falls is worse than its baseline, even where no verdict changes.

use crate::support::*;

const AGAINST: &str = "--baseline old.json";

/// A testlib checker that gives the output's number as the share of the points.
const GIVES_THE_OUTPUT: &str = r#"#include <stdio.h>
int main(int count, char **paths) {
    double share = 0;
    fscanf(fopen(paths[2], "r"), "%lf", &share);
    fprintf(stderr, "points %f", share);
    return 7;
}"#;

/// The reference earns 90 on each of two cases.
fn with_partial_credit() -> Desk {
    let desk = Desk::workspace("checker_protocol = 'testlib'");
    desk.write("problems/echo/checker.c", GIVES_THE_OUTPUT);
    desk.case("cases/echo/sample/1", "0.9", "1");
    desk.case("cases/echo/sample/2", "0.9", "1");
    desk.judge("--json old.json").exits(1);
    desk
}

#[test]
fn less_partial_credit_is_worse() {
    let desk = with_partial_credit();
    desk.judge(AGAINST).exits(0);
    desk.write("problems/echo/reference.c", c(r#"puts("0.1");"#));
    let ran = desk.judge(AGAINST);
    ran.exits(1)
        .says("1 with a lower score\n  echo: 90/100 -> 10/100");
    desk.write("problems/echo/reference.c", c(r#"puts("0.95");"#));
    desk.judge(AGAINST).exits(0);
}

#[test]
fn one_case_that_earns_less_is_worse_whatever_the_others_do() {
    let desk = with_partial_credit();
    desk.case("cases/echo/sample/1", "0.8", "1");
    desk.case("cases/echo/sample/2", "1", "1");
    for filter in ["", "--case sample/1"] {
        let ran = desk.judge(&format!("{AGAINST} {filter}"));
        ran.exits(1).says("echo sample/1: 90/100 -> 80/100");
    }
}

#[test]
fn losing_the_credit_for_presentation_is_worse_though_cases_were_added() {
    let desk = Desk::workspace("presentation_credit = 0.5");
    desk.case("cases/echo/layout/1", "1 2", "1\n2");
    desk.judge("--json old.json").exits(1);
    desk.case("cases/echo/layout/1", "1 3", "1\n2");
    desk.case("cases/echo/new/1", "1", "1");
    desk.judge(AGAINST)
        .exits(1)
        .says("echo layout/: 25/50 -> 0/33.33");
}

#[test]
fn a_total_that_falls_only_through_filters_removals_or_points_is_not_worse() {
    let desk = Desk::workspace("");
    desk.case("cases/echo/hard/1", "1", "2");
    desk.case("cases/echo/hard/2", "2", "2");
    desk.judge("--json old.json").exits(1);
    desk.judge(&format!("{AGAINST} --case hard/1")).exits(0);

    let points = "[[groups]]\nname = 'sample'\npoints = 1\n[[groups]]\nname = 'hard'\npoints = 2";
    desk.write("problems/echo/problem.toml", points);
    desk.judge(AGAINST).exits(0);

    std::fs::remove_dir_all(desk.path("cases/echo/sample")).unwrap();
    desk.judge(AGAINST).exits(0).says("1 removed");
}

#[test]
fn losing_the_credit_for_presentation_is_worse_under_a_filter() {
    let desk = Desk::workspace("presentation_credit = 0.9");
    desk.case("cases/echo/sample/2", "1 2", "1\n2");
    desk.judge("--json old.json").exits(1);
    desk.case("cases/echo/sample/2", "1 3", "1\n2");
    let ran = desk.judge(&format!("{AGAINST} --case sample/2"));
    ran.exits(1).says("echo sample/2: 90/100 -> 0/100");
}
