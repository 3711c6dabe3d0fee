//! The `data/` folder of a Kattis package: its tests, their flags and their points.

use super::package::{PackageCase, Subtask, unsupported};
use super::tree::{self, Loose, Tree};
use crate::bundle::MAX_DEPTH;
use crate::error::{Result, bail};
use crate::text;
use serde_json::Value;

const MAX_FOLDERS: usize = 10_000;

/// A folder of tests.
struct Node {
    name: String,
    /// Its own settings over its parents'.
    settings: Value,
    own: Value,
    tests: Vec<PackageCase>,
    children: Vec<Node>,
}

impl Node {
    fn all_tests(&self) -> Vec<PackageCase> {
        let nested = self.children.iter().flat_map(|child| {
            child.all_tests().into_iter().map(|test| PackageCase {
                name: format!("{}/{}", child.name, test.name),
                ..test
            })
        });
        self.tests.iter().cloned().chain(nested).collect()
    }

    /// How a legacy group adds up its scores.
    fn aggregation(&self) -> String {
        let mut flags = self.settings["grader_flags"].words().into_iter();
        flags
            .rfind(|flag| ["sum", "avg", "min", "max"].contains(&flag.as_str()))
            .unwrap_or("sum".into())
    }
}

struct Walk<'a> {
    tree: &'a Tree,
    problem_flags: Vec<String>,
    folders: usize,
}

impl Walk<'_> {
    /// The settings in `folder`, alone and over those of `parent`.
    fn settings(&self, folder: &str, parent: &Value) -> Result<(Value, Value)> {
        let name = ["test_group.yaml", "testdata.yaml"]
            .map(|name| format!("{folder}/{name}"))
            .into_iter()
            .find(|name| self.tree.has(name));
        let own = name.map_or(Ok(Value::Null), |name| self.tree.settings(&name))?;
        Ok((merged(parent, &own), own))
    }

    fn node(&mut self, folder: &str, parent: &Value) -> Result<Node> {
        self.folders += 1;
        if self.folders > MAX_FOLDERS || folder.split('/').count() > MAX_DEPTH / 2 {
            bail!(
                "data/ is past the limit of {} levels or {MAX_FOLDERS} folders; look for a link that loops",
                MAX_DEPTH / 2
            );
        }
        let (settings, own) = self.settings(folder, parent)?;
        let mut node = Node {
            name: text::base_name(folder).into(),
            settings,
            own,
            tests: Vec::new(),
            children: Vec::new(),
        };
        for path in self.tree.children(folder)? {
            match text::split_extension(&path) {
                (_, extension) if extension == "files" => {
                    return Err(unsupported(format!(
                        "files for a test's working folder ({path})"
                    )));
                }
                (stem, extension) if extension == "in" => {
                    let settings = merged(
                        &node.settings,
                        &self.tree.settings(&format!("{stem}.yaml"))?,
                    );
                    if settings["args"].is_set() {
                        return Err(unsupported("command-line arguments for submissions"));
                    }
                    let flags = [
                        self.problem_flags.clone(),
                        settings["output_validator_flags"].words(),
                        settings["output_validator_args"].words(),
                    ];
                    let is_sample = folder.split('/').nth(1) == Some("sample");
                    node.tests.push(PackageCase {
                        flags: flags.concat(),
                        is_sample,
                        ..PackageCase::of_files(self.tree, &path, &format!("{stem}.ans"))?
                    });
                }
                (stem, extension) if extension == "ans" => {
                    drop(self.tree.locate(&format!("{stem}.in"))?)
                }
                _ if self.tree.is_folder(&path) => {
                    node.children.push(self.node(&path, &node.settings)?)
                }
                // A link that leads outside may be a whole group.
                (_, extension) if extension.is_empty() => drop(self.tree.locate(&path)?),
                _ => {}
            }
        }
        Ok(node)
    }
}

fn merged(parent: &Value, own: &Value) -> Value {
    Value::Object(
        [parent, own]
            .into_iter()
            .filter_map(Value::as_object)
            .flatten()
            .map(|(key, value)| (key.clone(), value.clone()))
            .collect(),
    )
}

