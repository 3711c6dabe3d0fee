//! A program gets the files that it includes, however it is handed in.

use crate::support::*;
use std::os::unix::fs::symlink;

const MAIN: &str = "#include <stdio.h>\nint main(void) { printf(\"%d\\n\", ANSWER); }\n";
const ANSWER: &str = "#pragma once\nenum { ANSWER = 42 };\n";

/// A right program, if all its includes are found.
struct Program {
    name: &'static str,
    /// The lines of m.c that come before [`MAIN`].
    includes: &'static str,
    /// The name and text of each other file.
    others: &'static [(&'static str, &'static str)],
}

const PROGRAMS: &[Program] = &[
    Program {
        name: "backwards",
        includes: "#include \"z.h\"",
        others: &[("z.h", "#include \"a.h\""), ("a.h", ANSWER)],
    },
    Program {
        name: "subfolder",
        includes: "#  include\"sub/x.h\"",
        others: &[
            ("sub/x.h", "#include \"neighbour.h\""),
            ("sub/neighbour.h", "#include \"deep/y.h\""),
            ("sub/deep/y.h", "#include \"../../top.h\""),
            ("top.h", "#include <a.h>"),
            ("a.h", ANSWER),
        ],
    },
    Program {
        name: "cycle",
        includes: "#include \"b.h\"",
        others: &[
            ("b.h", "#pragma once\n#include \"c.h\""),
            ("c.h", "#pragma once\n#include \"b.h\"\n#include \"a.h\""),
            ("a.h", ANSWER),
        ],
    },
    Program {
        name: "windows",
        includes: "#include \"LIB\\Util.H\"\n#include \"lib/UTIL.h\"\n#include \"Notes.h\"",
        others: &[
            ("Lib/util.h", ANSWER),
            ("notes.h.txt", "#include \"Lib/util.h\""),
        ],
    },
    Program {
        name: "namesake",
        includes: "#include \"String.h\"\nsize_t (*length)(const char *) = strlen;",
        others: &[
            ("String.h", "#include \"string.h\"\n#include \"a.h\""),
            ("a.h", ANSWER),
        ],
    },
    Program {
        name: "source",
        includes: "#include \"util.c\"",
        others: &[
            ("util.c", "#include \"a.h\"\nint defined_once = 1;"),
            ("a.h", ANSWER),
        ],
    },
];

impl Program {
    fn write(&self, desk: &Desk, folder: &str) {
        let main = format!("{}\n{MAIN}", self.includes);
        desk.write(&format!("{folder}/m.c"), main);
        for (name, text) in self.others {
            desk.write(&format!("{folder}/{name}"), text);
        }
    }
}

fn test(desk: &Desk, path: &str) -> Ran {
    desk.judge(&format!("test --cases t --json - {path}"))
}

fn including(path: &str) -> String {
    format!("#include \"{path}\"\n{MAIN}")
}

fn utf16(text: &str) -> Vec<u8> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_file_and_its_folder_both_get_all_that_it_includes() {
    let desk = Desk::with_case("", "42");
    for program in PROGRAMS {
        program.write(&desk, program.name);
        test(&desk, &format!("{}/m.c", program.name)).is("AC");
        test(&desk, program.name).is("AC");
    }
}

#[test]
fn grading_gets_the_same_programs_right() {
    let desk = Desk::with_case("", "42");
    let mut expected = Vec::new();
    for program in PROGRAMS {
        program.write(&desk, &format!("class/{}", program.name));
        expected.push(format!("{} AC 100", program.name));
    }
    expected.sort();
    let graded = desk.judge("grade class --cases t --out out --json -");
    assert_eq!(graded.class(), expected);
}

#[test]
fn includes_are_found_in_utf16() {
    let desk = Desk::with_case("", "42");
    desk.write("z.h", utf16("#include \"答案.h\"\n"))
        .write("答案.h", ANSWER);
    desk.test("m.c", utf16(&including("z.h")), "").is("AC");
}

#[test]
fn c_and_cpp_may_include_each_others_files() {
    let desk = Desk::with_case("", "42");
    desk.write("util.c", ANSWER).write("util.hpp", ANSWER);
    desk.test("m.c", including("util.hpp"), "").is("AC");
    if has("g++") {
        desk.test("m.cpp", including("util.c"), "").is("AC");
    }
}

#[test]
fn a_source_may_be_included_back() {
    let desk = Desk::with_case("", "42");
    desk.write("a.h", format!("{ANSWER}#include \"m.c\""));
    for header in ["a.h", "m.c"] {
        let first_pass = format!("#define SEEN\n#include \"{header}\"\n{MAIN}");
        let text = format!("#ifndef SEEN\n{first_pass}#else\n#define ANSWER 42\n#endif\n");
        desk.test("m.c", text, "").is("AC");
    }
}

#[test]
fn an_include_in_a_comment_brings_in_nothing() {
    let desk = Desk::with_case("", "42");
    desk.write("a.h", ANSWER).write("old.c", MAIN);
    let comments = "// #include \"old.c\"\n/*\n#include \"old.c\"\n*/\n";
    desk.test("m.c", comments.to_owned() + &including("a.h"), "")
        .is("AC")
        .never_says("old.c");
}

#[test]
fn nothing_comes_from_outside_through_a_link_or_from_a_case() {
    let desk = Desk::with_case("", "42");
    desk.write("a.h", ANSWER).write("own/1.out", ANSWER);
    symlink("../a.h", desk.path("own/link.h")).unwrap();
    symlink("..", desk.path("own/up")).unwrap();
    for path in ["../a.h", "link.h", "up/a.h", "1.out"] {
        desk.test("own/m.c", including(path), "").is("CE");
    }
}

#[test]
fn a_reference_gets_its_includes_too() {
    let desk = Desk::workspace("");
    desk.write("problems/echo/reference.c", "#include \"lib/z.h\"")
        .write("problems/echo/lib/z.h", "#include \"a.h\"")
        .write("problems/echo/lib/a.h", ECHO);
    desk.judge("verify").exits(0);
}
