//! Output without the parts that differ between runs and machines, ready for a snapshot.

use crate::support::Ran;
use regex::Regex;
use serde_json::Value;

/// Each pattern, and what stands in its place.
const MEASUREMENTS: &[(&str, &str)] = &[
    (
        r"(at most |passed in |stopped after |used |  )[0-9.]+ m?s\b",
        "$1[time]",
    ),
    (r"(\[time\],?(?: and)?) [0-9.]+ [KM]iB", "$1 [memory]"),
    (
        r"sandbox: Landlock \d+, seccomp, (no )?namespaces|no sandbox, limits only",
        "[sandbox]",
    ),
    (r#" time="[0-9.]+""#, r#" time="[time]""#),
];

/// Fields that hold a measurement, a digest or a fact about this machine.
const UNSTEADY_FIELDS: &[&str] = &[
    "cpu_ms",
    "wall_ms",
    "memory_kib",
    "basis",
    "sandbox",
    "gaps",
];

pub fn text(text: &str) -> String {
    let mut text = text.to_owned();
    for (pattern, stand_in) in MEASUREMENTS {
        text = Regex::new(pattern)
            .unwrap()
            .replace_all(&text, *stand_in)
            .into_owned();
    }
    text
}

/// The exit status and both streams.
pub fn screen(ran: &Ran) -> String {
    let mut screen = format!("exit status {}\n{}", ran.code.unwrap(), ran.stdout);
    if !ran.stderr.is_empty() {
        screen += &format!("---- stderr ----\n{}", ran.stderr);
    }
    text(&screen)
}

pub fn json(json: &str) -> String {
    let mut value = serde_json::from_str(json).unwrap();
    blank_unsteady_fields(&mut value);
    text(&serde_json::to_string_pretty(&value).unwrap())
}

fn blank_unsteady_fields(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(blank_unsteady_fields),
        Value::Object(fields) => {
            for (name, field) in fields {
                if UNSTEADY_FIELDS.contains(&name.as_str()) {
                    *field = "[varies]".into();
                }
                blank_unsteady_fields(field);
            }
        }
        _ => {}
    }
}
