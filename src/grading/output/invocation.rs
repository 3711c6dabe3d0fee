//! The command that last graded into a folder, so that the grading can be repeated.

use super::folder::{OutputFolder, results_in, state_in};
use crate::error::{Result, bail};
use crate::files;
use crate::model::MIB;
use crate::stored::Version;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const FILE_NAME: &str = "command.json";
const FORMAT: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub struct Invocation {
    format: u32,
    /// Where it ran. Relative paths among the arguments start here.
    pub folder: PathBuf,
    /// Without the program's name.
    pub arguments: Vec<String>,
}

impl Invocation {
    /// None where its folder or an argument is not Unicode, and so cannot be stored.
    pub fn of_this_process() -> Option<Self> {
        let arguments = std::env::args_os().skip(1).map(|it| it.into_string().ok());
        Some(Self {
            format: FORMAT,
            folder: std::env::current_dir()
                .ok()
                .filter(|it| it.to_str().is_some())?,
            arguments: arguments.collect::<Option<_>>()?,
        })
    }

    pub fn read(out: &Path) -> Result<Self> {
        let (path, folder) = (state_in(out, FILE_NAME), out.display());
        if !path.exists() && !results_in(out).exists() {
            bail!("{folder} holds no grading; name the --out folder of `judge grade`");
        }
        let bytes = files::read(&path, MIB).unwrap_or_default();
        if serde_json::from_slice::<Version>(&bytes).is_ok_and(|it| it.format > FORMAT) {
            bail!("{folder} was graded by a newer judge; upgrade");
        }
        let Ok(invocation) = serde_json::from_slice(&bytes) else {
            bail!(
                "{folder} does not record the command that graded it, as after `judge merge` or an \
                 older judge; run `judge grade` on the whole class once more with --out {folder}, \
                 which keeps your overrides"
            );
        };
        Ok(invocation)
    }

    pub(in crate::grading) fn save(&self, out: &OutputFolder) -> Result<()> {
        files::write_json(&state_in(&out.path, FILE_NAME), self)
    }

    /// For a folder whose results no longer come from that command.
    pub(in crate::grading) fn forget(out: &Path) {
        let _ = std::fs::remove_file(state_in(out, FILE_NAME));
    }
}
