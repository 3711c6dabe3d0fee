//! Writes a package as a problem, and tries its programs before it is installed.

use super::package::{Data, Derivation, Layout, Package};
use crate::authoring::{EXTRA_GROUP, Workshop};
use crate::engine::{Build, Engine, Program};
use crate::error::{Error, Result, bail, error};
use crate::language::{Source, Staged};
use crate::model::{MIB, Verdict};
use crate::problem::{Case, CaseEncoding, Draft, Label, Problem};
use crate::{files, text};
use std::collections::BTreeMap;
use std::time::Duration;
use toml::{Table, Value};

/// While the time limit is still unknown.
const TRIAL_TIME: Duration = Duration::from_secs(60);
/// A solution or validator is tried on this many cases, unless its time is needed.
const TRIAL_CASES: usize = 5;

pub struct Imported {
    pub problem: Problem,
    pub format: &'static str,
    pub solutions: usize,
    pub notes: Vec<String>,
}

impl Data {
    pub(super) fn bytes(&self) -> Result<Vec<u8>> {
        match self {
            Self::File(path) => files::read(path, CaseEncoding::MAX_FILE_BYTES),
            Self::Text(text) => Ok(text.clone().into_bytes()),
        }
    }
}

pub fn install(
    mut package: Package,
    format: &'static str,
    draft: Draft,
    engine: &Engine,
) -> Result<Imported> {
    let mut notes = std::mem::take(&mut package.notes);
    let layout = package.layout();
    if layout.cases.is_empty() {
        bail!("it holds no tests; if they are generated, generate them first");
    }
    let mut keys = settings(&package, &layout);
    for (name, test) in &layout.cases {
        let (input, answer) = (
            test.input.bytes()?,
            test.answer.as_ref().map(Data::bytes).transpose()?,
        );
        let is_text = |bytes: &Vec<u8>| text::decode(bytes, None).sure;
        if !answer.iter().chain([&input]).all(is_text)
            && keys.insert("case_encoding".into(), "raw".into()).is_none()
        {
            notes.push(format!(
                "{name} is not text in a known encoding, so all cases are used byte for byte"
            ));
        }
        draft.add_case(name, &input, answer.as_deref())?;
    }
    package
        .statement
        .iter()
        .try_for_each(|(name, data)| draft.add_file(name, &data.bytes()?))?;
    if let Some((source, _)) = &package.checker {
        build(engine, source)?
            .map_err(|cause| error!("its checker {} cannot be used: {cause}", source.label))?;
        keys.insert(
            "checker".into(),
            add_program(&draft, "checker", source)?.into(),
        );
    }
    let write = |keys: &Table| {
        draft.set_manifest(&format!(
            "# Imported from a {format} package.\n{keys}{}",
            groups(&layout)
        ))
    };
    write(&keys)?;

    let (usable, foreign): (Vec<_>, Vec<_>) = package
        .solutions
        .iter()
        .partition(|(_, source)| Staged::new(source, &engine.languages).is_ok());
    let mut solutions: Vec<_> = usable
        .into_iter()
        .map(|(label, source)| (*label, source))
        .collect();
    let foreign = text::list(
        foreign
            .iter()
            .map(|(_, source)| text::base_name(&source.label)),
        30,
    );
    notes.extend((!foreign.is_empty()).then(|| {
        format!("not one program in a language of this workspace, and so left out: {foreign}")
    }));
    let mut problem = draft.problem()?;
    let derivation = package.derivation.filter(|_| package.seconds.is_none());
    let slowest = choose_reference(
        engine,
        &mut problem,
        &draft,
        &mut solutions,
        derivation.is_some(),
        &mut notes,
    )?;
    keys.extend(
        problem
            .reference
            .iter()
            .map(|path| ("reference".into(), files::name_of(path).into())),
    );
    match (derivation, slowest) {
        (Some(derivation), Some(slowest)) => {
            let seconds = match derivation {
                Derivation::Nearest(times) => (slowest * times).round().max(1.0),
                Derivation::Up(times, step) => (slowest * times / step).ceil().max(1.0) * step,
            };
            keys.insert("time_limit".into(), time(seconds));
            notes.push(format!(
                "the time limit of {} s is derived from the slowest accepted solution, {}",
                text::number(seconds),
                text::millis(slowest * 1000.0)
            ));
        }
        _ if package.seconds.is_none() => notes.push(
            "no time limit is stored, and none could be derived; set time_limit in problem.toml"
                .into(),
        ),
        _ => {}
    }
    if let Some(source) = &package.validator {
        match try_validator(engine, &problem, source)? {
            Ok(()) => drop(keys.insert(
                "validator".into(),
                add_program(&draft, "validator", source)?.into(),
            )),
            Err(cause) => notes.push(format!(
                "the validator {} is left out: {cause}",
                source.label
            )),
        }
    }
    for (index, (label, source)) in solutions.iter().enumerate() {
        let stem = |source: &Source| {
            text::file_name(text::split_extension(text::base_name(&source.label)).0)
        };
        let is_repeat = solutions[..index]
            .iter()
            .any(|(other_label, other)| other_label == label && stem(other) == stem(source));
        add_program(
            &draft,
            &format!(
                "solutions/{}/{}{}",
                label.name(),
                stem(source),
                if is_repeat {
                    format!("-{index}")
                } else {
                    String::new()
                }
            ),
            source,
        )?;
    }
    write(&keys)?;
    let problem = draft.problem()?;
    draft.install()?;
    Ok(Imported {
        problem,
        format,
        solutions: solutions.len(),
        notes,
    })
}

