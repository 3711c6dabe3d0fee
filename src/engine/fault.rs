//! Names what went wrong in a run, with the figure that decided.

use super::sandboxes::PROGRAM_SCRATCH;
use crate::model::{Limits, Verdict};
use crate::sandbox::{Exit, MAX_TASKS, Outcome, Stop};
use crate::text::size;
use crate::units::Time;

/// A limit outranks the crash that it caused: memory, then output, then time, then the exit.
pub fn find(
    outcome: &Outcome,
    limits: Limits,
    stdout: u64,
    stderr: u64,
    out_of_memory: bool,
) -> Option<(Verdict, String)> {
    let stopped = |stop| outcome.stop == Some(stop);
    let memory_limit = size(limits.memory);
    Some(if outcome.memory > limits.memory {
        (
            Verdict::Mle,
            format!(
                "used {} of memory; the limit is {memory_limit}",
                size(outcome.memory)
            ),
        )
    } else if out_of_memory && outcome.stop.is_none() && outcome.exit != Exit::Code(0) {
        (
            Verdict::Mle,
            format!(
                "ran out of memory: it asked for more than fits in the limit of {memory_limit}"
            ),
        )
    } else if stdout.max(stderr) > limits.output {
        let stream = if stdout > limits.output {
            ""
        } else {
            " to stderr"
        };
        (
            Verdict::Ole,
            format!(
                "printed more than the limit of {}{stream}",
                size(limits.output)
            ),
        )
    } else if stopped(Stop::Scratch) {
        (
            Verdict::Ole,
            format!(
                "wrote too many files, or more than {} of them",
                size(PROGRAM_SCRATCH)
            ),
        )
    } else if outcome.cpu > limits.cpu {
        let printed = if stdout > 64 * 1024 {
            format!(". It had printed {}", size(stdout))
        } else {
            String::new()
        };
        let verb = if stopped(Stop::Cpu) {
            "stopped after"
        } else {
            "used"
        };
        (
            Verdict::Tle,
            format!(
                "{verb} {} of CPU time; the limit is {}{printed}",
                Time(outcome.cpu),
                Time(limits.cpu)
            ),
        )
    } else if stopped(Stop::Wall) {
        let (wall, limit, cpu) = (Time(outcome.wall), Time(limits.wall()), Time(outcome.cpu));
        (
            Verdict::Tle,
            format!(
                "stopped after {wall} of wall time; the wall limit is {limit}. It used {cpu} of CPU, so it slept or waited"
            ),
        )
    } else if stopped(Stop::Tasks) {
        (
            Verdict::Re,
            format!("started more than {MAX_TASKS} threads or processes"),
        )
    } else {
        match outcome.exit {
            Exit::Code(0) => return None,
            Exit::Code(code) => (
                Verdict::Re,
                format!("ended with exit code {code}; a program that succeeds must end with 0"),
            ),
            Exit::Signal(signal) => (Verdict::Re, in_words(signal)),
        }
    })
}

fn in_words(signal: i32) -> String {
    match signal {
        libc::SIGSEGV => "segmentation fault (SIGSEGV): an index out of range, a bad pointer or endless recursion",
        libc::SIGABRT => "aborted (SIGABRT): a failed assertion, an uncaught exception or damaged memory",
        libc::SIGFPE => "arithmetic error (SIGFPE): usually a division by zero",
        libc::SIGILL => "illegal instruction (SIGILL): often a function that ends without returning its value",
        libc::SIGTRAP => "trap (SIGTRAP): the program reached code that should be unreachable",
        libc::SIGBUS => "bus error (SIGBUS): a bad memory access",
        libc::SIGKILL => "killed (SIGKILL)",
        libc::SIGSYS => "forbidden system call (SIGSYS)",
        _ => return format!("ended by signal {signal}"),
    }
    .into()
}
