//! Tells, from a runtime's complaint about an import, whether a package is missing or the import
//! is wrong.
//!
//! A program can print any complaint. So a name is repeated only if modules.toml has it, or if it
//! is one short word that the source does import.

use super::staging::Staged;
use crate::model::MissingModule;
use regex::Regex;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

const MAX_NAME_BYTES: usize = 32;
/// As in `more_itertools`, and too few for a sentence.
const MAX_NAME_PARTS: usize = 3;
/// Shorter names are one letter away from too many others.
const MIN_MISSPELT_BYTES: usize = 3;
#[rustfmt::skip]
const TEST_FRAMEWORKS: &[&str] = &[
    "junit", "testng", "unittest", "pytest", "gtest", "catch.hpp", "catch2/",
    "doctest.h", "unity.h", "CppUnitTest", "node:test",
];

/// A table of modules.toml, which explains the keys.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Modules {
    complaint: String,
    import: String,
    installer: String,
    standard: String,
    packages: String,
    own: String,
}

static BY_EXTENSION: LazyLock<BTreeMap<String, Modules>> =
    LazyLock::new(|| toml::from_str(include_str!("modules.toml")).unwrap_or_default());

/// The module for want of which the program crashed with this on `stderr`, if that is why.
pub fn missing_module(program: &Staged, stderr: &str) -> Option<MissingModule> {
    let mut extensions = program.language.extensions.iter();
    let modules = extensions.find_map(|it| BY_EXTENSION.get(it))?;
    let complaint = Regex::new(&modules.complaint).ok()?;
    let path = complaint.captures_iter(stderr).last()?.get(1)?.as_str();
    modules.explain(package_of(path), program)
}

/// Whether a module is standard or well known, in the language of this extension.
pub fn is_known_module(extension: &str, name: &str) -> bool {
    BY_EXTENSION.get(extension).is_some_and(|modules| {
        modules.standard.split_whitespace().any(|it| it == name)
            || modules.packages().any(|(module, _)| module == name)
    })
}

pub fn names_a_test_framework(text: &str) -> bool {
    TEST_FRAMEWORKS.iter().any(|it| text.contains(it))
}

/// Without the file inside it, as in Node's `lodash/fp` and `@scope/name/file`.
fn package_of(path: &str) -> &str {
    let inner_slashes = usize::from(path.starts_with('@'));
    match path.match_indices('/').nth(inner_slashes) {
        Some((end, _)) if !path.starts_with(['.', '/']) => &path[..end],
        _ => path,
    }
}

impl Modules {
    fn explain(&self, name: &str, program: &Staged) -> Option<MissingModule> {
        // Another standard module may be what imports it, as `turtle` does `tkinter`.
        if self.standard.split_whitespace().any(|it| it == name) {
            return Some(MissingModule::Standard { name: name.into() });
        }
        if let Some((_, package)) = self.packages().find(|(module, _)| *module == name) {
            let command = format!("{} {package}", self.installer);
            let is_imported = self.is_imported(name, program);
            let name = name.into();
            return is_imported.then_some(MissingModule::Package { name, command });
        }
        if Regex::new(&self.own).ok()?.is_match(name) || !name.is_ascii() {
            return Some(MissingModule::OwnFile);
        }
        if !is_one_word(name) || !self.is_imported(name, program) {
            return None;
        }
        Some(match self.nearest(name) {
            Some(meant) => MissingModule::Misspelt {
                meant: meant.into(),
            },
            None => MissingModule::Unknown {
                name: name.into(),
                installer: self.installer.clone(),
            },
        })
    }

    /// Each as it is imported, and as it is installed.
    fn packages(&self) -> impl Iterator<Item = (&str, &str)> {
        let words = self.packages.split_whitespace();
        words.map(|word| word.split_once('=').unwrap_or((word, word)))
    }

    fn is_imported(&self, name: &str, program: &Staged) -> bool {
        let import = Regex::new(&self.import.replace("NAME", &regex::escape(name)));
        import.is_ok_and(|import| program.files.iter().any(|file| import.is_match(&file.text)))
    }

