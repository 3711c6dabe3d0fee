//! Whether a full disk or an inherited limit may have decided a run.

use crate::engine::ceilings::{Blame, Ceiling, Symptoms};
use crate::engine::machine::Machine;
use crate::error::{Error, Result, error};
use crate::sandbox::{Exit, Sandbox};

/// Fails if the machine is the likely cause of how the run ended. Otherwise it returns the error
/// that takes the place of a wrong answer, if the machine may have caused one.
pub fn check(machine: &Machine, sandbox: &Sandbox, run: &Symptoms) -> Result<Option<Error>> {
    let ceiling = run.likeliest_of(&machine.ceilings);
    if let Some((ceiling, Blame::Likely)) = ceiling {
        return Err(ceiling.error());
    }
    if run.outcome.stop.is_none() && sandbox.disk_is_full() {
        let scratch = sandbox.scratch().display();
        let cause = error!("the disk that holds {scratch} is full; free some space, or set TMPDIR");
        let left_files = sandbox.largest_file().is_some();
        if left_files || run.outcome.exit != Exit::Code(0) {
            return Err(cause);
        }
        return Ok(Some(cause));
    }
    Ok(ceiling.map(|(ceiling, _)| Ceiling::error(ceiling)))
}
