//! The gradebook, held to what each platform's import reads.

use crate::support::*;

const HALF: &str = "print(1)";
const WHOLE: &str = "print(input())";
const MOODLE: [&str; 2] = [
    "Ada Lin_11_assignsubmission_file/main.py",
    "Bo Wu_12_assignsubmission_file/main.py",
];
const CANVAS: [&str; 2] = ["linada_101_9001_main.py", "wubo_102_9002_main.py"];
const BLACKBOARD: [&str; 2] = [
    "HW1_ada_attempt_2026-03-08-23-51-07_main.py",
    "HW1_bo_attempt_2026-03-08-23-51-07_main.py",
];
const WORKSHEET: &str = "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,\
                         Last modified (submission),Last modified (grade),Feedback comments";
const CANVAS_PEOPLE: &str = "Student,ID,SIS User ID,SIS Login ID,Section";

/// Ada earns 100 in the problem `sum`, and Bo 50.
fn class([ada, bo]: [&str; 2]) -> Desk {
    let desk = Desk::new();
    let cases = [("1.in", "1"), ("1.out", "1"), ("2.in", "2"), ("2.out", "2")];
    desk.write_all("sum", &cases);
    desk.write_all("download", &[(ada, WHOLE), (bo, HALF)]);
    desk
}

fn grade(desk: &Desk, roster: impl AsRef<[u8]>, flags: &str) -> Ran {
    desk.write("roster.csv", roster);
    desk.judge(&format!(
        "grade download --cases sum --roster roster.csv {flags}"
    ))
}

/// The cells below a heading of hw1/gradebook.csv, whose rows must be equally long.
fn column(desk: &Desk, heading: &str) -> Vec<String> {
    let file = desk.read("hw1/gradebook.csv");
    let mut reader = csv::Reader::from_reader(file.as_bytes());
    let place = reader
        .headers()
        .unwrap()
        .iter()
        .position(|it| it == heading);
    let rows = reader.records();
    rows.map(|row| row.unwrap()[place.unwrap()].to_owned())
        .collect()
}

/// Each student's cells start at the grade.
fn worksheet(ada: &str, bo: &str) -> String {
    format!("{WORKSHEET}\nParticipant 11,Ada Lin,x,{ada}\nParticipant 12,Bo Wu,x,{bo}\n")
}

/// Each argument is the cells after the section.
fn canvas(titles: &str, points: &str, ada: &str, bo: &str) -> String {
    format!(
        "{CANVAS_PEOPLE},{titles}\n    Points Possible,,,,,{points}\n\
         \"Lin, Ada\",101,B1,ada,S,{ada}\n\"Wu, Bo\",102,B2,bo,S,{bo}\n"
    )
}

#[test]
fn a_worksheet_in_any_language_is_scaled_and_has_its_comments() {
    let sites = [
        (
            "标识符,全名,状态,成绩,最高分,可以更改,提交于,评分于,反馈评语",
            "参与者",
            "10.00",
            ["10", "5"],
        ),
        (
            "ID,Name,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet,Kommentar",
            "Teilnehmer/in",
            "\"10,00\"",
            ["10,00", "5,00"],
        ),
        (
            "Код,Имя,Статус,Оценка,Максимум,Можно,Ответ,Оценено,Отзыв",
            "Участник ",
            "5",
            ["5", "2.5"],
        ),
    ];
    let desk = class(MOODLE);
    for (header, word, maximum, grades) in sites {
        let roster = format!(
            "{header}\n{word}11,Ada Lin,x,,{maximum},y,\"8.3.2026, 23:51\",-,\n\
             {word}12,Bo Wu,x,,{maximum},y,-,-,\n"
        );
        let headings: Vec<&str> = header.split(',').collect();
        grade(&desk, &roster, "--out hw1")
            .exits(0)
            .says("for 2 of 2 students");
        assert_eq!(column(&desk, headings[3]), grades);
        assert!(column(&desk, headings[8])[1].starts_with("sum: 50 of 100 points"));
    }
}

#[test]
fn a_worksheet_that_excel_saved_goes_back_as_moodle_reads_it() {
    let desk = class(MOODLE);
    let roster = worksheet(",10,Yes,-,-,,,", ",10,Yes,-,-") + ",,,\nTotal,2\n";
    grade(&desk, roster.replace(',', ";"), "--out hw1")
        .exits(0)
        .says("the column \"Grade\" is filled in, out of 10, for 2 of 2 students\n")
        .says("tick")
        .says("Allow updating records that have been modified more recently");
    assert_eq!(column(&desk, "Grade"), ["10", "5"]);
}

