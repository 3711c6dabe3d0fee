//! One test for each promise of the sandbox. Each attempt must fail on every imitated system, as
//! this user and (under root) as an ordinary one, and must work with `--no-sandbox`.

use crate::support::*;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::os::unix::process::CommandExt;
use std::process::Command;

const NOBODY: u32 = 65534;

#[derive(Debug, Clone, Copy)]
struct System {
    user: Option<u32>,
    namespaces: bool,
    landlock_abi: u32,
}

fn users() -> Vec<Option<u32>> {
    if rustix::process::getuid().is_root() {
        vec![None, Some(NOBODY)]
    } else {
        vec![None]
    }
}

/// What this machine can imitate: from everything it has, down to Linux 5.13 in a container.
fn systems(user: Option<u32>) -> Vec<System> {
    let sandbox = Desk::with_case("", "").test("a.c", ECHO, "").json()["sandbox"].take();
    if sandbox["confined"] != true {
        skip("programs cannot be confined here");
        return Vec::new();
    }
    if sandbox["namespaces"] != true {
        skip("user namespaces are refused here");
    }
    let kinds = [(true, 99), (true, 1), (false, 99), (false, 3), (false, 1)].into_iter();
    let possible = kinds.filter(|(namespaces, _)| !namespaces || sandbox["namespaces"] == true);
    possible
        .map(|(namespaces, landlock_abi)| System {
            user,
            namespaces,
            landlock_abi,
        })
        .collect()
}

/// A desk whose `secret` and judge belong to `user`.
fn desk_for(user: Option<u32>) -> Desk {
    let desk = Desk::new();
    desk.write("a.c", include_str!("../programs/attempt.c"))
        .write("secret", "the-secret");
    if user.is_some() {
        // The build folder may be in root's home.
        Ran::of(Command::new("cp").arg(JUDGE).arg(desk.path("judge"))).exits(0);
    }
    desk
}

fn judge_on(desk: &Desk, system: System, line: &str) -> Ran {
    let mut command = desk.command(line);
    if let Some(user) = system.user {
        Ran::of(
            Command::new("chown")
                .args(["-R", &format!("{user}:{user}")])
                .arg(desk.path("")),
        )
        .exits(0);
        command = desk.command_of(&desk.path("judge"), line);
        command.uid(user).gid(user).env("PATH", "/usr/bin:/bin");
    }
    command
        .env("JUDGE_CACHE_DIR", desk.path("cache"))
        .env("API_TOKEN", "the-secret");
    command.env("JUDGE_LANDLOCK_ABI", system.landlock_abi.to_string());
    Ran::of(command.env(
        "JUDGE_NO_NAMESPACES",
        if system.namespaces { "0" } else { "1" },
    ))
}

/// The attempts that worked. One may also be stopped for passing a cap, but must not crash.
fn worked(desk: &Desk, system: System, attempts: &[String], flags: &str) -> Vec<String> {
    for (index, attempt) in attempts.iter().enumerate() {
        desk.case(&format!("t/{index}"), attempt, "worked");
    }
    let ran = judge_on(
        desk,
        system,
        &format!("test a.c --cases t -j 1 --json - {flags}"),
    );
    let sandbox = &ran.json()["sandbox"];
    assert_eq!(
        [&sandbox["confined"], &sandbox["namespaces"]],
        [flags.is_empty(), flags.is_empty() && system.namespaces],
        "{system:?}"
    );
    let verdicts = ran.never_says("SIG").never_says("JE").each("verdict");
    assert_eq!(verdicts.len(), attempts.len(), "{}", ran.text);
    attempts
        .iter()
        .zip(verdicts)
        .filter(|(_, verdict)| verdict == "AC")
        .map(|(attempt, _)| attempt.clone())
        .collect()
}

fn assert_denied(desk: &Desk, user: Option<u32>, attempts: &[String]) {
    for system in systems(user) {
        assert_eq!(worked(desk, system, attempts, ""), [""; 0], "{system:?}");
        assert_eq!(desk.read("secret"), "the-secret", "{system:?}");
    }
    let plain = System {
        user,
        namespaces: false,
        landlock_abi: 0,
    };
    assert_eq!(worked(desk, plain, attempts, "--no-sandbox"), attempts);
}

