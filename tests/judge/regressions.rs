//! --baseline, --junit, --repeat and --watch.

use crate::support::*;
use std::fs;

#[test]
fn a_baseline_fails_only_what_got_worse() {
    let desk = Desk::with_case("a", "a");
    desk.case("t/fixed", "a", "b")
        .case("t/broken", "a", "b")
        .case("t/gone", "a", "a")
        .write("a.c", ECHO);
    desk.judge("test a.c --cases t --json old.json").exits(1);
    let against = || desk.judge("test a.c --cases t --baseline old.json");
    against().exits(0).says("2 still failing");
    ["t/gone.in", "t/gone.out"]
        .iter()
        .for_each(|name| fs::remove_file(desk.path(name)).unwrap());
    desk.case("t/fixed", "a", "a").case("t/new", "a", "a");
    against()
        .exits(0)
        .says("1 fixed\n  t fixed: WA -> AC")
        .says("1 removed\n  t gone")
        .says("1 new and passing");
    desk.case("t/new", "a", "b");
    against().exits(1).says("1 new and failing");
    desk.case("t/new", "a", "a").case("t/1", "a", "b");
    against().exits(1).says("1 newly failing\n  t 1: AC -> WA");
    desk.write("a.c", "oops");
    against().exits(1).says("t: WA -> CE");
}

#[test]
fn a_baseline_needs_only_the_fixed_fields_and_notes_slowdowns() {
    let desk = Desk::with_case("", "");
    let old = r#"{"format": 1, "submissions": [{"student": null, "problem": "t", "source": "a.c", "verdict": "AC", "score": 100,
        "max_score": 100, "cases": [{"name": "1", "verdict": "AC", "cpu_ms": 0.4, "wall_ms": 0.9, "memory_kib": 1320}]}]}"#;
    let as_powershell_saves: Vec<u8> = format!("\u{feff}{old}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    desk.write("old.json", as_powershell_saves)
        .test("a.c", c("while (clock() < 100000);"), "--baseline old.json")
        .exits(0)
        .says("1 slower");
    desk.write("old.json", r#"{"format": 2}"#)
        .test("a.c", ECHO, "--baseline old.json")
        .exits(2)
        .says("old.json is in format 2");
    desk.write("old.json", "[")
        .test("a.c", ECHO, "--baseline old.json")
        .exits(2)
        .says("old.json is not a report");
}

#[test]
fn junit_is_valid_whatever_a_program_prints() {
    if !has("python3") {
        return;
    }
    let desk = Desk::with_case("", "");
    desk.case("t/<&\">", "x", "y");
    let hostile = c(
        r#"if (getchar() == 'x') for (int i = 0; i < 256; i++) { printf("%c]]>\xef\xbf\xbf", i); fputc(i, stderr); }"#,
    );
    let read = "import xml.etree.ElementTree as x; r = x.parse('j.xml').getroot(); \
                print(r.get('tests'), r.get('failures'), [(c.get('name'), [f.get('type') for f in c]) for c in r.iter('testcase')])";
    for (source, expected) in [
        (hostile.as_str(), r#"2 1 [('1', []), ('<&">', ['WA'])]"#),
        ("\x01\x1b <", "1 1 [('build', ['CE'])]"),
    ] {
        desk.test("a.c", source, "--junit j.xml").exits(1);
        Ran::of(desk.command_of("python3".as_ref(), "-c").arg(read))
            .exits(0)
            .says(expected);
    }
}

#[test]
fn repeat_exposes_output_that_varies() {
    let desk = Desk::with_case("", "0");
    let coin = c(r#"unsigned char x; getentropy(&x, 1); printf("%d", x % 2);"#);
    desk.test("a.c", coin, "--repeat 40")
        .exits(1)
        .is("WA")
        .says("the output varies: 2 different results in 40 runs");
    desk.test("a.c", c(r#"puts("0");"#), "--repeat 5")
        .exits(0)
        .never_says("varies");
}

#[test]
fn watch_reruns_on_any_kind_of_save_and_not_on_its_own_reports() {
    let desk = Desk::with_case("1", "1");
    desk.write("src/a.c", c(""));
    let log = fs::File::create(desk.path("log")).unwrap();
    let mut judge = desk
        .command("test src --cases t --watch --json src/r.json")
        .stdout(log.try_clone().unwrap())
        .stderr(log)
        .spawn()
        .unwrap();
    let outcome = std::panic::catch_unwind(|| {
        let after_run = |runs: usize, part: &str| {
            eventually("it runs", || {
                desk.read("log").matches("Watching").count() >= runs
            });
            assert!(
                desk.read("log")
                    .split("Watching")
                    .nth(runs - 1)
                    .unwrap()
                    .contains(part),
                "{}",
                desk.read("log")
            );
        };
        after_run(1, "WA");
        desk.write("src/.a.c.swp", ECHO);
        fs::rename(desk.path("src/.a.c.swp"), desk.path("src/a.c")).unwrap();
        after_run(2, "AC");
        desk.write("t/2.in", "2");
        after_run(3, "has no answer");
        desk.write("t/2.out", "2");
        after_run(4, "2 of 2");
        std::thread::sleep(std::time::Duration::from_millis(700));
        assert_eq!(desk.read("log").matches("Watching").count(), 4);
    });
    judge.kill().and_then(|()| judge.wait()).unwrap();
    outcome.unwrap();
}