/// The inner error is the program's own fault.
fn build(engine: &Engine, source: &Source) -> Result<Result<Program, String>> {
    let staged = match Staged::new(source, &engine.languages) {
        Ok(staged) => staged,
        Err(cause) => return Ok(Err(cause)),
    };
    if let Err(cause) = engine.toolchain(&staged.language) {
        return Ok(Err(cause.0));
    }
    Ok(match engine.build(staged)? {
        Build::Ready(program) => Ok(program),
        Build::Failed { message, output } => {
            let first_error = output
                .text
                .lines()
                .find(|line| line.to_lowercase().contains("error"))
                .unwrap_or_default();
            let remedy = if first_error.contains("testlib.h") {
                "; put testlib.h beside it in the package"
            } else {
                ""
            };
            Err(format!("{message} ({first_error}){remedy}"))
        }
    })
}

/// Saves a program as `stem.ext`, or as the folder `stem`, and returns that name.
fn add_program(draft: &Draft, stem: &str, source: &Source) -> Result<String> {
    if let [only] = &source.files[..] {
        let name = format!("{stem}.{}", text::split_extension(&only.name).1);
        return draft.add_file(&name, &only.bytes).map(|()| name);
    }
    source
        .files
        .iter()
        .try_for_each(|file| draft.add_file(&format!("{stem}/{}", file.name), &file.bytes))?;
    Ok(stem.into())
}

/// The first accepted solution that works here becomes the reference, and makes missing answers.
/// With `needs_times`, all run on every case, and the slowest one's seconds are returned.
fn choose_reference(
    engine: &Engine,
    problem: &mut Problem,
    draft: &Draft,
    solutions: &mut Vec<(Label, &Source)>,
    needs_times: bool,
    notes: &mut Vec<String>,
) -> Result<Option<f64>> {
    let limits = &mut problem.settings.limits;
    limits.cpu = if needs_times {
        TRIAL_TIME
    } else {
        limits.cpu * 3
    };
    let (mut slowest, mut kept) = (None::<f64>, Vec::new());
    for (label, source) in solutions.drain(..) {
        if label != Label::Accepted || (problem.reference.is_some() && !needs_times) {
            kept.push((label, source));
            continue;
        }
        let program = match build(engine, source)? {
            Ok(program) => program,
            Err(cause) => {
                notes.push(format!("{} is left out: {cause}", source.label));
                continue;
            }
        };
        kept.push((label, source));
        let cases = &problem.cases.paired[..if needs_times {
            problem.cases.paired.len()
        } else {
            problem.cases.paired.len().min(TRIAL_CASES)
        }];
        let results: Vec<_> = engine.in_order(
            cases.iter(),
            |case| engine.judge_case(&program, problem, case, 1),
            |result| !result.verdict.passed(),
            |results| results.collect(),
        );
        match results.last().filter(|last| !last.verdict.passed()) {
            Some(failure) if failure.verdict == Verdict::Je => {
                bail!(
                    "{}: {}",
                    failure.name,
                    failure.message.as_deref().unwrap_or_default()
                )
            }
            Some(failure) => notes.push(format!(
                "{} is labelled accepted, but gets {} on {} here",
                source.label, failure.verdict, failure.name
            )),
            None => {
                let seconds = results
                    .iter()
                    .map(|result| result.cpu_ms / 1000.0 / program.staged.language.time_factor());
                slowest = Some(seconds.fold(slowest.unwrap_or(0.0), f64::max));
                if problem.reference.is_none() {
                    problem.reference = problem
                        .folder
                        .as_ref()
                        .map(|folder| {
                            add_program(draft, "reference", source).map(|name| folder.join(name))
                        })
                        .transpose()?;
                }
            }
        }
    }
    *solutions = kept;
    fill_answers(engine, problem)?;
    Ok(slowest)
}

