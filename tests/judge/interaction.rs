//! Problems where the program talks to an interactor.

use crate::steady::{Screens, screen};
use crate::support::*;
use insta::assert_snapshot;

/// Plays either side. A case's input is the program's script, and then the interactor's.
const CONVERSE: &str = include_str!("../programs/converse.c");

/// What the program does, what the interactor does, and the verdict.
type Row<'a> = (&'a str, &'a str, &'a str);

fn with_scripts(rows: &[Row]) -> Desk {
    let desk = Desk::new();
    desk.write("talk.c", CONVERSE);
    for (place, (program, interactor, _)) in rows.iter().enumerate() {
        let name = format!("t/{}.in", place + 1);
        desk.write(&name, format!("{program}\n{interactor}\n"));
    }
    desk
}

fn flags_for(protocol: &str) -> String {
    format!("--interactor talk.c --checker-protocol {protocol}")
}

/// Judges a case for each row, and checks the verdicts.
#[track_caller]
fn play(protocol: &str, flags: &str, rows: &[Row]) -> Ran {
    let flags = format!("{} {flags}", flags_for(protocol));
    let ran = with_scripts(rows).test("a.c", CONVERSE, &flags);
    let expected = Vec::from_iter(rows.iter().map(|(_, _, verdict)| *verdict));
    assert_eq!(ran.each("verdict"), expected, "{}", ran.text);
    ran
}

#[test]
fn the_side_that_failed_first_decides_however_slow_the_other_is() {
    let rows = [
        ("say 1 hear", "hear say 2 exit 42", "AC"),
        ("say 1 hear", "hear exit 43", "WA"),
        ("say 1 crash", "sleep 200 hear exit 43", "WA"),
        ("say 1 spin", "hear exit 43", "WA"),
        ("flood", "hear exit 43", "WA"),
        ("exit 0", "hear exit 42", "WA"),
        ("crash", "hear exit 42", "RE"),
        ("close sleep 200 exit 1", "hear exit 42", "RE"),
        ("say 1 sleep 200 crash", "hear exit 42", "RE"),
        ("say 1 crash", "sleep 200 hear exit 42", "RE"),
        ("spin", "hear exit 42", "TLE"),
        ("say 1 spin", "hear exit 42", "TLE"),
        ("flood", "drain exit 43", "OLE"),
    ];
    for jobs in [1, 8] {
        let flags = format!("--time-limit 0.2s --output-limit 64KiB -j {jobs}");
        play("kattis", &flags, &rows);
    }
}

#[test]
fn the_end_of_one_sides_output_reaches_the_other() {
    let rows = [
        ("say 1", "drain exit 42", "AC"),
        ("drain say 1", "exit 42", "AC"),
        ("drain say 1", "close hear exit 42", "AC"),
    ];
    play("kattis", "", &rows);
}

#[test]
fn an_interactor_that_fails_is_a_judge_error() {
    let rows = [
        ("say 1 hear", "hear crash", "JE"),
        ("hear", "exit 0", "JE"),
        ("hear", "spin", "JE"),
        ("hear", "sleep 60000", "JE"),
    ];
    let ran = play("kattis", "--checker-time-limit 0.1s", &rows);
    ran.is_judge_error().says("the interactor talk.c failed");
}

#[test]
fn waiting_for_a_slow_interactor_is_free_and_sleeping_is_not() {
    // The program's wall limit is 1.2 s.
    let rows = [
        ("hear", "sleep 1600 say 1 exit 42", "AC"),
        ("sleep 500 say 1", "hear exit 42", "AC"),
        ("sleep 60000", "hear exit 42", "TLE"),
    ];
    play("kattis", "--time-limit 0.1s -j 3", &rows).never_says("deadlock");
}

/// For a time limit of 60 s, at which a deadlock that nobody saw would last for two minutes.
#[track_caller]
fn assert_stopped_before_the_limit(ran: &Ran) {
    for case in ran.submission()["cases"].as_array().unwrap() {
        assert!(case["wall_ms"].as_f64().unwrap() < 60_000.0, "{case}");
    }
}

#[test]
fn a_deadlock_ends_without_waiting_for_a_limit_and_suggests_a_flush() {
    let rows = [("buffer 1 hear", "hear say 2 exit 42", "TLE")];
    let ran = play("kattis", "--time-limit 60s", &rows);
    assert_stopped_before_the_limit(&ran);
    assert_snapshot!(screen(&ran));
}

