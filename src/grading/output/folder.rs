//! The output folder: claimed, locked, and changed only in files that the judge itself made.

use super::names::{OUTPUTS, OVERRIDES, STATE};
use crate::error::{IoContext, Result, bail};
use crate::files::{self, Links};
use crate::model::MIB;
use crate::text;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::path::{Component, Path, PathBuf};

const FORMAT: u32 = 1;
const MARKER: &str = "folder.json";

#[derive(Serialize, Deserialize)]
struct Marker {
    format: u32,
    /// What the judge has written, or was about to, and so may remove.
    #[serde(default)]
    files: BTreeSet<String>,
}

pub struct OutputFile {
    /// The path within the folder.
    pub name: String,
    pub content: Vec<u8>,
}

pub struct OutputFolder {
    pub path: PathBuf,
    marker: Marker,
    /// Keeps other judges out for as long as it is open.
    _lock: File,
}

/// A path among the judge's own records in an output folder.
pub fn state_in(folder: &Path, name: &str) -> PathBuf {
    folder.join(STATE).join(name)
}

/// The folder of its stored results.
pub fn runs_in(folder: &Path) -> PathBuf {
    state_in(folder, "runs")
}

pub fn overrides_in(folder: &Path) -> PathBuf {
    folder.join(OVERRIDES)
}

impl OutputFolder {
    /// `inputs` are the paths that must stay as they are.
    pub fn claim(path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        for input in inputs {
            check_apart(path, input)?;
        }
        check_is_ours_or_empty(path, inputs)?;
        fs::create_dir_all(path.join(STATE)).at("create", path)?;
        let folder = Self {
            _lock: lock(path)?,
            marker: read_marker(path)?,
            path: path.to_owned(),
        };
        folder.save_marker()?;
        folder.remove_drafts();
        Ok(folder)
    }

    /// What reports call this grading.
    pub fn title(&self) -> Result<String> {
        Ok(files::name_of(&files::resolve(&self.path)?))
    }

    /// Makes `outputs` the judge's files here, in their order, and removes its earlier ones.
    pub(super) fn replace(&mut self, outputs: &[OutputFile]) -> Result<()> {
        let current: BTreeSet<String> = outputs.iter().map(|it| it.name.clone()).collect();
        self.marker.files.extend(current.iter().cloned());
        self.save_marker()?;
        for stale in self.marker.files.difference(&current) {
            self.remove(Path::new(stale));
        }
        for OutputFile { name, content } in outputs {
            let path = self.path.join(name);
            if !files::read(&path, content.len() as u64).is_ok_and(|old| old == *content) {
                files::write(&path, content)?;
            }
        }
        self.marker.files = current;
        self.save_marker()
    }

    /// Also removes the folders that this leaves empty.
    fn remove(&self, name: &Path) {
        if !name
            .components()
            .all(|it| matches!(it, Component::Normal(_)))
        {
            return;
        }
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

fn check_apart(out: &Path, input: &Path) -> Result<()> {
    let (real_out, real_input) = (files::resolve(out)?, files::resolve(input)?);
    let (out, input) = (out.display(), input.display());
    if real_out.starts_with(&real_input) {
        bail!("--out {out} is inside {input}, which is never changed; choose a folder outside it");
    }
    if OUTPUTS
        .iter()
        .any(|it| real_input.starts_with(real_out.join(it)))
    {
        bail!("{input} would be overwritten by this grading; move it out of {out}");
    }
    Ok(())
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

fn lock(out: &Path) -> Result<File> {
    let lock = File::create(state_in(out, "lock")).at("write to", out)?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => {
            bail!(
                "another judge is grading into {}; wait for it to finish",
                out.display()
            )
        }
        Err(TryLockError::Error(cause)) => Err(cause).at("lock", out),
    }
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
        }),
    }
}
