//! The caps on scratch where they are kept by polling. What a program stores decides its verdict;
//! the modes, depth and movement of its folders do not.

use crate::support::{Desk, JUDGE, Ran, skip};
use std::fs;
use std::os::unix::process::CommandExt;
use std::process::Command;

const NOBODY: u32 = 65534;
const CONFINED: &str = "";
const UNCONFINED: &str = "--no-sandbox";

/// Does what its input names, inside its scratch folder, and prints "done" if all was as expected.
const PROGRAM: &str = r#"
#define _GNU_SOURCE
#include <assert.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define MANY_POLLS 0.2
/* For programs that expect to be stopped long before. */
#define UNTIL_STOPPED 20

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

#define FOR_SECONDS(seconds) for (double end = now() + (seconds); now() < end;)

static int store(const char *name, int mebibytes) {
    static char block[1 << 20];
    int file = creat(name, 0600);
    assert(file >= 0);
    while (mebibytes--) assert(write(file, block, sizeof block) == sizeof block);
    return file;
}

static void descend(int depth, int mode) {
    while (depth--) assert(!mkdir("a-long-name", mode) && !chdir("a-long-name"));
}

static void keeps_mode(const char *name, int mode) {
    struct stat status;
    FOR_SECONDS(MANY_POLLS) assert(!stat(name, &status) && (status.st_mode & 0777) == mode);
}

static volatile sig_atomic_t was_paused;
static void on_continue(int signal) { was_paused = signal; }

int main(void) {
    char action[32], name[32] = "d", next[32];
    unsigned mode;
    assert(scanf("%31s %o", action, &mode) == 2);
    /* The run before has left nothing. */
    assert(!mkdir("first", 0700));
    signal(SIGCONT, on_continue);
    umask(0);
#define ON(wanted) if (!strcmp(action, wanted))
    ON("folder") { assert(!mkdir("d", mode)); keeps_mode("d", mode); }
    ON("unpaused") { assert(!mkdir("d", mode)); keeps_mode("d", mode); assert(!was_paused); }
    ON("umask") { umask(~mode & 0777); assert(!mkdir("d", 0777)); keeps_mode("d", mode); }
    ON("nested") {
        descend(3, 0300);
        store("f", 1);
        assert(!mkdir("d", mode));
        keeps_mode("..", 0300);
    }
    ON("deep") { descend(500, mode); store("f", 1); keeps_mode(".", mode); }
    ON("branching") {
        for (int depth = 0; depth < 1200; depth++) {
            sprintf(name, "%d", depth);
            assert(!mkdir(name, mode));
            descend(1, mode);
        }
        keeps_mode(".", mode);
    }
    ON("linked") { dup(store("f", 70)); assert(!link("f", "g")); keeps_mode("f", 0600); }
    ON("deleted") { dup(store("f", 70)); assert(!unlink("f")); keeps_mode("first", 0700); }
    ON("moving") {
        assert(!mkdir("a", mode) && !mkdir("b", mode));
        store("a/f", 70);
        FOR_SECONDS(MANY_POLLS) assert(!rename("a/f", "b/f") && !rename("b/f", "a/f"));
    }
    ON("replaced") FOR_SECONDS(MANY_POLLS) {
        assert(!mkdir("d", mode) && !rmdir("d") && !close(store("d", 0)) && !unlink("d"));
    }
    ON("chmod") {
        assert(!mkdir("d", 0700));
        store("d/f", 1);
        assert(!chmod("d", mode));
        keeps_mode("d", mode);
    }
    ON("chmod-top") { assert(!chmod(".", mode)); FOR_SECONDS(MANY_POLLS) usleep(1000); }

    ON("hide-bytes") { descend(3, mode); store("f", 70); store("g", 70); }
    ON("hide-deep") { descend(500, mode); store("f", 70); store("g", 70); }
    ON("hide-files") {
        descend(1, mode);
        for (int count = 0; count < 4200; count++) {
            sprintf(name, "%d", count);
            close(store(name, 0));
        }
    }
    ON("hide-chmod") {
        assert(!mkdir("d", 0700) && !mkdir("d/e", 0700));
        store("d/e/f", 70);
        assert(!chmod("d/e", mode) && !chmod("d", mode));
        store("g", 70);
    }
    ON("hide-moving") {
        assert(!mkdir(name, mode));
        store("d/f", 70);
        int file = store("g", 0), count = 0;
        FOR_SECONDS(UNTIL_STOPPED) {
            static char block[1 << 16];
            sprintf(next, "%d", count);
            assert(!rename(name, next));
            strcpy(name, next);
            if (count++ < 70 * 16) assert(write(file, block, sizeof block) == sizeof block);
        }
    }
    if (!strncmp(action, "hide", 4)) FOR_SECONDS(UNTIL_STOPPED) usleep(10000);
    puts("done");
}
"#;

