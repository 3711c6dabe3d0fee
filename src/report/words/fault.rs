//! Why a case failed, in one line.

use super::files::file_fault;
use super::in_words::InWords;
use crate::model::{ExpectedExit, Fault, Mismatch, RunFault, Stream, Token};
use crate::text::size;
use crate::units::Time;

/// Output past this size is worth a mention when the time runs out.
const MUCH_OUTPUT: u64 = 64 * 1024;

impl InWords for Fault {
    fn in_words(&self) -> String {
        match self {
            Self::Run(fault) => fault.in_words(),
            Self::Mismatch(mismatch) => mismatch.in_words(),
            Self::Stderr(mismatch) => format!("stderr, {}", mismatch.in_words()),
            Self::File { name, fault } => file_fault(name, fault),
            Self::Checker { verdict, message } if message.is_empty() => {
                format!("the checker says: {}", verdict.in_words())
            }
            Self::Checker { message, .. } => format!("the checker says: {message}"),
            Self::Test(fault) => fault.in_words(),
            Self::Memory(fault) => fault.in_words(),
            Self::Interactor { verdict, message } if message.is_empty() => {
                format!("the interactor says: {}", verdict.in_words())
            }
            Self::Interactor { message, .. } => format!("the interactor says: {message}"),
            Self::JudgeError(error) => error.to_string(),
            Self::Format1(sentence) => sentence.clone(),
        }
    }
}

impl InWords for RunFault {
    fn in_words(&self) -> String {
        match *self {
            Self::Memory { used, limit } => {
                format!(
                    "used {} of memory; the limit is {}",
                    size(used),
                    size(limit)
                )
            }
            Self::OutOfMemory { limit } => format!(
                "ran out of memory: it asked for more than fits in the limit of {}",
                size(limit)
            ),
            Self::TooLargeToLoad { size: bytes, limit } => format!(
                "could not be loaded: its global variables take {}, and the limit is {}",
                size(bytes),
                size(limit)
            ),
            Self::Output {
                stream: Stream::Files,
                limit,
            } => {
                format!("wrote more than the limit of {} to its files", size(limit))
            }
            Self::Output { stream, limit } => {
                let place = if stream == Stream::Stderr {
                    " to stderr"
                } else {
                    ""
                };
                format!("printed more than the limit of {}{place}", size(limit))
            }
            Self::Scratch { limit } => {
                format!("wrote too many files, or more than {} of them", size(limit))
            }
            Self::CpuTime {
                used,
                limit,
                was_stopped,
                printed,
            } => {
                let verb = if was_stopped { "stopped after" } else { "used" };
                let mut words = format!(
                    "{verb} {} of CPU time; the limit is {}",
                    Time(used),
                    Time(limit)
                );
                if printed > MUCH_OUTPUT {
                    words += &format!(". It had printed {}", size(printed));
                }
                words
            }
            Self::WallTime { used, limit, cpu } => format!(
                "stopped after {} of wall time; the wall limit is {}. \
                 It used {} of CPU, so it slept or waited",
                Time(used),
                Time(limit),
                Time(cpu)
            ),
            Self::Deadlock => {
                "deadlock: the program and the interactor both waited to read, so it was stopped"
                    .into()
            }
            Self::Tasks { limit } => format!("started more than {limit} threads or processes"),
            Self::ExitCode(code) => {
                format!("ended with exit code {code}; a program that succeeds must end with 0")
            }
            Self::WrongExitCode { expected, got } => {
                format!(
                    "ended with exit code {got}; expected {}",
                    expected.in_words()
                )
            }
            Self::Uncaught { expected } => format!(
                "crashed with an uncaught exception; expected the program to handle the error \
                 and end with {}",
                expected.in_words()
            ),
            Self::Signal(signal) => match meaning_of(signal) {
                Some(meaning) => meaning.into(),
                None => format!("ended by signal {signal}"),
            },
        }
    }
}

fn meaning_of(signal: i32) -> Option<&'static str> {
    Some(match signal {
        libc::SIGSEGV => {
            "segmentation fault (SIGSEGV): an index out of range, a bad pointer or endless \
             recursion"
        }
        libc::SIGABRT => {
            "aborted (SIGABRT): a failed assertion, an uncaught exception or damaged memory"
        }
        libc::SIGFPE => "arithmetic error (SIGFPE): usually a division by zero",
        libc::SIGILL => {
            "illegal instruction (SIGILL): often a function that ends without returning its value"
        }
        libc::SIGTRAP => "trap (SIGTRAP): the program reached code that should be unreachable",
        libc::SIGBUS => "bus error (SIGBUS): a bad memory access",
        libc::SIGKILL => "killed (SIGKILL)",
        libc::SIGSYS => "forbidden system call (SIGSYS)",
        _ => return None,
    })
}

impl InWords for ExpectedExit {
    fn in_words(&self) -> String {
        match self {
            Self::Code(code) => format!("exit code {code}"),
            Self::NonZero => "an exit code other than 0".into(),
        }
    }
}

impl InWords for Mismatch {
    fn in_words(&self) -> String {
        if let Token::Phrase(_) | Token::Pattern(_) = self.expected {
            let place = match (self.line, self.column) {
                (1, 1) => String::new(),
                (line, column) => format!(" from line {line}, column {column} on"),
            };
            let sought = self.expected.in_words();
            return format!("looked for {sought}{place}, and did not find it");
        }
        format!(
            "line {}, column {}: expected {}, got {}",
            self.line,
            self.column,
            self.expected.in_words(),
            self.got.in_words()
        )
    }
}

impl InWords for Token {
    fn in_words(&self) -> String {
        match self {
            Self::Word(text) | Self::Phrase(text) => format!("\"{text}\""),
            Self::Pattern(pattern) => format!("the pattern /{pattern}/"),
            Self::NoMoreNumbers => "no more numbers".into(),
            Self::Space => "a space".into(),
            Self::Tab => "a tab".into(),
            Self::VerticalTab => "a vertical tab".into(),
            Self::FormFeed => "a form feed".into(),
            Self::CarriageReturn => "a carriage return (CR)".into(),
            Self::EndOfLine => "the end of the line".into(),
            Self::EndOfText => "nothing more".into(),
        }
    }
}
