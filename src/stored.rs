//! What the judge's own records have in common.

use serde::{Deserialize, Serialize};

/// Read first, so that a newer file is named as such and not as damaged.
#[derive(Deserialize)]
pub struct Version {
    pub format: u32,
}

/// A short name that stands for `value`, and changes with any part of it.
pub fn digest(value: &impl Serialize) -> String {
    let mut hasher = blake3::Hasher::new();
    // Neither the hasher nor the plain data given to it can fail.
    let _ = serde_json::to_writer(&mut hasher, value);
    hasher.finalize().to_hex()[..32].to_owned()
}
