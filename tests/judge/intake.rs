//! Reading a class: layouts, archives, rosters, and which file is for which problem.

use crate::steady;
use crate::support::*;
use encoding_rs::{BIG5, GBK, UTF_8};
use insta::assert_snapshot;
use std::fs::File;

const WRONG: &str = "int main(void) { return 1 - 1; }";

const PRINTS_TWO: &str = "#include <stdio.h>\nint main(void) { puts(\"2\"); }";

/// A desk with `entries` in class.zip, and one case, which `ECHO` passes.
fn download(entries: &[(impl AsRef<[u8]>, impl AsRef<[u8]>)]) -> Desk {
    let desk = Desk::with_case("1", "1");
    desk.write("class.zip", zip(entries));
    desk
}

fn grade(desk: &Desk, flags: &str) -> Ran {
    desk.judge(&format!(
        "grade class.zip --cases t --out out --json - {flags}"
    ))
}

fn grade_with_roster(desk: &Desk, roster: &str) -> Ran {
    desk.write("roster.csv", roster);
    grade(desk, "--roster roster.csv")
}

#[test]
fn a_messy_moodle_download_loses_nobody() {
    let own_zip = zip(&[
        ("hw/main.c", ECHO),
        ("__MACOSX/hw/._main.c", "junk"),
        ("hw/.vscode/x.c", "junk"),
    ]);
    let entries: [(&str, &[u8]); 9] = [
        ("HW1/Ada Lin_1_assignsubmission_file/hw.zip", &own_zip),
        (
            "HW1/Ada Lin_1_assignsubmission_onlinetext/onlinetext.html",
            b"hello",
        ),
        (
            "HW1/Bo_2_assignsubmission_file_/main.c.txt",
            ECHO.as_bytes(),
        ),
        ("HW1/Bo_3_assignsubmission_file_main.c", WRONG.as_bytes()),
        ("HW1/Cy_4_assignsubmission_file/report.pdf", b"%PDF"),
        ("HW1/Di_5_assignsubmission_file/hw.rar", b"Rar!"),
        ("HW1/Ed_6_assignsubmission_file/a.c", ECHO.as_bytes()),
        ("HW1/Ed_6_assignsubmission_file/b.c", WRONG.as_bytes()),
        ("HW1/Flo_7_assignsubmission_file/hw.zip", b"PK cut short"),
    ];
    let desk = download(&entries);
    let ran = grade(&desk, "");
    assert_snapshot!(steady::text(&ran.exits(1).text));
    assert_eq!(
        ran.class(),
        [
            "Ada Lin AC 100",
            "Bo (2) AC 100",
            "Bo (3) WA 0",
            "Cy UNCLEAR null",
            "Di UNCLEAR null",
            "Ed UNCLEAR null",
            "Flo UNCLEAR null"
        ]
    );
    assert_eq!(desk.read("out/sources/Bo (2)/main.c"), ECHO);
    let feedback = File::open(desk.path("out/moodle-feedback.zip")).unwrap();
    let mut feedback = zip::ZipArchive::new(feedback).unwrap();
    let for_ada = "Ada Lin_1_assignsubmission_file_/feedback.txt";
    assert!(feedback.by_name(for_ada).is_ok());
}

