//! `judge cache`.

use crate::cli::context::Context;
use crate::cli::status::Status;
use crate::engine::Cache;
use crate::error::Result;
use crate::text::{count, size};

/// Show the build cache's place and size, or empty it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge cache --clear")]
pub struct Args {
    /// Remove every build
    #[arg(long)]
    clear: bool,
}

pub fn run(context: &Context, args: &Args) -> Result<Status> {
    let cap = context.workspace()?.cache_size;
    let cache = Cache::open(cap)?;
    if args.clear {
        cache.shrink_to(0)?;
    }
    let sizes = cache.sizes()?;
    let total = sizes.iter().copied().fold(0, u64::saturating_add);
    context.console.say(format!(
        "{}: {}, {} of at most {}",
        cache.root().display(),
        count(sizes.len(), "build"),
        size(total),
        size(cap)
    ));
    Ok(Status::Passed)
}
