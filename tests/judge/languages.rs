//! Toolchains, and sources as students save them.

use crate::support::*;

const SQUARE_ROOT: &str = r#"
    #include <stdio.h>
    #include <math.h>
    int main() {
        int unused;
        double x;
        scanf("%lf", &x);
        printf("%f", sqrt(x));
    }"#;

#[test]
fn c_links_the_maths_library_and_only_shows_warnings() {
    let desk = Desk::with_case("2", "1.4142135");
    let tolerant = desk.test("a.c", SQUARE_ROOT, "--float-tolerance 1e-6");
    tolerant.is("AC").says("unused");
    desk.test("a.c", SQUARE_ROOT, "").is("WA");
}

#[test]
fn any_file_name_works_and_errors_show_it() {
    let desk = Desk::with_case("", "");
    let c_but_not_cpp = "int main(void) { int class = 0; return class; }";
    for name in [
        "-o 王小明 $(touch x); 'q'.c",
        "@flags.c",
        "MAIN.C",
        "main.c.txt",
    ] {
        desk.test(name, c_but_not_cpp, "").is("AC");
        let broken = desk.test(name, "int main(void) { oops }", "");
        broken.exits(1).is("CE").says(&format!("{name}:1:"));
    }
}

#[test]
fn a_file_in_no_language_is_an_error() {
    let ran = Desk::with_case("", "").test("essay.pdf", "%PDF", "");
    ran.exits(2).says("no source file in a known language");
}

