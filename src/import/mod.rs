//! Other judges' problems. Each format's reader fills in one [`package::Package`], which is then
//! laid out, tried, and installed whole. What would be judged by a wrong rule is refused.

mod dmoj;
mod form;
mod fps;
mod grouping;
mod hydro;
mod install;
mod kattis;
mod kattis_data;
mod manifest;
mod package;
mod polygon;
mod qduoj;
mod tree;
mod trial;
mod xml;

use crate::error::{Result, bail, error};
use crate::problem::{Draft, Workspace};
use crate::{bundle, files, text};
use package::Package;
use std::path::Path;
use tree::Tree;
use trial::{Engine, Trials};

pub use install::Imported;

const SEARCH_DEPTH: usize = 3;

type Reader = fn(&Tree) -> Result<Package>;

/// Hydro and Kattis both have a problem.yaml, so the order matters.
fn reader_for(tree: &Tree) -> Option<(&'static str, Reader)> {
    let markers: [(&str, &str, Reader); 7] = [
        ("problem.xml", "Polygon", polygon::read),
        ("init.yml", "DMOJ", dmoj::read),
        ("data/secret", "Kattis", kattis::read),
        ("testdata", "Hydro", hydro::read),
        ("config.yaml", "Hydro", hydro::read),
        ("problem.json", "QDUOJ", qduoj::read),
        ("problem.yaml", "Kattis", kattis::read),
    ];
    markers
        .into_iter()
        .find(|(marker, ..)| tree.has(marker))
        .map(|(_, format, reader)| (format, reader))
}

/// A problem that was found, or why it cannot be imported.
struct Found {
    name: String,
    format: &'static str,
    package: Result<Package>,
}

fn search(tree: &Tree, name: &str, depth: usize, found: &mut Vec<Found>) -> Result<()> {
    if let Some((format, reader)) = reader_for(tree) {
        found.push(Found {
            name: name.into(),
            format,
            package: reader(tree),
        });
        return Ok(());
    }
    for child in tree.children("")? {
        if text::split_extension(&child).1 == "xml" && fps::is_fps(tree, &child) {
            found.extend(fps_problems(tree, &child)?);
        } else if tree.is_folder(&child) && depth < SEARCH_DEPTH {
            search(&tree.below(&child)?, &child, depth + 1, found)?;
        }
    }
    Ok(())
}

fn fps_problems(tree: &Tree, file: &str) -> Result<Vec<Found>> {
    let problems = fps::read(tree, file)?;
    let (stem, several) = (text::split_extension(file).0, problems.len() > 1);
    let name = |number| {
        if several {
            format!("{stem}-{number}")
        } else {
            stem.into()
        }
    };
    Ok(problems
        .into_iter()
        .zip(1..)
        .map(|(package, number)| Found {
            name: name(number),
            format: "FPS",
            package,
        })
        .collect())
}

fn find(path: &Path, unpacked: &mut Option<tempfile::TempDir>) -> Result<Vec<Found>> {
    let name = files::name_of(&files::resolve(path)?);
    let (stem, extension) = text::split_extension(&name);
    let (tree, stem) = match extension.as_str() {
        _ if path.is_dir() => (Tree::open(path)?, name.as_str()),
        "xml" if name != "problem.xml" || fps::is_fps(&Tree::open(files::parent(path))?, &name) => {
            return fps_problems(&Tree::open(files::parent(path))?, &name);
        }
        "xml" | "yml" | "yaml" | "json" if path.is_file() => {
            return find(files::parent(path), unpacked);
        }
        _ => (
            Tree::open(unpacked.insert(bundle::unpack(path)?).path())?,
            stem,
        ),
    };
    let mut found = Vec::new();
    search(&tree, stem, 0, &mut found)?;
    if found.is_empty() {
        found.push(Found {
            name: stem.into(),
            format: "plain",
            package: qduoj::read_bare(&tree),
        });
    }
    Ok(found)
}

/// Imports each problem at `path`, and tells how each went. One failure does not stop the others.
pub fn import(
    workspace: &Workspace,
    engine: &Engine,
    path: &Path,
    id: Option<&str>,
    tell: &mut dyn FnMut(Result<Imported>),
) -> Result<()> {
    workspace.root()?;
    let mut unpacked = None;
    let found = find(path, &mut unpacked)?;
    let several = found.len() > 1;
    if found.is_empty() {
        bail!(
            "{} holds no problem; check that it is the right file",
            path.display()
        );
    }
    for (
        Found {
            name,
            format,
            package,
        },
        number,
    ) in found.into_iter().zip(1..)
    {
        let id = match id {
            Some(id) if several => format!("{id}-{number}"),
            Some(id) => id.into(),
            None => text::file_name(
                &name
                    .trim_end_matches("$linux")
                    .trim_end_matches("$windows")
                    .replace(' ', "-"),
            ),
        };
        let installed = package.and_then(|package| {
            install::install(
                &package,
                format,
                Draft::new(workspace, &id)?,
                Trials::new(engine),
            )
        });
        let place = if several {
            format!("{} ({name})", path.display())
        } else {
            path.display().to_string()
        };
        tell(installed.map_err(|cause| {
            error!(
                "{place} was not imported: {}",
                bundle::without_unpacked(&cause.0, unpacked.as_ref(), path)
            )
        }));
    }
    Ok(())
}