#[test]
fn a_runtime_deadlocks_only_when_none_of_its_programs_threads_can_go_on() {
    let python = r#"
import threading
if input() == "late":
    threading.Timer(0.5, lambda: print(1, flush=True)).start()
input()"#;
    let javascript = r#"
        require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
            if (line === "late") setTimeout(() => console.log(1), 500);
        });"#;
    let java = r#"
        public class A {
            public static void main(String[] args) throws Exception {
                var in = new java.util.Scanner(System.in);
                boolean isLate = in.next().equals("late");
                new Thread(() -> in.next()).start();
                if (isLate) { Thread.sleep(500); System.out.println(1); }
            }
        }"#;
    let interactor = "hear say 2 exit 42";
    let desk = with_scripts(&[("late", interactor, ""), ("never", interactor, "")]);
    let flags = format!("{} --time-limit 60s", flags_for("kattis"));
    for (runtime, name, source) in [
        ("python3", "a.py", python),
        ("node", "a.js", javascript),
        ("javac", "A.java", java),
    ] {
        if has(runtime) {
            let ran = desk.test(name, source, &flags);
            assert_eq!(ran.says("deadlock").each("verdict"), ["AC", "TLE"]);
            assert_stopped_before_the_limit(&ran);
        }
    }
}

#[test]
fn either_protocol_gives_part_of_the_points() {
    let half = "save feedback/score_multiplier.txt 0.5 exit 42";
    let rows = [("", half, "AC"), ("crash", half, "RE")];
    assert_eq!(play("kattis", "", &rows).score(), 25);

    let half = "remark points remark 0.5 exit 7";
    let rows = [
        ("", "exit 0", "AC"),
        ("drain", half, "WA"),
        ("crash", half, "RE"),
        ("crash", "exit 2", "PE"),
    ];
    assert_eq!(play("testlib", "", &rows).score(), 37.5);
}

#[test]
fn the_program_reaches_neither_the_case_nor_the_interactor() {
    let desk = with_scripts(&[]);
    let [input, source] = ["t/1.in", "talk.c"].map(|it| desk.path(it).display().to_string());
    let program = format!("miss {input} miss {source} miss input.txt miss answer.txt say done");
    desk.write("t/1.in", format!("{program}\nhear exit 42\n"))
        .write("t/2.in", format!("\nmiss {input} exit 42\n"));
    let flags = flags_for("kattis");
    assert_eq!(
        desk.test("a.c", CONVERSE, &flags).each("verdict"),
        ["AC", "AC"]
    );
    let unconfined = desk.test("a.c", CONVERSE, &format!("{flags} --no-sandbox"));
    assert_eq!(unconfined.each("verdict"), ["RE", "JE"]);
}

/// A workspace whose one problem, `talk`, has `CONVERSE` for its reference and its interactor.
fn workspace(protocol: &str) -> Desk {
    let desk = Desk::new();
    let manifest = format!("interactor = 'talk.c'\nchecker_protocol = '{protocol}'\n");
    desk.write("runner.toml", "")
        .write("problems/talk/problem.toml", manifest)
        .write("problems/talk/talk.c", CONVERSE)
        .write("problems/talk/reference.c", CONVERSE);
    desk
}