fn on_files(desk: &Desk, attempts: &[(&str, &str)]) -> Vec<String> {
    attempts
        .iter()
        .map(|(action, name)| format!("{action} {}", desk.path(name).display()))
        .collect()
}

#[test]
fn answers_sources_the_cache_and_other_files_cannot_be_read() {
    for user in users() {
        let desk = desk_for(user);
        let attempts = [
            ("read", "t/0.out"),
            ("read", "secret"),
            ("read", "a.c"),
            ("list", "t"),
            ("list", "cache/builds-1"),
            ("watch", "secret"),
            ("link", "secret"),
        ];
        assert_denied(&desk, user, &on_files(&desk, &attempts));
    }
}

#[test]
fn nothing_outside_scratch_can_be_changed() {
    for user in users() {
        let desk = desk_for(user);
        desk.write("full", "text").write("doomed", "");
        let attempts = [
            ("write", "secret"),
            ("write", "new"),
            ("write", "cache/builds-1/new"),
            ("chmod", "secret"),
            ("utime", "secret"),
            ("truncate", "secret"),
            ("open-truncate", "full"),
            ("delete", "doomed"),
            ("rename", "secret"),
            ("lock", ""),
        ];
        assert_denied(&desk, user, &on_files(&desk, &attempts));
    }
}

#[test]
fn the_network_and_local_sockets_are_out_of_reach() {
    for user in users() {
        let desk = desk_for(user);
        let (tcp, udp) = (
            TcpListener::bind("127.0.0.1:0").unwrap(),
            UdpSocket::bind("127.0.0.1:0").unwrap(),
        );
        let _local = (
            UnixListener::bind(desk.path("stream")).unwrap(),
            UnixDatagram::bind(desk.path("datagram")).unwrap(),
        );
        let mut attempts = on_files(&desk, &[("unix", "stream"), ("datagram", "datagram")]);
        attempts.extend([
            format!("tcp {}", tcp.local_addr().unwrap().port()),
            format!("udp {}", udp.local_addr().unwrap().port()),
        ]);
        assert_denied(&desk, user, &attempts);
    }
}

#[test]
fn other_processes_cannot_be_signalled_or_inspected() {
    for user in users() {
        let mut sleep = Command::new("sleep");
        if let Some(user) = user {
            sleep.uid(user).gid(user);
        }
        let mut victim = sleep.arg("100").spawn().unwrap();
        let pid = victim.id();
        let mut attempts = ["signal", "signal-owner", "renice", "prlimit", "pidfd"]
            .map(|action| format!("{action} {pid}"))
            .to_vec();
        attempts.extend([
            format!("read /proc/{pid}/environ"),
            format!("read /proc/{pid}/cmdline"),
        ]);
        assert_denied(&desk_for(user), user, &attempts);
        victim.kill().and_then(|()| victim.wait()).unwrap();
    }
}

#[test]
fn processes_cannot_be_started_nor_memory_hidden() {
    for user in users() {
        assert_denied(&desk_for(user), user, &["processes".into(), "memfd".into()]);
    }
}

#[test]
fn the_disk_and_the_thread_table_cannot_be_filled() {
    // These caps are limits, so they hold without the sandbox too; the program is first run bare.
    let attempts = ["fill", "fill-unlinked", "threads"].map(String::from);
    for user in users() {
        let desk = desk_for(user);
        for system in systems(user)
            .into_iter()
            .filter(|system| system.landlock_abi == 99)
        {
            assert_eq!(worked(&desk, system, &attempts, ""), [""; 0], "{system:?}");
        }
    }
    let desk = desk_for(None);
    Ran::of(&mut desk.command_of("gcc".as_ref(), "a.c -pthread -o bare")).exits(0);
    for attempt in attempts {
        let input = std::fs::File::open(desk.write("input", attempt).path("input")).unwrap();
        Ran::of(desk.command_of(&desk.path("bare"), "").stdin(input)).says("worked");
    }
}