#[test]
fn canvas_names_are_undone_and_its_export_is_filled_in() {
    let with_header = format!("#include \"util.h\"\n{ECHO}");
    let entries = [
        ("linada_LATE_101_9001_main-1.c", with_header.as_str()),
        ("linada_LATE_101_9002_util-2.h", ""),
        ("王小明_102_999_數獨.c", ECHO),
        ("王小明_102_1004_數獨-1.c", WRONG),
    ];
    let roster = "\
        Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),HW1 Sudoku (55),Current Score\n    \
        Points Possible,,,,,5,10,(read only)\n\
        \"Lin, Ada\",101,007,ada,A,4,,80\n\
        王小明,102,008,wang,A,3,,60\n\
        \"Rao, Dev\",103,009,dev,A,EX,7,70\n";
    let desk = download(&entries);

    // The folder `out` is named after neither column, and `hw1` after one.
    let unsure = grade_with_roster(&desk, roster);
    unsure.exits(1).says("--column");
    assert_eq!(
        unsure.class(),
        ["Lin, Ada AC 100", "王小明 WA 0", "Rao, Dev MISSING null"]
    );
    assert!(!desk.path("out/gradebook.csv").exists());

    let sure = desk.judge("grade class.zip --cases t --out hw1 --roster roster.csv");
    sure.exits(0).says("HW1 Sudoku (55)");
    let filled = "\
        Student,ID,SIS User ID,SIS Login ID,Section,HW1 Sudoku (55)\n    \
        Points Possible,,,,,10\n\
        \"Lin, Ada\",101,007,ada,A,10\n\
        王小明,102,008,wang,A,0\n\
        \"Rao, Dev\",103,009,dev,A,7\n";
    assert_eq!(desk.read("hw1/gradebook.csv"), filled);
    let late = "\"Lin, Ada\",007,100,100,100,AC,t: Canvas marks it as late\r\n";
    assert!(desk.read("hw1/grades.csv").contains(late));
}

#[test]
fn a_localised_moodle_worksheet_keeps_all_but_grade_and_feedback() {
    let roster = "\u{feff}識別碼,全名,成績,最高成績,最後修改的(得分),回饋評語\r\n\
                  參與者7,王小明,,\"12,5\",-,\r\n\
                  參與者8,王小明,,\"12,5\",-,kept\r\n";
    let desk = download(&[("王小明_7_assignsubmission_file/a.c", ECHO)]);
    assert_eq!(
        grade_with_roster(&desk, roster).exits(0).class(),
        ["王小明 (7) AC 100", "王小明 (8) MISSING null"]
    );
    let empty = r#"參與者7,王小明,,"12,5",-,"#;
    let filled = "參與者7,王小明,\"12,5\",\"12,5\",-,\
                  \"t: 100 of 100 points (accepted, 1 of 1 case passed).\"";
    assert_eq!(
        desk.read("out/gradebook.csv"),
        roster.replace(empty, filled)
    );
}

#[test]
fn blackboards_latest_attempt_counts_under_the_receipts_name() {
    let entries = [
        ("HW_1_b_01_attempt_2026-03-08-23-51-07_main.c", WRONG),
        ("HW_1_b_01_attempt_2026-03-09-01-00-00_final.c", ECHO),
        (
            "HW_1_b_01_attempt_2026-03-09-01-00-00.txt",
            "Name: Ada Lin (b_01)\r\nAssignment: HW_1",
        ),
        ("HW_1_c2_attempt_2026-03-08-10-00-00_main.c", WRONG),
    ];
    let ran = grade(&download(&entries), "");
    assert_eq!(ran.exits(0).class(), ["Ada Lin AC 100", "c2 WA 0"]);
    let notes = ran.submission()["notes"].to_string();
    assert!(notes.contains("latest of 2 attempts"), "{notes}");
}

#[test]
fn legacy_file_names_are_decoded_before_they_are_split() {
    for (encoding, names) in [
        (BIG5, ["王小明", "許功蓋"]),
        (GBK, ["张三", "王小明"]),
        (UTF_8, ["张三", "王小明"]),
    ] {
        let mut entries = Vec::new();
        for name in names {
            let path = format!("{name}\\main.c");
            entries.push((encoding.encode(&path).0.into_owned(), ECHO));
        }
        let ran = grade(&download(&entries), "");
        ran.says(&format!("names in {}", encoding.name()));
        assert_eq!(ran.class(), names.map(|name| format!("{name} AC 100")));
    }
}

#[test]
fn a_given_encoding_beats_the_guess() {
    let desk = download(&[(GBK.encode("王小明/main.c").0, ECHO)]);
    assert_eq!(grade(&desk, "--encoding big5").class(), ["卼苤隴 AC 100"]);
}

