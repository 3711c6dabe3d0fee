//! `accept`, a problem's own languages, `forbid` and `require`.

use crate::support::*;
use serde_json::json;

fn test(desk: &Desk, name: &str, source: impl AsRef<[u8]>) -> Ran {
    let line = format!("test -p echo {name} --json -");
    desk.write(name, source).judge(&line)
}

#[track_caller]
fn is_refused(ran: &Ran, cause: &str) {
    let submission = ran.exits(1).is("CE").submission();
    assert_eq!(submission["score"], 0);
    assert!(submission.to_string().contains(cause), "{submission}");
}

#[test]
fn another_language_is_refused_and_told_why() {
    let desk = Desk::workspace("accept = ['C']");
    test(&desk, "a.c", ECHO).is("AC");
    let ran = test(&desk, "a.py", "print(1)");
    is_refused(&ran, "it is Python, and this problem takes only C");
}

#[test]
fn shards_do_not_take_a_problems_own_flags_for_another_toolchain() {
    let desk = Desk::workspace("languages.c.flags = ['-DA']");
    desk.write("problems/other/problem.toml", "")
        .case("cases/other/sample/1", "1", "1")
        .write("class/ada/echo.c", ECHO)
        .write("class/bo/other.c", ECHO);
    for shard in 1..=2 {
        let flags = format!("--shard {shard}/2 --out s{shard}");
        desk.judge(&format!("grade class -p echo -p other {flags}"));
    }
    let ran = desk.judge("merge s1 s2 --out merged");
    ran.exits(0).never_says("toolchain");
}

#[test]
fn a_doubt_about_a_rule_makes_no_failing_program_a_contender() {
    let desk = Desk::workspace("accept = ['python']\nrequire = ['recursion']");
    let other = "class Box:\n    def __len__(self): return len(self.items)\nprint(2)\n";
    desk.write("problems/two/problem.toml", "")
        .case("cases/two/sample/1", "5", "2")
        .case("cases/two/secret/1", "6", "3")
        .write("class/ada/a.py", other);
    let ran = desk.judge("grade class -p echo -p two --out out");
    ran.exits(0).says("1 MISSING");
}

