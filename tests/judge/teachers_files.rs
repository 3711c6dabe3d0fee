//! No output replaces an input, or loses an edit of the teacher's.

use crate::support::*;
use std::fs;
use std::os::unix::fs::symlink;

const GRADE: &str = "grade class -p echo --roster r.csv --out hw";
const OLD_GRADE: &str =
    "grade download -p sum -p half --roster roster.csv --overrides decisions.toml --out hw1";

fn class() -> Desk {
    let desk = Desk::workspace("");
    desk.write("class/Ada/m.c", ECHO)
        .write("class/Bo/m.c", ECHO)
        .write("r.csv", "name\nAda\nBo\n");
    desk
}

/// Nothing has run, and no file has changed.
#[track_caller]
fn is_refused(desk: &Desk, line: &str, cause: &str) {
    let before = desk.read_all("");
    let ran = desk.judge(line);
    assert_eq!(ran.code, Some(2), "{line}: {}", ran.text);
    ran.says(cause).never_says("passed").never_says("graded");
    assert!(desk.read_all("") == before, "{line} changed a file");
}

#[test]
fn no_report_replaces_what_a_test_or_a_run_reads() {
    let desk = class();
    desk.write("own/m.c", "#include \"a.h\"\n#include \"../up.h\"")
        .write("own/a.h", "")
        .write("up.h", "")
        .write("check.c", ECHO)
        .write("problems/other/problem.toml", "")
        .write("problems/echo/statement.md", "")
        .case("cases/other/1", "1", "1")
        .write("t.zip", zip(&[("1.in", "1"), ("1.out", "1")]));
    let inputs = [
        "own/m.c",
        "own/a.h",
        "up.h",
        "check.c",
        "runner.toml",
        "problems/echo/problem.toml",
        "problems/echo/reference.c",
        "problems/echo/statement.md",
        "problems/other/problem.toml",
        "cases/echo/sample/1.in",
        "cases/echo/sample/1.out",
        "cases/other/1.out",
    ];
    let test = "test own/m.c -p echo --checker check.c --checker-protocol testlib";
    for input in inputs {
        for flag in ["--json", "--junit", "--html", "--gradescope"] {
            is_refused(&desk, &format!("{test} {flag} {input}"), "would write over");
        }
        is_refused(&desk, &format!("run echo --json {input}"), "write over");
    }
    is_refused(&desk, "test own --cases t.zip --json t.zip", "the cases");
    is_refused(&desk, "test own -p echo --json own", "is a folder");
}

#[test]
fn no_report_replaces_what_a_grading_reads_or_writes() {
    let desk = class();
    desk.write("o.toml", "");
    let grade = format!("{GRADE} --overrides o.toml");
    for (path, cause) in [
        ("r.csv", "the roster r.csv"),
        ("o.toml", "the overrides"),
        ("class/Ada/m.c", "part of the download"),
        ("class/new.html", "part of the download"),
        ("cases/echo/sample/1.out", "the case"),
        ("hw", "--out hw"),
        ("hw/grades.csv", "--out hw"),
        ("hw/overrides.toml", "--out hw"),
        ("hw/feedback/Ada.txt", "--out hw"),
        ("hw/.judge/folder.json", "--out hw"),
    ] {
        is_refused(&desk, &format!("{grade} --html {path}"), cause);
    }
    desk.judge(&format!("{GRADE} --shard 1/2")).exits(0);
    let other = "grade class -p echo --shard 2/2 --out two --json hw/.judge/shard.json";
    is_refused(&desk, other, "the grading in");
}

#[test]
fn an_input_is_known_under_every_name() {
    let desk = class();
    symlink("r.csv", desk.path("soft")).unwrap();
    symlink("class/Ada", desk.path("ada")).unwrap();
    symlink("b.json", desk.path("dangling")).unwrap();
    desk.write("class/Bo/notes", "");
    fs::hard_link(desk.path("r.csv"), desk.path("hard")).unwrap();
    fs::hard_link(desk.path("class/Bo/notes"), desk.path("notes")).unwrap();
    let absolute = desk.path("r.csv").display().to_string();
    for name in [
        "./r.csv",
        "new/../r.csv",
        "ada/../../r.csv",
        "soft",
        "hard",
        &absolute,
    ] {
        is_refused(&desk, &format!("{GRADE} --json {name}"), "the roster");
    }
    for name in ["ada/m.c", "notes"] {
        is_refused(&desk, &format!("{GRADE} --json {name}"), "the download");
    }
    for pair in [
        "b.json --html ./b.json",
        "b.json --html dangling",
        "- --html /dev/stdout",
    ] {
        is_refused(&desk, &format!("{GRADE} --json {pair}"), "two reports");
    }
}

