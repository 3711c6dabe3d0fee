//! The output folder: claimed, locked, and changed only in files that the judge itself made.

use crate::error::{IoContext, Result, bail};
use crate::files::{self, Links};
use crate::model::MIB;
use crate::text;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::path::{Component, Path, PathBuf};

const FORMAT: u32 = 1;
const STATE: &str = ".judge";
pub const OVERRIDES: &str = "overrides.toml";

#[derive(Serialize, Deserialize)]
struct Marker {
    format: u32,
    /// What the judge has written, or was about to, and so may remove.
    #[serde(default)]
    files: BTreeSet<String>,
}

pub struct OutputFolder {
    pub path: PathBuf,
    marker: Marker,
    _lock: File,
}

pub fn state_in(folder: &Path, name: &str) -> PathBuf {
    folder.join(STATE).join(name)
}

impl OutputFolder {
    /// `inputs` are the paths that must stay as they are.
    pub fn claim(path: &Path, inputs: &[&Path]) -> Result<Self> {
        let absolute = files::resolve(path)?;
        for input in inputs {
            let real = files::resolve(input)?;
            if absolute.starts_with(&real) {
                bail!(
                    "--out {} is inside {}, which is never changed; choose a folder outside it",
                    path.display(),
                    input.display()
                );
            }
            if super::publish::OUTPUTS
                .iter()
                .any(|output| real.starts_with(absolute.join(output)))
            {
                bail!(
                    "{} would be overwritten by this grading; move it out of {}",
                    input.display(),
                    path.display()
                );
            }
        }
        if path.exists() && !path.is_dir() {
            bail!("{} is a file; give --out a new folder", path.display());
        }
        let state = path.join(STATE);
        let present = files::children(path)?;
        let is_input = |file: &Path| {
            inputs
                .iter()
                .any(|input| files::resolve(input) == files::resolve(file))
        };
        let foreign: Vec<_> = present
            .iter()
            .filter(|file| !file.ends_with(OVERRIDES) && !is_input(file))
            .map(|file| files::name_of(file))
            .collect();
        if !state.is_dir() && !foreign.is_empty() {
            bail!(
                "{} already holds other files ({}); give --out a new or empty folder",
                path.display(),
                text::list(foreign, 3)
            );
        }
        fs::create_dir_all(&state).at("create", path)?;
        let lock = File::create(state.join("lock")).at("write to", path)?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                bail!(
                    "another judge is grading into {}; wait for it to finish",
                    path.display()
                )
            }
            Err(TryLockError::Error(cause)) => return Err(cause).at("lock", path),
        }
        let mut folder = Self {
            path: path.to_owned(),
            marker: Marker {
                format: FORMAT,
                files: BTreeSet::new(),
            },
            _lock: lock,
        };
        if let Ok(Ok(marker)) = files::read(&folder.state("folder.json"), 256 * MIB)
            .map(|bytes| serde_json::from_slice::<Marker>(&bytes))
        {
            if marker.format != FORMAT {
                bail!(
                    "{} is in format {}, from a newer judge; upgrade, or give --out a new folder",
                    path.display(),
                    marker.format
                );
            }
            folder.marker = marker;
        }
        folder.save_marker()?;
        folder.remove_drafts();
        Ok(folder)
    }

    /// A path among the judge's own records.
    pub fn state(&self, name: &str) -> PathBuf {
        state_in(&self.path, name)
    }

    /// What reports call this grading.
    pub fn title(&self) -> Result<String> {
        Ok(files::name_of(&files::resolve(&self.path)?))
    }

    pub fn overrides(&self) -> PathBuf {
        self.path.join(OVERRIDES)
    }

    fn save_marker(&self) -> Result<()> {
        files::write_json(&self.state("folder.json"), &self.marker)
    }

    /// What a judge that was killed left half-written.
    fn remove_drafts(&self) {
        let found = files::walk(&self.path, Links::List, |_| false).unwrap_or_default();
        for draft in found
            .iter()
            .filter(|file| files::name_of(&file.path).starts_with(files::DRAFT_PREFIX))
        {
            let _ = fs::remove_file(&draft.path);
        }
    }

    /// Makes `outputs` the judge's files here, in their order, and removes its earlier ones.
    pub fn replace(&mut self, outputs: &[(String, Vec<u8>)]) -> Result<()> {
        let current: BTreeSet<String> = outputs.iter().map(|(name, _)| name.clone()).collect();
        self.marker.files.extend(current.iter().cloned());
        self.save_marker()?;
        for stale in self.marker.files.difference(&current).map(Path::new) {
            if stale
                .components()
                .all(|part| matches!(part, Component::Normal(_)))
            {
                let _ = fs::remove_file(self.path.join(stale));
                let folders = stale
                    .ancestors()
                    .skip(1)
                    .filter(|folder| !folder.as_os_str().is_empty());
                let _ = { folders }.try_for_each(|folder| fs::remove_dir(self.path.join(folder)));
            }
        }
        for (name, content) in outputs {
            let path = self.path.join(name);
            if !files::read(&path, content.len() as u64).is_ok_and(|old| old == *content) {
                files::write(&path, content)?;
            }
        }
        self.marker.files = current;
        self.save_marker()
    }
}
