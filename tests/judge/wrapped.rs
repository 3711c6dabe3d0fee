//! A program in a text, a notebook or the platform's page counts where there is no source file.

use crate::support::*;
use encoding_rs::GBK;
use serde_json::json;

const PRINTS_TWO: &str = "#include <stdio.h>\nint main(void) { puts(\"2\"); }";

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

fn notebook(cells: &[&str]) -> String {
    let mut all = vec![json!({"cell_type": "markdown", "source": ["# Homework"]})];
    for cell in cells {
        let lines = Vec::from_iter(cell.split_inclusive('\n'));
        all.push(json!({"cell_type": "code", "source": lines, "outputs": []}));
    }
    json!({"cells": all, "nbformat": 4, "metadata": {}}).to_string()
}

#[test]
fn a_text_that_holds_a_program_is_graded_with_a_note() {
    let desk = course();
    let with_words = format!("姓名：张三，这是我的第一次作业\r\n{ECHO}\r\n运行结果：\r\n1\r\n");
    desk.write("class/a/hw.txt", ECHO)
        .write("class/a/input.txt", "1\n")
        .write("class/a/README.txt", PRINTS_TWO)
        .write("class/b/hw", ECHO)
        .write("class/c/hw 1.2", utf16(ECHO))
        .write("class/d/作业.txt", GBK.encode(&with_words).0)
        .write("class/e/hw.zip", zip(&[("main.c (1).txt", ECHO)]))
        .write("class/f/hw.txt", ECHO)
        .write("class/f/the same.txt", ECHO);
    let all = Vec::from_iter(('a'..='f').map(|it| format!("{it} AC 100")));
    assert_eq!(grade(&desk, "-p echo").exits(0).class(), all);
    let feedback = desk.read_all("out/feedback");
    for note in [
        "the text of hw.txt was judged as a C program",
        "without 3 lines around the code",
        "作业.txt was read as GBK",
    ] {
        assert!(feedback.contains(note), "{note}: {feedback}");
    }
}

#[test]
fn words_are_no_program_and_two_programs_are_rivals() {
    let desk = course();
    desk.write("class/a/hw.txt", "My main() never worked (sorry).")
        .write("class/b/README", ECHO)
        .write("class/c/hw.txt", ECHO)
        .write("class/c/hw", PRINTS_TWO)
        .write("class/d/hw.ipynb", notebook(&["# To do"]))
        .write("class/e/hw.ipynb", "{\"cells\": [");
    let ran = grade(&desk, "-p echo");
    let all = Vec::from_iter(('a'..='e').map(|it| format!("{it} UNCLEAR null")));
    assert_eq!(ran.says("is a damaged notebook").class(), all);
}

#[test]
fn a_source_file_comes_first_problem_by_problem() {
    let desk = course();
    desk.write("class/a/echo.c", ECHO)
        .write("class/a/two.txt", PRINTS_TWO)
        .write("class/b/main.c", ECHO)
        .write("class/b/other.txt", PRINTS_TWO)
        .write("class/c/echo.c", PRINTS_TWO)
        .write("class/c/echo.txt", ECHO)
        .write("class/c/two.c", PRINTS_TWO);
    let ran = grade(&desk, "-p echo -p two");
    let results = [
        "a AC 100", "a AC 100", "b AC 100", "b AC 100", "c WA 0", "c AC 100",
    ];
    assert_eq!(
        ran.exits(1).says("echo.txt holds a program").class(),
        results
    );
    assert_eq!(
        desk.read("out/feedback/a.txt").matches("judged as").count(),
        1
    );

    let choice =
        "[[override]]\nstudent = 'c'\nproblem = 'echo'\nfile = 'echo.txt'\nreason = 'Later'";
    desk.write("out/overrides.toml", choice);
    assert_eq!(
        grade(&desk, "-p echo -p two").exits(0).class()[4],
        "c AC 100"
    );
}

