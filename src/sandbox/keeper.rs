//! The process that prepares a helper's surroundings and removes them afterwards.

use super::scratch::{self, Meter};
use super::types::Setup;
use super::wire::{self, Reply, Step};
use super::{helper, platform, processes};
use rustix::process::{self, Pid, Resource, WaitOptions};
use std::ops::Range;
use std::os::fd::{AsFd, RawFd};
use std::os::unix::{fs::PermissionsExt, net::UnixStream};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, io};
use tempfile::TempDir;

/// The first argument of a `judge` that is to be a keeper. The second is where to put scratch.
pub const ARGUMENT: &str = "__helper";

/// All but the real-time signals.
const STANDARD_SIGNALS: Range<i32> = 1..32;

/// Takes over the process if the judge started it as a helper.
pub fn serve_if_helper() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next()? != ARGUMENT {
        return None;
    }
    let temp_root = PathBuf::from(arguments.next()?);
    // The terminal, descriptors and signal settings of the judge's own parent must not reach a run.
    let _ = process::setsid();
    close_inherited_descriptors();
    reset_signals();
    let judge = UnixStream::from(io::stdin().as_fd().try_clone_to_owned().ok()?);
    report_failure(&judge, keep(&judge, &temp_root));
    Some(ExitCode::SUCCESS)
}

fn close_inherited_descriptors() {
    for fd in open_descriptors() {
        if fd > libc::STDERR_FILENO {
            // SAFETY: this process has just started, so nothing in it owns these descriptors.
            unsafe { libc::close(fd) };
        }
    }
}

fn open_descriptors() -> Vec<RawFd> {
    let Ok(entries) = fs::read_dir("/dev/fd") else {
        return Vec::new();
    };
    entries
        .flatten()
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .collect()
}

fn reset_signals() {
    for signal in STANDARD_SIGNALS {
        let action = match signal {
            // Writing to a closed socket, or past the file size cap, should fail and not kill.
            libc::SIGPIPE | libc::SIGXFSZ => libc::SIG_IGN,
            _ => libc::SIG_DFL,
        };
        // SAFETY: this process has just started and has one thread, so nothing relies on a handler.
        unsafe { libc::signal(signal, action) };
    }
    // SAFETY: an all-zero signal set is an empty one.
    unsafe { libc::sigprocmask(libc::SIG_SETMASK, &std::mem::zeroed(), std::ptr::null_mut()) };
}

fn report_failure(judge: &UnixStream, result: Reply<()>) {
    if result.is_err() {
        let _ = wire::send(judge, &result, &[]);
    }
}

/// The keeper's whole life: set up, start the helper, serve it until it ends, and clean up.
fn keep(judge: &UnixStream, temp_root: &Path) -> Reply<()> {
    let setup: Setup = wire::receive(judge).step("read the set-up")?.message;
    let folder = make_scratch_folder(temp_root)?;
    let scratch = fs::canonicalize(folder.path()).step("find the scratch folder")?;
    let _surroundings = platform::Surroundings::enter(&setup, &scratch)?;
    allow_many_open_files();
    let (helper, to_helper) = fork_helper(judge, &setup, &scratch)?;
    // SAFETY: ignoring a signal runs no code. `pkill judge` should not prevent the clean-up.
    unsafe { libc::signal(libc::SIGTERM, libc::SIG_IGN) };

    let meter = Meter {
        scratch: &scratch,
        setup: &setup,
    };
    scratch::measure_for_helper(meter, to_helper);
    let _ = rustix::io::retry_on_intr(|| process::waitpid(Some(helper), WaitOptions::empty()));

    // In a PID namespace the kernel has ended the rest, and the scratch folder is a mount.
    if !setup.protection.namespaces {
        processes::end_descendants();
        let _ = scratch::unlock(&scratch);
        let _ = scratch::clear(&scratch);
    }
    Ok(())
}

fn make_scratch_folder(temp_root: &Path) -> Reply<TempDir> {
    let place = temp_root.display();
    tempfile::Builder::new()
        .prefix("judge-")
        .permissions(fs::Permissions::from_mode(0o700))
        .tempdir_in(temp_root)
        .step(&format!(
            "make a scratch folder in {place} (TMPDIR names another place)"
        ))
}

/// A walk over scratch may hold a descriptor for every second folder. Runs get their own limit.
fn allow_many_open_files() {
    let mut limit = process::getrlimit(Resource::Nofile);
    limit.current = limit.maximum;
    let _ = process::setrlimit(Resource::Nofile, limit);
}

/// Starts the helper, and gives the keeper a socket to it that closes when it ends.
fn fork_helper(judge: &UnixStream, setup: &Setup, scratch: &Path) -> Reply<(Pid, UnixStream)> {
    let (to_helper, to_keeper) = UnixStream::pair().step("make a socket pair")?;
    // SAFETY: there is one thread, so the child may go on running any code.
    let forked = unsafe { libc::fork() };
    if forked < 0 {
        return Err(io::Error::last_os_error()).step("fork the helper");
    }
    if let Some(helper) = Pid::from_raw(forked) {
        return Ok((helper, to_helper));
    }
    drop(to_helper);
    report_failure(judge, helper::serve(judge, &to_keeper, setup, scratch));
    std::process::exit(0)
}
