//! The judge away from its checkout: init, help, and Gradescope.

use crate::support::*;
use serde_json::Value;
use std::process::Command;

#[test]
fn init_writes_a_workspace_that_passes() {
    let desk = Desk::new();
    desk.judge("init course").exits(0);
    let ran = desk.judge("-C course");
    ran.exits(0).says("AC  sudoku-check").says("AC  sudoku-fix");
}

#[test]
fn init_never_overwrites() {
    let desk = Desk::new();
    desk.judge("init course").exits(0);
    desk.write("course/runner.toml", "# mine");
    desk.judge("init course").exits(2).says("already exists");
    assert_eq!(desk.read("course/runner.toml"), "# mine");
}

fn commands_in(help: &str) -> Vec<&str> {
    let (_, rest) = help.split_once("Commands:\n").unwrap();
    let (list, _) = rest.split_once("\n\n").unwrap();
    list.lines()
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect()
}

#[test]
fn every_command_has_an_example_a_man_section_and_completions() {
    let desk = Desk::new();
    let overview = desk.judge("--help").stdout;
    let commands = commands_in(&overview);
    assert!(commands.len() >= 16, "{commands:?}");
    let (man, completions) = (desk.judge("man"), desk.judge("completions bash"));
    for command in commands {
        let help = desk.judge(&format!("{command} --help"));
        help.exits(0).says("Example");
        help.says(&format!("\n  judge {command}"));
        man.says(&format!(".SH \"JUDGE {}\"", command.to_uppercase()));
        completions.says(&format!("judge,{command})"));
    }
}

#[test]
fn the_version_is_the_crates() {
    let ran = Desk::new().judge("--version");
    ran.exits(0).says(env!("CARGO_PKG_VERSION"));
}

#[test]
fn a_misspelt_command_gets_a_suggestion() {
    Desk::new().judge("tset").exits(2).says("'test'");
}

/// The example, laid out and set up as Gradescope does it.
fn autograder() -> Desk {
    let desk = Desk::new();
    desk.judge("init source/course").exits(0);
    let mut copy = Command::new("cp");
    copy.current_dir(format!("{REPOSITORY}/examples/gradescope"));
    copy.args(["setup.sh", "run_autograder", JUDGE]);
    Ran::of(copy.arg(desk.path("source"))).exits(0);
    Ran::of(&mut desk.command_of(&desk.path("source/setup.sh"), "")).exits(0);
    desk
}

/// The results that the autograder writes, with `path` as its PATH.
fn autograde(desk: &Desk, path: &str) -> Value {
    let mut command = desk.command_of("/bin/bash".as_ref(), "source/run_autograder");
    command.env("AUTOGRADER_ROOT", desk.path(""));
    Ran::of(command.env("PATH", path)).exits(0);
    serde_json::from_str(&desk.read("results/results.json")).unwrap()
}

#[test]
fn the_gradescope_example_runs_and_hides_the_hidden_cases() {
    if !has("g++") || !has("python3") {
        return;
    }
    let desk = autograder();
    let leaky = c(r#"int c; while ((c = getchar()) != EOF) fputc(c, stderr); puts("Yes");"#);
    desk.write("submission/main.c", leaky);

    let graded = autograde(&desk, "/usr/bin:/bin");
    assert_eq!(graded["score"], 10.0);
    let tests = graded["tests"].as_array().unwrap().iter();
    let total: f64 = tests.map(|test| test["score"].as_f64().unwrap()).sum();
    assert_eq!(total, 10.0);
    let shown = graded["output"].as_str().unwrap();
    assert!(shown.contains("1 2 3 4 5 6 7 8 9"), "{shown}");
    assert_eq!(shown.matches("input:").count(), 1, "{shown}");
    assert!(!graded.to_string().contains("keep-sum"), "{graded}");

    let without_a_compiler = autograde(&desk, "/nonexistent");
    assert_eq!(without_a_compiler.get("score"), None);
}
