//! problem.toml.

use super::config::ConfigFile;
use super::{CaseEncoding, Cases, Overrides, Problem, Protocol, ScoreUnit, Settings};
use crate::compare::Mode;
use crate::error::{Result, bail};
use crate::language::Languages;
use crate::units::{Amount, Size, Time};
use crate::{files, text};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use toml::Spanned;

pub const FILE_NAME: &str = "problem.toml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    title: Option<String>,
    time_limit: Option<Time>,
    memory_limit: Option<Size>,
    output_limit: Option<Size>,
    compare: Option<Mode>,
    compare_flags: Option<Words>,
    #[serde(default)]
    flags_by_case: BTreeMap<String, Words>,
    float_tolerance: Option<Amount>,
    checker: Option<Spanned<String>>,
    checker_protocol: Option<Protocol>,
    checker_scores: Option<ScoreUnit>,
    checker_time_limit: Option<Time>,
    input_file: Option<String>,
    output_file: Option<String>,
    case_encoding: Option<CaseEncoding>,
    presentation_credit: Option<Spanned<Amount>>,
    reference: Option<Spanned<String>>,
    validator: Option<Spanned<String>>,
    generator: Option<Spanned<String>>,
    #[serde(default)]
    files: Vec<String>,
    weight: Option<Amount>,
    #[serde(default)]
    groups: Vec<GroupKeys>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected quoted text, or a list of quoted words"
)]
enum Words {
    Text(String),
    List(Vec<String>),
}

impl Words {
    fn into_list(self) -> Vec<String> {
        match self {
            Self::Text(text) => text.split_whitespace().map(String::from).collect(),
            Self::List(words) => words,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GroupKeys {
    name: Spanned<String>,
    points: Option<Amount>,
    #[serde(default)]
    scoring: Scoring,
    #[serde(default)]
    requires: Vec<Spanned<String>>,
    hint: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scoring {
    /// The points are shared equally among the cases.
    #[default]
    Each,
    /// The worst case decides: all or nothing, unless a case earns part.
    All,
}

#[derive(Debug, Clone, Default)]
pub struct Group {
    pub name: String,
    pub points: f64,
    pub scoring: Scoring,
    pub requires: Vec<String>,
    pub hint: Option<String>,
}

pub fn load(
    folder: &Path,
    cases: Cases,
    mut settings: Settings,
    languages: &Languages,
) -> Result<Problem> {
    let file = ConfigFile::read(&folder.join(FILE_NAME))?;
    let manifest: Manifest = file.parse()?;
    let role = |name, given| program(&file, folder, name, given, languages);
    let layer = Overrides {
        time_limit: manifest.time_limit,
        memory_limit: manifest.memory_limit,
        output_limit: manifest.output_limit,
        compare: manifest.compare,
        compare_flags: manifest.compare_flags.map(Words::into_list),
        flags_by_case: manifest
            .flags_by_case
            .into_iter()
            .map(|(case, words)| (case, words.into_list()))
            .collect(),
        float_tolerance: manifest.float_tolerance,
        checker: role("checker", manifest.checker)?,
        checker_protocol: manifest.checker_protocol,
        checker_scores: manifest.checker_scores,
        checker_time_limit: manifest.checker_time_limit,
        input_file: manifest.input_file,
        output_file: manifest.output_file,
        case_encoding: manifest.case_encoding,
    };
    settings.apply(&layer).map_err(|cause| {
        let topics = [
            ("flag", "flags"),
            ("tolerance", "float_tolerance"),
            ("checker", "checker"),
            ("file", "put_file"),
        ];
        file.error_at_key(
            topics
                .iter()
                .find(|(word, _)| cause.0.contains(word))
                .map_or("", |(_, key)| key),
            cause,
        )
    })?;
    if let Some(credit) = manifest.presentation_credit {
        settings.presentation_credit = credit.get_ref().0;
        if settings.presentation_credit > 1.0 {
            return Err(file.error_at(
                credit.span(),
                "this is a share of a case's points; write a number from 0 to 1",
            ));
        }
    }
    let id = files::name_of(folder);
    Ok(Problem {
        title: manifest.title.unwrap_or_else(|| id.clone()),
        reference: role("reference", manifest.reference)?,
        validator: role("validator", manifest.validator)?,
        generator: role("generator", manifest.generator)?,
        file_patterns: manifest.files,
        weight: manifest.weight.map_or(1.0, |weight| weight.0),
        groups: groups(&file, &manifest.groups)?,
        folder: Some(folder.to_owned()),
        id,
        settings,
        cases,
    })
}

/// The program that problem.toml names for `role`, else the file or folder of that name.
fn program(
    file: &ConfigFile,
    folder: &Path,
    role: &str,
    given: Option<Spanned<String>>,
    languages: &Languages,
) -> Result<Option<PathBuf>> {
    let mut present = files::children(folder)?;
    present.retain(|path| path.is_dir() || languages.of(&files::name_of(path)).is_some());
    let Some(given) = given else {
        present.retain(|path| {
            path.file_stem()
                .is_some_and(|stem| stem.eq_ignore_ascii_case(role))
        });
        if present.len() > 1 {
            let names = text::list(present.iter().map(|path| files::name_of(path)), 5);
            bail!(
                "{} could have more than one {role} ({names}); name one with `{role} = \"…\"` in {FILE_NAME}",
                folder.display()
            );
        }
        return Ok(present.pop());
    };
    let path = folder.join(given.get_ref().replace('\\', "/"));
    if given.get_ref().is_empty() || !path.exists() {
        let advice = text::suggest(
            given.get_ref(),
            present.iter().map(|path| files::name_of(path)),
        );
        return Err(file.error_at(
            given.span(),
            format!("the {role} {} does not exist; {advice}", path.display()),
        ));
    }
    Ok(Some(path))
}

fn groups(file: &ConfigFile, listed: &[GroupKeys]) -> Result<Vec<Group>> {
    let names: Vec<&String> = listed.iter().map(|group| group.name.get_ref()).collect();
    let read = |(index, keys): (usize, &GroupKeys)| {
        let name = keys.name.get_ref();
        if names[..index].contains(&name) {
            return Err(file.error_at(
                keys.name.span(),
                format!("group `{name}` is listed twice; keep one"),
            ));
        }
        if name.is_empty() || name.contains(['/', '\\']) {
            return Err(file.error_at(
                keys.name.span(),
                "a group is one folder of cases; give that folder's name",
            ));
        }
        if let Some(unknown) = keys
            .requires
            .iter()
            .find(|other| !names.contains(&other.get_ref()))
        {
            let advice = text::suggest(unknown.get_ref(), &names);
            return Err(file.error_at(
                unknown.span(),
                format!("`requires` names no group `{unknown}`; {advice}"),
            ));
        }
        Ok(Group {
            name: name.clone(),
            points: keys.points.map_or(0.0, |points| points.0),
            scoring: keys.scoring,
            requires: keys
                .requires
                .iter()
                .map(|other| other.get_ref().clone())
                .collect(),
            hint: keys.hint.clone(),
        })
    };
    listed.iter().enumerate().map(read).collect()
}