#[test]
fn a_scale_takes_no_points_and_no_earlier_gradebook_is_left() {
    let desk = class(MOODLE);
    grade(
        &desk,
        worksheet(",10,Yes,-,-,", ",10,Yes,-,-,"),
        "--out hw1",
    )
    .exits(0);
    let scale = "\"1\n2\n3\",Yes,-,-,";
    let roster = worksheet(&format!(",{scale}"), &format!("2,{scale}"));
    grade(&desk, roster.replace("Maximum grade", "Skala"), "--out hw1")
        .exits(1)
        .says("graded on a scale (1, 2, 3)");
    assert!(!desk.path("hw1/gradebook.csv").exists());
}

#[test]
fn the_teachers_comments_stay_and_the_judges_are_renewed() {
    let desk = class(MOODLE);
    let earlier = "Late. sum: 0 of 100 points (compile error). See me.";
    let roster = worksheet(",10,Yes,-,-,Well done", &format!("0,10,Yes,-,-,{earlier}"));
    grade(&desk, roster, "--out hw1")
        .exits(0)
        .says("in place of 1 other grade")
        .says("Ada Lin  your feedback comment stays");
    let renewed = "Late. sum: 50 of 100 points (wrong answer, 1 of 2 cases passed). See me.";
    assert_eq!(column(&desk, "Feedback comments"), ["Well done", renewed]);

    let uploaded = desk.read("hw1/gradebook.csv");
    grade(&desk, &uploaded, "--out hw1").never_says("in place of");
    assert_eq!(desk.read("hw1/gradebook.csv"), uploaded);
}

#[test]
fn a_grade_that_moodle_will_skip_is_named() {
    let desk = class(MOODLE);
    let roster = worksheet(",10,Yes,-,-,", ",10,No,-,-,");
    grade(&desk, &roster, "--out hw1")
        .exits(1)
        .says("Bo Wu  Moodle says that the grade cannot be changed");
    let roster = worksheet(",10,Yes,-,-,", "5.00,10,No,-,-,");
    grade(&desk, &roster, "--out hw1").exits(0);
    let bonus = "[[override]]\nstudent = \"Ada Lin\"\nscore = 110\nreason = \"Bonus\"";
    desk.write("hw1/overrides.toml", bonus);
    grade(&desk, &roster, "--out hw1")
        .exits(1)
        .says("Ada Lin  Moodle skips a grade over");
}

#[test]
fn canvas_gets_only_this_assignment_and_an_excuse_stays() {
    let desk = class(CANVAS);
    let roster = canvas(
        "Notes,HW1 (55),HW2 (56),Final Score,Override Score",
        ",10.00,10.00,(read only),",
        "shy,,7.00,70,75",
        ",EX,8.00,80,",
    );
    grade(&desk, roster, "--out hw1")
        .exits(0)
        .says("\"HW1 (55)\" is filled in, out of 10, for 1 of 2 students")
        .says("Wu, Bo  excused");
    let expected = canvas("HW1 (55)", "10.00", "10", "EX");
    assert_eq!(desk.read("hw1/gradebook.csv"), expected);
}

#[test]
fn canvas_is_scaled_to_its_points_whatever_rows_surround_them() {
    let desk = class(CANVAS);
    let roster = canvas("HW1 (55)", "10.00", "", "");
    let clean = canvas("HW1 (55)", "10.00", "10", "5");
    let test_student = "\"Student, Test\",999,,abc,S,5.00\n\"Lin";
    let variants = [
        (
            roster.replace("\"Lin", test_student),
            clean.replace("\"Lin", test_student),
        ),
        (roster.replace("\"Lin", ",,,,,\n\"Lin"), clean.clone()),
        (
            roster.replace("    P", ",,,,,Manual Posting\n    P"),
            clean.clone(),
        ),
        (
            roster.clone() + "Average,n/a,,,,7\nTotal,2\n",
            clean.clone(),
        ),
        (
            roster
                .replace("Student,", "學生,")
                .replace("    Points Possible", "滿分"),
            clean.replace("    P", "P"),
        ),
        (
            canvas("HW1 (55)", "\"1,000.00\"", "", ""),
            canvas("HW1 (55)", "\"1,000.00\"", "1000", "500"),
        ),
    ];
    for (roster, expected) in variants {
        grade(&desk, roster, "--out hw1")
            .exits(0)
            .says("for 2 of 2 students");
        assert_eq!(desk.read("hw1/gradebook.csv"), expected);
    }
}

