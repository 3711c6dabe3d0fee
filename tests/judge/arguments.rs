//! Cases with a NAME.toml: arguments, exit codes and stderr.

use crate::steady::screen;
use crate::support::*;
use insta::assert_snapshot;

/// Prints its first argument on stdout and its second on stderr, and ends with its third.
const OBEYS: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    if (argc != 4) abort();
    puts(argv[1]);
    fprintf(stderr, "%s\n", argv[2]);
    return atoi(argv[3]);
}
"#;

/// Each prints its arguments in brackets, and ends with 1. Given none, each crashes.
const IN_EVERY_LANGUAGE: &[(&str, &str, &str)] = &[
    (
        "gcc",
        "a.c",
        r#"#include <assert.h>
           #include <stdio.h>
           int main(int n, char **all) { assert(n > 1); while (*++all) printf("[%s]", *all); return 1; }"#,
    ),
    (
        "g++",
        "a.cpp",
        r#"#include <cstdio>
           int main(int n, char **all) { if (n < 2) throw 1; while (*++all) printf("[%s]", *all); return 1; }"#,
    ),
    (
        "python3",
        "a.py",
        "import sys\nsys.argv[1]\nprint(*(f'[{it}]' for it in sys.argv[1:]), sep='')\nsys.exit(1)",
    ),
    (
        "javac",
        "Main.java",
        r#"public class Main { public static void main(String[] all) { all[0].length();
           for (String it : all) System.out.print("[" + it + "]"); System.exit(1); } }"#,
    ),
    (
        "rustc",
        "a.rs",
        r#"fn main() { std::env::args().nth(1).unwrap();
           for it in std::env::args().skip(1) { print!("[{it}]"); } println!(); std::process::exit(1); }"#,
    ),
    (
        "node",
        "a.js",
        "process.argv[2].length;
         console.log(process.argv.slice(2).map((it) => `[${it}]`).join('')); process.exit(1);",
    ),
];

#[test]
fn every_language_gets_the_arguments_as_written_and_a_crash_is_no_exit_code() {
    let desk = Desk::new();
    let awkward = r#"args = ["--version", "", "a b", "數獨", "*", "$HOME", "@x", "{dir}"]"#;
    desk.write("t/1.toml", format!("{awkward}\nexit_code = 1"))
        .write("t/1.out", "[--version][][a b][數獨][*][$HOME][@x][{dir}]")
        .write("t/2.toml", "exit_code = 'nonzero'");
    for (tool, name, source) in IN_EVERY_LANGUAGE {
        if has(tool) {
            let ran = desk.test(name, source, "");
            assert_eq!(ran.each("verdict"), ["AC", "RE"], "{}", ran.text);
        }
    }
}

#[test]
fn the_exit_code_and_stderr_are_judged_and_shown() {
    let desk = Desk::new();
    desk.write_all(
        "t",
        &[
            ("1.toml", "args = ['out', 'err', '3']\nexit_code = 3"),
            ("1.out", "out"),
            ("1.err", "err"),
            ("2.toml", "args = ['', '', '7']\nexit_code = 'nonzero'"),
            ("3.toml", "args = ['', '', '0']\nexit_code = 'nonzero'"),
            ("4.toml", "args = ['', \"it's\", '2']\nexit_code = 1"),
            ("5.toml", "args = ['', '', '2']\nexit_code = 0"),
            ("6.toml", "args = ['', \"no\\u001b[2J\", '0']"),
            ("6.in", "unread"),
            ("6.err", "no way"),
            ("7.toml", "args = ['oops', '', '1']\nexit_code = 1"),
            ("7.err", "oops"),
            ("8.toml", "args = ['a', 'b', '1']\nexit_code = 1"),
            ("8.out", "A"),
        ],
    );
    let ran = desk.test("obeys.c", OBEYS, "-v");
    let verdicts = ["AC", "AC", "WA", "WA", "RE", "WA", "WA", "WA"];
    assert_eq!(ran.each("verdict"), verdicts);
    assert_snapshot!(screen(&ran));
    let evidence = &ran.submission()["cases"][3]["evidence"];
    assert_eq!(evidence["command"], r"program '' 'it'\''s' 2");
}

#[test]
fn stderr_is_compared_by_the_cases_rule() {
    let desk = Desk::new();
    desk.write("t/1.toml", "args = ['', 'a  b', '0']")
        .write("t/1.err", utf16("a b\r\n"));
    desk.test("obeys.c", OBEYS, "").is("PE");
    desk.test("obeys.c", OBEYS, "--compare tokens").is("AC");
}

#[test]
fn a_line_of_usage_does_not_depend_on_where_the_program_was_built() {
    let desk = Desk::new();
    desk.write("t/1.toml", "exit_code = 1")
        .write("t/1.err", "usage: ./program KEY");
    let source = r#"#include <stdio.h>
        int main(int n, char **all) { fprintf(stderr, "usage: %s KEY\n", all[0]); return n; }"#;
    desk.test("a.c", source, "").is("AC");
}

#[test]
fn without_a_name_toml_the_other_parts_change_no_grade() {
    let desk = Desk::with_case("1", "1");
    desk.write("t/1.err", "never printed")
        .write("t/1.files/given.txt", "")
        .write("t/1.expected/left.txt", "never written")
        .write("t/config.toml", "args = ['of another tool']");
    let ran = desk.test("echo.c", ECHO, "");
    ran.is("AC").says("count only beside a NAME.toml");
    assert_eq!(ran.each("name"), ["1"]);
    desk.write("t/1.toml", "").test("echo.c", ECHO, "").is("WA");
}

#[test]
fn a_case_that_checks_nothing_draws_a_warning() {
    let desk = Desk::new();
    desk.write("t/1.toml", "args = ['a']").write("t/1.in", "1");
    desk.test("echo.c", ECHO, "")
        .says("warning: nothing is checked in 1");
}

#[test]
fn a_mistake_in_a_name_toml_is_reported_with_its_line() {
    let desk = Desk::new();
    let too_long = format!("args = ['{}']", "x".repeat(70_000));
    for (mistake, remedy) in [
        ("arg = ['1']", "unknown key `arg`; did you mean `args`?"),
        ("args = [13]", "a list of strings, each in quotes"),
        ("args = '-n 13'", "a list of strings, each in quotes"),
        ("args = [“13”]", "half-width"),
        ("args = [\"\\u0000\"]", "cannot hold a NUL"),
        ("exit_code = -1", "a program that returns -1 ends with 255"),
        ("exit_code = 'any'", "or \"nonzero\""),
        (&too_long, "put the data in a file"),
    ] {
        desk.write("t/1.toml", format!("# A comment.\n{mistake}\n"));
        let ran = desk.test("echo.c", ECHO, "");
        ran.exits(2).says("t/1.toml:2: ").says(remedy);
    }
}

#[test]
fn a_name_toml_may_be_saved_as_windows_does() {
    let desk = Desk::new();
    let settings = "args = ['數獨', '', '1']\r\nexit_code = 1\r\n";
    desk.write("t/a.TOML", utf16(settings))
        .write("t/A.out", "數獨")
        .write("t/b.toml.txt", format!("\u{feff}{settings}"))
        .write("t/b.err.txt", "not this");
    let ran = desk.test("obeys.c", OBEYS, "");
    assert_eq!(ran.each("verdict"), ["AC", "WA"]);
}
