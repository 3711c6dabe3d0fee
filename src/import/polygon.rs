//! Polygon packages.

use super::package::{Checker, Data, Package, PackageCase, Subtask, unsupported};
use super::tree::{Tree, amount};
use super::xml::Element;
use crate::error::{Result, bail, error};
use crate::model::MIB;
use crate::problem::{Label, Protocol, ScoreUnit};

pub fn read(tree: &Tree) -> Result<Package> {
    let problem = Element::parse("problem.xml", &tree.text("problem.xml", 32 * MIB)?)?;
    let judging = problem
        .first("judging")
        .ok_or_else(|| error!("problem.xml has no <judging>; get the package again"))?;
    let is_grader = |asset: &&Element| asset.attribute("name") == Some("solution");
    if problem.first("assets/interactor").is_some()
        || judging
            .attribute("run-count")
            .is_some_and(|runs| runs != "1")
    {
        return Err(unsupported(
            "an interactor (it is interactive) or several runs",
        ));
    } else if problem
        .all("files/resources/file/assets/asset")
        .iter()
        .any(is_grader)
    {
        return Err(unsupported("code to add to each submission"));
    }
    let testsets = judging.all("testset");
    let testset = testsets
        .iter()
        .find(|set| set.attribute("name") == Some("tests"))
        .or(testsets.first());
    let testset =
        testset.ok_or_else(|| error!("problem.xml has no <testset>; get the package again"))?;
    let number = |key| {
        testset
            .text_at(key)
            .map(|text| amount(key, text))
            .transpose()
    };
    let names = problem.all("names/name");
    let name = names
        .iter()
        .find(|name| name.attribute("language") == Some("english"))
        .or(names.first());
    let file = |key, stream| {
        judging
            .attribute(key)
            .filter(|name| *name != stream)
            .map(String::from)
    };
    let mut package = Package {
        title: name
            .and_then(|name| name.attribute("value"))
            .map(String::from),
        seconds: number("time-limit")?.map(|milliseconds| milliseconds / 1000.0),
        memory_bytes: number("memory-limit")?,
        input_file: file("input-file", "stdin"),
        output_file: file("output-file", "stdout"),
        subtasks: subtasks(tree, testset)?,
        compare: Some("tokens"),
        checker_scores: Some(ScoreUnit::Points),
        ..Package::default()
    };
    package
        .notes
        .extend((testsets.len() > 1).then(|| "only the main test set is imported".into()));
    let paths = |at| {
        problem
            .all(at)
            .into_iter()
            .filter_map(|element| element.attribute("path"))
            .map(String::from)
            .collect::<Vec<_>>()
    };
    package.add_statement(tree, paths("statements/statement"));

    let mut headers = [
        paths("files/resources/file"),
        vec!["files/testlib.h".into(), "testlib.h".into()],
    ]
    .concat();
    headers.retain(|path| tree.has(path));
    let mut checkers = paths("assets/checker/source")
        .into_iter()
        .chain(paths("assets/checker/copy"))
        .chain(["check.cpp", "files/check.cpp"].map(String::from));
    match (
        problem
            .first("assets/checker")
            .map(|checker| checker.attribute("name")),
        checkers.find(|path| tree.has(path)),
    ) {
        // This stock checker compares tokens, which needs no program.
        (Some(Some("std::wcmp.cpp")), _) => {}
        (_, Some(path)) => {
            package.checker = Some(Checker {
                source: tree.program(&path, &headers)?,
                protocol: Protocol::Testlib,
            })
        }
        (Some(_), None) => bail!("the source of its checker is missing; get the whole package"),
        (None, None) => package
            .notes
            .push("it names no checker, so outputs are compared by tokens".into()),
    }
    if let Some(path) = paths("assets/validators/validator/source").first() {
        package.validator = package.or_note(path, tree.program(path, &headers));
    }
    let mut solutions = problem.all("assets/solutions/solution");
    solutions.sort_by_key(|solution| solution.attribute("tag") != Some("main"));
    for solution in solutions {
        let path = solution
            .first("source")
            .and_then(|source| source.attribute("path"))
            .unwrap_or_default();
        match solution.attribute("tag").unwrap_or_default() {
            "main" | "accepted" => package.add_solution(tree, Label::Accepted, path),
            "wrong-answer" | "presentation-error" => {
                package.add_solution(tree, Label::WrongAnswer, path)
            }
            "time-limit-exceeded" => package.add_solution(tree, Label::TimeLimitExceeded, path),
            "memory-limit-exceeded" => package.add_solution(tree, Label::RunTimeError, path),
            tag => package.notes.push(format!(
                "{path} is left out: there is no label like `{tag}` here"
            )),
        }
    }
    Ok(package)
}

