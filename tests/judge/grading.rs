//! What `grade` writes, and grading again.

use crate::steady::Screens;
use crate::support::*;
use insta::assert_snapshot;
use std::fs;

const GRADE: &str = "grade class -p echo --out out --json -";

const GROUPS: &str = "
    [[groups]]
    name = 'sample'

    [[groups]]
    name = 'secret'
    points = 100
    hint = 'Read the input.'";

/// Ada is right. Bo always prints 1, and leaks the input wherever he can.
fn class() -> Desk {
    let desk = Desk::workspace(GROUPS);
    let leaky = c(r#"char s[99]; scanf("%s", s); fputs(s, stderr); printf("1%s", s + 1);"#);
    desk.case("cases/echo/secret/one", "1", "1")
        .case("cases/echo/secret/hushname", "hushdata", "hushdata")
        .write("class/ada/main.c", ECHO)
        .write("class/bo/main.c", leaky);
    desk
}

fn grade_with(desk: &Desk, flags: &str) -> Ran {
    desk.judge(&format!("{GRADE} {flags}"))
}

#[test]
fn feedback_shows_samples_and_nothing_of_hidden_cases() {
    let desk = class();
    desk.case("cases/echo/sample/2", "open", "open");
    desk.judge(GRADE).exits(0);

    let feedback = desk.read("out/feedback/bo.txt");
    assert!(!feedback.contains("ush"), "{feedback}");
    assert!(!feedback.contains('\x1b'), "{feedback}");
    assert_snapshot!(feedback);
    assert!(desk.read("out/report.html").contains("hushdata"));
}

#[test]
fn grades_open_in_excel_and_hold_no_formula() {
    let desk = class();
    desk.write("class/=1+1/main.c", ECHO);
    desk.write("class/王小明/main.c", ECHO);
    desk.judge(GRADE).exits(0);
    // Not a snapshot, which would overlook the line ends.
    let expected = "\u{feff}Student,Student ID,Total,Out of,echo,echo verdict,Notes\r\n\
                    '=1+1,,100,100,100,AC,\r\n\
                    ada,,100,100,100,AC,\r\n\
                    bo,,50,100,50,WA,\r\n\
                    王小明,,100,100,100,AC,\r\n";
    assert_eq!(desk.read("out/grades.csv"), expected);
}

#[test]
fn a_regrade_runs_only_what_changed_and_says_whose_score_moved() {
    let desk = class();
    let mut screens = Screens::default();
    let grade = "grade class -p echo --out out";
    screens.add("the first time", &desk.judge(grade));

    let first = desk.read("out/results.json");
    screens.add("nothing changes", &desk.judge(grade));
    assert_eq!(desk.read("out/results.json"), first);

    desk.case("cases/echo/secret/new", "2", "2");
    screens.add("a new case", &desk.judge(grade));

    desk.write("class/bo/main.c", ECHO);
    screens.add("a new source", &desk.judge(grade));
    assert_snapshot!(screens);
}

#[test]
fn a_change_of_rules_reruns_every_case() {
    let desk = class();
    for flags in ["--fresh", "--time-limit 1s", "--compare tokens"] {
        desk.judge(GRADE).exits(0);
        grade_with(&desk, flags).says("Ran 6 cases");
    }
    desk.write("runner.toml", "[languages.c]\ntime_factor = 2");
    grade_with(&desk, "--compare tokens").says("Ran 6 cases");
}

#[test]
fn a_regrade_removes_a_student_who_left_and_none_of_the_teachers_files() {
    let desk = class();
    desk.judge(GRADE).exits(0);
    fs::remove_dir_all(desk.path("class/bo")).unwrap();
    desk.write("out/feedback/mine.txt", "the teacher's");

    desk.judge(GRADE).says("no longer in this grading");

    assert!(!desk.path("out/feedback/bo.txt").exists());
    assert!(!desk.path("out/sources/bo").exists());
    assert_eq!(desk.read("out/feedback/mine.txt"), "the teacher's");
}

const DECISIONS: &str = "
[[override]]
student = 'ada'
late_penalty = '10%'
reason = 'A day late'

[[override]]
student = 'cy'
file = 'a.c'
reason = 'Asked'

[[override]]
student = 'di'
score = 70
late_penalty = 5
reason = 'Read on paper'
";

/// The class, graded once, with two more students whom only `DECISIONS` can settle.
fn class_in_doubt() -> Desk {
    let desk = class();
    desk.write("class/cy/a.c", ECHO)
        .write("class/cy/b.c", c(""))
        .write("class/di/hw.pdf", "");
    desk.judge(GRADE).exits(1);
    desk
}

#[test]
fn overrides_survive_regrades_and_show_in_the_reports() {
    let desk = class_in_doubt();
    let decisions = desk.read("out/overrides.toml") + DECISIONS;
    desk.write("out/overrides.toml", &decisions);
    desk.judge(GRADE).says("100 -> 90 (changed: override)");

    assert_eq!(
        grade_with(&desk, "--fresh").exits(0).class(),
        ["ada AC 90", "bo WA 50", "cy AC 100", "di UNCLEAR 65"]
    );
    assert_eq!(desk.read("out/overrides.toml"), decisions);
    for report in ["grades.csv", "report.html", "feedback/ada.txt"] {
        let text = desk.read(&format!("out/{report}"));
        assert!(text.contains("late penalty of 10%: A day late"), "{report}");
    }
}

#[test]
fn mistakes_in_overrides_are_pointed_out() {
    let desk = class_in_doubt();
    let mut screens = Screens::default();
    desk.write("out/overrides.toml", DECISIONS.replace("'ada'", "'adda'"));
    screens.add("an unknown student", desk.judge(GRADE).exits(2));
    desk.write("out/overrides.toml", "format = 2\nnew = 1");
    screens.add("a newer format", desk.judge(GRADE).exits(2));
    assert_snapshot!(screens);

    desk.write("out/overrides.toml", DECISIONS.replace("70", "700"));
    desk.judge(GRADE)
        .says("gives di 700 for echo, over its 100");
}

#[test]
fn a_judge_error_is_no_zero_and_is_tried_again() {
    let desk = class();
    let broken = Ran::of(desk.command(GRADE).env("PATH", "/nonexistent"));
    assert_eq!(broken.exits(2).class(), ["ada JE null", "bo JE null"]);
    assert!(desk.read("out/grades.csv").contains("\nada,,,100,,JE,"));

    let mended = desk.judge(GRADE);
    assert_eq!(mended.exits(0).class(), ["ada AC 100", "bo WA 50"]);
}

#[test]
fn a_killed_grading_resumes_and_a_second_one_is_kept_out() {
    let desk = class();
    desk.write("class/cy/main.c", c("sleep(600);"));
    let first = desk.start(&format!("{GRADE} -j 1 --time-limit 600s"));
    eventually("two students are stored", || {
        desk.stored_results("out") == 2
    });
    let second = desk.judge(GRADE);
    second.exits(2).says("another judge is grading into out");

    drop(first);
    desk.write("class/cy/main.c", ECHO);
    desk.write("out/.judge-draft-x", "half");
    let resumed = grade_with(&desk, "--time-limit 600s");
    resumed.exits(0).says("Ran 3 cases and reused 6");
    assert!(!desk.path("out/.judge-draft-x").exists());
}

#[test]
fn other_peoples_files_are_never_written_over() {
    let desk = class();
    desk.write("taken/grades.csv", "mine");
    desk.write("newer/.judge/folder.json", r#"{"format": 2}"#);
    let mut screens = Screens::default();
    for out in ["taken", "class/results", "newer"] {
        let line = format!("grade class -p echo --out {out}");
        screens.add(&line, desk.judge(&line).exits(2));
    }
    assert_snapshot!(screens);
    assert_eq!(desk.read("taken/grades.csv"), "mine");
    assert!(!desk.path("class/results").exists());
}

fn grade_without_landlock(desk: &Desk, flags: &str) -> Ran {
    let mut command = desk.command(&format!("{GRADE} {flags}"));
    Ran::of(command.env("JUDGE_LANDLOCK_ABI", "0"))
}

#[test]
fn grading_without_a_sandbox_must_be_asked_for() {
    let desk = class();
    let refused = grade_without_landlock(&desk, "");
    refused
        .exits(2)
        .says("cannot be confined")
        .says("--no-sandbox");
    grade_without_landlock(&desk, "--no-sandbox").exits(0);
}

#[test]
fn a_group_that_is_not_listed_draws_a_warning() {
    let desk = class();
    desk.case("cases/echo/unlisted/1", "1", "1");
    desk.judge(GRADE).exits(0).says("earn nothing");
}

#[test]
fn points_without_cases_stop_a_grading_but_not_a_run() {
    let desk = class();
    fs::remove_dir_all(desk.path("cases/echo/secret")).unwrap();
    let grade = desk.judge(GRADE);
    grade
        .exits(2)
        .says("group `secret` has points but no cases");
    let run = desk.judge("run");
    run.exits(0)
        .says("warning: echo: group `secret` has points");
}

#[test]
fn a_class_that_agrees_against_the_answer_draws_a_warning() {
    let desk = class();
    desk.write("class/cy/main.c", ECHO);
    desk.write("class/di/main.c", ECHO);
    desk.judge(GRADE).never_says("agree on");

    desk.case("cases/echo/secret/typo", "5", "6");
    let ran = desk.judge(GRADE);
    ran.says("secret/typo: 3 of 4 students agree on an answer other than ours");
}

#[test]
fn the_example_class_grades_as_the_readme_says() {
    let desk = Desk::new();
    let mut grade = desk.command(
        "grade examples/class/submissions -p sudoku-check -p sudoku-fix
         --roster examples/class/roster.csv --out",
    );
    let ran = Ran::of(grade.arg(desk.path("hw1")).current_dir(REPOSITORY));
    ran.exits(0)
        .says("5 of 6 students graded")
        .never_says("warning");
    let gradebook = desk.read("hw1/gradebook.csv");
    let ada = "Ada Lin,11902001,Submitted for grading,100,100.00";
    assert!(gradebook.contains(ada), "{gradebook}");
}
