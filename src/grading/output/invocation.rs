//! The command that last graded into a folder, so that the grading can be repeated.

use super::folder::{OutputFolder, state_in};
use crate::error::Result;
use crate::files;
use serde::Serialize;
use std::path::{Path, PathBuf};

const FILE_NAME: &str = "command.json";
const FORMAT: u32 = 1;

#[derive(Serialize)]
pub struct Invocation {
    format: u32,
    /// Where it ran. Relative paths among the arguments start here.
    folder: PathBuf,
    /// Without the program's name.
    arguments: Vec<String>,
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

    pub(in crate::grading) fn save(&self, out: &OutputFolder) -> Result<()> {
        files::write_json(&state_in(&out.path, FILE_NAME), self)
    }

    /// For a folder whose results no longer come from that command.
    pub(in crate::grading) fn forget(out: &Path) {
        let _ = std::fs::remove_file(state_in(out, FILE_NAME));
    }
}
