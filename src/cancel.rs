//! Asking work that is under way to stop.

use crate::error::{Result, bail};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// The working side of a flag that someone else may set. The default is never set.
#[derive(Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Fails once the flag is set.
    pub fn check(&self) -> Result<()> {
        if self.is_set() {
            bail!("the work was cancelled");
        }
        Ok(())
    }
}

impl From<Arc<AtomicBool>> for Cancel {
    /// Whoever keeps a clone of `flag` cancels the work by setting it.
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}
