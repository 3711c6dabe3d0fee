//! Joins the shards of one grading into the folder that a single run would have written.

use super::record::{self, ShardRecord};
use super::split::Shard;
use crate::error::{IoContext, Result, bail};
use crate::grading::decisions::{Decision, History, OVERRIDES_TEMPLATE, Overrides, Subjects};
use crate::grading::judging::identical;
use crate::grading::output::{self, GradebookRequest, Invocation, OutputFolder, Published};
use crate::grading::people::Roster;
use crate::model::{Class, Deadline, MIB, Protection, Report, Student, Submission};
use crate::report::words::InWords;
use crate::{files, text};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

pub struct Merged {
    pub published: Published,
    /// Ways in which the shards were not graded quite alike.
    pub warnings: Vec<String>,
}

/// `column` is the roster's for the grades, in place of the one that the shards were told.
pub fn merge(folders: &[PathBuf], out: &Path, column: Option<&str>) -> Result<Merged> {
    let shards = folders.iter().map(|folder| ShardRecord::read(folder));
    let mut shards = shards.collect::<Result<Vec<_>>>()?;
    check_make_one_grading(folders, &shards)?;
    let column = match column {
        Some(column) => Some(column.to_owned()),
        None => agreed_column(&shards)?,
    };
    let warnings = warnings(&shards);
    let mut out = OutputFolder::claim(out, folders, None)?;
    let mut report = joined(&mut shards, out.title()?);
    let history = recall_overrides(&mut shards, &mut report, &out)?;
    let first = &shards[0];
    bring_overrides(&first.overrides, &output::overrides_in(&out.path))?;
    bring_stored_results(folders, &out)?;
    record::forget(&out);
    Invocation::forget(&out.path);
    let column = column.as_deref();
    let gradebook = first
        .roster
        .as_ref()
        .map(|roster| GradebookRequest { roster, column });
    let published = output::publish(&mut out, report, gradebook, &first.feedback)?;
    history.save(&output::history_in(&out.path))?;
    Ok(Merged {
        published,
        warnings,
    })
}

fn check_make_one_grading(folders: &[PathBuf], shards: &[ShardRecord]) -> Result<()> {
    let Some(first) = shards.first() else {
        bail!("name the shards' folders");
    };
    // An older shard says less, so the others are compared with one that says all.
    let fullest = shards.iter().position(|it| it.subjects.is_some());
    let fullest = fullest.unwrap_or(0);
    let mut seen = HashMap::new();
    for (folder, record) in folders.iter().map(|it| it.display()).zip(shards) {
        if let Some(what) = difference(&shards[fullest], record) {
            bail!(
                "{} and {folder} were graded with different {what}; grade the older one again",
                folders[fullest].display()
            );
        }
        let shard = record.part.shard;
        if let Some(earlier) = seen.insert(shard.number, folder.to_string()) {
            bail!("shard {shard} is repeated, in {earlier} and {folder}; name it once");
        }
    }
    let count = first.part.shard.count;
    let missing = (1..=count).filter(|number| !seen.contains_key(number));
    let missing = text::list(
        missing.map(|number| Shard { number, count }.to_string()),
        10,
    );
    if !missing.is_empty() {
        bail!("shards are missing: {missing}; grade them, and name every shard's folder");
    }
    Ok(())
}

/// The column for the grades, if any shard was told one.
fn agreed_column(shards: &[ShardRecord]) -> Result<Option<String>> {
    let mut columns = BTreeSet::from_iter(shards.iter().filter_map(|it| it.column.clone()));
    if columns.len() > 1 {
        bail!(
            "the shards were graded for different columns ({}); choose one with --column",
            text::list(&columns, 5)
        );
    }
    Ok(columns.pop_first())
}

/// The first thing that two shards were not graded with alike.
fn difference(one: &ShardRecord, other: &ShardRecord) -> Option<String> {
    let (ours, theirs) = (&one.part, &other.part);
    let bases = ours.bases.iter().zip(&theirs.bases);
    if let Some(part) = bases.flat_map(|(a, b)| a.differences(b)).next() {
        return Some(part.in_words());
    }
    let others = [
        ("problems", problems_of(one) != problems_of(other)),
        ("numbers of shards", ours.shard.count != theirs.shard.count),
        ("submissions or rosters", ours.class != theirs.class),
        ("submissions", have_other_works(one, other)),
        ("rosters", have_other_rosters(one, other)),
        ("overrides", ours.decisions != theirs.decisions),
        ("deadlines", deadline_of(one) != deadline_of(other)),
        ("feedback settings", one.feedback != other.feedback),
    ];
    let (what, _) = others.into_iter().find(|(_, differs)| *differs)?;
    Some(what.into())
}

fn have_other_works(one: &ShardRecord, other: &ShardRecord) -> bool {
    let both = one.subjects.as_ref().zip(other.subjects.as_ref());
    both.is_some_and(|(ours, theirs)| ours.works != theirs.works)
}

fn have_other_rosters(one: &ShardRecord, other: &ShardRecord) -> bool {
    one.roster.as_ref().map(Roster::cells) != other.roster.as_ref().map(Roster::cells)
}

fn deadline_of(shard: &ShardRecord) -> Option<Deadline> {
    shard.report.class.as_ref()?.deadline
}

