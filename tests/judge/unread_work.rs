//! A grade is in doubt where the judged program may not be the student's real work, and only there.

use crate::support::*;
use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, WINDOWS_1252};
use serde_json::Value;

const WRONG: &str = "#include <stdio.h>\nint main(void) { puts(\"no\"); }";
const PRINTS_TWO: &str = "#include <stdio.h>\nint main(void) { puts(\"2\"); }";
const GZIP: &[u8] = b"\x1f\x8b\x08\0";

/// A workspace with the problems `echo` and `two`.
fn course() -> Desk {
    let desk = Desk::workspace("");
    desk.write("problems/two/problem.toml", "")
        .case("cases/two/sample/1", "1", "2");
    desk
}

fn grade(desk: &Desk, flags: &str) -> Ran {
    desk.judge(&format!("grade class --out out --json - {flags}"))
}

/// `student verdict` for each result that is in doubt.
fn doubted(ran: &Ran) -> Vec<String> {
    let mut lines = Vec::new();
    for one in ran.json()["submissions"].as_array().unwrap() {
        if one["doubts"] != Value::Null {
            let [student, verdict] = ["student", "verdict"].map(|it| one[it].as_str().unwrap());
            lines.push(format!("{student} {verdict}"));
        }
    }
    lines
}

/// A student for each file, who hands it in beside a right m.c.
fn beside_a_right_program(files: &[(&str, &[u8])]) -> Ran {
    let desk = course();
    for (student, (name, content)) in files.iter().enumerate() {
        desk.write(&format!("class/s{student}/m.c"), ECHO)
            .write(&format!("class/s{student}/{name}"), content);
    }
    grade(&desk, "-p echo")
}

#[test]
fn an_unread_archive_keeps_the_score_in_doubt_until_the_teacher_decides() {
    let desk = course();
    desk.write("class/ada/m.c", WRONG)
        .write("class/ada/final.tar.gz", GZIP);
    let ran = grade(&desk, "-p echo");
    ran.exits(1).says("For you to decide").says("final.tar.gz");
    assert_eq!(ran.class(), ["ada WA 0"]);
    for decision in ["accept = true", "score = 50", "file = 'm.c'"] {
        let entry = format!("[[override]]\nstudent = 'ada'\nreason = 'Seen.'\n{decision}");
        desk.write("out/overrides.toml", entry);
        grade(&desk, "-p echo").exits(0);
    }
}

#[test]
fn whatever_may_hold_another_program_is_doubted() {
    let other = PRINTS_TWO.as_bytes();
    let zipped = zip(&[("m.c", PRINTS_TWO)]);
    let files: &[(&str, &[u8])] = &[
        ("final.7z", b"7z"),
        ("FINAL.RAR", b"Rar!"),
        ("final.tar.zst", b""),
        ("final.c.gz", GZIP),
        ("final.zip", b"PK cut short"),
        ("final.zip.txt", &zipped[..50]),
        ("final", &zipped[..50]),
        ("final.cpp", b"%PDF"),
        ("final.txt", other),
        ("final.txt", &utf16(PRINTS_TWO)),
        ("final.ccp", other),
        ("final", b"print(int(input()) + 1)"),
        ("final.go", b"package main"),
        ("final.ipynb", b"{}"),
        ("m.ipynb", b"{\"cells\": ["),
        (
            "onlinetext.html",
            b"<p>#include &lt;a&gt;<br>int main() {}</p>",
        ),
        ("venv/final.py", b"print(2)"),
        (".venv/final.py", b"print(2)"),
        (".c", other),
        ("hw.zip", &zip(&[("target/final.c", PRINTS_TWO)])),
        ("hw.zip", &zip(&[("final.c", "link to /home/final.c")])),
    ];
    let all: Vec<String> = (0..files.len()).map(|it| format!("s{it} AC")).collect();
    assert_eq!(doubted(beside_a_right_program(files).exits(1)), all);
}

