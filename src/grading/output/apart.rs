//! Keeps the files of an output folder apart from the inputs, and from other reports.

use super::names::{EDITED_PREFIX, MARKER, OUTPUTS, OVERRIDES, STATE};
use crate::error::{Result, bail};
use crate::files::{self, Links, Place};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

/// Refuses an output folder that cannot be written without changing one of `inputs`.
pub fn check_spares(out: &Path, inputs: &[PathBuf]) -> Result<()> {
    let folder = Place::of(out)?;
    let written = written_places(out)?;
    for input in inputs {
        let place = Place::of(input)?;
        let (out, input) = (out.display(), input.display());
        if place.holds(&folder) {
            bail!(
                "--out {out} is inside {input}, which is never changed; choose a folder outside it"
            );
        }
        let Some(hit) = written.iter().find(|it| it.place.overlaps(&place)) else {
            continue;
        };
        if hit.is_link {
            bail!(
                "{input} would be overwritten by this grading through the link {}; remove the link",
                hit.path.display()
            );
        }
        bail!("{input} would be overwritten by this grading; move it out of {out}");
    }
    Ok(())
}

/// Whether a file at `path` would stand in the way of a grading into `out`, or replace its files.
pub fn is_taken_by(out: &Path, path: &Path) -> Result<bool> {
    let place = Place::of(path)?;
    let mut taken: Vec<Place> = written_places(out)?
        .into_iter()
        .map(|it| it.place)
        .collect();
    taken.push(Place::of(&out.join(OVERRIDES))?);
    for child in files::children(out).unwrap_or_default() {
        if files::name_of(&child).starts_with(EDITED_PREFIX) && child.is_dir() {
            taken.push(Place::of(&child)?);
        }
    }
    Ok(taken.iter().any(|it| it.overlaps(&place)))
}

/// The folder of an earlier grading or shard, if `path` is one of its files.
pub fn grading_that_owns(path: &Path) -> Result<Option<PathBuf>> {
    for folder in files::resolve(path)?.ancestors().skip(1) {
        if folder.join(STATE).join(MARKER).exists() && is_taken_by(folder, path)? {
            return Ok(Some(folder.to_owned()));
        }
    }
    Ok(None)
}

/// A file or folder that a grading writes.
struct Written {
    path: PathBuf,
    place: Place,
    is_link: bool,
}

/// The outputs, and each link among them, since it may lead anywhere.
fn written_places(out: &Path) -> Result<Vec<Written>> {
    let mut paths = Vec::new();
    for name in OUTPUTS.into_iter().chain([STATE]) {
        let top = out.join(name);
        let below = files::walk(&top, Links::List, |_| false).unwrap_or_default();
        paths.push(top);
        paths.extend(below.into_iter().map(|it| it.path).filter(|it| is_link(it)));
    }
    let mut written = Vec::new();
    for path in paths {
        written.push(Written {
            place: Place::of(&path)?,
            is_link: is_link(&path),
            path,
        });
    }
    Ok(written)
}

/// A symbolic or a hard one.
fn is_link(path: &Path) -> bool {
    path.symlink_metadata()
        .is_ok_and(|it| it.is_symlink() || (it.is_file() && it.nlink() > 1))
}
