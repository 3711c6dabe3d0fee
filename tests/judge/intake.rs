//! Reading a class: layouts, archives, rosters, and which file is for which problem.

use crate::support::*;
use encoding_rs::{BIG5, GBK};

const WRONG: &str = "int main(void) {}";

fn grade_zip<N: AsRef<[u8]>, C: AsRef<[u8]>>(
    entries: &[(N, C)],
    roster: &str,
    flags: &str,
) -> (Ran, Desk) {
    let desk = Desk::with_case("1", "1");
    desk.write("class.zip", zip(entries))
        .write("roster.csv", roster);
    let roster = if roster.is_empty() {
        ""
    } else {
        "--roster roster.csv"
    };
    (
        desk.judge(&format!(
            "grade class.zip --cases t --out out --json - {roster} {flags}"
        )),
        desk,
    )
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
    let (ran, desk) = grade_zip(&entries, "", "");
    ran.exits(1)
        .says("Moodle layout")
        .says("report.pdf is not source code")
        .says("only .zip")
        .says("(a.c, b.c)");
    let unclear = ["Cy", "Di", "Ed", "Flo"].map(|name| format!("{name} UNCLEAR null"));
    assert_eq!(
        ran.class(),
        [
            &["Ada Lin AC 100", "Bo (2) AC 100", "Bo (3) WA 0"].map(String::from)[..],
            &unclear
        ]
        .concat()
    );
    assert_eq!(desk.read("out/sources/Bo (2)/main.c"), ECHO);
    let feedback =
        zip::ZipArchive::new(std::fs::File::open(desk.path("out/moodle-feedback.zip")).unwrap())
            .unwrap();
    assert!(
        feedback
            .index_for_name("Ada Lin_1_assignsubmission_file_/feedback.txt")
            .is_some()
    );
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
    let roster = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),HW1 Sudoku (55),Current Score\n    Points Possible,,,,,5,10,(read only)\n\
                  \"Lin, Ada\",101,007,ada,A,4,,80\n王小明,102,008,wang,A,3,,60\n\"Rao, Dev\",103,009,dev,A,EX,7,70\n";
    let (ran, desk) = grade_zip(&entries, roster, "");
    assert_eq!(
        ran.exits(1).says("--column").class(),
        ["Lin, Ada AC 100", "王小明 WA 0", "Rao, Dev MISSING null"]
    );
    assert!(!desk.path("out/gradebook.csv").exists());
    desk.judge("grade class.zip --cases t --out hw1 --roster roster.csv")
        .exits(0)
        .says("HW1 Sudoku (55)");
    assert_eq!(
        desk.read("hw1/gradebook.csv"),
        roster
            .replace("4,,80", "4,10,80")
            .replace("3,,60", "3,0,60")
    );
    assert!(
        desk.read("hw1/grades.csv")
            .contains("\"Lin, Ada\",007,100,100,100,AC,t: Canvas marks it as late\r\n")
    );
}

