//! Builds programs and runs them in parallel. A reference, a validator and a student's submission
//! are all just programs: there is one way to build them and one way to run them.

mod build;
mod cache;
mod case;
mod checker;
mod fault;
mod judge;
mod memo;
mod parallel;
mod run;
mod sandboxes;
mod score;
mod shortcuts;
mod stream;

pub use crate::stored::digest;
pub use build::{Build, Program};
pub use cache::Cache;
pub use judge::{Entry, Event, Known, Options};
pub use score::{settle, worth};

use crate::error::{Result, error};
use crate::language::{Language, Languages, Toolchain};
use crate::model::{Limits, Protection};
use crate::problem::Workspace;
use crate::sandbox;
use memo::Memo;
use std::path::PathBuf;
use std::sync::{Arc, RwLock};

pub struct Engine {
    pub languages: Languages,
    compile_limits: Limits,
    pool: rayon::ThreadPool,
    cache: Cache,
    shortcuts: shortcuts::Shortcuts,
    sandboxes: sandboxes::Sandboxes,
    toolchains: Memo<String, Result<Arc<Toolchain>>>,
    checkers: Memo<PathBuf, Result<Arc<Program>>>,
    self_tests: Memo<(String, Limits), Result<()>>,
    /// Every run holds this for reading. One that must run alone takes it for writing.
    machine: RwLock<()>,
}

pub struct Config {
    /// None or 0 for one a core.
    pub jobs: Option<usize>,
    pub confine: bool,
    /// Files and folders that no program may read, even inside a toolchain's folder.
    pub private: Vec<PathBuf>,
}

impl Engine {
    pub fn new(workspace: &Workspace, config: Config) -> Result<Self> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let jobs = config
            .jobs
            .or(workspace.jobs)
            .filter(|jobs| *jobs > 0)
            .unwrap_or(cores);
        let cache = Cache::open(workspace.cache_size)?;
        let private = [config.private, workspace.private_folders()].concat();
        // With a job for every core, each worker and its helper keep to one. Left to wake each other,
        // two pairs often end up on the same core while another idles. Programs get all cores.
        let cores = Some(sandbox::allowed_cores())
            .filter(|cores| cores.len() == jobs)
            .unwrap_or_default();
        let homes = cores.clone();
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(jobs)
            .start_handler(move |worker| {
                _ = sandbox::stay_on(homes.get(worker..=worker).unwrap_or_default())
            });
        Ok(Self {
            languages: workspace.languages.clone(),
            compile_limits: workspace.compile_limits,
            pool: pool
                .build()
                .map_err(|cause| error!("cannot start {jobs} jobs: {cause}; lower -j"))?,
            sandboxes: sandboxes::Sandboxes::new(config.confine, &private, cache.root(), cores),
            cache,
            shortcuts: Default::default(),
            toolchains: Memo::default(),
            checkers: Memo::default(),
            self_tests: Memo::default(),
            machine: RwLock::default(),
        })
    }

    pub fn protection(&self) -> &Protection {
        &self.sandboxes.protection
    }

    /// Why programs run unconfined although a sandbox was wanted.
    pub fn lapse(&self) -> Option<&str> {
        self.sandboxes.lapse.as_deref()
    }

    pub fn toolchain(&self, language: &Language) -> Result<Arc<Toolchain>> {
        self.toolchains.get(language.id.clone(), || {
            let mut toolchain = Toolchain::find(language)?;
            toolchain.readable = toolchain
                .readable
                .iter()
                .flat_map(|path| self.sandboxes.without_private(path))
                .collect();
            Ok(Arc::new(toolchain))
        })
    }
}