#[test]
fn flags_hold_for_one_problem_and_a_regrade_notices_them() {
    let desk = Desk::workspace("");
    desk.write("runner.toml", "languages.c.flags = ['-DA=1']")
        .write(
            "problems/other/problem.toml",
            "languages.c.flags = ['-DB=0']",
        )
        .write(
            "class/ada/a.c",
            format!(
                "#ifndef B\n#define B 5\n#endif\n{}",
                c(r#"printf("%d", A + B);"#)
            ),
        );
    let grade = || desk.judge("grade class -p echo --out out --json -").class();
    assert_eq!(grade(), ["ada WA 0"]);
    desk.write(
        "problems/echo/problem.toml",
        "languages.c.flags = ['-DB=0']",
    );
    assert_eq!(grade(), ["ada AC 100"]);
    desk.write(
        "problems/echo/problem.toml",
        "languages.c.flags = ['-Dno', '-fno-such-flag']",
    );
    assert_eq!(grade(), ["ada JE null"]);
}

#[test]
fn a_mistake_in_the_rules_is_named_with_its_line() {
    let desk = Desk::workspace("");
    desk.write(
        "runner.toml",
        "[languages.sh]\nextensions = ['sh']\nrun = ['sh', '{entry}']",
    );
    let table = [
        ("accept = ['pyton']", "did you mean `python`?"),
        ("accept = []", "no language would be accepted"),
        (
            "languages.go.flags = ['-x']",
            "a new one goes in runner.toml",
        ),
        ("languages.python.flags = ['-O']", "has no compiler"),
        (
            "languages.c.extensions = ['x']",
            "hold for a whole workspace",
        ),
        ("languages.c.version = ['true']", "run outside the sandbox"),
        ("languages.c.locate = ['true']", "run outside the sandbox"),
        (
            "languages.c.compile = ['/course/own-gcc', '{sources}']",
            "`/course/own-gcc` would be asked for its version outside the sandbox",
        ),
        ("forbid = ['goto']", "rules cannot be checked in sh"),
        (
            "forbid = ['for，while']\naccept = ['c']",
            "write each by itself",
        ),
        (
            "forbid = ['recursive']\naccept = ['c']",
            "did you mean `recursion`?",
        ),
        ("require = ['do-while']\naccept = ['c']", "as in \"do\""),
        ("forbid = ['For']\naccept = ['c']", "as in \"for\""),
        (
            "require = ['pointer']\naccept = ['c']",
            "no rule about `pointer` in general",
        ),
        (
            "forbid = ['loop']\naccept = ['c', 'rust']",
            "no rule about `loop` in general",
        ),
        (
            "require = ['for']\nforbid = ['for']\naccept = ['c']",
            "both forbidden and required",
        ),
    ];
    for (keys, cause) in table {
        desk.write(
            "problems/echo/problem.toml",
            format!("title = 'Echo'\n{keys}"),
        );
        desk.judge("verify")
            .exits(2)
            .says("problem.toml:2: ")
            .says(cause);
    }
}

#[test]
fn a_broken_rule_is_named_with_its_file_and_line() {
    let desk = Desk::workspace("forbid = ['abs', 'goto']");
    desk.write("hw/util.h", utf16("// 絕對值 abs\r\nint one(void) { return abs(-1); }\r\n"))
        .write("hw/unused.h", "void f(void) { goto end; end: ; }")
        .write("hw/a.c", "#include <stdio.h>\n#include <stdlib.h>\n#include \"util.h\"\nint main(void) { printf(\"%d\", one()); }");
    desk.judge("test -p echo hw")
        .exits(1)
        .says("util.h:2 uses `abs`, which this problem forbids")
        .says("against the rules:\n  | util.h:2: int one(void) { return abs(-1); }")
        .never_says("goto");
    test(&desk, "b.py", "abs = 1  # abs(1)\nprint(abs)").is("AC");
}

#[test]
fn a_students_own_module_is_no_library() {
    let desk = Desk::workspace("forbid = ['sorted']\nrequire = ['recursion', 'down']");
    desk.write(
        "hw/main.py",
        "import util\nfrom util import *\nprint(sorted(util.down(3)))",
    )
    .write(
        "hw/util.py",
        "def sorted(x): return x\ndef down(n): return n if n < 2 else down(n - 1)",
    );
    let ran = desk.judge("test -p echo hw --json -");
    assert_eq!(ran.is("AC").submission()["doubts"], json!(null));
}

#[test]
fn a_regrade_follows_the_rules_and_keeps_what_is_unsure_in_doubt() {
    let desk = Desk::workspace("");
    let unparsed = c("int a<:1:> = {1}; printf(\"%d\", abs(a[0]));");
    desk.write("class/ada/a.c", c("printf(\"%d\", abs(-1));"))
        .write("class/bo/b.c", &unparsed)
        .write("class/cy/c.c", &unparsed);
    let grade = || desk.judge("grade class -p echo --out out --json -");
    grade().exits(0);
    desk.write("problems/echo/problem.toml", "forbid = ['abs']");
    for _first_and_from_the_store in 0..2 {
        let ran = grade();
        assert_eq!(ran.class(), ["ada CE 0", "bo AC 100", "cy AC 100"]);
        ran.exits(1)
            .says("forbids `abs` could not be checked, and counts as kept: c.c:9");
    }
    let feedback = desk.read_all("out/feedback");
    assert!(feedback.contains("a.c:9 uses `abs`"), "{feedback}");
    assert!(!feedback.contains("could not be checked"), "{feedback}");
}

#[test]
fn beside_a_driver_only_the_students_code_that_it_calls_is_recursive() {
    let keys = "provided = 'provided'\nforbid = ['printf']\nrequire = ['recursion']";
    let desk = Desk::workspace(keys);
    let driver = format!("int one(int);\n{}", c(r#"printf("%d", one(3));"#));
    let recursive = "int one(int n) { return n < 2 ? n : one(n - 1); }";
    desk.write("problems/echo/provided/main.c", driver)
        .write("problems/echo/reference.c", recursive);
    test(&desk, "a.c", recursive).is("AC");
    let only_in_main =
        "int one(int n) { return 1; } int f(int n) { return f(n); } int main() { f(1); }";
    is_refused(&test(&desk, "b.c", only_in_main), "requires recursion");
}

#[test]
fn verify_holds_solutions_to_the_label_compile_error() {
    let desk = Desk::workspace("forbid = ['abs']");
    let folder = "problems/echo/solutions/compile_error";
    desk.write(&format!("{folder}/breaks.py"), "print(abs(1))");
    desk.judge("verify").exits(0).says("breaks.py:1 uses `abs`");
    desk.write(&format!("{folder}/keeps.py"), "print(1)");
    desk.judge("verify")
        .exits(1)
        .says("keeps.py: it compiles and keeps the rules");
}

#[test]
fn a_file_that_is_no_part_of_the_program_breaks_no_rule() {
    let desk = Desk::workspace("forbid = ['goto']");
    desk.write("class/ada/main.c", ECHO)
        .write("class/ada/practice.c", "void f(void) { goto end; end: ; }");
    let ran = desk.judge("grade class -p echo --out out --json -");
    assert_eq!(ran.class(), ["ada AC 100"]);
}

#[test]
fn a_requirement_is_met_by_an_own_class_a_literal_or_a_special_method() {
    let desk = Desk::workspace("require = ['Node', 'dict', 'recursion']");
    let source = "class Node:
    rest = {}
    def __len__(self): return 1 + len(self.rest)
print(len(Node()))";
    test(&desk, "a.py", source)
        .is("AC")
        .says("a.py:3 closes a cycle only if");
}

#[test]
fn a_dialect_neither_breaks_a_rule_nor_hides_from_one() {
    let desk = Desk::workspace("require = ['scanf']\nforbid = ['strcpy']");
    let source = c(r#"char a[9], b[9]; scanf_s("%s", a, 9); strcpy_s(b, 9, a); puts(b);"#);
    test(&desk, "a.c", source)
        .is("AC")
        .says("calls Microsoft's variant of it");
    desk.write("problems/echo/problem.toml", "forbid = ['math.h']");
    let ran = test(&desk, "b.c", "#include <Math.h>\nint main(void) {}");
    is_refused(&ran, "b.c:1 uses `math.h`");
}

#[test]
fn a_rule_that_refuses_everyone_and_the_reference_stops_a_grading() {
    let desk = Desk::workspace("require = ['getchr']");
    desk.write("class/ada/a.c", ECHO)
        .judge("grade class -p echo --out out")
        .exits(2)
        .says("no student keeps the rules of echo, and the reference is refused too");
    assert!(!desk.path("out/grades.csv").exists());
}