#[test]
fn what_canvas_cannot_take_is_left_to_the_teacher() {
    let desk = class(CANVAS);
    let rosters = [
        (canvas("HW1 (55)", "0.00", "", ""), "is out of 0"),
        (canvas("HW1 (55)", "", "", ""), "not scaled"),
        (canvas("HW1 (55)", "10", "", "N/A"), "Wu, Bo  N/A"),
    ];
    for (roster, cause) in rosters {
        grade(&desk, roster, "--out hw1").exits(1).says(cause);
    }
}

#[test]
fn an_export_whose_columns_were_moved_is_not_passed_off_as_scaled() {
    let desk = class(["B1/main.py", "B2/main.py"]);
    let rosters = [
        "Student,ID,HW1 (55),SIS User ID\nPoints Possible,,10,\nAda,101,,B1\nBo,102,,B2",
        "HW1 [Total Pts: 10 Score] |12,Username\n,B1\n,B2",
    ];
    for roster in rosters {
        grade(&desk, roster, "--out hw1")
            .exits(1)
            .says("not scaled");
    }
}

#[test]
fn canvas_takes_an_assignment_without_a_number_or_titled_like_a_total() {
    let desk = class(CANVAS);
    for (title, uploaded) in [("HW1", "HW1"), ("Final Grade (55)", "Final_Grade (55)")] {
        grade(&desk, canvas(title, "20", "", ""), "--out hw1").exits(0);
        assert_eq!(column(&desk, uploaded), ["20", "20", "10"]);
    }
}

