//! A reader for each other judge's format, and how to tell which one a folder is in.
//!
//! A reader only fills in a [`Package`]: it runs nothing, and writes nothing to the workspace.
//! To add a format, write its `read` and give it a row in [`FOLDER_FORMATS`].

mod dmoj;
mod form;
pub mod fps;
mod hydro;
mod kattis;
pub mod plain;
mod polygon;
mod qduoj;

use super::package::Package;
use super::tree::Tree;
use crate::error::Result;

/// A format in which a problem is a folder.
pub struct FolderFormat {
    /// A file or folder that gives the format away.
    marker: &'static str,
    pub name: &'static str,
    pub read: fn(&Tree) -> Result<Package>,
}

/// The first that fits is taken. Hydro and Kattis both have a problem.yaml, so the order matters.
#[rustfmt::skip]
const FOLDER_FORMATS: &[FolderFormat] = &[
    FolderFormat { marker: "problem.xml",  name: "Polygon", read: polygon::read },
    FolderFormat { marker: "init.yml",     name: "DMOJ",    read: dmoj::read },
    FolderFormat { marker: "data/secret",  name: "Kattis",  read: kattis::read },
    FolderFormat { marker: "testdata",     name: "Hydro",   read: hydro::read },
    FolderFormat { marker: "config.yaml",  name: "Hydro",   read: hydro::read },
    FolderFormat { marker: "problem.json", name: "QDUOJ",   read: qduoj::read },
    FolderFormat { marker: "problem.yaml", name: "Kattis",  read: kattis::read },
];

pub fn recognise(tree: &Tree) -> Option<&'static FolderFormat> {
    FOLDER_FORMATS.iter().find(|format| tree.has(format.marker))
}