/// The id, weight and points of each.
fn problems_of(shard: &ShardRecord) -> Vec<(&str, f64, f64)> {
    let problems = shard.report.class.iter().flat_map(|class| &class.problems);
    problems
        .map(|it| (it.id.as_str(), it.weight, it.max_score))
        .collect()
}

fn warnings(shards: &[ShardRecord]) -> Vec<String> {
    let bases = shards.iter().flat_map(|shard| &shard.part.bases);
    if BTreeSet::from_iter(bases.map(|basis| basis.scheme)).len() > 1 {
        let warning = "the shards come from different versions of the judge, so their checkers, \
                       points and toolchains could not be compared; to be sure, grade the older \
                       ones again";
        return vec![warning.into()];
    }
    // A problem may build a language its own way, with flags or a Makefile.
    let mut toolchains: BTreeMap<(&str, &str), BTreeSet<&str>> = BTreeMap::new();
    for submission in shards.iter().flat_map(|shard| &shard.report.submissions) {
        if let (Some(language), Some(basis)) = (&submission.language, &submission.basis) {
            toolchains
                .entry((language, &submission.problem))
                .or_default()
                .insert(&basis.toolchain);
        }
    }
    toolchains.retain(|_, versions| versions.len() > 1);
    let languages = BTreeSet::from_iter(toolchains.keys().map(|(language, _)| language));
    languages
        .into_iter()
        .map(|it| format!("the shards did not all have the same {it} toolchain or sandbox"))
        .collect()
}

/// Takes the results out of the shards, into the order of the whole class.
fn joined(shards: &mut [ShardRecord], title: String) -> Report {
    let mut problems = Vec::new();
    let deadline = shards.first().and_then(deadline_of);
    let mut by_place: BTreeMap<usize, Student> = BTreeMap::new();
    let mut submissions: Vec<Submission> = Vec::new();
    for ShardRecord { part, report, .. } in shards.iter_mut() {
        let class = report.class.take().unwrap_or_default();
        problems = class.problems;
        by_place.extend(part.places.iter().copied().zip(class.students));
        submissions.append(&mut report.submissions);
    }
    let places = by_place
        .iter()
        .map(|(place, it)| (Some(it.name.clone()), *place));
    let place_of: HashMap<_, _> = places.collect();
    submissions.sort_by_key(|submission| place_of.get(&submission.student));
    reconcile_identical(&mut submissions);
    let first = shards.first().map(|shard| &shard.report);
    Report {
        sandbox: weakest_protection(shards),
        case_texts: first.map(|it| it.case_texts.clone()).unwrap_or_default(),
        language: first.map(|it| it.language.clone()).unwrap_or_default(),
        class: Some(Class {
            title,
            problems,
            students: by_place.into_values().collect(),
            deadline,
            scaled_to: None,
        }),
        submissions,
    }
}

/// Those who handed in the same program may have been in different shards.
fn reconcile_identical(submissions: &mut [Submission]) {
    let mut undecided: Vec<(Decision, &mut Submission)> = submissions
        .iter_mut()
        .filter_map(|it| Some((Decision::take_back(it)?, it)))
        .collect();
    identical::reconcile(undecided.iter_mut().map(|(_, submission)| {
        let files = submission.code.clone();
        (&mut **submission, files)
    }));
    for (decision, submission) in undecided {
        decision.apply(submission);
    }
}

/// An override is outdated if a shard's folder or the merged one remembers other work for it.
fn recall_overrides(
    shards: &mut [ShardRecord],
    report: &mut Report,
    out: &OutputFolder,
) -> Result<History> {
    let mut history = History::read(&output::history_in(&out.path))?;
    let each_shards = shards.iter_mut().filter_map(|it| it.subjects.take());
    let mut subjects = each_shards.reduce(Subjects::joined);
    if let Some(subjects) = &mut subjects {
        history.recall(subjects);
    }
    let subjects = subjects.unwrap_or_default();
    subjects.settle_doubts(report);
    Ok(history)
}

/// The report claims no more than every shard had.
fn weakest_protection(shards: &[ShardRecord]) -> Protection {
    let all = shards.iter().map(|shard| &shard.report.sandbox);
    let weakest = all.min_by_key(|it| (it.confined, it.namespaces, it.landlock_abi));
    weakest.cloned().unwrap_or_default()
}

/// So that the class can be regraded in the merged folder. What the teacher wrote there stays.
fn bring_overrides(text: &str, path: &Path) -> Result<()> {
    if path.exists() {
        let present = Overrides::read(path)?;
        if !present.is_empty() && present.text() != text {
            let path = path.display();
            bail!(
                "the shards were not graded with {path}; grade them again with --overrides {path}"
            );
        }
        if present.text() != OVERRIDES_TEMPLATE {
            return Ok(());
        }
    }
    if text.is_empty() {
        return Ok(());
    }
    files::write(path, text.as_bytes())
}

fn bring_stored_results(shards: &[PathBuf], out: &OutputFolder) -> Result<()> {
    let runs = output::runs_in(&out.path);
    std::fs::create_dir_all(&runs).at("write to", &out.path)?;
    for shard in shards {
        for record in files::children(&output::runs_in(shard))? {
            let content = files::read(&record, 256 * MIB)?;
            files::write(&runs.join(files::name_of(&record)), &content)?;
        }
    }
    Ok(())
}
