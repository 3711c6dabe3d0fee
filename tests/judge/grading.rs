//! What `grade` writes, and grading again.

use crate::support::*;
use std::process::Stdio;

const GRADE: &str = "grade class -p echo --out out --json -";

/// Ada is right. Bo always prints 1, and leaks the input wherever he can.
fn class() -> Desk {
    let desk = Desk::workspace(
        "[[groups]]\nname = 'sample'\n[[groups]]\nname = 'secret'\npoints = 100\nhint = 'Read the input.'",
    );
    desk.case("cases/echo/secret/one", "1", "1").case(
        "cases/echo/secret/hushname",
        "hushdata",
        "hushdata",
    );
    let leaky = c(r#"char s[99]; scanf("%s", s); fputs(s, stderr); printf("1%s", s + 1);"#);
    desk.write("class/ada/main.c", ECHO)
        .write("class/bo/main.c", leaky);
    desk
}

#[test]
fn feedback_shows_samples_and_nothing_of_hidden_cases() {
    let desk = class();
    desk.case("cases/echo/sample/2", "open", "open")
        .judge(GRADE)
        .exits(0);
    let feedback = desk.read("out/feedback/bo.txt");
    for part in [
        "50 of 100",
        "| open",
        "-open",
        "+1pen",
        "Read the input.",
        "WA (wrong answer) on 1 case in secret",
    ] {
        assert!(feedback.contains(part), "{part} in {feedback}");
    }
    assert!(
        !feedback.contains("ush") && !feedback.contains('\x1b'),
        "{feedback}"
    );
    assert!(desk.read("out/report.html").contains("hushdata"));
}

#[test]
fn grades_open_in_excel_and_hold_no_formula() {
    let desk = class();
    desk.write("class/=1+1/main.c", ECHO)
        .write("class/王小明/main.c", ECHO)
        .judge(GRADE)
        .exits(0);
    let expected = "\u{feff}Student,Student ID,Total,Out of,echo,echo verdict,Notes\r\n\
                    '=1+1,,100,100,100,AC,\r\nada,,100,100,100,AC,\r\nbo,,50,100,50,WA,\r\n王小明,,100,100,100,AC,\r\n";
    assert_eq!(desk.read("out/grades.csv"), expected);
}

#[test]
fn a_regrade_runs_only_what_changed_and_says_whose_score_moved() {
    let desk = class();
    desk.judge(GRADE).says("Ran 6 cases and reused 0");
    let first = desk.read("out/results.json");
    desk.judge(GRADE)
        .says("Ran 0 cases and reused 6")
        .says("No score moved");
    assert_eq!(desk.read("out/results.json"), first);
    desk.case("cases/echo/secret/new", "2", "2")
        .judge(GRADE)
        .says("Ran 2 cases")
        .says("bo  echo: 50 -> 33.33 (changed: cases)");
    desk.write("class/bo/main.c", ECHO)
        .judge(GRADE)
        .says("Ran 4 cases")
        .says("33.33 -> 100 (changed: source)");
    for flags in ["--fresh", "--time-limit 1s", "--compare tokens"] {
        desk.judge(GRADE).exits(0);
        desk.judge(&format!("{GRADE} {flags}")).says("Ran 8 cases");
    }
    desk.write("runner.toml", "[languages.c]\ntime_factor = 2")
        .judge(&format!("{GRADE} --compare tokens"))
        .says("Ran 8 cases");
    std::fs::remove_dir_all(desk.path("class/bo")).unwrap();
    desk.write("out/feedback/mine.txt", "the teacher's")
        .judge(GRADE)
        .says("no longer in this grading");
    assert!(!desk.path("out/feedback/bo.txt").exists() && !desk.path("out/sources/bo").exists());
    assert_eq!(desk.read("out/feedback/mine.txt"), "the teacher's");
}

#[test]
fn overrides_survive_regrades_and_show_in_the_reports() {
    let desk = class();
    desk.write("class/cy/a.c", ECHO)
        .write("class/cy/b.c", c(""))
        .write("class/di/hw.pdf", "")
        .judge(GRADE)
        .exits(1);
    let decisions = desk.read("out/overrides.toml")
        + "[[override]]\nstudent = 'ada'\nlate_penalty = '10%'\nreason = 'A day late'\n\
           [[override]]\nstudent = 'cy'\nfile = 'a.c'\nreason = 'Asked'\n\
           [[override]]\nstudent = 'di'\nscore = 70\nlate_penalty = 5\nreason = 'Read on paper'\n";
    desk.write("out/overrides.toml", &decisions)
        .judge(GRADE)
        .says("100 -> 90 (changed: override)");
    let ran = desk.judge(&format!("{GRADE} --fresh"));
    assert_eq!(
        ran.exits(0).class(),
        ["ada AC 90", "bo WA 50", "cy AC 100", "di UNCLEAR 65"]
    );
    assert_eq!(desk.read("out/overrides.toml"), decisions);
    for report in ["grades.csv", "report.html", "feedback/ada.txt"] {
        assert!(
            desk.read(&format!("out/{report}"))
                .contains("late penalty of 10%: A day late"),
            "{report}"
        );
    }
    desk.write("out/overrides.toml", decisions.replace("'ada'", "'adda'"))
        .judge(GRADE)
        .exits(2)
        .says("overrides.toml:")
        .says("did you mean `ada`?");
    desk.write(
        "out/overrides.toml",
        decisions.replace("score = 70", "score = 700"),
    )
    .judge(GRADE)
    .says("gives di 695 for echo, over its 100");
    desk.write("out/overrides.toml", "format = 2\nnew = 1")
        .judge(GRADE)
        .exits(2)
        .says("reads format 1");
}

#[test]
fn a_judge_error_is_no_zero_and_is_tried_again() {
    let desk = class();
    let ran = Ran::of(desk.command(GRADE).env("PATH", "/nonexistent"));
    assert_eq!(ran.exits(2).class(), ["ada JE null", "bo JE null"]);
    assert!(desk.read("out/grades.csv").contains("\nada,,,100,,JE,"));
    assert_eq!(
        desk.judge(GRADE).exits(0).class(),
        ["ada AC 100", "bo WA 50"]
    );
}

#[test]
fn a_killed_grading_resumes_and_a_second_one_is_kept_out() {
    let desk = class();
    desk.write("class/cy/main.c", c("sleep(100);"));
    let mut first = desk
        .command(&format!("{GRADE} -j 1 --time-limit 60s"))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let is_record = |entry: &std::fs::DirEntry| {
        entry
            .path()
            .extension()
            .is_some_and(|extension| extension == "json")
    };
    eventually("two students are stored", || {
        desk.path("out/.judge/runs")
            .read_dir()
            .is_ok_and(|runs| runs.flatten().filter(is_record).count() == 2)
    });
    desk.judge(GRADE)
        .exits(2)
        .says("another judge is grading into out");
    first.kill().and_then(|()| first.wait()).unwrap();
    desk.write("class/cy/main.c", ECHO)
        .write("out/.judge-draft-x", "half");
    desk.judge(&format!("{GRADE} --time-limit 60s"))
        .exits(0)
        .says("Ran 3 cases and reused 6");
    assert!(!desk.path("out/.judge-draft-x").exists());
}

#[test]
fn other_peoples_files_are_never_written_over() {
    let desk = class();
    desk.write("out/grades.csv", "mine")
        .judge(GRADE)
        .exits(2)
        .says("already holds other files (grades.csv)");
    assert_eq!(desk.read("out/grades.csv"), "mine");
    desk.judge("grade class -p echo --out class/results")
        .exits(2)
        .says("never changed");
    assert!(!desk.path("class/results").exists());
    desk.write("new/.judge/folder.json", r#"{"format": 2}"#)
        .judge("grade class -p echo --out new")
        .exits(2)
        .says("newer judge");
}

#[test]
fn grading_refuses_an_empty_group_or_a_missing_sandbox() {
    let desk = class();
    Ran::of(desk.command(GRADE).env("JUDGE_LANDLOCK_ABI", "0"))
        .exits(2)
        .says("cannot be confined")
        .says("--no-sandbox");
    Ran::of(
        desk.command(&format!("{GRADE} --no-sandbox"))
            .env("JUDGE_LANDLOCK_ABI", "0"),
    )
    .exits(0);
    desk.case("cases/echo/unlisted/1", "1", "1")
        .judge(GRADE)
        .exits(0)
        .says("earn nothing");
    std::fs::remove_dir_all(desk.path("cases/echo/secret")).unwrap();
    desk.judge(GRADE)
        .exits(2)
        .says("group `secret` has points but no cases");
    desk.judge("run")
        .exits(0)
        .says("warning: echo: group `secret` has points");
}

#[test]
fn a_class_that_agrees_against_the_answer_draws_a_warning() {
    let desk = class();
    desk.write("class/cy/main.c", ECHO)
        .write("class/di/main.c", ECHO)
        .judge(GRADE)
        .never_says("agree on");
    desk.case("cases/echo/secret/typo", "5", "6")
        .judge(GRADE)
        .says("secret/typo: 3 of 4 students agree on an answer other than ours");
}

#[test]
fn the_example_class_grades_as_the_readme_says() {
    let desk = Desk::new();
    let line = "grade examples/class/submissions -p sudoku-check -p sudoku-fix --roster examples/class/roster.csv --out";
    Ran::of(
        desk.command(line)
            .arg(desk.path("hw1"))
            .current_dir(REPOSITORY),
    )
    .exits(0)
    .says("5 of 6 students graded")
    .never_says("warning");
    assert!(
        desk.read("hw1/gradebook.csv")
            .contains("Ada Lin,11902001,Submitted for grading,100,100.00")
    );
}
