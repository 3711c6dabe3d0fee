//! Hydro's problem folders.

use super::package::{Checker, Package, PackageCase, Subtask, unsupported};
use super::tree::{Loose, Tree};
use crate::error::{Result, bail, error};
use crate::model::MIB;
use crate::problem::Protocol;
use crate::text;
use crate::units::{Size, Time};
use serde_json::Value;

pub fn read(tree: &Tree) -> Result<Package> {
    let data = tree.below(if tree.has("testdata") { "testdata" } else { "" })?;
    let config = data.settings(if data.has("config.yml") && !data.has("config.yaml") {
        "config.yml"
    } else {
        "config.yaml"
    })?;
    if let Some(kind) = config["type"].word().filter(|kind| kind != "default") {
        return Err(unsupported(format!("the type `{kind}`")));
    }
    if let Some(key) = ["interactor", "user_extra_files", "multi_pass"]
        .into_iter()
        .find(|key| config[*key].is_set())
    {
        return Err(unsupported(format!("the setting `{key}`")));
    }
    let filename = config["filename"].word().filter(|name| !name.is_empty());
    let mut package = Package {
        title: tree.settings("problem.yaml")?["title"].word(),
        input_file: filename.as_ref().map(|name| format!("{name}.in")),
        output_file: filename.as_ref().map(|name| format!("{name}.out")),
        subtasks: subtasks(&data, &config)?,
        ..Package::default()
    };
    limits(&config, &mut package)?;
    package.add_statement(
        tree,
        tree.children("")?
            .into_iter()
            .filter(|name| name.ends_with(".md")),
    );
    let protocol = match config["checker_type"].word().as_deref() {
        None | Some("default") => return Ok(package),
        Some("strict") => {
            return Ok(Package {
                compare: Some("exact"),
                ..package
            });
        }
        Some("testlib") => Protocol::Testlib,
        Some("kattis") => Protocol::Kattis,
        Some(other) => return Err(unsupported(format!("a checker of the kind `{other}`"))),
    };
    let file = config["checker"]
        .word()
        .or(config["checker"]["file"].word())
        .ok_or_else(|| error!("config.yaml names no `checker`; add it"))?;
    package.checker = Some(Checker {
        source: data.program(&file, &data.children("")?)?,
        protocol,
    });
    Ok(package)
}

/// A test, a subtask and the whole problem may each set limits. Here a problem has one of each.
fn limits(config: &Value, package: &mut Package) -> Result<()> {
    let whole = std::slice::from_ref(config);
    let subtasks = if config["subtasks"].is_set() {
        config["subtasks"].items()
    } else {
        whole
    };
    let mut largest = |key: &str,
                       default: &str,
                       bare_unit: &str,
                       parse: fn(&str) -> Result<f64, String>| {
        let mut values = Vec::new();
        for subtask in subtasks {
            for test in if subtask["cases"].is_set() {
                subtask["cases"].items()
            } else {
                std::slice::from_ref(subtask)
            } {
                let text = [test, subtask, config]
                    .iter()
                    .find_map(|level| level[key].word())
                    .unwrap_or(default.into());
                let text = if text.parse::<f64>().is_ok() {
                    text + bare_unit
                } else {
                    text
                };
                values
                    .push(parse(&text).map_err(|cause| error!("`{key}` in config.yaml: {cause}"))?);
            }
        }
        values.dedup();
        package.notes.extend(
            (values.len() > 1)
                .then(|| format!("its tests have different {key} limits; all get the largest")),
        );
        Ok(values.into_iter().reduce(f64::max))
    };
    let seconds = largest("time", "1s", "ms", |text| {
        text.parse().map(|Time(time)| time.as_secs_f64())
    })?;
    let memory = largest("memory", "256m", "m", |text| {
        text.parse().map(|Size(bytes)| bytes as f64)
    })?;
    (package.seconds, package.memory_bytes) = (seconds, memory.or(Some(256.0 * MIB as f64)));
    package.notes.extend(
        ["time_limit_rate", "memory_limit_rate", "langs"]
            .into_iter()
            .filter(|key| config[*key].is_set())
            .map(|key| format!("`{key}` is not followed")),
    );
    Ok(())
}

