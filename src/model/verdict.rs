use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Default, Serialize, Deserialize,
)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Ac,
    Wa,
    Pe,
    Tle,
    Mle,
    Ole,
    Re,
    Ce,
    /// The default, so that nothing is passed or failed by omission.
    #[default]
    Je,
    Missing,
    Unclear,
}

impl Verdict {
    pub fn passed(self) -> bool {
        self == Self::Ac
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::Ac => "accepted",
            Self::Wa => "wrong answer",
            Self::Pe => "presentation error",
            Self::Tle => "time limit exceeded",
            Self::Mle => "memory limit exceeded",
            Self::Ole => "output limit exceeded",
            Self::Re => "run-time error",
            Self::Ce => "compile error",
            Self::Je => "judge error",
            Self::Missing => "nothing handed in",
            Self::Unclear => "needs a decision",
        }
    }

    /// The first failure decides, but a judge error anywhere outranks it.
    pub fn overall(cases: impl IntoIterator<Item = Self>) -> Self {
        cases.into_iter().fold(Self::Ac, |so_far, next| {
            if so_far.passed() || next == Self::Je {
                next
            } else {
                so_far
            }
        })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}").to_uppercase())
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
    }
}
