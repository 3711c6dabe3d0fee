//! The rules in rules/. They apply in the order of the files' names, and then of their text.

use super::conditions::Condition;
use super::view::View;
use crate::error::{Result, error};
use crate::language::Language;
use crate::model::Verdict;
use include_dir::{Dir, include_dir};
use regex_lite::Regex;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::sync::LazyLock;

static RULES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/dialect/rules");
static SUPPORT: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/dialect/support");

/// When a rule is tried.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// When the program does not build. Any error that is left is the one to show.
    Build,
    /// After those, and it counts only if the program then builds.
    BuildGuess,
    /// When the program builds and fails. It counts unless it does worse.
    Run,
    /// After those, and it counts only if the program does better.
    RunGuess,
    /// Never. It explains a failure that nothing here can mend.
    Obstacle,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// The key of its sentence. Rules may share one.
    pub dialect: String,
    pub languages: Vec<String>,
    pub stage: Stage,
    /// The program must have failed with one of these. Empty for any failure of a run.
    #[serde(default)]
    pub verdicts: Vec<Verdict>,
    /// What a crash must have printed.
    pub stderr: Option<String>,

    /// A regular expression. What it finds is its group `it`, if it has one.
    #[serde(default)]
    pub find: String,
    #[serde(default, rename = "in")]
    pub view: View,
    #[serde(default)]
    pub only: Vec<Condition>,
    /// Names of what the compiler must have said about the find.
    #[serde(default)]
    pub complaints: Vec<String>,
    /// A regular expression that some file of the program must match.
    pub given: Option<String>,

    /// What takes the place of each find. `{name}` is the group of that name.
    pub with: Option<String>,
    /// Further edits, made if anything was found.
    #[serde(default)]
    pub also: Vec<FurtherEdit>,
    /// Files from support/ to add to the program.
    #[serde(default)]
    pub support: Vec<String>,
    /// For the compiler. One that it does not know is dropped.
    #[serde(default)]
    pub flags: Vec<String>,
    /// The id of the language to build the program in.
    pub language: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FurtherEdit {
    pub find: String,
    #[serde(default, rename = "in")]
    pub view: View,
    #[serde(default)]
    pub only: Vec<Condition>,
    pub with: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Catalogue {
    /// Regular expressions for compilers' messages, by name.
    pub complaints: HashMap<String, String>,
    pub rules: Vec<Rule>,
}

impl Catalogue {
    pub fn get() -> Result<&'static Self> {
        static PARSED: LazyLock<Result<Catalogue>> = LazyLock::new(|| {
            toml::from_str(&joined(&RULES)).map_err(|cause| error!("built-in dialects: {cause}"))
        });
        PARSED.as_ref().map_err(Clone::clone)
    }

    pub fn rules_for(&self, language: &Language, stages: &[Stage]) -> Vec<&Rule> {
        let rules = self.rules.iter();
        rules
            .filter(|rule| stages.contains(&rule.stage) && rule.languages.contains(&language.id))
            .collect()
    }

    pub fn complaint(&self, name: &str) -> Result<&str> {
        let pattern = self.complaints.get(name).map(String::as_str);
        pattern.ok_or_else(|| error!("built-in dialects: there is no complaint `{name}`"))
    }
}

pub fn regex(pattern: &str) -> Result<Regex> {
    Regex::new(pattern).map_err(|cause| error!("built-in dialects: {pattern}: {cause}"))
}

pub fn support_text(name: &str) -> Result<&'static str> {
    let text = SUPPORT.get_file(name).and_then(|file| file.contents_utf8());
    text.ok_or_else(|| error!("built-in dialects: there is no support file {name}"))
}

/// Changes with any rule or support file, and so belongs in the key of a stored result.
pub fn digest() -> &'static str {
    static DIGEST: LazyLock<String> =
        LazyLock::new(|| crate::stored::digest(&[&RULES, &SUPPORT].map(joined)));
    &DIGEST
}

/// The texts of all its files, in the order of their names.
fn joined(folder: &Dir) -> String {
    let mut files = Vec::from_iter(folder.files());
    files.sort_by_key(|file| file.path());
    let texts = files.iter().filter_map(|file| file.contents_utf8());
    texts.collect()
}