#[test]
fn reports_pictures_and_leftovers_raise_no_doubt() {
    let other = PRINTS_TWO.as_bytes();
    let document = zip(&[("content.xml", "")]);
    let pasted = format!("My program:\r\n{}", ECHO.replace(' ', "\t"));
    let typed = format!(
        "<pre>{}</pre>",
        ECHO.replace('<', "&lt;").replace('>', "&gt;")
    );
    let files: &[(&str, &[u8])] = &[
        ("report.pdf", b"%PDF"),
        ("截图.png", b"\x89PNG"),
        ("report.docx", &document),
        ("flow.xmind", &document),
        ("report.synctex.gz", GZIP),
        ("big.in.gz", GZIP),
        ("README.md", other),
        ("实验报告.txt", other),
        ("output.txt", b"1\n"),
        ("answer.txt", pasted.as_bytes()),
        ("onlinetext.html", typed.as_bytes()),
        ("onlinetext.html", b"<p>Sorry that it is late.</p>"),
        ("Makefile", b"m: m.c\n\tcc m.c"),
        ("m", b"\x7fELF\0\0\0\0#include main("),
        ("m.c.bak", other),
        ("two.rar", b"Rar!"),
        ("venv/bin/activate_this.py", b"import os"),
        (".venv/lib/site-packages/six.py", b"import os"),
        ("cmake-build-debug/CMakeFiles/id.c", other),
        ("hw.zip", &zip(&[("env/bin/python", "link to /bin/python")])),
    ];
    let ran = beside_a_right_program(files);
    assert_eq!(doubted(&ran), [""; 0], "{}", ran.text);
    ran.exits(0);
}

#[test]
fn work_that_was_not_read_is_never_missing() {
    let desk = course();
    desk.write("class/ada/venv/hw.py", "print(input())")
        .write("class/bo/.c", ECHO)
        .write("class/.venv/x.py", "");
    let ran = grade(&desk, "-p echo");
    assert_eq!(ran.class(), ["ada UNCLEAR null", "bo UNCLEAR null"]);
}

#[test]
fn a_name_that_a_zip_holds_twice_puts_only_its_owner_in_doubt() {
    let desk = course();
    let entries = [
        ("ada/m.c", ECHO),
        ("ada/m.c", WRONG),
        ("bo/m.c", ECHO),
        ("bo/m.c", ECHO),
        ("bo/a.pdf", "1"),
        ("bo/a.pdf", "2"),
    ];
    desk.write("class", zip(&entries));
    let ran = grade(&desk, "-p echo");
    assert_eq!(doubted(ran.exits(1).says("twice")), ["ada WA"]);
}

/// A file of a Blackboard download, handed in on that day.
fn attempt(login: &str, day: u8, file: &str) -> String {
    format!("class/HW_{login}_attempt_2026-03-0{day}-10-00-00{file}")
}

#[test]
fn what_only_an_earlier_attempt_holds_is_not_dropped() {
    let desk = course();
    let many: Vec<_> = (0..501).map(|it| (format!("{it:04}.h"), "")).collect();
    desk.write(&attempt("a", 1, "_two.rar"), "Rar!")
        .write(&attempt("b", 1, "_all.zip"), zip(&many))
        .write(&attempt("c", 1, "_two.pdf"), "%PDF")
        .write(&attempt("d", 1, "_echo.rar"), "Rar!")
        .write(&attempt("d", 1, "_report.pdf"), "%PDF")
        .write(&attempt("e", 2, ".txt"), format!("Text:\n{PRINTS_TWO}"));
    for login in ["a", "b", "c", "d", "e"] {
        desk.write(&attempt(login, 2, "_echo.c"), ECHO);
    }
    let results = grade(&desk, "-p echo -p two").class();
    let for_two: Vec<&String> = results.iter().skip(1).step_by(2).collect();
    let expected = [
        "a UNCLEAR",
        "b UNCLEAR",
        "c UNCLEAR",
        "d MISSING",
        "e UNCLEAR",
    ];
    assert_eq!(
        for_two,
        Vec::from_iter(&expected.map(|it| format!("{it} null")))
    );
}

