//! What one side of a conversation is doing, as its helper sees it and tells the judge.

use super::platform;
use super::processes::Running;
use super::procfs;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;

/// What one thread is doing.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Wait {
    /// It runs, or only the machine holds it up.
    None,
    /// For stdin, however long that takes.
    Input,
    /// For stdin or a timer. Also whatever the system does not let us see.
    InputOrTimer,
    /// It sleeps.
    Timer,
    /// For another thread or process, for a signal, or for a runtime's next chore.
    Other,
}

/// What a whole run is doing.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Activity {
    Working,
    /// Asleep, and input would not wake it.
    Sleeping,
    /// Input would wake it, and so would a timer.
    Listening,
    /// Only input can wake it.
    Reading,
}

impl Activity {
    const ALL: [Self; 4] = [
        Self::Working,
        Self::Sleeping,
        Self::Listening,
        Self::Reading,
    ];

    fn of(threads: &[Wait]) -> Self {
        let reads = threads.contains(&Wait::Input);
        if threads.is_empty() || threads.contains(&Wait::None) {
            Self::Working
        } else if threads.contains(&Wait::InputOrTimer) || reads && threads.contains(&Wait::Timer) {
            Self::Listening
        } else if reads {
            Self::Reading
        } else {
            Self::Sleeping
        }
    }

    pub fn awaits_input(self) -> bool {
        !matches!(self, Self::Working | Self::Sleeping)
    }
}

/// The inodes of a run's stdin and stdout, by which they are known under any descriptor.
#[derive(Clone, Copy)]
pub struct PipeIds {
    pub stdin: u64,
    pub stdout: u64,
}

/// A socket between the judge and a helper, for one run. The helper sends a byte for each look at
/// the run, and ends the run when the judge closes it.
pub struct Link(UnixStream);

impl Link {
    pub fn new(socket: UnixStream) -> io::Result<Self> {
        socket.set_nonblocking(true)?;
        Ok(Self(socket))
    }

    /// Looks at the run, and tells the judge.
    pub fn report(&self, running: Running, pipes: PipeIds) -> Activity {
        let mut waits = Vec::new();
        for thread in running.pids().into_iter().flat_map(procfs::live_threads) {
            waits.push(if thread.is_awake {
                Wait::None
            } else {
                platform::wait_of(&thread.folder, pipes)
            });
        }
        let activity = Activity::of(&waits);
        // A report that finds no room is soon followed by another.
        let _ = (&self.0).write(&[activity as u8]);
        activity
    }

    /// The newest report, or None once the helper has closed its end. Older ones are dropped.
    pub fn latest(&self) -> Option<Activity> {
        let mut reports = [0; 4096];
        let length = (&self.0).read(&mut reports).ok()?;
        let newest = *reports[..length].last()?;
        Activity::ALL.into_iter().find(|it| *it as u8 == newest)
    }

    /// Whether the judge wants the run ended.
    pub fn is_closed(&self) -> bool {
        let read = (&self.0).read(&mut [0]);
        !read.is_err_and(|cause| cause.kind() == io::ErrorKind::WouldBlock)
    }
}

impl AsFd for Link {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_is_reading_only_if_no_other_thread_can_go_on() {
        for (other, activity) in [
            (Wait::Other, Activity::Reading),
            (Wait::Timer, Activity::Listening),
            (Wait::None, Activity::Working),
        ] {
            assert_eq!(Activity::of(&[Wait::Input, other]), activity);
        }
        assert_eq!(
            Activity::of(&[Wait::Other, Wait::Timer]),
            Activity::Sleeping
        );
    }
}
