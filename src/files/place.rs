//! Where a path leads, however it is spelt.

use crate::error::{IoContext, Result};
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path, PathBuf};

/// As many as Linux follows in one path.
const MAX_LINKS: usize = 40;

/// The real, absolute form of a path whose end may not exist yet.
pub fn resolve(path: &Path) -> Result<PathBuf> {
    let absolute = std::path::absolute(path).at("find", path)?;
    let mut real = PathBuf::new();
    follow(&mut real, &absolute, &mut 0);
    Ok(real)
}

/// Unlike the system, goes on past what is missing: a write would create it.
fn follow(real: &mut PathBuf, path: &Path, links: &mut usize) {
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => _ = real.pop(),
            _ => {
                real.push(part);
                if *links < MAX_LINKS
                    && let Ok(target) = fs::read_link(&real)
                {
                    *links += 1;
                    real.pop();
                    follow(real, &target, links);
                }
            }
        }
    }
}

/// A device and an inode.
type FileId = (u64, u64);

/// A file or folder, which may not exist yet. It is the same through every link and mount.
pub struct Place {
    /// The part of its path that exists, from the innermost outward.
    existing: Vec<FileId>,
    /// The rest, in lower case, since the drives of Windows and macOS do not tell the difference.
    missing: PathBuf,
}

impl Place {
    pub fn of(path: &Path) -> Result<Self> {
        let real = resolve(path)?;
        let mut existing = Vec::new();
        let mut missing = Path::new("");
        for ancestor in real.ancestors() {
            if let Ok(metadata) = ancestor.metadata() {
                if existing.is_empty() {
                    missing = real.strip_prefix(ancestor).unwrap_or(missing);
                }
                existing.push((metadata.dev(), metadata.ino()));
            }
        }
        Ok(Self {
            existing,
            missing: missing.to_string_lossy().to_lowercase().into(),
        })
    }

    pub fn exists(&self) -> bool {
        self.missing.as_os_str().is_empty()
    }

    pub fn is(&self, other: &Self) -> bool {
        self.existing.first() == other.existing.first() && self.missing == other.missing
    }

    /// Whether `other` is this, or lies below it.
    pub fn holds(&self, other: &Self) -> bool {
        let innermost = self.existing.first();
        if self.exists() {
            innermost.is_some_and(|id| other.existing.contains(id))
        } else {
            innermost == other.existing.first() && other.missing.starts_with(&self.missing)
        }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.holds(other) || other.holds(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::os::unix::fs::symlink;

    #[test]
    fn every_spelling_leads_to_one_place() {
        let root = tempfile::tempdir().unwrap();
        let at = |name: &str| root.path().join(name);
        let place = |name: &str| Place::of(&at(name)).unwrap();
        fs::create_dir_all(at("a/b")).unwrap();
        fs::write(at("a/file"), "").unwrap();
        fs::hard_link(at("a/file"), at("hard")).unwrap();
        for (target, link) in [("a/b", "deep"), ("a/new", "dangling"), ("loop", "loop")] {
            symlink(target, at(link)).unwrap();
        }
        for name in ["./a//file", "hard", "deep/../file", "none/../a/file"] {
            assert!(place(name).is(&place("a/file")), "{name}");
        }
        for name in ["dangling", "a/NEW", "deep/../new"] {
            assert!(place(name).is(&place("a/new")), "{name}");
        }
        assert!(!place("loop").is(&place("a/new")));
        assert!(place("a").holds(&place("deep/x")));
        assert!(place("a/new").holds(&place("dangling/x")));
        assert!(!place("a/new").overlaps(&place("a/newer")));
    }
}
