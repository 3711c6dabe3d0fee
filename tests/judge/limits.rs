//! Time, memory and output limits, and processes that must not outlive a run.

use crate::support::*;
use rustix::process::{Pid, Signal, kill_process};
use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

const BOTH_WAYS: [&str; 2] = ["", "--no-sandbox"];

fn spin(seconds: f64) -> String {
    c(&format!(
        r#"while (clock() < {seconds} * CLOCKS_PER_SEC); puts("Yes");"#
    ))
}

#[test]
fn time_goes_by_cpu_with_a_looser_wall_limit() {
    let desk = Desk::with_case("", "Yes");
    for way in BOTH_WAYS {
        let flags = format!("--time-limit 0.2s {way}");
        desk.test("a.c", spin(0.23), &flags)
            .is("TLE")
            .says("of CPU time; the limit is 200 ms");
        desk.test("a.c", spin(60.0), &flags)
            .is("TLE")
            .says("stopped after");
        desk.test("a.c", c(r#"usleep(300000); puts("Yes");"#), &flags)
            .is("AC");
    }
    desk.test(
        "a.c",
        c(r#"printf("%99999d", 1); for (;;);"#),
        "--time-limit 0.1s",
    )
    .is("TLE")
    .says("It had printed");
    desk.test("a.c", c("sleep(60);"), "--time-limit 0.1s")
        .is("TLE")
        .says("of wall time; the wall limit is 1.2 s");
    desk.write("runner.toml", "[languages.c]\ntime_factor = 3")
        .test("a.c", spin(0.23), "--time-limit 0.2s")
        .is("AC");
}

#[test]
fn a_run_near_the_limit_is_repeated_before_it_counts() {
    let desk = Desk::with_case("", "Yes");
    let slow_once = format!(
        r#"if (access({0:?}, F_OK)) {{ fopen({0:?}, "w"); while (clock() < 220000); }} puts("Yes");"#,
        desk.path("ran")
    );
    desk.test("a.c", c(&slow_once), "--time-limit 0.2s --no-sandbox")
        .is("AC");
    assert!(desk.path("ran").exists());
}

#[test]
fn memory_goes_by_the_resident_peak() {
    let desk = Desk::with_case("", "Yes");
    let fill = |array: &str, mib| {
        c(&format!(
            r#"{array}; for (long i = 0; i < {mib}L << 20; i += 999) a[i] = 1; puts("Yes");"#
        ))
    };
    for way in BOTH_WAYS {
        let flags = format!("--memory-limit 64MiB {way}");
        desk.test(
            "a.c",
            fill("static volatile char a[300 << 20]", 300),
            &flags,
        )
        .is("MLE");
        desk.test("a.c", fill("static volatile char a[300 << 20]", 32), &flags)
            .is("AC");
        let huge = desk.test(
            "a.c",
            fill("volatile char *a = malloc(2L << 30)", 2048),
            &flags,
        );
        assert!(
            huge.is("MLE").submission()["cases"][0]["memory_kib"]
                .as_u64()
                .unwrap()
                < 1 << 20,
            "it was not stopped"
        );
        desk.test("a.c", c("assert(0);"), &flags)
            .is("RE")
            .says("SIGABRT");
    }
    // A large case makes the judge large, which the program's figure must not inherit.
    desk.case("t/1", vec![b'x'; 50 << 20], "")
        .test("a.c", c(""), "--memory-limit 16MiB")
        .is("AC");
}

#[test]
fn runtimes_out_of_heap_are_mle_and_start_under_small_limits() {
    let desk = Desk::with_case("", "Yes");
    let java = |body| {
        format!(
            r#"class A {{ public static void main(String[] s) {{ {body} System.out.println("Yes"); }} }}"#
        )
    };
    if has("javac") {
        desk.test("a.java", java(""), "--memory-limit 64MiB")
            .is("AC");
        desk.test(
            "a.java",
            java("java.util.Arrays.fill(new byte[128 << 20], (byte) 1);"),
            "",
        )
        .is("AC");
        let garbage = "byte[][] kept = new byte[2000][]; for (int i = 0; i < 60000; i++) kept[i % 2000] = new byte[30000];";
        desk.test("a.java", java(garbage), "--time-limit 20s")
            .is("AC");
        desk.test("a.java", java("int[] a = new int[100 << 20];"), "")
            .is("MLE");
        desk.test("a.java", java(""), "--memory-limit 8MiB")
            .exits(2)
            .is("JE");
    }
    if has("node") {
        desk.test(
            "a.js",
            "const a = []; for (let i = 0; i < 999; i++) a.push(new Array(1e6).fill(i));",
            "--memory-limit 128MiB",
        )
        .is("MLE");
    }
    if has("g++") {
        desk.test(
            "a.cpp",
            "#include <vector>\nint main(int n, char **) { return std::vector<char>(1L << 46)[n]; }",
            "",
        )
        .is("MLE");
    }
}

#[test]
fn the_stack_may_grow_to_the_memory_limit() {
    let desk = Desk::with_case("", "300000");
    let recurse = |depth| {
        format!(
            "int f(int n) {{ volatile char a[200]; a[0] = 1; return n ? f(n - 1) + a[0] : 0; }}\n{}",
            c(&format!(r#"printf("%d", f({depth}));"#))
        )
    };
    desk.test("a.c", recurse(300_000), "").is("AC");
    assert!(["RE", "MLE"].contains(&desk.test("a.c", recurse(-1), "").each("verdict")[0].as_str()));
    if has("javac") {
        let source = "class A { static int f(int n) { return n > 0 ? f(n - 1) + 1 : 0; } public static void main(String[] s) { System.out.println(f(300000)); } }";
        desk.test("a.java", source, "").is("AC");
    }
    if has("node") {
        desk.test(
            "a.js",
            "const f = n => n ? f(n - 1) + 1 : 0; console.log(f(300000));",
            "",
        )
        .is("AC");
    }
}

#[test]
fn endless_printing_is_stopped_on_either_stream() {
    let desk = Desk::with_case("", "");
    for way in BOTH_WAYS {
        desk.test("a.c", c("for (;;) putchar(65);"), way).is("OLE");
        desk.test(
            "a.c",
            c(r#"for (;;) fputs("AAAAAAAAAAAAAAAA", stderr);"#),
            &format!("--output-limit 1MiB {way}"),
        )
        .is("OLE")
        .says("to stderr");
    }
}

#[test]
fn large_streams_never_block() {
    let large = "0123456789\n".repeat(500_000);
    Desk::with_case(&large, &large)
        .test("a.c", ECHO, "")
        .is("AC");
    Desk::with_case(&format!("{large}1"), &format!("{large}2"))
        .test("a.c", ECHO, "")
        .is("WA")
        .says("line 500001, column 1");
    let desk = Desk::with_case(&large[..2_000_000], "No");
    desk.test(
        "a.c",
        c(r#"fprintf(stderr, "%1000000d", 1); puts("No");"#),
        "",
    )
    .is("AC");
    for copy in 2..=100 {
        for extension in ["in", "out"] {
            fs::hard_link(
                desk.path(&format!("t/1.{extension}")),
                desk.path(&format!("t/{copy}.{extension}")),
            )
            .unwrap();
        }
    }
    desk.test("a.c", c(r#"puts("No");"#), "")
        .exits(0)
        .says("100 of 100");
}

#[test]
fn compiling_has_limits_of_its_own() {
    let desk = Desk::with_case("", "");
    let doubling: String = (1..40)
        .map(|n| format!("#define M{n} M{0} M{0}\n", n - 1))
        .collect();
    desk.write("runner.toml", "compile_memory_limit = '128MiB'")
        .test("a.c", "#include \"/dev/zero\"", "")
        .is("CE")
        .says("128 MiB of memory");
    desk.write("runner.toml", "compile_time_limit = '0.5s'")
        .test("a.c", format!("#define M0\n{doubling}M39"), "")
        .is("CE")
        .says("compiling took more");
}

/// The live processes that gave themselves `name`.
fn named(name: &str) -> Vec<i32> {
    let processes = fs::read_dir("/proc").unwrap().flatten();
    let has_name = |entry: &fs::DirEntry| {
        fs::read_to_string(entry.path().join("stat"))
            .is_ok_and(|stat| stat.contains(&format!("({name}) ")) && !stat.contains(") Z "))
    };
    processes
        .filter(has_name)
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .collect()
}

/// A program that takes a name of its own, tries to leave a detached child, and goes on to `then`.
fn lingering(desk: &Desk, then: &str) -> String {
    let name = desk
        .path("")
        .file_name()
        .unwrap()
        .to_string_lossy()
        .into_owned();
    let body = format!(
        r#"prctl(PR_SET_NAME, "{name}"); if (fork() == 0) {{ setsid(); sleep(100); return 0; }} {then}"#
    );
    desk.write("a.c", format!("#include <sys/prctl.h>\n{}", c(&body)));
    name
}

#[test]
fn no_process_outlives_its_run() {
    let desk = Desk::with_case("", "");
    for (then, code) in [("", 0), ("while (clock() < 9000000);", 1)] {
        let name = lingering(&desk, then);
        for way in BOTH_WAYS {
            desk.judge(&format!("test a.c --cases t --time-limit 0.2s {way}"))
                .exits(code);
            assert_eq!(named(&name), [0; 0]);
        }
    }
}

#[test]
fn ending_the_judge_ends_its_programs_and_leaves_no_scratch() {
    let desk = Desk::with_case("", "");
    let name = lingering(&desk, "sleep(100);");
    fs::create_dir(desk.path("tmp")).unwrap();
    for (way, no_namespaces) in [("", "0"), ("", "1"), ("--no-sandbox", "0")] {
        for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
            // A shell starts background jobs with SIGINT ignored, and the judge would inherit that.
            let mut command = desk.command_of("env".as_ref(), "--default-signal=INT");
            command
                .arg(JUDGE)
                .args(format!("test a.c --cases t --time-limit 60s {way}").split_whitespace());
            let mut judge = command
                .env("JUDGE_NO_NAMESPACES", no_namespaces)
                .env("TMPDIR", desk.path("tmp"))
                .stdout(Stdio::null())
                .spawn()
                .unwrap();
            eventually("the program starts", || !named(&name).is_empty());
            kill_process(Pid::from_child(&judge), signal).unwrap();
            assert_eq!(judge.wait().unwrap().signal(), Some(signal.as_raw()));
            eventually("all is gone", || {
                named(&name).is_empty() && fs::read_dir(desk.path("tmp")).unwrap().count() == 0
            });
        }
    }
}

#[test]
fn a_helper_that_dies_is_a_judge_error() {
    let desk = Desk::with_case("", "");
    let name = lingering(&desk, "sleep(100);");
    let judge = desk
        .command("test a.c --cases t --time-limit 60s --json -")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let parent_of = |pid: i32| {
        fs::read_to_string(format!("/proc/{pid}/stat"))
            .ok()?
            .rsplit_once(") ")?
            .1
            .split(' ')
            .nth(1)?
            .parse()
            .ok()
    };
    let is_our_helper = |pid: &i32| parent_of(*pid).and_then(parent_of) == Some(judge.id() as i32);
    let mut helper = None;
    eventually("the program starts", || {
        helper = named(&name)
            .into_iter()
            .filter_map(parent_of)
            .find(is_our_helper);
        helper.is_some()
    });
    kill_process(Pid::from_raw(helper.unwrap()).unwrap(), Signal::KILL).unwrap();
    let ran = Ran::from(judge.wait_with_output().unwrap());
    assert!(ran.exits(2).is("JE").says("helper").submission()["score"].is_null());
    eventually("the program ends", || named(&name).is_empty());
}

#[test]
fn a_place_that_cannot_be_written_is_a_judge_error() {
    let desk = Desk::with_case("", "");
    desk.write("a.c", ECHO).write("file", "");
    for variable in ["TMPDIR", "JUDGE_CACHE_DIR"] {
        Ran::of(
            desk.command("test a.c --cases t")
                .env(variable, desk.path("file/below")),
        )
        .exits(2)
        .says(variable);
    }
    desk.judge("test a.c --cases t --json /dev/full")
        .exits(2)
        .says("free some disk space");
}

#[test]
fn a_program_gets_every_core_whatever_the_job_count() {
    let cores = rustix::thread::sched_getaffinity(None).unwrap().count();
    let desk = Desk::with_case("", &cores.to_string());
    let count = c(
        r#"cpu_set_t set; sched_getaffinity(0, sizeof set, &set); printf("%d", CPU_COUNT(&set));"#,
    );
    for way in BOTH_WAYS {
        desk.test(
            "a.c",
            format!("#define _GNU_SOURCE\n#include <sched.h>\n{count}"),
            &format!("-j {cores} {way}"),
        )
        .is("AC");
    }
}

#[test]
fn a_repeat_starts_from_nothing() {
    let desk = Desk::with_case("slow", "Yes");
    let source = c(
        r#"if (getchar() == 's') { pwrite(0, "f", 1, 0); while (clock() < 220000); } puts("Yes");"#,
    );
    desk.test("a.c", source, "--time-limit 0.2s").is("TLE");
}

#[test]
fn a_full_disk_is_a_judge_error() {
    let desk = Desk::with_case("", "");
    desk.write(
        "a.c",
        format!(
            "char data[1 << 20] = {{1}};\n{}",
            c("return data[rand() % 9 + 1];")
        ),
    )
    .write("small/.keep", "");
    // The small disk exists only in a mount namespace of this test's own.
    let on_small_disk = |variable: &str, line: &str| {
        let mut command = desk.command_of("unshare".as_ref(), "-Urm sh -c");
        command
            .args([
                r#"mount -t tmpfs -o size=256k tmpfs small && exec "$0" "$@""#,
                JUDGE,
            ])
            .args(line.split(' '));
        command
            .env("JUDGE_CACHE_DIR", desk.path("cache"))
            .env("JUDGE_NO_NAMESPACES", "1");
        Ran::of(command.env(variable, desk.path("small")))
    };
    if !has("unshare") || on_small_disk("TMPDIR", "--version").code != Some(0) {
        return skip("user namespaces are refused here");
    }
    for variable in ["TMPDIR", "JUDGE_CACHE_DIR"] {
        on_small_disk(variable, "test a.c --cases t --json -")
            .exits(2)
            .is("JE")
            .says("space");
    }
    desk.judge("test a.c --cases t").exits(0);
}
