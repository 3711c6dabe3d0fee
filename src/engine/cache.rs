//! Finished builds, each a folder named for its key. A build appears by one rename, so a judge
//! that is killed, or two that share the cache, never see half of one. Every judge holds a shared
//! lock, and builds are removed only by one that can get the lock to itself.

use crate::error::{IoContext, Result, bail, error};
use crate::files::{self, Links};
use crate::model::MIB;
use serde::{Deserialize, Serialize};
use std::fs::{self, DirBuilder, File};
use std::io::Write;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Hidden, so that no build's own file can take its name. Its time is that of the last use.
const RECORD: &str = ".build.json";
/// One size on each line. Their sum is at least the cache's size, and much quicker to learn.
const LEDGER: &str = ".sizes";
/// What a build's folder and record take on disk.
const OVERHEAD: u64 = 16 * 1024;

#[derive(Serialize, Deserialize)]
struct Record {
    /// The size of each file. After a power cut, they may not all have reached the disk.
    files: Vec<(PathBuf, u64)>,
    compiler_output: String,
}

impl Record {
    fn read(folder: &Path) -> Option<Self> {
        serde_json::from_slice(&files::read(&folder.join(RECORD), MIB).ok()?).ok()
    }

    fn bytes(&self) -> u64 {
        self.files
            .iter()
            .fold(OVERHEAD, |total, (_, size)| total.saturating_add(*size))
    }
}

pub struct Cached {
    pub folder: PathBuf,
    pub compiler_output: String,
}

pub struct Cache {
    root: PathBuf,
    cap: u64,
    lock: File,
}

impl Cache {
    pub fn open(cap: u64) -> Result<Self> {
        let from = |name| {
            std::env::var_os(name)
                .filter(|value| !value.is_empty())
                .map(PathBuf::from)
        };
        let user_cache =
            || from("XDG_CACHE_HOME").or_else(|| Some(std::env::home_dir()?.join(".cache")));
        let base = from("JUDGE_CACHE_DIR").or_else(|| Some(user_cache()?.join("minijudge")));
        let root = base
            .ok_or_else(|| {
                error!("there is no home folder for the build cache; set JUDGE_CACHE_DIR")
            })?
            .join("builds-1");
        let made = DirBuilder::new().recursive(true).mode(0o700).create(&root);
        let lock = (made.and_then(|()| {
            File::options()
                .read(true)
                .append(true)
                .create(true)
                .open(root.join(".lock"))
        }))
        .at("create the build cache", &root)
        .map_err(|cause| error!("{cause}, or set JUDGE_CACHE_DIR to another folder"))?;
        // Where there are no locks, nobody gets the exclusive one either, so nothing is removed.
        let _ = lock.lock_shared();
        Ok(Self {
            root: root.canonicalize().at("open", &root)?,
            cap,
            lock,
        })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn get(&self, key: &str) -> Option<Cached> {
        let folder = self.root.join(key);
        let record = Record::read(&folder)?;
        let whole = record.files.iter().all(|(name, size)| {
            fs::metadata(folder.join(name)).is_ok_and(|file| file.len() == *size)
        });
        let _ =
            File::open(folder.join(RECORD)).and_then(|file| file.set_modified(SystemTime::now()));
        whole.then_some(Cached {
            folder,
            compiler_output: record.compiler_output,
        })
    }

    /// Keeps the visible files of `built`. Hidden ones are the compiler's own caches.
    pub fn put(&self, key: &str, built: &Path, compiler_output: String) -> Result<Cached> {
        let mut found = files::walk(built, Links::List, |name| name.starts_with('.'))?;
        found.retain(|file| file.is_file);
        let sized = found.iter().map(|file| {
            Ok((
                file.relative.clone(),
                file.path.metadata().at("read", &file.path)?.len(),
            ))
        });
        let record = Record {
            files: sized.collect::<Result<_>>()?,
            compiler_output,
        };
        let store = || -> std::io::Result<tempfile::TempDir> {
            File::options()
                .append(true)
                .create(true)
                .open(self.root.join(LEDGER))?
                .write_all(format!("{}\n", record.bytes()).as_bytes())?;
            let draft = tempfile::Builder::new()
                .prefix("draft-")
                .tempdir_in(&self.root)?;
            for file in &found {
                let copy = draft.path().join(&file.relative);
                fs::create_dir_all(files::parent(&copy))?;
                fs::copy(&file.path, &copy)?;
                fs::set_permissions(&copy, fs::Permissions::from_mode(0o700))?;
            }
            fs::write(draft.path().join(RECORD), serde_json::to_vec(&record)?)?;
            Ok(draft)
        };
        let (draft, folder) = (
            store().at("write to the build cache", &self.root)?,
            self.root.join(key),
        );
        // The place is taken by the same build from another job, or by a damaged one.
        if fs::rename(draft.path(), &folder).is_err() && self.get(key).is_none() {
            let _ = fs::remove_dir_all(&folder);
            let _ = fs::rename(draft.path(), &folder);
        }
        self.get(key).ok_or_else(|| {
            error!(
                "cannot store a build in {}; run `judge cache --clear`",
                folder.display()
            )
        })
    }

    /// Each folder with its size, the last used first. What a killed judge left has no size.
    pub fn builds(&self) -> Result<Vec<(PathBuf, Option<u64>)>> {
        let mut folders = files::children(&self.root)?;
        folders.sort_by_cached_key(|folder| {
            std::cmp::Reverse(
                folder
                    .join(RECORD)
                    .metadata()
                    .and_then(|record| record.modified())
                    .ok(),
            )
        });
        let size = |folder: &PathBuf| {
            Record::read(folder)
                .filter(|_| !files::name_of(folder).starts_with("draft-"))
                .map(|record| record.bytes())
        };
        Ok(folders
            .iter()
            .map(|folder| (folder.clone(), size(folder)))
            .collect())
    }

    /// Keeps the builds last used, up to `most` bytes. After this, the cache must not be used.
    pub fn shrink_to(&self, most: u64) -> Result<()> {
        if self.lock.try_lock().is_err() {
            bail!(
                "another judge is using the build cache in {}; try again when it has finished",
                self.root.display()
            );
        }
        let (mut seen, mut kept) = (0u64, 0);
        for (folder, size) in self.builds()? {
            seen = seen.saturating_add(size.unwrap_or(0));
            match size.filter(|_| seen <= most) {
                Some(size) => kept += size,
                None => fs::remove_dir_all(&folder).at("remove", &folder)?,
            }
        }
        files::write(&self.root.join(LEDGER), format!("{kept}\n").as_bytes())
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        let ledger = fs::read_to_string(self.root.join(LEDGER)).unwrap_or_default();
        if ledger
            .lines()
            .flat_map(str::parse)
            .fold(0, u64::saturating_add)
            > self.cap
        {
            // Some room is left, so that the next few builds do not have to do this again.
            let _ = self.shrink_to(self.cap / 5 * 4);
        }
    }
}
