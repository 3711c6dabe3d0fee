//! Ctrl-C as a request to stop, for a command that has something to finish first.

use crate::cancel::Cancel;
use signal_hook::consts::SIGINT;
use signal_hook::{flag, low_level};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// The first Ctrl-C sets the flag, and a second ends the process at once.
pub fn cancel_on_ctrl_c() -> Cancel {
    let pressed = Arc::new(AtomicBool::new(false));
    if !is_ignored() {
        // If either fails, Ctrl-C keeps its usual effect.
        let _ = flag::register_conditional_default(SIGINT, pressed.clone())
            .and_then(|_| flag::register(SIGINT, pressed.clone()));
    }
    pressed.into()
}

/// Ends the process as Ctrl-C would have, so that a script which called it stops too.
pub fn end_as_interrupted() {
    let _ = low_level::emulate_default_handler(SIGINT);
}

/// A shell starts its background jobs that way, and a handler would undo it.
fn is_ignored() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask & (1 << (SIGINT - 1)) != 0)
}
