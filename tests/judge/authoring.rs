//! Adding cases, and checking whether they are good enough.

use crate::support::*;
use std::fs::{self, File};

/// A workspace with the problem that `judge new` makes: the sum of two numbers.
fn sum() -> Desk {
    let desk = Desk::new();
    desk.write("runner.toml", "").judge("new sum").exits(0);
    desk
}

fn sum_with(tweak: &str) -> String {
    c(&format!(
        r#"long long a, b; if (scanf("%lld %lld", &a, &b) == 2) {{ {tweak} printf("%lld\n", a + b); }}"#
    ))
}

fn extra(desk: &Desk) -> Vec<String> {
    let entries = fs::read_dir(desk.path("cases/sum/extra"))
        .into_iter()
        .flatten();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn a_new_problem_runs_and_verifies_at_once() {
    let desk = sum();
    desk.judge("").exits(0);
    desk.judge("verify")
        .exits(0)
        .never_says("warning")
        .says("caught by large 1/1");
    desk.judge("new sum").exits(2).says("already exists");
    desk.judge("new ../up").exits(2).says("cannot be the name");
}

#[test]
fn add_cleans_validates_and_answers() {
    let desk = sum();
    desk.write("typed", "\u{feff}20 22  \r\n\r\n");
    Ran::of(
        desk.command("add sum")
            .stdin(File::open(desk.path("typed")).unwrap()),
    )
    .exits(0)
    .says("extra/1");
    assert_eq!(
        [
            desk.read("cases/sum/extra/1.in"),
            desk.read("cases/sum/extra/1.out")
        ],
        ["20 22\n", "42\n"]
    );
    desk.write("typed", "1 1")
        .write("two", "2")
        .judge("add sum typed --expect two")
        .exits(0)
        .says("extra/2");
}

#[test]
fn a_refused_case_writes_nothing() {
    let desk = sum();
    desk.write("bad", "1 x")
        .judge("add sum bad")
        .exits(2)
        .says("bad: the input is not valid: line 1: expected two integers");
    desk.write("old", "1 2\r\n")
        .judge("add sum old")
        .exits(2)
        .says("duplicate of the case sample/1");
    desk.write("new", "5 5")
        .write("nine", "9")
        .judge("add sum new --expect nine")
        .exits(2)
        .says(r#"expected "9", got "10""#);
    desk.judge("add sum new --group sample --name 1")
        .exits(2)
        .says("already exists");
    desk.judge("add sum new --name ../../x")
        .exits(2)
        .says("cannot be the name");
    desk.write("problems/sum/reference.c", c("abort();"))
        .judge("add sum new")
        .exits(2)
        .says("the reference fails with RE");
    assert_eq!(
        (
            extra(&desk).len(),
            desk.read("cases/sum/sample/1.in").as_str()
        ),
        (0, "1 2\n")
    );
}

#[test]
fn gen_adds_distinct_cases_that_can_be_made_again() {
    let desk = sum();
    desk.judge("gen sum --count 2 --seed 7").exits(0);
    desk.judge("gen sum --count 1 --seed 7")
        .exits(0)
        .says("extra/seed-9");
    let (made, record) = (
        desk.read("cases/sum/extra/seed-8.in"),
        desk.read("problems/sum/generated.txt"),
    );
    let command = record
        .lines()
        .nth(1)
        .unwrap()
        .strip_prefix("extra/seed-8: judge ")
        .unwrap()
        .split('#')
        .next()
        .unwrap();
    fs::remove_dir_all(desk.path("cases/sum/extra")).unwrap();
    desk.judge(command).exits(0);
    assert_eq!(desk.read("cases/sum/extra/seed-8.in"), made);
    desk.write("problems/sum/generator.c", c(r#"puts("4 4");"#))
        .judge("gen sum --count 3")
        .exits(1)
        .says("only 1 of 3");
    desk.write("problems/sum/generator.c", c(r#"puts("4");"#))
        .judge("gen sum --count 3")
        .exits(2)
        .says("seed 1: the input is not valid");
}

#[test]
fn bless_writes_only_after_a_yes() {
    let desk = sum();
    desk.write("cases/sum/small/1.out", "7\n")
        .write("cases/sum/extra/1.in", "2 2")
        .write("cases/sum/sample/1.out", "3\r\n");
    let reply = |text| {
        Ran::of(
            desk.write("reply", text)
                .command("bless")
                .stdin(File::open(desk.path("reply")).unwrap()),
        )
    };
    for no in ["", "n\n", "\n"] {
        reply(no)
            .exits(1)
            .says("-7\n+-2")
            .says("extra/1.out is new");
        assert_eq!(
            (
                desk.read("cases/sum/small/1.out").as_str(),
                extra(&desk).len()
            ),
            ("7\n", 1)
        );
    }
    reply("y\n").exits(0).says("Wrote 2");
    assert_eq!(
        ["small/1", "extra/1", "sample/1"].map(|case| desk.read(&format!("cases/sum/{case}.out"))),
        ["-2\n", "4\n", "3\r\n"]
    );
    desk.write("problems/sum/reference.c", c("return 1;"))
        .judge("bless --yes")
        .exits(1)
        .says("the reference fails");
    assert_eq!(desk.read("cases/sum/small/1.out"), "-2\n");
}

#[test]
fn verify_names_each_kind_of_fault() {
    let slow = sum_with("while (clock() < 600000 && a == 1);");
    let table: [(&[(&str, &str)], &str); 9] = [
        (
            &[("cases/sum/small/1.in", "-7  5")],
            "small/1.in is not valid: line 1",
        ),
        (
            &[("cases/sum/small/1.out", "9")],
            "reference.c: it gets WA on small/1",
        ),
        (
            &[
                ("cases/sum/extra/1.in", "1 2\r\n"),
                ("cases/sum/extra/1.out", "3"),
            ],
            "sample/1 is a duplicate of extra/1",
        ),
        (
            &[("cases/sum/extra/1.out", "3")],
            "extra/1.out has no input",
        ),
        (&[("cases/sum/hollow/.keep", "")], "group `hollow` is empty"),
        (
            &[("problems/sum/solutions/wrong_answer/right.c", &sum_with(""))],
            "it gets AC, but is labelled wrong_answer",
        ),
        (
            &[("problems/sum/solutions/acepted/a.c", "")],
            "did you mean `accepted`?",
        ),
        (
            &[("problems/sum/solutions/accepted/slow.c", &slow)],
            "over half the time limit",
        ),
        (
            &[(
                "problems/sum/generator.c",
                &c(r#"struct timespec t; clock_gettime(0, &t); printf("1 %ld\n", t.tv_nsec);"#),
            )],
            "different inputs for seed",
        ),
    ];
    for (files, fault) in table {
        let desk = sum();
        files
            .iter()
            .for_each(|(name, content)| _ = desk.write(name, content));
        desk.judge("verify").exits(1).says(fault).says("1 fault in");
    }
}

#[test]
fn stress_finds_shrinks_and_saves() {
    let desk = sum();
    desk.write("right.c", sum_with(""))
        .judge("stress right.c -p sum --count 30")
        .exits(0)
        .says("No failure in 30");
    desk.judge("stress right.c -p sum --time 0.2s").exits(0);
    desk.write("wrong.c", sum_with("a += a >= 1000 && a < 2000000000;"))
        .judge("test wrong.c -p sum")
        .exits(0);
    desk.judge("stress wrong.c -p sum")
        .exits(1)
        .says("| 1000 0\n");
    assert_eq!(extra(&desk), [""; 0]);
    desk.judge("stress wrong.c -p sum --save").exits(1);
    assert_eq!(
        desk.judge("test wrong.c -p sum --case extra --json -")
            .each("verdict"),
        ["WA"]
    );
}

#[test]
fn a_sudoku_fix_failure_comes_down_to_one_grid() {
    let wrong =
        format!("{REPOSITORY}/problems/sudoku-fix/solutions/wrong_answer/first_of_pair.cpp");
    for seed in ["3", "40"].into_iter().filter(|_| has("g++")) {
        let ran = Ran::of(
            Desk::new()
                .command("stress -p sudoku-fix --seed")
                .args([seed, &wrong, "-C", REPOSITORY]),
        );
        assert_eq!(
            ran.exits(1)
                .says("input:\n  | 1\n")
                .stdout
                .matches("\n  | ")
                .count(),
            12
        );
    }
}

#[test]
fn stress_lists_those_of_a_class_who_pass_and_are_wrong() {
    let desk = sum();
    let tweaks = [
        ("ada", ""),
        ("bo", "a += b < 0;"),
        ("cy", "b += b < 0;"),
        ("di", "a++;"),
    ];
    tweaks
        .iter()
        .for_each(|(name, tweak)| _ = desk.write(&format!("class/{name}/main.c"), sum_with(tweak)));
    let ran = desk.judge("stress class -p sum --count 50 --save");
    ran.exits(1)
        .says("input: bo (main.c), cy (main.c)\n")
        .says("Of 4 programs, 3 pass every case, and 2 of those fail");
    assert_eq!(extra(&desk), ["1.in", "1.out"]);
    desk.judge("stress class -p sum --count 50")
        .exits(0)
        .says("1 pass every case");
}

#[test]
fn mutate_tells_caught_from_exposed_from_unknown_and_saves_cases() {
    let desk = sum();
    let source = "#include <stdio.h>\nint main(void) { // 1 < 2\n  long long a, b; scanf(\"%lld %lld\", &a, &b);\n\
                  if (b < a - a) a -= -b; else a += b;\n  printf(\"%lld\\n\", a);\n}";
    desk.write("problems/sum/solutions/accepted/signs.c", source);
    let ran = desk.judge("mutate sum --count 40");
    ran.exits(1)
        .says("signs.c:4  seed")
        .says("a -= [- → +]b")
        .says("b [< → <=] a")
        .says("4 missed, with no input found")
        .never_says("signs.c:2");
    assert_eq!(extra(&desk), [""; 0]);
    desk.judge("mutate sum --count 40 --save")
        .exits(0)
        .says("Added 1 case");
    desk.judge("mutate sum --count 40")
        .exits(0)
        .never_says("exposed")
        .says("1 caught by the cases");
    desk.judge("verify").exits(0);
}