#[test]
fn sources_are_decoded_before_they_are_compiled() {
    let desk = Desk::with_case("", "成功");
    let big5 =
        b"#include <stdio.h>\r\nint main() { // \xa6\xa8\xa5\\\r\nputs(\"\xa6\xa8\xa5\\\");\r\n}";
    desk.test("a.c", big5, "")
        .is("AC")
        .says("a.c was read as Big5");
    desk.test("a.c", utf16(&c(r#"puts("成功");"#)), "").is("AC");
    if has("python3") {
        let gbk = b"# -*- coding: gbk -*-\nprint('\xb3\xc9\xb9\xa6')";
        desk.test("a.py", gbk, "").is("AC");
    }
}

/// A tool, a file name, and a program that prints 是 and then what it reads.
const READERS: [(&str, &str, &str); 7] = [
    (
        "gcc",
        "a.c",
        r#"#include <stdio.h>
           int main(void) {
               char s[99];
               fgets(s, 99, fopen("/dev/stdin", "r"));
               printf("是%s", s);
           }"#,
    ),
    (
        "g++",
        "a.CPP",
        r#"#include <bits/stdc++.h>
           int main() {
               std::string s;
               std::thread([&] { std::ifstream("/dev/stdin") >> s; }).join();
               std::cout << "是" << s;
           }"#,
    ),
    (
        "python3",
        "random.py",
        "import os, random\n\
         os.system('cls')\n\
         random.seed()\n\
         print('是' + open('/dev/stdin').read())\n\
         exit()",
    ),
    (
        "node",
        "a.js",
        "console.log('是' + require('fs').readFileSync('/dev/stdin', 'utf8'));",
    ),
    (
        "node",
        "a.mjs",
        "import fs from 'fs'; console.log('是' + fs.readFileSync(0, 'utf8'));",
    ),
    (
        "rustc",
        "my hw.rs",
        r#"fn main() { print!("是{}", std::fs::read_to_string("/dev/stdin").unwrap()); }"#,
    ),
    (
        "javac",
        "a.java",
        r#"class A {
               public static void main(String[] a) throws Exception {
                   java.io.File input = new java.io.File("/dev/stdin");
                   System.out.println("是" + new java.util.Scanner(input).next());
               }
           }"#,
    ),
];

#[test]
fn every_language_reads_dev_stdin_as_utf8_whatever_the_locale() {
    let desk = Desk::new();
    for number in 0..8 {
        desk.case(&format!("t/{number}"), "數獨\r\n", "是數獨");
    }
    for (tool, name, source) in READERS {
        if has(tool) {
            desk.write(name, source);
            let mut test = desk.command("test --cases t -j 8 --time-limit 20s");
            Ran::of(test.arg(name).env("LC_ALL", "C")).exits(0);
        }
    }
}

#[test]
fn a_syntax_error_is_a_compile_error_in_every_language() {
    let desk = Desk::with_case("", "");
    for (tool, name) in [
        ("g++", "作業.cpp"),
        ("python3", "作業.py"),
        ("node", "作業.js"),
        ("rustc", "作業.rs"),
        ("javac", "作業.java"),
    ] {
        if has(tool) {
            let ran = desk.test(name, "oops ) (", "");
            ran.is("CE").says(name).never_says("/main.");
            let output = &ran.submission()["compiler_output"]["text"];
            assert!(output.as_str().unwrap().contains("作業."), "{output}");
        }
    }
}

/// Tests a folder of files, which should print 7.
fn test_folder(files: &[(&str, &str)]) -> Ran {
    let desk = Desk::with_case("", "7");
    desk.write_all("hw", files);
    desk.judge("test hw --cases t")
}

#[test]
fn a_folder_of_c_is_one_program_unless_it_has_two_mains() {
    let main = r#"
        #include "UTIL.h"
        #include "inline.c"
        #include <stdio.h>
        int main(void) { printf("%d", three() + four()); }"#;
    let mut files = vec![
        ("main.c", main),
        ("util.h", "int three(void);"),
        ("lib/util.c", "int three(void) { return 3; }"),
        ("inline.c", "int four(void) { return 4; }"),
        ("._main.c", "\0\x05\x16\x07"),
        ("notes.txt", ""),
    ];
    test_folder(&files).exits(0);

    files.push(("old.c", "int main(void) { return 0; }"));
    let ran = test_folder(&files);
    ran.exits(2).says("more than one program (main.c, old.c)");
}

#[test]
fn a_folder_of_modules_is_one_program() {
    let rust = [
        (
            "hw.rs",
            r#"mod util; fn main() { println!("{}", util::N); }"#,
        ),
        ("util.rs", "pub const N: u8 = 7;"),
    ];
    let python = [
        ("hw.py", "import util\nprint(util.n)"),
        ("util.py", "n = 7"),
    ];
    let javascript = [
        ("hw.js", "console.log(require('./util').n)"),
        ("util.js", "exports.n = 7"),
    ];
    for (tool, files) in [("rustc", rust), ("python3", python), ("node", javascript)] {
        if has(tool) {
            test_folder(&files).exits(0);
        }
    }
}

#[test]
fn java_finds_its_class_whatever_the_file_is_called() {
    if !has("javac") {
        return;
    }
    let source = "
        package a.b;
        class Other { int n = 7; }
        public class Sudoku {
            public static void main(String[] a) { System.out.println(new Other() {}.n); }
        }";
    Desk::with_case("", "7")
        .test("hw 1.java", source, "")
        .is("AC");
}

#[test]
fn java_needs_exactly_one_main_method() {
    if !has("javac") {
        return;
    }
    let desk = Desk::with_case("", "");
    let none = desk.test("A.java", "public class A {}", "");
    none.is("CE").says("no class has a main method");

    let source = "class A { public static void main(String[] a) {} }
                  class B { public static void main(String[] a) {} }";
    let two = desk.test("A.java", source, "");
    two.exits(2)
        .says("several classes have a main method (A, B)");
}

#[test]
fn a_missing_toolchain_is_a_judge_error() {
    let desk = Desk::with_case("", "");
    desk.write("a.c", ECHO);
    let mut test = desk.command("test a.c --cases t --json -");
    let ran = Ran::of(test.env("PATH", "/nonexistent"));
    ran.is_judge_error().says("apt install gcc");
}

#[test]
fn a_toolchain_that_cannot_compile_is_a_judge_error() {
    let desk = Desk::with_case("", "");
    let settings = "[languages.c]\ncompile = ['gcc', '--no-such-flag', '{sources}']";
    desk.write("runner.toml", settings);
    let ran = desk.test("a.c", ECHO, "");
    ran.is_judge_error()
        .says("cannot compile even a trivial program");
}

#[test]
fn a_toolchain_that_cannot_run_is_a_judge_error() {
    let desk = Desk::with_case("", "");
    desk.write("runner.toml", "[languages.c]\nrun = ['false']");
    desk.test("a.c", ECHO, "")
        .is_judge_error()
        .says("cannot run even");
    desk.judge("doctor").exits(1).says("broken");
}

#[test]
fn a_language_is_added_as_data() {
    let desk = Desk::with_case("", "hi");
    let settings = "
        [languages.shell]
        extensions = ['.SH']
        run = ['sh', '{dir}/{entry}']
        allow_processes = true";
    desk.write("runner.toml", settings);
    desk.test("a.sh", "echo hi | cat", "").is("AC");
}
