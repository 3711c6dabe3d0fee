//! Runs one program under limits: a request in, an outcome out. It knows nothing of problems.
//!
//! ```text
//! judge ── socket ──▶ keeper ─▶ helper ─▶ program
//! ```
//!
//! The keeper makes the namespaces and the scratch folder, and cleans up after the helper. The
//! helper is small and single-threaded; it pays for set-up once, then starts and watches each run.
//! When the socket closes, however the judge ended, both end with everything they started.

mod client;
mod helper;
mod keeper;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "unsupported.rs")]
mod platform;
mod processes;
mod scratch;
mod spawn;
mod wire;

pub use client::{Finished, Sandbox, anonymous_file, best_protection};
pub use keeper::serve_if_helper;
pub use platform::{allowed_cores, stay_on};

use crate::model::Protection;
use serde::{Deserialize, Serialize};
use std::{path::PathBuf, time::Duration};

/// Threads and processes of one run, together.
pub const MAX_TASKS: u64 = 512;

/// What stays fixed for the life of a helper.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Setup {
    pub protection: Protection,
    /// Compilers need to start processes. Programs get threads only.
    pub allow_processes: bool,
    pub scratch_bytes: u64,
    /// Folders that are covered up where there are namespaces, so that not even sizes show.
    pub hidden: Vec<PathBuf>,
    /// Where the helper is kept on one core, all the cores that programs still get. Else empty.
    pub cores: Vec<usize>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Request {
    /// The first is an absolute path.
    pub argv: Vec<String>,
    /// The whole environment, but for `HOME` and `TMPDIR`, which are the scratch folder.
    pub env: Vec<(String, String)>,
    /// Files and folders that may be read and executed.
    pub readable: Vec<PathBuf>,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
    pub stack: u64,
    /// For stdout, and again for stderr.
    pub output: u64,
    /// The core of the worker that asks, which the helper then shares.
    pub core: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Exit {
    Code(i32),
    Signal(i32),
}

/// The limit for which the helper ended a program.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Stop {
    Cpu,
    Wall,
    Memory,
    Output,
    Scratch,
    Tasks,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Outcome {
    pub exit: Exit,
    pub stop: Option<Stop>,
    pub cpu: Duration,
    pub wall: Duration,
    /// The resident peak of the largest process, in bytes.
    pub memory: u64,
}
