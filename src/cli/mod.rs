//! Arguments and exit codes, one file for each command. This is the only code that prints.

mod add;
mod bless;
mod cache;
mod console;
mod doctor;
mod flags;
mod generate;
mod grade;
mod import;
mod init;
mod judging;
mod list;
mod manual;
mod merge;
mod mutate;
mod new;
mod reports;
mod run;
mod stress;
mod test;
mod verify;
mod watch;

use crate::engine::{self, Engine};
use crate::error::{Result, bail};
use crate::problem::{Problem, Workspace};
use clap::{Parser, Subcommand, error::ErrorKind};
use console::Console;
use std::path::PathBuf;
use std::process::ExitCode;

/// A mini online judge: runs programs on test cases and explains what went wrong.
///
/// With no command, runs every problem's reference solver on all its cases.
#[derive(Parser)]
#[command(name = "judge", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    global: flags::Global,
}

const AFTER_HELP: &str = "Examples:
  judge
  judge test main.c -p sum

Exit status: 0 all passed; 1 something failed; 2 wrong usage or data, or a judge error.";

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Test(test::Args),
    Grade(grade::Args),
    Merge(merge::Args),
    Add(add::Args),
    Gen(generate::Args),
    Bless(bless::Args),
    Verify(verify::Args),
    Stress(stress::Args),
    Mutate(mutate::Args),
    Init(init::Args),
    New(new::Args),
    Import(import::Args),
    List(list::Args),
    Doctor(doctor::Args),
    Cache(cache::Args),
    Completions(manual::Completions),
    Man(manual::Page),
}

/// The exit status. Scripts depend on these numbers.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Status {
    Passed = 0,
    Failed = 1,
    Error = 2,
}

impl Status {
    fn failed_if(failed: bool) -> Self {
        if failed { Self::Failed } else { Self::Passed }
    }
}

/// What every command is given.
struct Context {
    global: flags::Global,
    console: Console,
}

impl Context {
    fn workspace(&self) -> Result<Workspace> {
        Workspace::find(self.global.directory.as_deref())
    }

    fn problem(&self, id: &str, rules: &flags::Rules) -> Result<(Problem, Engine)> {
        let workspace = self.workspace()?;
        let problem = workspace.problem(id, &rules.overrides())?;
        let engine = self.engine(&workspace, std::slice::from_ref(&problem))?;
        Ok((problem, engine))
    }

    /// The named problems, which must have references, or all that have one.
    fn problems_with_references(
        &self,
        workspace: &Workspace,
        ids: &[String],
        rules: &flags::Rules,
    ) -> Result<Vec<Problem>> {
        let (usable, lacking): (Vec<_>, Vec<_>) = workspace
            .problems(ids, &rules.overrides())?
            .into_iter()
            .partition(|problem| problem.reference.is_some());
        for problem in &lacking {
            if usable.is_empty() || !ids.is_empty() {
                return Err(problem.lacks("reference"));
            }
            self.console
                .warn(format!("{} is left out: it has no reference", problem.id));
        }
        for folder in workspace
            .stray_case_folders()?
            .iter()
            .filter(|_| ids.is_empty())
        {
            self.console.warn(format!(
                "{} is left out: no folder in problems/ has its name",
                folder.display()
            ));
        }
        Ok(usable)
    }

    /// An engine that may be unconfined; the caller must say so or refuse.
    fn bare_engine(
        &self,
        workspace: &Workspace,
        problems: &[Problem],
        mut private: Vec<PathBuf>,
    ) -> Result<Engine> {
        private.extend(
            problems
                .iter()
                .flat_map(|problem| problem.folder.iter().chain([&problem.cases.root]).cloned()),
        );
        Engine::new(
            workspace,
            engine::Config {
                jobs: self.global.jobs.map(usize::from),
                confine: !self.global.no_sandbox,
                private,
            },
        )
    }

    /// For the programs of a whole class, which never run unconfined by accident.
    fn confined_engine(
        &self,
        workspace: &Workspace,
        problems: &[Problem],
        private: Vec<PathBuf>,
    ) -> Result<Engine> {
        let engine = self.bare_engine(workspace, problems, private)?;
        if let Some(cause) = engine.lapse() {
            bail!(
                "programs cannot be confined here: {cause}.\nThey could read the answers and change your files. To go on all the same, add --no-sandbox"
            );
        }
        Ok(engine)
    }

    fn engine(&self, workspace: &Workspace, problems: &[Problem]) -> Result<Engine> {
        let engine = self.bare_engine(workspace, problems, Vec::new())?;
        if let Some(cause) = engine.lapse() {
            self.console.warn(format!(
                "programs run without a sandbox, under the limits alone: {cause}; --no-sandbox accepts this"
            ));
        }
        Ok(engine)
    }
}

/// `judge` and `judge --json -` mean `judge run …`.
fn parse() -> (Command, flags::Global) {
    let mut words: Vec<_> = std::env::args_os().collect();
    let names_command =
        |word: &std::ffi::OsString| word.to_str().is_some_and(Command::has_subcommand);
    loop {
        match Cli::try_parse_from(&words) {
            Ok(Cli {
                command: Some(command),
                global,
            }) => return (command, global),
            Err(cause) if cause.kind() == ErrorKind::InvalidSubcommand => {
                let _ = cause.print();
                eprintln!(
                    "To judge a program, use `judge test SOURCE -p PROBLEM`; for a problem's reference, `judge run PROBLEM`."
                );
                std::process::exit(Status::Error as i32);
            }
            Err(cause)
                if cause.kind() != ErrorKind::UnknownArgument
                    || words.iter().any(names_command) =>
            {
                cause.exit()
            }
            _ => words.insert(words.len().min(1), "run".into()),
        }
    }
}

pub fn main(starter: crate::Starter) -> ExitCode {
    let (command, global) = parse();
    let context = Context {
        console: Console::new(&global),
        global,
    };
    let outcome = match command {
        Command::Run(args) => run::run(&context, &args),
        Command::Test(args) => test::run(&context, &args),
        Command::Grade(args) => grade::run(&context, &args),
        Command::Add(args) => add::run(&context, &args),
        Command::Gen(args) => generate::run(&context, &args),
        Command::Bless(args) => bless::run(&context, &args),
        Command::Verify(args) => verify::run(&context, &args),
        Command::Stress(args) => stress::run(&context, &args),
        Command::Mutate(args) => mutate::run(&context, &args),
        Command::New(args) => new::run(&context, &args),
        Command::Init(args) => init::run(&context, &args, starter),
        Command::Import(args) => import::run(&context, &args),
        Command::Completions(args) => manual::completions(&args),
        Command::Man(args) => manual::page(&args),
        Command::Merge(args) => merge::run(&context, &args),
        Command::Cache(args) => cache::run(&context, &args),
        Command::List(args) => list::run(&context, &args),
        Command::Doctor(args) => doctor::run(&context, &args),
    };
    context.console.end_progress();
    let status = outcome.unwrap_or_else(|cause| {
        context.console.error(cause);
        Status::Error
    });
    ExitCode::from(status as u8)
}
