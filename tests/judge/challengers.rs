//! No guess about which files make a program, or which problem it is for, costs a grade in silence.

use crate::support::*;

type Files<'a> = &'a [(&'a str, &'a str)];

const BOTH: &str = "-p ex01 -p ex02";
const READS_PY: &str = "def read():\n    return map(int, input().split())\n\
    if __name__ == '__main__':\n    a, b = read()\n    print(a + b)\n";

/// `ex01` adds, `ex02` multiplies and `ex03` subtracts.
fn course() -> Desk {
    let desk = Desk::workspace("");
    for (id, sample, hidden) in [("ex01", 7, 15), ("ex02", 12, -250), ("ex03", -1, -35)] {
        desk.write(&format!("problems/{id}/problem.toml"), "")
            .case(&format!("cases/{id}/sample/1"), "3 4", sample.to_string())
            .case(
                &format!("cases/{id}/hidden/2"),
                "-10 25",
                hidden.to_string(),
            );
    }
    desk.write("class/zoe/ex01.c", in_c("a + b"));
    desk
}

fn calling(declarations: &str, value: &str) -> String {
    format!(
        "#include <stdio.h>\n{declarations}\n\
         int main(void) {{ int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", {value}); }}\n"
    )
}

fn in_c(value: &str) -> String {
    calling("", value)
}

/// Ada's verdicts, each with a `?` if it is in doubt.
fn verdicts(files: Files, flags: &str) -> String {
    let desk = course();
    desk.write_all("class/ada", files);
    let ran = desk.judge(&format!("grade class --out out --json - {flags}"));
    let json = ran.json();
    let mut verdicts = Vec::new();
    for (place, result) in ran.class().iter().enumerate() {
        if let ["ada", verdict, ..] = Vec::from_iter(result.split(' '))[..] {
            let is_doubted = !json["submissions"][place]["doubts"].is_null();
            verdicts.push(format!("{verdict}{}", if is_doubted { "?" } else { "" }));
        }
    }
    verdicts.join(" ")
}

#[test]
fn a_file_without_main_is_built_only_where_it_is_needed() {
    let own = |value| {
        calling(
            &format!("int calc(int a, int b) {{ return {value}; }}"),
            "calc(a, b)",
        )
    };
    let files = [
        ("ex01.c", &own("a + b")[..]),
        ("hw2_2.c", &own("a * b")),
        (
            "practice.c",
            "int a; int calc(int a, int b) { return 0; } /* int main() {} */",
        ),
        ("a.c", "for (i = 0; i < n; i++)"),
        ("hw2_3.c", "int mian() { printf(\"x\") }"),
    ];
    assert_eq!(verdicts(&files, BOTH), "AC AC");
}

#[test]
fn variables_and_operators_are_needed_too() {
    let files = [
        ("ex01/m.c", &calling("extern int one;", "a + b * one")[..]),
        ("ex01/v.c", "int one = 1;"),
        ("ex02/m.cpp", &calling("#include \"n.h\"", "N{a} * b")),
        ("ex02/n.h", "struct N { int v; }; int operator*(N, int);"),
        (
            "ex02/o.cpp",
            "#include \"n.h\"\nint operator*(N n, int b) { return n.v * b; }",
        ),
    ];
    assert_eq!(verdicts(&files, BOTH), "AC AC");
}

#[test]
fn a_clash_among_guessed_files_is_in_doubt() {
    let helper = |value| format!("#include \"f.h\"\nint f(int a, int b) {{ return {value}; }}");
    let (right, wrong) = (helper("a + b"), helper("0"));
    for (folder, expected) in [("ex01", "CE? AC"), ("p", "UNCLEAR AC")] {
        let names = ["m.c", "f.h", "f.c", "a.c"].map(|name| format!("{folder}/{name}"));
        let files = [
            (&names[0][..], &calling("#include \"f.h\"", "f(a, b)")[..]),
            (&names[1], "int f(int, int);"),
            (&names[2], &right),
            (&names[3], &wrong),
            ("ex02.c", &in_c("a * b")),
        ];
        assert_eq!(verdicts(&files, BOTH), expected);
    }
}

#[test]
fn cpp_may_have_helpers_in_c() {
    for declaration in ["extern \"C\" int mul(int, int);", "int mul(int, int);"] {
        let files = [
            ("ex01/main.c", &in_c("a + b")[..]),
            ("p/main.cpp", &calling(declaration, "mul(a, b)")),
            ("p/calc.c", "int mul(int a, int b) { return a * b; }"),
        ];
        assert_eq!(verdicts(&files, BOTH), "AC AC");
        let project = [("p/CMakeLists.txt", "add_executable(p main.cpp calc.c)")];
        assert_eq!(verdicts(&[&files[..], &project].concat(), BOTH), "AC AC");
    }
}

