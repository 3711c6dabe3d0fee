//! Toolchains, sources as students save them, and the build cache.

use crate::support::*;

#[test]
fn c_links_the_maths_library_and_only_shows_warnings() {
    let source = "#include <stdio.h>\n#include <math.h>\nint main() { int unused; double x; scanf(\"%lf\", &x); printf(\"%f\", sqrt(x)); }";
    let desk = Desk::with_case("2", "1.4142135");
    desk.test("a.c", source, "--float-tolerance 1e-6")
        .is("AC")
        .says("unused");
    desk.test("a.c", source, "").is("WA");
}

#[test]
fn any_file_name_works_and_errors_show_it() {
    let desk = Desk::with_case("", "");
    for name in [
        "-o 王小明 $(touch x); 'q'.c",
        "@flags.c",
        "MAIN.C",
        "main.c.txt",
    ] {
        desk.test(name, "int main(void) { int class = 0; return class; }", "")
            .is("AC");
        desk.test(name, "int main(void) { oops }", "")
            .exits(1)
            .is("CE")
            .says(&format!("{name}:1:"));
    }
    desk.test("essay.pdf", "%PDF", "")
        .exits(2)
        .says("no source file in a known language");
}

#[test]
fn sources_are_decoded_before_they_are_compiled() {
    let desk = Desk::with_case("", "成功");
    let big5 =
        b"#include <stdio.h>\r\nint main() { // \xa6\xa8\xa5\\\r\nputs(\"\xa6\xa8\xa5\\\");\r\n}";
    desk.test("a.c", big5, "")
        .is("AC")
        .says("a.c was read as Big5");
    let utf16: Vec<u8> = format!("\u{feff}{}", c(r#"puts("成功");"#))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    desk.test("a.c", utf16, "").is("AC");
    if has("python3") {
        desk.test(
            "a.py",
            b"# -*- coding: gbk -*-\nprint('\xb3\xc9\xb9\xa6')",
            "",
        )
        .is("AC");
    }
}

#[test]
fn every_language_reads_dev_stdin_as_utf8_whatever_the_locale() {
    let programs = [
        ("gcc", "a.c", c(r#"char s[99]; fgets(s, 99, fopen("/dev/stdin", "r")); printf("是%s", s);"#)),
        ("g++", "a.CPP", r#"#include <bits/stdc++.h>
            int main() { std::string s; std::thread([&] { std::ifstream("/dev/stdin") >> s; }).join(); std::cout << "是" << s; }"#.into()),
        ("python3", "random.py", "import os, random\nos.system('cls')\nrandom.seed()\nprint('是' + open('/dev/stdin').read())\nexit()".into()),
        ("node", "a.js", "console.log('是' + require('fs').readFileSync('/dev/stdin', 'utf8'));".into()),
        ("node", "a.mjs", "import fs from 'fs'; console.log('是' + fs.readFileSync(0, 'utf8'));".into()),
        ("rustc", "my hw.rs", r#"fn main() { print!("是{}", std::fs::read_to_string("/dev/stdin").unwrap()); }"#.into()),
        ("javac", "a.java", r#"class A { public static void main(String[] a) throws Exception {
            System.out.println("是" + new java.util.Scanner(new java.io.File("/dev/stdin")).next()); } }"#.into()),
    ];
    let desk = Desk::new();
    for number in 0..8 {
        desk.case(&format!("t/{number}"), "數獨\r\n", "是數獨");
    }
    for (_, name, source) in programs.iter().filter(|(tool, _, _)| has(tool)) {
        Ran::of(
            desk.write(name, source)
                .command("test --cases t -j 8")
                .arg(name)
                .env("LC_ALL", "C"),
        )
        .exits(0);
    }
}

#[test]
fn a_syntax_error_is_a_compile_error_in_every_language() {
    let desk = Desk::with_case("", "");
    for (tool, extension) in [
        ("g++", "cpp"),
        ("python3", "py"),
        ("node", "js"),
        ("rustc", "rs"),
        ("javac", "java"),
    ] {
        if has(tool) {
            desk.test(&format!("作業.{extension}"), "oops ) (", "")
                .is("CE")
                .says(&format!("作業.{extension}"))
                .never_says("/main.");
            let output = &desk
                .test(&format!("作業.{extension}"), "oops ) (", "")
                .submission()["compiler_output"]["text"];
            assert!(output.as_str().unwrap().contains("作業."), "{output}");
        }
    }
}

#[test]
fn a_folder_is_one_program() {
    let desk = Desk::with_case("", "7");
    let passes = |folder| _ = desk.judge(&format!("test {folder} --cases t")).exits(0);
    desk.write(
        "c/main.c",
        format!(
            "#include \"UTIL.h\"\n#include \"inline.c\"\n{}",
            c(r#"printf("%d", three() + four());"#)
        ),
    );
    desk.write("c/util.h", "int three(void);")
        .write("c/lib/util.c", "int three(void) { return 3; }");
    desk.write("c/inline.c", "int four(void) { return 4; }")
        .write("c/._main.c", [0, 5, 22, 7])
        .write("c/notes.txt", "");
    passes("c");
    desk.write("c/old.c", c(""))
        .judge("test c --cases t")
        .exits(2)
        .says("more than one program (main.c, old.c)");
    desk.write(
        "rs/hw.rs",
        "mod util; fn main() { println!(\"{}\", util::N); }",
    )
    .write("rs/util.rs", "pub const N: u8 = 7;");
    passes("rs");
    if has("python3") {
        desk.write("py/hw.py", "import util\nprint(util.n)")
            .write("py/util.py", "n = 7");
        passes("py");
    }
    if has("node") {
        desk.write("js/hw.js", "console.log(require('./util').n)")
            .write("js/util.js", "exports.n = 7");
        passes("js");
    }
}

#[test]
fn java_finds_its_class_whatever_the_file_is_called() {
    if !has("javac") {
        return;
    }
    let desk = Desk::with_case("", "7");
    let main = "public static void main(String[] a) { System.out.println(new Other() {}.n); }";
    desk.test(
        "hw 1.java",
        format!("package a.b; class Other {{ int n = 7; }} public class Sudoku {{ {main} }}"),
        "",
    )
    .is("AC");
    desk.test("A.java", "public class A {}", "")
        .is("CE")
        .says("no class has a main method");
    desk.test(
        "A.java",
        format!("class A {{ {main} }} class B {{ {main} }}"),
        "",
    )
    .exits(2)
    .says("several classes have a main method (A, B)");
}

#[test]
fn a_missing_or_broken_toolchain_is_a_judge_error() {
    let desk = Desk::with_case("", "");
    let ran = Ran::of(
        desk.write("a.c", ECHO)
            .command("test a.c --cases t --json -")
            .env("PATH", "/nonexistent"),
    );
    assert!(ran.exits(2).is("JE").says("apt install gcc").submission()["score"].is_null());
    desk.write(
        "runner.toml",
        "[languages.c]\ncompile = ['gcc', '--no-such-flag', '{sources}']",
    );
    desk.test("a.c", ECHO, "")
        .exits(2)
        .is("JE")
        .says("cannot compile even a trivial program");
    desk.write("runner.toml", "[languages.c]\nrun = ['false']")
        .test("a.c", ECHO, "")
        .exits(2)
        .is("JE")
        .says("cannot run even");
    desk.judge("doctor").exits(1).says("broken");
}

#[test]
fn a_language_is_added_as_data() {
    let desk = Desk::with_case("", "hi");
    desk.write(
        "runner.toml",
        "[languages.shell]\nextensions = ['.SH']\nrun = ['sh', '{dir}/{entry}']\nallow_processes = true",
    );
    desk.test("a.sh", "echo hi | cat", "").is("AC");
}
