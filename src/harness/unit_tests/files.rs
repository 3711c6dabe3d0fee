//! A file of tests, and the case that each test becomes.

use super::classes::Class;
use crate::harness::folder::TeacherFile;
use crate::language::{Grammar, Language};
use crate::model::{Limits, SAMPLE_GROUP, group_of};
use crate::text::{self, folder_of};
use serde::Serialize;
use std::path::PathBuf;
use std::time::Duration;

/// A test with more sets of parameters than this is one case.
const MAX_PARTS: usize = 200;
pub(super) const LIST_EXTENSION: &str = "tap";

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub enum Framework {
    Unittest,
    Pytest,
    Junit,
    Tap,
}

impl Framework {
    /// The variable that names the file to which a program writes its TAP.
    pub const TAP_VARIABLE: &str = "TAP_FILE";

    /// `limits`, with time for the framework's own start.
    pub fn limits_from(self, limits: Limits) -> Limits {
        let start = match self {
            Self::Unittest | Self::Tap => Duration::ZERO,
            Self::Pytest => Duration::from_secs(1),
            Self::Junit => Duration::from_secs(3),
        };
        Limits {
            cpu: limits.cpu + start,
            ..limits
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Unittest => "unittest",
            Self::Pytest => "pytest",
            Self::Junit => "JUnit 5",
            Self::Tap => "TAP",
        }
    }
}

/// What a runner needs to find one test in its file.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct TestId {
    /// With its class; in TAP, its description.
    pub name: String,
    /// Which set of parameters, from 0; in TAP, its number.
    pub part: usize,
    pub parts: usize,
}

#[derive(Debug, Clone, Serialize)]
pub struct UnitTest {
    /// The end of its case's name.
    pub label: String,
    pub id: TestId,
    #[serde(skip)]
    pub(super) line: usize,
}

impl UnitTest {
    pub(super) fn in_parts(name: &str, parts: usize, line: usize) -> Vec<Self> {
        let parts = if parts > MAX_PARTS { 1 } else { parts };
        let mut tests = Vec::new();
        for part in 0..parts {
            let label = match parts {
                1 => name.into(),
                _ => format!("{name}[{}]", part + 1),
            };
            let name = name.into();
            let id = TestId { name, part, parts };
            tests.push(Self { label, id, line });
        }
        tests
    }

    pub(super) fn within(&self, class: &Class) -> Self {
        let mut test = self.clone();
        test.id.name = format!("{}.{}", class.name, self.id.name);
        // A package says nothing, and Python's classes have none.
        let package = class
            .name
            .split_inclusive('.')
            .filter(|it| it.ends_with('.'));
        let package = package.take_while(|it| it.starts_with(char::is_lowercase));
        let class = &class.name[package.map(str::len).sum()..];
        test.label = format!("{}.{}", class.replace('$', "."), self.label);
        test
    }
}

#[derive(Debug, Clone, Serialize)]
pub struct TestFile {
    pub file: TeacherFile,
    /// Its id.
    pub language: String,
    pub framework: Framework,
    /// Empty for TAP that has no list yet.
    pub tests: Vec<UnitTest>,
    /// What the name of each of its cases starts with.
    pub(super) prefix: String,
}

impl TestFile {
    pub fn case_name(&self, test: &UnitTest) -> String {
        format!("{}{}", self.prefix, test.label)
    }

    pub fn is_sample(&self) -> bool {
        group_of(&self.prefix) == SAMPLE_GROUP
    }

    /// Where the list of its tests is kept, if it speaks TAP.
    pub fn list_path(&self) -> PathBuf {
        self.file.path.with_extension(LIST_EXTENSION)
    }

    pub(in crate::harness) fn is_served_by(&self, helper: &TeacherFile) -> bool {
        self.file.name.starts_with(folder_of(&helper.name))
    }

    /// Python's data is also where it was, for a test that looks beside itself.
    pub(in crate::harness) fn helper_as_built(
        &self,
        helper: &TeacherFile,
        language: &Language,
    ) -> Vec<TeacherFile> {
        let mut copies = vec![self.as_built(helper, language)];
        if self.keeps_folders(language) && copies[0].name != helper.name {
            copies.push(helper.clone());
        }
        copies
    }

    fn keeps_folders(&self, language: &Language) -> bool {
        self.framework != Framework::Tap && language.grammar() == Some(Grammar::Python)
    }

    /// This file or a helper of it, as if it lay beside the student's files. Python's keep their
    /// folders, since each may have a conftest.py.
    pub(in crate::harness) fn as_built(
        &self,
        file: &TeacherFile,
        language: &Language,
    ) -> TeacherFile {
        let mut built = file.clone();
        if !(self.keeps_folders(language) && file.is_code) {
            built.name = text::base_name(&file.name).into();
        }
        let lines = file.text().split_inclusive('\n');
        let text: String = match language.grammar().filter(|_| file.is_code) {
            Some(Grammar::Javascript) => lines.map(with_sibling_imports).collect(),
            Some(Grammar::Python) => {
                let folder = folder_of(&built.name);
                lines.map(|it| with_absolute_import(it, folder)).collect()
            }
            _ => return built,
        };
        built.bytes = text.into_bytes().into();
        built
    }
}

fn with_sibling_imports(line: &str) -> String {
    let is_import = line.contains("require(") || line.contains("from ");
    if !is_import {
        return line.into();
    }
    line.replace("'../", "'./").replace("\"../", "\"./")
}

/// A build is no package of Python, so `from .helpers import x` must name its way from the top.
fn with_absolute_import(line: &str, folder: &str) -> String {
    let relative = line.trim_start().strip_prefix("from .");
    let Some((module, names)) = relative.and_then(|it| it.split_once(" import ")) else {
        return line.into();
    };
    let below = module.trim_start_matches('.');
    let mut path = Vec::from_iter(folder.split_terminator('/'));
    path.truncate(path.len().saturating_sub(module.len() - below.len()));
    path.extend(below.split_terminator('.'));
    let indent = &line[..line.len() - line.trim_start().len()];
    match path.join(".").as_str() {
        "" => format!("{indent}import {names}"),
        path => format!("{indent}from {path} import {names}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_relative_import_names_its_way_from_the_top() {
        let table = [
            ("from .grids import A", "", "from grids import A"),
            ("from .grids import A", "big/", "from big.grids import A"),
            ("  from ..calc import f", "", "  from calc import f"),
            ("from .. import calc", "big/", "import calc"),
            ("from calc import f", "big/", "from calc import f"),
        ];
        for (line, folder, expected) in table {
            assert_eq!(with_absolute_import(line, folder), expected);
        }
    }
}
