//! The paths that no program may read, even where they lie inside a toolchain.

use crate::files;
use std::path::{Path, PathBuf};
use std::{env, fs};

pub struct Privacy {
    /// Real paths, the build cache among them.
    private: Vec<PathBuf>,
    /// Those that can be covered up whole, so that not even their sizes show.
    pub covered: Vec<PathBuf>,
}

impl Privacy {
    pub fn new(paths: &[PathBuf], cache: &Path) -> Self {
        let mut private: Vec<PathBuf> = paths.iter().flat_map(|it| files::resolve(it)).collect();
        let search_path = env::var_os("PATH").unwrap_or_default();
        let needed = env::split_paths(&search_path).chain([cache.to_owned()]);
        let needed: Vec<PathBuf> = needed.flat_map(fs::canonicalize).collect();
        let mut covered = private.clone();
        // A workspace may hold a toolchain, so only the innermost folders are covered.
        covered.retain(|folder| !holds_any(folder, &private) && !holds_any(folder, &needed));
        covered.retain(|folder| !needed.contains(folder));
        private.push(cache.to_owned());
        Self { private, covered }
    }

    pub fn is_private(&self, path: &Path) -> bool {
        self.private.iter().any(|private| private == path)
    }

    /// `grant` itself or, where something private lies inside it, all the rest of it.
    pub fn public_parts_of(&self, grant: &Path) -> Vec<PathBuf> {
        if self.is_private(grant) {
            return Vec::new();
        }
        if !holds_any(grant, &self.private) {
            return vec![grant.to_owned()];
        }
        let children = files::children(grant).unwrap_or_default();
        let real = children.iter().filter(|child| !child.is_symlink());
        real.flat_map(|child| self.public_parts_of(child)).collect()
    }
}

fn holds_any(folder: &Path, paths: &[PathBuf]) -> bool {
    paths
        .iter()
        .any(|path| path.starts_with(folder) && path != folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn private_folders_are_cut_out_of_a_grant() {
        let temporary = tempfile::tempdir().unwrap();
        let root = temporary.path().canonicalize().unwrap();
        for folder in ["cache", "course/cases", "course/include", "lib"] {
            fs::create_dir_all(root.join(folder)).unwrap();
        }
        std::os::unix::fs::symlink(root.join("course/cases"), root.join("link")).unwrap();
        let privacy = Privacy::new(&[root.join("course/cases")], &root.join("cache"));
        let public = [root.join("course/include"), root.join("lib")];
        assert_eq!(privacy.public_parts_of(&root), public);
    }
}
