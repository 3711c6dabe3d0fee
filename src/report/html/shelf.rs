//! Values that the page parses only when they are asked for, which lets it open at once.

use serde_json::Value;
use std::collections::HashMap;

/// script/class/results.js has the same number.
const PER_BLOCK: usize = 64;

#[derive(Default)]
pub struct Shelf {
    /// As JSON.
    values: Vec<String>,
    places: HashMap<blake3::Hash, usize>,
}

impl Shelf {
    /// Returns the place by which the page finds it.
    pub fn put(&mut self, value: &Value) -> usize {
        self.values.push(value.to_string());
        self.values.len() - 1
    }

    /// Keeps one value for each key, since many students fail a case in the same way.
    pub fn put_once(&mut self, key: &[u8], make: impl FnOnce() -> Value) -> usize {
        let key = blake3::hash(key);
        if let Some(place) = self.places.get(&key) {
            return *place;
        }
        let place = self.put(&make());
        self.places.insert(key, place);
        place
    }

    /// Each is a JSON list.
    pub fn blocks(&self) -> impl Iterator<Item = String> {
        let blocks = self.values.chunks(PER_BLOCK);
        blocks.map(|values| format!("[{}]", values.join(",")))
    }
}
