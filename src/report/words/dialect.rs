//! Code that is not standard. The sentences are in dialects.toml.

use super::in_words::InWords;
use crate::model::DialectUse;
use std::collections::HashMap;
use std::sync::LazyLock;

static SENTENCES: LazyLock<HashMap<String, String>> =
    LazyLock::new(|| toml::from_str(include_str!("dialects.toml")).unwrap_or_default());

/// For a dialect that only a later version knows, in a shard that it wrote.
const GENERAL_SENTENCE: &str = "`{code}` is not standard";

impl InWords for DialectUse {
    fn in_words(&self) -> String {
        let sentence = SENTENCES.get(&self.dialect);
        let sentence = sentence.map_or(GENERAL_SENTENCE, String::as_str);
        let cause = sentence.replace("{code}", &self.code);
        format!("{} line {}: {cause}", self.file, self.line)
    }
}