#[test]
fn a_backslash_in_a_worksheet_cannot_hide_the_end_of_its_cell() {
    let desk = class(MOODLE);
    let roster = worksheet(r#",10,Yes,-,-,"Use \"", not \""#, ",10,Yes,-,-,");
    grade(&desk, roster, "--out hw1").exits(0);
    assert_eq!(column(&desk, "Feedback comments")[0], r#"Use \ ", not \ "#);
}

#[test]
fn another_assignments_column_is_filled_only_when_named() {
    let desk = class(CANVAS);
    let others = [
        canvas("Quiz 1 (7)", "10", "4", ""),
        canvas("HW 2 (7)", "10", "", ""),
        canvas("Summary (7),HW 10 (8)", "10,10", ",", ","),
        canvas("Quiz: sum (7),Essay (8)", "10,10", "4,", ","),
        canvas("HW1 Written (7),Essay (8)", "10,10", "4,", ","),
        canvas("HW1 Written (7),Homework 1 Code (8)", "10,10", ",", ","),
        canvas("Pre-HW 1 Quiz (7),Sum of two (8)", "10,10", ",", ","),
    ];
    for roster in others {
        grade(&desk, &roster, "--out hw1").exits(1).says("--column");
        assert!(!desk.path("hw1/gradebook.csv").exists(), "{roster}");
    }
    let quiz = canvas("Quiz 1 (7)", "10", "4", "");
    grade(&desk, quiz, "--out hw1 --column quiz").exits(0);
    assert_eq!(column(&desk, "Quiz 1 (7)"), ["10", "10", "5"]);

    let alike = canvas("HW 1 redo (7),HW 01 (8)", "10,20", "1,2", ",");
    grade(&desk, alike, "--out hw1").exits(0);
    assert_eq!(column(&desk, "HW 01 (8)"), ["20", "20", "10"]);
}

#[test]
fn no_grade_goes_into_a_column_that_is_not_for_grades() {
    let desk = class(CANVAS);
    let plain = "id,name,quiz\nB1,Ada Lin,\n".to_owned();
    let export = canvas("HW1 (55),Final Score", "10,(read only)", ",", ",");
    let moodle = worksheet(",10,Yes,-,-,", ",10,Yes,-,-,");
    let attempts = [
        (&plain, "id"),
        (&plain, "nam"),
        (&export, "Section"),
        (&export, "'Final Score'"),
        (&moodle, "'Maximum grade'"),
    ];
    for (roster, name) in attempts {
        let flags = format!("--out hw1 --column {name}");
        grade(&desk, roster, &flags).exits(2).says("--column");
    }
}

#[test]
fn blackboard_gets_one_column_with_every_cell_quoted() {
    let desk = class(BLACKBOARD);
    let sites = [
        (
            "Last Name\tFirst Name\tUsername",
            "Total Pts",
            "up to",
            "Score",
        ),
        (
            "Apellidos\tNombre\tNombre de usuario",
            "Puntos totales",
            "hasta",
            "Puntuación",
        ),
    ];
    for (people, points, up_to, score) in sites {
        let title = format!("Sums [{points}: 10 {score}] |12");
        let roster = format!(
            "{people}\tTotal [{points}: {up_to} 90 {score}] |11\t{title}\tFeedback\r\n\
             Lin\tAda\tada\t80\tNeeds Grading\tHi\r\nWu\tBo\tbo\t70\t\t\r\n\
             Ho\tCy\tcho_previewuser\t\t3\t\r\n"
        );
        grade(&desk, utf16(&roster), "--out hw1")
            .exits(0)
            .says("Blackboard roster");
        let expected = format!(
            "\u{feff}\"{}\",\"{title}\"\r\n\"Lin\",\"Ada\",\"ada\",\"10\"\r\n\
             \"Wu\",\"Bo\",\"bo\",\"5\"\r\n",
            people.replace('\t', "\",\"")
        );
        assert_eq!(desk.read("hw1/gradebook.csv"), expected);
    }
    let percent = "Username,HW1 [Total Pts: 10 Percentage] |12\nada,\nbo,";
    grade(&desk, percent, "--out hw1")
        .exits(1)
        .says("primary display");
}

#[test]
fn a_grade_that_stays_from_before_is_named() {
    let desk = class(["B1/main.py", "B2/main.py"]);
    let roster = "id,name,score\nB1,Ada,3\nB2,Bo,50\nB3,Cy,90\nTotal,,143\n";
    grade(&desk, roster, "--out hw1")
        .exits(0)
        .says("out of 100, for 2 of 3 students, in place of 1 other grade")
        .says("Cy  no total here");
    assert_eq!(column(&desk, "score"), ["100", "50", "90", "143"]);
}

#[test]
fn shards_merge_into_the_gradebook_of_one_run() {
    let blackboard = "Username,Quiz [Total Pts: 5 Score] |1,HW1 [Total Pts: 10 Score] |2\n\
                      ada,1,\nbo,2,";
    let classes = [
        (MOODLE, worksheet(",10,Yes,-,-,Good", ",10,Yes,-,-,")),
        (CANVAS, canvas("Quiz (7),HW1 (8)", "5,10", "1,", "2,EX")),
        (BLACKBOARD, blackboard.into()),
    ];
    for (files, roster) in classes {
        let desk = class(files);
        grade(&desk, &roster, "--out hw1").exits(0);
        grade(&desk, &roster, "--shard 1/2 --out a").exits(0);
        grade(&desk, &roster, "--shard 2/2 --out b").exits(0);
        desk.judge("merge a b --out merged/hw1")
            .exits(0)
            .says("out of 10");
        assert_eq!(
            desk.read("merged/hw1/gradebook.csv"),
            desk.read("hw1/gradebook.csv")
        );
    }
}

#[test]
fn a_longer_title_is_filled_while_it_is_empty_or_if_it_names_the_problem_too() {
    let desk = class(CANVAS);
    for (title, grade_before) in [("HW1: Adding (7)", ""), ("Homework 1: Sum (7)", "3")] {
        let roster = canvas(&format!("{title},Quiz 1 (8)"), "10,10", grade_before, "");
        grade(&desk, roster, "--out hw1").exits(0);
        assert_eq!(column(&desk, title), ["10", "10", "5"]);
    }
}

#[test]
fn blackboards_download_says_which_assignment_it_is() {
    let desk = class(BLACKBOARD);
    let [hw1, hw2] = [1, 2].map(|it| format!("HW{it} [Total Pts: 10 Score] |{it}"));
    let both = format!("Username,{hw1},{hw2}\nada,3,4\nbo,,");
    for roster in [&both, &format!("Username,{hw2}\nada,\nbo,")] {
        grade(&desk, roster, "--out hw2")
            .exits(1)
            .says("the download is that of HW1");
    }
    grade(&desk, &both, "--out graded")
        .exits(0)
        .says(&format!("\"{hw1}\" is filled in"));
}

#[test]
fn a_plain_list_takes_the_grades_in_the_assignments_own_column() {
    let desk = class(["B1/main.py", "B2/main.py"]);
    let lists = [
        ("id,Grade,HW1,HW2\nB1,10,,\nB2,11,,", "HW1", "Grade"),
        ("id,成績,HW1成績\nB1,10,\nB2,11,", "HW1成績", "成績"),
        ("id,Grade\nB1,10\nB2,11", "Score", "Grade"),
    ];
    for (roster, filled, kept) in lists {
        grade(&desk, roster, "--out hw1").exits(0);
        assert_eq!(column(&desk, filled), ["100", "50"]);
        assert_eq!(column(&desk, kept), ["10", "11"]);
    }
    grade(&desk, "id,score,HW1 code\nB1,70,\nB2,80,", "--out hw1")
        .exits(1)
        .says("--column");
}

#[test]
fn moodles_export_of_a_whole_course_is_not_passed_off_as_scaled() {
    let desk = class(["B1/main.py", "B2/main.py"]);
    let exports = [
        "ID number,Assignment: HW1 (Real)\nB1,-\nB2,-",
        "学号,作业: HW1 (实得分),最后下载\nB1,-,1773000000\nB2,-,1773000000",
    ];
    for roster in exports {
        grade(&desk, roster, "--out hw1 --column HW1")
            .exits(1)
            .says("the assignment's grading worksheet");
    }
}

#[test]
fn blackboards_letters_take_no_points_even_when_named() {
    let desk = class(BLACKBOARD);
    for display in ["Letter", "Complete/Incomplete", "Text"] {
        let roster = format!("Username,HW1 [Total Pts: 10 {display}] |12\nada,\nbo,");
        grade(&desk, roster, "--out hw1 --column HW1")
            .exits(1)
            .says("primary display");
    }
}

#[test]
fn work_that_the_export_has_and_the_download_lacks_is_unclear() {
    let date = "\"8 March 2026, 11:55 PM\"";
    let with_cy = |status: &str, grade: &str, date: &str| {
        let others = worksheet(",10,Yes,-,-,", ",10,Yes,-,-,");
        format!("{others}Participant 13,Cy Ho,{status},{grade},10,Yes,{date},-,\n")
    };
    let blackboard = "Username,Quiz [Total Pts: 5 Score] |1,HW1 [Total Pts: 10 Score] |2\n\
                      ada,,Needs Grading\nbo,,Needs Grading\ncy,";
    let table = [
        (MOODLE, with_cy("Submitted for grading", "", date), 1),
        (MOODLE, with_cy("Zur Bewertung abgegeben", "", date), 1),
        (MOODLE, with_cy("Submitted for grading", "7", date), 0),
        (MOODLE, with_cy("No submission", "", date), 0),
        (MOODLE, with_cy("Keine Abgabe", "", "-"), 0),
        (BLACKBOARD, format!("{blackboard},Needs Grading"), 1),
        (BLACKBOARD, format!("{blackboard}Needs Grading,"), 0),
    ];
    for (files, roster, status) in table {
        let ran = grade(&class(files), &roster, "--out hw1 --json -");
        let verdict = if status == 0 { "MISSING" } else { "UNCLEAR" };
        assert!(ran.exits(status).class()[2].contains(verdict), "{roster}");
    }
}

#[test]
fn a_grade_for_work_that_turns_out_to_be_anothers_is_left_to_the_teacher() {
    let desk = class(["B1/main.py", "B2/main.py"]);
    let moved = "[[override]]\nstudent = 'B1'\nroster = 'B3'\nreason = 'A slip'\n";
    desk.write("hw1/overrides.toml", moved);
    grade(&desk, "id,score\nB1,\nB2,\nB3,", "--out hw1").exits(0);
    grade(&desk, "id,score\nB1,100\nB2,\nB3,", "--out hw1")
        .exits(1)
        .says("B1  an override gives their work to someone else");
}
