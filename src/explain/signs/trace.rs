//! The line and the cause of a crash, from the trace that a runtime prints. A program can forge
//! one, and gains by it only a cause from the list and a line of its own.

use super::code::Code;
use super::patterns::PATTERNS;
use crate::language::Grammar;
use crate::model::{Cause, Diagnosis};
use regex_lite::Regex;
use std::sync::LazyLock;

/// Each takes a file and a line.
static FRAMES: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let patterns = [
        r#"^  File "(.+)", line (\d+)"#,
        r"^\tat [^/]+\((.+):(\d+)\)$",
        r"^    at (?:.* \()?(.+):(\d+):\d+\)?(?: \{)?$",
        r" panicked at (.+):(\d+):\d+:$",
    ];
    patterns.into_iter().flat_map(Regex::new).collect()
});

struct Trace<'a> {
    /// The line that names the error, and what follows it.
    error: String,
    /// The innermost first.
    frames: Vec<(&'a str, usize)>,
}

/// `stderr` calls files as they were staged.
pub fn diagnose(code: &Code, stderr: &str) -> Option<Diagnosis> {
    let lines = Vec::from_iter(stderr.lines());
    let trace = match code.grammar()? {
        Grammar::Python => of_python(&lines)?,
        Grammar::Java | Grammar::Javascript => innermost_first(&lines)?,
        Grammar::Rust => of_rust(&lines)?,
        Grammar::C | Grammar::Cpp => return None,
    };
    let meaning = PATTERNS.exceptions.meaning_of(&trace.error);
    let (cause, subject) = meaning.unwrap_or((Cause::Exception, ""));
    let mut own = trace.frames;
    own.retain(|(path, _)| code.staged_as(path).is_some());
    // The stack may run out on any line. The call that fills it is the next frame.
    let skipped = usize::from(cause == Cause::StackOverflow && own.len() > 1);
    let (path, line) = own.get(skipped)?;
    let diagnosis = code.staged_as(path)?.diagnosis_about(cause, *line, subject);
    diagnosis.place.is_some().then_some(diagnosis)
}

pub fn has_frames(stderr: &str) -> bool {
    stderr.lines().any(|it| frame_in(it).is_some())
}

fn frame_in(line: &str) -> Option<(&str, usize)> {
    let found = FRAMES.iter().find_map(|it| it.captures(line))?;
    Some((found.get(1)?.as_str(), found[2].parse().ok()?))
}

/// The last trace counts: it ends with the first line that is not indented.
fn of_python<'a>(lines: &[&'a str]) -> Option<Trace<'a>> {
    let last_frame = lines.iter().rposition(|it| frame_in(it).is_some())?;
    let error = lines[last_frame..].iter().find(|it| !it.starts_with(' '))?;
    let above = lines[..=last_frame].iter().rev();
    let own_lines = above.take_while(|it| it.starts_with(' '));
    Some(Trace {
        error: error.to_string(),
        frames: own_lines.filter_map(|it| frame_in(it)).collect(),
    })
}

/// The last trace counts, which in Java is that of the first cause.
fn innermost_first<'a>(lines: &[&'a str]) -> Option<Trace<'a>> {
    let last_frame = lines.iter().rposition(|it| frame_in(it).is_some())?;
    let mut above = lines[..last_frame].iter();
    let head = above.rposition(|it| !it.trim_start().starts_with("at "))?;
    let error = lines[head].trim_start_matches("Caused by: ");
    let error = error.trim_start_matches("Exception in thread \"main\" ");
    Some(Trace {
        error: format!("{error}\n{}", lines[head + 1]),
        frames: lines[head..].iter().filter_map(|it| frame_in(it)).collect(),
    })
}

fn of_rust<'a>(lines: &[&'a str]) -> Option<Trace<'a>> {
    let head = lines.iter().rposition(|it| frame_in(it).is_some())?;
    Some(Trace {
        error: lines.get(head + 1)?.to_string(),
        frames: vec![frame_in(lines[head])?],
    })
}
