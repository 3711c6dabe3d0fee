//! `regex`: the answer is a regular expression to find.

use super::miss::Miss;
use regex::{Regex, RegexBuilder};

/// Why an answer is no regular expression.
#[derive(Debug)]
pub struct BadPattern {
    /// Counted from 1.
    pub line: usize,
    pub cause: String,
}

pub fn compile(answer: &str, ignore_case: bool) -> Result<Regex, BadPattern> {
    let pattern = &pattern_in(answer);
    let mut builder = RegexBuilder::new(pattern);
    builder.multi_line(true).case_insensitive(ignore_case);
    builder.build().map_err(|error| {
        // The parser's own error has the place.
        let (line, cause) = match regex_syntax::parse(pattern) {
            Err(regex_syntax::Error::Parse(it)) => (it.span().start.line, it.kind().to_string()),
            Err(regex_syntax::Error::Translate(it)) => {
                (it.span().start.line, it.kind().to_string())
            }
            _ => (1, error.to_string()),
        };
        BadPattern { line, cause }
    })
}

/// Blanks at the end of a line or of the file cannot be seen, and so are no part of the pattern.
pub fn pattern_in(answer: &str) -> String {
    let mut pattern = String::new();
    for line in answer.lines() {
        let trimmed = line.trim_ascii_end();
        let backslashes = trimmed.len() - trimmed.trim_end_matches('\\').len();
        let escaped_blank = backslashes % 2;
        pattern += line.get(..trimmed.len() + escaped_blank).unwrap_or(line);
        pattern.push('\n');
    }
    pattern.trim_end_matches('\n').into()
}

pub fn miss(pattern: &Regex, output: &str) -> Option<Miss> {
    let is_found = pattern.is_match(output) || pattern.is_match(&with_lines_trimmed(output));
    (!is_found).then(|| Miss::of_pattern(pattern.as_str()))
}

fn with_lines_trimmed(text: &str) -> String {
    let lines = text.lines().flat_map(|line| [line.trim_ascii_end(), "\n"]);
    lines.collect()
}

/// A pattern for this very text, as a file holds it.
pub fn escape(text: &str) -> String {
    let lines = text.trim_ascii_end().lines().map(str::trim_ascii_end);
    lines
        .map(|line| format!("^{}$\n", regex::escape(line)))
        .collect()
}