#[test]
fn hand_made_names_meet_the_roster_and_doubt_is_left_to_the_teacher() {
    let roster =
        "學號,姓名\n0411001,王小明\n411002,李四\n0411003,陳一\n0411004,陳一\n0411005,Ada Lin\n";
    let desk = download(&[
        ("0411001_王小明_hw1.c", ECHO),
        ("0411002.c", ECHO),
        ("陳一.c", ECHO),
        ("lin_ada/main.c", ECHO),
        ("zed.c", ECHO),
    ]);
    let ran = grade_with_roster(&desk, roster);
    assert_snapshot!(steady::text(&ran.exits(1).text));
    assert_eq!(
        ran.class(),
        [
            "王小明 AC 100",
            "李四 AC 100",
            "陳一 (0411003) UNCLEAR null",
            "陳一 (0411004) UNCLEAR null",
            "Ada Lin AC 100",
            "zed AC 100",
            "陳一 AC 100"
        ]
    );

    let decision = "[[override]]\nstudent = '陳一'\nroster = '0411004'\nreason = 'Asked.'";
    desk.write("out/overrides.toml", decision);
    assert_eq!(
        grade_with_roster(&desk, roster).class()[2..4],
        ["陳一 (0411003) MISSING null", "陳一 (0411004) AC 100"]
    );
}

#[test]
fn a_pattern_or_a_layout_can_be_given() {
    let entries = [
        ("hw-20-Ada-v9.c", WRONG),
        ("hw-20-Ada-v10.c", ECHO),
        ("hw-21-Bo-v1.c", WRONG),
    ];
    let pattern = r"--pattern '(?<id>\d\d)-(?<name>\w*)-v(?<attempt>\d*)'";
    let by_pattern = grade(&download(&entries), pattern);
    assert_eq!(by_pattern.class(), ["Ada AC 100", "Bo WA 0"]);

    let as_moodle = grade(&download(&entries), "--layout moodle");
    as_moodle.exits(2).says("fits the Moodle layout");
}

/// A download in which every one of these files is a right program.
fn right_programs(names: &[&str]) -> Desk {
    let entries: Vec<_> = names.iter().map(|name| (name, ECHO)).collect();
    download(&entries)
}

#[test]
fn a_lone_student_is_not_taken_for_a_wrapper() {
    for path in ["ada/main.c", "class/ada/src/main.c", "ada/hw.c"] {
        let ran = grade(&right_programs(&[path]), "");
        assert_eq!(ran.class(), ["ada AC 100"], "{path}");
    }
    let wrapped = grade(&right_programs(&["class/ada.c", "class/bo.c"]), "");
    assert_eq!(wrapped.class(), ["ada AC 100", "bo AC 100"]);
}

#[test]
fn hostile_archives_cost_only_their_own_student() {
    let mut nested = zip(&[("main.c", ECHO)]);
    for _ in 0..5 {
        nested = zip(&[("in.zip", nested)]);
    }
    let bomb = vec![b' '; 20 << 20];
    let deep = format!("deep/{}main.c", "d/".repeat(40));
    let entries: [(&str, &[u8]); 7] = [
        ("ada/main.c", ECHO.as_bytes()),
        ("../escaped.c", b"x"),
        ("bomb/main.c", &bomb),
        (&deep, ECHO.as_bytes()),
        ("link/main.c", b"link to ../t/1.out"),
        ("nest/hw.zip", &nested),
        ("slip/hw.zip", &zip(&[("../../../escaped.c", ECHO)])),
    ];
    let desk = download(&entries);
    let ran = grade(&desk, "");
    assert_snapshot!(steady::text(&ran.exits(1).text));
    assert_eq!(
        ran.class(),
        [
            "ada AC 100",
            "bomb UNCLEAR null",
            "deep UNCLEAR null",
            "link UNCLEAR null",
            "nest UNCLEAR null",
            "slip UNCLEAR null"
        ]
    );
    assert!(!desk.path("escaped.c").exists());
    assert!(!desk.path("out/escaped.c").exists());
}

