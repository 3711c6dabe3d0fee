//! sources/: each student's code as UTF-8, for a plagiarism checker.

use super::folder::OutputFile;
use super::names::SOURCES;
use crate::language::without_txt;
use crate::model::{Part, Row};
use crate::text;
use std::collections::HashSet;

/// Only this much of the end of a path is kept, so that Windows can open it.
const MAX_PATH_PARTS: usize = 8;

/// In a folder for each problem, if there are several.
pub fn of(row: &Row) -> Vec<OutputFile> {
    let mut copies = Vec::new();
    let mut taken = HashSet::new();
    for Part {
        problem,
        submission,
    } in &row.parts
    {
        let mut folder = format!("{SOURCES}/{}", row.student.file_name);
        if row.parts.len() > 1 {
            folder += &format!("/{}", text::file_name(&problem.id));
        }
        for (index, file) in submission.code.iter().enumerate() {
            let (stem, extension) = text::split_extension(without_txt(&file.name));
            let mut name = format!("{folder}/{}.{extension}", safe_path(stem));
            if !taken.insert(name.to_lowercase()) {
                name += &format!(".{index}.{extension}");
            }
            copies.push(OutputFile {
                name,
                content: file.text.clone().into_bytes(),
            });
        }
    }
    copies
}

/// Has no dots. A file's name then always has one and a folder's never, so they cannot collide.
fn safe_path(stem: &str) -> String {
    let parts = stem
        .split('/')
        .map(|it| text::file_name(it).replace('.', "_"));
    let parts = Vec::from_iter(parts);
    parts[parts.len().saturating_sub(MAX_PATH_PARTS)..].join("/")
}
