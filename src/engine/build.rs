//! From a source to a program that can run.

use super::cache::Cached;
use super::sandboxes::Kind;
use super::shortcuts::Extras;
use super::{Engine, stream};
use crate::cancel::Cancel;
use crate::error::{Result, bail, error};
use crate::language::{self, Language, Source, SourceLayout, Staged, Toolchain};
use crate::model::{BuildFault, CompileError};
use crate::model::{Excerpt, MIB};
use crate::report::words::InWords;
use crate::sandbox::{Exit, Finished, Request, Sandbox, Stop};

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, PoisonError};

const KEPT_COMPILER_OUTPUT: u64 = 32 * 1024;

pub struct Program {
    pub staged: Staged,
    pub toolchain: Arc<Toolchain>,
    pub folder: PathBuf,
    pub warnings: Excerpt,
    /// For a program that nobody is graded on: a tighter time limit, with no second chance.
    pub patience: Option<std::time::Duration>,
    /// Set once it has run out of time with the machine to itself.
    pub(super) known_slow: AtomicBool,
}

pub enum Build {
    Ready(Program),
    Failed(CompileError),
}

pub(super) enum Compiled {
    Done(Cached),
    Rejected { stop: Option<Stop>, output: String },
}

impl Engine {
    /// Changes whenever the program that `staged` would become does.
    pub fn build_key(&self, staged: &Staged) -> Result<String> {
        let toolchain = self.toolchain(&staged.language)?;
        let files: Vec<_> = staged
            .files
            .iter()
            .map(|file| (&file.name, &file.text))
            .collect();
        // An unconfined compiler could have read anything, so its work is kept apart.
        Ok(super::digest(&(
            files,
            compile_command(staged),
            &staged.language.fast_flags,
            &staged.language.retry_flags,
            &toolchain.identity,
            &toolchain.env,
            self.protection().confined,
        )))
    }

    /// Changes whenever a program in `language` might be built or run differently.
    pub fn language_key(&self, language: &Language) -> Result<String> {
        let way = (
            &language.compile,
            &language.fast_flags,
            &language.retry_flags,
            &language.run,
            &language.env,
            language.time_factor(),
            language.allow_processes,
        );
        Ok(super::digest(&(
            way,
            &self.toolchain(language)?.identity,
            self.compile_limits,
            self.protection().confined,
            env!("CARGO_PKG_VERSION"),
        )))
    }

    pub fn build(&self, staged: Staged) -> Result<Build> {
        let language = Arc::clone(&staged.language);
        let build = self.build_unchecked(staged)?;
        // A failure is the student's only if the compiler accepts a program known to be right.
        if matches!(build, Build::Failed(_)) {
            self.self_test_program(&language)?;
        }
        Ok(build)
    }

    /// Builds one of the problem's own programs, whose failure is an error and not a verdict.
    pub fn build_trusted(&self, path: &Path) -> Result<Program> {
        let source = Source::load(path, &self.languages)?;
        match self.build(
            Staged::new(&source, &self.languages)
                .map_err(|cause| error!("{}: {}", source.label, cause.in_words()))?,
        )? {
            Build::Ready(program) => Ok(program),
            Build::Failed(error) => bail!("{}: {}", source.label, error.in_words()),
        }
    }

    pub(super) fn self_test_program(&self, language: &Language) -> Result<Option<Program>> {
        let Some(extension) = language
            .extensions
            .first()
            .filter(|_| !language.self_test.is_empty())
        else {
            return Ok(None);
        };
        let source = Source::single(
            &format!("self_test.{extension}"),
            language.self_test.as_str(),
        );
        match self.build_unchecked(
            Staged::new(&source, &self.languages)
                .map_err(|cause| error!("{}", cause.in_words()))?,
        )? {
            Build::Ready(program) => Ok(Some(program)),
            Build::Failed(error) => bail!(
                "{} cannot compile even a trivial program here ({}); check [languages.{}] in runner.toml and run `judge doctor`\n{}",
                language.name,
                error.fault.in_words(),
                language.id,
                error.output.in_words()
            ),
        }
    }

    fn build_unchecked(&self, staged: Staged) -> Result<Build> {
        let (toolchain, key) = (self.toolchain(&staged.language)?, self.build_key(&staged)?);
        let compiled = match self.cache.get(&key) {
            Some(cached) => Compiled::Done(cached),
            None => self.compile_any_way(&staged, &key)?,
        };
        let shown = |output: &str| {
            Excerpt::of(
                staged.with_original_names(output).trim_end().as_bytes(),
                40,
                200,
            )
        };
        Ok(match compiled {
            Compiled::Rejected { stop, output } => Build::Failed(CompileError {
                fault: self.why_rejected(stop),
                output: shown(&output),
            }),
            Compiled::Done(_)
                if staged.language.layout == SourceLayout::Java && staged.class.is_empty() =>
            {
                Build::Failed(CompileError {
                    fault: BuildFault::NoMainMethod,
                    output: Excerpt::default(),
                })
            }
            Compiled::Done(Cached {
                folder,
                compiler_output,
            }) => Build::Ready(Program {
                warnings: shown(&compiler_output),
                staged,
                toolchain,
                folder,
                patience: None,
                known_slow: AtomicBool::new(false),
            }),
        })
    }

