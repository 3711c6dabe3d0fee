//! Every kind of assignment, as `judge new` starts it.

use crate::support::{Desk, REPOSITORY, has};

#[test]
fn every_kind_starts_as_a_sound_problem() {
    let desk = Desk::new();
    desk.write("runner.toml", "");
    let templates = std::fs::read_dir(format!("{REPOSITORY}/src/authoring/templates")).unwrap();
    for entry in templates {
        let kind = entry.unwrap().file_name().into_string().unwrap();
        if kind != "junit" || has("javac") {
            desk.judge(&format!("new {kind} --kind {kind}")).exits(0);
            let wrong_solution = match kind.as_str() {
                "rules" => "which this problem forbids",
                _ => "caught by",
            };
            desk.judge(&format!("verify {kind}"))
                .exits(0)
                .says(wrong_solution);
        }
    }
}
