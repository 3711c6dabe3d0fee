//! The program is found among whatever an IDE and its user leave in a folder.

use crate::support::*;

const WRONG: &str = "#include <stdio.h>\nint main(void) { puts(\"no\"); }";
const HELLO: &str = "#include <iostream>\nint main() { std::cout << \"Hello World!\\n\"; }";
const CALLS_ECHO: &str = "void echo(void);\nint main(void) { echo(); }";
const DEFINES_ECHO: &str = "#include <stdio.h>\nvoid echo(void) { putchar(getchar()); }";
const BAD_ECHO: &str = "void echo(void) { }";
const ECHO_PY: &str = "print(input())";
const ECHO_JAVA: &str = "package org.x;\npublic class Echo { public static void main(String[] a) \
    { System.out.println(new java.util.Scanner(System.in).next()); } }";
const PYCHARM: &str = "\ndef print_hi(name):\n    print(f'Hi, {name}')  # Ctrl+F8\n\n\
    if __name__ == '__main__':\n    print_hi('PyCharm')\n";

type Files<'a> = &'a [(&'a str, &'a str)];

/// Grades a student for each list of files, who are called s0, s1 and so on.
fn graded(students: &[Files]) -> (Desk, Ran) {
    let desk = Desk::with_case("7", "7");
    for (number, files) in students.iter().enumerate() {
        desk.write_all(&format!("class/s{number}"), files);
    }
    desk.write("class/zoe/m.c", ECHO);
    let ran = desk.judge("grade class --cases t --out out --json -");
    (desk, ran)
}

/// By `grade` and by `test`, with nothing for the teacher to decide.
fn all_are_accepted(students: &[Files]) -> Ran {
    let (desk, ran) = graded(students);
    for (number, result) in ran.class().iter().take(students.len()).enumerate() {
        assert_eq!(*result, format!("s{number} AC 100"), "{}", ran.text);
        desk.judge(&format!("test class/s{number} --cases t"))
            .exits(0);
    }
    ran.exits(0);
    ran
}

#[test]
fn scratch_files_backups_build_output_and_templates_are_left_out_with_a_note() {
    let crlf = ECHO.replace('\n', "\r\n");
    let ran = all_are_accepted(&[
        &[("hw.c", ECHO), ("tempCodeRunnerFile.c", "putchar(c); }")],
        &[
            ("hw.c", ECHO),
            ("Untitled1.c", WRONG),
            ("未命名2.c", "if (a) {"),
        ],
        &[
            ("hw.c", ECHO),
            ("hw - 副本.c", WRONG),
            ("Backup/v1.c", CALLS_ECHO),
        ],
        &[("hw.c", ECHO), ("hw (1).c", &crlf), ("sent/final.c", ECHO)],
        &[("hw.c", ECHO), ("x64/Debug/hw.c", WRONG)],
        &[("Untitled1.c", ECHO), ("main.cpp", HELLO)],
        &[
            ("Debug/hw.c", ECHO),
            ("Debug/cmake-build-debug-mingw/_deps/x/y.c", WRONG),
        ],
    ]);
    ran.notes("left out as a backup: Backup/v1.c, hw - 副本.c")
        .notes("left out as an editor's scratch work: tempCodeRunnerFile.c")
        .notes("left out as an identical copy: hw (1).c, sent/final.c")
        .notes("left out as empty, or an untouched template: main.cpp");
}

#[test]
fn a_helper_is_built_whatever_it_is_called_but_its_copies_are_not() {
    let (main, helper) = (("m.c", CALLS_ECHO), ("e.c", DEFINES_ECHO));
    all_are_accepted(&[
        &[main, ("Untitled2.c", DEFINES_ECHO)],
        &[main, ("out/e.c", DEFINES_ECHO)],
        &[
            main,
            helper,
            ("e (1).c", DEFINES_ECHO),
            ("e_bak.c", BAD_ECHO),
        ],
        &[main, helper, ("build/e.c", BAD_ECHO)],
        &[("src/m.c", CALLS_ECHO), helper, ("Untitled1.c", WRONG)],
    ]);
}

