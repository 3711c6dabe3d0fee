//! `judge add`.

use crate::authoring::{self, CaseWriter, ProblemTools};
use crate::cli::context::Context;
use crate::cli::flags::{GroupFlag, RuleFlags};
use crate::cli::status::Status;
use crate::error::{IoContext, Result, bail, error};
use crate::model::Excerpt;
use crate::problem::CaseEncoding;
use crate::report::words::InWords;
use std::io::{IsTerminal, Read};
use std::path::{Path, PathBuf};

/// Add one case: the input is cleaned and validated, and the reference gives the answer
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge add sum input.txt --group large --name overflow")]
pub struct Args {
    problem: String,
    /// The input; `-` or nothing reads stdin
    file: Option<PathBuf>,
    #[command(flatten)]
    group: GroupFlag,
    /// The case's name [default: the next free number]
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
    /// The answer that you expect, which the reference must give too
    #[arg(long, value_name = "FILE")]
    expect: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(context: &Context, args: &Args) -> Result<Status> {
    let (console, group) = (&context.console, &args.group.name);
    let (problem, engine) = context.problem(&args.problem, &args.rules)?;
    let mut writer = CaseWriter::new(&problem, group)?;
    let encoding = problem.settings().case_encoding;
    let file = args.file.as_deref().filter(|file| *file != Path::new("-"));
    let origin = file.unwrap_or(Path::new("stdin"));
    let input = match file {
        Some(file) => encoding.read(file)?,
        None => encoding.clean(read_stdin(context)?, origin)?,
    };
    let expected = args
        .expect
        .as_ref()
        .map(|it| encoding.read(it))
        .transpose()?;
    let tools = ProblemTools::without_generator(&engine, &problem)?;
    let name = args
        .name
        .clone()
        .unwrap_or(writer.next_number().to_string());
    let case = authoring::typed_case(&tools, format!("{group}/{name}"), input, expected)
        .map_err(|cause| error!("{}: {cause}\nNothing was added.", origin.display()))?;
    let name = writer.write(&case, args.name.as_deref())?;
    if problem.validator.is_none() {
        console.warn(format!(
            "the input was not checked: {}",
            problem.lacks("validator")
        ));
    }
    let answer = Excerpt::of(&case.answer.read()?, 10, 100);
    console.show(|screen| {
        screen.quote("answer:", &answer.in_words());
    });
    console.added(&problem, group, &[name]);
    Ok(Status::Passed)
}

fn read_stdin(context: &Context) -> Result<Vec<u8>> {
    let stdin = std::io::stdin();
    if stdin.is_terminal() {
        context
            .console
            .say("Type or paste the input, then press Ctrl-D on an empty line.");
    }
    let mut bytes = Vec::new();
    stdin
        .take(CaseEncoding::MAX_FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .doing("read stdin")?;
    if bytes.is_empty() {
        bail!("stdin was empty; for a case with no input, name an empty file");
    }
    if bytes.len() as u64 > CaseEncoding::MAX_FILE_BYTES {
        bail!("stdin is over the limit of 1 GiB for a case");
    }
    Ok(bytes)
}
