//! The files that a case gives and expects, and all of a case's parts in a grading.

use crate::steady::screen;
use crate::support::*;
use insta::assert_snapshot;

/// Copies the file that its first argument names to its second.
pub const COPIES: &str = r#"#include <stdio.h>
int main(int argc, char **argv) {
    FILE *from = argc > 2 ? fopen(argv[1], "r") : NULL;
    if (!from) { fprintf(stderr, "cannot read %s\n", argv[1]); return 1; }
    FILE *to = fopen(argv[2], "w");
    for (int c; to && (c = getc(from)) != EOF;) putc(c, to);
}
"#;

/// The case `name`, in which `given` is to be copied to the file `target` and be `expected`.
fn copying(desk: &Desk, name: &str, target: &str, given: &[u8], expected: &[u8]) {
    let arguments = format!("args = ['given', '{target}']");
    desk.write(&format!("{name}.toml"), arguments)
        .write(&format!("{name}.files/given"), given)
        .write(&format!("{name}.expected/{target}"), expected);
}

#[test]
fn text_and_binary_files_are_compared_and_their_differences_shown() {
    let desk = Desk::new();
    let saved_on_windows = utf16("數獨\r\n");
    copying(&desk, "t/1", "a.txt", "數獨".as_bytes(), &saved_on_windows);
    copying(&desk, "t/2", "a.dat", b"\0\r\n", b"\0\r\n");
    copying(&desk, "t/3", "a.txt", b"one\r\ntwo\r\n", b"one\nthree\n");
    copying(&desk, "t/4", "a.dat", b"\0\x01\x02\n\n", b"\0\xff\x02\n");
    copying(&desk, "t/5", "a.bin", b"a \n", b"a\n");
    copying(&desk, "t/6", "unmade/a.txt", b"", b"");
    let ran = desk.test("copies.c", COPIES, "-v");
    assert_eq!(ran.each("verdict"), ["AC", "AC", "WA", "WA", "WA", "WA"]);
    assert_snapshot!(screen(&ran));
}

