//! What every start of a program shares, and the start that uses POSIX calls alone.

use super::{MAX_TASKS, Request, Setup, platform};
use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};
use std::ffi::OsStr;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

const MAX_OPEN_FILES: u64 = 256;

pub struct Launch<'a> {
    pub request: &'a Request,
    pub setup: &'a Setup,
    pub scratch: &'a Path,
    pub streams: &'a [OwnedFd; 3],
}

impl Launch<'_> {
    pub fn environment(&self) -> impl Iterator<Item = (&str, &OsStr)> {
        let given = self
            .request
            .env
            .iter()
            .map(|(name, value)| (name.as_str(), OsStr::new(value)));
        given.chain(["HOME", "TMPDIR"].map(|name| (name, self.scratch.as_os_str())))
    }

    /// Backstops behind the helper's own watch. There is none on address space: a refused
    /// allocation would look like a crash, and runtimes reserve far more than they use.
    pub fn resource_limits(&self) -> Vec<(Resource, u64)> {
        let mut limits = vec![
            (Resource::Core, 0),
            (Resource::Cpu, self.request.cpu.as_secs() + 2),
            (Resource::Stack, self.request.stack),
            (
                Resource::Fsize,
                self.request.output.max(self.setup.scratch_bytes) + 1,
            ),
            (Resource::Nofile, MAX_OPEN_FILES),
        ];
        // Outside a user namespace this would count the user's other programs too.
        if self.setup.protection.namespaces {
            limits.push((Resource::Nproc, MAX_TASKS));
        }
        limits
    }

    pub fn unconfined(&self) -> io::Result<Pid> {
        let (program, arguments) = self
            .request
            .argv
            .split_first()
            .ok_or(io::ErrorKind::InvalidInput)?;
        let [stdin, stdout, stderr] = self.streams;
        let mut command = Command::new(program);
        command
            .args(arguments)
            .env_clear()
            .envs(self.environment())
            .process_group(0);
        command
            .stdin(stdin.try_clone()?)
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?);
        let (limits, cores) = (self.resource_limits(), self.setup.cores.clone());
        // SAFETY: the helper has one thread, and the closure only makes system calls.
        unsafe {
            command
                .pre_exec(move || platform::end_with_parent().and_then(|()| apply(&limits, &cores)))
        };
        Ok(Pid::from_child(&command.spawn()?))
    }
}

pub fn apply(limits: &[(Resource, u64)], cores: &[usize]) -> io::Result<()> {
    platform::stay_on(cores)?;
    for &(resource, wanted) in limits {
        let set = |value| {
            setrlimit(
                resource,
                Rlimit {
                    current: value,
                    maximum: value,
                },
            )
        };
        set(Some(wanted)).or_else(|_| {
            set(getrlimit(resource)
                .maximum
                .map(|ceiling| ceiling.min(wanted)))
        })?;
    }
    Ok(())
}

/// A program that was just written is "busy" while a starting helper still holds it open.
pub fn patiently(mut start: impl FnMut() -> io::Result<Pid>) -> io::Result<Pid> {
    for _ in 0..100 {
        match start() {
            Err(cause) if cause.kind() == io::ErrorKind::ExecutableFileBusy => {
                std::thread::sleep(Duration::from_millis(5))
            }
            other => return other,
        }
    }
    start()
}
