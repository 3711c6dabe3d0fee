//! "Write this function": the teacher's driver or Makefile, built with a student's code.

use crate::support::{Desk, example, has, utf16};

const PROBLEM: &str = "missing-digit";
const IN_C: &str = "int missing_digit(const int row[9]) {
    int rest = 45;
    for (int i = 0; i < 9; i++) rest -= row[i];
    return rest;
}
";
const IN_PYTHON: &str = "def missing_digit(row):\n    return 45 - sum(row)\n";
const IN_JAVASCRIPT: &str = "const missingDigit = (row) => row.reduce((a, b) => a - b, 45);\n";
const IN_JAVA: &str = "public class Row {
    static int missingDigit(int[] row) { return 45 - java.util.Arrays.stream(row).sum(); }
    public static void main(String[] arguments) { System.out.println(0); }
}";
const IN_RUST: &str = "pub fn missing_digit(row: &[u32]) -> u32 { 45 - row.iter().sum::<u32>() }\n";
const MAIN_IN_C: &str = "#include <stdio.h>\nint main(void) { puts(\"4\"); }\n";

#[test]
fn a_students_own_main_does_no_harm_in_any_language() {
    let desk = Desk::examples();
    let exported = "module.exports = { missingDigit };\nconsole.log(missingDigit([1]));\n";
    let programs = [
        ("gcc", "main.c", [IN_C, MAIN_IN_C]),
        ("g++", "hw.cpp", [IN_C, MAIN_IN_C]),
        ("python3", "hw 1.py", [IN_PYTHON, "print(input('row? '))\n"]),
        ("node", "main.js", [IN_JAVASCRIPT, exported]),
        ("javac", "Row.java", ["package hw;\n", IN_JAVA]),
        ("rustc", "main.rs", [IN_RUST, "fn main() {}\n"]),
    ];
    for (_, name, parts) in programs.into_iter().filter(|it| has(it.0)) {
        desk.solve(PROBLEM, &[(name, &parts.concat())]).is("AC");
    }
}

#[test]
fn a_copy_of_a_provided_file_does_not_replace_it() {
    let desk = Desk::examples();
    let own = format!("#include \"row.h\"\n{IN_C}");
    let files = [
        ("a.c", &*own),
        ("row.h", "#error mine\n"),
        ("main.c", MAIN_IN_C),
    ];
    let ran = desk.solve(PROBLEM, &files);
    ran.is("AC")
        .says("replaced by the problem's own: main.c, row.h");

    let lazy = [
        ("row.py", "def missing_digit(row): pass\n"),
        ("main.py", "import row\nprint(4)\n"),
    ];
    assert_eq!(desk.solve(PROBLEM, &lazy).is("WA").score(), 0.0);
}

#[test]
fn a_missing_or_misdeclared_function_is_said_in_plain_words() {
    let desk = Desk::examples();
    let declared = "`int missing_digit(const int row[9])`";
    let must_be = format!(
        "`missing_digit` at a.c:1 is not declared as the problem needs; it must be {declared}"
    );
    let table = [
        (
            "a.c",
            MAIN_IN_C.into(),
            "CE",
            &*format!("needs {declared}, which is not defined"),
        ),
        (
            "a.c",
            IN_C.replace("_digit", "Digit"),
            "CE",
            "is `missingDigit` meant to be it?",
        ),
        ("a.c", IN_C.replacen("int", "double", 1), "CE", &must_be),
        ("a.c", format!("static {IN_C}"), "CE", &must_be),
        (
            "a.cpp",
            IN_C.replace("const ", ""),
            "CE",
            "at a.cpp:1 is not declared as",
        ),
        (
            "a.py",
            IN_PYTHON.replace("(row):", "(row, n):"),
            "RE",
            "has 2 parameters, and the problem calls it with 1",
        ),
        (
            "a.py",
            IN_PYTHON.replace("missing_digit", "f"),
            "RE",
            "needs `missing_digit`, which is not defined",
        ),
        (
            "a.js",
            IN_JAVASCRIPT.into(),
            "RE",
            "`missingDigit` at a.js:1 is not exported",
        ),
        (
            "Row.java",
            IN_JAVA.replace("static int", "int"),
            "CE",
            "`missingDigit` at Row.java:2 is not declared as",
        ),
        (
            "a.rs",
            IN_RUST.replace("pub ", ""),
            "CE",
            "`missing_digit` at a.rs:1 is not declared as",
        ),
    ];
    for (name, source, verdict, words) in &table {
        let tool = match name.rsplit('.').next() {
            Some("js") => "node",
            Some("java") => "javac",
            _ => "gcc",
        };
        if has(tool) {
            desk.solve(PROBLEM, &[(name, source)])
                .is(verdict)
                .says(words);
        }
    }
}