#[test]
fn a_run_holds_its_own_given_files_and_nothing_else() {
    let desk = Desk::new();
    desk.write_all(
        "t",
        &[
            ("1.toml", ""),
            ("1.files/deep/2.in", ""),
            ("1.files/deep/3.toml", "args = no case"),
            ("1.files/kept.txt", "kept"),
            ("1.expected/kept.txt", "kept"),
            ("1.out", "deep deep/2.in deep/3.toml empty kept.txt"),
            ("2.toml", ""),
            ("2.expected/made/a.txt", "secret"),
            ("2.out", ""),
        ],
    );
    std::fs::create_dir(desk.path("t/1.files/empty")).unwrap();
    let source = format!(
        "import glob, os
print(*sorted(glob.glob('**', recursive=True)))
os.mkdir('made')
try: found = open({:?}).read()
except OSError: found = 'unreadable'
open('made/a.txt', 'w').write(found)",
        desk.path("t/2.expected/made/a.txt")
    );
    let ran = desk.test("a.py", source, "");
    assert_eq!(ran.each("verdict"), ["AC", "WA"]);
    ran.says(r#"the file made/a.txt, line 1, column 1: expected "secret", got "unreadable""#);
}

#[test]
fn only_a_regular_file_within_the_limit_is_read_back() {
    let desk = Desk::new();
    let answers = desk.path("answers");
    desk.write("answers/a.txt", "secret");
    let ways = ["link", "linked-folder", "fifo", "folder", "huge"];
    for (number, way) in ways.iter().enumerate() {
        desk.write(&format!("t/{number}.toml"), format!("args = ['{way}']"))
            .write(&format!("t/{number}.expected/d/a.txt"), "secret")
            .write(&format!("t/{number}.expected/d/b.txt"), "");
    }
    let source = format!(
        r#"#include <stdio.h>
        #include <string.h>
        #include <sys/stat.h>
        #include <unistd.h>
        int main(int argc, char **argv) {{
            if (!strcmp(argv[1], "linked-folder")) return symlink("{0}", "d");
            mkdir("d", 0700);
            if (!strcmp(argv[1], "link")) return symlink("{0}/a.txt", "d/a.txt");
            if (!strcmp(argv[1], "fifo")) return mkfifo("d/a.txt", 0600);
            if (!strcmp(argv[1], "folder")) return mkdir("d/a.txt", 0700);
            ftruncate(fileno(fopen("d/a.txt", "w")), 1000000);
            ftruncate(fileno(fopen("d/b.txt", "w")), 1000000);
        }}"#,
        answers.display()
    );
    // The sandbox would refuse to make the links, and so hide how they are read.
    let ran = desk.test("a.c", &source, "--no-sandbox --output-limit 1MiB");
    let missing = "the program must write the file d/a.txt, and left none";
    let huge = "wrote more than the limit of 1 MiB to its files";
    assert_eq!(
        ran.each("message"),
        [missing, missing, missing, missing, huge]
    );
    let confined = desk.test("a.c", &source, "--output-limit 1MiB");
    assert_eq!(confined.score(), 0);
}

#[test]
fn a_case_that_no_program_could_pass_is_the_judges_fault() {
    let desk = Desk::new();
    copying(&desk, "t/1", "a.bin", b"", &[0; 2000]);
    desk.test("copies.c", COPIES, "--output-limit 1KiB")
        .is_judge_error()
        .says("raise output_limit");
    for number in 0..100 {
        desk.write(&format!("t/1.expected/{number}"), "");
    }
    desk.test("copies.c", COPIES, "")
        .exits(2)
        .says("t/1.toml: the case has 101 expected files");
}

/// Its sample and its hidden cases all fail.
fn class() -> Desk {
    let desk = Desk::new();
    desk.write("runner.toml", "")
        .write("problems/copy/problem.toml", "")
        .write("class/ada/main.c", COPIES)
        .write("class/bo/main.c", c("return 9;"));
    copying(&desk, "cases/copy/sample/1", "<b>", b"shown", b"wanted");
    copying(&desk, "cases/copy/more/1", "HUSH", b"HUSH 1", b"HUSH 2");
    let settings = "args = ['HUSH', 'HUSH']\nexit_code = 1";
    desk.write("cases/copy/more/2.toml", settings)
        .write("cases/copy/more/2.err", "HUSH");
    desk
}

#[test]
fn a_student_sees_the_parts_of_a_sample_and_none_of_a_hidden_case() {
    let desk = class();
    desk.judge("grade class -p copy --out out").exits(0);
    let feedback = desk.read_all("out/feedback");
    assert!(!feedback.contains("HUSH"), "{feedback}");
    assert_snapshot!(feedback);
    assert!(desk.read("out/results.json").contains("program HUSH HUSH"));
}

#[test]
fn shards_keep_the_evidence_and_notice_other_parts() {
    let desk = class();
    desk.judge("grade class -p copy --out whole/hw").exits(0);
    desk.judge("grade class -p copy --shard 1/2 --out s1");
    desk.judge("grade class -p copy --shard 2/2 --out s2");
    desk.judge("merge s1 s2 --out merged/hw").exits(0);
    let feedback = desk.read_all("merged/hw/feedback");
    assert_eq!(feedback, desk.read_all("whole/hw/feedback"));
    desk.write("cases/copy/more/2.err", "another");
    desk.judge("grade class -p copy --shard 2/2 --out s2");
    desk.judge("merge s1 s2 --out again").exits(2).says("cases");
}

#[test]
fn a_regrade_and_a_baseline_notice_a_change_in_any_part() {
    let desk = Desk::new();
    desk.write("runner.toml", "")
        .write("problems/copy/problem.toml", "")
        .write("class/ada/main.c", COPIES);
    let changes = [
        ("toml", "args = ['given', 'b']"),
        ("toml", "args = ['given', 'a']\nexit_code = 1"),
        ("files/given", "changed"),
        ("expected/a", "changed"),
        ("expected/b", ""),
        ("err", "changed"),
        ("out", "changed"),
    ];
    for number in 0..changes.len() {
        copying(&desk, &format!("cases/copy/{number}"), "a", b"1", b"1");
    }
    let (grade, test) = ("grade class -p copy --out out", "test class/ada -p copy");
    desk.judge(&format!("{grade} --json -")).is("AC");
    desk.judge(&format!("{test} --json old.json")).exits(0);
    for (number, (part, content)) in changes.iter().enumerate() {
        desk.write(&format!("cases/copy/{number}.{part}"), content);
    }
    let regraded = desk.judge(&format!("{grade} --json -"));
    assert_eq!(regraded.each("verdict"), ["WA"; 7]);
    desk.judge(&format!("{test} --baseline old.json"))
        .exits(1)
        .says("7 newly failing");
}

#[test]
fn a_report_never_replaces_a_part_of_a_case() {
    let desk = class();
    desk.judge("test class/ada -p copy --json cases/copy/more/1.files/given")
        .exits(2);
    assert_eq!(desk.read("cases/copy/more/1.files/given"), "HUSH 1");
}

#[test]
fn a_rule_that_searches_is_for_the_streams_and_not_for_files() {
    let desk = Desk::new();
    copying(&desk, "t/1", "a.txt", b"wanted\nunwanted\n", b"wanted\n");
    desk.write("t/2.toml", "args = ['absent', 'a']\nexit_code = 1")
        .write("t/2.err", "absent");
    let ran = desk.test("copies.c", COPIES, "--compare contains");
    assert_eq!(ran.each("verdict"), ["WA", "AC"]);
}

#[test]
fn a_program_may_write_a_bom_where_the_expected_file_has_one() {
    let desk = Desk::new();
    let cases = [
        ("1.toml", ""),
        ("1.expected/a.csv", "\u{feff}姓名\r\n"),
        ("2.toml", ""),
        ("2.expected/a.csv", "姓名\r\n"),
    ];
    desk.write_all("t", &cases);
    let source = "open('a.csv', 'w', encoding='utf-8-sig').write('姓名\\n')";
    assert_eq!(desk.test("a.py", source, "").each("verdict"), ["AC", "WA"]);
}

#[test]
fn a_script_finds_the_files_beside_itself() {
    let desk = Desk::new();
    copying(&desk, "t/1", "a.txt", b"1", b"1");
    let python = "from pathlib import Path
here = Path(__file__).resolve().parent
(here / 'a.txt').write_text((here / 'given').read_text())";
    desk.test("a.py", python, "").is("AC");
    desk.test("b.py", python.replace("given", "lost"), "")
        .is("RE")
        .says("File \"b.py\", line 3");
    if has("node") {
        let node = "require('fs').copyFileSync(__dirname + '/given', __dirname + '/a.txt')";
        desk.test("a.js", node, "").is("AC");
    }
}

#[test]
fn a_name_that_only_windows_finds_is_explained_and_in_doubt() {
    let desk = Desk::new();
    let case = [("1.toml", ""), ("1.files/in/a.txt", "1"), ("1.out", "1")];
    desk.write_all("t", &case)
        .write("class/ada/a.py", "print(open('in/A.txt').read())")
        .write("class/bo/b.py", r"print(open('.\\in\\a.txt').read())")
        .write("class/cy/c.py", "print('in/A.txt', open('in/a.txt'))");
    let ran = desk.judge("grade class --cases t --out out --json -");
    ran.exits(1)
        .says("worked at home: the program calls the file in/a.txt \"in/A.txt\"");
    let is_in_doubt = |place: usize| !ran.json()["submissions"][place]["doubts"].is_null();
    assert_eq!([0, 1, 2].map(is_in_doubt), [true, true, false]);
    assert!(!desk.feedback_beside_code("out").contains("in/"));
}

#[test]
fn a_recoded_file_draws_a_warning_and_an_unblessed_one_stops_a_grading() {
    let desk = Desk::workspace("");
    desk.write("cases/echo/secret/9.toml", "")
        .write("cases/echo/secret/9.files/a.csv", utf16("姓名"))
        .write("cases/echo/secret/9.expected/a.csv", "")
        .write("class/ada/a.c", ECHO);
    let warning = "the NAME.files/ of secret/9 holds text that is not UTF-8";
    desk.judge("grade class -p echo --out out")
        .exits(2)
        .says(warning)
        .says("fill its empty files with `judge bless`");
    desk.judge("bless --yes").exits(0);
    desk.judge("grade class -p echo --out out --case-encoding raw")
        .never_says(warning)
        .says("1 of 1 student graded");
}

#[test]
fn a_provided_file_may_be_misnamed_too() {
    let desk = Desk::workspace("provided = 'provided'");
    desk.write("problems/echo/provided/Words.txt", "1")
        .write("a.py", "open('words.txt')")
        .judge("test -p echo a.py")
        .says("the program calls the file Words.txt \"words.txt\"");
}
