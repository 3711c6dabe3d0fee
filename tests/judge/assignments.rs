//! An assignment's problems, deadline and feedback, and each platform's record of lateness.

use crate::support::*;

const RIGHT: &str = "read line; echo $line";
const WRONG: &str = "echo 0";
const TERMS: &str = "due = 2026-03-08T23:59:00+08:00\nlate_penalty = '10%'";
const SUBMITTED: &str = "Submitted for grading";

/// The assignment `hw1` has these keys, and the problem `echo`.
fn course(keys: &str) -> Desk {
    let desk = Desk::workspace("");
    assign(&desk, keys);
    desk
}

fn assign(desk: &Desk, keys: &str) {
    desk.write(
        "runner.toml",
        format!("[assignments.hw1]\nproblems = ['ec*']\n{keys}\n{SHELL}"),
    );
}

fn grade(desk: &Desk, flags: &str) -> Ran {
    desk.judge(&format!("grade class -a hw1 --out out --json - {flags}"))
}

fn decide(desk: &Desk, student: &str, keys: &str) {
    let entry = format!("[[override]]\nstudent = '{student}'\nreason = 'Ill'\n{keys}\n");
    desk.write("out/overrides.toml", entry);
}

fn on_blackboard(desk: &Desk, login: &str, time: &str, file: &str) {
    desk.write(
        &format!("class/HW1_{login}_attempt_2026-{time}_{file}"),
        RIGHT,
    );
}

/// Each row is a status, a due date and the date of the submission. The students are S1, S2…
fn on_moodle(desk: &Desk, header: &str, rows: &[[&str; 3]]) -> Ran {
    let mut sheet = format!("{header}\n");
    for (number, [status, due, date]) in (1..).zip(rows) {
        desk.write(
            &format!("class/S{number}_{number}_assignsubmission_file/a.sh"),
            RIGHT,
        );
        sheet += &format!(
            "Participant {number},S{number},\"{status}\",\"{due}\",,10.00,Yes,\"{date}\",-,\n"
        );
    }
    desk.write("sheet.csv", sheet);
    grade(desk, "--roster sheet.csv")
}

const ENGLISH: &str = "Identifier,Full name,Status,Due date,Grade,Maximum grade,Grade can be \
                       changed,Last modified (submission),Last modified (grade),Feedback comments";

fn scores(ran: &Ran) -> Vec<f64> {
    let report = ran.json();
    let results = report["submissions"].as_array().unwrap().iter();
    results.map(|it| it["score"].as_f64().unwrap()).collect()
}

