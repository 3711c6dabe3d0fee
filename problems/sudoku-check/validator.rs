//! Accepts exactly nine lines of nine integers in -1000..=1000, one space apart.

use std::io::{self, Read};
use std::process::ExitCode;

const LIMIT: i32 = 1000;

/// Quotes input for a message, with invisible characters escaped and long text cut.
fn quote(text: &str) -> String {
    let start: String = text.chars().take(20).collect();
    let rest = if start.len() < text.len() { "..." } else { "" };
    format!("{start:?}{rest}")
}

fn check_number(word: &str) -> Result<(), String> {
    let shown = quote(word);
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("{shown} is not an integer"));
    }
    match word.parse::<i32>() {
        Ok(value) if value.to_string() != word => Err(format!("write {shown} as {value}")),
        Ok(value) if (-LIMIT..=LIMIT).contains(&value) => Ok(()),
        _ => Err(format!("{shown} is outside -{LIMIT}..{LIMIT}")),
    }
}

fn check_row(line: &str) -> Result<(), String> {
    let row = line.strip_suffix('\n').ok_or("no newline at the end")?;
    if row.is_empty() {
        return Err("expected 9 integers, found a blank line".into());
    }
    let words: Vec<&str> = row.split(' ').collect();
    if words.contains(&"") {
        return Err("extra space; put one between integers and none at either end".into());
    }
    words.iter().try_for_each(|word| check_number(word))?;
    match words.len() {
        9 => Ok(()),
        count => Err(format!("expected 9 integers, found {count}")),
    }
}

fn check(text: &str) -> Result<(), String> {
    let mut lines = text.split_inclusive('\n');
    for number in 1..=9 {
        lines
            .next()
            .ok_or_else(|| "the input ends here, but a grid has 9 rows".to_string())
            .and_then(check_row)
            .map_err(|cause| format!("line {number}: {cause}"))?;
    }
    match lines.next() {
        Some(_) => Err("line 10: extra line after the grid".into()),
        None => Ok(()),
    }
}

fn main() -> ExitCode {
    let mut bytes = Vec::new();
    let outcome = match io::stdin().read_to_end(&mut bytes) {
        Ok(_) => check(&String::from_utf8_lossy(&bytes)),
        Err(error) => Err(format!("line 1: cannot read the input: {error}")),
    };
    if let Err(message) = outcome {
        eprintln!("{message}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
