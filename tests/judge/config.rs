//! runner.toml, problem.toml and the flags that beat them.

use crate::support::*;

#[test]
fn mistakes_name_the_file_the_line_and_the_key() {
    let table = [
        (
            "\ntime_limt = '1s'",
            "problem.toml:2: unknown key `time_limt`; did you mean `time_limit`?",
        ),
        (
            "memory_limit = 256",
            "problem.toml:1: `256` is not a size with a unit",
        ),
        (
            "compare = 'kattis'\ncompare_flags = 'case_sensitiv'",
            "problem.toml:2: unknown comparison flag `case_sensitiv`; did you mean",
        ),
        (
            "\nchecker = 'reference.c'",
            "problem.toml:2: a checker needs `checker_protocol`",
        ),
        ("compare = 'token'", "did you mean `tokens`?"),
        ("title = “數獨”", "half-width"),
        ("reference = 'refrence.c'", "did you mean `reference.c`?"),
        ("[[groups]]\nname = 'a'\npoints = -1", "3 | points = -1"),
        (
            "[[groups]]\nname = 'sample'\nrequires = ['smaple']",
            "problem.toml:3: `requires` names no group `smaple`",
        ),
        (
            "compare = 'exact'\nfloat_tolerance = 1e-6",
            "problem.toml:2: a float tolerance",
        ),
        (
            &format!("files = {}", "[".repeat(100_000)),
            "problem.toml:1:",
        ),
    ];
    for (manifest, message) in table {
        Desk::workspace(manifest).judge("").exits(2).says(message);
    }
    let table = [
        (
            "[languages.c]\ncompil = []",
            "runner.toml:2: unknown key `compil`; did you mean `compile`?",
        ),
        (
            "[languages.pyhton]\ntime_factor = 2",
            "did you mean `python`?",
        ),
        (
            "[languages.c]\ncompile = ['gcc', '{source}']",
            "did you mean `{sources}`?",
        ),
        (
            "[languages.c]\ncompile = ['gcc -O2 main.c']",
            "not run by a shell",
        ),
    ];
    for (runner, message) in table {
        Desk::workspace("")
            .write("runner.toml", runner)
            .judge("")
            .exits(2)
            .says(message);
    }
    Desk::workspace("")
        .judge("run ecoh")
        .exits(2)
        .says("unknown problem `ecoh`; did you mean `echo`?");
    Desk::new().judge("").exits(2).says("no runner.toml");
}

#[test]
fn settings_saved_on_windows_are_read() {
    let utf16: Vec<u8> = "\u{feff}title = '數獨'\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for saved in [
        &utf16[..],
        "\u{feff}title = '數獨'\r\n".as_bytes(),
        b"title = '\xbc\xc6\xbfW'",
    ] {
        Desk::workspace("")
            .write("problems/echo/problem.toml", saved)
            .judge("list")
            .exits(0)
            .says("echo  數獨  1 case");
    }
}

#[test]
fn a_flag_beats_the_problem_which_beats_the_workspace() {
    let desk = Desk::workspace("");
    desk.case("cases/echo/extra/1", "7 8", "7\n8")
        .judge("")
        .exits(1);
    desk.write("runner.toml", "compare = 'tokens'")
        .judge("")
        .exits(0);
    desk.write("problems/echo/problem.toml", "compare = 'lines'")
        .judge("")
        .exits(1);
    desk.judge("--compare tokens").exits(0);
}

#[test]
fn the_workspace_is_found_upward_or_named_on_either_side() {
    let desk = Desk::workspace("");
    Ran::of(desk.command("").current_dir(desk.path("cases/echo"))).exits(0);
    let root = desk.path("").display().to_string();
    for line in [
        format!("-C {root}"),
        format!("-C {root} run echo"),
        format!("run -C {root}"),
        format!("-C {root} --json -"),
    ] {
        Desk::new().judge(&line).exits(0).says("1 of 1 case passed");
    }
}

#[test]
fn groups_share_points_and_wait_for_their_prerequisites() {
    let desk = Desk::workspace(
        "presentation_credit = 0.5
         [[groups]]\nname = 'each'\npoints = 30\nhint = 'Look again.'
         [[groups]]\nname = 'all'\npoints = 20\nscoring = 'all'
         [[groups]]\nname = 'after'\npoints = 10\nrequires = ['all']
         [[groups]]\nname = 'last'\npoints = 40\nrequires = ['after']",
    );
    for name in ["each/1", "all/1", "all/2", "after/1", "last/1"] {
        desk.case(&format!("cases/echo/{name}"), "1", "1");
    }
    desk.case("cases/echo/each/2", "1 2", "1\n2")
        .case("cases/echo/each/3", "1", "2");
    assert_eq!(
        desk.judge("--json -").says("Look again.").submission()["score"],
        85
    );
    assert_eq!(
        desk.case("cases/echo/all/2", "1", "2")
            .judge("--json -")
            .submission()["score"],
        15
    );
}
