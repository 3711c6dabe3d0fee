use super::{Context, Status};
use crate::error::Result;
use crate::import::{self, Imported};
use crate::report::style::{BOLD, NOTICE, PLAIN};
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
    let (console, workspace) = (&context.console, context.workspace()?);
    let engine = context.engine(&workspace, &[])?;
    let (mut imported, mut refused) = (0, 0);
    import::import(
        &workspace,
        &engine,
        &args.path,
        args.id.as_deref(),
        &mut |outcome| match outcome {
            Ok(Imported {
                problem,
                format,
                solutions,
                notes,
            }) => console.show(|screen| {
                imported += 1;
                let (settings, cases) =
                    (&problem.settings, count(problem.cases.paired.len(), "case"));
                let limits = format!(
                    "{}, {}",
                    Time(settings.limits.cpu),
                    text::size(settings.limits.memory)
                );
                let facts = format!(
                    "{cases}, {limits}, compared by {}, {}",
                    settings.comparison_name(),
                    count(solutions, "solution")
                );
                screen
                    .put(BOLD, &problem.id)
                    .line(PLAIN, format!(": imported from {format}: {facts}"));
                notes
                    .iter()
                    .for_each(|note| _ = screen.put(NOTICE, "  note: ").line(PLAIN, note));
            }),
            Err(cause) => {
                refused += 1;
                console.error(cause);
            }
        },
    )?;
    Ok(if imported == 0 {
        Status::Error
    } else {
        Status::failed_if(refused > 0)
    })
}
