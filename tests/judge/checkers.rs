//! Custom checkers, and the Kattis comparison.

use crate::support::*;

/// Runs `body` with `got`, the output's number, and `want`, the answer's.
fn checker(protocol: &str, body: &str) -> String {
    let (output, answer) = if protocol == "kattis" {
        ("stdin", 2)
    } else {
        (r#"fopen(v[2], "r")"#, 3)
    };
    c(&format!(
        r#"int got = 0, want; fscanf({output}, "%d", &got); fscanf(fopen(v[{answer}], "r"), "%d", &want); {body}"#
    ))
    .replace("main(void)", "main(int n, char **v)")
    .replace("TELL(", r#"fprintf(fopen(strcat(strcpy(malloc(99), v[3]), "#)
}

fn check(desk: &Desk, protocol: &str, body: &str, flags: &str) -> Ran {
    desk.write("check.c", checker(protocol, body)).test(
        "a.c",
        ECHO,
        &format!("--checker check.c --checker-protocol {protocol} {flags}"),
    )
}

#[test]
fn a_kattis_checker_decides_explains_and_scores() {
    let desk = Desk::with_case("-3", "3");
    desk.case("t/2", "4", "5");
    let body = r#"TELL("judgemessage.txt"), "w"), "%d is not %d %s", got, want, v[4]); return abs(got) == want ? 42 : 43;"#;
    assert_eq!(
        check(&desk, "kattis", body, "--compare-flags sorry")
            .says("4 is not 5 sorry")
            .each("verdict"),
        ["AC", "WA"]
    );
    for (file, value, score) in [("score_multiplier", "0.25", 25), ("score", "20", 40)] {
        let body = format!(r#"TELL("{file}.txt"), "w"), "{value}"); return 42;"#);
        assert_eq!(
            check(&desk, "kattis", &body, "").submission()["score"],
            score
        );
    }
}

#[test]
fn a_testlib_checker_decides_explains_and_scores() {
    let desk = Desk::with_case("3", "5");
    let table = [
        (
            r#"fputs("ok", stderr); return got == 3 && want == 5 ? 0 : 1;"#,
            "AC",
            100,
        ),
        (
            r#"fputs("wrong answer too small", stderr); return 1;"#,
            "WA",
            0,
        ),
        ("return 2;", "PE", 0),
        (r#"fputs("points 0.4 close", stderr); return 7;"#, "WA", 40),
        (
            r#"fputs("partially correct (2) close", stderr); return 2;"#,
            "WA",
            2,
        ),
    ];
    for (body, verdict, score) in table {
        assert_eq!(
            check(&desk, "testlib", body, "").is(verdict).submission()["score"],
            score
        );
    }
    check(&desk, "testlib", table[1].0, "").says("the checker says: wrong answer too small");
    let points = r#"fputs("points 30", stderr); return 7;"#;
    check(&desk, "testlib", points, "")
        .is("JE")
        .says("checker_scores");
    assert_eq!(
        check(&desk, "testlib", points, "--checker-scores percent").submission()["score"],
        30
    );
}

#[test]
fn a_checker_that_fails_is_a_judge_error() {
    let desk = Desk::with_case("1", "1");
    let table = [
        ("kattis", "return 0;"),
        ("kattis", "abort();"),
        ("kattis", "oops"),
        ("testlib", "return 3;"),
        ("testlib", "return 42;"),
        ("testlib", "sleep(60);"),
    ];
    for (protocol, body) in table {
        let ran = check(&desk, protocol, body, "--checker-time-limit 0.1s");
        assert!(ran.exits(2).is("JE").says("the checker").submission()["score"].is_null());
    }
    if has("python3") {
        desk.write("check.py", "1 / 0")
            .test("a.c", ECHO, "--checker check.py --checker-protocol testlib")
            .is("JE")
            .says("ZeroDivisionError");
    }
}

#[test]
fn a_checker_is_confined_and_finds_its_header() {
    let desk = Desk::with_case("1", "1");
    desk.write("secret", "").write("rules.h", "#define GOOD 42");
    let body = format!(
        "\n#include <rules.h>\nreturn fopen({:?}, \"r\") ? 43 : GOOD;",
        desk.path("secret")
    );
    check(&desk, "kattis", &body, "").is("AC");
    check(&desk, "kattis", &body, "--no-sandbox").is("WA");
}

#[test]
fn a_changed_checker_regrades_and_its_words_stay_out_of_feedback() {
    let desk = Desk::workspace("checker = 'check.c'\nchecker_protocol = 'testlib'");
    desk.case("cases/echo/secret/1", "1", "777")
        .write("class/ada/a.c", ECHO);
    desk.write(
        "problems/echo/check.c",
        checker(
            "testlib",
            r#"fprintf(stderr, "want %d", want); return got != want;"#,
        ),
    );
    desk.judge("grade class -p echo --out out").exits(0);
    assert!(
        desk.read("out/results.json").contains("want 777")
            && !desk.read("out/feedback/ada.txt").contains("777")
    );
    desk.write("problems/echo/check.c", checker("testlib", ""))
        .judge("grade class -p echo --out out")
        .says("50 -> 100 (changed: checker)");
}

#[test]
fn kattis_flags_and_the_tolerance_flag_reach_the_comparison() {
    let desk = Desk::with_case("YES 30000001", "yes 30000000");
    desk.test("a.c", ECHO, "--compare kattis").is("WA");
    desk.test("a.c", ECHO, "--compare kattis --float-tolerance 1e-6")
        .is("AC");
    desk.test(
        "a.c",
        ECHO,
        "--compare kattis --compare-flags 'float_absolute_tolerance 1'",
    )
    .is("AC");
    desk.test(
        "a.c",
        ECHO,
        "--compare kattis --compare-flags case_sensitive --float-tolerance 1e-6",
    )
    .is("WA");
}

#[test]
fn a_new_case_reruns_only_results_that_were_measured_in_points() {
    let grade =
        "grade class --cases t --out out --json - --checker check.c --checker-protocol kattis";
    for (body, ran, result) in [
        (
            r#"TELL("score.txt"), "w"), "20"); return 42;"#,
            "Ran 2",
            "ada AC 40",
        ),
        ("return 42;", "Ran 1", "ada AC 100"),
    ] {
        let desk = Desk::with_case("1", "1");
        desk.write("class/ada/a.c", ECHO)
            .write("check.c", checker("kattis", body))
            .judge(grade)
            .exits(0);
        let again = desk.case("t/2", "2", "2").judge(grade);
        assert_eq!(again.class(), [result]);
        again.says(ran);
        desk.judge(grade).says("Ran 0");
    }
}
