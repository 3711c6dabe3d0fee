//! The output folder: claimed, locked, and changed only in files that the judge itself made.

use super::apart;
use super::edits::{self, KeptEdits, Replaced};
use super::lock::FolderLock;
use super::names::{MARKER, MOODLE_FEEDBACK, OVERRIDES, PAGE, RESULTS, STATE};
use crate::error::{IoContext, Result, bail};
use crate::files::{self, Links};
use crate::model::MIB;
use crate::text;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

const FORMAT: u32 = 1;
/// Files that were written or copied together have times this close.
const TIME_TOLERANCE: Duration = Duration::from_secs(2);

#[derive(Serialize, Deserialize)]
struct Marker {
    format: u32,
    /// What the judge has written, or was about to, and so may remove.
    #[serde(default)]
    files: BTreeSet<String>,
    /// For each file, the digests of what it wrote there, or was about to. The first release kept
    /// none.
    #[serde(default)]
    digests: BTreeMap<String, BTreeSet<String>>,
}

pub struct OutputFile {
    /// The path within the folder.
    pub name: String,
    pub content: Vec<u8>,
}

pub struct OutputFolder {
    pub path: PathBuf,
    marker: Marker,
    _lock: FolderLock,
}

/// A path among the judge's own records in an output folder.
pub fn state_in(folder: &Path, name: &str) -> PathBuf {
    folder.join(STATE).join(name)
}

/// The folder of its stored results.
pub fn runs_in(folder: &Path) -> PathBuf {
    state_in(folder, "runs")
}

/// The record of the work that its overrides were written for.
pub fn history_in(folder: &Path) -> PathBuf {
    state_in(folder, "decided.json")
}

pub fn results_in(folder: &Path) -> PathBuf {
    folder.join(RESULTS)
}

pub fn overrides_in(folder: &Path) -> PathBuf {
    folder.join(OVERRIDES)
}

impl OutputFolder {
    /// `inputs` are the paths that must stay as they are, and `held` is its lock, if that is taken.
    pub fn claim(path: &Path, inputs: &[PathBuf], held: Option<FolderLock>) -> Result<Self> {
        apart::check_spares(path, inputs)?;
        check_is_ours_or_empty(path, inputs)?;
        fs::create_dir_all(path.join(STATE)).at("create", path)?;
        let mut folder = Self {
            _lock: held.map_or_else(|| FolderLock::take(path), Ok)?,
            marker: read_marker(path)?,
            path: path.to_owned(),
        };
        folder.adopt_untouched_reports();
        folder.save_marker()?;
        folder.remove_drafts();
        Ok(folder)
    }

    /// What reports call this grading.
    pub fn title(&self) -> Result<String> {
        Ok(files::name_of(&files::resolve(&self.path)?))
    }

    /// Makes `outputs` the judge's files here, in their order, and removes its earlier ones. Any
    /// that the teacher has edited are first kept aside.
    pub(super) fn replace(&mut self, outputs: &[OutputFile]) -> Result<Option<KeptEdits>> {
        let current: BTreeMap<String, String> = outputs
            .iter()
            .map(|it| (it.name.clone(), edits::digest_of(&it.content)))
            .collect();
        self.marker.files.retain(|name| stays_inside(name));
        self.marker.files.extend(current.keys().cloned());
        let replaced = self.marker.files.iter().map(|name| Replaced {
            name,
            new_digest: current.get(name),
            own_digests: self.marker.digests.get(name),
        });
        let kept = edits::keep_aside(&self.path, replaced.collect())?;

        // A judge that is killed from here on leaves the old content or the new, and knows both.
        self.record(&current)?;
        for name in &self.marker.files {
            if !current.contains_key(name) {
                self.remove(Path::new(name));
            }
        }
        for OutputFile { name, content } in outputs {
            let path = self.path.join(name);
            if !files::read(&path, content.len() as u64).is_ok_and(|old| old == *content) {
                files::write(&path, content)?;
            }
        }
        self.marker.files = current.keys().cloned().collect();
        self.marker.digests.clear();
        self.record(&current)?;
        Ok(kept)
    }

    fn record(&mut self, digests: &BTreeMap<String, String>) -> Result<()> {
        for (name, digest) in digests {
            let known = self.marker.digests.entry(name.clone()).or_default();
            known.insert(digest.clone());
        }
        self.save_marker()
    }

    /// With no digests, every file that differs is kept aside. These differ after any grading and
    /// are not made for editing, so it is enough that they are no newer than the marker.
    fn adopt_untouched_reports(&mut self) {
        let modified = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
        let Some(marked) = modified(&state_in(&self.path, MARKER)) else {
            return;
        };
        for name in [PAGE, RESULTS, MOODLE_FEEDBACK] {
            let path = self.path.join(name);
            if self.marker.files.contains(name)
                && !self.marker.digests.contains_key(name)
                && modified(&path).is_some_and(|time| time <= marked + TIME_TOLERANCE)
                && let Some(digest) = edits::digest_of_file(&path)
            {
                self.marker.digests.insert(name.into(), [digest].into());
            }
        }
    }

    /// Also removes the folders that this leaves empty.
    fn remove(&self, name: &Path) {
        let _ = fs::remove_file(self.path.join(name));
        for folder in name.ancestors().skip(1) {
            if folder.as_os_str().is_empty() || fs::remove_dir(self.path.join(folder)).is_err() {
                break;
            }
        }
    }

    fn save_marker(&self) -> Result<()> {
        files::write_json(&state_in(&self.path, MARKER), &self.marker)
    }

    /// What a judge that was killed left half-written.
    fn remove_drafts(&self) {
        for file in files::walk(&self.path, Links::List, |_| false).unwrap_or_default() {
            if files::name_of(&file.path).starts_with(files::DRAFT_PREFIX) {
                let _ = fs::remove_file(&file.path);
            }
        }
    }
}

/// A damaged marker could name any path.
fn stays_inside(name: &str) -> bool {
    let mut parts = Path::new(name).components();
    !name.is_empty() && parts.all(|it| matches!(it, Component::Normal(_)))
}

/// The teacher may have put their overrides, the roster or the download there beforehand.
fn check_is_ours_or_empty(out: &Path, inputs: &[PathBuf]) -> Result<()> {
    if out.exists() && !out.is_dir() {
        bail!("{} is a file; give --out a new folder", out.display());
    }
    let inputs: Vec<_> = inputs.iter().map(|input| files::resolve(input)).collect();
    let mut foreign = files::children(out)?;
    foreign.retain(|file| !file.ends_with(OVERRIDES) && !inputs.contains(&files::resolve(file)));
    if !foreign.is_empty() && !out.join(STATE).is_dir() {
        bail!(
            "{} already holds other files ({}); give --out a new or empty folder",
            out.display(),
            text::list(foreign.iter().map(|file| files::name_of(file)), 3)
        );
    }
    Ok(())
}

/// Without a marker that can be read, the judge knows of no file as its own, and removes none.
fn read_marker(out: &Path) -> Result<Marker> {
    let bytes = files::read(&state_in(out, MARKER), 256 * MIB).unwrap_or_default();
    match serde_json::from_slice::<Marker>(&bytes) {
        Ok(marker) if marker.format == FORMAT => Ok(marker),
        Ok(Marker { format, .. }) => bail!(
            "{} is in format {format}, from a newer judge; upgrade, or give --out a new folder",
            out.display()
        ),
        Err(_) => Ok(Marker {
            format: FORMAT,
            files: BTreeSet::new(),
            digests: BTreeMap::new(),
        }),
    }
}
