//! Runs a command again whenever a file changes. It polls: that sees a save by any editor, and
//! works on the Windows drives of WSL and on network folders, where the kernel sends no events.

use super::{Context, Status};
use crate::error::Result;
use crate::files::{self, Links};
use crate::language::Source;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::thread::sleep;
use std::time::Duration;

const INTERVAL: Duration = Duration::from_millis(150);

pub fn forever(
    context: &Context,
    watched: &[PathBuf],
    outputs: &[PathBuf],
    run: impl Fn() -> Result<Status>,
) -> ! {
    let outputs: Vec<PathBuf> = outputs
        .iter()
        .flat_map(|path| files::resolve(path))
        .collect();
    let snapshot = || {
        let below = |root: &PathBuf| {
            files::walk(root, Links::Follow, Source::is_litter)
                .unwrap_or_default()
                .into_iter()
                .map(|file| file.path)
        };
        let roots: Vec<PathBuf> = watched
            .iter()
            .flat_map(|path| files::resolve(path))
            .collect();
        let paths = roots
            .iter()
            .flat_map(|root| below(root).chain((!root.is_dir()).then(|| root.clone())));
        let stamp = |path: PathBuf| {
            path.metadata().ok().map(|file| {
                (
                    path,
                    file.ino(),
                    file.len(),
                    file.modified().ok(),
                    file.ctime_nsec(),
                )
            })
        };
        paths
            .filter(|path| !outputs.contains(path))
            .map(stamp)
            .collect::<Vec<_>>()
    };
    let mut judged = snapshot();
    loop {
        if let Err(cause) = run() {
            context.console.end_progress();
            context.console.error(cause);
        }
        context.console.say("Watching for changes; Ctrl-C stops.\n");
        // An editor saves in several steps, so wait until two looks agree.
        let mut last = judged.clone();
        loop {
            sleep(INTERVAL);
            let now = snapshot();
            if now != judged && now == last {
                break;
            }
            last = now;
        }
        judged = last;
    }
}