#[test]
fn links_in_a_folder_are_not_followed_and_an_empty_folder_is_missing() {
    let desk = Desk::with_case("1", "1");
    desk.write("model.c", ECHO)
        .write("class/ada/main.c", ECHO)
        .write("class/bo/.DS_Store", "")
        .write("class/cy/.DS_Store", "");
    std::os::unix::fs::symlink(desk.path("model.c"), desk.path("class/bo/main.c")).unwrap();
    let ran = desk.judge("grade class --cases t --out out --json -");
    assert_eq!(
        ran.class(),
        ["ada AC 100", "bo UNCLEAR null", "cy MISSING null"]
    );
}

#[test]
fn files_meet_problems_by_name_and_then_by_samples() {
    let desk = Desk::workspace("files = ['*copy*']");
    desk.write("problems/two/problem.toml", "weight = 0.5")
        .case("cases/two/sample/1", "1", "2")
        .write("class/ada/Copy/main.c", ECHO)
        .write("class/ada/two/main.c", PRINTS_TWO)
        .write("class/bo/a.c", PRINTS_TWO)
        .write("class/bo/b.c", ECHO)
        .write("class/cy/copy.c", WRONG)
        .write("class/di/a.c", WRONG)
        .write("class/di/b.c", PRINTS_TWO);

    let ran = desk.judge("grade class -p echo -p two --out out --json -");
    let expected = [
        "ada AC 100",
        "ada AC 100",
        "bo AC 100",
        "bo AC 100",
        "cy WA 0",
        "cy MISSING null",
        "di MISSING null",
        "di AC 100",
    ];
    assert_eq!(ran.exits(0).class(), expected);
    assert_eq!(
        ran.json()["submissions"][2]["notes"][0],
        "b.c was matched to this problem because it passes its samples"
    );
    assert_snapshot!(desk.read("out/grades.csv"));

    let again = desk.judge("grade class -p echo -p two --out out");
    again.says("Ran 0 cases");
}

const BOTH: &str = "-p echo -p two";

/// One student's verdicts for `problems`, out of `echo`, `two` and `a`.
fn verdicts_of(files: &[(&str, &str)], problems: &str) -> Vec<String> {
    let desk = Desk::workspace("");
    desk.write("problems/two/problem.toml", "")
        .case("cases/two/sample/1", "1", "2")
        .write("problems/a/problem.toml", "")
        .case("cases/a/sample/1", "1", "a")
        .write_all("class", files)
        .write("class/zed/.keep", "");
    let ran = desk.judge(&format!("grade class {problems} --out out --json -"));
    let mut verdicts = Vec::new();
    for submission in ran.json()["submissions"].as_array().unwrap() {
        if submission["student"] != "zed" {
            verdicts.push(submission["verdict"].as_str().unwrap().to_owned());
        }
    }
    verdicts
}

#[test]
fn one_program_never_costs_another_its_grade() {
    for (other, content, verdict) in [
        ("s/two.c", "int mian( {", "CE"),
        ("s/two.pdf", "", "UNCLEAR"),
        ("s/report.pdf", "", "MISSING"),
    ] {
        let files = [("s/echo.c", ECHO), (other, content)];
        assert_eq!(verdicts_of(&files, BOTH), ["AC", verdict], "{other}");
    }
    let folders = [
        ("s/echo/main.c", ECHO),
        ("s/two/main.c", "int two(void); int main() { two(); }"),
        ("s/two/util.c", "int two(void) { oops }"),
    ];
    assert_eq!(verdicts_of(&folders, BOTH), ["AC", "CE"]);
}

