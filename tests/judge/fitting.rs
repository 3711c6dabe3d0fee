//! Students' files, in the shapes in which they come, meeting the teacher's.

use crate::support::{Desk, has};

const SHOW_IN_C: &str = "#include <stdio.h>\nint one(void);
int main(void) { printf(\"%d\\n\", one()); }\n";

/// The problem `echo`, whose answer is 1, with these files provided.
fn providing(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::workspace("provided = 'provided'");
    desk.write_all("problems/echo/provided", files);
    std::fs::remove_file(desk.path("problems/echo/reference.c")).unwrap();
    desk
}

#[test]
fn work_in_a_copy_of_the_driver_shares_the_teachers_variables_and_functions() {
    let driver = "#include <stdio.h>
int calls = 0, last;
int table[2];
void count(void) { calls++; }
void work(void);
int main(void) { work(); printf(\"%d\\n\", calls * table[1]); }
";
    let desk = providing(&[("main.c", driver)]);
    let filled = driver.replace("work(void);", "work(void) { count(); table[1] = calls; }");
    let ran = desk.solve("echo", &[("main.c", &filled)]);
    ran.is("AC").never_says("replaced");
    let changed = filled.replace("calls++", "calls += 2");
    let ran = desk.solve("echo", &[("main.c", &changed)]);
    ran.is("AC").says("replaced by the problem's own: count()");
}

#[test]
fn a_copied_member_function_gives_way_and_a_header_may_have_another_extension() {
    let provided = "#include <cstdio>\n#include \"Box.h\"
Box::Box() : size(1) {}
int Box::get() const { return size; }
int main() { std::printf(\"%d\\n\", Box().twice() - 1); }
";
    let desk = providing(&[("main.cpp", provided)]);
    let header = "#pragma once\nstruct Box { int size; Box(); int get() const; int twice(); };\n";
    let own = provided.replace("Box.h", "box.hpp") + "int Box::twice() { return 2 * get(); }\n";
    desk.solve("echo", &[("box.hpp", header), ("box.cpp", &own)])
        .is("AC");
}

#[test]
fn plain_c_is_taken_under_the_name_that_dev_cpp_gives_it() {
    let desk = providing(&[("main.c", SHOW_IN_C)]);
    let one = "int one(void) { return 1; }\n";
    let own_main = "#include <stdio.h>\nint one(void);\nint main() { return one(); }\n";
    desk.write("class/ann/未命名1.cpp", one)
        .write_all("class/bo", &[("one.cpp", one), ("try.cpp", own_main)])
        .write("class/cy/a.cpp", format!("#include <iostream>\n{one}"));
    let ran = desk.judge("grade class -p echo --out out --json -");
    assert_eq!(ran.class(), ["ann AC 100", "bo AC 100", "cy CE 0"]);
    assert!(desk.read("out/feedback/cy.txt").contains("it is C++"));
}

#[test]
fn a_students_own_tests_for_a_framework_are_left_out() {
    let desk = providing(&[("main.c", SHOW_IN_C)]);
    let files = [
        ("one.c", "int one(void) { return 1; }\n"),
        ("checks.c", "#include <unity.h>\nvoid setUp(void) {}\n"),
    ];
    desk.solve("echo", &files).is("AC").says("checks.c");
}

#[test]
fn sources_go_where_the_makefile_looks_for_them() {
    let makefiles = [
        "echo: $(wildcard src/*.c)\n\t$(CC) -o $@ $^\n",
        "SRC = src\necho: main.o one.o\n\t$(CC) -o $@ $^\n%.o: $(SRC)/%.c\n\t$(CC) -c $<\n",
    ];
    for makefile in makefiles {
        let desk = providing(&[("Makefile", makefile), ("src/main.c", SHOW_IN_C)]);
        desk.solve("echo", &[("one.c", "int one(void) { return 1; }\n")])
            .is("AC");
    }
}

#[test]
fn a_file_that_the_makefile_names_is_graded_even_if_nothing_calls_it() {
    let desk = providing(&[("Makefile", "echo: main.o extra.o\n\t$(CC) -o $@ $^\n")]);
    let files = [
        ("main.c", "#include <stdio.h>\nint main() { puts(\"1\"); }"),
        ("extra.c", "int unused(void) { return 0; }\n"),
    ];
    desk.write_all("class/ann", &files);
    let ran = desk.judge("grade class -p echo --out out --json -");
    assert_eq!(ran.class(), ["ann AC 100"]);
}

#[test]
fn a_package_of_python_is_found_wherever_it_was_handed_in() {
    let desk = providing(&[("main.py", "from bank.account import one\nprint(one())\n")]);
    let account = "from .rates import RATE\ndef one(): return RATE\n";
    for folder in ["ann/bank", "bo/hw1/bank", "cy"] {
        let files = [
            ("__init__.py", ""),
            ("account.py", account),
            ("rates.py", "RATE = 1\n"),
        ];
        desk.write_all(&format!("class/{folder}"), &files);
    }
    desk.write("class/di/account.py", "def one(): return 1\n");
    let grade = "grade class -p echo --out out --json -";
    let all = ["ann", "bo", "cy", "di"].map(|it| format!("{it} AC 100"));
    assert_eq!(desk.judge(grade).class(), all);

    let desk = providing(&[("main.py", "from bank import one\nprint(one())\n")]);
    let files = [
        ("bank/__init__.py", "from .account import one\n"),
        ("bank/account.py", "def one(): return 1\n"),
    ];
    desk.solve("echo", &files).is("AC");
    desk.write_all("class/ann", &files)
        .write("class/bo/bank.py", "def one(): return 1\n");
    assert_eq!(desk.judge(grade).class(), all[..2]);
}

#[test]
fn classes_of_java_join_the_package_of_the_tests() {
    if !has("javac") {
        return;
    }
    let tests = "package course;
import org.junit.jupiter.api.Test;
class Helper {}
class TestSample {
    @Test void right() { assert Box.one() == 1; }
    @Test void wrong() { assert Box.one() == 2; }
}";
    let desk = Desk::new();
    desk.write("runner.toml", "")
        .write("problems/box/problem.toml", "unit_tests = 'tests'")
        .write("problems/box/tests/TestSample.java", tests);
    let files = [
        (
            "hw/Box.java",
            "package hw;\nimport hw.util.Helper;
            public class Box { static int one() { return Helper.ONE; } }",
        ),
        (
            "hw/util/Helper.java",
            "package hw.util;\npublic class Helper { public static int ONE = 1; }",
        ),
    ];
    let ran = desk.solve("box", &files);
    assert_eq!(ran.each("verdict"), ["AC", "WA"], "{}", ran.text);
    assert_eq!(ran.each("name")[0], "sample/TestSample.right");
}
