//! Finds on disk the files that a single source may include.

use super::include::folded;
use super::languages::Languages;
use crate::files;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

/// The code beside and below a source. Only folders that an include leads into are listed, since
/// the source may lie at the top of a home folder.
pub struct NearbyCode<'a> {
    root: &'a Path,
    languages: &'a Languages,
    /// The names in each folder listed so far, by its path below `root`.
    listings: HashMap<PathBuf, Vec<String>>,
}

impl<'a> NearbyCode<'a> {
    pub fn new(root: &'a Path, languages: &'a Languages) -> Self {
        Self {
            root,
            languages,
            listings: HashMap::new(),
        }
    }

    /// The files of code that `path` names in any letter case. No link is followed.
    pub fn files_like(&mut self, path: &str) -> Vec<String> {
        if !self.languages.is_code(path) {
            return Vec::new();
        }
        let mut found = vec![PathBuf::new()];
        for part in path.split('/') {
            found = found
                .iter()
                .flat_map(|folder| self.children_like(folder, part))
                .collect();
        }
        found
            .iter()
            .filter(|file| self.root.join(file).is_file())
            .map(|file| file.to_string_lossy().into_owned())
            // Only a file's own name may hide a `.txt`, and not its folder's.
            .filter(|name| folded(name) == folded(path))
            .collect()
    }

    /// What `folder` holds under any spelling of `name`, but for links.
    fn children_like(&mut self, folder: &Path, name: &str) -> Vec<PathBuf> {
        let wanted = folded(name);
        let listing = self
            .listings
            .entry(folder.to_owned())
            .or_insert_with(|| list(&self.root.join(folder)));
        listing
            .iter()
            .filter(|child| folded(child) == wanted)
            .map(|child| folder.join(child))
            .filter(|child| is_real(&self.root.join(child)))
            .collect()
    }
}

/// A folder that cannot be listed offers nothing, and the compiler says what is missing.
fn list(folder: &Path) -> Vec<String> {
    let children = files::children(folder).unwrap_or_default();
    children.iter().map(|path| files::name_of(path)).collect()
}

fn is_real(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|metadata| !metadata.is_symlink())
}
