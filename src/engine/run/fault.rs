//! Names what went wrong in a run, with the figure that decided.

use crate::model::{ExpectedExit, Limits, RunFault, Stream};
use crate::sandbox::{Exit, MAX_TASKS, Outcome, Stop};

/// What is known of a run that has ended.
pub struct Ending {
    pub outcome: Outcome,
    pub stdout_bytes: u64,
    pub stderr_bytes: u64,
    /// Of the files that the case expects.
    pub file_bytes: u64,
    pub expected_exit_code: ExpectedExit,
    /// Whether the exit code is the runtime's, for an exception that nothing caught.
    pub is_uncaught: bool,
    /// Whether stderr holds the words of the language's runtime for this.
    pub says_out_of_memory: bool,
    /// The size of its global variables, where the system refused to load that much.
    pub refused_bytes: Option<u64>,
}

impl Ending {
    /// A limit outranks the crash that it caused: memory, then output, then time, then the exit.
    pub fn fault(&self, limits: Limits, scratch_limit: u64) -> Option<RunFault> {
        self.memory_fault(limits.memory)
            .or(self.output_fault(limits.output, scratch_limit))
            .or(self.time_fault(limits))
            .or(self.exit_fault())
    }

    fn memory_fault(&self, limit: u64) -> Option<RunFault> {
        let Outcome {
            memory, stop, exit, ..
        } = self.outcome;
        if memory > limit {
            return Some(RunFault::Memory {
                used: memory,
                limit,
            });
        }
        if let Some(size) = self.refused_bytes.filter(|size| *size > limit) {
            return Some(RunFault::TooLargeToLoad { size, limit });
        }
        let crashed = stop.is_none() && exit != Exit::Code(0);
        (crashed && self.says_out_of_memory).then_some(RunFault::OutOfMemory { limit })
    }

    fn output_fault(&self, limit: u64, scratch_limit: u64) -> Option<RunFault> {
        if self.stdout_bytes > limit {
            Some(RunFault::Output {
                stream: Stream::Stdout,
                limit,
            })
        } else if self.stderr_bytes > limit {
            Some(RunFault::Output {
                stream: Stream::Stderr,
                limit,
            })
        } else if self.file_bytes > limit {
            Some(RunFault::Output {
                stream: Stream::Files,
                limit,
            })
        } else if self.outcome.stop == Some(Stop::Scratch) {
            Some(RunFault::Scratch {
                limit: scratch_limit,
            })
        } else {
            None
        }
    }

    fn time_fault(&self, limits: Limits) -> Option<RunFault> {
        let Outcome {
            cpu,
            own_time,
            stop,
            ..
        } = self.outcome;
        if cpu > limits.cpu {
            Some(RunFault::CpuTime {
                used: cpu,
                limit: limits.cpu,
                was_stopped: stop == Some(Stop::Cpu),
                printed: self.stdout_bytes,
            })
        } else if stop == Some(Stop::Wall) {
            Some(RunFault::WallTime {
                used: own_time,
                limit: limits.wall(),
                cpu,
            })
        } else {
            (stop == Some(Stop::Deadlock)).then_some(RunFault::Deadlock)
        }
    }

    fn exit_fault(&self) -> Option<RunFault> {
        if self.outcome.stop == Some(Stop::Tasks) {
            return Some(RunFault::Tasks { limit: MAX_TASKS });
        }
        let expected = self.expected_exit_code;
        match self.outcome.exit {
            Exit::Code(_) if expected.is_failure() && self.is_uncaught => {
                Some(RunFault::Uncaught { expected })
            }
            Exit::Code(got) if expected.allows(got) => None,
            Exit::Code(got) if !expected.is_failure() => Some(RunFault::ExitCode(got)),
            Exit::Code(got) => Some(RunFault::WrongExitCode { expected, got }),
            Exit::Signal(signal) => Some(RunFault::Signal(signal)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Verdict;
    use std::time::Duration;

    fn verdict(ending: &Ending) -> Option<Verdict> {
        ending.fault(Limits::default(), 0).map(RunFault::verdict)
    }

    #[test]
    fn memory_outranks_output_which_outranks_time_and_then_the_exit() {
        let limits = Limits::default();
        let mut ending = Ending {
            outcome: Outcome {
                exit: Exit::Code(0),
                stop: None,
                cpu: limits.cpu,
                wall: limits.cpu,
                own_time: limits.cpu,
                memory: limits.memory,
            },
            stdout_bytes: limits.output,
            stderr_bytes: 0,
            file_bytes: 0,
            expected_exit_code: ExpectedExit::SUCCESS,
            is_uncaught: false,
            says_out_of_memory: false,
            refused_bytes: None,
        };
        assert_eq!(verdict(&ending), None, "reaching a limit is not passing it");
        ending.outcome.exit = Exit::Signal(libc::SIGKILL);
        assert_eq!(verdict(&ending), Some(Verdict::Re));
        ending.outcome.cpu += Duration::from_millis(1);
        assert_eq!(verdict(&ending), Some(Verdict::Tle));
        ending.stdout_bytes += 1;
        assert_eq!(verdict(&ending), Some(Verdict::Ole));
        ending.says_out_of_memory = true;
        assert_eq!(verdict(&ending), Some(Verdict::Mle));
    }
}
