//! A problem from any judge, and how it becomes our groups and problem.toml.

use super::tree::Tree;
use crate::error::{Error, Result, error};
use crate::language::Source;
use crate::model::SAMPLE_GROUP;
use crate::problem::{Cases, Label, Protocol, ScoreUnit};
use crate::text;
use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

#[derive(Clone)]
pub enum Data {
    File(PathBuf),
    Text(String),
}

#[derive(Clone)]
pub struct Test {
    pub name: String,
    pub input: Data,
    /// None where the reference has to make it.
    pub answer: Option<Data>,
    pub points: f64,
    pub is_sample: bool,
    pub flags: Vec<String>,
}

impl Test {
    pub fn new(name: impl ToString, input: Data, answer: Option<Data>) -> Self {
        Self {
            name: name.to_string(),
            input,
            answer,
            points: 0.0,
            is_sample: false,
            flags: Vec::new(),
        }
    }

    pub fn of_files(tree: &Tree, input: &str, answer: &str) -> Result<Self> {
        let name = text::split_extension(text::base_name(input)).0;
        Ok(Self::new(
            name,
            Data::File(tree.locate(input)?),
            Some(Data::File(tree.locate(answer)?)),
        ))
    }

    /// The pairs in `tree`, by their names alone.
    pub fn discover(tree: &Tree) -> Result<Vec<Self>> {
        let root = tree.locate("")?;
        let cases = Cases::discover(&root)?;
        cases.check()?;
        let within = |path: &PathBuf| {
            tree.locate(&path.strip_prefix(&root).unwrap_or(path).to_string_lossy())
                .map(Data::File)
        };
        cases
            .paired
            .iter()
            .map(|case| {
                Ok(Self::new(
                    &case.name,
                    within(&case.input)?,
                    Some(within(&case.answer)?),
                ))
            })
            .collect()
    }
}

#[derive(Default)]
pub struct Subtask {
    pub name: String,
    /// Points for passing all of it. Without them, each test earns its own.
    pub points_for_all: Option<f64>,
    pub requires: Vec<String>,
    pub tests: Vec<Test>,
}

impl Subtask {
    pub fn of(name: impl ToString, tests: Vec<Test>) -> Self {
        Self {
            name: name.to_string(),
            tests,
            ..Self::default()
        }
    }
}

/// How to get a time limit from the slowest accepted solution.
#[derive(Clone, Copy)]
pub enum Derivation {
    /// Times this, to the nearest second and at least one.
    Nearest(f64),
    /// Times the first, up to a multiple of the second.
    Up(f64, f64),
}

#[derive(Default)]
pub struct Package {
    pub title: Option<String>,
    pub statement: Vec<(String, Data)>,
    pub seconds: Option<f64>,
    pub derivation: Option<Derivation>,
    pub memory_bytes: Option<f64>,
    pub output_bytes: Option<f64>,
    pub compare: Option<&'static str>,
    pub checker: Option<(Source, Protocol)>,
    pub checker_scores: Option<ScoreUnit>,
    pub checker_seconds: Option<f64>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub validator: Option<Source>,
    /// The likeliest reference first.
    pub solutions: Vec<(Label, Source)>,
    pub subtasks: Vec<Subtask>,
    /// What was not carried over, or works differently here.
    pub notes: Vec<String>,
    /// An archive within the package that holds its tests.
    pub unpacked: Option<tempfile::TempDir>,
}

pub fn unsupported(what: impl std::fmt::Display) -> Error {
    error!(
        "it has {what}, which this judge cannot follow; judging it without that would give wrong verdicts"
    )
}

pub struct Group {
    pub name: String,
    pub points: f64,
    pub is_all: bool,
    pub requires: Vec<String>,
}

pub struct Layout<'a> {
    pub groups: Vec<Group>,
    pub cases: Vec<(String, &'a Test)>,
}