#[test]
fn a_localised_moodle_worksheet_keeps_all_but_grade_and_feedback() {
    let roster = "\u{feff}識別碼,全名,成績,最高成績,最後修改的(得分),回饋評語\r\n參與者7,王小明,,\"12,5\",-,\r\n參與者8,王小明,,\"12,5\",-,kept\r\n";
    let (ran, desk) = grade_zip(&[("王小明_7_assignsubmission_file/a.c", ECHO)], roster, "");
    assert_eq!(
        ran.exits(0).class(),
        ["王小明 (7) AC 100", "王小明 (8) MISSING null"]
    );
    let filled = "參與者7,王小明,\"12,5\",\"12,5\",-,\"t: 100 of 100 points (accepted, 1 of 1 case passed).\"";
    assert_eq!(
        desk.read("out/gradebook.csv"),
        roster.replace("參與者7,王小明,,\"12,5\",-,", filled)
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
    let (ran, _) = grade_zip(&entries, "", "");
    assert_eq!(ran.exits(0).class(), ["Ada Lin AC 100", "c2 WA 0"]);
    let notes = ran.submission()["notes"].to_string();
    assert!(notes.contains("latest of 2 attempts"), "{notes}");
}

#[test]
fn legacy_file_names_are_decoded_before_they_are_split() {
    for (encoding, names) in [
        (BIG5, ["王小明", "許功蓋"]),
        (GBK, ["张三", "王小明"]),
        (encoding_rs::UTF_8, ["张三", "王小明"]),
    ] {
        let entries = names.map(|name| {
            (
                encoding.encode(&format!("{name}\\main.c")).0.into_owned(),
                ECHO,
            )
        });
        let (ran, _) = grade_zip(&entries, "", "");
        assert_eq!(
            ran.says(&format!("names in {}", encoding.name())).class(),
            names.map(|name| format!("{name} AC 100"))
        );
    }
    let entry = (GBK.encode("王小明/main.c").0, ECHO);
    assert_eq!(
        grade_zip(&[entry], "", "--encoding big5").0.class(),
        ["卼苤隴 AC 100"]
    );
}

#[test]
fn hand_made_names_meet_the_roster_and_doubt_is_left_to_the_teacher() {
    let roster =
        "學號,姓名\n0411001,王小明\n411002,李四\n0411003,陳一\n0411004,陳一\n0411005,Ada Lin\n";
    let entries = [
        ("0411001_王小明_hw1.c", ECHO),
        ("0411002.c", ECHO),
        ("陳一.c", ECHO),
        ("lin_ada/main.c", ECHO),
        ("zed.c", ECHO),
    ];
    let (ran, desk) = grade_zip(&entries, roster, "");
    ran.exits(1)
        .says("could be 陳一 (0411003) or 陳一 (0411004)")
        .says("zed  not on the roster");
    let doubted = ["陳一 (0411003) UNCLEAR null", "陳一 (0411004) UNCLEAR null"];
    assert_eq!(
        ran.class(),
        [
            "王小明 AC 100",
            "李四 AC 100",
            doubted[0],
            doubted[1],
            "Ada Lin AC 100",
            "zed AC 100",
            "陳一 AC 100"
        ]
    );
    desk.write(
        "out/overrides.toml",
        "[[override]]\nstudent = '陳一'\nroster = '0411004'\nreason = 'Asked.'",
    );
    let again = desk
        .judge("grade class.zip --cases t --out out --json - --roster roster.csv")
        .class();
    assert_eq!(
        again[2..4],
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
    let (ran, _) = grade_zip(
        &entries,
        "",
        r"--pattern '(?<id>\d\d)-(?<name>\w*)-v(?<attempt>\d*)'",
    );
    assert_eq!(ran.class(), ["Ada AC 100", "Bo WA 0"]);
    grade_zip(&entries, "", "--layout moodle")
        .0
        .exits(2)
        .says("fits the Moodle layout");
}

#[test]
fn a_lone_student_is_not_taken_for_a_wrapper() {
    for path in ["ada/main.c", "class/ada/src/main.c", "ada/hw.c"] {
        assert_eq!(
            grade_zip(&[(path, ECHO)], "", "").0.class(),
            ["ada AC 100"],
            "{path}"
        );
    }
    assert_eq!(
        grade_zip(&[("class/ada.c", ECHO), ("class/bo.c", ECHO)], "", "")
            .0
            .class(),
        ["ada AC 100", "bo AC 100"]
    );
}

#[test]
fn hostile_archives_cost_only_their_own_student() {
    let nested = (0..5).fold(zip(&[("main.c", ECHO)]), |inner, _| {
        zip(&[("in.zip", inner)])
    });
    let (bomb, deep) = (
        vec![b' '; 20 << 20],
        format!("deep/{}main.c", "d/".repeat(40)),
    );
    let entries: [(&str, &[u8]); 7] = [
        ("ada/main.c", ECHO.as_bytes()),
        ("../escaped.c", b"x"),
        ("bomb/main.c", &bomb),
        (&deep, ECHO.as_bytes()),
        ("link/main.c", b"link to ../t/1.out"),
        ("nest/hw.zip", &nested),
        ("slip/hw.zip", &zip(&[("../../../escaped.c", ECHO)])),
    ];
    let (ran, desk) = grade_zip(&entries, "", "");
    ran.exits(1)
        .says("over the limit of 8 MiB")
        .says("32 levels")
        .says("links are not followed")
        .says("3 archives")
        .says("leads outside");
    assert_eq!(ran.class()[0], "ada AC 100");
    assert_eq!(
        ran.class()
            .iter()
            .filter(|line| line.ends_with("UNCLEAR null"))
            .count(),
        5
    );
    assert!(!desk.path("escaped.c").exists() && !desk.path("out/escaped.c").exists());
}

#[test]
fn links_in_a_folder_are_not_followed_and_an_empty_folder_is_missing() {
    let desk = Desk::with_case("1", "1");
    desk.write("model.c", ECHO)
        .write("class/ada/main.c", ECHO)
        .write("class/bo/.DS_Store", "")
        .write("class/cy/.DS_Store", "");
    std::os::unix::fs::symlink(desk.path("model.c"), desk.path("class/bo/main.c")).unwrap();
    assert_eq!(
        desk.judge("grade class --cases t --out out --json -")
            .class(),
        ["ada AC 100", "bo UNCLEAR null", "cy MISSING null"]
    );
}

#[test]
fn files_meet_problems_by_name_and_then_by_samples() {
    let desk = Desk::workspace("files = ['*copy*']");
    desk.write("problems/two/problem.toml", "weight = 0.5")
        .case("cases/two/sample/1", "1", "2");
    let two = c(r#"puts("2");"#);
    desk.write("class/ada/Copy/main.c", ECHO)
        .write("class/ada/two/main.c", &two);
    desk.write("class/bo/a.c", &two).write("class/bo/b.c", ECHO);
    desk.write("class/cy/copy.c", WRONG)
        .write("class/di/a.c", WRONG)
        .write("class/di/b.c", &two);
    let ran = desk.judge("grade class -p echo -p two --out out --json -");
    let expected = [
        "ada AC 100",
        "ada AC 100",
        "bo AC 100",
        "bo AC 100",
        "cy WA 0",
        "cy MISSING null",
        "di UNCLEAR null",
        "di AC 100",
    ];
    assert_eq!(ran.exits(1).class(), expected);
    assert_eq!(
        ran.json()["submissions"][2]["notes"][0],
        "b.c was matched to this problem because it passes its samples"
    );
    let grades = desk.read("out/grades.csv");
    assert!(
        ["\nada,,150,150,", "\ncy,,0,150,", "\ndi,,,150,"]
            .iter()
            .all(|row| grades.contains(row)),
        "{grades}"
    );
    desk.judge("grade class -p echo -p two --out out")
        .says("Ran 0 cases");
}

/// `echo` and `two`, with the files of one student.
fn verdicts_of(files: &[(&str, &str)], problems: &str) -> String {
    let desk = Desk::workspace("");
    desk.write("problems/two/problem.toml", "")
        .case("cases/two/sample/1", "1", "2");
    desk.write("problems/a/problem.toml", "")
        .case("cases/a/sample/1", "1", "a");
    files
        .iter()
        .for_each(|(name, text)| _ = desk.write(&format!("class/{name}"), text));
    let class = desk
        .write("class/zed/.keep", "")
        .judge(&format!("grade class {problems} --out out --json -"))
        .class();
    class
        .iter()
        .filter(|line| !line.starts_with("zed"))
        .map(|line| line.split(' ').nth(1).unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn one_program_never_costs_another_its_grade() {
    let (two, both) = (c(r#"puts("2");"#), "-p echo -p two");
    type Files<'a> = &'a [(&'a str, &'a str)];
    let table: [(Files, &str, &str); 9] = [
        (
            &[("s/echo.c", ECHO), ("s/two.c", "int mian( {")],
            both,
            "AC CE",
        ),
        (&[("s/echo.c", ECHO), ("s/two.pdf", "")], both, "AC UNCLEAR"),
        (
            &[("s/echo.c", ECHO), ("s/report.pdf", "")],
            both,
            "AC MISSING",
        ),
        (&[("s/main.c", &two)], "-p a -p two", "MISSING AC"),
        (
            &[("s/echo_old.c", WRONG), ("s/final.c", ECHO)],
            "-p echo",
            "UNCLEAR",
        ),
        (
            &[
                ("s/echo_old.c", WRONG),
                ("s/final.c", ECHO),
                ("s/two.c", &two),
            ],
            both,
            "UNCLEAR AC",
        ),
        (&[("s/echo.c", ECHO), ("s/two.c", &two)], "-p echo", "AC"),
        (
            &[("s_101_5001_main.c", ECHO), ("s_101_5002_main-1.c", &two)],
            both,
            "UNCLEAR AC",
        ),
        (
            &[
                ("s/echo/main.c", ECHO),
                ("s/two/main.c", &two),
                ("s/two/util.c", "oops"),
            ],
            both,
            "AC CE",
        ),
    ];
    for (files, problems, verdicts) in table {
        assert_eq!(
            verdicts_of(files, problems),
            verdicts,
            "{:?}",
            files.iter().map(|(name, _)| name).collect::<Vec<_>>()
        );
    }
    if has("python3") {
        let echo = "def read(): return input()\nif __name__ == '__main__': print(read())";
        assert_eq!(
            verdicts_of(
                &[
                    ("s/echo.py", echo),
                    ("s/two.py", "from echo import read\nprint(2)")
                ],
                both
            ),
            "AC AC"
        );
        assert_eq!(
            verdicts_of(
                &[("s/main.py", echo), ("s/test_main.py", "import main")],
                "-p echo"
            ),
            "AC"
        );
    }
}

#[test]
fn tangled_files_are_unclear_and_stop_nobody() {
    let mut entries = vec![("ada/main.c".to_owned(), ECHO.as_bytes().to_vec())];
    entries.extend(
        [
            ("bo/2/a/m.c", ECHO.into()),
            ("bo/a/m.c", vec![]),
            ("bo/a.zip", zip(&[("m.c", WRONG)])),
        ]
        .map(|(name, bytes)| (name.into(), bytes)),
    );
    let chain = |letter| {
        (0..100).map(move |link| {
            (
                format!("cy/{letter}{link}.py"),
                format!("import {letter}{}", link + 1).into_bytes(),
            )
        })
    };
    entries.extend(chain('a').chain(chain('b')));
    assert_eq!(
        grade_zip(&entries, "", "").0.says("(a0.py, b0.py)").class(),
        ["ada AC 100", "bo UNCLEAR null", "cy UNCLEAR null"]
    );
}

#[test]
fn odd_names_neither_merge_nor_lose_students() {
    let table: [(&[&str], &str); 4] = [
        (
            &["ada_20260308_2351_main.c", "bob_20260308_2359_main.c"],
            "2 submissions in the plain",
        ),
        (
            &["#12 Ada/a.c", "Target/a.c", "Target/target/b.c"],
            "2 of 2 students graded",
        ),
        (
            &[
                ". Ada_1_assignsubmission_file/a.c",
                "Bo_2_assignsubmission_file/a.c",
            ],
            "2 of 2 students graded",
        ),
        (
            &["hw/ada.c", "hw/bob.c", "hw/index.html"],
            "2 of 2 students graded",
        ),
    ];
    for (names, summary) in table {
        grade_zip(
            &names.iter().map(|name| (name, ECHO)).collect::<Vec<_>>(),
            "",
            "",
        )
        .0
        .exits(0)
        .says(summary);
    }
    let (ran, _) = grade_zip(
        &[("Maria Jose Garcia/a.c", ECHO), ("Ada Lin hw 1/a.c", ECHO)],
        "name\nJose Garcia\nAda Lin",
        "",
    );
    assert_eq!(
        ran.exits(1).class(),
        [
            "Jose Garcia UNCLEAR null",
            "Ada Lin AC 100",
            "Maria Jose Garcia AC 100"
        ]
    );
}
