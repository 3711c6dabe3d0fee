//! DMOJ's init.yml.

use super::package::{Checker, Package, PackageCase, Subtask, unsupported};
use super::tree::{Loose, Tree};
use crate::error::{Result, bail};
use crate::problem::{Protocol, ScoreUnit};
use crate::{bundle, text};
use serde_json::Value;

const OWN_GRADERS: [&str; 7] = [
    "custom_judge",
    "interactive",
    "signature_grader",
    "communication",
    "generator",
    "output_only",
    "symlinks",
];

pub fn read(tree: &Tree) -> Result<Package> {
    let config = tree.settings("init.yml")?;
    let mut package = Package {
        seconds: config.amount("time_limit")?,
        memory_bytes: config.amount("memory_limit")?.map(|kib| kib * 1024.0),
        output_bytes: config.amount("output_limit_length")?,
        input_file: config["file_io"]["input"].word(),
        output_file: config["file_io"]["output"].word(),
        unpacked: config["archive"]
            .word()
            .map(|name| bundle::unpack(&tree.locate(&name)?))
            .transpose()?,
        ..Package::default()
    };
    let archive = package
        .unpacked
        .as_ref()
        .map(|folder| Tree::open(folder.path()))
        .transpose()?;
    let mut reader = Reader {
        tree,
        archive: archive.as_ref().unwrap_or(tree),
        checker: None,
    };
    reader.inherit(&config, &Value::Null)?;
    package.subtasks = match &config["test_cases"] {
        Value::Array(items) => reader.listed(items, &config)?,
        patterns => reader.by_name(patterns, &config)?,
    };
    package.notes.extend(
        config["pretest_test_cases"]
            .is_set()
            .then(|| "its pretests are left out".into()),
    );
    package
        .notes
        .extend(package.memory_bytes.is_none().then(|| {
            "DMOJ keeps the memory limit on its site; set memory_limit in problem.toml".into()
        }));
    checker(
        tree,
        reader.checker.as_ref().unwrap_or(&config["checker"]),
        &mut package,
    )?;
    Ok(package)
}

struct Reader<'a> {
    tree: &'a Tree,
    archive: &'a Tree,
    /// The one that all tests so far have.
    checker: Option<Value>,
}