#[test]
fn a_project_file_says_which_files_make_the_program() {
    let projects = [
        (
            "hw.vcxproj",
            r#"<Project><ItemGroup><ClCompile Include="M.c" /><ClCompile Include="lib\e.c" />
            <ClCompile Include="other.c"><ExcludedFromBuild>true</ExcludedFromBuild></ClCompile>
            </ItemGroup></Project>"#,
        ),
        (
            "hw.cbp",
            r#"<Project><Unit filename="m.c"/><Unit filename="C:/Users/a/e.c"/>
            <Unit filename="f.c"><Option compile="0"/><Option link="0"/></Unit></Project>"#,
        ),
        (
            "hw.dev",
            "[Unit1]\r\nFileName=m.c\r\n[Unit2]\r\nFileName=f.c\r\nCompile=0\r\n\
             [Unit3]\r\nFileName=lib\\e.c\r\n",
        ),
        ("hw.dsp", "SOURCE=.\\m.c\nSOURCE=\".\\lib\\e.c\""),
        (
            "CMakeLists.txt",
            "set(ALL m.c\n lib/e.c) # f.c\n#add_executable(old other.c)\nadd_executable(hw ${ALL})",
        ),
    ];
    let students = projects.map(|project| {
        let (main, helper) = (("m.c", CALLS_ECHO), ("lib/e.c", DEFINES_ECHO));
        [project, main, helper, ("f.c", BAD_ECHO), ("other.c", WRONG)]
    });
    all_are_accepted(&students.each_ref().map(|files| &files[..]))
        .notes("left out as not in the IDE's project: f.c, other.c");
}

#[test]
fn a_project_file_may_be_in_a_chinese_code_page() {
    for encoding in [encoding_rs::GBK, encoding_rs::BIG5] {
        let desk = Desk::with_case("7", "7");
        desk.write_all("hw", &[("成功.c", ECHO), ("b.c", WRONG)])
            .write("hw/1.dev", encoding.encode("FileName=成功.c").0);
        desk.judge("test hw --cases t").exits(0).says("b.c");
    }
}

#[test]
fn a_project_file_that_is_broken_or_out_of_date_is_passed_over() {
    let doubling = "set(A ${A} ${A} x.c)\n".repeat(100) + "add_executable(a ${A})";
    all_are_accepted(&[
        &[("m.c", ECHO), ("hw.vcxproj", "<Project><ClCompile")],
        &[("m.c", ECHO), ("hw.dev", "FileName=gone.c")],
        &[("m.c", ECHO), ("CMakeLists.txt", &doubling)],
        &[
            ("m.c", ECHO),
            ("main.cpp", HELLO),
            ("hw.dev", "FileName=main.cpp"),
        ],
    ]);
}

#[test]
fn python_is_found_beside_environments_tests_and_pycharms_sample() {
    if !has("python3") {
        return;
    }
    let work = ("hw.py", ECHO_PY);
    let english = format!("# This is a sample Python script.{PYCHARM}");
    let chinese = format!("# 这是一个示例 Python 脚本。{PYCHARM}");
    all_are_accepted(&[
        &[work, ("tempCodeRunnerFile.py", "b = input()")],
        &[work, ("main.py", &english)],
        &[
            ("test.py", "def test(a):\n  print(a)\ntest(input())"),
            ("main.py", &english),
        ],
        &[
            ("hw.py", "import os\nprint(input())"),
            ("e/pyvenv.cfg", ""),
            ("e/Lib/os.py", "print 2"),
        ],
        &[("hw.txt", "a = input()\nprint(a)"), ("main.py", &english)],
        &[("test_1.py", ECHO_PY), ("main.py", &chinese)],
        &[work, ("e1/pyvenv.cfg", ""), ("e1/Scripts/tool.py", "x = 1")],
        &[work, ("pyvenv.cfg", ""), ("bin/tool.py", "x = 1")],
        &[
            work,
            ("tests/check.py", "import pytest, hw"),
            ("conftest.py", "x = 1"),
        ],
        &[
            work,
            ("test.py", "import hw\nassert hw"),
            ("unused.py", "def f():\n  pass"),
        ],
    ]);
}

