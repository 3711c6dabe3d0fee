//! The verdicts, whose codes are part of the JSON report.

use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Default,
    Serialize,
    Deserialize,
    strum::EnumIter,
)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    /// Accepted.
    Ac,
    /// Wrong answer.
    Wa,
    /// Presentation error: the right tokens, laid out wrongly.
    Pe,
    /// Time limit exceeded.
    Tle,
    /// Memory limit exceeded.
    Mle,
    /// Output limit exceeded.
    Ole,
    /// Run-time error.
    Re,
    /// Compile error.
    Ce,
    /// Judge error. The default, so that nothing is passed or failed by omission.
    #[default]
    Je,
    /// Nothing was handed in.
    Missing,
    /// A person must say what is to be judged.
    Unclear,
}

impl Verdict {
    /// The share of a case's points that it earns, where no checker gave one.
    pub fn share(self, presentation_credit: f64) -> f64 {
        match self {
            Self::Ac => 1.0,
            Self::Pe => presentation_credit,
            _ => 0.0,
        }
    }

    pub fn passed(self) -> bool {
        self == Self::Ac
    }

    /// Whether the verdict is about a program, and so comes with a score.
    pub fn is_scored(self) -> bool {
        !matches!(self, Self::Je | Self::Missing | Self::Unclear)
    }

    /// The first failure decides, but a judge error anywhere outranks it. No cases prove nothing.
    pub fn overall(cases: impl IntoIterator<Item = Self>) -> Self {
        let mut overall = None;
        for verdict in cases {
            if overall.is_none_or(Self::passed) || verdict == Self::Je {
                overall = Some(verdict);
            }
        }
        overall.unwrap_or(Self::Je)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Ac => "AC",
            Self::Wa => "WA",
            Self::Pe => "PE",
            Self::Tle => "TLE",
            Self::Mle => "MLE",
            Self::Ole => "OLE",
            Self::Re => "RE",
            Self::Ce => "CE",
            Self::Je => "JE",
            Self::Missing => "MISSING",
            Self::Unclear => "UNCLEAR",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict::{self, *};

    #[test]
    fn first_failure_decides_unless_the_judge_failed() {
        assert_eq!(Verdict::overall([Ac, Wa, Tle]), Wa);
        assert_eq!(Verdict::overall([Wa, Je, Ac]), Je);
        assert_eq!(Verdict::overall([Ac, Ac]), Ac);
        assert_eq!(Verdict::overall([]), Je);
    }
}