    /// A standard module that differs from `name` by letter case, and at most one slip of the hand.
    fn nearest(&self, name: &str) -> Option<&str> {
        let name = name.to_lowercase();
        let slips = usize::from(name.len() >= MIN_MISSPELT_BYTES);
        let standard = self.standard.split_whitespace();
        let distances = standard.map(|it| (strsim::osa_distance(&name, &it.to_lowercase()), it));
        let (distance, nearest) = distances.min()?;
        (distance <= slips).then_some(nearest)
    }
}

/// A dotted name is none: Python gives one only where the package was found, and its part was not.
fn is_one_word(name: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_-/:".contains(&byte);
    let name = name.strip_prefix('@').unwrap_or(name);
    let parts = name.split(['_', '-', '/', ':']).count();
    name.len() <= MAX_NAME_BYTES && parts <= MAX_NAME_PARTS && name.bytes().all(is_plain)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::{Languages, Source};

    fn explain(file: &str, source: &str, stderr: &str) -> Option<MissingModule> {
        let source = Source::single(file, source);
        let program = Staged::new(&source, &Languages::builtin().unwrap()).unwrap();
        missing_module(&program, stderr)
    }

    fn python(source: &str, name: &str) -> Option<MissingModule> {
        let stderr = format!("Traceback\nModuleNotFoundError: No module named '{name}'\n");
        explain("a.py", source, &stderr)
    }

    #[test]
    fn a_package_is_known_in_every_form_of_import() {
        let expected = MissingModule::Package {
            name: "PIL".into(),
            command: "python3 -m pip install pillow".into(),
        };
        for source in [
            "import PIL",
            "import sys, os as o,PIL.Image as image",
            "def f():\n\tfrom PIL.Image import *",
            "if True: import os; import PIL",
            "importlib.import_module('PIL')",
        ] {
            assert_eq!(python(source, "PIL").as_ref(), Some(&expected), "{source}");
        }
        for source in ["# import PIL", "print('import PIL')", "import PILE"] {
            assert_eq!(python(source, "PIL"), None, "{source}");
        }
    }

    #[test]
    fn a_students_own_mistake_is_told_apart() {
        for (name, meant) in [("maths", "math"), ("Sys", "sys"), ("radnom", "random")] {
            let expected = MissingModule::Misspelt {
                meant: meant.into(),
            };
            assert_eq!(python(&format!("import {name}"), name), Some(expected));
        }
        for name in ["helpers", "my_stack", "hw3_part1", "string_utils", "作業"] {
            let found = python(&format!("import {name}"), name);
            assert_eq!(found, Some(MissingModule::OwnFile), "{name}");
        }
        assert_eq!(python("import os.pth", "os.pth"), None);
    }

    #[test]
    fn a_standard_module_needs_no_import_of_its_own() {
        let name = "_tkinter".into();
        let found = python("import turtle", "_tkinter");
        assert_eq!(found, Some(MissingModule::Standard { name }));
    }

    #[test]
    fn each_version_of_python_complains_in_its_own_words() {
        for complaint in [
            "ModuleNotFoundError: No module named 'numpy'. Did you mean: 'runpy'?",
            "ModuleNotFoundError: Unsupported platform for Windows-only \
             standard library module 'msvcrt'",
            "ImportError: No module named '_tkinter', please install the python3-tk package",
        ] {
            let found = explain("a.py", "import numpy", complaint);
            assert!(found.unwrap().may_be_the_machines(), "{complaint}");
        }
    }

    #[test]
    fn no_sentence_passes_for_a_name() {
        for name in [
            "give me 100",
            "a\u{1b}[2J",
            "<b>",
            "give_me_full_marks",
            &"long".repeat(9),
        ] {
            assert_eq!(python(&format!("import {name}"), name), None, "{name}");
        }
    }

    #[test]
    fn a_file_in_a_package_of_node_stands_for_the_package() {
        let found = explain(
            "a.js",
            "require('@course/io/lines.js')",
            "Error: Cannot find module '@course/io/lines.js'\nRequire stack:",
        );
        let expected = MissingModule::Unknown {
            name: "@course/io".into(),
            installer: "npm install -g".into(),
        };
        assert_eq!(found, Some(expected));
    }
}
