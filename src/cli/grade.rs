use super::{Context, Status, flags};
use crate::engine::Event;
use crate::error::{Result, bail};
use crate::grading::{
    self, Change, DownloadLayout, DownloadOptions, Gathered, OutputFolder, Overrides, Roster, Shard,
};
use crate::model::{Report, Verdict};
use crate::problem::Problem;
use crate::report::words::InWords;
use crate::report::{baseline::Coverage, class, disputes};
use crate::text::{self, count};
use encoding_rs::Encoding;
use std::path::{Path, PathBuf};

/// Grade a class, from a platform's download to a gradebook
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  judge grade submissions.zip -p sum -p primes --roster export.csv --out hw1"
)]
pub struct Args {
    /// A zip or a folder, with a folder or a file for each student
    submissions: PathBuf,
    #[command(flatten)]
    target: flags::Target,
    /// Where the results go. Grading into it again runs only what changed
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A Canvas or Moodle export, or any CSV with a column of ids or names
    #[arg(long, value_name = "CSV")]
    roster: Option<PathBuf>,
    /// The roster's column for the grades
    #[arg(long, value_name = "NAME", requires = "roster")]
    column: Option<String>,
    /// Run everything again
    #[arg(long)]
    fresh: bool,
    /// Grade only the K-th of N even parts of the class; `judge merge` joins them
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// The file of your decisions [default: overrides.toml in the --out folder]
    #[arg(long, value_name = "FILE")]
    overrides: Option<PathBuf>,
    #[command(flatten)]
    naming: Naming,
    /// The encoding of a roster that is not Unicode [default: detected]
    #[arg(long, value_name = "NAME", value_parser = text::encoding_named, requires = "roster")]
    roster_encoding: Option<&'static Encoding>,
    #[command(flatten)]
    rules: flags::Rules,
    #[command(flatten)]
    reports: super::reports::Reports,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Reading a class")]
pub struct Naming {
    /// moodle, canvas, blackboard or plain [default: detected]
    #[arg(long, value_name = "NAME", value_parser = DownloadLayout::named)]
    layout: Option<DownloadLayout>,
    /// A regular expression for names, with the groups id, name or both, such as '(?<id>\d+)-(?<name>[^._]+)'
    #[arg(long, value_name = "REGEX", value_parser = DownloadLayout::pattern, conflicts_with = "layout")]
    pattern: Option<DownloadLayout>,
    /// The encoding of file names that are not UTF-8, such as big5 or gbk [default: detected]
    #[arg(long, value_name = "NAME", value_parser = text::encoding_named)]
    encoding: Option<&'static Encoding>,
}

impl Naming {
    pub fn reading(&self) -> DownloadOptions {
        DownloadOptions {
            layout: self.layout.clone().or(self.pattern.clone()),
            encoding: self.encoding,
        }
    }
}

pub fn run(context: &Context, args: &Args) -> Result<Status> {
    let (console, workspace) = (&context.console, context.workspace()?);
    let reports = args.reports.prepare(context, None)?;
    let problems = args.target.problems(&workspace, &args.rules.overrides())?;
    problems
        .iter()
        .try_for_each(|problem| check(context, problem))?;
    let roster = args
        .roster
        .as_ref()
        .map(|path| Roster::read(path, args.roster_encoding))
        .transpose()?;
    // A wrong --column stops at once. One that cannot be guessed only holds back the gradebook.
    roster
        .iter()
        .zip(&args.column)
        .try_for_each(|(roster, column)| roster.gradebook(Some(column), &[]).map(drop))?;
    let overrides = match args
        .overrides
        .clone()
        .or(Some(args.out.join(grading::OVERRIDES)).filter(|path| path.exists()))
    {
        Some(path) => Overrides::read(&path)?,
        None => Overrides::default(),
    };
    let mut gathered = Gathered::read(
        &args.submissions,
        &args.naming.reading(),
        roster.as_ref(),
        &overrides,
        &problems,
        &workspace,
    )?;

    let mut inputs = vec![args.submissions.as_path()];
    inputs.extend(
        args.roster
            .as_deref()
            .into_iter()
            .chain(problems.iter().map(|problem| problem.cases.root.as_path())),
    );
    let private = inputs
        .iter()
        .copied()
        .chain([args.out.as_path()])
        .map(Path::to_owned)
        .collect();
    let engine = context.confined_engine(&workspace, &problems, private)?;
    let mut out = OutputFolder::claim(&args.out, &inputs)?;
    let listed = roster.as_ref().map(|roster| {
        format!(
            "; {} on the {:?} roster, in {}",
            roster.people.len(),
            roster.kind,
            roster.encoding
        )
    });
    console.inform(format!(
        "Found {} in the {} layout, with names in {}{}",
        count(gathered.handed_in, "submission"),
        gathered.layout,
        gathered.encoding,
        listed.unwrap_or_default().replace("Plain ", "")
    ));
    gathered
        .warnings
        .iter()
        .take(console.most_listed())
        .for_each(|warning| console.warn(warning));

    args.shard
        .into_iter()
        .for_each(|shard| gathered.keep(shard));
    let graded = gathered.grade(
        &engine,
        &problems,
        &out,
        args.fresh,
        &mut |event: &Event| console.progress(event),
    )?;
    console.end_progress();
    console.inform(format!(
        "Ran {} and reused {} ({})",
        count(graded.new_cases, "case"),
        graded.reused_cases,
        engine.protection().in_words()
    ));
    // A shard's gradebook would hold only some of the grades.
    let gradebook = roster
        .as_ref()
        .filter(|_| args.shard.is_none())
        .map(|roster| (roster, args.column.as_deref()));
    let status = conclude(
        context,
        &mut out,
        &graded.report,
        gradebook,
        graded.changes.as_deref(),
    )?;
    graded.part.iter().try_for_each(|part| {
        part.save(
            &out,
            &graded.report,
            roster.as_ref(),
            args.column.clone(),
            &overrides,
        )
    })?;
    reports.finish(context, &graded.report, Coverage::Whole, status)
}

fn check(context: &Context, problem: &Problem) -> Result<()> {
    problem.cases.check()?;
    if let Some(fault) = problem.empty_groups().into_iter().next() {
        bail!("{fault}");
    }
    problem
        .cases
        .ignored_note()
        .into_iter()
        .chain(problem.unlisted_groups())
        .for_each(|note| context.console.warn(note));
    Ok(())
}

/// Writes the output folder, and tells the teacher what is in it and what is left to do.
pub fn conclude(
    context: &Context,
    out: &mut OutputFolder,
    report: &Report,
    gradebook: Option<(&Roster, Option<&str>)>,
    changes: Option<&[Change]>,
) -> Result<Status> {
    let console = &context.console;
    let most = console.most_listed();
    let mut questions = class::questions(report);
    let problems = report
        .class
        .iter()
        .flat_map(|class| &class.problems)
        .flat_map(|problem| [problem.id.as_str(), &problem.title]);
    let hints: Vec<&str> = report
        .class
        .iter()
        .map(|class| class.title.as_str())
        .chain(problems)
        .collect();
    let gradebook = gradebook.and_then(|(roster, given)| {
        let column = roster.gradebook(given, &hints);
        column
            .map_err(|cause| {
                questions.insert(
                    0,
                    class::Item {
                        subject: "gradebook.csv".into(),
                        text: format!("not written: {cause}"),
                    },
                )
            })
            .ok()
    });
    let written = grading::publish(out, report, gradebook.as_ref())?;
    console.show(|screen| {
        report
            .class
            .iter()
            .for_each(|graded| class::summary(screen, report, graded));
        class::listing(
            screen,
            "Scores that moved:",
            &changes
                .unwrap_or_default()
                .iter()
                .map(describe)
                .collect::<Vec<_>>(),
            most,
        );
        class::listing(screen, "For you to decide:", &questions, most);
    });
    for warning in class::scores_over_the_maximum(report) {
        console.warn(warning);
    }
    disputes::warnings(report)
        .iter()
        .for_each(|warning| console.warn(warning));
    if changes.is_some_and(<[Change]>::is_empty) {
        console.inform("No score moved");
    }
    console.inform(format!(
        "\nIn {}: {}",
        out.path.display(),
        written.join(", ")
    ));
    if let Some(gradebook) = gradebook {
        console.inform(format!(
            "gradebook.csv is the roster with the column \"{}\" filled in",
            gradebook.column_title()
        ));
    }
    let judge_failed = report
        .submissions
        .iter()
        .any(|submission| submission.verdict() == Verdict::Je && submission.is_undecided());
    Ok(if judge_failed {
        Status::Error
    } else {
        Status::failed_if(!questions.is_empty())
    })
}

fn describe(change: &Change) -> class::Item {
    let state = |state: Option<(Verdict, Option<f64>)>| match state {
        Some((verdict, score)) => score.map_or(verdict.to_string(), text::number),
        None => "none".into(),
    };
    class::Item {
        subject: change.student.clone(),
        text: format!(
            "{}: {} -> {} ({})",
            change.problem,
            state(change.before),
            state(change.after),
            change.why
        ),
    }
}
