//! Measuring and ending this process's descendants. Without /proc, only final usage is known.

use super::Exit;
use rustix::process::{self, Pid, Signal};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, io};

/// How long a pause waits for a thread that is held up in the kernel. Such a thread runs none of
/// the program's code before it stops.
const MAX_WAIT_FOR_PAUSE: Duration = Duration::from_millis(50);
const PAUSE_TICK: Duration = Duration::from_micros(100);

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
        let mut generation = children_of(&[process::getpid()]);
        while !generation.is_empty() {
            for &pid in &generation {
                pause.stop(pid);
            }
            generation = children_of(&generation);
        }
        pause
    }
}

/// Keeps processes stopped for as long as it lives.
pub struct Pause {
    /// Parents first. A process that had stopped itself is left out, and so stays stopped.
    stopped: Vec<Pid>,
    deadline: Instant,
}

impl Pause {
    fn stop(&mut self, pid: Pid) {
        if is_halted(pid) || process::kill_process(pid, Signal::STOP).is_err() {
            return;
        }
        self.stopped.push(pid);
        while !is_halted(pid) && Instant::now() < self.deadline {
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

/// Whether every thread of a process is stopped or has ended.
fn is_halted(pid: Pid) -> bool {
    let Ok(threads) = fs::read_dir(format!("/proc/{}/task", pid.as_raw_pid())) else {
        return true;
    };
    threads
        .flatten()
        .all(|thread| read_stat(&thread.path()).is_none_or(|status| status.is_halted))
}

fn children_of(parents: &[Pid]) -> Vec<Pid> {
    let mut children = Vec::new();
    for other in all() {
        if parents
            .iter()
            .any(|parent| parent.as_raw_pid() == other.parent)
        {
            children.extend(Pid::from_raw(other.pid));
        }
    }
    children
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    /// Of the largest process: a sum would count shared pages twice.
    pub memory: u64,
    pub tasks: u64,
}

impl Usage {
    pub fn add(&mut self, other: Self) {
        *self = Self {
            cpu: self.cpu + other.cpu,
            memory: self.memory.max(other.memory),
            tasks: self.tasks + other.tasks,
        };
    }
}

struct Status {
    pid: i32,
    parent: i32,
    is_halted: bool,
    usage: Usage,
}

fn read_stat(folder: &Path) -> Option<Status> {
    let line = fs::read(folder.join("stat")).ok()?;
    // The name before the last bracket is the program's own choice.
    let line = String::from_utf8_lossy(&line);
    let fields: Vec<&str> = line.rsplit_once(") ")?.1.split(' ').collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    let ticks = field(14)? + field(15)? + field(16)? + field(17)?;
    let usage = Usage {
        cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
        memory: field(24)? * rustix::param::page_size() as u64,
        tasks: field(20)?,
    };
    Some(Status {
        pid: line.split(' ').next()?.parse().ok()?,
        parent: field(4)? as i32,
        is_halted: matches!(*fields.first()?, "T" | "t" | "Z" | "X"),
        usage,
    })
}

fn status(folder: &Path) -> Option<Status> {
    let mut status = read_stat(folder)?;
    // Once the main thread has ended, only the others show the memory.
    if status.usage.memory == 0 && status.usage.tasks > 1 {
        let threads = fs::read_dir(folder.join("task")).ok()?.flatten();
        let mut sizes = threads.filter_map(|thread| Some(read_stat(&thread.path())?.usage.memory));
        status.usage.memory = sizes.find(|size| *size > 0).unwrap_or(0);
    }
    Some(status)
}

fn all() -> Vec<Status> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let numbered = entries.filter(|entry| entry.file_name().as_encoded_bytes()[0].is_ascii_digit());
    numbered.filter_map(|entry| status(&entry.path())).collect()
}

pub fn usage(pid: Pid) -> Usage {
    status(Path::new(&format!("/proc/{}", pid.as_raw_pid())))
        .map(|status| status.usage)
        .unwrap_or_default()
}

pub fn tree_usage() -> Usage {
    let (mut others, mut total) = (all(), Usage::default());
    let mut parents = vec![process::getpid().as_raw_pid()];
    while let Some(parent) = parents.pop() {
        for child in others.extract_if(.., |other| other.parent == parent) {
            total.add(child.usage);
            parents.push(child.pid);
        }
    }
    total
}

/// Ends and reaps everything below this process, which is a subreaper. Only direct children are
/// signalled, a generation at a time: their numbers cannot be reused before they are reaped.
pub fn end_descendants() -> Usage {
    let (me, mut total) = (process::getpid().as_raw_pid(), Usage::default());
    loop {
        match wait4(-1, libc::WNOHANG) {
            Ok(Some((_, usage))) => total.add(usage),
            Ok(None) => {
                for child in all()
                    .iter()
                    .filter(|other| other.parent == me)
                    .filter_map(|child| Pid::from_raw(child.pid))
                {
                    let _ = process::kill_process(child, Signal::KILL);
                }
                std::thread::sleep(Duration::from_millis(1));
            }
            Err(_) => return total,
        }
    }
}

pub fn reap(child: Pid) -> io::Result<(Exit, Usage)> {
    wait4(child.as_raw_pid(), 0)?.ok_or_else(|| io::ErrorKind::NotFound.into())
}

fn wait4(pid: i32, options: i32) -> io::Result<Option<(Exit, Usage)>> {
    let mut status = 0;
    // SAFETY: rusage is plain integers, and both pointers are to live locals.
    let (reaped, used) = unsafe {
        let mut used: libc::rusage = std::mem::zeroed();
        (libc::wait4(pid, &mut status, options, &mut used), used)
    };
    match reaped {
        ..0 => return Err(io::Error::last_os_error()),
        0 => return Ok(None),
        _ => {}
    }
    let time = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let exit = if libc::WIFSIGNALED(status) {
        Exit::Signal(libc::WTERMSIG(status))
    } else {
        Exit::Code(libc::WEXITSTATUS(status))
    };
    Ok(Some((
        exit,
        Usage {
            cpu: time(used.ru_utime) + time(used.ru_stime),
            memory: used.ru_maxrss as u64 * unit,
            tasks: 0,
        },
    )))
}
