//! Starting a program: confined by the platform, or with POSIX calls alone.

use super::launch::Launch;
use super::platform::{self, Confinement};
use super::types::Setup;
use super::wire::Reply;
use rustix::process::Pid;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

const MAX_BUSY_RETRIES: u32 = 100;
const BUSY_RETRY_DELAY: Duration = Duration::from_millis(5);

/// How a helper starts its programs.
pub enum Spawner {
    Confined(Confinement),
    /// Each program leads a process group of its own.
    Unconfined,
}

impl Spawner {
    /// Where `setup` asks for confinement, this confines the calling process too, for good.
    pub fn install(setup: &Setup) -> Reply<Self> {
        if setup.protection.confined {
            Confinement::install(setup).map(Self::Confined)
        } else {
            Ok(Self::Unconfined)
        }
    }

    /// A program that was just written is "busy" while a starting helper still holds it open, so
    /// that failure is retried.
    pub fn spawn(&mut self, launch: &Launch) -> io::Result<Pid> {
        for _ in 0..MAX_BUSY_RETRIES {
            match self.spawn_once(launch) {
                Err(cause) if cause.kind() == io::ErrorKind::ExecutableFileBusy => {
                    std::thread::sleep(BUSY_RETRY_DELAY);
                }
                other => return other,
            }
        }
        self.spawn_once(launch)
    }

    fn spawn_once(&mut self, launch: &Launch) -> io::Result<Pid> {
        match self {
            Self::Confined(confinement) => confinement.spawn(launch),
            Self::Unconfined => spawn_unconfined(launch),
        }
    }
}

fn spawn_unconfined(launch: &Launch) -> io::Result<Pid> {
    let Some((program, arguments)) = launch.request.argv.split_first() else {
        return Err(io::ErrorKind::InvalidInput.into());
    };
    let mut command = Command::new(program);
    command
        .args(arguments)
        .env_clear()
        .envs(launch.environment())
        .process_group(0)
        .stdin(launch.streams.stdin.try_clone()?)
        .stdout(launch.streams.stdout.try_clone()?)
        .stderr(launch.streams.stderr.try_clone()?);
    let limits = launch.resource_limits();
    let cores = launch.setup.cores.clone();
    let addresses = launch.request.addresses;
    // SAFETY: the helper has one thread, and the closure only makes system calls.
    unsafe {
        command.pre_exec(move || {
            platform::end_with_parent()?;
            platform::stay_on(&cores)?;
            platform::choose(addresses);
            limits.apply()
        });
    }
    Ok(Pid::from_child(&command.spawn()?))
}
