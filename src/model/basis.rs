//! What a result rests on, so that a change in it can be explained.

use serde::{Deserialize, Serialize};

/// One digest for each part.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Basis {
    /// How the digests were made. Those of the source, the cases and the limits are made the same
    /// way in every scheme; the others compare only within one.
    pub scheme: u32,
    pub source: String,
    pub cases: String,
    pub limits: String,
    /// The comparison, or the checker.
    pub checker: String,
    /// The language's definition, its programs and its libraries.
    pub toolchain: String,
    /// What the compiler read from outside the submission.
    pub headers: String,
    /// The groups, and the credit for presentation.
    pub points: String,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum BasisPart {
    Source,
    Cases,
    Limits,
    Checker,
    Toolchain,
    Headers,
    Points,
}

impl Basis {
    /// The first release wrote no scheme, which reads as 0.
    pub const SCHEME: u32 = 1;

    /// The parts that are known to differ.
    pub fn differences(&self, other: &Self) -> Vec<BasisPart> {
        let same_scheme = self.scheme == other.scheme;
        // Another program may well be in another language, and include other headers.
        let same_program = same_scheme && self.source == other.source;
        let parts = [
            (BasisPart::Source, self.source != other.source),
            (BasisPart::Cases, self.cases != other.cases),
            (BasisPart::Limits, self.limits != other.limits),
            (
                BasisPart::Checker,
                same_scheme && self.checker != other.checker,
            ),
            (
                BasisPart::Toolchain,
                same_program && self.toolchain != other.toolchain,
            ),
            (
                BasisPart::Headers,
                same_program && self.headers != other.headers,
            ),
            (
                BasisPart::Points,
                same_scheme && self.points != other.points,
            ),
        ];
        let differing = parts.into_iter().filter(|(_, differs)| *differs);
        differing.map(|(part, _)| part).collect()
    }
}
