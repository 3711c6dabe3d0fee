//! What one run of a program may use.

use serde::{Deserialize, Serialize};
use std::time::Duration;

pub const MIB: u64 = 1 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time, summed over threads.
    pub cpu: Duration,
    /// The resident peak, in bytes.
    pub memory: u64,
    /// Bytes of stdout, and again of stderr.
    pub output: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            cpu: Duration::from_secs(2),
            memory: 256 * MIB,
            output: 64 * MIB,
        }
    }
}

impl Limits {
    /// The time on the clock after which a program that sleeps or waits is stopped.
    pub fn wall(&self) -> Duration {
        self.cpu * 2 + Duration::from_secs(1)
    }
}
