//! What a sleeping thread waits for, from the system call that /proc shows it in.

use crate::sandbox::activity::{PipeIds, Wait};
use libc::c_long;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

/// The older spellings that x86-64 keeps. Elsewhere they are numbers that no call has.
mod legacy {
    #[cfg(target_arch = "x86_64")]
    pub use libc::{SYS_epoll_wait as EPOLL_WAIT, SYS_poll as POLL, SYS_select as SELECT};
    #[cfg(not(target_arch = "x86_64"))]
    pub const EPOLL_WAIT: libc::c_long = -2;
    #[cfg(not(target_arch = "x86_64"))]
    pub const POLL: libc::c_long = -3;
    #[cfg(not(target_arch = "x86_64"))]
    pub const SELECT: libc::c_long = -4;
}

/// How the names begin of the threads that a JVM wakes by a timer, whatever its program does. With
/// any other such thread, a deadlock is only found at the wall limit.
const CHORE_THREADS: [&str; 9] = [
    "VM Thread",
    "VM Periodic",
    "C1 Compiler",
    "C2 Compiler",
    "Sweeper thread",
    "Service Thread",
    "Monitor Deflati",
    "Common-Cleaner",
    "G1 ",
];

/// `thread` is its folder in /proc.
pub fn wait_of(thread: &Path, pipes: PipeIds) -> Wait {
    let line = match fs::read_to_string(thread.join("syscall")) {
        Ok(line) => line,
        Err(_) if thread.exists() => return Wait::InputOrTimer,
        Err(_) => return Wait::None,
    };
    if line.starts_with("running") {
        return Wait::None;
    }
    let Some((call, [first, second, third, fourth, fifth])) = parse(&line) else {
        return Wait::Other;
    };
    match call {
        libc::SYS_read | libc::SYS_readv if is_pipe(thread, first, pipes.stdin) => Wait::Input,
        // The judge takes all that is written, as soon as it gets a core.
        libc::SYS_write | libc::SYS_writev if is_pipe(thread, first, pipes.stdout) => Wait::None,
        libc::SYS_nanosleep | libc::SYS_clock_nanosleep => Wait::Timer,
        libc::SYS_futex if fourth != 0 && !does_chores(thread) => Wait::Timer,
        libc::SYS_epoll_pwait | legacy::EPOLL_WAIT => {
            polling(watches(thread, first, pipes.stdin), fourth as i32 >= 0)
        }
        // These keep their descriptors in the program's memory, so any is taken for stdin.
        legacy::POLL => polling(second != 0, third as i32 >= 0),
        libc::SYS_ppoll => polling(second != 0, third != 0),
        libc::SYS_pselect6 | legacy::SELECT => polling(first != 0, fifth != 0),
        _ => Wait::Other,
    }
}

/// The call's number and its first arguments. None for a thread that is stopped outside any call.
fn parse(line: &str) -> Option<(c_long, [u64; 5])> {
    let mut words = line.split_whitespace();
    let call = words.next()?.parse().ok()?;
    let mut arguments = [0; 5];
    for argument in &mut arguments {
        *argument = u64::from_str_radix(words.next()?.strip_prefix("0x")?, 16).ok()?;
    }
    Some((call, arguments))
}

fn polling(watches_stdin: bool, has_timeout: bool) -> Wait {
    match (watches_stdin, has_timeout) {
        (true, false) => Wait::Input,
        (true, true) => Wait::InputOrTimer,
        (false, true) => Wait::Timer,
        (false, false) => Wait::Other,
    }
}

fn does_chores(thread: &Path) -> bool {
    let name = fs::read_to_string(thread.join("comm")).unwrap_or_default();
    CHORE_THREADS.iter().any(|start| name.starts_with(start))
}

fn is_pipe(thread: &Path, fd: u64, inode: u64) -> bool {
    fs::metadata(thread.join(format!("fd/{fd}"))).is_ok_and(|file| file.ino() == inode)
}

/// Whether the epoll descriptor `fd` has the pipe in its list.
fn watches(thread: &Path, fd: u64, inode: u64) -> bool {
    let list = fs::read_to_string(thread.join(format!("fdinfo/{fd}")));
    list.is_ok_and(|list| list.contains(&format!(" ino:{inode:x} ")))
}
