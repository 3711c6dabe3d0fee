//! What a case may have beyond stdin and stdout.

use super::case_data::DataFile;
use super::case_spec::Content;
use super::encoding::CaseEncoding;
use crate::error::{Result, bail};
use crate::model::{ExpectedExit, MIB};
use crate::stored::digest;
use crate::text;
use std::path::{Path, PathBuf};

const MAX_ARGUMENTS: usize = 1000;
const MAX_ARGUMENT_BYTES: usize = 64 * 1024;
const MAX_GIVEN_FILES: usize = 1000;
const MAX_EXPECTED_FILES: usize = 100;
/// Of each kind, so that both fit in a program's folder.
const MAX_FILE_BYTES: u64 = 64 * MIB;

/// All empty for a plain case.
#[derive(Debug, Clone, Default)]
pub struct CaseExtras {
    /// Its NAME.toml, if it is on disk.
    pub settings_file: Option<PathBuf>,
    /// Its NAME.files/ there.
    pub given_folder: Option<PathBuf>,
    /// Its NAME.expected/ there.
    pub expected_folder: Option<PathBuf>,
    pub arguments: Vec<String>,
    /// Put in the program's folder before it starts.
    pub given_files: Vec<DataFile>,
    /// None is 0, where the setter did not say so.
    pub exit_code: Option<ExpectedExit>,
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

    pub fn exit_code(&self) -> ExpectedExit {
        self.exit_code.unwrap_or(ExpectedExit::SUCCESS)
    }

    pub fn with_encoding(mut self, chosen: CaseEncoding) -> Self {
        if let Content::File { encoding, .. } = &mut self.stderr {
            *encoding = chosen;
        }
        for file in self.given_files.iter_mut().chain(&mut self.expected_files) {
            file.encoding = chosen;
        }
        self
    }

    /// Refuses more than a run could hold.
    pub fn check_sizes(&self) -> Result<()> {
        check_arguments(&self.arguments)?;
        check_files("given", &self.given_files, MAX_GIVEN_FILES)?;
        check_files("expected", &self.expected_files, MAX_EXPECTED_FILES)
    }

    /// Every file and folder on disk that they come from.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let files = self.given_files.iter().chain(&self.expected_files);
        let contents = files.map(|file| &file.saved).chain([&self.stderr]);
        let paths = contents.filter_map(Content::path);
        let places = [
            &self.settings_file,
            &self.given_folder,
            &self.expected_folder,
        ];
        paths.chain(places.into_iter().filter_map(Option::as_deref))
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
            given_folder: _,
            expected_folder: _,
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

pub(super) fn check_arguments(arguments: &[String]) -> Result<()> {
    if arguments.iter().any(|argument| argument.contains('\0')) {
        bail!("an argument cannot hold a NUL character; put such data in a file");
    }
    let bytes: usize = arguments.iter().map(String::len).sum();
    if arguments.len() > MAX_ARGUMENTS || bytes > MAX_ARGUMENT_BYTES {
        bail!(
            "a case may have {MAX_ARGUMENTS} arguments, of {} together; put the data in a file",
            text::size(MAX_ARGUMENT_BYTES as u64)
        );
    }
    Ok(())
}

fn check_files(kind: &str, files: &[DataFile], most: usize) -> Result<()> {
    let bytes = files
        .iter()
        .map(DataFile::saved_size)
        .sum::<Result<u64>>()?;
    if files.len() > most || bytes > MAX_FILE_BYTES {
        bail!(
            "the case has {} of {}, and the limit is {most} of {}; split it, or make it smaller",
            text::count(files.len(), &format!("{kind} file")),
            text::size(bytes),
            text::size(MAX_FILE_BYTES)
        );
    }
    Ok(())
}
