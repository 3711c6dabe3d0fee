//! The flags of the Kattis default validator.

use crate::text;

const NAMES: [&str; 5] = [
    "case_sensitive",
    "space_change_sensitive",
    "float_tolerance",
    "float_absolute_tolerance",
    "float_relative_tolerance",
];

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Flags {
    pub case_sensitive: bool,
    pub space_change_sensitive: bool,
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

impl Flags {
    pub fn parse(words: &[String]) -> Result<Self, String> {
        let (mut flags, mut words) = (Self::default(), words.iter());
        while let Some(word) = words.next() {
            let mut tolerance = || {
                let value = words
                    .next()
                    .and_then(|value| super::rules::decimal(value.as_bytes()))
                    .filter(|value| *value >= 0.0);
                value.map(Some).ok_or_else(|| {
                    format!("the flag `{word}` needs a number after it, such as 1e-6")
                })
            };
            match word.as_str() {
                "case_sensitive" => flags.case_sensitive = true,
                "space_change_sensitive" => flags.space_change_sensitive = true,
                "float_absolute_tolerance" => flags.absolute = tolerance()?,
                "float_relative_tolerance" => flags.relative = tolerance()?,
                "float_tolerance" => [flags.absolute, flags.relative] = [tolerance()?; 2],
                _ => {
                    return Err(format!(
                        "unknown comparison flag `{word}`; {}",
                        text::suggest(word, NAMES)
                    ));
                }
            }
        }
        Ok(flags)
    }

    pub(super) fn has_tolerance(&self) -> bool {
        self.absolute.or(self.relative).is_some()
    }

    pub(super) fn tolerates(&self, expected: f64, got: f64) -> bool {
        let error = (expected - got).abs();
        self.absolute.is_some_and(|most| error <= most)
            || self
                .relative
                .is_some_and(|most| error <= most * expected.abs())
    }
}
