//! A program's files, as they were handed in.

use super::languages::Languages;
use crate::error::{IoContext, Result, bail};
use crate::files::{self, Links};
use crate::model::{CodeFile, MIB};
use crate::text;
use std::path::Path;

#[derive(Debug, Clone, PartialEq)]
pub struct SourceFile {
    /// The path within the program, with `/` between folders.
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Source {
    /// What reports call the program.
    pub label: String,
    pub files: Vec<SourceFile>,
}

impl SourceFile {
    pub fn digest(&self) -> String {
        blake3::hash(&self.bytes).to_hex().to_string()
    }

    pub fn readable(&self) -> CodeFile {
        CodeFile {
            name: self.name.clone(),
            text: text::clean_lines(&text::decode(&self.bytes, None).text).into_owned(),
        }
    }
}

impl Source {
    pub const MAX_FILES: usize = 500;
    pub const MAX_FILE_BYTES: u64 = 8 * MIB;

    pub fn single(name: &str, text: impl Into<Vec<u8>>) -> Self {
        Self {
            label: name.into(),
            files: vec![SourceFile {
                name: name.into(),
                bytes: text.into(),
            }],
        }
    }

    /// Reads a file, or the code in a folder. Links inside a folder are not followed.
    pub fn load(path: &Path, languages: &Languages) -> Result<Self> {
        let label = path.display().to_string();
        if !path.metadata().at("read", path)?.is_dir() {
            let mut source = Self {
                label,
                ..Self::single(
                    &files::name_of(path),
                    files::read(path, Self::MAX_FILE_BYTES)?,
                )
            };
            // Headers beside it that it includes, such as testlib.h.
            for beside in files::children(files::parent(path)).unwrap_or_default() {
                let name = files::name_of(&beside);
                if languages.of(&name).is_none()
                    && languages.is_code(&name)
                    && !beside.is_symlink()
                    && source.includes(&name)
                {
                    source.files.push(SourceFile {
                        name,
                        bytes: files::read(&beside, Self::MAX_FILE_BYTES)?,
                    });
                }
            }
            return Ok(source);
        }
        let mut found = files::walk(path, Links::List, Self::is_litter)?;
        found.retain(|file| file.is_file && languages.is_code(&file.name()));
        if found.len() > Self::MAX_FILES {
            bail!(
                "{label} holds more than {} source files; name the folder of one program",
                Self::MAX_FILES
            );
        }
        let read = |file: &files::Found| {
            Ok(SourceFile {
                name: file.name(),
                bytes: files::read(&file.path, Self::MAX_FILE_BYTES)?,
            })
        };
        Ok(Self {
            label,
            files: found.iter().map(read).collect::<Result<_>>()?,
        })
    }

    pub fn includes(&self, header: &str) -> bool {
        let spellings = [format!("\"{header}\""), format!("<{header}>")];
        let lines = self
            .files
            .iter()
            .flat_map(|file| file.bytes.split(|byte| *byte == b'\n'))
            .map(String::from_utf8_lossy);
        lines
            .filter(|line| line.contains("include"))
            .any(|line| spellings.iter().any(|spelling| line.contains(spelling)))
    }

    /// Litter, and the folders where IDEs keep code that the student did not write.
    pub fn is_litter(name: &str) -> bool {
        const FOLDERS: &[&str] = &[
            "cmakefiles",
            "node_modules",
            "venv",
            "site-packages",
            "target",
            "cmake-build-debug",
            "cmake-build-release",
        ];
        files::is_litter(name)
            || FOLDERS
                .iter()
                .any(|folder| name.eq_ignore_ascii_case(folder))
    }
}