fn distinct(wanted: &str, taken: &mut HashSet<String>) -> String {
    let safe = wanted
        .split('/')
        .map(|part| text::file_name(part).replace(['#', '~'], "_"))
        .collect::<Vec<_>>()
        .join("/");
    let mut numbered = (1..).map(|number| {
        if number == 1 {
            safe.clone()
        } else {
            format!("{safe}-{number}")
        }
    });
    numbered
        .find(|name| taken.insert(name.to_lowercase()))
        .unwrap_or(safe.clone())
}

impl Package {
    pub fn tests(&mut self) -> impl Iterator<Item = &mut Test> {
        self.subtasks
            .iter_mut()
            .flat_map(|subtask| &mut subtask.tests)
    }

    /// Keeps what can be read of an optional part, and lists the rest.
    pub fn or_note<T>(&mut self, what: &str, part: Result<T>) -> Option<T> {
        part.map_err(|cause| self.notes.push(format!("{what} is left out: {cause}")))
            .ok()
    }

    pub fn add_solution(&mut self, tree: &Tree, label: Label, path: &str) {
        let solution = self.or_note(path, tree.program(path, &[]));
        self.solutions
            .extend(solution.map(|source| (label, source)));
    }

    pub fn add_statement(&mut self, tree: &Tree, paths: impl IntoIterator<Item = String>) {
        for path in paths
            .into_iter()
            .filter(|path| tree.has(path) && !tree.is_folder(path))
        {
            let file = self.or_note(&path, tree.locate(&path));
            self.statement.extend(file.map(|file| {
                (
                    format!("statement/{}", text::file_name(&path.replace('/', "-"))),
                    Data::File(file),
                )
            }));
        }
    }

    /// Our groups share their points equally, so a subtask becomes one group for each worth of test.
    /// A sample that earns nothing goes to the group that students see.
    pub fn layout(&self) -> Layout<'_> {
        let mut layout = Layout {
            groups: Vec::new(),
            cases: Vec::new(),
        };
        let (mut group_names, mut case_names) =
            (HashSet::from([SAMPLE_GROUP.to_owned()]), HashSet::new());
        let mut groups_of: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for subtask in &self.subtasks {
            let mut parts: BTreeMap<Option<u64>, Vec<&Test>> = BTreeMap::new();
            for test in &subtask.tests {
                let worth = subtask.points_for_all.unwrap_or(test.points);
                parts
                    .entry((!test.is_sample || worth > 0.0).then_some(worth.to_bits()))
                    .or_default()
                    .push(test);
            }
            let several = parts.keys().flatten().count() > 1;
            for (worth, tests) in parts {
                let name = match worth.map(f64::from_bits) {
                    None => SAMPLE_GROUP.into(),
                    Some(worth) if several => distinct(
                        &format!(
                            "{}-{}pt",
                            subtask.name.replace('/', "-"),
                            text::number(worth)
                        ),
                        &mut group_names,
                    ),
                    Some(_) => distinct(&subtask.name.replace('/', "-"), &mut group_names),
                };
                layout.cases.extend(tests.iter().map(|test| {
                    (
                        distinct(&format!("{name}/{}", test.name), &mut case_names),
                        *test,
                    )
                }));
                groups_of
                    .entry(&subtask.name)
                    .or_default()
                    .push(name.clone());
                if layout.groups.iter().all(|group| group.name != name) {
                    let points = subtask
                        .points_for_all
                        .unwrap_or_else(|| tests.iter().map(|test| test.points).sum());
                    layout.groups.push(Group {
                        name,
                        points,
                        is_all: subtask.points_for_all.is_some(),
                        requires: subtask.requires.clone(),
                    });
                }
            }
        }
        for group in &mut layout.groups {
            group.requires = group
                .requires
                .iter()
                .filter_map(|subtask| groups_of.get(subtask.as_str()))
                .flatten()
                .cloned()
                .collect();
        }
        layout
    }
}