/// Those without a score of their own share what is left of `total`.
fn scores(items: &[Value], total: f64) -> Result<Vec<f64>> {
    let stated = items
        .iter()
        .map(|item| Ok(item.amount("score")?.filter(|score| *score > 0.0)))
        .collect::<Result<Vec<_>>>()?;
    let each = (total - stated.iter().flatten().sum::<f64>()).max(0.0)
        / stated.iter().filter(|score| score.is_none()).count() as f64;
    Ok(stated
        .into_iter()
        .map(|score| score.unwrap_or(each))
        .collect())
}

fn tests(data: &Tree, items: &[Value], total: f64) -> Result<Vec<PackageCase>> {
    let read = |(item, points): (&Value, f64)| match (item["input"].word(), item["output"].word()) {
        (Some(input), Some(answer)) => Ok(PackageCase {
            points,
            ..PackageCase::of_files(data, &input, &answer)?
        }),
        _ => bail!("a case in config.yaml lacks `input` or `output`; give it both"),
    };
    items.iter().zip(scores(items, total)?).map(read).collect()
}

fn subtasks(data: &Tree, config: &Value) -> Result<Vec<Subtask>> {
    if config["cases"].is_set() && !config["subtasks"].is_set() {
        let total = config
            .amount("score")?
            .map_or(100.0, |each| each * config["cases"].items().len() as f64);
        return Ok(vec![Subtask::of(
            "tests",
            tests(data, config["cases"].items(), total)?,
        )]);
    }
    let listed = config["subtasks"].items();
    let mut found = if listed.is_empty() || listed.iter().any(|item| !item["cases"].is_set()) {
        by_name(data)?
    } else {
        Vec::new()
    };
    if listed.is_empty() {
        return Ok(found);
    }
    let mut subtasks = Vec::new();
    for ((item, points), place) in listed.iter().zip(scores(listed, 100.0)?).zip(1..) {
        let name = format!(
            "subtask-{}",
            item["id"].word().unwrap_or(format!("{place}"))
        );
        let mut tests = tests(data, item["cases"].items(), points)?;
        if tests.is_empty() {
            let named = found
                .iter_mut()
                .find(|subtask| subtask.name == name)
                .ok_or_else(|| error!("{name} has no cases; list them in config.yaml"))?;
            let each = points / named.cases.len() as f64;
            tests.extend(named.cases.drain(..).map(|test| PackageCase {
                points: each,
                ..test
            }));
        }
        let points_for_all = match item["type"].word().as_deref() {
            None | Some("min") => Some(points),
            Some("sum") => None,
            Some(other) => return Err(unsupported(format!("a subtask scored by `{other}`"))),
        };
        subtasks.push(Subtask {
            name,
            points_for_all,
            requires: item["if"]
                .words()
                .iter()
                .map(|id| format!("subtask-{id}"))
                .collect(),
            cases: tests,
        });
    }
    Ok(subtasks)
}

/// `a2-3.in` is the third test of subtask 2. Otherwise all tests share the points.
fn by_name(data: &Tree) -> Result<Vec<Subtask>> {
    let tests = PackageCase::discover(data)?;
    let subtask_of = |test: &PackageCase| {
        let (start, number) = text::base_name(&test.name).rsplit_once(['-', '_'])?;
        number.parse::<u32>().ok().and(
            start
                .trim_start_matches(|c: char| !c.is_ascii_digit())
                .parse::<u32>()
                .ok(),
        )
    };
    if tests.iter().any(|test| subtask_of(test).is_none()) {
        return Ok(vec![Subtask::of("tests", tests)]);
    }
    let parts: Vec<&[PackageCase]> = tests
        .chunk_by(|a, b| subtask_of(a) == subtask_of(b))
        .collect();
    let subtask = |part: &&[PackageCase]| Subtask {
        points_for_all: Some(100.0 / parts.len() as f64),
        ..Subtask::of(
            format!("subtask-{}", subtask_of(&part[0]).unwrap_or(0)),
            part.to_vec(),
        )
    };
    Ok(parts.iter().map(subtask).collect())
}
