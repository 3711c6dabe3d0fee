//! --baseline, --junit, --repeat and --watch.

use crate::steady::Screens;
use crate::support::*;
use insta::assert_snapshot;
use std::fs;
use std::time::Duration;

#[test]
fn a_baseline_fails_only_what_got_worse() {
    let desk = Desk::with_case("a", "a");
    desk.case("t/fixed", "a", "b")
        .case("t/broken", "a", "b")
        .case("t/gone", "a", "a")
        .write("a.c", ECHO);
    desk.judge("test a.c --cases t --json old.json").exits(1);
    let compare = "test a.c --cases t --baseline old.json";
    let mut screens = Screens::default();
    screens.add("nothing changes", desk.judge(compare).exits(0));

    fs::remove_file(desk.path("t/gone.in")).unwrap();
    fs::remove_file(desk.path("t/gone.out")).unwrap();
    desk.case("t/fixed", "a", "a").case("t/new", "a", "a");
    screens.add("fixed, removed and new", desk.judge(compare).exits(0));

    desk.case("t/new", "a", "b");
    screens.add("a new case fails", desk.judge(compare).exits(1));

    desk.case("t/new", "a", "a").case("t/1", "a", "b");
    screens.add("an old case fails", desk.judge(compare).exits(1));
    assert_snapshot!(screens);

    desk.write("a.c", "oops");
    desk.judge(compare).exits(1).says("t: WA -> CE");
}

const ONLY_THE_FIXED_FIELDS: &str = r#"{
    "format": 1,
    "submissions": [{
        "student": null, "problem": "t", "source": "a.c",
        "verdict": "AC", "score": 100, "max_score": 100,
        "cases": [{"name": "1", "verdict": "AC", "cpu_ms": 0.4, "wall_ms": 0.9, "memory_kib": 1320}]
    }]
}"#;

#[test]
fn a_baseline_needs_only_the_fixed_fields_and_notes_slowdowns() {
    let desk = Desk::with_case("", "");
    desk.write("old.json", utf16(ONLY_THE_FIXED_FIELDS));
    let ran = desk.test("a.c", c("while (clock() < 100000);"), "--baseline old.json");
    ran.exits(0).says("1 slower");
}

#[test]
fn a_baseline_that_is_newer_or_no_report_is_refused() {
    let desk = Desk::with_case("", "");
    for (content, message) in [
        (r#"{"format": 2}"#, "old.json is in format 2"),
        ("[", "old.json is not a report"),
    ] {
        desk.write("old.json", content);
        desk.test("a.c", ECHO, "--baseline old.json")
            .exits(2)
            .says(message);
    }
}

const READ_JUNIT: &str = "
import xml.etree.ElementTree as xml
root = xml.parse('j.xml').getroot()
cases = [(case.get('name'), [tag.get('type') for tag in case]) for case in root.iter('testcase')]
print(root.get('tests'), root.get('failures'), cases)";

#[test]
fn junit_is_valid_whatever_a_program_prints() {
    if !has("python3") {
        return;
    }
    let desk = Desk::with_case("", "");
    desk.case("t/<&\">", "x", "y");
    let every_byte = c(r#"
        if (getchar() == 'x')
            for (int i = 0; i < 256; i++) {
                printf("%c]]>\xef\xbf\xbf", i);
                fputc(i, stderr);
            }"#);
    for (source, expected) in [
        (every_byte.as_str(), r#"2 1 [('1', []), ('<&">', ['WA'])]"#),
        ("\x01\x1b <", "1 1 [('build', ['CE'])]"),
    ] {
        desk.test("a.c", source, "--junit j.xml").exits(1);
        let read = Ran::of(desk.command_of("python3".as_ref(), "-c").arg(READ_JUNIT));
        read.exits(0).says(expected);
    }
}

#[test]
fn repeat_exposes_output_that_varies() {
    let desk = Desk::with_case("", "0");
    let coin = c(r#"unsigned char x; getentropy(&x, 1); printf("%d", x % 2);"#);
    let varying = desk.test("a.c", coin, "--repeat 40");
    varying.exits(1).is("WA");
    varying.says("the output varies: 2 different results in 40 runs");

    let constant = desk.test("a.c", c(r#"puts("0");"#), "--repeat 5");
    constant.exits(0).never_says("varies");
}

fn finished_runs(desk: &Desk) -> usize {
    desk.read("log").matches("Watching").count()
}

/// Waits for the watching judge's run of this number, from 1, which must say `part`.
#[track_caller]
fn await_run(desk: &Desk, number: usize, part: &str) {
    eventually("it runs", || finished_runs(desk) >= number);
    let log = desk.read("log");
    let run = log.split("Watching").nth(number - 1).unwrap();
    assert!(run.contains(part), "no {part:?} in run {number} of:\n{log}");
}

#[test]
fn watch_reruns_on_any_kind_of_save_and_not_on_its_own_reports() {
    // A save that is held up halfway would count as two.
    let desk = Desk::with_case("1", "1").alone();
    desk.write("src/a.c", c(""));
    let log = fs::File::create(desk.path("log")).unwrap();
    let mut watch = desk.command("test src --cases t --watch --json src/r.json");
    let _judge = Background::start(watch.stdout(log.try_clone().unwrap()).stderr(log));
    await_run(&desk, 1, "WA");

    desk.write("src/.a.c.swp", ECHO);
    fs::rename(desk.path("src/.a.c.swp"), desk.path("src/a.c")).unwrap();
    await_run(&desk, 2, "AC");
    desk.write("t/2.in", "2");
    await_run(&desk, 3, "has no answer");
    desk.write("t/2.out", "2");
    await_run(&desk, 4, "2 of 2");

    // Long enough for several of its looks at the files.
    std::thread::sleep(Duration::from_millis(700));
    assert_eq!(finished_runs(&desk), 4);
}
