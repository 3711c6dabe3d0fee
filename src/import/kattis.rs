//! Kattis and ICPC packages, in the legacy and the 2025-09 format.

use super::kattis_data;
use super::package::{Checker, Package, TimeRule, unsupported};
use super::tree::{self, Loose, Tree};
use crate::error::{Result, bail};
use crate::language::Source;
use crate::model::MIB;
use crate::problem::{Label, Protocol};
use crate::text;
use serde_json::Value;

pub fn read(tree: &Tree) -> Result<Package> {
    let config = tree.settings("problem.yaml")?;
    let is_legacy = match config["problem_format_version"].word().as_deref() {
        None | Some("legacy" | "legacy-icpc") => true,
        Some("2023-07" | "2023-07-draft" | "2025-09" | "2025-09-draft") => false,
        Some(other) => {
            bail!("its problem_format_version is {other}; only legacy and 2025-09 are read")
        }
    };
    let kinds = [config["type"].words(), config["validation"].words()].concat();
    let is = |kind: &str| kinds.iter().any(|word| word == kind);
    if let Some(kind) = ["interactive", "multi-pass", "submit-answer"]
        .into_iter()
        .find(|kind| is(kind) || config["validation"][kind].is_set())
    {
        return Err(unsupported(format!("the type `{kind}`")));
    }
    for (folder, what) in [
        ("include", "code to add to each submission"),
        ("static_validator", "a static validator"),
    ] {
        if !tree.children(folder)?.is_empty() {
            return Err(unsupported(format!("{what} ({folder}/)")));
        }
    }
    if config["scoring"]["objective"] == "min" || config["grading"]["objective"] == "min" {
        return Err(unsupported("a score to be minimised"));
    }

    let name = &config["name"];
    let mut package = Package {
        title: name
            .word()
            .or(name["en"].word())
            .or_else(|| name.as_object()?.values().find_map(Loose::word)),
        compare: Some("kattis"),
        ..Package::default()
    };
    limits(tree, &config["limits"], is_legacy, &mut package)?;
    package.add_statement(
        tree,
        [
            tree.children("problem_statement")?,
            tree.children("statement")?,
        ]
        .concat(),
    );
    if is("custom") || (tree.has("output_validator") && !is_legacy) {
        package.checker = Some(Checker {
            source: checker(tree, &mut package)?,
            protocol: Protocol::Kattis,
        });
    } else if !is_legacy && tree.has("output_validators") {
        bail!(
            "it has output_validators/, which its format calls output_validator/; rename the folder"
        );
    }
    let scoring = is("scoring").then_some(is("score"));
    package.subtasks = kattis_data::read(tree, &config, is_legacy, scoring, &mut package.notes)?;
    validator(tree, &mut package)?;
    solutions(tree, &mut package)?;
    fill_constants(&config["constants"], &mut package);
    package.notes.extend(
        (config["languages"].is_set() && config["languages"] != "all")
            .then(|| "its list of allowed languages is not enforced".into()),
    );
    Ok(package)
}

fn limits(tree: &Tree, limits: &Value, is_legacy: bool, package: &mut Package) -> Result<()> {
    let setting = |file, key: &str| {
        let text = tree.text(file, MIB).ok()?;
        let value = text
            .lines()
            .find_map(|line| line.trim().strip_prefix(key))?;
        Some(tree::amount(
            file,
            value.trim_matches([' ', '=', '"', '\'']),
        ))
    };
    let stored = setting(".timelimit", "")
        .or_else(|| setting("domjudge-problem.ini", "timelimit"))
        .transpose()?;
    package.seconds = limits.amount("time_limit")?.or(stored);
    package.time_rule = Some(match is_legacy {
        true => TimeRule::Nearest {
            factor: limits.amount("time_multiplier")?.unwrap_or(5.0),
        },
        false => TimeRule::RoundUp {
            factor: limits["time_multipliers"]
                .amount("ac_to_time_limit")?
                .unwrap_or(2.0),
            step: limits.amount("time_resolution")?.unwrap_or(1.0).max(0.001),
        },
    });
    package.memory_bytes = Some(limits.amount("memory")?.unwrap_or(2048.0) * MIB as f64);
    package.output_bytes = Some(limits.amount("output")?.unwrap_or(8.0) * MIB as f64);
    package.checker_seconds = Some(limits.amount("validation_time")?.unwrap_or(60.0));
    Ok(())
}

