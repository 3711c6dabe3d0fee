//! Which of a student's files bring in which.

use super::paths::Nearness;
use super::sources::ReadFile;
use crate::language::{Language, without_txt};
use crate::model::Leftover;
use crate::text;
use std::collections::HashSet;

/// A student's files in one language. A file is known by its place in `files`.
pub struct ImportGraph<'a> {
    pub language: &'a Language,
    pub files: Vec<&'a ReadFile<'a>>,
    /// For each file, those that it brings in.
    pub imports: Vec<Vec<usize>>,
}

impl<'a> ImportGraph<'a> {
    /// Leaves out the files that are in other languages, and those of tools.
    pub fn new(language: &'a Language, all: &'a [ReadFile<'a>]) -> Self {
        let mut files = Vec::from_iter(all);
        files.retain(|file| file.leftover != Some(Leftover::Tool));
        files.retain(|file| {
            has_extension(file, &language.extensions)
                || has_extension(file, &language.companions)
                || (!file.defines_main && file.language.is_some_and(|it| language.can_link(it)))
        });
        let targets: Vec<ImportTarget> = files
            .iter()
            .map(|file| ImportTarget::new(language, file.path()))
            .collect();
        let mut imports = Vec::new();
        for (place, file) in files.iter().enumerate() {
            let wanted = language
                .imports(&file.text)
                .into_iter()
                .map(str::to_lowercase);
            imports.push(resolve_imports(place, &wanted.collect(), &targets));
        }
        Self {
            language,
            files,
            imports,
        }
    }

    /// Whether a file only ever serves others, as a header does, or C in a program in C++.
    pub fn is_header(&self, file: usize) -> bool {
        !has_extension(self.files[file], &self.language.extensions)
    }
}

/// A file as another would bring it in.
struct ImportTarget<'a> {
    path: &'a str,
    /// What an import calls it, in lower case.
    name: String,
}

impl<'a> ImportTarget<'a> {
    fn new(language: &Language, path: &'a str) -> Self {
        let name = language.name_for_import(without_txt(path)).to_lowercase();
        Self { path, name }
    }
}

/// The files that `importer` means by the names in `wanted`. Of several files of one name, the
/// nearest is meant.
fn resolve_imports(
    importer: usize,
    wanted: &HashSet<String>,
    targets: &[ImportTarget],
) -> Vec<usize> {
    let from = targets[importer].path;
    let fitting: Vec<usize> = (0..targets.len())
        .filter(|&file| file != importer && wanted.contains(&targets[file].name))
        .collect();
    let mut imports = Vec::new();
    for &file in &fitting {
        let target = &targets[file];
        let nearness = Nearness::between(from, target.path);
        let is_nearest = fitting
            .iter()
            .map(|&other| &targets[other])
            .filter(|other| other.name == target.name)
            .all(|namesake| Nearness::between(from, namesake.path) <= nearness);
        if is_nearest {
            imports.push(file);
        }
    }
    imports
}

fn has_extension(file: &ReadFile, extensions: &[String]) -> bool {
    let (_, extension) = text::split_extension(without_txt(file.path()));
    extensions.contains(&extension)
}