#[test]
fn a_failure_that_the_unwrapping_may_have_caused_is_doubted() {
    let desk = course();
    desk.write("class/a/hw.txt", PRINTS_TWO);
    assert_eq!(grade(&desk, "-p echo").exits(0).class(), ["a WA 0"]);
    desk.write(
        "class/a/hw.txt",
        format!("{ECHO}And the other:\n{PRINTS_TWO}"),
    );
    let ran = grade(&desk, "-p echo");
    assert_eq!(ran.exits(1).says("taken out of hw.txt").class(), ["a CE 0"]);
}

#[test]
fn canvas_numbers_a_second_upload_before_its_last_extension() {
    let desk = course();
    desk.write("class/ada_101_9001_main.c.txt", PRINTS_TWO)
        .write("class/ada_101_9002_main.c-1.txt", ECHO)
        .write("class/bo_102_9003_main.c-1.txt", ECHO);
    let results = grade(&desk, "-p echo").exits(0).class();
    assert_eq!(results, ["ada AC 100", "bo AC 100"]);
}

#[test]
fn online_text_is_graded_whatever_the_editor_and_the_language_of_the_site() {
    let escaped = ECHO.replace('<', "&lt;").replace('>', "&gt;");
    let in_lines = escaped.replace(' ', "&nbsp;").replace('\n', "</p>\r\n<p>");
    let files = [
        (
            "A_1_assignsubmission_onlinetext/onlinetext.html",
            format!("<p>{in_lines}</p>"),
        ),
        (
            "B_2_assignsubmission_onlinetext_/在线文本.html",
            escaped.replace('\n', "<br>"),
        ),
        (
            "C_3_assignsubmission_onlinetext_onlinetext.html",
            format!("<p>Here; it works;</p><pre class=\"language-c\">{escaped}</pre>"),
        ),
        (
            "D_4_assignsubmission_onlinetext/onlinetext.html",
            "<p>See the file.</p>".into(),
        ),
        ("D_4_assignsubmission_file/m.c", ECHO.into()),
    ];
    let desk = course();
    let results = grade(desk.write_all("class", &files), "-p echo")
        .exits(0)
        .class();
    assert_eq!(results, ["A AC 100", "B AC 100", "C AC 100", "D AC 100"]);
    assert!(desk.read("out/feedback/A.txt").contains("the online text"));
}

#[test]
fn a_notebooks_code_cells_are_one_program() {
    if !has("python3") {
        return;
    }
    let cell = json!({"cell_type": "code", "input": ["a = input()", "print(a)"]});
    let old = json!({"worksheets": [{"cells": [cell]}], "nbformat": 3});
    let writes_c = format!("%%writefile echo.c\n{ECHO}");
    let magics = ["!pip install x\n%cd ..", "a = input()", "%%time\nprint(a)"];
    let desk = course();
    desk.write("class/a/hw.ipynb", notebook(&magics))
        .write(
            "class/a/.ipynb_checkpoints/hw-checkpoint.ipynb",
            notebook(&["1"]),
        )
        .write("class/b/hw.ipynb", old.to_string())
        .write("class/c/hw.ipynb", notebook(&[&writes_c, "!gcc echo.c"]));
    let results = grade(&desk, "-p echo").exits(0).class();
    assert_eq!(results, ["a AC 100", "b AC 100", "c AC 100"]);

    // Jupyter shows the value of a cell's last line, and a script does not.
    desk.write("class/a/hw.ipynb", notebook(&["int(input())"]));
    grade(&desk, "-p echo")
        .exits(1)
        .says("taken out of hw.ipynb");
}

