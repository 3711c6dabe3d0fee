//! Time, memory and output limits, and processes that must not outlive a run.

use crate::support::*;
use rustix::process::{Pid, Signal, kill_process};
use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

const BOTH_WAYS: [&str; 2] = ["", "--no-sandbox"];

/// For tests of other limits, which must be reached first however busy the machine is.
const AMPLE_TIME: &str = "--time-limit 20s";

/// Prints `Yes` after using this much CPU time.
fn spin(seconds: f64) -> String {
    c(&format!(
        r#"while (clock() < {seconds} * CLOCKS_PER_SEC); puts("Yes");"#
    ))
}

#[test]
fn time_goes_by_cpu() {
    let desk = Desk::with_case("", "Yes").alone();
    for way in BOTH_WAYS {
        let flags = format!("--time-limit 0.2s {way}");
        let just_over = desk.test("a.c", spin(0.23), &flags);
        just_over.is("TLE").says("of CPU time; the limit is 200 ms");
        let far_over = desk.test("a.c", spin(60.0), &flags);
        far_over.is("TLE").says("stopped after");
        let asleep = desk.test("a.c", c(r#"usleep(300000); puts("Yes");"#), &flags);
        asleep.is("AC");
    }
}

#[test]
fn a_sleeper_meets_a_looser_wall_limit() {
    let ran = Desk::with_case("", "Yes").test("a.c", c("sleep(60);"), "--time-limit 0.1s");
    ran.is("TLE").says("of wall time; the wall limit is 1.2 s");
}

#[test]
fn a_timeout_mentions_what_was_printed_by_then() {
    let desk = Desk::with_case("", "Yes").alone();
    let source = c(r#"printf("%99999d", 1); for (;;);"#);
    let ran = desk.test("a.c", source, "--time-limit 0.1s");
    ran.is("TLE").says("It had printed");
}

#[test]
fn a_languages_time_factor_stretches_the_limit() {
    let desk = Desk::with_case("", "Yes").alone();
    desk.write("runner.toml", "[languages.c]\ntime_factor = 3");
    desk.test("a.c", spin(0.23), "--time-limit 0.2s").is("AC");
}

#[test]
fn a_run_near_the_limit_is_repeated_before_it_counts() {
    let desk = Desk::with_case("", "Yes");
    let mark = desk.path("ran");
    let slow_once = c(&format!(
        r#"if (access({mark:?}, F_OK)) {{
               fopen({mark:?}, "w");
               while (clock() < 220000);
           }}
           puts("Yes");"#
    ));
    desk.test("a.c", slow_once, "--time-limit 0.2s --no-sandbox")
        .is("AC");
    assert!(mark.exists());
}

#[test]
fn a_repeat_starts_from_nothing() {
    let desk = Desk::with_case("slow", "Yes");
    let leaves_a_note = c(r#"
        if (getchar() == 's') {
            pwrite(0, "f", 1, 0);
            while (clock() < 220000);
        }
        puts("Yes");"#);
    desk.test("a.c", leaves_a_note, "--time-limit 0.2s")
        .is("TLE");
}

/// Prints `Yes` after touching the first `mib` MiB of `a`, which `declaration` declares.
fn fill(declaration: &str, mib: u32) -> String {
    c(&format!(
        r#"{declaration};
           for (long i = 0; i < {mib}L << 20; i += 999) a[i] = 1;
           puts("Yes");"#
    ))
}

#[test]
fn memory_goes_by_the_resident_peak() {
    let desk = Desk::with_case("", "Yes");
    let array = "static volatile char a[300 << 20]";
    for way in BOTH_WAYS {
        let flags = format!("--memory-limit 64MiB {AMPLE_TIME} {way}");
        desk.test("a.c", fill(array, 300), &flags).is("MLE");
        desk.test("a.c", fill(array, 32), &flags).is("AC");
        desk.test("a.c", c("assert(0);"), &flags)
            .is("RE")
            .says("SIGABRT");
    }
}

#[test]
fn a_program_is_stopped_soon_after_it_passes_the_memory_limit() {
    // How far it gets depends on how soon the judge is given a core to look.
    let desk = Desk::with_case("", "Yes").alone();
    let source = fill("volatile char *a = malloc(2L << 30)", 2048);
    for way in BOTH_WAYS {
        let ran = desk.test("a.c", &source, &format!("--memory-limit 64MiB {way}"));
        let peak_kib = &ran.is("MLE").submission()["cases"][0]["memory_kib"];
        assert!(peak_kib.as_u64().unwrap() < 1 << 20, "{peak_kib}");
    }
}

#[test]
fn the_judges_own_memory_is_not_counted() {
    // A large case makes the judge larger than the limit. The limit leaves room for the process
    // that starts the program, which does count, and is about 15 MiB in a debug build.
    let desk = Desk::with_case(&"x".repeat(50 << 20), "");
    desk.test("a.c", c(""), "--memory-limit 32MiB").is("AC");
}

/// Tests a Java program that runs `body` and then prints the right answer.
fn test_java(desk: &Desk, body: &str, flags: &str) -> Ran {
    let source = format!(
        r#"class A {{
               public static void main(String[] s) {{ {body} System.out.println("Yes"); }}
           }}"#
    );
    desk.test("a.java", source, &format!("{AMPLE_TIME} {flags}"))
}

