//! A new problem that runs at once.

use crate::error::Result;
use crate::problem::{Draft, Workspace};

macro_rules! template {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("template/", $name)))),*] };
}

const CASES: [(&str, &str, &str); 3] = [
    ("sample/1", "1 2\n", "3\n"),
    ("small/1", "-7 5\n", "-2\n"),
    ("large/1", "2000000000 2000000000\n", "4000000000\n"),
];

pub fn new_problem(workspace: &Workspace, id: &str) -> Result<()> {
    let draft = Draft::new(workspace, id)?;
    for (name, text) in template!(
        "problem.toml",
        "statement.md",
        "reference.c",
        "validator.c",
        "generator.c",
        "solutions/wrong_answer/overflows.c"
    ) {
        draft.add_file(name, text.as_bytes())?;
    }
    for (name, input, answer) in CASES {
        draft.add_case(name, input.as_bytes(), Some(answer.as_bytes()))?;
    }
    draft.install()
}
