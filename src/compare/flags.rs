//! The flags of the Kattis default validator.

use super::bytes::decimal;
use crate::error::{Result, bail, error};
use crate::text;
use serde::Serialize;

const NAMES: [&str; 5] = [
    "case_sensitive",
    "space_change_sensitive",
    "float_tolerance",
    "float_absolute_tolerance",
    "float_relative_tolerance",
];

#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize)]
pub struct Flags {
    pub case_sensitive: bool,
    pub space_change_sensitive: bool,
    /// A number within either tolerance is accepted.
    absolute_tolerance: Option<f64>,
    relative_tolerance: Option<f64>,
}

impl Flags {
    pub fn parse(words: &[String]) -> Result<Self> {
        let mut flags = Self::default();
        let mut words = words.iter();
        while let Some(word) = words.next() {
            match word.as_str() {
                "case_sensitive" => flags.case_sensitive = true,
                "space_change_sensitive" => flags.space_change_sensitive = true,
                "float_absolute_tolerance" => {
                    flags.absolute_tolerance = Some(tolerance(word, words.next())?);
                }
                "float_relative_tolerance" => {
                    flags.relative_tolerance = Some(tolerance(word, words.next())?);
                }
                "float_tolerance" => {
                    flags.absolute_tolerance = Some(tolerance(word, words.next())?);
                    flags.relative_tolerance = flags.absolute_tolerance;
                }
                _ => bail!(
                    "unknown comparison flag `{word}`; {}",
                    text::suggest(word, NAMES)
                ),
            }
        }
        Ok(flags)
    }

    pub(super) fn has_tolerance(&self) -> bool {
        self.absolute_tolerance
            .or(self.relative_tolerance)
            .is_some()
    }

    pub(super) fn tolerates(&self, expected: f64, got: f64) -> bool {
        let error = (expected - got).abs();
        self.absolute_tolerance.is_some_and(|most| error <= most)
            || self
                .relative_tolerance
                .is_some_and(|most| error <= most * expected.abs())
    }
}

fn tolerance(flag: &str, value: Option<&String>) -> Result<f64> {
    value
        .and_then(|value| decimal(value.as_bytes()))
        .filter(|value| *value >= 0.0)
        .ok_or_else(|| error!("the flag `{flag}` needs a number after it, such as 1e-6"))
}