#[test]
fn java_starts_under_a_small_limit_and_too_small_a_one_is_a_judge_error() {
    if !has("javac") {
        return;
    }
    let desk = Desk::with_case("", "Yes");
    test_java(&desk, "", "--memory-limit 64MiB").is("AC");
    test_java(&desk, "", "--memory-limit 8MiB").is_judge_error();
}

#[test]
fn java_may_fill_its_heap_and_is_mle_beyond_it() {
    if !has("javac") {
        return;
    }
    let desk = Desk::with_case("", "Yes");
    let most = "java.util.Arrays.fill(new byte[200 << 20], (byte) 1);";
    let much_kept = "byte[][] kept = new byte[5000][];
                     for (int i = 0; i < 40000; i++) kept[i % 5000] = new byte[30000];";
    let garbage = "byte[][] kept = new byte[2000][];
                   for (int i = 0; i < 60000; i++) kept[i % 2000] = new byte[30000];";
    test_java(&desk, most, "").is("AC");
    test_java(&desk, much_kept, "").is("AC");
    test_java(&desk, garbage, "").is("AC");
    test_java(&desk, "int[] a = new int[100 << 20];", "").is("MLE");
}

#[test]
fn garbage_is_not_mle_in_a_jvm_that_fills_its_heap_before_it_collects() {
    if !has("javac") {
        return;
    }
    let desk = Desk::with_case("", "Yes");
    let settings = "[languages.java]
        run = ['java', '-XX:+UseSerialGC', '-Xmn8m', '-Xms{memory_mib}m', '-Xmx{memory_mib}m',
               '-cp', '{dir}', '{class}']";
    desk.write("runner.toml", settings);
    for (live, verdict) in [(2000, "AC"), (8000, "MLE")] {
        let body = format!(
            "byte[][] kept = new byte[{live}][];
             for (int i = 0; i < 20000; i++) kept[i % {live}] = new byte[30000];"
        );
        test_java(&desk, &body, "").is(verdict);
    }
}

#[test]
fn node_and_cpp_out_of_heap_are_mle() {
    let desk = Desk::with_case("", "Yes");
    if has("node") {
        let source = "const a = []; for (let i = 0; i < 999; i++) a.push(new Array(1e6).fill(i));";
        let flags = format!("--memory-limit 128MiB {AMPLE_TIME}");
        desk.test("a.js", source, &flags).is("MLE");
    }
    if has("g++") {
        let source = "#include <vector>
                      int main(int n, char **) { return std::vector<char>(1L << 46)[n]; }";
        desk.test("a.cpp", source, "").is("MLE");
    }
}

/// Prints `depth` from that many calls down, or never comes back from a negative one.
fn recurse(depth: i32) -> String {
    format!(
        r#"#include <stdio.h>
           int f(int n) {{ volatile char a[200]; a[0] = 1; return n ? f(n - 1) + a[0] : 0; }}
           int main(void) {{ printf("%d", f({depth})); }}"#
    )
}

#[test]
fn the_stack_may_grow_to_the_memory_limit() {
    let desk = Desk::with_case("", "300000");
    desk.test("a.c", recurse(300_000), AMPLE_TIME).is("AC");
    let endless = desk.test("a.c", recurse(-1), AMPLE_TIME).each("verdict");
    assert!(endless == ["RE"] || endless == ["MLE"], "{endless:?}");
    if has("javac") {
        let source = "
            class A {
                static int f(int n) { return n > 0 ? f(n - 1) + 1 : 0; }
                public static void main(String[] s) { System.out.println(f(300000)); }
            }";
        desk.test("a.java", source, AMPLE_TIME).is("AC");
    }
    if has("node") {
        let source = "const f = n => n ? f(n - 1) + 1 : 0; console.log(f(300000));";
        desk.test("a.js", source, AMPLE_TIME).is("AC");
    }
}