#[test]
fn a_driver_that_does_not_compile_is_no_students_zero() {
    let desk = Desk::examples();
    desk.write("problems/undo/provided/history.h", "");
    let ran = desk.solve("undo", &[("a.c", &example("undo/reference.c"))]);
    ran.is_judge_error();

    let broken = example("missing-digit/provided/main.c").replace("return 0;", "return 0");
    desk.write("problems/missing-digit/provided/main.c", broken);
    let ran = desk.solve(PROBLEM, &[("a.c", IN_C)]);
    ran.is_judge_error().says("main.c:");

    std::fs::remove_file(desk.path("problems/missing-digit/reference.c")).unwrap();
    let ran = desk.solve(PROBLEM, &[("a.c", IN_C)]);
    ran.is_judge_error()
        .says("the problem's own files may be what does not compile");
}

#[test]
fn a_mistake_in_the_keys_is_reported_with_its_line() {
    let table = [
        ("provided = 'provide'", "did you mean"),
        ("provided = '.'", "give it a folder of its own"),
        (
            "accept = ['python']\nprovided = 'provided'",
            "are not for Python",
        ),
    ];
    for (keys, words) in table {
        let desk = Desk::workspace(&format!("title = 'Echo'\n{keys}\n"));
        desk.write("problems/echo/provided/main.c", MAIN_IN_C);
        desk.judge("list")
            .exits(2)
            .says("problem.toml:2")
            .says(words);
    }
}

#[test]
fn a_driver_that_takes_nothing_from_a_script_runs_it_whole() {
    let drivers = [
        "import game\ntry:\n    game.main()\nexcept AttributeError:\n    pass\n",
        "import runpy\nrunpy.run_module('game', run_name='__main__')\n",
    ];
    let plain = "import random\nprint(random.randint(5, 9) * int(input()))\n";
    let guarded = "import random\ndef main(): print(random.randint(5, 9))\nif __name__ == '__main__': main()\n";
    for driver in drivers {
        let desk = Desk::workspace("provided = 'provided'");
        let patch = "import random\nrandom.randint = lambda low, high: 1\n";
        desk.write("problems/echo/provided/main.py", [patch, driver].concat());
        for script in [plain, guarded] {
            desk.solve("echo", &[("a.py", script)])
                .is("AC")
                .never_says("note:");
        }
    }
}

#[test]
fn provided_data_is_in_the_folder_of_every_run() {
    let desk = Desk::workspace("provided = 'provided'");
    desk.write("problems/echo/provided/words/one.txt", utf16("1\r\n"));
    let reader = "print(open('words/one.txt', newline='').read() == '1\\n' and 1)\n";
    desk.solve("echo", &[("a.py", reader)]).is("AC");
}

#[test]
fn only_the_teachers_makefile_builds() {
    let desk = Desk::examples();
    let [grid, moves] =
        ["grid", "moves"].map(|it| example(&format!("legal-move/reference/{it}.c")));
    let own = "all:\n\tfalse\n";
    let files = [
        ("grid.c", &*grid),
        ("Moves.c", &moves),
        ("Makefile", own),
        ("GNUmakefile", own),
    ];
    desk.solve("legal-move", &files).is("AC");
    let ran = desk.solve("legal-move", &files[..1]);
    ran.is("CE")
        .says("the file moves.c is missing")
        .never_says("which is not defined");
}

#[test]
fn no_name_of_a_students_reaches_the_shell_of_make() {
    let desk = Desk::workspace("provided = 'provided'");
    let makefile = "echo: $(wildcard *.c)\r\n\t$(CC) -o $@ $^\r\n";
    desk.write(
        "problems/echo/provided/Makefile",
        format!("\u{feff}{makefile}"),
    );
    let main = "int show(void);\nint main(void) { return show(); }\n";
    let show = "#include <stdio.h>\nint show(void) { return puts(\"1\") < 0; }\n";
    desk.solve("echo", &[("main.c", main), ("a; false #.c", show)])
        .is("AC");
}

#[test]
fn a_class_is_graded_by_what_its_files_define() {
    let desk = Desk::examples();
    let box_of = example("box-number/reference.c").replace("#include \"box.h\"", "");
    let trial = "#include \"row.h\"\nint main(void) { int r[9] = {0}; return missing_digit(r); }";
    desk.write_all(
        "class",
        &[
            ("ann/a.c", IN_C),
            ("ann/b.c", &box_of),
            ("ann/try.c", trial),
            ("ann/main.c", &example("missing-digit/provided/main.c")),
            ("bo/both.c", &format!("{IN_C}{box_of}")),
            ("cy/a.c", &IN_C.replace("_digit", "Digit")),
            ("cy/box-number.c", "int which(void) { return 0; }\n"),
        ],
    );
    let line = "grade class -p missing-digit -p box-number --out out --json -";
    let both = ["ann AC 100", "bo AC 100", "cy CE 0"].map(|it| [it, it]);
    assert_eq!(desk.judge(line).class(), both.concat());
    desk.judge(line).says("Ran 0 cases");

    let changed = example("missing-digit/provided/main.c").replace("(row))", "(row) + 1)");
    desk.write("problems/missing-digit/provided/main.c", changed);
    let ran = desk.judge(line);
    ran.exits(2).says("every student fails the case");

    let reference = IN_C.replace("45", "44");
    desk.write("problems/missing-digit/reference.c", reference);
    assert!(desk.judge(line).class().contains(&"ann WA 0".into()));
}
