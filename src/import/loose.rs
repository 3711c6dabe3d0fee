//! Values in other judges' settings, where a number may be quoted and a list may be a string.

use crate::error::{Result, bail};
use serde_json::Value;

/// No real limit or score is this large, and below it a float holds every whole number.
const MAX_AMOUNT: f64 = 1e15;

/// Lenient readers for a value from YAML or JSON.
pub trait Loose {
    /// A string, number or truth value as text.
    fn word(&self) -> Option<String>;
    /// The number under `key`, if there is one. Anything but a number from 0 up is an error.
    fn amount(&self, key: &str) -> Result<Option<f64>>;
    /// A list's items, or a string's words.
    fn words(&self) -> Vec<String>;
    /// A list's items. Anything else has none.
    fn items(&self) -> &[Value];
    /// Whether it is there, and neither false nor empty.
    fn is_set(&self) -> bool;
    /// The first of `keys` that is set.
    fn first_set<'k>(&self, keys: &[&'k str]) -> Option<&'k str>;
}

impl Loose for Value {
    fn word(&self) -> Option<String> {
        match self {
            Self::String(text) => Some(text.clone()),
            Self::Number(_) | Self::Bool(_) => Some(self.to_string()),
            Self::Null | Self::Array(_) | Self::Object(_) => None,
        }
    }

    fn amount(&self, key: &str) -> Result<Option<f64>> {
        if self[key].is_null() {
            return Ok(None);
        }
        parse_amount(key, &self[key].word().unwrap_or_default()).map(Some)
    }

    fn words(&self) -> Vec<String> {
        match self.word() {
            Some(text) => text.split_whitespace().map(String::from).collect(),
            None => self.items().iter().filter_map(Loose::word).collect(),
        }
    }

    fn items(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn is_set(&self) -> bool {
        match self {
            Self::Null => false,
            Self::Bool(truth) => *truth,
            Self::Number(_) => true,
            Self::String(text) => !text.is_empty(),
            Self::Array(items) => !items.is_empty(),
            Self::Object(map) => !map.is_empty(),
        }
    }

    fn first_set<'k>(&self, keys: &[&'k str]) -> Option<&'k str> {
        keys.iter().copied().find(|key| self[key].is_set())
    }
}

/// `text` as a number from 0 up. The error names it as the value of `key`.
pub fn parse_amount(key: &str, text: &str) -> Result<f64> {
    match text.trim().parse() {
        Ok(number) if (0.0..MAX_AMOUNT).contains(&number) => Ok(number),
        _ => bail!("`{key}` is `{text}`, which is not a number; mend it"),
    }
}

/// The same, for a value that may be absent.
pub fn optional_amount(key: &str, text: Option<&str>) -> Result<Option<f64>> {
    text.map(|text| parse_amount(key, text)).transpose()
}
