//! From a job to what the sandbox is asked.

use super::job::Job;
use crate::language::{self, Language};
use crate::model::{Limits, MIB};
use crate::sandbox::Request;
use std::path::Path;

/// A program may run to this many times its CPU limit, so that a near miss can be told from a loop.
const CPU_GRACE: f64 = 1.25;
const MAX_STACK_BYTES: u64 = 1024 * MIB;
/// What a JVM or Node takes beside its heap.
const RUNTIME_MIB: u64 = 48;
const MIN_HEAP_MIB: u64 = 32;
const MAX_NURSERY_MIB: u64 = 16;
/// What a JVM takes beside its heap while its compilers are at work.
const BUSY_RUNTIME_MIB: u64 = 56;

/// How much memory a runtime is told that it has.
#[derive(Clone, Copy)]
pub enum Allowance {
    /// The limit, so that live data may take all that the runtime leaves.
    Whole,
    /// So much less that a heap full of garbage stays within the limit. Newer JVMs grow their
    /// heap as far as they may before they collect it.
    Tight,
}

impl Allowance {
    /// Whether it makes any difference to the language's command.
    pub fn matters_to(language: &Language) -> bool {
        language
            .run
            .iter()
            .any(|word| word.contains("{memory_mib}"))
    }

    fn mib(self, limit: u64) -> u64 {
        let whole = limit / MIB;
        match self {
            Self::Whole => whole,
            Self::Tight => whole.saturating_sub(BUSY_RUNTIME_MIB).max(MIN_HEAP_MIB),
        }
    }
}

/// `folder` has the job's code. `limits` are the job's, as they are for its language.
pub fn request(
    job: &Job,
    folder: &Path,
    limits: Limits,
    allowance: Allowance,
    core: Option<usize>,
) -> Request {
    let program = job.program;
    let toolchain = &program.plan.profile.toolchain;
    let stack = limits.memory.clamp(MIB, MAX_STACK_BYTES);
    let mut readable = toolchain.readable.clone();
    readable.push(program.folder.clone());
    let argv = command(job, folder, allowance.mib(limits.memory), stack);
    // A runtime goes to /proc by itself, and is slow to start anyway.
    let is_native = argv
        .first()
        .is_some_and(|it| Path::new(it).starts_with(&program.folder));
    Request {
        argv,
        reads_own_usage: !is_native || program.plan.staged.holds("/proc/"),
        env: [&toolchain.env, &program.variables, job.env].concat(),
        readable,
        cpu: limits.cpu.mul_f64(CPU_GRACE),
        wall: limits.wall(),
        memory: limits.memory,
        stack,
        output: limits.output,
        core,
        addresses: job.addresses,
    }
}

/// The language's `run`, with its placeholders filled, and then the job's arguments.
fn command(job: &Job, folder: &Path, memory_mib: u64, stack_bytes: u64) -> Vec<String> {
    let plan = &job.program.plan;
    let heap_mib = memory_mib.saturating_sub(RUNTIME_MIB).max(MIN_HEAP_MIB);
    let nursery_mib = (heap_mib / 16).min(MAX_NURSERY_MIB);
    // A little under the real stack, so that a runtime's own check comes first.
    let stack_kib = stack_bytes / 1024 * 7 / 8;
    let values = [
        ("{dir}", &*folder.to_string_lossy()),
        ("{entry}", &plan.staged.entry),
        ("{class}", &plan.staged.class),
        ("{memory_mib}", &memory_mib.to_string()),
        ("{heap_mib}", &heap_mib.to_string()),
        ("{nursery_mib}", &nursery_mib.to_string()),
        ("{stack_kib}", &stack_kib.to_string()),
    ];
    let run = plan.staged.language.run.iter();
    let mut words: Vec<String> = run.map(|word| language::fill(word, &values)).collect();
    words.extend_from_slice(job.arguments);
    // `./program` is how people write it, but the working folder of a run is its scratch.
    if let Some(first) = words.first_mut().filter(|first| first.starts_with("./")) {
        *first = folder.join(&first).display().to_string();
    }
    plan.profile.toolchain.command(words)
}
