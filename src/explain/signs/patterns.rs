//! What the messages of compilers and runtimes mean, as data in patterns.toml.

use crate::model::Cause;
use regex_lite::Regex;
use serde::Deserialize;
use std::sync::{LazyLock, OnceLock};

/// What `\w+` stands for. By itself it takes only ASCII, and a name may be in Chinese.
const NAME: &str = r"[\w\x{80}-\x{10FFFF}]+";

pub static PATTERNS: LazyLock<Patterns> =
    LazyLock::new(|| toml::from_str(include_str!("patterns.toml")).unwrap_or_default());

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patterns {
    pub errors: Table,
    pub braced_lines: Table,
    pub python_lines: Table,
    pub warnings: Table,
    pub exceptions: Table,
    pub undefined_behaviour: Table,
    pub aborts: Table,
}

#[derive(Default, Deserialize)]
pub struct Table(Vec<Row>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    cause: Cause,
    any_of: Vec<String>,
    #[serde(skip)]
    compiled: OnceLock<Vec<Regex>>,
}

impl Table {
    /// The cause of the first row that fits, and what its group took, which may be nothing.
    pub fn meaning_of<'a>(&self, message: &'a str) -> Option<(Cause, &'a str)> {
        self.0.iter().find_map(|row| {
            let found = row.regexes().iter().find_map(|it| it.captures(message))?;
            Some((row.cause, found.get(1).map_or("", |it| it.as_str())))
        })
    }
}

impl Row {
    fn regexes(&self) -> &[Regex] {
        self.compiled.get_or_init(|| {
            let patterns = self.any_of.iter().map(|it| it.replace(r"\w+", NAME));
            patterns.flat_map(|it| Regex::new(&it)).collect()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pattern_compiles() {
        let all: Patterns = toml::from_str(include_str!("patterns.toml")).unwrap();
        for table in [
            all.errors,
            all.braced_lines,
            all.python_lines,
            all.warnings,
            all.exceptions,
            all.undefined_behaviour,
            all.aborts,
        ] {
            for row in table.0 {
                assert_eq!(row.regexes().len(), row.any_of.len(), "{:?}", row.cause);
            }
        }
    }
}
