//! What the sandbox can do on a machine.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Protection {
    /// False where programs ran under the limits alone.
    pub confined: bool,
    pub namespaces: bool,
    pub landlock_abi: u32,
    /// Protections that hold here only by polling, or with a stated gap.
    pub best_effort: Vec<String>,
}

impl Protection {
    pub fn summary(&self) -> String {
        match (self.confined, self.namespaces) {
            (false, _) => "no sandbox, limits only".into(),
            (true, true) => format!(
                "sandbox: Landlock {}, seccomp, namespaces",
                self.landlock_abi
            ),
            (true, false) => format!(
                "sandbox: Landlock {}, seccomp, no namespaces",
                self.landlock_abi
            ),
        }
    }
}
