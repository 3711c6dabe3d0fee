//! Emptying and measuring a folder that a hostile program has used.

use rustix::process::Pid;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;
use std::{fs, io};

pub const MAX_FILES: usize = 4096;

/// Removes everything in `top`, whatever its modes. Subfolders are moved up rather than entered,
/// so that no depth can exhaust the stack, the descriptors or the length of a path.
pub fn clear(top: &Path) -> io::Result<()> {
    let mut folders = take_files(top)?;
    let mut moved = 0u64;
    while let Some(folder) = folders.pop() {
        for inner in take_files(&folder)? {
            let unused = std::iter::repeat_with(|| {
                moved += 1;
                top.join(format!("moved-{moved}"))
            });
            let place = { unused }.find(|place| !place.exists()).unwrap_or_default();
            fs::rename(inner, &place)?;
            folders.push(place);
        }
        fs::remove_dir(folder)?;
    }
    Ok(())
}

/// Removes the files of `folder`, and opens up and returns its subfolders.
fn take_files(folder: &Path) -> io::Result<Vec<std::path::PathBuf>> {
    let mut folders = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            fs::set_permissions(entry.path(), fs::Permissions::from_mode(0o700))?;
            folders.push(entry.path());
        } else {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(folders)
}

/// Whether `top`, with the deleted files that `program` holds open, is past its cap.
pub fn is_over(top: &Path, program: Pid, most_bytes: u64) -> bool {
    let open = fs::read_dir(format!("/proc/{}/fd", program.as_raw_pid()))
        .into_iter()
        .flatten()
        .flatten();
    let disk = fs::metadata(top).map_or(0, |top| top.dev());
    let deleted = open
        .filter_map(|fd| fs::metadata(fd.path()).ok())
        .filter(|file| file.nlink() == 0 && file.dev() == disk);
    let mut bytes: u64 = deleted.map(|file| file.blocks() * 512).sum();
    for (seen, entry) in walkdir::WalkDir::new(top).into_iter().enumerate() {
        match entry
            .map_err(io::Error::from)
            .and_then(|entry| fs::symlink_metadata(entry.path()))
        {
            Ok(file) => bytes += file.blocks() * 512,
            // A folder that cannot be measured could hold anything.
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => return true,
            Err(_) => {}
        }
        if bytes > most_bytes || seen > MAX_FILES {
            return true;
        }
    }
    false
}