    /// With shortcuts, then plainly, then with the language's `retry_flags`. The plain try explains a failure.
    fn compile_any_way(&self, staged: &Staged, key: &str) -> Result<Compiled> {
        let shortcuts = self.shortcuts_for(staged)?;
        if let Some(Ok(done @ Compiled::Done(_))) = shortcuts
            .as_ref()
            .map(|extras| self.compile_fairly(staged, extras, key))
        {
            return Ok(done);
        }
        let plain = self.compile_fairly(staged, &Extras::default(), key)?;
        let retry = Extras {
            flags: staged.language.retry_flags.clone(),
            readable: None,
        };
        match plain {
            Compiled::Done(_) if shortcuts.is_some() => self.shortcuts.give_up(staged),
            Compiled::Rejected { stop: None, .. } if !retry.flags.is_empty() => {
                if let done @ Compiled::Done(_) = self.compile_fairly(staged, &retry, key)? {
                    return Ok(done);
                }
            }
            _ => {}
        }
        Ok(plain)
    }

    /// A compiler that a busy machine held back gets a second try with the machine to itself.
    pub(super) fn compile_fairly(
        &self,
        staged: &Staged,
        extras: &Extras,
        key: &str,
    ) -> Result<Compiled> {
        let attempt = || {
            self.sandboxes.with(Kind::Compiler, |sandbox| {
                self.compile(sandbox, staged, extras, key)
            })
        };
        let shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        let first = attempt()?;
        drop(shared);
        if !matches!(
            first,
            Compiled::Rejected {
                stop: Some(Stop::Wall),
                ..
            }
        ) {
            return Ok(first);
        }
        let _alone = self.machine.write().unwrap_or_else(PoisonError::into_inner);
        attempt()
    }

    fn compile(
        &self,
        sandbox: &Sandbox,
        staged: &Staged,
        extras: &Extras,
        key: &str,
    ) -> Result<Compiled> {
        let toolchain = self.toolchain(&staged.language)?;
        for file in &staged.files {
            sandbox.put(&file.name, file.text.as_bytes())?;
        }
        let mut output = String::new();
        if !staged.language.compile.is_empty() {
            let limits = self.compile_limits;
            let request = Request {
                argv: toolchain.command([compile_command(staged), extras.flags.clone()].concat()),
                env: toolchain.env.clone(),
                readable: toolchain
                    .readable
                    .iter()
                    .chain(&extras.readable)
                    .cloned()
                    .collect(),
                cpu: limits.cpu,
                wall: limits.wall(),
                memory: limits.memory,
                stack: 64 * MIB,
                output: limits.output,
                core: self.sandboxes.core_of_this_worker(),
            };
            let Finished {
                outcome,
                stdout,
                stderr,
            } = sandbox.run(&request, &stream::holding(b"")?, &Cancel::default())?;
            for stream in [stdout, stderr] {
                output +=
                    &String::from_utf8_lossy(&stream::read(&stream, 0, KEPT_COMPILER_OUTPUT)?);
            }
            output = output.replace(&format!("{}/", sandbox.scratch_inside().display()), "");
            if outcome.exit != Exit::Code(0) {
                let last_words = output
                    .lines()
                    .filter(|line| !line.starts_with(' '))
                    .map(str::trim_end);
                let starved = { last_words }.any(|line| {
                    line.ends_with("No space left on device")
                        || line.contains("Killed signal terminated")
                });
                if outcome.stop.is_none()
                    && (sandbox.disk_is_full()
                        || outcome.exit == Exit::Signal(libc::SIGKILL)
                        || starved)
                {
                    bail!(
                        "the compiler ran out of disk space or was killed; free some space and memory, and run again\n{}",
                        Excerpt::of(output.as_bytes(), 5, 200).in_words()
                    );
                }
                return Ok(Compiled::Rejected {
                    stop: outcome.stop,
                    output,
                });
            }
        }
        self.cache
            .put(key, sandbox.scratch(), output)
            .map(Compiled::Done)
    }

    fn why_rejected(&self, stop: Option<Stop>) -> BuildFault {
        let limits = self.compile_limits;
        match stop {
            None => BuildFault::Rejected,
            Some(Stop::Cpu) => BuildFault::CpuTime { limit: limits.cpu },
            Some(Stop::Wall) => BuildFault::WallTime {
                limit: limits.wall(),
            },
            Some(Stop::Memory) => BuildFault::Memory {
                limit: limits.memory,
            },
            Some(Stop::Output) => BuildFault::Output {
                limit: limits.output,
            },
            Some(Stop::Scratch | Stop::Tasks) => BuildFault::TooManyFilesOrProcesses,
        }
    }
}

fn compile_command(staged: &Staged) -> Vec<String> {
    // With `./`, no name can be taken for a flag.
    let local = |name: &str| format!("./{name}");
    let entry = local(&staged.entry);
    let expand = |word: &String| match word.as_str() {
        "{sources}" => staged.units().map(|file| local(&file.name)).collect(),
        _ => vec![language::fill(
            word,
            &[("{entry}", &entry), ("{class}", &staged.class)],
        )],
    };
    staged.language.compile.iter().flat_map(expand).collect()
}
