//! Short stand-ins for files outside a submission, which change whenever the files do.

use crate::engine::privacy::Privacy;
use crate::files;
use crate::model::MIB;
use crate::stored::digest;
use std::collections::VecDeque;
use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

/// A larger file is known by its size and times, and not by its content.
const MAX_FILE_BYTES: u64 = 4 * MIB;
/// So is every file of a tree, once this much of the tree has been read.
const MAX_TREE_BYTES: u64 = 32 * MIB;
/// A tree is followed this far, the shallowest entries first. That takes about a quarter second.
const MAX_TREE_ENTRIES: usize = 50_000;
/// What is in these changes by itself.
const NO_FILES: [&str; 3] = ["/dev", "/proc", "/sys"];

/// Empty for what is missing, or is no regular file.
pub fn of_file(path: &Path) -> String {
    match path.metadata() {
        Ok(file) if file.is_file() => content(path).unwrap_or_else(|| size_and_times(&file)),
        _ => String::new(),
    }
}

/// Changes with every write to a file, and is quick to take. Empty for what is missing.
pub fn stamp(path: &Path) -> String {
    path.metadata()
        .map(|file| size_and_times(&file))
        .unwrap_or_default()
}

/// Of a file, or of every file in and below a folder.
pub fn of_tree(root: &Path, privacy: &Privacy) -> String {
    let mut prints = Vec::new();
    let mut pending = VecDeque::from([root.to_owned()]);
    let mut bytes = 0;
    for _ in 0..MAX_TREE_ENTRIES {
        let Some(path) = pending.pop_front() else {
            break;
        };
        if privacy.is_private(&path) || NO_FILES.iter().any(|top| path.starts_with(top)) {
            continue;
        }
        match path.metadata() {
            Ok(entry) if entry.is_dir() && !path.is_symlink() => {
                pending.extend(files::children(&path).unwrap_or_default());
            }
            Ok(file) if file.is_file() => {
                bytes += file.len().min(MAX_FILE_BYTES);
                let print = if bytes > MAX_TREE_BYTES {
                    size_and_times(&file)
                } else {
                    of_file(&path)
                };
                prints.push((path.display().to_string(), print));
            }
            _ => {}
        }
    }
    digest(&prints)
}

/// Of what a folder itself holds, which tells when something is installed there or removed.
pub fn of_listing(folder: &Path) -> String {
    let mut entries = Vec::new();
    for path in files::children(folder).unwrap_or_default() {
        let file = path.metadata().ok().filter(Metadata::is_file);
        entries.push((files::name_of(&path), file.map(|it| (it.len(), it.mtime()))));
    }
    digest(&entries)
}

fn content(path: &Path) -> Option<String> {
    let bytes = files::read(path, MAX_FILE_BYTES).ok()?;
    Some(blake3::hash(&bytes).to_string())
}

/// The time of the last change cannot be set back, as the time of modification can.
fn size_and_times(file: &Metadata) -> String {
    format!(
        "{} {} {}.{}",
        file.len(),
        file.mtime(),
        file.ctime(),
        file.ctime_nsec()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tree_changes_with_the_content_and_names_of_its_public_files() {
        let folder = tempfile::tempdir().unwrap();
        let root = &folder.path().canonicalize().unwrap();
        let privacy = Privacy::new(&[root.join("out")], &root.join("cache"));
        let steps = [
            ("deep/a.h", "1", true),
            ("deep/a.h", "1", false),
            ("deep/a.h", "2", true),
            ("b.h", "", true),
            ("out/results.json", "1", false),
        ];
        for (name, content, is_a_change) in steps {
            let before = of_tree(root, &privacy);
            files::write(&root.join(name), content.as_bytes()).unwrap();
            assert_eq!(
                of_tree(root, &privacy) != before,
                is_a_change,
                "{name} {content}"
            );
        }
    }
}
