//! Emptying the scratch folder once the program has ended.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Removes everything in `top`, whatever its modes. Subfolders are moved up rather than entered,
/// so that no depth can exhaust the stack, the descriptors or the length of a path.
pub fn clear(top: &Path) -> io::Result<()> {
    let mut folders = remove_files(top)?;
    let mut last_number = 0;
    while let Some(folder) = folders.pop() {
        for inner in remove_files(&folder)? {
            let place = unused_path(top, &mut last_number);
            fs::rename(inner, &place)?;
            folders.push(place);
        }
        fs::remove_dir(folder)?;
    }
    Ok(())
}

/// Gives the owner every right to `folder`.
pub fn unlock(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, fs::Permissions::from_mode(0o700))
}

/// Removes the files of `folder`, and unlocks and returns its subfolders.
fn remove_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut folders = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        if entry.file_type()?.is_dir() {
            unlock(&path)?;
            folders.push(path);
        } else {
            fs::remove_file(path)?;
        }
    }
    Ok(folders)
}

fn unused_path(top: &Path, last_number: &mut u64) -> PathBuf {
    loop {
        *last_number += 1;
        let path = top.join(format!("moved-{last_number}"));
        if !path.exists() {
            return path;
        }
    }
}
