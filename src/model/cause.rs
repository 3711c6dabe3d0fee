//! The fixed list of causes that a diagnosis can name. Each has a message of its own name in
//! report/words/messages/.

use serde::{Deserialize, Serialize};

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::EnumIter,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Cause {
    // What a compiler, a trace or the output shows.
    Uninitialised,

    // What a repair has mended.
    WrongOperator,
}

impl Cause {
    /// Its `kind` in the JSON report.
    pub fn id(self) -> &'static str {
        self.into()
    }
}
