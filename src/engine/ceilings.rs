//! Hard limits that the judge inherited and that are lower than a program is promised. A failure
//! that one of them may have caused is the machine's, and any other is still the program's.

use crate::error::{Error, error};
use crate::model::{Limits, MIB};
use crate::sandbox::{Exit, HardLimits, MAX_OPEN_FILES, MAX_TASKS, Outcome, Request};
use crate::text;
use serde::Serialize;
use std::fmt;
use std::time::Duration;

/// How runtimes and compilers say that they were refused memory or a thread, in lower case.
const REFUSALS: [&str; 5] = [
    "memory",
    "alloc",
    "thread",
    "temporarily unavailable",
    "failed to map",
];
/// The kernel counts CPU time in ticks, so it may end a program this much early.
const CPU_SLACK: Duration = Duration::from_millis(100);

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub enum Ceiling {
    StackBytes(u64),
    AddressSpaceBytes(u64),
    DataBytes(u64),
    FileBytes(u64),
    CpuSeconds(u64),
    OpenFiles(u64),
    Processes(u64),
}

/// What a run showed.
pub struct Symptoms<'a> {
    pub request: &'a Request,
    pub outcome: Outcome,
    /// As much of it as can tell of a refusal.
    pub stderr: &'a str,
    /// Whether it wrote nothing at all there.
    pub is_silent: bool,
    /// Of its streams and the files that it left.
    pub largest_file: u64,
    /// Whether its source speaks of threads.
    pub may_start_threads: bool,
}

/// How far a ceiling explains a run.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub enum Blame {
    Not,
    /// The program ended well, but may have been refused something and gone on without it.
    IfOutputIsWrong,
    Likely,
}

impl Ceiling {
    /// Those of `hard` that some program may need more than.
    pub fn all_in(hard: HardLimits) -> Vec<Self> {
        // The user's other processes count too.
        let few_processes = hard.processes.filter(|most| *most < 2 * MAX_TASKS);
        let few_files = hard.open_files.filter(|most| *most < MAX_OPEN_FILES);
        let ceilings = [
            hard.stack_bytes.map(Self::StackBytes),
            hard.address_space_bytes.map(Self::AddressSpaceBytes),
            hard.data_bytes.map(Self::DataBytes),
            hard.file_bytes.map(Self::FileBytes),
            hard.cpu_seconds.map(Self::CpuSeconds),
            few_files.map(Self::OpenFiles),
            few_processes.map(Self::Processes),
        ];
        ceilings.into_iter().flatten().collect()
    }

    /// Whether an ordinary program can meet it while it keeps within `limits`.
    pub fn is_low_for(self, limits: Limits) -> bool {
        match self {
            Self::StackBytes(most) => most < limits.memory,
            Self::FileBytes(most) => most <= limits.output.max(128 * MIB),
            // The judge's own time counts against it as well.
            Self::CpuSeconds(_) => true,
            // Runtimes and threads reserve far more than they use.
            Self::AddressSpaceBytes(_) | Self::DataBytes(_) => true,
            Self::OpenFiles(_) | Self::Processes(_) => true,
        }
    }

    pub fn blame(self, run: &Symptoms) -> Blame {
        let is_likely = match self {
            Self::StackBytes(most) => {
                (most < run.request.stack && run.may_be_stack_overflow())
                    || run.failed_saying(&["not allowed to raise maximum limit"])
            }
            Self::AddressSpaceBytes(_) | Self::DataBytes(_) => {
                run.may_be_unchecked_refusal() || run.failed_saying(&REFUSALS)
            }
            // The limit on output is the program's own to pass, where that comes first.
            Self::FileBytes(most) => {
                (run.largest_file >= most && run.largest_file <= run.request.output)
                    || run.failed_saying(&["file too large", "file size limit"])
            }
            Self::CpuSeconds(most) => {
                run.ended_by(&[libc::SIGKILL, libc::SIGXCPU])
                    && run.outcome.cpu + CPU_SLACK >= Duration::from_secs(most)
            }
            Self::OpenFiles(_) => {
                run.may_be_unchecked_refusal() || run.failed_saying(&["too many open files"])
            }
            Self::Processes(_) => {
                (run.may_start_threads && run.may_be_unchecked_refusal())
                    || run.failed_saying(&["thread", "temporarily unavailable"])
            }
        };
        if is_likely {
            Blame::Likely
        } else if run.outcome.exit == Exit::Code(0) && self.may_refuse_quietly(run) {
            Blame::IfOutputIsWrong
        } else {
            Blame::Not
        }
    }

    fn may_refuse_quietly(self, run: &Symptoms) -> bool {
        match self {
            Self::AddressSpaceBytes(most) | Self::DataBytes(most) => {
                run.may_start_threads || most < run.request.memory.saturating_mul(2)
            }
            Self::Processes(_) => run.may_start_threads,
            _ => false,
        }
    }

    pub fn error(self) -> Error {
        error!(
            "the judge was started with {self}, and that may have failed this run; \
             lift the hard limit, or use another machine"
        )
    }
}

impl fmt::Display for Ceiling {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (amount, what, flag) = match *self {
            Self::StackBytes(most) => (text::size(most), "of stack", 's'),
            Self::AddressSpaceBytes(most) => (text::size(most), "of address space", 'v'),
            Self::DataBytes(most) => (text::size(most), "of data memory", 'd'),
            Self::FileBytes(most) => (text::size(most), "on file size", 'f'),
            Self::CpuSeconds(most) => (format!("{most} s"), "of CPU time", 't'),
            Self::OpenFiles(most) => (most.to_string(), "open files", 'n'),
            Self::Processes(most) => (most.to_string(), "processes", 'u'),
        };
        write!(f, "a limit of {amount} {what} (ulimit -{flag})")
    }
}

impl Symptoms<'_> {
    /// The worst that any of `ceilings` may have done to this run.
    pub fn likeliest_of(&self, ceilings: &[Ceiling]) -> Option<(Ceiling, Blame)> {
        [Blame::Likely, Blame::IfOutputIsWrong]
            .into_iter()
            .find_map(|blame| {
                let ceiling = ceilings.iter().find(|it| it.blame(self) == blame)?;
                Some((*ceiling, blame))
            })
    }

    fn failed_by_itself(&self) -> bool {
        self.outcome.stop.is_none() && self.outcome.exit != Exit::Code(0)
    }

    fn ended_by(&self, signals: &[i32]) -> bool {
        let mut exits = signals.iter().map(|signal| Exit::Signal(*signal));
        self.failed_by_itself() && exits.any(|exit| exit == self.outcome.exit)
    }

    fn failed_saying(&self, phrases: &[&str]) -> bool {
        let said = self.stderr.to_lowercase();
        self.failed_by_itself() && phrases.iter().any(|phrase| said.contains(phrase))
    }

    /// From outside, it looks like any bad pointer.
    fn may_be_stack_overflow(&self) -> bool {
        self.ended_by(&[libc::SIGSEGV, libc::SIGBUS])
            || self.failed_saying(&["overflowed its stack", "segmentation fault"])
    }

    /// A program that is refused something uses a null pointer, fails an assertion or gives up.
    fn may_be_unchecked_refusal(&self) -> bool {
        let gave_up_silently = matches!(self.outcome.exit, Exit::Code(1..)) && self.is_silent;
        gave_up_silently || self.ended_by(&[libc::SIGSEGV, libc::SIGBUS, libc::SIGABRT])
    }
}
