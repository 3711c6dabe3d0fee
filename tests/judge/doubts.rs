//! A score that chance or the machine may have decided stands, and is put before the teacher.

use crate::support::*;
use serde_json::{Value, json};

const GRADE: &str = "grade class --cases t --out out --json -";

/// Prints a few bits of an address, as an uninitialised variable may.
fn prints_an_address() -> String {
    c(r#"int local; printf("%lu", (unsigned long)&local >> 12 & 0xffff);"#)
}

#[test]
fn a_program_that_varies_is_flagged_until_the_teacher_accepts_its_score() {
    let desk = Desk::with_case("", "none");
    desk.write("class/ada/a.c", prints_an_address());
    desk.write("class/bo/b.c", c(r#"puts("steadily wrong");"#));
    for _first_and_from_the_store in 0..2 {
        let ran = desk.judge(GRADE);
        ran.exits(1)
            .says("ada  WA t: the program gives different results");
        assert_eq!(ran.class(), ["ada WA 0", "bo WA 0"]);
        assert_eq!(ran.json()["submissions"][1]["doubts"], json!(null));
    }
    assert!(desk.read("out/grades.csv").contains("different results"));
    let accepted = "[[override]]\nstudent = 'ada'\naccept = true\nreason = 'Looked at'";
    let ran = desk.write("out/overrides.toml", accepted).judge(GRADE);
    assert_eq!(ran.exits(0).class(), ["ada WA 0", "bo WA 0"]);
}

#[test]
fn addresses_are_the_same_in_every_first_run() {
    let desk = Desk::with_case("", "none");
    if !has("setarch")
        || Ran::of(&mut desk.command_of("setarch".as_ref(), "-R true")).code != Some(0)
    {
        return skip("this system keeps addresses random");
    }
    let outputs = [(); 3].map(|()| desk.test("a.c", prints_an_address(), "").each("message"));
    assert_eq!([&outputs[0]; 2], [&outputs[1], &outputs[2]]);
}

#[test]
fn the_same_program_gets_the_same_score_under_any_name() {
    let desk = Desk::with_case("", "Yes");
    let mark = desk.path("ran");
    // Unconfined, it can be right on its first run and never again.
    let lucky_once = c(&format!(
        r#"if (access({mark:?}, F_OK)) puts("Yes"); fopen({mark:?}, "w");"#
    ));
    desk.write("class/ada/a.c", &lucky_once);
    desk.write("class/bo/b.c", lucky_once.replace('\n', "\r\n"));
    let ran = desk.judge(&format!("{GRADE} --no-sandbox -j 1"));
    ran.exits(1)
        .says("ada, bo  AC t: the program gives different");
    assert_eq!(ran.class(), ["ada AC 100", "bo AC 100"]);
}

#[test]
fn the_same_program_gets_the_same_score_across_shards_and_keeps_its_penalty() {
    let desk = Desk::with_case("", "Yes");
    let lucky_at_first = c(r#"if (access(MARK, F_OK)) puts("Yes");"#);
    let program = format!("#define MARK {:?}\n{lucky_at_first}", desk.path("later"));
    desk.write("class/ada/a.c", &program)
        .write("class/bo/b.c", &program);
    let late = "[[override]]\nstudent = 'bo'\nlate_penalty = '10%'\nreason = 'Late'";
    desk.write("late.toml", late);
    let shard = "grade class --cases t --no-sandbox --overrides late.toml --json -";
    let first = desk.judge(&format!("{shard} --shard 1/2 --out 1"));
    desk.write("later", "");
    let second = desk.judge(&format!("{shard} --shard 2/2 --out 2"));
    assert_eq!(
        [first.class(), second.class()],
        [["ada AC 100"], ["bo WA 0"]]
    );
    let merged = desk.judge("merge 1 2 --out out");
    merged.exits(1).says("the program gives different results");
    let results: Value = serde_json::from_str(&desk.read("out/results.json")).unwrap();
    let scores = [0, 1].map(|place| &results["submissions"][place]["score"]);
    assert_eq!(scores, [100, 90]);
}

#[test]
fn a_near_miss_of_the_time_limit_is_flagged_and_an_endless_loop_is_not() {
    let desk = Desk::with_case("", "");
    desk.write("class/ada/a.c", c("while (clock() < 1010000);"));
    desk.write("class/bo/a.c", c("for (;;);"));
    let ran = desk.judge(&format!("{GRADE} --time-limit 1s"));
    ran.exits(1)
        .says("  ada  TLE t: the program is less than a tenth over");
    assert_eq!(ran.class(), ["ada TLE 0", "bo TLE 0"]);
}

#[test]
fn a_killed_program_is_flagged_and_run_again_by_a_regrade() {
    let desk = Desk::with_case("", "");
    desk.write("class/ada/a.c", c("raise(SIGKILL);"));
    for _ in 0..2 {
        desk.judge(GRADE)
            .exits(1)
            .says("was killed on 1")
            .says("Ran 1 case");
    }
}
