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
    let pattern = without_final_newlines(answer);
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

/// They end the file, and are no part of the pattern.
pub fn without_final_newlines(answer: &str) -> &str {
    answer.trim_end_matches(['\r', '\n'])
}

pub fn miss(pattern: &Regex, output: &str) -> Option<Miss> {
    let is_found = pattern.is_match(output)
        || (output.contains("\r\n") && pattern.is_match(&output.replace("\r\n", "\n")));
    (!is_found).then(|| Miss::of_pattern(pattern.as_str()))
}

/// A pattern for this very text, as a file holds it.
pub fn escape(text: &str) -> String {
    // Lines lose what `lines` would not mind either.
    let lines = text.trim_end().lines();
    let lines = lines.map(|line| format!("^{} *$\n", regex::escape(line.trim_end_matches(' '))));
    lines.collect()
}
