//! The exit status.

/// Scripts depend on these numbers.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub enum Status {
    Passed = 0,
    /// A case failed, a check found a fault, or someone has to decide.
    Failed = 1,
    /// Wrong usage or data, or a judge error.
    Error = 2,
}

impl Status {
    pub fn failed_if(failed: bool) -> Self {
        if failed { Self::Failed } else { Self::Passed }
    }
}
