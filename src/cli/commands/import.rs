//! `judge import`.

use crate::cli::context::Context;
use crate::cli::status::Status;
use crate::error::Result;
use crate::import::{self, Imported};
use crate::report::style::{BOLD, NOTICE, PLAIN, Screen};
use crate::text::{self, count};
use crate::units::Time;
use std::path::PathBuf;

/// Import problems from Kattis, Polygon, DMOJ, Hydro, QDUOJ or HUSTOJ
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge import package.zip --id two-sum")]
pub struct Args {
    /// A package's folder or zip, a folder of packages, or an FPS XML file
    path: PathBuf,
    /// The new problem's id [default: the package's name]; several are numbered
    #[arg(long)]
    id: Option<String>,
}

pub fn run(context: &Context, args: &Args) -> Result<Status> {
    let console = &context.console;
    let workspace = context.workspace()?;
    let engine = context.engine(&workspace, &[])?;
    let (mut imported, mut refused) = (0, 0);
    let id = args.id.as_deref();
    import::import(
        &workspace,
        &engine,
        &args.path,
        id,
        &mut |outcome| match outcome {
            Ok(problem) => {
                imported += 1;
                console.show(|screen| describe(screen, &problem));
            }
            Err(cause) => {
                refused += 1;
                console.error(cause);
            }
        },
    )?;
    if imported == 0 {
        return Ok(Status::Error);
    }
    Ok(Status::failed_if(refused > 0))
}

fn describe(screen: &mut Screen, imported: &Imported) {
    let settings = imported.problem.settings();
    let facts = format!(
        ": imported from {}: {}, {}, {}, compared by {}, {}",
        imported.format,
        count(imported.problem.cases().len(), "case"),
        Time(settings.limits.cpu),
        text::size(settings.limits.memory),
        settings.comparison_name(),
        count(imported.solutions, "solution")
    );
    screen.put(BOLD, &imported.problem.id).line(PLAIN, facts);
    for note in &imported.notes {
        screen.put(NOTICE, "  note: ").line(PLAIN, note);
    }
}
