//! What `run` and `test` share: judge, show results as they come, write the reports.

use super::console::Console;
use super::context::Context;
use super::flags::RuleFlags;
use super::inputs::Inputs;
use super::reports::{ReportFile, ReportFlags};
use super::status::Status;
use super::watch;
use crate::engine::{Event, OnEvent, Options, Phase, Repeats};
use crate::error::Result;
use crate::explain::{Depth, Explainer};
use crate::grading::OwnWork;
use crate::language::SourceFile;
use crate::model::{Report, Submission};
use crate::problem::{self, Problem, Workspace};
use crate::report::baseline::Coverage;
use crate::report::style::{BAD, DIM, GOOD, Screen};
use crate::report::terminal::Terminal;
use crate::report::words::InWords;
use crate::text::{self, count};
use std::path::PathBuf;
use std::time::Instant;

#[derive(clap::Args)]
#[group(skip)]
pub struct JudgingFlags {
    /// Only this case or group; also a pattern such as 'large/*', or part of a name
    #[arg(long = "case", value_name = "FILTER")]
    filters: Vec<String>,
    /// Stop at the first failure
    #[arg(long, conflicts_with = "baseline")]
    fail_fast: bool,
    /// Run each case N times, to expose a program whose output varies
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    repeat: u16,
    /// Run again whenever a source, case or setting is saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    pub rules: RuleFlags,
    #[command(flatten)]
    pub reports: ReportFlags,
}

/// How `run` and `test` differ.
pub struct Judging<'a> {
    pub flags: &'a JudgingFlags,
    /// Reads the problems, and a source for each. With --watch it is called after every change.
    pub load: &'a dyn Fn(&Workspace) -> Result<Loaded>,
    /// What --watch looks at, beside the workspace.
    pub watched: Vec<PathBuf>,
    pub reports: Vec<ReportFile>,
    /// How many failures of each program are shown in full.
    pub full_failures: usize,
    /// Whether some problems are left out on purpose.
    pub coverage: Coverage,
    pub author: Author,
}

/// Whose programs they are.
pub enum Author {
    /// A reference defines the answers, and so must be right on the one form of the inputs.
    Setter,
    /// With how far a failure is explained.
    Student(Depth),
}

pub struct Loaded {
    pub problems: Vec<Problem>,
    /// One for each problem.
    pub works: Vec<OwnWork>,
}

impl JudgingFlags {
    /// Checks the cases of `problems`, and keeps those that the filters name.
    pub fn select(&self, console: &Console, problems: &mut Vec<Problem>) -> Result<()> {
        for problem in problems.iter() {
            problem.check()?;
            console.warn_of_each(problem.files().ignored_warning());
            console.warn_of_each(problem.unchecked_case_warnings());
            console.warn_of_each(problem.empty_group_errors());
            console.warn_of_each(problem.unused_flags_warnings());
        }
        problem::filter_cases(problems, &self.filters)
    }
}

impl Judging<'_> {
    pub fn run(&self, context: &Context) -> Result<Status> {
        if !self.flags.watch {
            return self.run_once(context);
        }
        let mut watched = [self.watched.clone(), context.workspace()?.definition()].concat();
        watched.extend(self.flags.rules.layer().checker);
        watched.extend(self.flags.rules.layer().interactor);
        let outputs: Vec<PathBuf> = self.reports.iter().map(|it| it.path.clone()).collect();
        watch::forever(&context.console, &watched, &outputs, || {
            self.run_once(context)
        })
    }

    fn run_once(&self, context: &Context) -> Result<Status> {
        let (console, flags) = (&context.console, self.flags);
        let workspace = context.workspace()?;
        let Loaded { problems, works } = (self.load)(&workspace)?;
        let started = Instant::now();
        let mut inputs = Inputs::new(&workspace, &problems);
        for work in &works {
            inputs.add_source(&work.source);
            inputs.add("the source", &work.taken_from);
        }
        let reports = flags.reports.prepare(console, &self.reports, &inputs)?;
        // Only now is it known whether a report takes stdout.
        for note in works.iter().flat_map(|work| &work.notes) {
            console.inform(format!("note: {}", text::visible(note.in_words())));
        }
        let engine = context.engine(&workspace, &problems)?;
        let options = Options {
            fail_fast: flags.fail_fast,
            repeats: Repeats::EveryCase(usize::from(flags.repeat) - 1),
            ..Options::default()
        };
        let mut terminal = Terminal::new(console.verbosity, self.full_failures);
        let show: OnEvent = &mut |event| {
            console.progress(&event);
            console.show(|screen| draw_event(screen, &mut terminal, event));
        };
        let pairs = problems.iter().zip(works.iter().map(|work| &work.source));
        let mut submissions = match self.author {
            Author::Setter => engine.judge.sources(pairs, options, show)?,
            Author::Student(_) => pairs
                .map(|(problem, source)| engine.judge.at_its_best(problem, source, options, show))
                .collect::<Result<_>>()?,
        };
        for ((submission, work), problem) in submissions.iter_mut().zip(&works).zip(&problems) {
            if let Author::Student(depth) = self.author
                && Explainer::applies_to(submission)
            {
                console.progress(&Event::Phase(Phase::Explaining, None));
                let explainer = Explainer::new(&engine, problem, depth);
                submission.explanation = explainer.explain(&work.source, submission);
            }
            submission.code = work.source.files.iter().map(SourceFile::readable).collect();
            submission.notes.extend_from_slice(&work.notes);
        }
        console.end_progress();
        let report = Report {
            sandbox: engine.machine.protection.clone(),
            class: None,
            submissions,
        };
        console.show(|screen| draw_total(screen, &report, &problems, started));
        let coverage = if flags.filters.is_empty() {
            self.coverage
        } else {
            Coverage::Partial
        };
        reports.finish(console, &report, coverage, status_of(&report))
    }
}

fn draw_event(screen: &mut Screen, terminal: &mut Terminal, event: Event) {
    match event {
        Event::Started(submission) => terminal.started(screen, submission),
        Event::Case(case) => terminal.case(screen, case),
        Event::Finished(submission) => terminal.finished(screen, submission),
        Event::Phase(..) | Event::Step => {}
    }
}

fn draw_total(screen: &mut Screen, report: &Report, problems: &[Problem], started: Instant) {
    let passed: usize = report
        .submissions
        .iter()
        .map(Submission::passed_cases)
        .sum();
    let total = problems.iter().map(|problem| problem.cases().len()).sum();
    let colour = if status_of(report) == Status::Passed {
        GOOD
    } else {
        BAD
    };
    let took = text::millis(started.elapsed().as_millis() as f64);
    screen.put(
        colour.bold(),
        format!("{passed} of {} passed", count(total, "case")),
    );
    screen.line(DIM, format!(" in {took} ({})", report.sandbox.in_words()));
}

fn status_of(report: &Report) -> Status {
    let verdicts = report.submissions.iter().map(Submission::verdict);
    let statuses = verdicts.map(|verdict| match verdict {
        unscored if !unscored.is_scored() => Status::Error,
        scored => Status::failed_if(!scored.passed()),
    });
    statuses.max().unwrap_or(Status::Error)
}