/// `scoring` is None for a pass-fail problem, else whether its validator gives the scores.
pub fn read(
    tree: &Tree,
    config: &Value,
    is_legacy: bool,
    scoring: Option<bool>,
    notes: &mut Vec<String>,
) -> Result<Vec<Subtask>> {
    let mut walk = Walk {
        tree,
        problem_flags: config["validator_flags"].words(),
        folders: 0,
    };
    let (root, _) = walk.settings("data", &Value::Null)?;
    let (sample, secret) = (
        walk.node("data/sample", &root)?,
        walk.node("data/secret", &root)?,
    );
    let mut subtasks = vec![Subtask::of("sample", sample.all_tests())];
    let Some(validator_scores) = scoring else {
        subtasks.push(Subtask::of("secret", secret.all_tests()));
        return Ok(subtasks);
    };
    // Packages from the years of the draft name the new format, and still score the old way.
    if is_legacy
        || secret
            .children
            .iter()
            .chain([&secret])
            .any(|node| node.settings["grader_flags"].is_set())
    {
        if !root["grader_flags"]
            .words()
            .contains(&"ignore_sample".into())
            && sample.settings.amount("accept_score")? != Some(0.0)
            && !sample.tests.is_empty()
        {
            notes.push("its samples earn points there, and none here".into());
        }
        let is_split = !secret.children.is_empty() && secret.aggregation() == "sum";
        if is_split && !secret.tests.is_empty() {
            return Err(unsupported(
                "both scored tests and scored groups in data/secret",
            ));
        }
        let groups = if is_split {
            secret.children.iter().collect()
        } else {
            vec![&secret]
        };
        if groups
            .iter()
            .chain([&&secret])
            .any(|node| node.aggregation() != "min" && node.settings["on_reject"] != "continue")
        {
            notes.push("on_reject: break is not followed: tests after a failed one still earn their points".into());
        }
        subtasks.extend(
            groups
                .into_iter()
                .map(|node| legacy_group(node, validator_scores))
                .collect::<Result<Vec<_>>>()?,
        );
    } else if secret.children.iter().any(|child| child.own.is_set())
        && secret.own["score_aggregation"]
            .word()
            .is_none_or(|how| how == "sum")
    {
        if !secret.tests.is_empty() {
            bail!(
                "data/secret holds both tests and groups, which its format forbids; move the tests into a group"
            );
        }
        for node in &secret.children {
            let mut subtask = group(node, "pass-fail", None)?;
            subtask.requires.extend(secret.own["require_pass"].words());
            subtasks.push(subtask);
        }
    } else {
        subtasks.push(group(&secret, "sum", Some(100.0))?);
    }
    Ok(subtasks)
}

fn shared(node: &Node, points: f64, is_all: bool) -> Subtask {
    let mut tests = node.all_tests();
    let each = points / tests.len() as f64;
    tests.iter_mut().for_each(|test| test.points = each);
    Subtask {
        points_for_all: is_all.then_some(points),
        ..Subtask::of(&node.name, tests)
    }
}

fn group(node: &Node, default_aggregation: &str, default_points: Option<f64>) -> Result<Subtask> {
    let stated = if node.own["max_score"] == "unbounded" {
        None
    } else {
        node.own.amount("max_score")?.or(default_points)
    };
    let points =
        stated.ok_or_else(|| unsupported(format!("an unbounded score in {}", node.name)))?;
    let is_all = node.own["score_aggregation"]
        .word()
        .as_deref()
        .unwrap_or(default_aggregation)
        != "sum";
    let requires = node.own["require_pass"]
        .words()
        .iter()
        .map(|name| name.trim_start_matches("secret/").into())
        .collect();
    Ok(Subtask {
        requires,
        ..shared(node, points, is_all)
    })
}

fn legacy_group(node: &Node, validator_scores: bool) -> Result<Subtask> {
    let (settings, aggregation) = (&node.settings, node.aggregation());
    let is_uniform = node.children.iter().all(|child| {
        child.aggregation() == aggregation
            && child.settings["accept_score"] == settings["accept_score"]
    });
    if settings["grading"] == "custom"
        || aggregation == "max"
        || settings
            .amount("reject_score")?
            .is_some_and(|score| score > 0.0)
        || !is_uniform
    {
        return Err(unsupported(format!(
            "a grader or way of scoring of its own in {}",
            node.name
        )));
    }
    let each = settings.amount("accept_score")?.unwrap_or(1.0);
    let points = match settings["range"]
        .words()
        .last()
        .filter(|_| validator_scores)
    {
        None if !validator_scores => {
            each * if aggregation == "sum" {
                node.all_tests().len() as f64
            } else {
                1.0
            }
        }
        Some(most) if aggregation != "avg" && !most.contains("inf") => tree::amount("range", most)?,
        _ => {
            return Err(unsupported(format!(
                "scores from its validator with no usable `range` in {}",
                node.name
            )));
        }
    };
    Ok(shared(node, points, aggregation == "min"))
}
