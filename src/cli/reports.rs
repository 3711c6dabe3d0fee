//! The report files of a command, and its baseline.

use super::{Context, Status};
use crate::error::{IoContext, Result, bail};
use crate::files;
use crate::model::Report;
use crate::report::baseline::{Baseline, Comparison, Coverage};
use crate::report::{Writer, html, json, junit};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub struct Reports {
    /// Write the results as JSON; `-` is stdout
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write the results as one web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Compare with an earlier --json report, and fail only if something got worse
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
}

/// Reports that are ready to be written. The baseline is read first, since one may replace it.
pub struct Pending<'a> {
    pub wanted: Vec<(&'a Path, Writer)>,
    baseline: Option<Baseline>,
}

impl Reports {
    pub fn wanted(&self) -> Vec<(&Path, Writer)> {
        let all = [
            (&self.json, json::write as Writer),
            (&self.junit, junit::write),
            (&self.html, html::write),
        ];
        all.into_iter()
            .filter_map(|(path, writer)| Some((path.as_deref()?, writer)))
            .collect()
    }

    pub fn prepare<'a>(
        &'a self,
        context: &Context,
        more: Option<(&'a Path, Writer)>,
    ) -> Result<Pending<'a>> {
        let wanted: Vec<_> = self.wanted().into_iter().chain(more).collect();
        for (index, (path, _)) in wanted.iter().enumerate() {
            if wanted[..index].iter().any(|(other, _)| other == path) {
                bail!(
                    "two reports would both go to {}; give each a file of its own",
                    path.display()
                );
            }
            if is_stdout(path) {
                context.console.give_up_stdout();
            }
        }
        let read = |path: &PathBuf| Baseline::read(path);
        Ok(Pending {
            wanted,
            baseline: self.baseline.as_ref().map(read).transpose()?,
        })
    }
}

impl Pending<'_> {
    /// Writes the reports. A baseline decides between passed and failed in place of `status`.
    pub fn finish(
        &self,
        context: &Context,
        report: &Report,
        coverage: Coverage,
        status: Status,
    ) -> Result<Status> {
        self.wanted
            .iter()
            .try_for_each(|(path, writer)| write_to(path, |out| writer(report, out)))?;
        let Some(baseline) = self.baseline.as_ref().filter(|_| status != Status::Error) else {
            return Ok(status);
        };
        let comparison = Comparison::new(baseline, report, coverage);
        context
            .console
            .show(|screen| comparison.draw(screen, context.console.most_listed()));
        Ok(Status::failed_if(comparison.is_worse()))
    }
}

fn is_stdout(path: &Path) -> bool {
    path == Path::new("-") || path == Path::new("/dev/stdout")
}

pub fn write_to(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    if !is_stdout(path) {
        return files::write_with(path, fill);
    }
    let mut out = io::BufWriter::new(io::stdout().lock());
    match fill(&mut out).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.doing("write to stdout"),
    }
}
