//! Measuring, pausing and ending this process's descendants.

use super::procfs::{self, ProcessStatus, Usage};
use super::types::Exit;
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions};
use std::io;
use std::time::{Duration, Instant};

/// How long a pause waits for a thread that is held up in the kernel. Such a thread runs none of
/// the program's code before it stops.
const MAX_WAIT_FOR_PAUSE: Duration = Duration::from_millis(50);
/// How often a pause looks whether a process has stopped.
const PAUSE_TICK: Duration = Duration::from_micros(100);
/// How long killed processes get to end before the next generation is looked for.
const KILL_TICK: Duration = Duration::from_millis(1);
/// The unit of `ru_maxrss`.
const MAX_RSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };
/// As the `pid` of `wait4`.
const ANY_CHILD: i32 = -1;

/// Which processes belong to a run.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Extent {
    /// The program cannot start others.
    OneProcess,
    /// Everything below this process.
    Tree,
}

/// The processes of a run that is under way.
#[derive(Debug, Clone, Copy)]
pub struct Running {
    /// This process's child, not yet reaped.
    pub program: Pid,
    pub extent: Extent,
}

impl Running {
    /// Whether the program has ended. This does not reap it.
    pub fn has_ended(self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(process::waitid(WaitId::Pid(self.program), options)?.is_some())
    }

    pub fn usage(self) -> Usage {
        match self.extent {
            Extent::OneProcess => procfs::usage(self.program),
            Extent::Tree => usage_of_descendants(),
        }
    }

    pub fn pids(self) -> Vec<Pid> {
        match self.extent {
            Extent::OneProcess => vec![self.program],
            Extent::Tree => descendants().iter().map(|it| it.pid).collect(),
        }
    }

    pub fn is_asleep(self) -> bool {
        self.pids().into_iter().all(procfs::is_asleep)
    }

    /// Stops the run until the result is dropped. A tree is stopped a generation at a time, so that
    /// no parent starts or reaps a child meanwhile.
    pub fn pause(self) -> Pause {
        let mut pause = Pause {
            stopped: Vec::new(),
            deadline: Instant::now() + MAX_WAIT_FOR_PAUSE,
        };
        if self.extent == Extent::OneProcess {
            pause.stop(self.program);
            return pause;
        }
        let mut generation = procfs::children_of(&[process::getpid()]);
        while !generation.is_empty() {
            for &pid in &generation {
                pause.stop(pid);
            }
            generation = procfs::children_of(&generation);
        }
        pause
    }
}

/// Keeps processes stopped for as long as it lives.
pub struct Pause {
    /// Parents first. A process that had stopped itself is left out, and so stays stopped.
    stopped: Vec<Pid>,
    /// When to give up waiting for processes to stop.
    deadline: Instant,
}

impl Pause {
    fn stop(&mut self, pid: Pid) {
        if procfs::is_halted(pid) || process::kill_process(pid, Signal::STOP).is_err() {
            return;
        }
        self.stopped.push(pid);
        while !procfs::is_halted(pid) && Instant::now() < self.deadline {
            std::thread::sleep(PAUSE_TICK);
        }
    }
}

impl Drop for Pause {
    fn drop(&mut self) {
        for &pid in self.stopped.iter().rev() {
            let _ = process::kill_process(pid, Signal::CONT);
        }
    }
}

fn usage_of_descendants() -> Usage {
    let mut total = Usage::default();
    for process in descendants() {
        total.add(process.usage);
    }
    total
}

fn descendants() -> Vec<ProcessStatus> {
    let mut others = procfs::all();
    let mut found = Vec::new();
    let mut parents = vec![process::getpid()];
    while let Some(parent) = parents.pop() {
        for child in others.extract_if(.., |other| other.parent == Some(parent)) {
            parents.push(child.pid);
            found.push(child);
        }
    }
    found
}

/// Ends and reaps everything below this process, which is a subreaper. Only direct children are
/// signalled, a generation at a time: their numbers cannot be reused before they are reaped.
pub fn end_descendants() -> Usage {
    let mut total = Usage::default();
    // The wait fails once there is no child left.
    while let Ok(reaped) = wait4(ANY_CHILD, libc::WNOHANG) {
        if let Some((_, usage)) = reaped {
            total.add(usage);
            continue;
        }
        for child in procfs::children_of(&[process::getpid()]) {
            let _ = process::kill_process(child, Signal::KILL);
        }
        std::thread::sleep(KILL_TICK);
    }
    total
}

/// Waits for `child` to end.
pub fn reap(child: Pid) -> io::Result<(Exit, Usage)> {
    wait4(child.as_raw_pid(), 0)?.ok_or_else(|| io::ErrorKind::NotFound.into())
}

/// None if `options` say not to wait, and no child has ended yet.
fn wait4(pid: i32, options: i32) -> io::Result<Option<(Exit, Usage)>> {
    let mut status = 0;
    // SAFETY: rusage is plain integers, so all zeros are a valid one.
    let mut used: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals.
    match unsafe { libc::wait4(pid, &mut status, options, &mut used) } {
        ..0 => Err(io::Error::last_os_error()),
        0 => Ok(None),
        _ => Ok(Some((exit_of(status), final_usage(&used)))),
    }
}

fn exit_of(status: i32) -> Exit {
    if libc::WIFSIGNALED(status) {
        Exit::Signal(libc::WTERMSIG(status))
    } else {
        Exit::Code(libc::WEXITSTATUS(status))
    }
}

fn final_usage(used: &libc::rusage) -> Usage {
    Usage {
        cpu: duration_of(used.ru_utime) + duration_of(used.ru_stime),
        memory: used.ru_maxrss as u64 * MAX_RSS_UNIT,
        tasks: 0,
    }
}

fn duration_of(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}
