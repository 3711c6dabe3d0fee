//! Shell completions and the man page, both made from the definitions of the arguments.

use super::reports::write_to;
use super::{Cli, Status};
use crate::error::{IoContext, Result};
use clap::CommandFactory;
use clap_mangen::Man;
use std::path::Path;

/// Print completions for a shell
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  judge completions bash > ~/.local/share/bash-completion/completions/judge"
)]
pub struct Completions {
    shell: clap_complete::Shell,
}

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge man | man -l -")]
pub struct Page {}

fn print(text: &[u8]) -> Result<Status> {
    write_to(Path::new("-"), |out| out.write_all(text)).map(|()| Status::Passed)
}

pub fn completions(args: &Completions) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "judge", &mut script);
    print(&script)
}

/// One page for everything: each command's sections become subsections of its own.
pub fn page(_: &Page) -> Result<Status> {
    let render = || -> std::io::Result<String> {
        let (whole, mut start) = (Man::new(Cli::command()), Vec::new());
        whole.render_title(&mut start)?;
        whole.render_name_section(&mut start)?;
        let mut page = String::from_utf8_lossy(&start).into_owned() + &sections(Cli::command())?;
        for command in Cli::command().get_subcommands() {
            let own = sections(
                command
                    .clone()
                    .bin_name(format!("judge {}", command.get_name())),
            )?;
            page += &format!(
                ".SH \"JUDGE {}\"\n{}",
                command.get_name().to_uppercase(),
                own.replace(".SH ", ".SS ")
            );
        }
        Ok(page)
    };
    print(render().doing("make the man page")?.as_bytes())
}

fn sections(mut command: clap::Command) -> std::io::Result<String> {
    // The generated synopsis leaves out the values that options take.
    let usage = command
        .render_usage()
        .to_string()
        .replace("Usage: ", "")
        .replace('-', "\\-");
    let (man, mut text) = (
        Man::new(command),
        format!(".SH SYNOPSIS\n{usage}\n").into_bytes(),
    );
    man.render_description_section(&mut text)?;
    man.render_options_section(&mut text)?;
    man.render_extra_section(&mut text)?;
    Ok(String::from_utf8_lossy(&text).replace(".SH EXTRA\n", ".SH USAGE\n"))
}
