//! Reading a TOML file, with errors that give the file, the line and the key.

use crate::error::{Error, Result, bail, error};
use crate::model::MIB;
use crate::{files, text};
use serde::de::DeserializeOwned;
use std::ops::Range;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct ConfigFile {
    path: PathBuf,
    text: String,
}

impl ConfigFile {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = files::read(path, MIB)?;
        let decoded = text::decode(&bytes, None);
        if !decoded.sure {
            bail!(
                "{} is not UTF-8, and its encoding is unclear; save it as UTF-8",
                path.display()
            );
        }
        Ok(Self {
            path: path.to_owned(),
            text: text::clean_lines(&decoded.text).into_owned(),
        })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|cause| {
            let span = cause.span().unwrap_or_default();
            let message = reword(cause.message(), self.line_at(span.start).1);
            self.error_at(span, message)
        })
    }

    pub fn error_at(&self, span: Range<usize>, message: impl std::fmt::Display) -> Error {
        let (number, line) = self.line_at(span.start);
        error!(
            "{}:{number}: {message}\n  {number} | {}",
            self.path.display(),
            text::head(&text::visible(line), 100)
        )
    }

    /// For a fault that several keys make together: at the first key that holds `part`.
    pub fn error_at_key(&self, part: &str, message: impl std::fmt::Display) -> Error {
        let lines = self.text.split_inclusive('\n');
        let start = lines
            .take_while(|line| {
                !line
                    .split(['=', '#'])
                    .next()
                    .is_some_and(|key| key.contains(part))
            })
            .map(str::len)
            .sum::<usize>();
        let start = if start == self.text.len() { 0 } else { start };
        self.error_at(start..start, message)
    }

    fn line_at(&self, offset: usize) -> (usize, &str) {
        let number = self
            .text
            .bytes()
            .take(offset)
            .filter(|byte| *byte == b'\n')
            .count();
        (
            number + 1,
            self.text.lines().nth(number).unwrap_or_default(),
        )
    }
}

/// Adds the remedy that the parser's own message lacks.
fn reword(message: &str, line: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let unknown = [("unknown field", "key"), ("unknown variant", "value")]
        .into_iter()
        .find(|(start, _)| message.starts_with(start));
    if let (Some((_, kind)), Some(name)) = (unknown, quoted.next()) {
        return format!("unknown {kind} `{name}`; {}", text::suggest(name, quoted));
    }
    let remedy = if message.starts_with("invalid type") || message.starts_with('`') {
        ""
    } else if line.contains([
        '“', '”', '‘', '’', '＝', '，', '［', '］', '\u{3000}', '\u{a0}',
    ]) {
        "; type quotes, spaces and punctuation in half-width (English) mode"
    } else if message.contains("escape") || message.contains("unicode") {
        "; write paths with /, or put the text in 'single quotes'"
    } else {
        ""
    };
    format!("{message}{remedy}")
}