fn fill_answers(engine: &Engine, problem: &Problem) -> Result<()> {
    let Some(first) = problem.cases.unanswered.first() else {
        return Ok(());
    };
    if problem.reference.is_none() {
        bail!(
            "{} has no answer, and no accepted solution works here to make it; get the full package",
            first.name
        );
    }
    let workshop = Workshop::open(engine, problem, false)?;
    let fill = |case: &Case| {
        files::write(
            &case.answer,
            &workshop
                .attempt_answer(&problem.settings.case_encoding.read(&case.input)?)?
                .map_err(Error)?,
        )
    };
    engine
        .map(&problem.cases.unanswered, fill)
        .into_iter()
        .collect()
}

fn try_validator(
    engine: &Engine,
    problem: &Problem,
    source: &Source,
) -> Result<Result<(), String>> {
    let program = match build(engine, source)? {
        Ok(program) => program,
        Err(cause) => return Ok(Err(cause)),
    };
    for case in problem
        .cases
        .paired
        .iter()
        .chain(&problem.cases.unanswered)
        .take(TRIAL_CASES)
    {
        if let Some(objection) =
            engine.validate(&program, &problem.settings.case_encoding.read(&case.input)?)?
        {
            return Ok(Err(format!(
                "it rejects {}, perhaps for lack of arguments ({})",
                case.name,
                objection.lines().last().unwrap_or_default()
            )));
        }
    }
    Ok(Ok(()))
}

fn time(seconds: f64) -> Value {
    format!("{}s", (seconds * 1000.0).round() / 1000.0).into()
}

fn size(bytes: f64) -> Value {
    if bytes % MIB as f64 == 0.0 {
        format!("{}MiB", bytes / MIB as f64)
    } else {
        format!("{}KiB", (bytes / 1024.0).ceil())
    }
    .into()
}

fn settings(package: &Package, layout: &Layout) -> Table {
    let mut uses: BTreeMap<&[String], usize> = BTreeMap::new();
    layout
        .cases
        .iter()
        .for_each(|(_, test)| *uses.entry(&test.flags).or_default() += 1);
    let usual = uses
        .into_iter()
        .max_by_key(|(_, uses)| *uses)
        .map_or(&[][..], |(flags, _)| flags);
    let unusual = layout.cases.iter().filter(|(_, test)| test.flags != usual);
    let unusual: Table = unusual
        .map(|(name, test)| (name.clone(), test.flags.clone().into()))
        .collect();
    let keys = [
        ("title", package.title.clone().map(Value::from)),
        ("time_limit", package.seconds.map(time)),
        ("memory_limit", package.memory_bytes.map(size)),
        ("output_limit", package.output_bytes.map(size)),
        (
            "compare",
            package
                .checker
                .is_none()
                .then(|| package.compare.unwrap_or("lines").into()),
        ),
        (
            "compare_flags",
            (!usual.is_empty()).then(|| usual.to_vec().into()),
        ),
        (
            "flags_by_case",
            (!unusual.is_empty()).then(|| unusual.into()),
        ),
        (
            "checker_protocol",
            package
                .checker
                .as_ref()
                .and_then(|(_, protocol)| Value::try_from(protocol).ok()),
        ),
        (
            "checker_scores",
            package
                .checker
                .as_ref()
                .and(package.checker_scores)
                .and_then(|unit| Value::try_from(unit).ok()),
        ),
        (
            "checker_time_limit",
            package
                .checker
                .as_ref()
                .and(package.checker_seconds)
                .map(time),
        ),
        ("input_file", package.input_file.clone().map(Value::from)),
        ("output_file", package.output_file.clone().map(Value::from)),
    ];
    keys.into_iter()
        .filter_map(|(key, value)| Some((key.to_owned(), value?)))
        .collect()
}

fn groups(layout: &Layout) -> String {
    if layout.groups.iter().all(|group| group.points == 0.0) {
        return "\n# The package gives no points, so all cases share 100 equally.\n".into();
    }
    let mut text = String::new();
    for group in &layout.groups {
        text += &format!(
            "\n[[groups]]\nname = {}\npoints = {}\n",
            Value::from(group.name.as_str()),
            (group.points * 1e9).round() / 1e9 + 0.0
        );
        text += if group.is_all {
            "scoring = \"all\"\n"
        } else {
            ""
        };
        text.extend(
            (!group.requires.is_empty())
                .then(|| format!("requires = {}\n", Value::from(group.requires.clone()))),
        );
    }
    text.extend(
        layout
            .groups
            .iter()
            .all(|group| group.name != EXTRA_GROUP)
            .then(|| format!("\n[[groups]]\nname = \"{EXTRA_GROUP}\"\n")),
    );
    text
}
