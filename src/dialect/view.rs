//! The part of a program that a rule looks at.

use serde::Deserialize;

#[derive(Debug, Clone, Copy, PartialEq, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum View {
    /// Without comments. Each byte of a literal is a `"`.
    #[default]
    Code,
    /// Only the literals, with their quotes.
    Strings,
    /// Code and literals, without comments.
    Text,
    /// The path in each `#include`, by itself.
    Includes,
    /// Each use of a global name that the program defines. It needs no pattern.
    Globals,
    /// The compiler's errors and warnings. What is found is the line that one is about.
    Messages,
}

/// `text` with all else blanked, given its `masked` form. Offsets and lines stay.
pub fn only_strings(text: &str, masked: &str) -> String {
    keeping(text, masked, |mark| mark == b'"')
}

pub fn without_comments(text: &str, masked: &str) -> String {
    keeping(text, masked, |mark| mark != b' ')
}

fn keeping(text: &str, masked: &str, is_kept: fn(u8) -> bool) -> String {
    let mut kept = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        if c == '\n' || is_kept(masked.as_bytes()[at]) {
            kept.push(c);
        } else {
            kept.extend(std::iter::repeat_n(' ', c.len_utf8()));
        }
    }
    kept
}