#[test]
fn an_attempt_that_mends_one_file_of_several_is_doubted() {
    let desk = course();
    let with_header = format!("#include \"u.h\"\n{ECHO}");
    desk.write(&attempt("a", 1, "_u.h"), "")
        .write(&attempt("a", 1, "_m.c"), WRONG)
        .write(&attempt("a", 2, "_m.c"), with_header)
        .write(&attempt("b", 1, "_m.c"), ECHO)
        .write(&attempt("b", 2, "_u.c"), "int u;")
        .write(&attempt("c", 1, "_first.c"), ECHO)
        .write(&attempt("c", 2, "_m.c"), "int main() { oops }");
    assert_eq!(doubted(&grade(&desk, "-p echo")), ["a CE", "b CE"]);
}

#[test]
fn a_guess_at_the_latest_version_is_doubted_if_that_one_fails() {
    let desk = course();
    let files = [
        ("ada_101_9001_hw-1.c", ECHO),
        ("ada_101_9002_hw-2.c", WRONG),
        ("bo_102_9003_hw-1.c", WRONG),
        ("bo_102_9004_hw-2.c", ECHO),
    ];
    let ran = grade(desk.write_all("class", &files), "-p echo");
    assert_eq!(doubted(ran.says("hw-1.c")), ["ada WA"]);

    let desk = course();
    let files = [
        ("ada-final.c", ECHO),
        ("ada-v2.c", WRONG),
        ("bo-v1.c", ECHO),
        ("bo-v2.c", WRONG),
    ];
    let flags = r"-p echo --pattern '(?<name>\w+)-(?<attempt>\w+)'";
    let ran = grade(desk.write_all("class", &files), flags);
    assert_eq!(doubted(&ran), ["ada WA"]);
}

#[test]
fn a_number_of_the_students_own_is_not_taken_for_that_of_canvas() {
    let desk = course();
    desk.write("problems/ex-1/problem.toml", "")
        .write("problems/ex-2/problem.toml", "broken")
        .case("cases/ex-1/1", "1", "1")
        .write("class/ada_101_9001_ex-1.c", ECHO)
        .write("class/ada_101_9002_ex-2.c", WRONG)
        .write(
            "class/bo_102_9003_m.c",
            format!("#include \"u-2.h\"\n{ECHO}"),
        )
        .write("class/bo_102_9004_u-2.h", "");
    let ran = grade(&desk, "-p ex-1");
    assert_eq!(ran.exits(0).class(), ["ada AC 100", "bo AC 100"]);
}

#[test]
fn a_failing_program_is_doubted_beside_one_that_was_left_out() {
    let desk = course();
    desk.write("class/ada/echo.c", WRONG)
        .write("class/ada/Untitled1.c", ECHO)
        .write("class/bo/echo.c", ECHO)
        .write("class/bo/scratch.c", WRONG);
    let ran = grade(&desk, "-p echo -p two");
    assert_eq!(doubted(&ran), ["ada WA"]);

    if has("python3") {
        let desk = course();
        desk.write("class/ada/main.py", "print('Hi')")
            .write("class/ada/prime_test.py", "print(input())")
            .write("class/bo/main.py", "print('Hi')")
            .write("class/bo/test_main.py", "import main\nassert main");
        assert_eq!(doubted(&grade(&desk, "-p echo")), ["ada WA"]);
    }
}