#[test]
fn test_takes_the_same_wrappings() {
    let desk = Desk::with_case("1\n", "1\n");
    let ran = desk.test("hw.txt", ECHO, "");
    ran.is("AC").says("hw.txt was judged as a C program");
    assert!(ran.submission()["notes"].to_string().contains("hw.txt"));
    desk.test("hw.tgz", gzip(tar(&[("src/m.c", ECHO)])), "")
        .is("AC");
    desk.write("work/hw", ECHO);
    desk.judge("test work --cases t").exits(0);

    desk.test("notes.txt", "Sorry.", "").exits(2).is("UNCLEAR");
    desk.test("two.zip", zip(&[("a.c", ECHO), ("b.c", PRINTS_TWO)]), "")
        .is("UNCLEAR");
    desk.test("cut.zip", "Rar!\x1a\x07\0", "")
        .exits(2)
        .says("cut.zip is a damaged RAR");
    for line in ["hw.txt --json hw.txt", "work --json work/hw"] {
        desk.judge(&format!("test --cases t {line}"))
            .exits(2)
            .says("would write over");
    }
}

#[test]
fn a_notebook_is_passed_over_only_beside_its_export() {
    if !has("python3") {
        return;
    }
    let right = notebook(&["%matplotlib inline\na = input()", "print(a) # Done"]);
    let beside = |sources: &[&str]| {
        let desk = course();
        for (student, source) in sources.iter().enumerate() {
            desk.write(&format!("class/s{student}/main.ipynb"), &right)
                .write(&format!("class/s{student}/main.py"), source);
        }
        grade(&desk, "-p echo")
    };
    let clean = beside(&[
        "",
        "def print_hi(name):\n  print(f'Hi, {name}')\nif __name__ == '__main__':\n  print_hi('PyCharm')",
        "# coding: utf-8\n\n# In[1]:\n\n# %matplotlib inline\na = input()\n\n# In[2]:\n\nprint(a)",
        "\"\"\"main.ipynb\n\nFrom Colab\n\"\"\"\na = input()\n\"\"\"Prints\"\"\"\nprint(a)",
    ]);
    let all = Vec::from_iter((0..4).map(|it| format!("s{it} AC 100")));
    assert_eq!(clean.exits(0).class(), all);
    for source in [
        "def solve():\n  pass # TODO\nsolve()",
        "get_ipython().run_line_magic('matplotlib', 'inline')\na = input()\nprint(a)",
        "a = input()\nprint(-a)",
    ] {
        beside(&[source])
            .exits(1)
            .says("main.ipynb holds a program");
    }
}

#[test]
fn a_text_that_corrects_or_adds_to_the_source_is_no_copy() {
    let desk = course();
    desk.write("class/a/two.c", PRINTS_TWO.replace('2', "2。"))
        .write("class/a/fixed.txt", PRINTS_TWO);
    let ran = grade(&desk, "-p two");
    assert_eq!(ran.exits(1).says("fixed.txt").class(), ["a WA 0"]);

    let desk = course();
    desk.write("class/a/echo.c", ECHO)
        .write("class/a/answers.txt", format!("{ECHO}{PRINTS_TWO}"));
    let ran = grade(&desk, "-p echo -p two");
    assert_eq!(ran.exits(1).class(), ["a AC 100", "a UNCLEAR null"]);
    desk.write("class/a/two.c", PRINTS_TWO);
    grade(&desk, "-p echo -p two").exits(0);
}

#[test]
fn a_report_may_hold_the_program_that_a_problem_lacks() {
    let desk = course();
    desk.write("class/a/echo.c", ECHO)
        .write("class/a/lab_report.txt", format!("My code:\n{ECHO}"));
    let results = grade(&desk, "-p echo -p two").exits(0).class();
    assert_eq!(results, ["a AC 100", "a MISSING null"]);

    desk.write("class/a/lab_report.txt", PRINTS_TWO);
    let ran = grade(&desk, "-p echo -p two");
    assert_eq!(
        ran.exits(1).says("lab_report.txt").class()[1],
        "a UNCLEAR null"
    );
    let choice = "student = 'a'\nproblem = 'two'\nfile = 'lab_report.txt'\nreason = 'Seen'";
    desk.write("out/overrides.toml", format!("[[override]]\n{choice}"));
    let results = grade(&desk, "-p echo -p two").exits(0).class();
    assert_eq!(results, ["a AC 100", "a AC 100"]);
}