impl Reader<'_> {
    /// The checker that holds for `item`.
    fn inherit(&self, item: &Value, checker: &Value) -> Result<Value> {
        match OWN_GRADERS.iter().find(|key| item[**key].is_set()) {
            Some(key) => Err(unsupported(format!("the setting `{key}`"))),
            None => Ok(if item["checker"].is_null() {
                checker
            } else {
                &item["checker"]
            }
            .clone()),
        }
    }

    fn test(&mut self, item: &Value, checker: &Value) -> Result<PackageCase> {
        let checker = self.inherit(item, checker)?;
        if *self.checker.get_or_insert(checker.clone()) != checker {
            return Err(unsupported("different checkers for different tests"));
        }
        let (Some(input), Some(answer)) = (item["in"].word(), item["out"].word()) else {
            bail!("a test in init.yml lacks `in` or `out`; give it both");
        };
        PackageCase::of_files(
            if self.archive.has(&input) {
                self.archive
            } else {
                self.tree
            },
            &input,
            &answer,
        )
    }

    fn listed(&mut self, items: &[Value], config: &Value) -> Result<Vec<Subtask>> {
        let (mut subtasks, mut gates, mut batches): (Vec<Subtask>, Vec<String>, _) =
            (Vec::new(), Vec::new(), 0);
        for item in items {
            let points = item
                .amount("points")?
                .or(config.amount("points")?)
                .unwrap_or(0.0);
            let name = if item["batched"].is_array() {
                batches += 1;
                let checker = self.inherit(item, &config["checker"])?;
                let tests = item["batched"]
                    .items()
                    .iter()
                    .map(|test| self.test(test, &checker))
                    .collect::<Result<_>>()?;
                let requires = item["dependencies"]
                    .words()
                    .iter()
                    .map(|number| format!("batch-{number}"))
                    .chain(gates.clone())
                    .collect();
                subtasks.push(Subtask {
                    name: format!("batch-{batches}"),
                    points_for_all: Some(points),
                    requires,
                    cases: tests,
                });
                format!("batch-{batches}")
            } else {
                let test = PackageCase {
                    points,
                    ..self.test(item, &config["checker"])?
                };
                // Neighbours stay together while the same gates stand before them.
                match subtasks.last_mut().filter(|last| {
                    last.points_for_all.is_none()
                        && last
                            .cases
                            .iter()
                            .all(|other| (other.points == 0.0) == (points == 0.0))
                }) {
                    Some(last) => last.cases.push(test),
                    None => {
                        let name = format!(
                            "{}-{}",
                            if points == 0.0 { "gate" } else { "tests" },
                            subtasks.len() + 1
                        );
                        subtasks.push(Subtask {
                            requires: gates.clone(),
                            ..Subtask::of(name, vec![test])
                        });
                    }
                }
                subtasks
                    .last()
                    .map(|last| last.name.clone())
                    .unwrap_or_default()
            };
            // Failing something that is worth nothing ends the judging there.
            if points == 0.0 && !gates.contains(&name) {
                gates.push(name);
            }
        }
        Ok(subtasks)
    }

    /// `3.in` is a test, and `3.2.in` the second test of batch 3.
    fn by_name(&self, patterns: &Value, config: &Value) -> Result<Vec<Subtask>> {
        if patterns["input_format"].is_set() || patterns["output_format"].is_set() {
            bail!(
                "its tests are found by patterns of its own; list them under test_cases in init.yml"
            );
        }
        let mut subtasks: Vec<Subtask> = Vec::new();
        for test in PackageCase::discover(self.archive)? {
            let numbers: Vec<&str> = text::base_name(&test.name)
                .rsplit(|c: char| !c.is_ascii_digit())
                .take_while(|part| !part.is_empty())
                .collect();
            let batch = numbers.get(1).map(|number| format!("batch-{number}"));
            match subtasks
                .last_mut()
                .filter(|last| Some(&last.name) == batch.as_ref())
            {
                Some(last) => last.cases.push(test),
                None => subtasks.push(Subtask::of(batch.unwrap_or("tests".into()), vec![test])),
            }
        }
        let (stated, mut loose) = (patterns["case_points"].words(), Vec::new());
        for (index, subtask) in subtasks.iter_mut().enumerate() {
            let points = stated
                .get(index)
                .map(|text| super::tree::amount("case_points", text))
                .transpose()?
                .or(config.amount("points")?)
                .unwrap_or(1.0);
            match subtask.name.as_str() {
                "tests" => loose.extend(
                    subtask
                        .cases
                        .drain(..)
                        .map(|test| PackageCase { points, ..test }),
                ),
                _ => subtask.points_for_all = Some(points),
            }
        }
        subtasks.push(Subtask::of("tests", loose));
        Ok(subtasks)
    }
}

fn checker(tree: &Tree, checker: &Value, package: &mut Package) -> Result<()> {
    let (name, args) = (
        checker
            .word()
            .or(checker["name"].word())
            .unwrap_or("standard".into()),
        &checker["args"],
    );
    package.compare = Some("line-tokens");
    let tolerance = match (name.as_str(), args["error_mode"].word().as_deref()) {
        ("standard" | "linecount", _) => return Ok(()),
        ("identical", _) => {
            package.compare = Some("exact");
            return Ok(());
        }
        ("floatsabs", _) | ("floats", Some("absolute")) => "float_absolute_tolerance",
        ("floatsrel", _) | ("floats", Some("relative")) => "float_relative_tolerance",
        ("floats", _) => "float_tolerance",
        ("bridged", _)
            if args["type"]
                .word()
                .is_none_or(|kind| kind == "default" || kind == "testlib")
                && !args["args_format_string"].is_set() =>
        {
            let files = if args["files"].is_array() {
                args["files"].words()
            } else {
                Vec::from_iter(args["files"].word())
            };
            let main = files
                .iter()
                .find(|file| !file.ends_with(".h"))
                .ok_or_else(|| unsupported("a bridged checker without `files`"))?;
            package.checker = Some(Checker {
                source: tree.program(main, &[files.clone(), tree.children("")?].concat())?,
                protocol: Protocol::Testlib,
            });
            package.checker_scores = Some(ScoreUnit::Points);
            return Ok(());
        }
        _ => return Err(unsupported(format!("the checker `{name}`"))),
    };
    let flags = vec![
        tolerance.to_owned(),
        format!("1e-{}", args.amount("precision")?.unwrap_or(6.0)),
    ];
    package
        .cases_mut()
        .for_each(|test| test.flags = flags.clone());
    Ok(())
}
