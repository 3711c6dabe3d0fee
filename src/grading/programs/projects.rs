//! Lets an IDE's project file say which of the sources in its folder count.

use super::paths::folder_of;
use super::project_files::Listing;
use super::sources::ReadFile;
use crate::grading::download::SubmittedFile;
use crate::model::Leftover;
use crate::text;
use encoding_rs::{BIG5, GBK};
use std::collections::HashMap;

/// The sources that one project file names, by their places among the student's.
struct Project<'a> {
    folder: &'a str,
    targets: Vec<Vec<usize>>,
    /// False where it only says at which file the program starts.
    lists_helpers: bool,
}

/// Sets the `targets` of the listed files, and marks the others in a project's folder.
pub fn apply_projects(project_files: &[SubmittedFile], files: &mut [ReadFile]) {
    let projects = project_files.iter();
    let projects = Vec::from_iter(projects.filter_map(|it| Project::read(it, files)));
    let mut is_listed = vec![false; files.len()];
    let mut number = 0;
    for project in &projects {
        for target in &project.targets {
            for &file in target {
                is_listed[file] = true;
                if project.lists_helpers {
                    files[file].targets.push(number);
                }
            }
            number += 1;
        }
    }
    for (file, is_listed) in files.iter_mut().zip(is_listed) {
        if is_listed {
            file.leftover.take_if(|cause| cause.may_be_the_work());
        } else if projects.iter().any(|project| project.would_list(file)) {
            file.leftover.get_or_insert(Leftover::NotInProject);
        }
    }
}

impl<'a> Project<'a> {
    /// Dev-C++ saves in the system's code page, and a few names are too little to guess that from.
    fn read(project_file: &'a SubmittedFile, files: &[ReadFile]) -> Option<Self> {
        let (path, bytes) = (&project_file.file.name, &project_file.file.bytes);
        let readings = [None, Some(GBK), Some(BIG5)].into_iter();
        readings
            .take(if bytes.is_ascii() { 1 } else { 3 })
            .filter_map(|encoding| Listing::read(path, &text::decode(bytes, encoding).text))
            .filter_map(|listing| Self::new(folder_of(path), &listing, files))
            .max_by_key(|project| project.targets.concat().len())
    }

    /// None for a project that has no program among the files, and so is out of date.
    fn new(folder: &'a str, listing: &Listing, files: &[ReadFile]) -> Option<Self> {
        let mut targets = match listing {
            Listing::Targets(targets) => {
                let index = PathIndex::new(folder, files);
                Vec::from_iter(targets.iter().map(|paths| index.find_all(paths)))
            }
            Listing::MainClass(end) => vec![ending_in(end, folder, files)],
        };
        targets.retain(|target| target.iter().any(|&file| files[file].defines_main));
        (!targets.is_empty()).then_some(Self {
            folder,
            targets,
            lists_helpers: matches!(listing, Listing::Targets(_)),
        })
    }

    fn would_list(&self, file: &ReadFile) -> bool {
        file.path().starts_with(self.folder)
            && file.language.is_some()
            && (self.lists_helpers || file.defines_main)
    }
}

fn ending_in(end: &str, folder: &str, files: &[ReadFile]) -> Vec<usize> {
    let end = format!("/{end}");
    let mut places = Vec::from_iter(0..files.len());
    places.retain(|&file| {
        let below = files[file].path().strip_prefix(folder);
        below.is_some_and(|path| format!("/{path}").ends_with(&end))
    });
    places
}

/// Finds files as Windows would, from a project's folder. All keys are in lower case.
struct PathIndex {
    folder: String,
    by_path: HashMap<String, usize>,
    /// Those within the folder.
    by_name: HashMap<String, Vec<usize>>,
}

impl PathIndex {
    fn new(folder: &str, files: &[ReadFile]) -> Self {
        let mut index = Self {
            folder: folder.to_lowercase(),
            by_path: HashMap::new(),
            by_name: HashMap::new(),
        };
        for (place, file) in files.iter().enumerate() {
            index.by_path.insert(file.path().to_lowercase(), place);
            if file.path().starts_with(folder) {
                let name = file.base_name().to_lowercase();
                index.by_name.entry(name).or_default().push(place);
            }
        }
        index
    }

    fn find_all(&self, listed: &[String]) -> Vec<usize> {
        let mut found = Vec::from_iter(listed.iter().filter_map(|path| self.find(path)));
        found.sort_unstable();
        found.dedup();
        found
    }

    /// A path that leads to the student's desktop is known by its file's name.
    fn find(&self, listed: &str) -> Option<usize> {
        let listed = listed.replace('\\', "/").to_lowercase();
        let mut parts = Vec::from_iter(self.folder.split_terminator('/'));
        for part in listed.split('/') {
            match part {
                "." | "" => {}
                ".." => _ = parts.pop(),
                _ => parts.push(part),
            }
        }
        if let Some(&place) = self.by_path.get(&parts.join("/")) {
            return Some(place);
        }
        match self.by_name.get(text::base_name(&listed))?[..] {
            [only] => Some(only),
            _ => None,
        }
    }
}
