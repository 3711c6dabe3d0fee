//! What `run` and `test` share: judge, show results as they come, write the reports.

use super::{Context, Status, flags};
use crate::engine::{Entry, Event, Known, Options};
use crate::error::{IoContext, Result};
use crate::files;
use crate::language::{Source, SourceFile};
use crate::model::{Report, Submission, Verdict};
use crate::problem::{self, Problem, Workspace};
use crate::report::style::{BAD, DIM, GOOD};
use crate::report::{Writer, html, json, terminal::Terminal};
use crate::text::{self, count};
use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Only this case or group; also a pattern such as 'rows/*', or part of a name
    #[arg(long = "case", value_name = "FILTER")]
    filters: Vec<String>,
    /// Stop at the first failure
    #[arg(long)]
    fail_fast: bool,
    #[command(flatten)]
    pub rules: flags::Rules,
    #[command(flatten)]
    reports: flags::Reports,
}

impl Args {
    /// Checks the cases of `problems`, and keeps those that the filters name.
    pub fn select(&self, context: &Context, problems: &mut Vec<Problem>) -> Result<()> {
        for problem in problems.iter() {
            problem.cases.check()?;
            problem
                .cases
                .ignored_note()
                .into_iter()
                .chain(problem.empty_groups())
                .for_each(|note| context.console.warn(note));
        }
        problem::filter_cases(problems, &self.filters)
    }

    /// Judges each source on the problem in the same place.
    pub fn judge(
        &self,
        context: &Context,
        workspace: &Workspace,
        problems: &[Problem],
        sources: &[Source],
        full_failures: usize,
    ) -> Result<Status> {
        let (console, started) = (&context.console, Instant::now());
        self.reports.prepare(context)?;
        let engine = context.engine(workspace, problems)?;
        let entries: Vec<Entry> = problems
            .iter()
            .zip(sources)
            .map(|(problem, source)| Entry { problem, source, known: Known::default() })
            .collect();
        let mut terminal = Terminal::new(console.verbosity, full_failures);
        let mut submissions =
            engine.judge(&entries, &Options { fail_fast: self.fail_fast, thin_evidence: false }, &mut |event| {
                console.progress(&event);
                console.show(|screen| match event {
                    Event::Started(submission) => terminal.started(screen, submission),
                    Event::Case(case) => terminal.case(screen, case),
                    Event::Finished(submission) => terminal.finished(screen, submission),
                    Event::Phase(..) | Event::Step => {}
                });
                Ok(())
            })?;
        console.end_progress();
        let status = submissions.iter().map(status_of).max().unwrap_or(Status::Error);
        let passed: usize = submissions.iter().map(Submission::passed_cases).sum();
        let total = problems.iter().map(|problem| problem.cases.paired.len()).sum();
        console.show(|screen| {
            let took = text::millis(started.elapsed().as_millis() as f64);
            screen.put(
                if status == Status::Passed { GOOD } else { BAD }.bold(),
                format!("{passed} of {} passed", count(total, "case")),
            );
            screen.line(DIM, format!(" in {took} ({})", engine.protection().summary()));
        });
        for (submission, source) in submissions.iter_mut().zip(sources) {
            submission.code = source.files.iter().map(SourceFile::readable).collect();
        }
        self.reports.write(&Report::new(engine.protection().clone(), submissions))?;
        Ok(status)
    }
}

fn status_of(submission: &Submission) -> Status {
    match submission.verdict {
        Verdict::Je | Verdict::Unclear => Status::Error,
        verdict => Status::failed_if(!verdict.passed()),
    }
}

impl flags::Reports {
    fn wanted(&self) -> impl Iterator<Item = (&Path, Writer)> {
        [(&self.json, json::write as Writer), (&self.html, html::write)]
            .into_iter()
            .filter_map(|(path, writer)| Some((path.as_deref()?, writer)))
    }

    pub fn prepare(&self, context: &Context) -> Result<()> {
        match self.wanted().filter(|(path, _)| is_stdout(path)).count() {
            0 => {}
            1 => context.console.give_up_stdout(),
            _ => crate::error::bail!("only one report can go to stdout; give the others a file name"),
        }
        Ok(())
    }

    pub fn write(&self, report: &Report) -> Result<()> {
        self.wanted().try_for_each(|(path, writer)| write_to(path, |out| writer(report, out)))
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
