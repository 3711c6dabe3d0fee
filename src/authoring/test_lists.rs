//! Holding the lists of unit tests against what the reference really runs.

use super::tools::ProblemTools;
use crate::error::{Result, bail};
use crate::harness::{Framework, TapPoint, TestFile, TestId, tap_points};
use crate::problem::TestCall;
use crate::text;
use std::path::PathBuf;

/// The list of a file of TAP, where the one on disk is missing or differs.
pub struct NewList {
    pub path: PathBuf,
    pub text: String,
}

pub fn new_test_lists(tools: &ProblemTools) -> Result<Vec<NewList>> {
    let mut lists = Vec::new();
    for file in files_of(tools, &[Framework::Tap]) {
        let points = all_points(tools, file)?;
        if !is_listed_as(file, &points) {
            let lines = points
                .iter()
                .map(|it| format!("ok {} - {}\n", it.number, it.description));
            lists.push(NewList {
                path: file.list_path(),
                text: lines.collect(),
            });
        }
    }
    Ok(lists)
}

/// Tests that would not count, and files in which one test's crash would cost others.
pub fn test_list_faults(tools: &ProblemTools) -> Vec<String> {
    if tools.reference().is_err() {
        return Vec::new();
    }
    let kinds = [Framework::Tap, Framework::Unittest, Framework::Pytest];
    let files = Vec::from_iter(files_of(tools, &kinds));
    let checked = tools.engine.pool.map(&files, |file| match file.framework {
        Framework::Tap => check_tap(tools, file),
        _ => check_collected(tools, file),
    });
    let causes = checked.into_iter().filter_map(Result::err);
    causes.map(|cause| cause.to_string()).collect()
}

fn files_of<'a>(
    tools: &ProblemTools<'a>,
    kinds: &[Framework],
) -> impl Iterator<Item = &'a TestFile> {
    let files = tools.problem.recipe().harness.tests.iter();
    files.filter(|file| kinds.contains(&file.framework))
}

fn report(tools: &ProblemTools, file: &TestFile, id: TestId) -> Result<String> {
    let call = TestCall {
        file: file.file.name.clone(),
        framework: file.framework,
        id,
    };
    tools.engine.judge.test_report(tools.reference()?, &call)
}

fn all_points(tools: &ProblemTools, file: &TestFile) -> Result<Vec<TapPoint>> {
    let path = file.file.path.display();
    let mut points = tap_points(&report(tools, file, TestId::default())?);
    points.retain(|point| !point.is_excused);
    if points.is_empty() {
        bail!(
            "{path} wrote no TAP to the file named by the variable {}; \
             write it there, since a student's code can print to stdout too",
            Framework::TAP_VARIABLE
        );
    }
    if let Some(failed) = points.iter().find(|point| !point.is_ok) {
        let TapPoint {
            number,
            description,
            ..
        } = failed;
        bail!(
            "{path}: the reference fails test {number} ({}); mend either",
            text::visible(description)
        );
    }
    Ok(points)
}

fn is_listed_as(file: &TestFile, points: &[TapPoint]) -> bool {
    let mut pairs = file.tests.iter().zip(points);
    file.tests.len() == points.len()
        && pairs.all(|(test, point)| {
            let name = &test.id.name;
            test.id.part == point.number && (name.is_empty() || *name == point.description)
        })
}

fn check_tap(tools: &ProblemTools, file: &TestFile) -> Result<()> {
    let path = file.file.path.display();
    if !is_listed_as(file, &all_points(tools, file)?) {
        bail!("{path} has other tests than its list; `judge bless` rewrites that");
    }
    if let Some(last) = file.tests.last()
        && tap_points(&report(tools, file, last.id.clone())?).len() > 1
    {
        bail!(
            "{path} runs all its tests whatever its argument, so a crash in one costs all later \
             ones; given a number, have it run that test alone"
        );
    }
    Ok(())
}

fn check_collected(tools: &ProblemTools, file: &TestFile) -> Result<()> {
    let everything = TestId {
        parts: 1,
        ..TestId::default()
    };
    let report = report(tools, file, everything)?;
    // If it does not even import, each of its cases says so.
    let mut names = Vec::from_iter(report.strip_prefix("listed\n").unwrap_or_default().lines());
    names.retain(|name| !file.tests.iter().any(|test| test.id.name == *name));
    if !names.is_empty() {
        bail!(
            "{}: {} would not count, since only running the file shows them; \
             write each as a function or a method in the file",
            file.file.path.display(),
            text::list(names.iter().map(text::visible), 5)
        );
    }
    Ok(())
}
