use super::{Context, Status};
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

pub fn run(context: &Context, Args { folder }: &Args, starter: crate::Starter) -> Result<Status> {
    let mut starter: Vec<_> = starter()
        .into_iter()
        .map(|(name, content)| (folder.join(name), content))
        .collect();
    if let Some(taken) = ["runner.toml", "problems", "cases"]
        .map(|name| folder.join(name))
        .iter()
        .find(|path| path.symlink_metadata().is_ok())
    {
        bail!("{} already exists; name a new folder", taken.display());
    }
    // runner.toml comes first in the list and last on disk, so a workspace that is found is whole.
    starter.reverse();
    starter
        .iter()
        .try_for_each(|(path, content)| files::write(path, content))?;
    context.console.inform(format!(
        "Made the workspace {}. Run `judge` in it, or `judge list`.",
        folder.display()
    ));
    Ok(Status::Passed)
}