#[test]
fn java_is_found_beside_tests_and_module_descriptions() {
    if !has("javac") {
        return;
    }
    let work = ("src/main/java/org/x/Echo.java", ECHO_JAVA);
    let other = "class Other { public static void main(String[] a) { int b; } }";
    all_are_accepted(&[&[
        work,
        ("src/main/java/module-info.java", "module H {}"),
        ("src/main/java/Other.java", other),
        (
            "src/test/java/EchoTest.java",
            "import org.junit.Test; class EchoTest {}",
        ),
        (
            "src/test/java/Fixture.java",
            "class Fixture extends Gone {}",
        ),
        (
            "pom.xml",
            "<project><mainClass>org.x.Echo</mainClass></project>",
        ),
    ]]);
}

#[test]
fn programs_that_really_differ_are_left_to_the_teacher() {
    let two_targets = "add_executable(a a.c)\nadd_executable(b b.c)";
    let students: &[Files] = &[
        &[("a.c", ECHO), ("a (1).c", WRONG)],
        &[("hw.c", ECHO), ("test.c", WRONG)],
        &[("str.c", ECHO), ("strcopy.c", WRONG)],
        &[("Untitled1.c", ECHO), ("Untitled2.c", WRONG)],
        &[
            ("a.c", ECHO),
            ("b.c", WRONG),
            ("CMakeLists.txt", two_targets),
        ],
    ];
    let (desk, ran) = graded(students);
    for (number, result) in ran.class().iter().take(students.len()).enumerate() {
        assert_eq!(*result, format!("s{number} UNCLEAR null"));
        desk.judge(&format!("test class/s{number} --cases t"))
            .says("more than one program");
    }
}

#[test]
fn a_failing_program_is_doubted_only_beside_a_leftover_that_may_be_the_work() {
    let failing = ("hw.c", WRONG);
    let (desk, ran) = graded(&[
        &[failing, ("Untitled1.c", ECHO)],
        &[failing, ("hw - Copy.c", ECHO)],
        &[failing, ("new.c", ECHO), ("hw.dev", "FileName=hw.c")],
        &[
            failing,
            ("main.cpp", HELLO),
            ("hw (1).c", WRONG),
            ("tempCodeRunnerFile.c", "}"),
        ],
    ]);
    let results = &ran.exits(1).json()["submissions"];
    let doubted = [0, 1, 2, 3].map(|student| !results[student]["doubts"].is_null());
    assert_eq!(doubted, [true, true, true, false]);

    let entry = "[[override]]\nstudent = 's2'\nreason = 'Seen.'\nfile = 'new.c'";
    desk.write("out/overrides.toml", entry);
    let ran = desk.judge("grade class --cases t --out out --json -");
    assert_eq!(ran.class()[2], "s2 AC 100");
}

#[test]
fn hello_world_is_no_template_where_the_problem_asks_for_it() {
    let desk = Desk::with_case("", "Hello World!");
    desk.write_all("hw", &[("hello.cpp", HELLO), ("Untitled1.c", WRONG)]);
    desk.judge("test hw --cases t").exits(0);
}

#[test]
fn an_outdated_archive_does_not_stop_a_student_from_testing_their_folder() {
    let desk = Desk::with_case("7", "7");
    desk.write("hw/m.c", ECHO)
        .write("hw/sent.zip", zip(&[("m.c", WRONG)]));
    let ran = desk.judge("test hw --cases t --json -");
    ran.exits(0).notes("not graded: sent.zip/m.c");
}