#[test]
fn each_day_begun_adds_to_the_penalty() {
    let desk = course(TERMS);
    let times = [
        "03-08-23-59-00",
        "03-08-23-59-01",
        "03-09-23-59-00",
        "03-10-00-00-00",
        "04-01-00-00-00",
    ];
    for (number, time) in times.iter().enumerate() {
        on_blackboard(&desk, &format!("s{number}"), time, "a.sh");
    }
    assert_eq!(
        scores(grade(&desk, "").exits(0)),
        [100.0, 90.0, 90.0, 80.0, 0.0]
    );
    insta::assert_snapshot!(desk.read("out/feedback/s3.txt").split("\n\n").next().unwrap(), @r"
    Feedback on out for s3
    Total: 80 of 100
      echo: 100 as judged, less 20% for 2 days late = 80
    Handed in 2026-03-10 00:00 +08:00, due 2026-03-08 23:59 +08:00: that counts as 2 days late.
    ");
    assert!(
        desk.read("out/grades.csv")
            .contains("less 20% for 2 days late = 80")
    );

    assign(&desk, &TERMS.replace("10%", "5%"));
    grade(&desk, "").says("echo: 80 -> 90 (changed: lateness)");
}

#[test]
fn an_extension_moves_the_deadline_and_a_penalty_replaces_the_automatic_one() {
    let desk = course(TERMS);
    on_blackboard(&desk, "ada", "03-10-12-00-00", "a.sh");
    let table = [
        ("due = 2026-03-10T12:00:00", 100.0),
        ("due = '2026-03-10 11:59'", 90.0),
        ("due = 2026-03-10T04:00:00Z", 100.0),
        // Summer time has begun, or ended, on the platform's clocks too.
        ("due = 2026-03-10T12:00:00+09:00", 100.0),
        ("due = 2026-03-10T11:59:00+07:00", 90.0),
        ("late_penalty = '5%'", 95.0),
        ("late_penalty = '１５％'", 85.0),
        ("late_penalty = 0", 100.0),
        ("score = 50", 40.0),
        ("problem = 'echo'\nadjust = -10", 72.0),
    ];
    for (keys, score) in table {
        decide(&desk, "ada", keys);
        assert_eq!(scores(grade(&desk, "").exits(0)), [score], "{keys}");
    }
    decide(&desk, "ada", "due = 2025-03-10T12:00:00");
    assert_eq!(
        scores(grade(&desk, "").says("no later than the assignment's")),
        [80.0]
    );

    let twice =
        "late_penalty = '10%'\n[[override]]\nstudent = 'ada'\nreason = 'x'\nlate_penalty = 0";
    decide(&desk, "ada", twice);
    assert_eq!(scores(grade(&desk, "").says("on top of it")), [90.0]);
    decide(&desk, "ada", "score = 120");
    assert_eq!(scores(grade(&desk, "").says("120 for echo, over")), [96.0]);

    // Work may be handed in again within an extension.
    decide(&desk, "ada", "due = 2026-03-12T12:00:00");
    grade(&desk, "").exits(0);
    on_blackboard(&desk, "ada", "03-11-12-00-00", "a.sh");
    assert_eq!(scores(grade(&desk, "").exits(0)), [100.0]);
}

#[test]
fn the_attempt_that_is_judged_is_the_one_that_is_timed() {
    let desk = course(TERMS);
    on_blackboard(&desk, "ada", "03-08-12-00-00", "first.sh");
    on_blackboard(&desk, "ada", "03-09-12-00-00", "second.sh");
    assert_eq!(scores(&grade(&desk, "")), [90.0]);
    decide(&desk, "ada", "file = 'first.sh'");
    assert_eq!(scores(&grade(&desk, "")), [100.0]);
}

#[test]
fn moodles_date_counts_where_its_status_agrees() {
    let desk = course(TERMS);
    let late = |length| format!("{SUBMITTED} - {length} late -  - ");
    let rows = [
        [SUBMITTED, "", "Sunday, 8 March 2026, 11:59 PM"],
        [&late("20 secs"), "", "Sunday, 8 March 2026, 11:59 PM"],
        [&late("1 day "), "", "Tuesday, 10 March 2026, 12:30 AM"],
        [
            &late("23 hours 1 min"),
            "",
            "Monday, March 9, 2026, 11:00 PM",
        ],
    ];
    let ran = on_moodle(&desk, ENGLISH, &rows);
    assert_eq!(scores(ran.exits(0)), [100.0, 90.0, 80.0, 90.0]);
    assert!(desk.read("out/gradebook.csv").contains(",8,10.00,"));
    assert!(
        desk.read("out/feedback/S3.txt")
            .contains("in the gradebook: 80 × 10 / 100 = 8\n")
    );
    assert!(
        desk.read("out/feedback/S2.txt")
            .contains("Handed in 2026-03-08 23:59:20 ")
    );
}

#[test]
fn work_that_is_given_to_others_is_as_late_for_them() {
    let desk = course(TERMS);
    let late = format!("{SUBMITTED} - 2 hours 1 min late");
    let extended = "No submission - Extension granted until: Thursday, 12 March 2026, 11:59 PM";
    let rows = [
        [&late, "", "Monday, 9 March 2026, 2:00 AM"],
        ["No submission", "", "-"],
        [SUBMITTED, "", "Sunday, 8 March 2026, 6:00 PM"],
        [extended, "", "-"],
    ];
    on_moodle(&desk, ENGLISH, &rows);
    for without_code in ["S2_2", "S3_3", "S4_4"] {
        let folder = format!("class/{without_code}_assignsubmission_file");
        std::fs::remove_dir_all(desk.path(&folder)).unwrap();
    }
    desk.write("class/S3_3_assignsubmission_file/report.pdf", "%PDF-1.4");
    let shared = "roster = [1, 2, 3, 4]\n[[override]]\nstudent = 'S3'\nreason = 'x'\nroster = 3";
    decide(&desk, "S1", shared);
    let ran = grade(&desk, "--roster sheet.csv");
    ran.says("S4  AC echo: Moodle shows an extension")
        .never_says("is unknown");
    assert_eq!(scores(&ran), [90.0, 90.0, 90.0, 100.0]);
}

#[test]
fn a_worksheet_and_a_download_of_different_days_get_a_warning() {
    let desk = course(TERMS);
    let on_time = [SUBMITTED, "", "Sunday, 8 March 2026, 6:00 PM"];
    let status = format!("{SUBMITTED} - 2 hours 1 min late");
    let late = [&status, "", "Monday, 9 March 2026, 2:00 AM"];
    on_moodle(&desk, ENGLISH, &[on_time; 3]);
    for redone in ["S1_1", "S3_3"] {
        desk.write(&format!("class/{redone}_assignsubmission_file/a.sh"), WRONG);
    }
    grade(&desk, "--roster sheet.csv").says("has changed for S1, S3, so their lateness");
    on_moodle(&desk, ENGLISH, &[late; 3]).says("has changed for S2, so their lateness");
}

#[test]
fn moodle_is_read_in_both_forms_of_chinese() {
    let table = [
        (
            "識別碼,全名,狀態,規定繳交時間,成績,最高成績,可以變更,最後修改（學生）,最後修改（老師）,評語",
            [
                "已經繳交等待評分 - 1 日 2 小時之後",
                "已經繳交等待評分 - 寬延繳交日期到：2026年 03月 12日(週四) 23:59",
            ],
            "2026年 03月 10日(週二) 02:00",
        ),
        (
            "识别码,全名,状态,截止时间,成绩,最高成绩,可以更改,最后修改（学生）,最后修改（教师）,评语",
            [
                "已经提交 - 1 天 2 小时之后",
                "已经提交 - 宽限提交日期到：2026年03月12日 星期四 23:59",
            ],
            "2026年03月10日 星期二 02:00",
        ),
    ];
    for (header, statuses, date) in table {
        let ran = on_moodle(&course(TERMS), header, &statuses.map(|it| [it, "", date]));
        assert_eq!(
            scores(ran.exits(1).says("shows an extension")),
            [80.0, 100.0]
        );
    }
}

#[test]
fn where_moodle_differs_the_teacher_is_asked_and_nothing_is_deducted() {
    let date = "Tuesday, 10 March 2026, 2:00 AM";
    let later = "Thursday, 12 March 2026, 11:59 PM";
    let extended = format!("{SUBMITTED} - Graded - Extension granted until: {later}");
    let late = format!("{SUBMITTED} - 2 hours 1 min late");
    let table = [
        ([&extended, "", date], "Moodle shows an extension"),
        ([SUBMITTED, later, date], "Moodle shows an extension"),
        (
            [SUBMITTED, "", date],
            "2 days late, but Moodle does not mark it",
        ),
        (
            [&late, "", date],
            "2 days late, but Moodle says \"2 hours 1 min late\"",
        ),
        (
            [&late, "", "Sunday, 8 March 2026, 6:00 PM"],
            "on time, but Moodle says",
        ),
        (
            ["Abgegeben - 2 Tage später", "", "10. März 2026, 02:00"],
            "no length that can be read",
        ),
    ];
    let desk = course(TERMS);
    for (row, question) in table {
        desk.write("out/overrides.toml", "");
        assert_eq!(
            scores(on_moodle(&desk, ENGLISH, &[row]).exits(1).says(question)),
            [100.0]
        );
        decide(&desk, "S1", "late_penalty = '30%'");
        assert_eq!(scores(on_moodle(&desk, ENGLISH, &[row]).exits(0)), [70.0]);
    }
    decide(&desk, "S1", "due = 2026-03-12T23:59:00");
    let status = format!("{SUBMITTED} - 2 hours 1 min late - Extension granted until: {later}");
    let row = [&status, "", "Friday, 13 March 2026, 2:00 AM"];
    assert_eq!(scores(on_moodle(&desk, ENGLISH, &[row]).exits(0)), [90.0]);
}

#[test]
fn canvas_marks_lateness_without_its_length() {
    let desk = course(TERMS);
    desk.write("class/linada_LATE_101_9001_a.sh", RIGHT)
        .write("class/wubo_102_9002_a.sh", RIGHT);
    let ran = grade(&desk, "");
    ran.exits(1)
        .says("linada  AC echo: the platform marks it as late")
        .never_says("is unknown");
    assert_eq!(scores(&ran), [100.0, 100.0]);
    decide(&desk, "101", "score = 50");
    grade(&desk, "").exits(1);
    decide(&desk, "101", "late_penalty = '0%'");
    grade(&desk, "").exits(0);
}

#[test]
fn without_a_record_a_files_own_date_is_not_used() {
    let desk = course("due = 2001-01-01T00:00:00Z\nlate_penalty = '10%'");
    desk.write("class/Ada/a.sh", RIGHT)
        .write("class/Bo/a.sh", RIGHT);
    let ran = grade(&desk, "");
    assert_eq!(
        scores(ran.exits(0).says("lateness is unknown for everyone")),
        [100.0, 100.0]
    );
}

#[test]
fn reveal_decides_which_hidden_cases_a_student_is_shown() {
    let desk = course("");
    for number in 10..40 {
        let secret = format!("secret{number}\n");
        desk.case(&format!("cases/echo/hidden/{number}"), &secret, &secret);
    }
    desk.write("class/Ada/a.sh", WRONG)
        .write("class/Bo/a.sh", RIGHT);
    for (reveal, shown) in [
        ("samples", 0),
        ("first-failure", 1),
        ("all", 30),
        ("samples", 0),
    ] {
        assign(&desk, &format!("reveal = '{reveal}'"));
        grade(&desk, "").exits(0);
        let feedback = desk.read_all("out/feedback");
        let seen = (10..40).filter(|it| feedback.contains(&format!("secret{it}")));
        assert_eq!(
            Vec::from_iter(seen),
            Vec::from_iter(10..10 + shown),
            "{reveal}"
        );
    }
}

#[test]
fn feedback_is_in_the_assignments_language_unless_a_flag_names_another() {
    let desk = course(&format!("{TERMS}\nfeedback_language = 'zh-TW'"));
    on_blackboard(&desk, "ada", "03-10-12-00-00", "a.sh");
    for (flags, line) in [
        ("", "echo：評測得 100 分，遲交 2 天扣 20% 後為 80 分"),
        (
            "--feedback-language zh-CN",
            "echo：评测得 100 分，迟交 2 天扣 20% 后为 80 分",
        ),
    ] {
        grade(&desk, flags).exits(0);
        assert!(desk.read("out/feedback/ada.txt").contains(line), "{line}");
    }
}

#[test]
fn shards_keep_their_penalties_and_must_share_a_deadline() {
    let desk = course(TERMS);
    on_blackboard(&desk, "ada", "03-10-12-00-00", "a.sh");
    on_blackboard(&desk, "bo", "03-09-12-00-00", "a.sh");
    let shard = |number| {
        desk.judge(&format!(
            "grade class -a hw1 --shard {number}/2 --out s{number}"
        ))
    };
    shard(1).exits(0);
    shard(2).exits(0);
    desk.judge("merge s1 s2 --out out").exits(0);
    let grades = desk.read("out/grades.csv");
    assert!(
        grades.contains("ada,ada,80,") && grades.contains("bo,bo,90,"),
        "{grades}"
    );
    assign(&desk, &TERMS.replace("03-08", "03-09"));
    shard(2).exits(0);
    desk.judge("merge s1 s2 --out out")
        .exits(2)
        .says("different deadlines");
}

#[test]
fn a_mistake_in_an_assignment_is_named_with_its_line() {
    let table = [
        ("due = 2026-03-08T23:59:00", "add the time zone"),
        ("due = 2026-03-08", "has no time of day"),
        ("due = '3/8/2026 23:59'", "is not a date and time"),
        ("late_penalty = '10%'", "add `due`"),
        ("late_penalty = 0.1", "write it like \"10%\""),
        ("reveal = 'sample'", "`samples`"),
    ];
    for (keys, cause) in table {
        grade(&course(keys), "")
            .exits(2)
            .says("runner.toml:3")
            .says(cause);
    }
    let desk = course("[assignments.hw2]\nproblems = ['echo', 'lab*']");
    desk.judge("grade class -a hw2 --out out")
        .exits(2)
        .says("runner.toml:4: no problem fits `lab*`");
    desk.judge("grade class -a hw3 --out out")
        .exits(2)
        .says("unknown assignment `hw3`");
    grade(&desk, "-p echo").exits(2).says("cannot be used with");
}

#[test]
fn the_folder_records_the_command_that_graded_into_it() {
    let desk = course("");
    desk.write("class/Ada/a.sh", RIGHT);
    desk.judge("grade class -a hw1 --out out").exits(0);
    let record: serde_json::Value =
        serde_json::from_str(&desk.read("out/.judge/command.json")).unwrap();
    assert_eq!(
        record["arguments"],
        serde_json::json!(["grade", "class", "-a", "hw1", "--out", "out"])
    );
    assert_eq!(
        record["folder"].as_str(),
        desk.path("").canonicalize().unwrap().to_str()
    );
}