/// Fills a pattern such as `tests/%02d`.
fn numbered(pattern: &str, number: usize) -> Result<String> {
    let parts = pattern
        .split_once('%')
        .and_then(|(start, rest)| Some((start, rest.split_once('d')?)));
    let (start, (width, end)) =
        parts.ok_or_else(|| error!("the path pattern `{pattern}` has no %d; mend problem.xml"))?;
    Ok(format!(
        "{start}{number:0width$}{end}",
        width = width.parse::<usize>().unwrap_or(0).min(20)
    ))
}

fn subtasks(tree: &Tree, testset: &Element) -> Result<Vec<Subtask>> {
    let points = |element: &Element| {
        element
            .attribute("points")
            .map(|text| amount("points", text))
            .transpose()
    };
    let (listed, plain) = (testset.all("tests/test"), Element::default());
    let stated = testset
        .text_at("test-count")
        .map(|text| amount("test-count", text))
        .transpose()?;
    let mut subtasks: Vec<Subtask> = Vec::new();
    for number in 1..=listed.len().max(stated.unwrap_or(0.0) as usize) {
        let element = listed.get(number - 1).copied().unwrap_or(&plain);
        let input = numbered(
            testset
                .text_at("input-path-pattern")
                .unwrap_or("tests/%02d"),
            number,
        )?;
        let answer = numbered(
            testset
                .text_at("answer-path-pattern")
                .unwrap_or("tests/%02d.a"),
            number,
        )?;
        if !tree.has(&input) && element.attribute("method") == Some("generated") {
            bail!(
                "the generated test {input} is missing; download the full package for Linux, not the standard one"
            );
        }
        let answer = tree
            .has(&answer)
            .then(|| tree.locate(&answer).map(Data::File))
            .transpose()?;
        let test = PackageCase {
            points: points(element)?.unwrap_or(0.0),
            is_sample: element.attribute("sample") == Some("true"),
            ..PackageCase::new(
                format!("{number:02}"),
                Data::File(tree.locate(&input)?),
                answer,
            )
        };
        let name = element.attribute("group").unwrap_or("tests");
        match subtasks.iter_mut().find(|subtask| subtask.name == name) {
            Some(subtask) => subtask.cases.push(test),
            None => subtasks.push(Subtask::of(name, vec![test])),
        }
    }
    for group in testset.all("groups/group") {
        let Some(subtask) = subtasks
            .iter_mut()
            .find(|subtask| Some(subtask.name.as_str()) == group.attribute("name"))
        else {
            continue;
        };
        subtask.requires = group
            .all("dependencies/dependency")
            .iter()
            .filter_map(|other| other.attribute("group"))
            .map(String::from)
            .collect();
        let (of_tests, count) = (
            subtask.cases.iter().map(|test| test.points).sum::<f64>(),
            subtask.cases.len() as f64,
        );
        let total = points(group)?
            .filter(|points| *points > 0.0)
            .unwrap_or(of_tests);
        if group.attribute("points-policy") == Some("complete-group") {
            subtask.points_for_all = Some(total);
        } else if of_tests == 0.0 {
            subtask
                .cases
                .iter_mut()
                .for_each(|test| test.points = total / count);
        }
    }
    Ok(subtasks)
}