/// Judges each action without namespaces, as this user and (under root) as an ordinary one.
fn assert_verdicts(actions: &[&str], flags: &str, verdict: &str) {
    assert_verdicts_as(None, actions, flags, verdict);
    if rustix::process::getuid().is_root() {
        assert_verdicts_as(Some(NOBODY), actions, flags, verdict);
    }
}

fn assert_verdicts_as(user: Option<u32>, actions: &[&str], flags: &str, verdict: &str) {
    let desk = Desk::new();
    desk.write("a.c", PROGRAM);
    fs::create_dir(desk.path("tmp")).unwrap();
    for (index, action) in actions.iter().enumerate() {
        desk.case(&format!("t/{index}"), action, "done");
    }
    let mut judge = judge_as(user, &desk);
    judge
        .args("test a.c --cases t -j 1 --time-limit 30s --json -".split(' '))
        .args(flags.split_whitespace())
        .current_dir(desk.path(""))
        .env("JUDGE_CACHE_DIR", desk.path("cache"))
        .env("JUDGE_NO_NAMESPACES", "1")
        .env("TMPDIR", desk.path("tmp"));
    let verdicts = Ran::of(&mut judge).each("verdict");
    assert_eq!(
        verdicts,
        vec![verdict; actions.len()],
        "{actions:?} as {user:?} {flags}"
    );
    let left: Vec<_> = fs::read_dir(desk.path("tmp")).unwrap().collect();
    assert!(left.is_empty(), "{left:?} left as {user:?} {flags}");
}

/// A command that runs the judge as `user`, who is given the desk.
fn judge_as(user: Option<u32>, desk: &Desk) -> Command {
    let Some(user) = user else {
        return Command::new(JUDGE);
    };
    // The build folder may be in root's home.
    Ran::of(Command::new("cp").arg(JUDGE).arg(desk.path("judge"))).exits(0);
    let owner = format!("{user}:{user}");
    Ran::of(
        Command::new("chown")
            .args(["-R", &owner])
            .arg(desk.path("")),
    )
    .exits(0);
    let mut judge = Command::new(desk.path("judge"));
    judge.uid(user).gid(user).env("PATH", "/usr/bin:/bin");
    judge
}

#[test]
fn a_closed_folder_is_harmless_and_keeps_its_mode() {
    let actions = [
        "folder 000",
        "folder 300",
        "folder 400",
        "folder 600",
        "umask 000",
        "umask 300",
        "nested 000",
    ];
    assert_verdicts(&actions, CONFINED, "AC");
}

#[test]
fn a_folder_that_cannot_be_filled_costs_no_pause() {
    let actions = ["unpaused 000", "unpaused 600", "unpaused 700"];
    assert_verdicts(&actions, CONFINED, "AC");
}

#[test]
fn paths_may_be_longer_than_path_max() {
    let actions = ["deep 700", "deep 300", "branching 300"];
    assert_verdicts(&actions, CONFINED, "AC");
}

#[test]
fn a_file_counts_once_however_it_is_linked_or_replaced() {
    let actions = ["linked 0", "deleted 0", "replaced 700", "replaced 000"];
    assert_verdicts(&actions, CONFINED, "AC");
}

#[test]
fn a_file_counts_once_while_it_moves_between_folders() {
    if Desk::new().judge("doctor").stdout.contains("Landlock 1,") {
        return skip("Landlock 1 lets no file move to another folder");
    }
    assert_verdicts(&["moving 700", "moving 300"], CONFINED, "AC");
    assert_verdicts(&["hide-moving 700"], CONFINED, "OLE");
}

#[test]
fn nothing_can_be_hidden_from_the_caps() {
    let actions = ["hide-bytes 300", "hide-files 300", "hide-deep 700"];
    assert_verdicts(&actions, CONFINED, "OLE");
}

#[test]
fn without_the_sandbox_a_folder_may_be_closed_after_it_is_filled() {
    let harmless = ["chmod 000", "chmod-top 000", "chmod-top 500", "chmod 400"];
    assert_verdicts(&harmless, UNCONFINED, "AC");
    assert_verdicts(&["hide-chmod 000", "hide-chmod 600"], UNCONFINED, "OLE");
}
