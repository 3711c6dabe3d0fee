//! One change to a source text.

use std::ops::Range;

#[derive(Debug, Clone, PartialEq)]
pub struct Edit {
    /// The bytes that are replaced.
    pub span: Range<usize>,
    pub replacement: String,
}

impl Edit {
    pub fn apply(&self, text: &str) -> String {
        let before = &text[..self.span.start];
        let after = &text[self.span.end..];
        [before, &self.replacement, after].concat()
    }

    /// The line's number, and the line with the change marked in it.
    pub fn describe(&self, text: &str) -> (usize, String) {
        let line_start = line_start(text, self.span.start);
        let line_number = text[..line_start].lines().count() + 1;
        let before = text[line_start..self.span.start].trim_start();
        let after = text[self.span.end..].lines().next().unwrap_or_default();
        let old_words: Vec<&str> = text[self.span.clone()].split_whitespace().collect();
        let old = old_words.join(" ");
        let change = if self.replacement.trim_matches(';').is_empty() {
            format!("[dropped: {old}]")
        } else {
            format!("[{old} → {}]", self.replacement)
        };
        (line_number, format!("{before}{change}{}", after.trim_end()))
    }
}

/// The offset of the line that holds `offset`.
pub fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |newline| newline + 1)
}
