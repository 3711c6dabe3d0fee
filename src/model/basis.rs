//! What a result rests on, so that a change in it can be explained.

use serde::{Deserialize, Serialize};

/// One digest for each part.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Basis {
    pub source: String,
    pub cases: String,
    pub limits: String,
    pub checker: String,
    pub toolchain: String,
    pub points: String,
}