fn is_header(path: &str) -> bool {
    ["h", "hpp"].contains(&text::split_extension(path).1.as_str())
}

fn checker(tree: &Tree, package: &mut Package) -> Result<Source> {
    let (headers, programs): (Vec<_>, Vec<_>) = tree
        .children("output_validators")?
        .into_iter()
        .partition(|path| is_header(path));
    let source = match &programs[..] {
        _ if tree.has("output_validator") => tree.program("output_validator", &[])?,
        [only] => tree.program(only, &headers)?,
        [] => bail!(
            "its validation is custom, but output_validators/ is empty; get the whole package"
        ),
        _ => return Err(unsupported("several output validators")),
    };
    if source.files.iter().any(|file| file.name == "run") {
        return Err(unsupported(format!(
            "an output validator with its own run script ({})",
            source.label
        )));
    }
    package.notes.extend(
        source
            .files
            .iter()
            .any(|file| file.name == "build")
            .then(|| "the checker is compiled directly, not by its build script".into()),
    );
    Ok(source)
}

fn validator(tree: &Tree, package: &mut Package) -> Result<()> {
    let all = [
        tree.children("input_validators")?,
        tree.children("input_format_validators")?,
    ]
    .concat();
    let (headers, mut programs): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|path| is_header(path));
    let is_grammar =
        |path: &String| ["ctd", "viva"].contains(&text::split_extension(path).1.as_str());
    if let Some(first) = programs
        .iter()
        .position(|path| !is_grammar(path))
        .map(|index| programs.remove(index))
    {
        package.validator = package.or_note(&first, tree.program(&first, &headers));
    }
    package.notes.extend((!programs.is_empty()).then(|| {
        format!(
            "input validators that are left out: {}",
            text::list(&programs, 5)
        )
    }));
    Ok(())
}

fn solutions(tree: &Tree, package: &mut Package) -> Result<()> {
    for folder in tree.children("submissions")? {
        match Label::ALL
            .into_iter()
            .find(|label| label.name() == text::base_name(&folder))
        {
            Some(label) => tree
                .children(&folder)?
                .iter()
                .for_each(|path| package.add_solution(tree, label, path)),
            None => package
                .notes
                .push(format!("{folder} is left out: there is no such label here")),
        }
    }
    // A compiled solution makes the quickest reference.
    package.solutions.sort_by_key(|solution| {
        !solution
            .source
            .files
            .iter()
            .any(|file| file.name.ends_with(".cpp") || file.name.ends_with(".cc"))
    });
    Ok(())
}

/// `{{name}}` in programs and flags stands for a constant of problem.yaml.
fn fill_constants(constants: &Value, package: &mut Package) {
    for (name, value) in constants.as_object().into_iter().flatten().take(100) {
        let Some(value) = value
            .word()
            .or(value["value"].word())
            .filter(|value| value.len() < 100 && !value.contains("{{"))
        else {
            continue;
        };
        let fill = |text: &str| {
            text.replace(&format!("{{{{{name}}}}}"), &value)
                .replace(&format!("{{{{{name}.value}}}}"), &value)
        };
        let sources = package
            .solutions
            .iter_mut()
            .map(|solution| &mut solution.source)
            .chain(&mut package.validator)
            .chain(
                package
                    .checker
                    .iter_mut()
                    .map(|checker| &mut checker.source),
            );
        for file in sources.flat_map(|source| &mut source.files) {
            if let Ok(text) = std::str::from_utf8(&file.bytes) {
                file.bytes = fill(text).into_bytes();
            }
        }
        package
            .cases_mut()
            .flat_map(|test| &mut test.flags)
            .for_each(|flag| *flag = fill(flag));
    }
}
