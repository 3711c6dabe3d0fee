//! What a case may have beyond stdin and stdout.

use super::case_data::DataFile;
use super::case_spec::Content;
use crate::error::Result;
use crate::stored::digest;
use std::path::{Path, PathBuf};

/// All empty for a plain case.
#[derive(Debug, Clone, Default)]
pub struct CaseExtras {
    /// Its NAME.toml, if it is on disk.
    pub settings_file: Option<PathBuf>,
    pub arguments: Vec<String>,
    /// Put in the program's folder before it starts.
    pub given_files: Vec<DataFile>,
    /// None is 0, where the setter did not say so.
    pub exit_code: Option<u8>,
    /// Not checked if absent.
    pub stderr: Content,
    /// Must be in the program's folder when it ends.
    pub expected_files: Vec<DataFile>,
}

impl CaseExtras {
    pub fn is_empty(&self) -> bool {
        !self.gives_any() && !self.checks_any()
    }

    pub fn gives_any(&self) -> bool {
        !self.arguments.is_empty() || !self.given_files.is_empty()
    }

    pub fn checks_any(&self) -> bool {
        self.exit_code.is_some() || !self.stderr.is_absent() || !self.expected_files.is_empty()
    }

    pub fn exit_code(&self) -> i32 {
        self.exit_code.map_or(0, i32::from)
    }

    /// Every file on disk that they come from.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let files = self.given_files.iter().chain(&self.expected_files);
        let contents = files.map(|file| &file.saved).chain([&self.stderr]);
        let paths = contents.filter_map(Content::path);
        paths.chain(self.settings_file.as_deref())
    }

    /// Of what the program is given.
    pub fn given_digest(&self) -> Result<String> {
        let mut files = Vec::new();
        for file in &self.given_files {
            files.push((&file.name, blake3::hash(&file.as_given()?).to_string()));
        }
        Ok(digest(&(&self.arguments, files)))
    }

    /// Of all that a result rests on.
    pub fn digest(&self) -> Result<String> {
        // Every field is named, so that a new one cannot be forgotten.
        let Self {
            settings_file: _,
            arguments: _,
            given_files: _,
            exit_code: _,
            stderr,
            expected_files,
        } = self;
        let mut files = Vec::new();
        for file in expected_files {
            let saved = file.saved.read()?;
            let text = file.text_of(&saved)?;
            let text = text.map(|text| blake3::hash(&text).to_string());
            files.push((&file.name, blake3::hash(&saved).to_string(), text));
        }
        let stderr = (stderr.is_absent(), stderr.hash()?.to_string());
        let given = self.given_digest()?;
        Ok(digest(&(given, self.exit_code(), stderr, files)))
    }
}
