//! Shell completions and the man page, both made from the definitions of the arguments.

use crate::cli::reports::write_to_stdout;
use crate::cli::status::Status;
use crate::error::Result;
use clap::Command;
use clap_mangen::Man;
use std::io::{self, Write};

/// Print completions for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge completions bash > \
~/.local/share/bash-completion/completions/judge")]
pub struct Completions {
    shell: clap_complete::Shell,
}

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge man | man -l -")]
pub struct Page {}

pub fn completions(mut judge: Command, args: &Completions) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut judge, "judge", &mut script);
    write_to_stdout(|out| out.write_all(&script))?;
    Ok(Status::Passed)
}

pub fn page(judge: &Command) -> Result<Status> {
    write_to_stdout(|out| write_page(judge, out))?;
    Ok(Status::Passed)
}

/// One page for everything: each command's sections become subsections of its own.
fn write_page(judge: &Command, out: &mut dyn Write) -> io::Result<()> {
    let whole = Man::new(judge.clone());
    whole.render_title(out)?;
    whole.render_name_section(out)?;
    write!(out, "{}", sections(judge.clone())?)?;
    for command in judge.get_subcommands() {
        let name = command.get_name();
        let own = sections(command.clone().bin_name(format!("judge {name}")))?;
        writeln!(out, ".SH \"JUDGE {}\"", name.to_uppercase())?;
        write!(out, "{}", own.replace(".SH ", ".SS "))?;
    }
    Ok(())
}

fn sections(mut command: Command) -> io::Result<String> {
    // The generated synopsis leaves out the values that options take.
    let usage = command
        .render_usage()
        .to_string()
        .replace("Usage: ", "")
        .replace('-', "\\-");
    let man = Man::new(command);
    let mut text = format!(".SH SYNOPSIS\n{usage}\n").into_bytes();
    man.render_description_section(&mut text)?;
    man.render_options_section(&mut text)?;
    man.render_extra_section(&mut text)?;
    Ok(String::from_utf8_lossy(&text).replace(".SH EXTRA\n", ".SH USAGE\n"))
}
