//! A source file as UTF-8 with plain line ends, however it was saved.

use super::source::SourceFile;
use super::syntax::Syntax;
use crate::model::Note;
use crate::text;
use encoding_rs::UTF_8;

/// Python looks for a declaration of the encoding in this many lines.
const DECLARATION_LINES: usize = 2;
const DECLARATION_KEYWORD: &str = "coding";

/// The text that a compiler gets.
pub struct CleanText {
    pub text: String,
    /// Says what it was converted from, if that was not UTF-8.
    pub note: Option<Note>,
}

pub fn clean_text(file: &SourceFile, syntax: Syntax) -> CleanText {
    let label = match syntax {
        Syntax::Python => declared_label(&file.bytes),
        _ => None,
    };
    // Editors declare UTF-8 from a template, and then save in something else.
    let declared = label
        .as_ref()
        .and_then(|label| text::encoding_named(label).ok())
        .filter(|encoding| *encoding != UTF_8);
    let decoded = text::decode(&file.bytes, declared);
    let note = (decoded.encoding != UTF_8.name()).then(|| Note::Converted {
        file: file.name.clone(),
        encoding: decoded.encoding.into(),
        is_guess: !decoded.sure,
    });
    let mut text = text::clean_lines(&decoded.text).into_owned();
    // The old declaration would make Python decode the text a second time.
    if let Some(label) = label
        && let Some(at) = text.find(DECLARATION_KEYWORD)
    {
        text = text[..at].to_owned() + &text[at..].replacen(&label, "utf-8", 1);
    }
    CleanText { text, note }
}

/// The encoding that a comment such as `# -*- coding: gbk -*-` declares, as Python reads it.
fn declared_label(bytes: &[u8]) -> Option<String> {
    bytes
        .split(|byte| *byte == b'\n')
        .take(DECLARATION_LINES)
        .find_map(|line| label_in(&String::from_utf8_lossy(line)))
}

fn label_in(line: &str) -> Option<String> {
    let line = line.trim_start_matches(['\u{feff}', ' ']);
    let (_, rest) = line.strip_prefix('#')?.split_once(DECLARATION_KEYWORD)?;
    let value = rest.strip_prefix([':', '='])?.trim_start();
    let label: String = value
        .chars()
        .take_while(|c| c.is_ascii_alphanumeric() || "-_.".contains(*c))
        .collect();
    (!label.is_empty()).then_some(label)
}
