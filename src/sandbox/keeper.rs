//! The process that prepares a helper's surroundings and removes them afterwards.

use super::wire::{self, Reply, Step};
use super::{Setup, helper, platform, processes, scratch};
use rustix::process::{self, Pid, Resource, WaitOptions};
use std::os::fd::{AsFd, RawFd};
use std::os::unix::{fs::PermissionsExt, net::UnixStream};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, io};

pub const ARGUMENT: &str = "__helper";

/// Takes over the process if the judge started it as a helper.
pub fn serve_if_helper() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    arguments.next().filter(|first| first == ARGUMENT)?;
    let temp_root = PathBuf::from(arguments.next()?);
    forget_inheritance();
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned().ok()?);
    if let Err(cause) = keep(&socket, &temp_root) {
        let _ = wire::send(&socket, &Reply::<()>::Err(cause), &[]);
    }
    Some(ExitCode::SUCCESS)
}

/// Drops the terminal, stray descriptors and signal settings that the judge's own parent left.
fn forget_inheritance() {
    let _ = process::setsid();
    let open = fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let open: Vec<RawFd> = open
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .collect();
    // SAFETY: this process has just started and has one thread, so nothing in it owns these
    // descriptors or relies on these handlers. An all-zero signal set is an empty one.
    unsafe {
        for fd in open.into_iter().filter(|fd| *fd > 2) {
            libc::close(fd);
        }
        for signal in 1..32 {
            // Writing past the file size cap should fail, not kill.
            let ignored = signal == libc::SIGPIPE || signal == libc::SIGXFSZ;
            libc::signal(
                signal,
                if ignored {
                    libc::SIG_IGN
                } else {
                    libc::SIG_DFL
                },
            );
        }
        libc::sigprocmask(libc::SIG_SETMASK, &std::mem::zeroed(), std::ptr::null_mut());
    }
}

/// A walk over scratch may hold a descriptor for every second folder. Runs get a limit of their own.
fn allow_many_open_files() {
    let mut limit = process::getrlimit(Resource::Nofile);
    limit.current = limit.maximum;
    let _ = process::setrlimit(Resource::Nofile, limit);
}

fn keep(socket: &UnixStream, temp_root: &Path) -> Reply<()> {
    let (setup, _): (Setup, _) = wire::receive(socket).step("read the set-up")?;
    let folder = (tempfile::Builder::new()
        .prefix("judge-")
        .permissions(fs::Permissions::from_mode(0o700)))
    .tempdir_in(temp_root)
    .step(&format!(
        "make a scratch folder in {} (TMPDIR names another place)",
        temp_root.display()
    ))?;
    let scratch = fs::canonicalize(folder.path()).step("find the scratch folder")?;
    let _surroundings = platform::Surroundings::enter(&setup, &scratch)?;
    allow_many_open_files();
    let (to_helper, to_keeper) = UnixStream::pair().step("make a socket pair")?;
    // SAFETY: there is one thread, so the child may go on running any code.
    let helper = match unsafe { libc::fork() } {
        0 => {
            drop(to_helper);
            if let Err(cause) = helper::serve(socket, &to_keeper, &setup, &scratch) {
                let _ = wire::send(socket, &Reply::<()>::Err(cause), &[]);
            }
            std::process::exit(0);
        }
        ..0 => return Err(io::Error::last_os_error()).step("fork the helper"),
        pid => Pid::from_raw(pid),
    };
    // SAFETY: ignoring a signal runs no code. `pkill judge` should not prevent the clean-up.
    unsafe { libc::signal(libc::SIGTERM, libc::SIG_IGN) };
    drop(to_keeper);
    let meter = scratch::Meter {
        scratch: &scratch,
        setup: &setup,
    };
    scratch::measure_for_helper(meter, to_helper);
    let _ = rustix::io::retry_on_intr(|| process::waitpid(helper, WaitOptions::empty()));
    // In a PID namespace the kernel has ended the rest, and the scratch folder is a mount.
    if !setup.protection.namespaces {
        processes::end_descendants();
        let _ = scratch::unlock(&scratch);
        let _ = scratch::clear(&scratch);
    }
    Ok(())
}
