//! What `run` and `test` share: judge, show results as they come, write the reports.

use super::{Context, Status, flags, reports::Reports, watch};
use crate::engine::{Entry, Event, Known, Options};
use crate::error::Result;
use crate::language::{Source, SourceFile};
use crate::model::{Report, Submission, Verdict};
use crate::problem::{self, Problem, Workspace};
use crate::report::baseline::Coverage;
use crate::report::style::{BAD, DIM, GOOD};
use crate::report::words::InWords;
use crate::report::{Writer, terminal::Terminal};
use crate::text::{self, count};
use std::path::{Path, PathBuf};
use std::time::Instant;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Only this case or group; also a pattern such as 'large/*', or part of a name
    #[arg(long = "case", value_name = "FILTER")]
    filters: Vec<String>,
    /// Stop at the first failure
    #[arg(long, conflicts_with = "baseline")]
    fail_fast: bool,
    /// Run each case N times, to expose a program whose output varies
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    repeat: u16,
    /// Run again whenever a source, case or setting is saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    pub rules: flags::Rules,
    #[command(flatten)]
    reports: Reports,
}

/// What is judged, and how it is shown.
pub struct Plan {
    pub problems: Vec<Problem>,
    /// One for each problem.
    pub sources: Vec<Source>,
    pub full_failures: usize,
    /// Whether some problems were left out on purpose.
    pub is_partial: bool,
}

impl Args {
    /// Judges what `plan` gives: once, or with --watch after each change to `watched` or the workspace.
    pub fn run(
        &self,
        context: &Context,
        mut watched: Vec<PathBuf>,
        more: Option<(&Path, Writer)>,
        plan: impl Fn(&Workspace) -> Result<Plan>,
    ) -> Result<Status> {
        let once = || {
            let workspace = context.workspace()?;
            self.judge(context, &workspace, &plan(&workspace)?, more)
        };
        if !self.watch {
            return once();
        }
        watched.extend(
            context
                .workspace()?
                .definition()
                .into_iter()
                .chain(self.rules.overrides().checker),
        );
        let outputs: Vec<PathBuf> = self
            .reports
            .wanted()
            .iter()
            .chain(&more)
            .map(|(path, _)| path.to_path_buf())
            .collect();
        watch::forever(context, &watched, &outputs, once)
    }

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

    fn judge(
        &self,
        context: &Context,
        workspace: &Workspace,
        plan: &Plan,
        more: Option<(&Path, Writer)>,
    ) -> Result<Status> {
        let Plan {
            problems,
            sources,
            full_failures,
            is_partial,
        } = plan;
        let (console, started) = (&context.console, Instant::now());
        let reports = self.reports.prepare(context, more)?;
        let engine = context.engine(workspace, problems)?;
        let entries: Vec<Entry> = problems
            .iter()
            .zip(sources)
            .map(|(problem, source)| Entry {
                problem,
                source,
                known: Known::default(),
            })
            .collect();
        let mut terminal = Terminal::new(console.verbosity, *full_failures);
        let mut submissions = engine.judge(
            &entries,
            &Options {
                fail_fast: self.fail_fast,
                repeats: usize::from(self.repeat) - 1,
                thin_evidence: false,
            },
            &mut |event| {
                console.progress(&event);
                console.show(|screen| match event {
                    Event::Started(submission) => terminal.started(screen, submission),
                    Event::Case(case) => terminal.case(screen, case),
                    Event::Finished(submission) => terminal.finished(screen, submission),
                    Event::Phase(..) | Event::Step => {}
                });
                Ok(())
            },
        )?;
        console.end_progress();
        let status = submissions
            .iter()
            .map(status_of)
            .max()
            .unwrap_or(Status::Error);
        let passed: usize = submissions.iter().map(Submission::passed_cases).sum();
        let total = problems
            .iter()
            .map(|problem| problem.cases.paired.len())
            .sum();
        console.show(|screen| {
            let took = text::millis(started.elapsed().as_millis() as f64);
            screen.put(
                if status == Status::Passed { GOOD } else { BAD }.bold(),
                format!("{passed} of {} passed", count(total, "case")),
            );
            screen.line(
                DIM,
                format!(" in {took} ({})", engine.protection().in_words()),
            );
        });
        for (submission, source) in submissions.iter_mut().zip(sources) {
            submission.code = source.files.iter().map(SourceFile::readable).collect();
        }
        reports.finish(
            context,
            &Report {
                sandbox: engine.protection().clone(),
                class: None,
                submissions,
            },
            if *is_partial || !self.filters.is_empty() {
                Coverage::Partial
            } else {
                Coverage::Whole
            },
            status,
        )
    }
}

fn status_of(submission: &Submission) -> Status {
    match submission.verdict() {
        Verdict::Je | Verdict::Unclear => Status::Error,
        verdict => Status::failed_if(!verdict.passed()),
    }
}
