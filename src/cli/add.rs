use super::{Context, Status, flags};
use crate::authoring::{CaseWriter, Workshop};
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
    group: flags::Group,
    /// The case's name [default: the next free number]
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
    /// The answer that you expect, which the reference must give too
    #[arg(long, value_name = "FILE")]
    expect: Option<PathBuf>,
    #[command(flatten)]
    rules: flags::Rules,
}

pub fn run(context: &Context, args: &Args) -> Result<Status> {
    let (problem, engine) = context.problem(&args.problem, &args.rules)?;
    let (mut writer, encoding) = (
        CaseWriter::new(&problem, &args.group.group)?,
        problem.settings.case_encoding,
    );
    let file = args.file.as_deref().filter(|file| *file != Path::new("-"));
    let input = match file {
        Some(file) => encoding.read(file)?,
        None => encoding.clean(read_stdin(context)?, Path::new("stdin"))?,
    };
    let expected = args
        .expect
        .as_ref()
        .map(|path| encoding.read(path))
        .transpose()?;
    let trial = Workshop::open(&engine, &problem, false)?.typed_trial(input, expected);
    let trial = trial.map_err(|cause| {
        error!(
            "{}: {cause}\nNothing was added.",
            file.unwrap_or(Path::new("stdin")).display()
        )
    })?;
    let name = writer.write(&trial, args.name.as_deref())?;
    if problem.validator.is_none() {
        context.console.warn(format!(
            "the input was not checked: {}",
            problem.lacks("validator")
        ));
    }
    context.console.show(|screen| {
        _ = screen.quote("answer:", &Excerpt::of(&trial.answer, 10, 100).in_words())
    });
    context.console.added(&problem, &args.group.group, &[name]);
    Ok(Status::Passed)
}

fn read_stdin(context: &Context) -> Result<Vec<u8>> {
    let (stdin, mut bytes) = (std::io::stdin(), Vec::new());
    if stdin.is_terminal() {
        context
            .console
            .say("Type or paste the input, then press Ctrl-D on an empty line.");
    }
    stdin
        .take(CaseEncoding::MAX_FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .doing("read stdin")?;
    match bytes.len() as u64 {
        0 => bail!("stdin was empty; for a case with no input, name an empty file"),
        length if length > CaseEncoding::MAX_FILE_BYTES => {
            bail!("stdin is over the limit of 1 GiB for a case")
        }
        _ => Ok(bytes),
    }
}
