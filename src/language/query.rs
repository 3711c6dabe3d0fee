//! Asking a toolchain about itself. Such a command is trusted, and runs outside the sandbox.

use crate::error::{Result, bail, error};
use rustix::process::{Pid, Signal, kill_process};
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::sync::mpsc;
use std::time::Duration;

/// A runtime that is short of memory can hang as it starts.
pub const TIME_LIMIT: Duration = Duration::from_secs(60);

/// What it printed. It runs in `/`, where no student's file can tell a shim what to start.
pub fn ask(program: &Path, arguments: &[String], time_limit: Duration) -> Result<String> {
    let mut command = Command::new(program);
    command.args(arguments).current_dir("/");
    let output = output_within(time_limit, &mut command)?;
    // Java prints its version to stderr.
    let stream = if output.stdout.is_empty() {
        &output.stderr
    } else {
        &output.stdout
    };
    let printed = String::from_utf8_lossy(stream);
    match printed.lines().next() {
        _ if output.status.success() => Ok(printed.into_owned()),
        Some(first_line) => bail!("{first_line}"),
        None => bail!("{}", output.status),
    }
}

fn output_within(time_limit: Duration, command: &mut Command) -> Result<Output> {
    command.stdin(Stdio::null());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let child = command.spawn().map_err(|cause| error!("{cause}"))?;
    let pid = Pid::from_child(&child);
    let (sender, receiver) = mpsc::channel();
    let waiter = std::thread::Builder::new().spawn(move || sender.send(child.wait_with_output()));
    let cause = match waiter.map(|_| receiver.recv_timeout(time_limit)) {
        Ok(Ok(output)) => return output.map_err(|cause| error!("{cause}")),
        Ok(Err(_)) => error!("it gave no answer in {} s", time_limit.as_secs()),
        Err(cause) => error!("{cause}"),
    };
    let _ = kill_process(pid, Signal::KILL);
    Err(cause)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_query_that_hangs_is_given_up() {
        let answer = ask(Path::new("sleep"), &["600".into()], Duration::from_secs(1));
        assert_eq!(answer, Err(error!("it gave no answer in 1 s")));
    }
}
