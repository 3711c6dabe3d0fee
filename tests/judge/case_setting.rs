//! `add`, `bless`, `verify` and `gen` on cases with arguments and files.

use crate::case_folders::COPIES;
use crate::steady::screen;
use crate::support::*;
use insta::assert_snapshot;

fn workspace() -> Desk {
    let desk = Desk::new();
    desk.write("runner.toml", "")
        .write("problems/copy/problem.toml", "")
        .write("problems/copy/reference.c", COPIES);
    desk
}

#[test]
fn add_saves_every_part_of_a_case() {
    let desk = workspace();
    desk.write("data/a.txt", "one\n");
    let copies = "add copy --file data --leaves b.txt -- data/a.txt b.txt";
    desk.judge(copies).exits(0).says("b.txt:\n  | one");
    let fails = "add copy --exit-code nonzero --stderr --ignore-stdout -- 'a \"b' c";
    desk.judge_typing(fails, "typed").exits(0);
    desk.judge("verify copy").exits(0).never_says("nothing is");
    let saved = desk.read_all("cases/copy");
    assert_snapshot!(saved);

    for (line, cause) in [
        (copies, "duplicate of the case extra/1"),
        ("add copy -- x y", "use --exit-code 1"),
        ("add copy --exit-code 2 -- x y", "expected exit code 2"),
        ("add copy --leaves ../b -- x", "cannot be a file of a case"),
        ("add copy --file absent -- x", "cannot read absent"),
        (
            "add copy --file data --leaves b -- data/a.txt c",
            "did not write b",
        ),
        (
            "add copy --file data --ignore-stdout -- data/a.txt c",
            "nothing to check",
        ),
    ] {
        desk.judge(line).exits(2).says(cause);
    }
    assert_eq!(desk.read_all("cases/copy"), saved);
}

#[test]
fn bless_mends_each_part_that_a_case_has_and_verify_then_passes() {
    let desk = workspace();
    desk.write_all(
        "cases/copy",
        &[
            ("1.toml", "args = ['a', 'b']"),
            ("1.files/a", "\0\x01"),
            ("1.expected/b", ""),
            ("1.expected/a", "\0\x01"),
            ("2.toml", "args = ['a', 'b']\nexit_code = 1"),
            ("2.err", "out of date\n"),
            ("3.toml", "args = ['a', 'c']"),
            ("3.files/a", "checks nothing\n"),
        ],
    );
    desk.judge("verify copy")
        .exits(1)
        .says("it gets WA on 1, 2");
    assert_snapshot!(screen(desk.judge("bless copy --yes").exits(0)));
    assert_eq!(desk.read("cases/copy/1.expected/b"), "\0\x01");
    assert_eq!(desk.read("cases/copy/2.err"), "cannot read a\n");
    assert!(!desk.path("cases/copy/2.out").exists());
    desk.judge("verify copy").exits(0).never_says("warning");

    desk.write("cases/copy/2.toml", "args = ['a', 'b']\nexit_code = 2");
    desk.judge("bless copy --yes")
        .exits(1)
        .says("2.toml: the reference fails with WA");
}

#[test]
fn generated_cases_take_the_arguments_that_all_cases_share() {
    let desk = workspace();
    let generator = "#include <stdio.h>\nint main(int n, char **all) { puts(all[n - 1]); }";
    desk.write("problems/copy/generator.c", generator)
        .write("problems/copy/problem.toml", "input_file = 'a'")
        .write("cases/copy/1.toml", "args = ['a', 'b']")
        .write("cases/copy/1.in", "first")
        .write("cases/copy/1.expected/b", "first");
    desk.judge("gen copy --count 1 --seed 7").exits(0);
    assert_eq!(desk.read("cases/copy/extra/seed-7.expected/b"), "7\n");
    desk.write("forgets.c", c(""))
        .judge("stress forgets.c -p copy --count 2")
        .exits(1)
        .says("command: program a b");

    desk.write("cases/copy/2.toml", "args = ['a', 'c']\nexit_code = 0");
    desk.judge("gen copy --count 1")
        .exits(2)
        .says("a generator makes only stdin");
}

#[test]
fn cases_may_share_a_run_and_ask_for_different_files() {
    let desk = workspace();
    desk.write("a", "1\n");
    for name in ["a", "b"] {
        let line = format!("add copy --file a --leaves {name} -- a b");
        desk.judge(&line).exits(0);
    }
    desk.judge("verify copy").exits(0);
}