#[test]
fn an_imported_script_is_still_a_program() {
    if !has("python3") {
        return;
    }
    for (first, second) in [("hw2_1", "hw2_2.py"), ("ex01", "ex02.py")] {
        let importer = format!("from {first} import read\na, b = read()\nprint(a * b)");
        let name = format!("{first}.py");
        let files = [
            (&name[..], READS_PY),
            (second, &importer),
            ("try.py", "print(1 / 3)"),
        ];
        assert_eq!(verdicts(&files, BOTH), "AC AC");
    }
    let checked = [("ex01.py", READS_PY), ("check.py", "import ex01\nprint(0)")];
    assert_eq!(verdicts(&checked, BOTH), "AC MISSING");
    assert_eq!(verdicts(&checked, "-p ex01"), "WA?");
    assert_eq!(verdicts(&checked, "-p ex02"), "WA");
}

#[test]
fn a_java_program_may_use_another() {
    if !has("javac") {
        return;
    }
    let class = |name, value| {
        format!(
            "public class {name} {{ static java.util.Scanner in = new java.util.Scanner(System.in);
             public static void main(String[] a) {{ System.out.println({value}); }} }}"
        )
    };
    let files = [
        (
            "src/Ex1.java",
            &class("Ex1", "in.nextInt() + in.nextInt()")[..],
        ),
        (
            "src/Ex2.java",
            &class("Ex2", "Ex1.in.nextInt() * Ex1.in.nextInt()"),
        ),
        ("src/Notes.java", "class Notes { int x = }"),
    ];
    assert_eq!(verdicts(&files, BOTH), "AC AC");
}

#[test]
fn a_folders_id_hides_no_program_from_another_problem() {
    let (sum, product) = (&in_c("a + b")[..], &in_c("a * b")[..]);
    let loser = [("ex01/ex01.c", sum), ("ex01/Untitled2.c", product)];
    assert_eq!(verdicts(&loser, BOTH), "AC UNCLEAR");
    let rivals = [("ex01/1.c", sum), ("ex01/2.c", product)];
    assert_eq!(verdicts(&rivals, BOTH), "UNCLEAR UNCLEAR");
    let reused = [("ex03/ex1.c", sum), ("ex02.c", product)];
    assert_eq!(verdicts(&reused, BOTH), "UNCLEAR AC");
    let last_weeks = [("ex03/main.c", &in_c("a - b")[..]), ("ex02.c", product)];
    assert_eq!(verdicts(&last_weeks, BOTH), "MISSING AC");
}

#[test]
fn a_number_may_count_from_the_first_problem_of_the_assignment() {
    let files = [("2.c", &in_c("a < 0 ? a - b : 0")[..])];
    assert_eq!(verdicts(&files, "-p ex02 -p ex03"), "WA UNCLEAR");
}

#[test]
fn a_program_that_would_earn_no_more_raises_no_doubt() {
    let (sum, wrong) = (("ex1.c", &in_c("a + b")[..]), ("ex2.c", &in_c("0")[..]));
    assert_eq!(
        verdicts(&[sum, wrong, ("ex7.c", &in_c("a - b"))], BOTH),
        "AC WA"
    );
    let half = in_c("a < 0 ? a * b : 0");
    assert_eq!(verdicts(&[sum, wrong, ("ex7.c", &half)], BOTH), "AC WA?");
}

#[test]
fn a_script_that_reads_input_is_no_test() {
    if !has("python3") {
        return;
    }
    let script = |value| format!("a, b = map(int, input().split())\nassert a < 99\nprint({value})");
    let sum = ("test_1.py", &script("a + b")[..]);
    assert_eq!(
        verdicts(&[sum, ("draft.py", &script("0"))], "-p ex01"),
        "WA?"
    );
    let half = script("-abs(a * b)");
    assert_eq!(verdicts(&[sum, ("test_2.py", &half)], BOTH), "AC UNCLEAR");
}

#[test]
fn a_template_alone_is_in_doubt_and_so_is_work_among_a_tools_scripts() {
    let template = ("main.c", "int main() { puts(\"Hello, World!\"); }");
    assert_eq!(verdicts(&[template], "-p ex01"), "WA?");
    let sum = ("ex01.c", &in_c("a + b")[..]);
    for name in [".vscode/hw.py", "p/.venv/Scripts/hw.py", "venv/bin/hw.py"] {
        assert_eq!(verdicts(&[sum, (name, READS_PY)], BOTH), "AC? UNCLEAR");
        let tool = format!("#!/usr/bin/python\n{READS_PY}");
        assert_eq!(verdicts(&[sum, (name, &tool)], BOTH), "AC MISSING");
    }
}

#[test]
fn a_notebook_or_a_report_that_may_hold_the_work_is_not_ruled_out() {
    if !has("python3") {
        return;
    }
    let (sum, wrong) = (in_c("a + b"), in_c("a - b"));
    // Jupyter shows the value of a cell's last line, and a script does not.
    let cell = r#"{"cell_type": "code", "source": "a, b = map(int, input().split())\na * b"}"#;
    let notebook = format!(r#"{{"nbformat": 4, "metadata": {{}}, "cells": [{cell}]}}"#);
    let files = [("ex01.c", &*sum), ("hw.ipynb", &*notebook)];
    assert_eq!(verdicts(&files, BOTH), "AC UNCLEAR");
    let beside_a_report =
        |source, report| verdicts(&[("ex01.c", source), ("report.txt", report)], "-p ex01");
    assert_eq!(beside_a_report(&wrong, &sum), "WA?");
    assert_eq!(beside_a_report(&sum, &wrong), "AC");
}