#[test]
fn a_failing_program_is_doubted_if_it_may_be_for_another_problem() {
    let desk = course();
    desk.write("class/ada/two.c", PRINTS_TWO)
        .write("class/bo/two.c", ECHO);
    let ran = grade(&desk, "-p echo");
    assert_eq!(doubted(ran.says("named for the problem two")), ["ada WA"]);

    let desk = course();
    desk.case("cases/two/hidden/1", "1", "3")
        .write("problems/bare/problem.toml", "")
        .case("cases/bare/1", "1", "2")
        .write("class/ada/a.c", PRINTS_TWO);
    let ran = grade(&desk, "-p two -p bare");
    assert_eq!(doubted(ran.says("may be for bare")), ["ada WA"]);
}

#[test]
fn one_students_files_are_not_graded_as_a_class_unseen() {
    let with_header = format!("#include \"list.h\"\n{ECHO}");
    let in_one_folder =
        |files: &[(&str, &str)]| grade(course().write_all("class/ada", files), "-p echo");
    let project = [
        ("calc.c", with_header.as_str()),
        ("list.c", ""),
        ("list.h", ""),
    ];
    assert_eq!(in_one_folder(&project).exits(0).class(), ["ada AC 100"]);
    let including = [("calc.c", with_header.as_str()), ("list.h", "")];
    assert_eq!(doubted(&in_one_folder(&including)), ["calc CE"]);
    let reported = [("calc.c", ECHO), ("report.pdf", "")];
    assert_eq!(in_one_folder(&reported).exits(0).class(), ["ada AC 100"]);
    let two_versions = [("final.c", ECHO), ("mine.c", WRONG)];
    assert_eq!(in_one_folder(&two_versions).class(), ["ada UNCLEAR null"]);
    let three = [("final.c", ECHO), ("mine.c", WRONG), ("try.c", WRONG)];
    assert_eq!(
        doubted(&in_one_folder(&three)),
        ["final AC", "mine WA", "try WA"]
    );
    in_one_folder(&[("V0012.c", ECHO), ("V0013.c", WRONG)]).says("2 of 2 students");
    in_one_folder(&[("bo.c", ECHO), ("cy_hw1.c", WRONG)]).exits(0);
}

#[test]
fn a_compile_error_in_a_file_that_nothing_names_is_doubted() {
    let desk = course();
    desk.write("class/ada/m.c", ECHO)
        .write("class/ada/snippet.c", "int putchar(int c) { oops }")
        .write("class/bo/m.c", format!("#include \"util.h\"\n{ECHO}"))
        .write("class/bo/util.h", "")
        .write("class/bo/util.c", "int f( {")
        .write("class/cy/m.c", "int main() { oops }")
        .write("class/cy/extra.c", "int f;");
    assert_eq!(doubted(&grade(&desk, "-p echo")), ["ada CE"]);
}

fn saved_in(encoding: &'static Encoding, body: &str) -> Vec<u8> {
    encoding.encode(&c(body)).0.into_owned()
}

#[test]
fn an_encoding_is_doubted_where_the_cases_speak_against_it() {
    for (encoding, word) in [(EUC_KR, "정답"), (GBK, "一")] {
        let desk = Desk::with_case("", word);
        desk.write(
            "class/ada/m.c",
            saved_in(encoding, &format!("puts(\"{word}\");")),
        );
        let ran = grade(&desk, "--cases t");
        assert_eq!(doubted(ran.says(encoding.name())), ["ada WA"]);
    }
}

#[test]
fn legacy_comments_prompts_and_honest_mistakes_raise_no_doubt() {
    for answer in ["正确", "7"] {
        let desk = Desk::with_case("", answer);
        desk.write("class/a/m.c", saved_in(GBK, "puts(\"请输入：正确\");"))
            .write("class/b/m.c", saved_in(GBK, "puts(\"错误\");"))
            .write("class/c/m.c", saved_in(BIG5, "// 成功\nputs(\"0\");"))
            .write(
                "class/d/m.c",
                saved_in(WINDOWS_1252, "// Größe\nputs(\"0\");"),
            )
            .write("class/e/m.c", c("puts(\"答案\");"));
        grade(&desk, "--cases t").exits(0).says("5 WA");
    }
}
