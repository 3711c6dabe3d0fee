//! `judge init`.

use crate::cli::context::Context;
use crate::cli::status::Status;
use crate::error::{Result, bail};
use crate::files;
use std::path::PathBuf;

/// Make a workspace that holds the shipped problems
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge init course && cd course && judge")]
pub struct Args {
    /// A new folder, or one with no workspace in it
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

/// Gives the name and content of each file of the workspace, runner.toml first.
pub type Starter = fn() -> Vec<(PathBuf, &'static [u8])>;

pub fn run(context: &Context, Args { folder }: &Args, starter: Starter) -> Result<Status> {
    for name in ["runner.toml", "problems", "cases"] {
        let path = folder.join(name);
        if path.symlink_metadata().is_ok() {
            bail!("{} already exists; name a new folder", path.display());
        }
    }
    // runner.toml is written last, so that a workspace which is found is whole.
    for (name, content) in starter().into_iter().rev() {
        files::write(&folder.join(name), content)?;
    }
    context.console.inform(format!(
        "Made the workspace {}. Run `judge` in it, or `judge list`.",
        folder.display()
    ));
    Ok(Status::Passed)
}
