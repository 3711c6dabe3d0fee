//! Finished builds, each a folder named for its key. A build appears by one rename, so a judge
//! that is killed, or two that share the cache, never see half of one.

use crate::error::{IoContext, Result, error};
use crate::files::{self, Links};
use crate::model::MIB;
use serde::{Deserialize, Serialize};
use std::fs::{self, DirBuilder};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};

/// Hidden, so that no build's own file can take its name.
const RECORD: &str = ".build.json";

#[derive(Serialize, Deserialize)]
struct Record {
    /// The size of each file. After a power cut, they may not all have reached the disk.
    files: Vec<(PathBuf, u64)>,
    compiler_output: String,
}

pub struct Cached {
    pub folder: PathBuf,
    pub compiler_output: String,
}

pub struct Cache {
    root: PathBuf,
}

impl Cache {
    pub fn open() -> Result<Self> {
        let from = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let user_cache = || from("XDG_CACHE_HOME").or_else(|| Some(std::env::home_dir()?.join(".cache")));
        let base = from("JUDGE_CACHE_DIR").or_else(|| Some(user_cache()?.join("minijudge")));
        let root = base
            .ok_or_else(|| error!("there is no home folder for the build cache; set JUDGE_CACHE_DIR"))?
            .join("builds-1");
        (DirBuilder::new().recursive(true).mode(0o700).create(&root))
            .at("create the build cache", &root)
            .map_err(|cause| error!("{cause}, or set JUDGE_CACHE_DIR to another folder"))?;
        Ok(Self { root: root.canonicalize().at("open", &root)? })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn get(&self, key: &str) -> Option<Cached> {
        let folder = self.root.join(key);
        let record: Record = serde_json::from_slice(&files::read(&folder.join(RECORD), MIB).ok()?).ok()?;
        let whole = record
            .files
            .iter()
            .all(|(name, size)| fs::metadata(folder.join(name)).is_ok_and(|file| file.len() == *size));
        whole.then_some(Cached { folder, compiler_output: record.compiler_output })
    }

    /// Keeps the visible files of `built`. Hidden ones are the compiler's own caches.
    pub fn put(&self, key: &str, built: &Path, compiler_output: String) -> Result<Cached> {
        let draft = tempfile::Builder::new()
            .prefix("draft-")
            .tempdir_in(&self.root)
            .at("write to the build cache", &self.root)?;
        let mut record = Record { files: Vec::new(), compiler_output };
        for file in
            files::walk(built, Links::List, |name| name.starts_with('.'))?.into_iter().filter(|file| file.is_file)
        {
            let copy = draft.path().join(&file.relative);
            let size = (fs::create_dir_all(files::parent(&copy)).and_then(|()| fs::copy(&file.path, &copy)))
                .and_then(|size| fs::set_permissions(&copy, fs::Permissions::from_mode(0o700)).map(|()| size))
                .at("write to the build cache", &self.root)?;
            record.files.push((file.relative, size));
        }
        files::write_json(&draft.path().join(RECORD), &record)?;
        let folder = self.root.join(key);
        // The place is taken by the same build from another job, or by a damaged one.
        if fs::rename(draft.path(), &folder).is_err() && self.get(key).is_none() {
            let _ = fs::remove_dir_all(&folder);
            let _ = fs::rename(draft.path(), &folder);
        }
        self.get(key).ok_or_else(|| {
            error!("cannot store a build in {}; remove that folder, or set JUDGE_CACHE_DIR", folder.display())
        })
    }
}