#[test]
fn endless_printing_is_stopped_on_either_stream() {
    let desk = Desk::with_case("", "");
    let to_stdout = c("for (;;) putchar(65);");
    let to_stderr = c(r#"for (;;) fputs("AAAAAAAAAAAAAAAA", stderr);"#);
    for way in BOTH_WAYS {
        let flags = format!("{AMPLE_TIME} {way}");
        desk.test("a.c", &to_stdout, &flags).is("OLE");
        let ran = desk.test("a.c", &to_stderr, &format!("{flags} --output-limit 1MiB"));
        ran.is("OLE").says("to stderr");
    }
}

fn many_lines() -> String {
    "0123456789\n".repeat(500_000)
}

#[test]
fn large_streams_never_block_and_are_compared_to_the_end() {
    let large = many_lines();
    let desk = Desk::with_case(&large, &large);
    desk.test("a.c", ECHO, "").is("AC");
    desk.case("t/1", format!("{large}1"), format!("{large}2"));
    desk.test("a.c", ECHO, "")
        .is("WA")
        .says("line 500001, column 1");
}

#[test]
fn a_large_input_that_is_never_read_blocks_nothing() {
    let desk = Desk::with_case(&many_lines()[..2_000_000], "No");
    let noisy = c(r#"fprintf(stderr, "%1000000d", 1); puts("No");"#);
    desk.test("a.c", noisy, "").is("AC");

    for copy in 2..=100 {
        fs::hard_link(desk.path("t/1.in"), desk.path(&format!("t/{copy}.in"))).unwrap();
        desk.write(&format!("t/{copy}.out"), "No");
    }
    let ran = desk.test("a.c", c(r#"puts("No");"#), "");
    ran.exits(0).says("100 of 100");
}

#[test]
fn compiling_has_a_memory_limit_of_its_own() {
    if !has_real_gcc() {
        return;
    }
    let desk = Desk::with_case("", "");
    desk.write("runner.toml", "compile_memory_limit = '128MiB'");
    let ran = desk.test("a.c", r#"#include "/dev/zero""#, "");
    ran.is("CE").says("128 MiB of memory");
}

#[test]
fn compiling_has_a_time_limit_of_its_own() {
    // The judge blames the source only after it has compiled a trivial one within the same limit.
    let desk = Desk::with_case("", "").alone();
    desk.write("runner.toml", "compile_time_limit = '0.5s'");
    let mut doubling = String::from("#define M0\n");
    for level in 1..40 {
        doubling += &format!("#define M{level} M{0} M{0}\n", level - 1);
    }
    let ran = desk.test("a.c", doubling + "M39", "");
    ran.is("CE").says("compiling took more");
}

/// The live processes that gave themselves `name`.
fn named(name: &str) -> Vec<i32> {
    let mut found = Vec::new();
    for entry in fs::read_dir("/proc").unwrap().flatten() {
        let stat = fs::read_to_string(entry.path().join("stat")).unwrap_or_default();
        if stat.contains(&format!("({name}) ")) && !stat.contains(") Z ") {
            found.extend(entry.file_name().to_string_lossy().parse::<i32>());
        }
    }
    found
}

fn parent_of(pid: i32) -> Option<i32> {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    let (_, after_name) = stat.rsplit_once(") ")?;
    after_name.split(' ').nth(1)?.parse().ok()
}

fn send(signal: Signal, pid: i32) {
    kill_process(Pid::from_raw(pid).unwrap(), signal).unwrap();
}

/// Writes a.c, which takes a name of its own, tries to leave a detached child, and goes on to
/// `then`. Returns the name.
fn lingering(desk: &Desk, then: &str) -> String {
    let name = desk.path("").file_name().unwrap().display().to_string();
    let body = format!(
        r#"prctl(PR_SET_NAME, "{name}");
           if (fork() == 0) {{ setsid(); sleep(100); return 0; }}
           {then}"#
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
            let ran = desk.judge(&format!("test a.c --cases t --time-limit 0.2s {way}"));
            ran.exits(code);
            assert_eq!(named(&name), [0; 0]);
        }
    }
}

#[test]
fn ending_the_judge_ends_its_programs_and_leaves_no_scratch() {
    let desk = Desk::with_case("", "");
    let name = lingering(&desk, "sleep(100);");
    let scratch = desk.path("tmp");
    fs::create_dir(&scratch).unwrap();
    for (way, no_namespaces) in [("", "0"), ("", "1"), ("--no-sandbox", "0")] {
        // A shell starts background jobs with SIGINT ignored, and the judge would inherit that.
        let line = format!("--default-signal=INT {JUDGE:?} test a.c --cases t --time-limit 60s");
        let mut command = desk.command_of("env".as_ref(), &format!("{line} {way}"));
        command.env("JUDGE_NO_NAMESPACES", no_namespaces);
        command.env("TMPDIR", &scratch).stdout(Stdio::null());
        for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
            let mut judge = Background::start(&mut command);
            eventually("the program starts", || !named(&name).is_empty());
            send(signal, judge.id());
            assert_eq!(judge.wait().signal(), Some(signal.as_raw()));
            eventually("all is gone", || {
                named(&name).is_empty() && scratch.read_dir().unwrap().count() == 0
            });
        }
    }
}

/// The process that runs the program `name` for `judge`, whose grandchild it is.
fn helper_of(judge: i32, name: &str) -> Option<i32> {
    let mut parents = named(name).into_iter().filter_map(parent_of);
    parents.find(|pid| parent_of(*pid).and_then(parent_of) == Some(judge))
}

#[test]
fn a_helper_that_dies_is_a_judge_error() {
    let desk = Desk::with_case("", "");
    let name = lingering(&desk, "sleep(100);");
    let mut command = desk.command("test a.c --cases t --time-limit 60s --json -");
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let judge = command.spawn().unwrap();
    let mut helper = None;
    eventually("the program starts", || {
        helper = helper_of(judge.id() as i32, &name);
        helper.is_some()
    });

    send(Signal::KILL, helper.unwrap());

    let ran = Ran::from(judge.wait_with_output().unwrap());
    ran.is_judge_error().says("helper");
    eventually("the program ends", || named(&name).is_empty());
}

#[test]
fn a_program_gets_every_core_whatever_the_job_count() {
    let cores = rustix::thread::sched_getaffinity(None).unwrap().count();
    let desk = Desk::with_case("", &cores.to_string());
    let source = r#"
        #define _GNU_SOURCE
        #include <sched.h>
        #include <stdio.h>
        int main(void) {
            cpu_set_t set;
            sched_getaffinity(0, sizeof set, &set);
            printf("%d", CPU_COUNT(&set));
        }"#;
    for way in BOTH_WAYS {
        desk.test("a.c", source, &format!("-j {cores} {way}"))
            .is("AC");
    }
}

#[test]
fn a_place_that_cannot_be_written_is_a_judge_error() {
    let desk = Desk::with_case("", "");
    desk.write("a.c", ECHO).write("file", "");
    for variable in ["TMPDIR", "JUDGE_CACHE_DIR"] {
        let mut test = desk.command("test a.c --cases t");
        let ran = Ran::of(test.env(variable, desk.path("file/below")));
        ran.exits(2).says(variable);
    }
    let ran = desk.judge("test a.c --cases t --json /dev/full");
    ran.exits(2).says("free some disk space");
}

/// Runs the judge with `variable` naming a small disk, which only its own mount namespace has.
fn on_small_disk(desk: &Desk, variable: &str, line: &str) -> Ran {
    let script = r#"mount -t tmpfs -o size=256k tmpfs small && exec "$0" "$@""#;
    let line = format!("-Urm sh -c '{script}' {JUDGE:?} {line}");
    let mut command = desk.command_of("unshare".as_ref(), &line);
    command.env("JUDGE_NO_NAMESPACES", "1");
    Ran::of(command.env(variable, desk.path("small")))
}

#[test]
fn a_full_disk_is_a_judge_error() {
    let desk = Desk::with_case("", "");
    let main = c("return data[rand() % 9 + 1];");
    desk.write("a.c", format!("char data[1 << 20] = {{1}};\n{main}"));
    desk.write("small/.keep", "");
    if !has("unshare") || on_small_disk(&desk, "TMPDIR", "--version").code != Some(0) {
        return skip("user namespaces are refused here");
    }
    for variable in ["TMPDIR", "JUDGE_CACHE_DIR"] {
        let ran = on_small_disk(&desk, variable, "test a.c --cases t --json -");
        ran.is_judge_error().says("space");
    }
    desk.judge("test a.c --cases t").exits(0);
}
