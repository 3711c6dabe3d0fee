//! The process that starts each run and holds it to its limits.

use super::platform::{self, Confinement};
use super::processes::{self, Extent, Running, Usage};
use super::scratch::{Meter, PolledCap};
use super::wire::{self, Reply, Step};
use super::{MAX_TASKS, Outcome, Request, Setup, Stop, spawn};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions};
use std::fs::File;
use std::io::Read;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::{Duration, Instant};

/// Memory fills at a few GiB a second, so this bounds the overshoot to tens of MiB.
const TICK: Duration = Duration::from_millis(5);
/// Finding a tree of processes means reading all of /proc.
const TREE_TICK: Duration = Duration::from_millis(25);

struct Helper<'a> {
    socket: &'a UnixStream,
    keeper: &'a UnixStream,
    setup: &'a Setup,
    scratch: &'a Path,
    child_ended: UnixStream,
    confinement: Option<Confinement>,
    core: Option<usize>,
}

pub fn serve(socket: &UnixStream, keeper: &UnixStream, setup: &Setup, scratch: &Path) -> Reply<()> {
    platform::become_helper(setup)?;
    std::env::set_current_dir(scratch).step("enter the scratch folder")?;
    let (child_ended, on_signal) = UnixStream::pair().step("make a socket pair")?;
    child_ended
        .set_nonblocking(true)
        .step("make a socket pair")?;
    signal_hook::low_level::pipe::register(libc::SIGCHLD, on_signal).step("watch for SIGCHLD")?;
    let confinement = setup
        .protection
        .confined
        .then(|| Confinement::install(setup))
        .transpose()?;
    let mut helper = Helper {
        socket,
        keeper,
        setup,
        scratch,
        child_ended,
        confinement,
        core: None,
    };

    let folder = File::open(scratch).step("open the scratch folder")?;
    wire::send(socket, &Reply::Ok(scratch), &[folder.as_fd()]).step("answer the judge")?;
    while let Ok((request, streams)) = wire::receive(socket) {
        let streams = <[OwnedFd; 3]>::try_from(streams)
            .map_err(|_| "receive the streams: too many open files")?;
        wire::send(socket, &helper.run(&request, &streams), &[]).step("answer the judge")?;
    }
    Ok(())
}

impl Helper<'_> {
    fn has_tree(&self) -> bool {
        self.setup.allow_processes || self.confinement.is_none()
    }

    fn run(&mut self, request: &Request, streams: &[OwnedFd; 3]) -> Reply<Outcome> {
        if std::mem::replace(&mut self.core, request.core) != request.core {
            let _ = platform::stay_on(request.core.as_slice());
        }
        let launch = spawn::Launch {
            request,
            setup: self.setup,
            scratch: self.scratch,
            streams,
        };
        let started = Instant::now();
        let child = spawn::patiently(|| match &mut self.confinement {
            Some(confinement) => confinement.spawn(&launch),
            None => launch.unconfined(),
        })
        .map_err(|cause| cause.to_string())?;
        let watched = self.watch(child, request, streams, started);
        let wall = started.elapsed();
        // The child is not yet reaped, so its number still cannot belong to anyone else.
        if self.confinement.is_none() {
            let _ = process::kill_process_group(child, Signal::KILL);
        }
        let _ = process::kill_process(child, Signal::KILL);
        let (exit, mut usage) = processes::reap(child).step("wait for the program")?;
        if self.has_tree() {
            usage.add(processes::end_descendants());
        }
        let (stop, seen) = watched?;
        Ok(Outcome {
            exit,
            stop,
            wall,
            cpu: usage.cpu.max(seen.cpu),
            memory: usage.memory.max(seen.memory),
        })
    }

    /// Waits until the child ends or passes a limit, and gives the last usage seen.
    fn watch(
        &self,
        child: Pid,
        request: &Request,
        streams: &[OwnedFd; 3],
        started: Instant,
    ) -> Reply<(Option<Stop>, Usage)> {
        let tick = if self.has_tree() { TREE_TICK } else { TICK };
        let (mut due, mut usage) = (started + tick, Usage::default());
        let extent = if self.has_tree() {
            Extent::Tree
        } else {
            Extent::OneProcess
        };
        let meter = Meter {
            scratch: self.scratch,
            setup: self.setup,
        };
        let mut scratch_cap = PolledCap::new(
            meter,
            self.keeper,
            Running {
                program: child,
                extent,
            },
        );
        loop {
            let timeout = Timespec::try_from(due.saturating_duration_since(Instant::now()))
                .unwrap_or_default();
            let mut events = [
                PollFd::new(self.socket, PollFlags::IN),
                PollFd::new(&self.child_ended, PollFlags::IN),
            ];
            let _ = poll(&mut events, Some(&timeout));
            if !events[0].revents().is_empty() {
                return Err("the judge has gone".into());
            }
            let _ = (&self.child_ended).read(&mut [0; 64]);
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
            if process::waitid(WaitId::Pid(child), options)
                .step("wait for the program")?
                .is_some()
            {
                return Ok((None, usage));
            }
            if Instant::now() < due {
                continue;
            }
            usage = if self.has_tree() {
                processes::tree_usage()
            } else {
                processes::usage(child)
            };
            let too_long = |stream| {
                rustix::fs::fstat(stream).is_ok_and(|stat| stat.st_size as u64 > request.output)
            };
            let limits = [
                (Stop::Memory, usage.memory > request.memory),
                (Stop::Output, streams[1..].iter().any(too_long)),
                (Stop::Tasks, usage.tasks > MAX_TASKS),
                (Stop::Cpu, usage.cpu > request.cpu),
                (Stop::Wall, started.elapsed() > request.wall),
                (
                    Stop::Scratch,
                    !self.setup.protection.namespaces && scratch_cap.is_passed()?,
                ),
            ];
            if let Some((stop, _)) = limits.into_iter().find(|(_, passed)| *passed) {
                return Ok((Some(stop), usage));
            }
            due = Instant::now() + tick;
        }
    }
}
