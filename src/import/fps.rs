//! HUSTOJ's FPS XML, which holds any number of problems.

use super::package::{Data, Package, PackageCase, TimeRule, unsupported};
use super::tree::{Tree, amount};
use super::xml::Element;
use crate::error::{Result, bail};
use crate::model::MIB;
use std::io::Read;

const MAX_BYTES: u64 = 512 * MIB;

pub fn is_fps(tree: &Tree, file: &str) -> bool {
    let mut start = Vec::new();
    let read = tree
        .locate(file)
        .ok()
        .filter(|path| path.is_file())
        .and_then(|path| {
            std::fs::File::open(path)
                .ok()?
                .take(4096)
                .read_to_end(&mut start)
                .ok()
        });
    read.is_some() && crate::text::decode(&start, None).text.contains("<fps")
}

pub fn read(tree: &Tree, file: &str) -> Result<Vec<Result<Package>>> {
    let root = Element::parse(file, &tree.text(file, MAX_BYTES)?)?;
    if root.name != "fps" {
        bail!(
            "{file} begins with <{}>, not <fps>; for a Polygon package, name its folder",
            root.name
        );
    }
    Ok(root.all("item").into_iter().map(item).collect())
}

fn item(item: &Element) -> Result<Package> {
    for (element, what) in [
        ("spj", "a special judge in HUSTOJ's own protocol"),
        ("tpj", "a special judge"),
        ("interactor", "an interactor"),
        ("prepend", "code to add to each submission"),
        ("append", "code to add to each submission"),
    ] {
        if item
            .all(element)
            .iter()
            .any(|found| !found.text.trim().is_empty())
        {
            return Err(unsupported(what));
        }
    }
    let limit = |key: &str, units: [(&str, f64); 2]| {
        let Some(element) = item.first(key) else {
            return Ok(None);
        };
        let unit = element.attribute("unit").unwrap_or(units[0].0);
        match units
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(unit))
        {
            Some((_, factor)) => Ok(Some(amount(key, &element.text)? * factor)),
            None => bail!(
                "<{key}> has the unknown unit `{unit}`; use {} or {}",
                units[0].0,
                units[1].0
            ),
        }
    };
    let mut package = Package {
        title: item.text_at("title").map(String::from),
        seconds: limit("time_limit", [("s", 1.0), ("ms", 0.001)])?,
        time_rule: Some(TimeRule::Nearest { factor: 5.0 }),
        memory_bytes: limit("memory_limit", [("mb", MIB as f64), ("kb", 1024.0)])?,
        ..Package::default()
    };
    let (mut samples, mut pairs) = (pairs(item, "sample")?, pairs(item, "test")?);
    if pairs.is_empty() {
        package.notes.push("it has no tests but its samples".into());
        pairs = std::mem::take(&mut samples);
    }
    let tests = pairs
        .into_iter()
        .zip(1..)
        .map(|((input, answer), number): (_, usize)| {
            PackageCase::new(number, Data::Text(input), Some(Data::Text(answer)))
        });
    package.set_tests(samples, tests.collect())?;
    let parts = [
        ("Description", "description"),
        ("Input", "input"),
        ("Output", "output"),
        ("Hint", "hint"),
        ("Source", "source"),
    ];
    package.set_statement(
        parts.map(|(heading, key)| (heading, item.text_at(key).unwrap_or_default().into())),
    );
    package.notes.extend(
        item.first("img")
            .map(|_| "the images of its statement are left out".into()),
    );
    item.all("solution").iter().for_each(|solution| {
        package.add_pasted_solution(
            solution.attribute("language").unwrap_or_default(),
            &solution.text,
        )
    });
    Ok(package)
}

/// Inputs and outputs pair up in order. Some exports put both in `_input`, in turn.
fn pairs(item: &Element, kind: &str) -> Result<Vec<(String, String)>> {
    let texts = |side| {
        item.all(&format!("{kind}_{side}"))
            .iter()
            .map(|element| element.text.clone())
            .collect::<Vec<_>>()
    };
    match (texts("input"), texts("output")) {
        (inputs, outputs) if inputs.len() == outputs.len() => {
            Ok(inputs.into_iter().zip(outputs).collect())
        }
        (both, none) if none.is_empty() && both.len().is_multiple_of(2) => Ok(both
            .chunks(2)
            .map(|pair| (pair[0].clone(), pair[1].clone()))
            .collect()),
        (inputs, outputs) => {
            bail!(
                "it has {} of <{kind}_input> and {} of <{kind}_output>; export it again",
                inputs.len(),
                outputs.len()
            )
        }
    }
}