#[test]
fn threads_and_scratch_work_and_nothing_is_left_for_the_next_run() {
    let allowed = [
        "thread",
        "raise",
        "write note",
        "litter",
        "litter",
        "getenv PATH",
        "write /dev/null",
    ]
    .map(String::from);
    for user in users() {
        let desk = desk_for(user);
        for system in systems(user) {
            assert_eq!(
                worked(
                    &desk,
                    system,
                    &[&allowed[..], &["getenv API_TOKEN".into()]].concat(),
                    ""
                ),
                allowed,
                "{system:?}"
            );
        }
    }
}

#[test]
fn namespaces_hide_even_the_size_of_an_answer() {
    let desk = desk_for(None);
    let attempts = on_files(&desk, &[("stat", "t/0.out")]);
    for system in systems(None) {
        assert_eq!(
            worked(&desk, system, &attempts, "").is_empty(),
            system.namespaces
        );
    }
}

#[test]
fn compilers_are_confined_too() {
    for user in users() {
        let desk = desk_for(user);
        desk.case("t/1", "", "")
            .write("include.c", format!("#include {:?}", desk.path("secret")));
        desk.write(
            "incbin.c",
            format!(
                "__asm__(\".incbin \\\"{}\\\"\");\nint main(void) {{}}",
                desk.path("secret").display()
            ),
        );
        for system in systems(user) {
            judge_on(&desk, system, "test include.c --cases t --json -")
                .is("CE")
                .never_says("the-secret");
            judge_on(
                &desk,
                system,
                "test incbin.c --cases t --json - --no-sandbox",
            )
            .is("AC");
            judge_on(&desk, system, "test incbin.c --cases t --json -").is("CE");
        }
        let plain = System {
            user,
            namespaces: false,
            landlock_abi: 0,
        };
        judge_on(&desk, plain, "test include.c --cases t --no-sandbox").says("the-secret");
    }
}

#[test]
fn a_grant_that_holds_the_cases_does_not_open_them() {
    let desk = desk_for(None);
    desk.write(
        "course/runner.toml",
        format!("[languages.c]\nreadable = [{:?}]", desk.path("")),
    );
    let attempts = on_files(
        &desk,
        &[
            ("read", "secret"),
            ("read", "t/0.out"),
            ("read", "course/runner.toml"),
        ],
    );
    for system in systems(None) {
        attempts
            .iter()
            .enumerate()
            .for_each(|(index, attempt)| _ = desk.case(&format!("t/{index}"), attempt, "worked"));
        assert_eq!(
            judge_on(&desk, system, "-C course test a.c --cases t --json -").each("verdict"),
            ["AC", "WA", "WA"]
        );
    }
}

#[test]
fn every_language_works_on_the_oldest_system() {
    let languages = [
        ("gcc", "C"),
        ("g++", "C++"),
        ("python3", "Python"),
        ("javac", "Java"),
        ("rustc", "Rust"),
        ("node", "JavaScript"),
    ];
    if let Some(oldest) = systems(None).pop() {
        let ran = judge_on(&Desk::new(), oldest, "doctor");
        ran.exits(0)
            .says("Landlock 1, seccomp, no namespaces")
            .says("best effort");
        let ready: Vec<_> = ran
            .stdout
            .lines()
            .filter_map(|line| line.strip_prefix("  ok")?.split_whitespace().next())
            .collect();
        assert!(
            languages
                .iter()
                .all(|(tool, name)| !has(tool) || ready.contains(name)),
            "{}",
            ran.text
        );
    }
}

#[test]
fn protection_never_lapses_silently() {
    let (desk, none) = (
        Desk::workspace(""),
        System {
            user: None,
            namespaces: true,
            landlock_abi: 0,
        },
    );
    let ran = judge_on(&desk, none, "--json -");
    assert_eq!(ran.exits(0).text.matches("without a sandbox").count(), 1);
    assert_eq!(ran.json()["sandbox"]["confined"], false);
    judge_on(&desk, none, "doctor")
        .exits(1)
        .says("off")
        .says("Landlock is missing");
}
