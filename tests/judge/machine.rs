//! A verdict is the program's own: load, inherited limits and damage never pass for its faults.

use crate::support::*;
use std::fs;
use std::os::unix::fs::FileExt;

const TEST: &str = "test a.c --cases t --time-limit 20s --json -";
const GRADE: &str = "grade class --cases t --out out --json -";

const RECURSES: &str = r#"#include <stdio.h>
int f(int n) { volatile char a[200]; a[n % 200] = 1; return n ? f(n - 1) + a[n % 200] : 0; }
int main(void) { if (f(300000)) puts("Yes"); }"#;

const STARTS_THREADS: &str = r#"#include <pthread.h>
#include <stdio.h>
void *work(void *nothing) { return nothing; }
int main(void) {
    pthread_t threads[8];
    int failed = 0;
    for (int i = 0; i < 8; i++) failed |= pthread_create(threads + i, 0, work, 0);
    puts(failed ? "No" : "Yes");
}"#;

/// The spaces before the answer make no difference under `--compare tokens`.
const PRINTS_MUCH: &str = r#"#include <stdio.h>
int main(void) { printf("%2000000s\n", "Yes"); }"#;

/// Runs the judge after `ulimit` with these arguments.
fn under(desk: &Desk, ulimit: &str, line: &str) -> Ran {
    let script = format!(r#"ulimit {ulimit} && exec "$0" "$@""#);
    let line = format!("-c '{script}' {JUDGE:?} -j 1 {line}");
    Ran::of(&mut desk.command_of("bash".as_ref(), &line))
}

#[test]
fn a_soft_limit_is_raised_and_a_hard_one_is_a_judge_error_that_names_it() {
    let table = [
        ("s 8192", RECURSES),
        ("v 1000000", STARTS_THREADS),
        ("d 1000000", STARTS_THREADS),
        ("f 1024", PRINTS_MUCH),
    ];
    for (limit, program) in table {
        let desk = Desk::with_case("", "Yes");
        desk.write("a.c", program);
        let line = format!("{TEST} --compare tokens");
        under(&desk, &format!("-S{limit}"), &line).is("AC");
        let flag = format!("(ulimit -{})", &limit[..1]);
        under(&desk, &format!("-{limit}"), &line)
            .is_judge_error()
            .says(&flag);
    }
}

#[test]
fn a_hard_limit_leaves_alone_the_runs_that_it_did_not_fail() {
    let desk = Desk::with_case("", "Yes");
    let table = [
        (r#"puts("Yes");"#, "AC"),
        (r#"puts("No");"#, "WA"),
        ("raise(SIGFPE);", "RE"),
        ("not C", "CE"),
    ];
    for (body, verdict) in table {
        desk.write("a.c", c(body));
        under(&desk, "-s 8192 -v 1000000 -f 1024 -t 600", TEST).is(verdict);
    }
}

#[test]
fn a_regrade_runs_again_what_a_hard_limit_failed_and_doctor_warns_of_it() {
    let desk = Desk::with_case("", "Yes");
    desk.write("class/ada/a.c", RECURSES);
    assert_eq!(
        under(&desk, "-s 8192", GRADE).exits(2).class(),
        ["ada JE null"]
    );
    assert_eq!(desk.judge(GRADE).exits(0).class(), ["ada AC 100"]);
    under(&desk, "-s 8192", "doctor")
        .exits(1)
        .says("8 MiB of stack (ulimit -s)");
}

#[test]
fn waiting_for_a_core_is_not_held_against_a_program() {
    if !has("taskset") || !has("setsid") {
        return;
    }
    let desk = Desk::with_case("", "Yes");
    desk.write("a.c", c(r#"while (clock() < 70000); puts("Yes");"#));
    desk.judge(TEST).is("AC");
    // Among these, 70 ms of work take 1.8 s, and the wall limit is 1.2 s. Each has a session of its
    // own, since the kernel may share out a core by sessions.
    let core = rustix::thread::sched_getcpu();
    let busy = format!("-c {core} setsid sh -c 'ulimit -t 5; while :; do :; done'");
    let _busy =
        [(); 25].map(|()| Background::start(&mut desk.command_of("taskset".as_ref(), &busy)));
    let line = format!("-c {core} {JUDGE:?} test a.c --cases t --time-limit 0.1s --json -");
    Ran::of(&mut desk.command_of("taskset".as_ref(), &line)).is("AC");
}

#[test]
fn a_build_with_a_zeroed_block_is_made_again() {
    let desk = Desk::with_case("1", "1");
    desk.write("a.c", ECHO).judge(TEST).is("AC");
    let program = desk.builds()[0].join("program");
    let file = fs::File::options().write(true).open(program).unwrap();
    file.write_all_at(&[0; 4096], 4096).unwrap();
    drop(file);
    desk.judge(TEST).is("AC");
}

#[test]
fn a_full_disk_under_the_output_file_is_a_judge_error_that_a_regrade_runs_again() {
    if !has("unshare") {
        return;
    }
    let desk = Desk::workspace("output_file = 'answer.txt'");
    let program = c(r#"fputs("1", fopen("answer.txt", "w"));"#);
    desk.write("class/ada/a.c", program)
        .write("small/.keep", "");
    let line = "grade class -p echo --json -";
    // This fills the cache, since nothing can be compiled on a full disk.
    let mut roomy = desk.command(&format!("{line} --out first"));
    Ran::of(roomy.env("JUDGE_NO_NAMESPACES", "1")).exits(0);
    let script = "mount -t tmpfs -o size=64k none small && cat /dev/zero >small/filler; \
                  TMPDIR=$PWD/small JUDGE_NO_NAMESPACES=1 exec \"$0\" \"$@\"";
    let on_small_disk = format!("-Urm sh -c '{script}' {JUDGE:?} {line} --out out");
    let full = Ran::of(&mut desk.command_of("unshare".as_ref(), &on_small_disk));
    if full.text.starts_with("unshare:") {
        return skip("user namespaces are refused");
    }
    assert_eq!(full.exits(2).says("is full").class(), ["ada JE null"]);
    let again = desk.judge(&format!("{line} --out out"));
    assert_eq!(again.exits(0).class(), ["ada AC 100"]);
}

#[test]
fn words_in_the_source_cannot_pass_for_a_full_disk() {
    let desk = Desk::with_case("", "");
    for words in [
        "No space left on device",
        "Killed signal terminated program",
    ] {
        desk.test("a.c", format!("#error {words}\n"), "").is("CE");
    }
}

#[test]
fn global_arrays_that_the_system_will_not_load_are_mle() {
    let overcommit = fs::read_to_string("/proc/sys/vm/overcommit_memory").unwrap();
    let expected = if overcommit.trim() == "1" {
        "AC"
    } else {
        "MLE"
    };
    let desk = Desk::with_case("", "0");
    let main = c(r#"printf("%d", a[rand() % 2]);"#);
    desk.test("a.c", format!("char a[1L << 44];\n{main}"), "")
        .is(expected);
}

#[test]
fn python_may_raise_its_stack_limit() {
    if !has("python3") {
        return;
    }
    let source =
        "import resource\nresource.setrlimit(resource.RLIMIT_STACK, (2**29, -1))\nprint(1)";
    Desk::with_case("", "1").test("a.py", source, "").is("AC");
}

/// musl's `clone`, which drops its fifth argument unless a flag uses it. The judge clears its
/// helper's environment, so this also passes itself on.
const MUSL_CLONE: &str = r#"#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <sched.h>
#include <stdarg.h>
#include <unistd.h>
#define NEXT(name) ((int (*)())dlsym(RTLD_NEXT, name))
int clone(int (*start)(void *), void *stack, int flags, void *argument, ...) {
    va_list rest;
    va_start(rest, argument);
    int uses_it = flags & (CLONE_PIDFD | CLONE_PARENT_SETTID | CLONE_CHILD_SETTID);
    close(open(MARK, O_CREAT | O_WRONLY, 0600));
    return NEXT("clone")(start, stack, flags, argument, uses_it ? va_arg(rest, void *) : 0);
}
int posix_spawnp(void *pid, char *file, void *actions, void *flags, char **words, char **unused) {
    return NEXT("posix_spawnp")(pid, file, actions, flags, words, environ);
}"#;

#[test]
fn programs_start_under_the_clone_of_musl() {
    let desk = Desk::with_case("1", "1");
    let mark = desk.path("cloned");
    desk.write("musl.c", format!("#define MARK {mark:?}\n{MUSL_CLONE}"));
    let build = "-std=gnu17 -shared -fPIC musl.c -o musl.so -ldl";
    Ran::of(&mut desk.command_of("gcc".as_ref(), build)).exits(0);
    let mut judge = desk.write("a.c", ECHO).command(TEST);
    Ran::of(judge.env("LD_PRELOAD", desk.path("musl.so"))).is("AC");
    assert!(mark.exists(), "the imitation was not used");
}

#[test]
fn lifting_a_hard_limit_runs_again_a_program_that_hid_a_refusal() {
    let desk = Desk::with_case("", "ok\n");
    let reserves = r#"char *volatile room = malloc(900 << 20); puts(room ? "ok" : "no");"#;
    desk.write("class/ada.c", c(reserves));
    under(&desk, "-v 800000", GRADE).never_says("\"AC\"");
    desk.judge(GRADE).is("AC");
}
