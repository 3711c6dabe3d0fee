//! Running a program once, and again alone where the machine's load may have decided.

use super::sandboxes::Kind;
use super::{Engine, Program, fault, stream};
use crate::cancel::Cancel;
use crate::error::{IoContext, Result, bail};
use crate::language::{self, Language};
use crate::model::{Excerpt, Limits, MIB, RunFault, Verdict};
use crate::problem::{Problem, Settings};
use crate::report::words::InWords;
use crate::sandbox::{Exit, Finished, Outcome, Request, Stop};
use std::fs::File;
use std::sync::PoisonError;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// A program may run this far past its CPU limit, so that a near miss can be told from a loop.
const NEAR: f64 = 1.25;
/// What a JVM or Node takes beside its heap.
const RUNTIME_MIB: u64 = 48;
const MIN_HEAP_MIB: u64 = 32;
const MAX_STACK: u64 = 1024 * MIB;

const TOOL_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(10),
    memory: 2048 * MIB,
    output: 1024 * MIB,
};

pub struct Job<'a> {
    pub program: &'a Program,
    pub arguments: &'a [String],
    pub stdin: &'a [u8],
    pub limits: Limits,
    /// Put in the program's folder.
    pub files: &'a [(&'a str, &'a [u8])],
    /// Read back from it.
    pub collect: &'a [&'a str],
    /// The one of those that takes the place of stdout.
    pub output_file: Option<usize>,
    /// One of the problem's own programs, which gets a compiler's room.
    pub is_trusted: bool,
}

impl<'a> Job<'a> {
    fn new(program: &'a Program, stdin: &'a [u8], limits: Limits) -> Self {
        Self {
            program,
            arguments: &[],
            stdin,
            limits,
            files: &[],
            collect: &[],
            output_file: None,
            is_trusted: false,
        }
    }
}

pub struct Run {
    pub outcome: Outcome,
    pub stdout: File,
    pub stderr: Excerpt,
    pub collected: Vec<Option<File>>,
    /// The verdict and its cause, unless the program ended well within its limits.
    pub fault: Option<RunFault>,
}

impl Run {
    pub fn output(&self) -> Result<Vec<u8>> {
        stream::read(&self.stdout, 0, u64::MAX)
    }
}

impl Engine {
    /// Runs a validator or a generator. They are the setter's own, so the limits only stop runaways.
    pub fn run_tool(&self, program: &Program, arguments: &[String], input: &[u8]) -> Result<Run> {
        self.run(&Job {
            arguments,
            is_trusted: true,
            ..Job::new(program, input, TOOL_LIMITS)
        })
    }

    /// What a validator finds wrong with an input.
    pub fn validate(&self, validator: &Program, input: &[u8]) -> Result<Option<String>> {
        // This is how a Kattis validator says "valid".
        const VALID: Exit = Exit::Code(42);
        let run = self.run_tool(validator, &[], input)?;
        match run.fault.map(|fault| (fault.verdict(), fault.in_words())) {
            None => Ok(None),
            Some((Verdict::Re, _)) if run.outcome.exit == VALID => Ok(None),
            Some((Verdict::Re, cause)) => Ok(Some(if run.stderr.is_empty() {
                format!("the validator {cause}")
            } else {
                run.stderr.in_words()
            })),
            Some((_, cause)) => bail!("the validator failed: {cause}"),
        }
    }

    /// Runs a solution on an input, under the problem's limits.
    pub fn solve(&self, program: &Program, problem: &Problem, input: &[u8]) -> Result<Run> {
        let Settings {
            input_file,
            output_file,
            limits,
            ..
        } = &problem.settings;
        let stdin = if input_file.is_some() { b"" } else { input };
        self.run(&Job {
            files: input_file.as_deref().map(|name| (name, input)).as_slice(),
            collect: output_file.as_deref().as_slice(),
            output_file: output_file.as_ref().map(|_| 0),
            ..Job::new(program, stdin, *limits)
        })
    }

    /// Runs a job. A failure counts against the program only if its language works at all.
    pub(super) fn run(&self, job: &Job) -> Result<Run> {
        let run = self.run_fairly(job)?;
        if run.fault.is_some() {
            self.self_test(&job.program.staged.language, job.limits)?;
        }
        Ok(run)
    }

    /// Builds and runs the language's trivial program, once for these limits.
    pub fn self_test(&self, language: &Language, limits: Limits) -> Result<()> {
        self.self_tests.get((language.id.clone(), limits), || {
            let Some(program) = self.self_test_program(language)? else { return Ok(()) };
            let limits = Limits { output: MIB, ..limits };
            let run = self.run_fairly(&Job::new(&program, b"", limits))?;
            let said = Excerpt::of(&run.output()?, 5, 200);
            let cause = match run.fault {
                Some(fault) => fault.in_words(),
                None if said.text != "ok" => "it did not print `ok`".into(),
                None => return Ok(()),
            };
            let streams = format!("{}\n{}", said.text.trim_start_matches("ok"), run.stderr.in_words());
            bail!(
                "{} cannot run even a trivial program here ({cause}); raise the limit, or run `judge doctor`\n{}",
                language.name,
                streams.trim()
            )
        })
    }

