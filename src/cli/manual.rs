//! Shell completions and the man page, both made from the definitions of the arguments.

use super::reports::write_to;
use super::{Cli, Status};
use crate::error::Result;
use clap::CommandFactory;
use clap_mangen::Man;
use std::path::Path;

/// Print completions for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge completions bash > ~/.local/share/bash-completion/completions/judge")]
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

pub fn page(_: &Page) -> Result<Status> {
    let mut page = Vec::new();
    let mut render = || -> std::io::Result<()> {
        let whole = Man::new(Cli::command().disable_help_subcommand(true));
        [
            Man::render_title,
            Man::render_name_section,
            Man::render_synopsis_section,
            Man::render_description_section,
            Man::render_options_section,
            Man::render_extra_section,
        ]
        .iter()
        .try_for_each(|section| section(&whole, &mut page))?;
        // One page for everything: each command's sections become subsections of its own.
        for command in Cli::command().get_subcommands() {
            let (man, mut part) =
                (Man::new(command.clone().bin_name(format!("judge {}", command.get_name()))), Vec::new());
            [
                Man::render_synopsis_section,
                Man::render_description_section,
                Man::render_options_section,
                Man::render_extra_section,
            ]
            .iter()
            .try_for_each(|section| section(&man, &mut part))?;
            page.extend(
                format!(
                    ".SH \"JUDGE {}\"\n{}",
                    command.get_name().to_uppercase(),
                    String::from_utf8_lossy(&part).replace(".SH ", ".SS ")
                )
                .bytes(),
            );
        }
        Ok(())
    };
    crate::error::IoContext::doing(render(), "make the man page")?;
    print(String::from_utf8_lossy(&page).replace(" EXTRA\n", " USAGE\n").as_bytes())
}
