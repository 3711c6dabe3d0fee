//! The build cache, and shortcuts that must change nothing but the time.

use crate::support::*;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

#[test]
fn builds_are_cached_by_content_command_and_compiler_version() {
    let desk = Desk::with_case("", "");
    let install = |version: &str| {
        desk.write(
            "tools/bin/mycc",
            format!("#!/bin/sh\n[ \"$1\" = -V ] && echo {version} && exit\nexec gcc \"$@\""),
        );
        std::fs::set_permissions(
            desk.path("tools/bin/mycc"),
            std::fs::Permissions::from_mode(0o755),
        )
        .unwrap();
    };
    let builds_after = |name: &str, source: &str, flag: &str| {
        let tool = desk.path("tools/bin/mycc");
        desk.write("runner.toml", format!("[languages.c]\nversion = [{tool:?}, '-V']\ncompile = [{tool:?}, '{flag}', '-o', 'program', '{{sources}}']"));
        Ran::of(
            desk.write(name, source)
                .command("test --cases t")
                .arg(name)
                .env("JUDGE_CACHE_DIR", desk.path("cache")),
        )
        .exits(0);
        std::fs::read_dir(desk.path("cache/builds-1"))
            .unwrap()
            .filter(|entry| entry.as_ref().unwrap().path().is_dir())
            .count()
    };
    install("1");
    assert_eq!(builds_after("a.c", ECHO, "-O1"), 1);
    assert_eq!(builds_after("b.c", ECHO, "-O1"), 1);
    assert_eq!(builds_after("a.c", &c(""), "-O1"), 2);
    assert_eq!(builds_after("a.c", ECHO, "-O2"), 3);
    install("2");
    assert_eq!(builds_after("a.c", ECHO, "-O2"), 4);
}

fn with_own_cache(desk: &Desk, line: &str) -> std::process::Command {
    let mut command = desk.command(line);
    command.env("JUDGE_CACHE_DIR", desk.path("cache"));
    command
}

#[test]
fn the_cache_keeps_to_its_cap_heals_and_can_be_cleared() {
    let desk = Desk::with_case("", "");
    let judge = |line: &str| Ran::of(&mut with_own_cache(&desk, line));
    let folders = || {
        desk.path("cache/builds-1")
            .read_dir()
            .unwrap()
            .flatten()
            .map(|entry| entry.path())
            .filter(|path| path.is_dir())
    };
    desk.write("runner.toml", "cache_size = '200KiB'")
        .write("cache/builds-1/draft-killed/program", "half")
        .write("cache/mine", "kept");
    for number in 0..12 {
        desk.write("a.c", c(&format!("// {number}")));
        judge("test a.c --cases t").exits(0);
    }
    assert!(
        (1..12).contains(&folders().count()) && !desk.path("cache/builds-1/draft-killed").exists()
    );
    assert!(
        folders()
            .map(|build| build.join("program").metadata().unwrap().len())
            .sum::<u64>()
            < 200 << 10
    );
    folders().for_each(|build| std::fs::write(build.join("program"), "").unwrap());
    judge("test a.c --cases t").exits(0);
    judge("cache --clear").exits(0).says("0 builds");
    assert_eq!(
        (folders().count(), desk.read("cache/mine").as_str()),
        (0, "kept")
    );
}

#[test]
fn judges_share_a_cache_and_none_removes_what_another_runs() {
    let desk = Desk::with_case("", "");
    desk.write("runner.toml", "cache_size = '1KiB'")
        .write("a.c", c(""))
        .write("slow.c", c("sleep(100);"));
    let start = |line| {
        with_own_cache(&desk, line)
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    };
    let mut slow = start("test slow.c --cases t --time-limit 60s");
    eventually("it has built", || {
        desk.path("cache/builds-1/.sizes").exists()
    });
    let passed = [(); 4]
        .map(|()| start("test a.c --cases t"))
        .map(|mut judge| judge.wait().unwrap().success());
    let refused = Ran::of(&mut with_own_cache(&desk, "cache --clear"));
    slow.kill().and_then(|()| slow.wait()).unwrap();
    assert_eq!(passed, [true; 4]);
    refused.exits(2).says("another judge is using");
}

#[test]
fn a_precompiled_header_changes_nothing_that_compiles_or_runs() {
    if !has("g++") {
        return;
    }
    let desk = Desk::with_case("", "");
    let program = |start: &str, body: &str| format!("{start}\nint main() {{ {body} }}");
    let all = "#include <bits/stdc++.h>";
    let class = [
        ("1", program(all, "")),
        ("2", program(all, "return 0;")),
        (
            "3",
            program(&format!("// mine\n{all}"), "std::cout << std::flush;"),
        ),
        (
            "debug-macro-first",
            program(
                &format!("#define _GLIBCXX_DEBUG\n{all}"),
                "std::vector<int> v(1); v.reserve(9); return v[1] * 0;",
            ),
        ),
        ("included-twice", program(&format!("{all}\n{all}"), "")),
        (
            "not-included",
            program("#include <cstdio>", "std::vector<int> v;"),
        ),
    ];
    class
        .iter()
        .for_each(|(name, source)| _ = desk.write(&format!("class/{name}/a.cpp"), source));
    let ran = Ran::of(&mut with_own_cache(
        &desk,
        "grade class --cases t --out out -j 1 --json -",
    ));
    assert_eq!(
        ran.class(),
        [
            "1 AC 100",
            "2 AC 100",
            "3 AC 100",
            "debug-macro-first RE 0",
            "included-twice AC 100",
            "not-included CE 0"
        ]
    );
    assert!(
        desk.path("cache/builds-1")
            .read_dir()
            .unwrap()
            .flatten()
            .any(|build| build.path().join("bits/stdc++.h.gch").exists())
    );
}

#[test]
fn fast_flags_fall_back_and_newer_cpp_gets_a_second_try() {
    let desk = Desk::with_case("", "");
    desk.write(
        "runner.toml",
        "[languages.c]\nfast_flags = ['-lno-such-library']",
    )
    .test("a.c", ECHO, "")
    .is("AC")
    .never_says("no-such");
    if has("g++") {
        let newer = "#include <span>\nint main() { return std::span<int>().size(); }";
        desk.test("a.cpp", newer, "").is("AC");
        desk.write(
            "runner.toml",
            "[languages.cpp]\ncompile = ['g++', '-std=c++17', '-o', 'program', '{sources}']",
        )
        .test("a.cpp", newer, "")
        .is("CE");
    }
}
