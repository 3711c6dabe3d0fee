//! One judge at a time changes an output folder.
//!
//! A second `grade` is refused, since the first may take an hour. A review's gradings take a
//! moment, so `grade` waits for them, and they for it.

use super::names::STATE;
use crate::cancel::Cancel;
use crate::error::{IoContext, Result, bail};
use std::fs::{File, TryLockError};
use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

/// Held by whoever grades.
const GRADING: &str = "lock";
/// Held by a review from before it grades until after.
const REVIEWS_TURN: &str = "turn";
/// Held by a review for as long as it serves.
const SERVING: &str = "review";
const RETRY_AFTER: Duration = Duration::from_millis(20);

/// Keeps other judges out until its last clone is dropped.
#[derive(Clone)]
pub struct FolderLock {
    /// They are let go in this order.
    _files: Arc<[File]>,
}

impl FolderLock {
    pub(in crate::grading) fn take(out: &Path) -> Result<Self> {
        let turn = File::open(out.join(STATE).join(REVIEWS_TURN)).ok();
        if let Some(turn) = &turn {
            turn.lock_shared().at("lock", out)?;
        }
        let Some(file) = try_lock(out, GRADING)? else {
            bail!(
                "another judge is grading into {}; wait for it to finish",
                out.display()
            );
        };
        Ok(Self::of([file]))
    }

    /// None for a folder that nothing has been graded into.
    pub(in crate::grading) fn take_if_used(out: &Path) -> Result<Option<Self>> {
        let is_used = out.join(STATE).is_dir();
        is_used.then(|| Self::take(out)).transpose()
    }

    /// For one grading of a review. `on_wait` is called if another judge is grading.
    pub fn wait_for(out: &Path, cancel: &Cancel, on_wait: impl FnOnce()) -> Result<Self> {
        let turn = wait_to_lock(out, REVIEWS_TURN, cancel)?;
        if try_lock(out, GRADING)?.is_none() {
            on_wait();
        }
        Ok(Self::of([wait_to_lock(out, GRADING, cancel)?, turn]))
    }

    /// Keeps out only other reviews, which would each regrade after the other without end.
    pub fn for_serving(out: &Path) -> Result<Self> {
        let Some(file) = try_lock(out, SERVING)? else {
            bail!(
                "another `judge review` is serving {}; open the address that it printed, or stop it",
                out.display()
            );
        };
        Ok(Self::of([file]))
    }

    fn of(files: impl Into<Arc<[File]>>) -> Self {
        Self {
            _files: files.into(),
        }
    }
}

fn try_lock(out: &Path, name: &str) -> Result<Option<File>> {
    let file = File::create(out.join(STATE).join(name)).at("write to", out)?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(cause)) => Err(cause).at("lock", out),
    }
}

fn wait_to_lock(out: &Path, name: &str, cancel: &Cancel) -> Result<File> {
    loop {
        if let Some(file) = try_lock(out, name)? {
            return Ok(file);
        }
        cancel.check()?;
        thread::sleep(RETRY_AFTER);
    }
}
