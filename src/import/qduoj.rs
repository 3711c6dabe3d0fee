//! QDUOJ's exports, and bare folders of cases such as its test data.

use super::package::{Package, PackageCase, Subtask, unsupported};
use super::tree::{Loose, Tree};
use crate::error::{Result, error};
use crate::model::MIB;
use serde_json::Value;

const LENIENCY: &str = "QDUOJ rejects blanks at the end of a line, which are accepted here";

pub fn read(tree: &Tree) -> Result<Package> {
    let (problem, data) = (tree.settings("problem.json")?, tree.below("testcase")?);
    if problem["spj"].is_set() {
        return Err(unsupported("a special judge in QDUOJ's own protocol"));
    }
    let adds_code = |template: &Value| {
        ["prepend", "append"].iter().any(|key| {
            template[*key]
                .word()
                .is_some_and(|code| !code.trim().is_empty())
        })
    };
    if problem["template"]
        .as_object()
        .is_some_and(|templates| templates.values().any(adds_code))
    {
        return Err(unsupported("code to add to each submission"));
    }
    let mut tests = PackageCase::discover(&data)?;
    for item in problem["test_case_score"].items() {
        let name = item["input_name"].word().unwrap_or_default();
        let test = tests
            .iter_mut()
            .find(|test| format!("{}.in", test.name) == name);
        test.ok_or_else(|| {
            error!("testcase/{name} is missing from the package; export it again")
        })?
        .points = item.amount("score")?.unwrap_or(0.0);
    }
    if problem["rule_type"] == "ACM" {
        tests.iter_mut().for_each(|test| test.points = 0.0);
    }
    let text = |value: &Value| value["value"].word().or(value.word()).unwrap_or_default();
    let samples = problem["samples"]
        .items()
        .iter()
        .map(|sample| (text(&sample["input"]), text(&sample["output"])));
    let parts = [
        ("Description", "description"),
        ("Input", "input_description"),
        ("Output", "output_description"),
        ("Hint", "hint"),
    ];
    let file = |key: &str| {
        problem["io_mode"][key]
            .word()
            .filter(|_| problem["io_mode"]["io_mode"] == "File IO")
    };
    let mut package = Package {
        title: problem["title"].word(),
        seconds: problem
            .amount("time_limit")?
            .map(|milliseconds| milliseconds / 1000.0),
        memory_bytes: problem.amount("memory_limit")?.map(|mib| mib * MIB as f64),
        input_file: file("input"),
        output_file: file("output"),
        notes: vec![LENIENCY.into()],
        ..Package::default()
    };
    package.set_tests(samples.collect(), tests)?;
    package.set_statement(parts.map(|(heading, key)| (heading, text(&problem[key]))));
    problem["answers"].items().iter().for_each(|answer| {
        package.add_pasted_solution(&text(&answer["language"]), &text(&answer["code"]))
    });
    Ok(package)
}

/// A folder that is nothing but cases. Its subfolders stay groups.
pub fn read_bare(tree: &Tree) -> Result<Package> {
    let info = tree.settings("info")?;
    if info["spj"].is_set() {
        return Err(unsupported("a special judge in QDUOJ's own protocol"));
    }
    let tests = PackageCase::discover(tree).map_err(|cause| {
        error!("it is no Kattis, Polygon, DMOJ, Hydro, QDUOJ or FPS package, and there are {cause}")
    })?;
    let mut package = Package {
        notes: Vec::from_iter(info.is_set().then(|| LENIENCY.into())),
        ..Package::default()
    };
    for mut test in tests {
        let (group, name) = test
            .name
            .split_once('/')
            .map_or(("tests".into(), test.name.clone()), |(group, name)| {
                (group.to_owned(), name.to_owned())
            });
        (test.name, test.is_sample) = (name, group == crate::model::SAMPLE_GROUP);
        match package
            .subtasks
            .iter_mut()
            .find(|subtask| subtask.name == group)
        {
            Some(subtask) => subtask.cases.push(test),
            None => package.subtasks.push(Subtask::of(group, vec![test])),
        }
    }
    Ok(package)
}
