//! A failure's message and hint fit the failure.

use crate::support::*;

#[test]
fn a_silent_exit_gets_a_hint_for_its_own_language() {
    let java = "class A { public static void main(String[] words) { System.exit(1); } }";
    let programs = [
        ("gcc", "a.c", "int main(void) { return 1; }", "`return 0`"),
        (
            "python3",
            "a.py",
            "import sys\nsys.exit(1)",
            "`sys.exit(0)`",
        ),
        ("node", "a.js", "process.exit(1)", "`process.exit(0)`"),
        ("javac", "a.java", java, "`System.exit(0)`"),
        (
            "rustc",
            "a.rs",
            "fn main() { std::process::exit(1) }",
            "`std::process::exit(0)`",
        ),
        ("sh", "a.sh", "exit 1", "exit with the code 0"),
    ];
    let desk = Desk::with_case("", "");
    desk.write("runner.toml", SHELL);
    for (tool, name, source, advice) in programs {
        if has(tool) {
            desk.test(name, source, "").is("RE").says(advice);
        }
    }
}

#[test]
fn a_line_that_stops_after_a_space_is_shown_where_it_stops() {
    let ran = Desk::with_case("0 7 \n", "0 7 0\n").test("a.c", ECHO, "");
    ran.is("WA")
        .says(r#"column 5: expected "0", got the end of the line"#);
    ran.says("  | 0 7 0\n  |     ^\nyour output:\n  | 0 7\n");
}