#[test]
fn a_letter_in_a_files_name_does_not_name_a_problem() {
    let files = [("s/main.c", PRINTS_TWO)];
    assert_eq!(verdicts_of(&files, "-p a -p two"), ["MISSING", "AC"]);
}

#[test]
fn a_program_for_a_problem_that_is_not_being_graded_is_no_rival() {
    let files = [("s/echo.c", ECHO), ("s/two.c", PRINTS_TWO)];
    assert_eq!(verdicts_of(&files, "-p echo"), ["AC"]);
}

#[test]
fn a_program_that_may_be_an_older_version_is_left_to_the_teacher() {
    let mut files = vec![("s/echo_old.c", WRONG), ("s/final.c", ECHO)];
    assert_eq!(verdicts_of(&files, "-p echo"), ["UNCLEAR"]);
    files.push(("s/two.c", PRINTS_TWO));
    assert_eq!(verdicts_of(&files, BOTH), ["UNCLEAR", "AC"]);

    let uploads = [
        ("s_101_5001_main.c", ECHO),
        ("s_101_5002_main-1.c", PRINTS_TWO),
    ];
    assert_eq!(verdicts_of(&uploads, BOTH), ["UNCLEAR", "AC"]);
}

#[test]
fn a_python_program_that_another_imports_is_still_a_program() {
    if !has("python3") {
        return;
    }
    let echo = "def read(): return input()\nif __name__ == '__main__': print(read())";
    let sharing = [
        ("s/echo.py", echo),
        ("s/two.py", "from echo import read\nprint(2)"),
    ];
    assert_eq!(verdicts_of(&sharing, BOTH), ["AC", "AC"]);
    let tested = [("s/main.py", echo), ("s/test_main.py", "import main")];
    assert_eq!(verdicts_of(&tested, "-p echo"), ["AC"]);
}

#[test]
fn tangled_files_are_unclear_and_stop_nobody() {
    let mut entries: Vec<(String, Vec<u8>)> = vec![
        ("ada/main.c".into(), ECHO.into()),
        ("bo/2/a/m.c".into(), ECHO.into()),
        ("bo/a/m.c".into(), vec![]),
        ("bo/a.zip".into(), zip(&[("m.c", WRONG)])),
    ];
    for chain in ['a', 'b'] {
        for link in 0..100 {
            let source = format!("import {chain}{}", link + 1);
            entries.push((format!("cy/{chain}{link}.py"), source.into()));
        }
    }
    let ran = grade(&download(&entries), "");
    ran.says("(a0.py, b0.py)");
    assert_eq!(
        ran.class(),
        ["ada AC 100", "bo UNCLEAR null", "cy UNCLEAR null"]
    );
}

#[test]
fn dates_in_file_names_are_not_taken_for_canvas_numbers() {
    let desk = right_programs(&["ada_20260308_2351_main.c", "bob_20260308_2359_main.c"]);
    grade(&desk, "").exits(0).says("2 submissions in the plain");
}

#[test]
fn odd_names_neither_merge_nor_lose_students() {
    let table: [&[&str]; 3] = [
        &["#12 Ada/a.c", "Target/a.c", "Target/target/b.c"],
        &[
            ". Ada_1_assignsubmission_file/a.c",
            "Bo_2_assignsubmission_file/a.c",
        ],
        &["hw/ada.c", "hw/bob.c", "hw/index.html"],
    ];
    for names in table {
        let ran = grade(&right_programs(names), "");
        ran.exits(0).says("2 of 2 students graded");
    }
}

#[test]
fn a_name_within_a_longer_one_is_left_to_the_teacher() {
    let desk = right_programs(&["Maria Jose Garcia/a.c", "Ada Lin hw 1/a.c"]);
    let ran = grade_with_roster(&desk, "name\nJose Garcia\nAda Lin");
    assert_eq!(
        ran.exits(1).class(),
        [
            "Jose Garcia UNCLEAR null",
            "Ada Lin AC 100",
            "Maria Jose Garcia AC 100"
        ]
    );
}