#[test]
fn the_output_folder_reaches_no_input_through_a_link() {
    for (link, target) in [("gradebook.csv", "r.csv"), ("sources/Ada", "class/Ada")] {
        let desk = class();
        desk.write("hw/.judge/lock", "").write("hw/sources/x", "");
        symlink(desk.path(target), desk.path("hw").join(link)).unwrap();
        is_refused(&desk, GRADE, "through the link");
    }
    let desk = class();
    desk.write("hw/.judge/lock", "").write("hw/grades.csv", "");
    let line = format!("{GRADE} --overrides hw/grades.csv");
    is_refused(&desk, &line, "would be overwritten");
}

#[test]
fn a_report_is_renewed_beside_the_inputs_and_only_json_renews_a_baseline() {
    let desk = Desk::new();
    desk.write("m.c", ECHO).case("1", "1", "1");
    let test = "test . --cases .";
    desk.judge(&format!("{test} --json b.json")).exits(0);
    desk.case("2", "2", "2");
    desk.judge(&format!("{test} --baseline b.json --json ./b.json"))
        .exits(0);
    assert!(desk.read("b.json").contains("\"2\""));
    let line = format!("{test} --baseline b.json --junit b.json");
    is_refused(&desk, &line, "the baseline");
}

#[test]
fn each_edit_is_kept_once_and_no_kept_file_is_replaced() {
    let desk = class();
    desk.judge(GRADE).exits(0);
    let fresh = desk.read("hw/grades.csv");
    let names = [
        "gradebook.csv",
        "grades.csv",
        "feedback/Ada.txt",
        "sources/Bo/m.c",
    ];
    for round in ["1", "2"] {
        for name in names {
            desk.write(&format!("hw/{name}"), format!("{name} {round}"));
        }
        let ran = desk.judge(&format!("{GRADE} -q"));
        ran.exits(0).says(&format!("kept in hw/edited-{round}"));
        ran.says("feedback/Ada.txt, gradebook.csv, grades.csv, sources/Bo/m.c");
    }
    desk.write("class/Bo/m.c", c(""));
    assert_eq!(desk.read("hw/grades.csv"), fresh);
    desk.judge(GRADE).exits(0).never_says("kept");
    for round in ["1", "2"] {
        for name in names {
            let kept = desk.read(&format!("hw/edited-{round}/{name}"));
            assert_eq!(kept, format!("{name} {round}"));
        }
    }
    let line = format!("{GRADE} --json hw/edited-1/grades.csv");
    is_refused(&desk, &line, "would write over");
}

#[test]
fn a_file_that_is_removed_new_or_linked_is_kept_too() {
    let desk = class();
    desk.judge("grade class -p echo --out hw").exits(0);
    desk.write("hw/sources/Bo/m.c", "marked")
        .write("hw/gradebook.csv", "my own")
        .write("hw/feedback/all.txt", "well done")
        .write("mine.csv", "linked");
    fs::remove_file(desk.path("hw/grades.csv")).unwrap();
    symlink("../mine.csv", desk.path("hw/grades.csv")).unwrap();
    fs::remove_dir_all(desk.path("class/Bo")).unwrap();
    desk.write("class/Bo/.keep", "");
    desk.judge(GRADE).exits(0).says("kept in hw/edited-1");
    assert_eq!(
        desk.read_all("hw/edited-1"),
        "#### gradebook.csv\nmy own#### grades.csv\nlinked#### sources/Bo/m.c\nmarked"
    );
    assert!(!desk.path("hw/sources/Bo").exists());
    assert_eq!(desk.read("hw/feedback/all.txt"), "well done");
    assert_eq!(desk.read("mine.csv"), "linked");
}

#[test]
fn edits_in_a_folder_of_the_first_release_are_kept_by_a_regrade_and_by_a_merge() {
    for line in [OLD_GRADE, "merge shards/1 shards/2 --out hw1"] {
        let desk = Desk::course();
        let names = [
            "gradebook.csv",
            "feedback/Bo Wu.txt",
            "sources/Bo Wu/sum/sum.c",
        ];
        for name in names {
            desk.write(&format!("hw1/{name}"), "edited");
        }
        desk.judge(line).says("kept in hw1/edited-1");
        for name in names {
            assert_eq!(desk.read(&format!("hw1/edited-1/{name}")), "edited");
            assert_ne!(desk.read(&format!("hw1/{name}")), "edited");
        }
        assert!(!desk.path("hw1/edited-1/sources/Ada Lin").exists());
        desk.judge(line).never_says("kept in");
    }
}

#[test]
fn flags_for_a_case_that_does_not_exist_are_pointed_out() {
    let keys = "compare = 'kattis'\n[flags_by_case]\nsample = ''\n'sample/1' = ''\nsampel = ''";
    let desk = class();
    desk.write("problems/echo/problem.toml", keys);
    for line in ["run echo", "verify echo", GRADE] {
        let ran = desk.judge(line);
        ran.says("`sampel` in the `flags_by_case`");
        assert_eq!(ran.text.matches("`flags_by_case`").count(), 1, "{line}");
    }
}