    fn run_fairly(&self, job: &Job) -> Result<Run> {
        let shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        let first = self.run_once(job)?;
        drop(shared);
        let (
            Outcome {
                stop,
                exit,
                cpu,
                wall,
                ..
            },
            known_slow,
        ) = (first.outcome, &job.program.known_slow);
        let timed_out = |run: &Run| {
            run.fault
                .is_some_and(|fault| fault.verdict() == Verdict::Tle)
        };
        // Repeating every case of an endless loop or a sleeper would hold up all other jobs.
        let is_plain = || {
            known_slow.load(Relaxed)
                && (stop == Some(Stop::Cpu) || (stop == Some(Stop::Wall) && cpu < wall / 100))
        };
        let killed_by_another = stop.is_none() && exit == Exit::Signal(libc::SIGKILL);
        if job.program.patience.is_some()
            || (!killed_by_another && (!timed_out(&first) || is_plain()))
        {
            return Ok(first);
        }
        let _alone = self.machine.write().unwrap_or_else(PoisonError::into_inner);
        if is_plain() {
            return Ok(first);
        }
        let second = self.run_once(job)?;
        let stopped_again = timed_out(&second) && second.outcome.stop == stop;
        known_slow.store(stopped_again, Relaxed);
        Ok(second)
    }

    fn run_once(&self, job: &Job) -> Result<Run> {
        let language = &job.program.staged.language;
        let cpu = job.limits.cpu.mul_f64(language.time_factor());
        let limits = Limits {
            cpu: job
                .program
                .patience
                .map_or(cpu, |patience| patience.min(cpu)),
            ..job.limits
        };
        let request = request(job, limits, self.sandboxes.core_of_this_worker());
        // A copy for each run, or a program could leave itself a note there for its repeat.
        let stdin = stream::holding(job.stdin)?;
        let kind = if language.allow_processes || job.is_trusted {
            Kind::Compiler
        } else {
            Kind::Program
        };
        let (
            Finished {
                outcome,
                mut stdout,
                stderr,
            },
            collected,
        ) = self.sandboxes.with(kind, |sandbox| {
            job.files
                .iter()
                .try_for_each(|(name, content)| sandbox.put(name, content))?;
            job.collect
                .iter()
                .try_for_each(|name| sandbox.make_room_for(name))?;
            let finished = sandbox.run(&request, &stdin, &Cancel::default())?;
            if finished.outcome.exit != Exit::Code(0)
                && finished.outcome.stop.is_none()
                && sandbox.disk_is_full()
            {
                bail!(
                    "the disk that holds {} is full; free some space, or set TMPDIR",
                    sandbox.scratch().display()
                );
            }
            Ok((
                finished,
                job.collect
                    .iter()
                    .map(|name| sandbox.take(name, limits.output + 1))
                    .collect::<Result<Vec<_>>>()?,
            ))
        })?;
        let mut printed = stream::length(&stdout)?;
        if let Some(file) = job.output_file.map(|index| &collected[index]) {
            stdout = file.as_ref().map_or_else(
                || stream::holding(b""),
                |file| file.try_clone().doing("read a program's output"),
            )?;
            printed = printed.max(stream::length(&stdout)?);
        }
        let (said, said_bytes) = stream::both_ends(&stderr)?;
        let said = String::from_utf8_lossy(&said)
            .replace(&format!("{}/", job.program.folder.display()), "");
        let out_of_memory = language
            .out_of_memory
            .iter()
            .any(|sign| said.contains(sign));
        let fault = fault::Ending {
            outcome,
            stdout_bytes: printed,
            stderr_bytes: said_bytes,
            says_out_of_memory: out_of_memory,
        }
        .fault(limits, super::sandboxes::PROGRAM_SCRATCH);
        let stderr =
            stream::excerpt_of_ends(&job.program.staged.with_original_names(&said), said_bytes);
        Ok(Run {
            outcome,
            stdout,
            stderr,
            collected,
            fault,
        })
    }
}

fn request(job: &Job, limits: Limits, core: Option<usize>) -> Request {
    let Program {
        staged,
        toolchain,
        folder,
        ..
    } = job.program;
    let (memory_mib, stack) = (limits.memory / MIB, limits.memory.clamp(MIB, MAX_STACK));
    let heap_mib = memory_mib.saturating_sub(RUNTIME_MIB).max(MIN_HEAP_MIB);
    let values = [
        ("{dir}", &*folder.to_string_lossy()),
        ("{entry}", &staged.entry),
        ("{class}", &staged.class),
        ("{memory_mib}", &memory_mib.to_string()),
        ("{heap_mib}", &heap_mib.to_string()),
        ("{nursery_mib}", &(heap_mib / 16).min(16).to_string()),
        // A little under the real stack, so that a runtime's own check comes first.
        ("{stack_kib}", &(stack / 1024 * 7 / 8).to_string()),
    ];
    let words = staged
        .language
        .run
        .iter()
        .map(|word| language::fill(word, &values));
    let mut argv = toolchain.command(words.chain(job.arguments.iter().cloned()).collect());
    // `./program` is how people write it, but the working folder of a run is its scratch.
    if let Some(first) = argv.first_mut().filter(|first| first.starts_with("./")) {
        *first = folder.join(&first).display().to_string();
    }
    Request {
        argv,
        env: toolchain.env.clone(),
        readable: toolchain.readable.iter().chain([folder]).cloned().collect(),
        cpu: limits.cpu.mul_f64(NEAR),
        wall: limits.wall(),
        memory: limits.memory,
        stack,
        output: limits.output,
        core,
    }
}