#[test]
fn a_student_sees_the_ends_of_a_samples_exchange_and_nothing_of_a_hidden_one() {
    let desk = workspace("kattis");
    let sample = "chat 50 say \x1b[2J<b> hear\nchat 50 hear remark enough exit 43\n";
    desk.write("cases/talk/sample/1.in", sample)
        .write(
            "cases/talk/secret/1.in",
            "hear\nsay 777 remark 888 exit 43\n",
        )
        .write("class/ada/a.c", CONVERSE);
    desk.judge("grade class -p talk --out out").exits(0);
    let feedback = desk.read("out/feedback/ada.txt");
    for shown in [
        "the interactor says: enough",
        "78 lines not shown",
        r"program: \x1b[2J<b>",
    ] {
        assert!(feedback.contains(shown), "no {shown:?} in:\n{feedback}");
    }
    for hidden in ["777", "888", "\x1b"] {
        assert!(!feedback.contains(hidden), "{hidden:?} in:\n{feedback}");
    }
    assert!(
        desk.read("out/results.json")
            .contains(r#""by":"interactor","text":"777""#)
    );
    assert!(desk.read("out/report.html").contains("interactor: 777"));
}

#[test]
fn a_cases_exit_code_and_files_count_beside_the_interactor() {
    let desk = with_scripts(&[
        ("save a.txt 1 exit 3", "drain exit 42", ""),
        ("save a.txt 2 exit 3", "drain exit 42", ""),
    ]);
    for case in ["t/1", "t/2"] {
        desk.write(&format!("{case}.toml"), "exit_code = 3")
            .write(&format!("{case}.expected/a.txt"), "1\n");
    }
    let ran = desk.test("a.c", CONVERSE, &flags_for("kattis"));
    assert_eq!(ran.says("a.txt").each("verdict"), ["AC", "WA"]);
}

#[test]
fn only_a_changed_interactor_regrades() {
    let desk = workspace("kattis");
    desk.write("cases/talk/secret/1.in", "\nexit 43\n")
        .write("class/ada/a.c", CONVERSE);
    let grade = "grade class -p talk --out out";
    desk.judge(grade).exits(0);
    desk.judge(grade).says("Ran 0");
    desk.write("problems/talk/talk.c", c(r#"puts(""); return 42;"#));
    desk.judge(grade).says("0 -> 100 (changed: checker)");
}

#[test]
fn an_interactor_that_never_flushes_stops_a_grading() {
    let desk = workspace("kattis");
    let silent = c(r#"puts("hear"); getchar(); return 42;"#);
    desk.write("cases/talk/secret/1.in", "")
        .write("problems/talk/talk.c", silent)
        .write("class/ada/a.c", CONVERSE);
    desk.judge("grade class -p talk --out out")
        .exits(2)
        .says("have the interactor flush after each line");
    assert!(!desk.path("out/grades.csv").exists());
}

#[test]
fn a_fault_of_memory_shows_the_exchange() {
    let desk = workspace("kattis");
    let manifest = desk.read("problems/talk/problem.toml") + "memory_check = true";
    let leak = r#"char *volatile p = __builtin_malloc(9); puts("hello"); p = 0;"#;
    desk.write("problems/talk/problem.toml", manifest)
        .write("cases/talk/sample/1.in", "\nhear exit 42\n")
        .write("a.c", c(leak));
    desk.judge("test -p talk a.c")
        .says("memory leak")
        .says("program: hello");
}

#[test]
fn a_checker_reads_what_a_testlib_interactor_wrote_and_bless_writes_that() {
    let desk = workspace("testlib");
    desk.write("cases/talk/sample/1.in", "\nsave output.txt 7\n");
    desk.judge("verify").says("no checker reads it");

    let checker = r#"
        #include <stdio.h>
        int main(int n, char **v) { return fgetc(fopen(v[2], "r")) != fgetc(fopen(v[3], "r")); }"#;
    desk.write("problems/talk/checker.c", checker);
    desk.judge("run").exits(2).says("has no answer");
    desk.judge("bless --yes").exits(0);
    assert_eq!(desk.read("cases/talk/sample/1.out"), "7\n");
    desk.judge("run").exits(0);
    desk.write("cases/talk/sample/1.out", "8\n");
    desk.judge("run").exits(1).says("the checker says");
}

#[test]
fn answers_are_for_all_cases_or_for_none() {
    let desk = workspace("kattis");
    desk.write("cases/talk/sample/1.in", "\nexit 42\n")
        .write("cases/talk/sample/2.in", "say 2\nexit 42\n");
    desk.judge("bless").exits(0).says("Nothing to write");
    desk.write("answer", "1\n");
    let added = desk.judge_typing("add talk --expect answer", "say 3\nexit 42\n");
    added.exits(2).says("have no answers");

    desk.write("cases/talk/sample/1.out", "for the interactor\n");
    desk.judge("run").exits(2).says("2.in has no answer");
}

#[test]
fn the_setters_commands_go_through_the_interactor() {
    let desk = Desk::new();
    desk.write("runner.toml", "");
    desk.judge("new guess --kind interactive").exits(0);
    desk.judge_typing("add guess", "20 13\n").exits(0);
    assert_eq!(desk.read_all("cases/guess/extra"), "#### 1.in\n20 13\n");

    let wrong = "problems/guess/solutions/wrong_answer/misses_the_top.c";
    let stressed = desk.judge(&format!("stress {wrong} -p guess"));
    stressed.exits(1).says("10 guesses did not find the number");

    desk.write("problems/guess/reference.c", desk.read(wrong));
    let refused = desk.judge_typing("add guess", "20 20\n");
    refused.exits(2).says("the reference fails with WA");
}

#[test]
fn settings_that_an_interactor_leaves_without_effect_are_refused_with_their_line() {
    let desk = workspace("kattis");
    desk.write("cases/talk/sample/1.in", "");
    let mut screens = Screens::default();
    for rest in [
        "",
        "checker_protocol = 'kattis'\nchecker = 'talk.c'",
        "checker_protocol = 'kattis'\ncompare = 'tokens'",
        "checker_protocol = 'kattis'\ninput_file = 'a.in'",
    ] {
        let manifest = format!("interactor = 'talk.c'\n{rest}");
        desk.write("problems/talk/problem.toml", manifest);
        screens.add(&rest.replace('\n', ", "), desk.judge("run").exits(2));
    }
    assert_snapshot!(screens);
}
