//! The judge away from its checkout: init, help, and Gradescope.

use crate::support::*;
use serde_json::Value;
use std::process::Command;

#[test]
fn init_writes_a_workspace_that_passes_and_never_overwrites() {
    let desk = Desk::new();
    desk.judge("init course").exits(0);
    desk.judge("-C course")
        .exits(0)
        .says("AC  sudoku-check")
        .says("AC  sudoku-fix");
    desk.write("course/runner.toml", "# mine")
        .judge("init course")
        .exits(2)
        .says("already exists");
    assert_eq!(desk.read("course/runner.toml"), "# mine");
}

#[test]
fn every_command_has_an_example_a_man_section_and_completions() {
    let desk = Desk::new();
    let help = desk.judge("--help").stdout;
    let listed = help
        .split("Commands:\n")
        .nth(1)
        .unwrap()
        .split("\n\n")
        .next()
        .unwrap()
        .lines();
    let commands: Vec<&str> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert!(commands.len() >= 16, "{commands:?}");
    let (man, completions) = (desk.judge("man"), desk.judge("completions bash"));
    for command in commands {
        desk.judge(&format!("{command} --help"))
            .exits(0)
            .says("Example")
            .says(&format!("\n  judge {command}"));
        man.says(&format!(".SH \"JUDGE {}\"", command.to_uppercase()));
        completions.says(&format!("judge,{command})"));
    }
    desk.judge("--version")
        .exits(0)
        .says(env!("CARGO_PKG_VERSION"));
    desk.judge("tset").exits(2).says("'test'");
}

#[test]
fn the_gradescope_example_runs_and_hides_the_hidden_cases() {
    if !has("g++") || !has("python3") {
        return;
    }
    let desk = Desk::new();
    desk.judge("init source/course").exits(0);
    let example = ["setup.sh", "run_autograder"]
        .map(|name| format!("{REPOSITORY}/examples/gradescope/{name}"));
    Ran::of(
        Command::new("cp")
            .args(example)
            .arg(JUDGE)
            .arg(desk.path("source")),
    )
    .exits(0);
    Ran::of(&mut desk.command_of(&desk.path("source/setup.sh"), "")).exits(0);
    let results = |path: &str| -> Value {
        let mut autograder = desk.command_of("/bin/bash".as_ref(), "source/run_autograder");
        Ran::of(
            autograder
                .env("AUTOGRADER_ROOT", desk.path(""))
                .env("PATH", path),
        )
        .exits(0);
        serde_json::from_str(&desk.read("results/results.json")).unwrap()
    };
    desk.write(
        "submission/main.c",
        c(r#"int c; while ((c = getchar()) != EOF) fputc(c, stderr); puts("Yes");"#),
    );
    let graded = results("/usr/bin:/bin");
    assert_eq!(graded["score"], 10.0);
    assert_eq!(
        graded["tests"]
            .as_array()
            .unwrap()
            .iter()
            .map(|test| test["score"].as_f64().unwrap())
            .sum::<f64>(),
        10.0
    );
    let shown = graded["output"].as_str().unwrap();
    assert!(
        shown.contains("1 2 3 4 5 6 7 8 9")
            && shown.matches("input:").count() == 1
            && !graded.to_string().contains("keep-sum"),
        "{shown}"
    );
    assert!(results("/nonexistent").get("score").is_none());
}
