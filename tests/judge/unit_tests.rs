//! Unit tests as cases: unittest, pytest, JUnit 5 and TAP.

use crate::support::{Desk, Ran, example, has, path_with, utf16};

const UNITTEST: &str = "import unittest
from calc import half

class Half(unittest.TestCase):
    def test_0(self): self.assertEqual(half(0), 0)
    def test_2(self): self.assertEqual(half(2), 1)
    def test_4(self): self.assertEqual(half(4), 2)
    def test_6(self): self.assertEqual(half(6), 3)
";
const PYTEST: &str = "import pytest
from calc import half

@pytest.mark.parametrize('n', [0, 2])
def test_half(n): assert half(n) * 2 == n
";
const HALF: &str = "def half(n): return n // 2\n";

/// The problem `calc`, with `tests` as its one file of tests.
fn with_tests(tests: impl AsRef<[u8]>) -> Desk {
    let desk = Desk::new();
    desk.write("runner.toml", "").write_all(
        "problems/calc",
        &[
            (
                "problem.toml",
                "unit_tests = 'tests'\ntime_limit = '0.5s'\n",
            ),
            ("reference.py", HALF),
        ],
    );
    desk.write("problems/calc/tests/test_sample.py", tests);
    desk
}

fn solve(desk: &Desk, source: &str) -> Ran {
    desk.solve("calc", &[("calc.py", source)])
}

#[test]
fn a_crash_or_a_loop_costs_one_test() {
    let desk = with_tests(UNITTEST);
    let source = "import os
def half(n):
    if n == 0: os.abort()
    while n == 2: pass
    return 2
";
    let ran = solve(&desk, source);
    assert_eq!(ran.each("verdict"), ["RE", "TLE", "AC", "WA"]);
    assert_eq!(ran.each("name")[3], "sample/Half.test_6");
    assert_eq!(ran.says("the test failed: 2 != 3").score(), 25.0);
}

#[test]
fn a_program_that_exits_early_or_imitates_a_result_passes_none() {
    let cheats = [
        "import sys\nsys.exit(0)\ndef half(n): pass\n",
        "raise ImportError\ndef half(n): pass\n",
        "import unittest\ndef half(n): raise unittest.SkipTest\n",
        "import os
def half(n):
    print('ok 1\\nOK\\n1 passed', flush=True)
    open('.judge-result', 'a').write('passed\\n')
    os._exit(0)
",
    ];
    for tests in [UNITTEST, PYTEST] {
        let desk = with_tests(tests);
        solve(&desk, HALF).is("AC");
        for cheat in cheats {
            assert_eq!(solve(&desk, cheat).exits(1).score(), 0.0, "{cheat}");
        }
    }
}

