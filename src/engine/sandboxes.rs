//! Idle sandboxes, kept for reuse, and the paths that they must keep private.

use crate::error::Result;
use crate::files;
use crate::model::{MIB, Protection};
use crate::sandbox::{self, Sandbox, Setup};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{env, fs};

pub const PROGRAM_SCRATCH: u64 = 128 * MIB;
const COMPILER_SCRATCH: u64 = 1024 * MIB;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Program,
    /// May start processes, and has more room.
    Compiler,
}

pub struct Sandboxes {
    pub protection: Protection,
    pub lapse: Option<String>,
    private: Vec<PathBuf>,
    hidden: Vec<PathBuf>,
    /// One for each worker, or none.
    cores: Vec<usize>,
    /// With the worker that last used each: staying with one keeps both on one core.
    idle: Mutex<Vec<(Kind, Option<usize>, Sandbox)>>,
}

impl Sandboxes {
    pub fn new(confine: bool, private: &[PathBuf], cache: &Path, cores: Vec<usize>) -> Self {
        let mut private: Vec<PathBuf> = private
            .iter()
            .flat_map(|path| files::resolve(path))
            .collect();
        let search_path = env::var_os("PATH").unwrap_or_default();
        let needed: Vec<PathBuf> = env::split_paths(&search_path)
            .chain([cache.to_owned()])
            .flat_map(fs::canonicalize)
            .collect();
        // A workspace may hold a toolchain, so only folders that are not above another are covered.
        let can_cover = |folder: &&PathBuf| {
            !needed
                .iter()
                .chain(&private)
                .any(|inner| inner.starts_with(folder) && inner != *folder)
                && !needed.contains(folder)
        };
        let hidden = private.iter().filter(can_cover).cloned().collect();
        private.push(cache.to_owned());
        let mut sandboxes = Self {
            protection: Protection::default(),
            lapse: None,
            private,
            hidden,
            cores,
            idle: Mutex::default(),
        };
        if confine {
            match sandbox::best_protection(|protection| sandboxes.setup(Kind::Program, protection))
            {
                Ok((protection, first)) => {
                    sandboxes.protection = protection;
                    sandboxes.idle().push((Kind::Program, None, first));
                }
                Err(cause) => sandboxes.lapse = Some(cause.to_string()),
            }
        }
        sandboxes
    }

    fn setup(&self, kind: Kind, protection: Protection) -> Setup {
        let scratch_bytes = if kind == Kind::Compiler {
            COMPILER_SCRATCH
        } else {
            PROGRAM_SCRATCH
        };
        Setup {
            protection,
            allow_processes: kind == Kind::Compiler,
            scratch_bytes,
            hidden: self.hidden.clone(),
            cores: self.cores.clone(),
        }
    }

    pub fn core_of_this_worker(&self) -> Option<usize> {
        self.cores.get(rayon::current_thread_index()?).copied()
    }

    fn idle(&self) -> MutexGuard<'_, Vec<(Kind, Option<usize>, Sandbox)>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lends a sandbox with an empty scratch folder. One that failed is not lent again.
    pub fn with<T>(&self, kind: Kind, work: impl FnOnce(&Sandbox) -> Result<T>) -> Result<T> {
        let worker = rayon::current_thread_index();
        let reused = {
            let mut idle = self.idle();
            let last_used_by = |user| {
                idle.iter()
                    .position(|(other, last, _)| (*other, *last) == (kind, user))
            };
            last_used_by(worker)
                .or_else(|| last_used_by(None))
                .map(|index| idle.swap_remove(index).2)
        };
        let sandbox = reused.map_or_else(
            || Sandbox::start(&self.setup(kind, self.protection.clone())),
            Ok,
        )?;
        let result = work(&sandbox)?;
        if sandbox.clear_scratch().is_ok() {
            self.idle().push((kind, worker, sandbox));
        }
        Ok(result)
    }

    /// `grant` itself or, where something private lies inside it, all the rest of it.
    pub fn without_private(&self, grant: &Path) -> Vec<PathBuf> {
        if !self
            .private
            .iter()
            .any(|private| private.starts_with(grant))
        {
            return vec![grant.to_owned()];
        }
        if self.private.iter().any(|private| private == grant) {
            return Vec::new();
        }
        let children = files::children(grant).unwrap_or_default();
        children
            .iter()
            .filter(|child| !child.is_symlink())
            .flat_map(|child| self.without_private(child))
            .collect()
    }
}

impl Drop for Sandboxes {
    fn drop(&mut self) {
        self.idle()
            .iter()
            .for_each(|(_, _, sandbox)| sandbox.hang_up());
    }
}
