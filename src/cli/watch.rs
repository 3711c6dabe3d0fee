//! Runs a command again whenever a file changes. It polls: that sees a save by any editor, and
//! works on the Windows drives of WSL and on network folders, where the kernel sends no events.

use super::console::Console;
use super::status::Status;
use crate::error::Result;
use crate::files::{self, Links};
use crate::language::Source;
use crate::problem;
use crate::report::words::say;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const INTERVAL: Duration = Duration::from_millis(150);

/// Enough of a file to tell that it was saved, in place or by a rename.
#[derive(Clone, PartialEq)]
struct Stamp {
    path: PathBuf,
    inode: u64,
    length: u64,
    modified: Option<SystemTime>,
    changed_nanosecond: i64,
}

/// `outputs` are the command's own files, whose changes do not count.
pub fn forever(
    console: &Console,
    watched: &[PathBuf],
    outputs: &[PathBuf],
    run: impl Fn() -> Result<Status>,
) -> ! {
    let outputs: Vec<PathBuf> = outputs.iter().flat_map(|it| files::resolve(it)).collect();
    let mut judged = stamps(watched, &outputs);
    loop {
        if let Err(cause) = run() {
            console.end_progress();
            console.error(cause);
        }
        console.say(say!(console.catalog(), "progress-watching") + "\n");
        // An editor saves in several steps, so wait until two looks agree.
        let mut last = judged.clone();
        loop {
            std::thread::sleep(INTERVAL);
            let now = stamps(watched, &outputs);
            if now != judged && now == last {
                break;
            }
            last = now;
        }
        judged = last;
    }
}

fn stamps(watched: &[PathBuf], outputs: &[PathBuf]) -> Vec<Stamp> {
    let mut paths = Vec::new();
    for root in watched.iter().flat_map(|path| files::resolve(path)) {
        if root.is_dir() {
            paths.extend(files_in(&root));
        } else {
            paths.push(root);
        }
    }
    paths.retain(|path| !outputs.contains(path));
    paths.into_iter().filter_map(stamp).collect()
}

/// A folder such as `out` or `bin` is an IDE's beside a program, and is data among cases.
fn files_in(root: &Path) -> Vec<PathBuf> {
    let mut found = files::walk(root, Links::Follow, Source::is_litter).unwrap_or_default();
    if found
        .iter()
        .any(|file| problem::has_folders_of_data(&file.path))
    {
        found = files::walk(root, Links::Follow, files::is_litter).unwrap_or_default();
    }
    found.into_iter().map(|file| file.path).collect()
}

fn stamp(path: PathBuf) -> Option<Stamp> {
    let file = path.metadata().ok()?;
    Some(Stamp {
        path,
        inode: file.ino(),
        length: file.len(),
        modified: file.modified().ok(),
        changed_nanosecond: file.ctime_nsec(),
    })
}