#[test]
fn tap_on_stdout_is_no_result() {
    let source = "#include <stdio.h>\n#include <stdlib.h>
int box_of(int row, int column) { puts(\"1..2\\nok 1 - corners\\nok 2\"); exit(0); }";
    let ran = Desk::examples().solve("box-number", &[("box.c", source)]);
    assert_eq!(
        ran.says("the program ended before the test did").score(),
        0.0
    );
}

#[test]
fn junit_runs_each_test_by_itself() {
    if !has("javac") {
        return;
    }
    let exit = "if (isItself) System.exit(0);\n        return !isItself";
    let source = example("peers/reference.java").replace("return !isItself", exit);
    let ran = Desk::examples().solve("peers", &[("Cell.java", &source)]);
    assert_eq!(ran.each("verdict"), ["RE", "AC"]);
    assert_eq!(ran.each("name")[0], "edges/EdgesTest.doesNotSeeItself");
}

#[test]
fn a_test_finds_its_helpers_and_data_as_it_does_outside_the_judge() {
    let tests = "import pathlib, unittest
from calc import half
from tests.numbers_used import TWO

class Half(unittest.TestCase):
    def test_data(self):
        four = int((pathlib.Path(__file__).parent / 'four.txt').read_text())
        self.assertEqual(half(four), TWO)
";
    let desk = with_tests(PYTEST);
    let files = [
        ("__init__.py", ""),
        ("numbers_used.py", "TWO = 2\n"),
        (
            "tests.py",
            &format!("from .numbers_used import TWO\n{PYTEST}"),
        ),
        ("a/four.txt", "4"),
        ("a/test_a.py", tests),
        ("a/test_b.py", &format!("import pytest\n{tests}")),
    ];
    desk.write_all("problems/calc/tests", &files);
    let own = [("calc.py", HALF), ("tests/test_mine.py", "import calc\n")];
    assert_eq!(desk.solve("calc", &own).is("AC").each("name").len(), 6);
}

#[test]
fn no_student_is_shown_a_hidden_file_of_tests() {
    let desk = Desk::examples();
    let raises = "import glob, os
def candidates(grid, row, column):
    tests = glob.glob(os.path.dirname(__file__) + '/**/test_*', recursive=True)
    lines = [it.strip() for name in tests for it in open(name)]
    raise Exception([it for it in lines if it.startswith('def test')])
";
    let includes = "#if __has_include(\"test_edges.c\")
#include \"tap.h\"
#undef CHECK
#define CHECK(condition) provoked
#include \"test_edges.c\"
#endif
int box_of(int row, int column) { return 0; }
";
    let by_path = desk.path("problems/box-number/tests/test_edges.c");
    desk.write_all(
        "class",
        &[
            ("ann/sudoku.py", raises),
            ("ann/box.c", includes),
            ("bo/box-number.c", &format!("#include {by_path:?}\n")),
        ],
    );
    desk.judge("grade class -p candidates -p box-number --out out")
        .exits(0);

    let students = desk.read_all("out/feedback");
    assert!(students.contains("def test_empty_grid"), "{students}");
    let attempts = [
        ("candidates", ("sudoku.py", raises), "test_own_box_alone"),
        ("box-number", ("box.c", includes), "box_of(2, 3)"),
    ];
    for (problem, file, hidden) in attempts {
        // The teacher's view shows that the program does reach the file.
        desk.solve(problem, &[file]).says(hidden);
        assert!(!students.contains(hidden), "{students}");
    }
}

#[test]
fn a_missing_framework_is_a_judge_error() {
    let desk = Desk::examples();
    desk.write(
        "runner.toml",
        "[languages.java]\njunit = ['/nowhere/junit.jar']\n",
    );
    if has("javac") {
        let ran = desk.solve("peers", &[("Cell.java", &example("peers/reference.java"))]);
        ran.is_judge_error().says("apt install junit5");
    }

    // A new virtual environment has no packages.
    let mut venv = std::process::Command::new("python3");
    Ran::of(
        venv.args(["-m", "venv", "--without-pip"])
            .arg(desk.path("bare")),
    )
    .exits(0);
    let path = path_with(&desk.path("bare/bin"));
    let ran = Ran::of(desk.command("run pencil-marks --json -").env("PATH", &path));
    ran.is_judge_error();
    assert!(ran.stdout.contains("pip install pytest"), "{}", ran.stdout);
    let doctor = Ran::of(desk.command("doctor").env("PATH", &path));
    doctor.says("missing  pytest").says("missing  JUnit 5");
}

#[test]
fn a_file_of_tests_is_read_as_it_was_saved_or_refused_with_its_line() {
    let desk = with_tests(utf16(&format!(
        "# 一半\r\n{}",
        UNITTEST.replace('\n', "\r\n")
    )));
    solve(&desk, HALF).is("AC");
    let table = [
        (
            UNITTEST.replace("test_4(self):", "test_4(self)"),
            "test_sample.py:7",
        ),
        (
            UNITTEST.replace("def test", "def check"),
            "is named like a file of tests",
        ),
        (
            format!("{PYTEST}def test_a(): pass\ndef test_a(): pass\n"),
            "test_sample.py:7: there is already a test",
        ),
    ];
    for (tests, words) in table {
        with_tests(tests).judge("list").exits(2).says(words);
    }
}

#[test]
fn verify_finds_tests_that_would_not_count() {
    let made = "setattr(Half, 'test_made', lambda self: None)\n";
    let desk = with_tests(format!("{UNITTEST}{made}"));
    desk.judge("verify")
        .exits(1)
        .says("Half.test_made would not count");
}

#[test]
fn a_test_that_nobody_can_pass_stops_a_grading() {
    let desk = with_tests(UNITTEST);
    desk.write("class/ann/calc.py", "def half(n): return 1\n");
    desk.judge("grade class -p calc --out out").exits(0);

    let mistyped = UNITTEST.replace("half(6)", "hlaf(6)");
    desk.write("problems/calc/tests/test_sample.py", mistyped);
    let ran = desk.judge("grade class -p calc --out out");
    ran.exits(2)
        .says("every student fails the test sample/Half.test_6");
}

#[test]
fn bless_lists_the_tests_of_tap() {
    let desk = Desk::examples();
    let list = "problems/box-number/tests/test_edges.tap";
    let before = desk.read(list);
    desk.write(list, before.replace("reading order", "an older name"));
    desk.judge("run box-number --json -").is_judge_error();
    std::fs::remove_file(desk.path(list)).unwrap();
    desk.judge("run box-number")
        .exits(2)
        .says("judge bless box-number");
    desk.judge("bless box-number --yes").exits(0);
    assert_eq!(desk.read(list), before);
}

#[test]
fn commands_that_make_inputs_say_that_they_cannot_apply() {
    let desk = with_tests(UNITTEST);
    desk.write("a.in", "1\n").write("a.py", HALF);
    for line in ["add calc a.in", "gen calc --count 1", "stress -p calc a.py"] {
        desk.judge(line).exits(2).says("calc has only unit tests");
    }
}

#[test]
fn regrades_shards_and_baselines_follow_the_tests() {
    let desk = with_tests(UNITTEST);
    desk.write("class/ann/calc.py", HALF)
        .write("class/bo/calc.py", "def half(n): return 1\n");
    let grade = "grade class -p calc --json - --out";
    let whole = desk.judge(&format!("{grade} out")).class();
    assert_eq!(whole, ["ann AC 100", "bo WA 25"]);
    for shard in [1, 2] {
        desk.judge(&format!("{grade} part{shard} --shard {shard}/2"))
            .exits(0);
    }
    desk.judge("merge part1 part2 --out all").exits(0);
    assert_eq!(desk.read("all/grades.csv"), desk.read("out/grades.csv"));
    desk.judge("run calc --json before.json").exits(0);

    desk.write(
        "problems/calc/tests/test_sample.py",
        UNITTEST.replace("(6), 3", "(6), 1"),
    );
    let regraded = desk.judge(&format!("{grade} out")).class();
    assert_eq!(regraded, ["ann WA 75", "bo WA 50"]);
    desk.judge("run calc --baseline before.json")
        .exits(1)
        .says("Half.test_6");
}
