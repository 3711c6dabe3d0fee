//! Reading case files as people save them.

use crate::error::{Result, bail};
use crate::model::MIB;
use crate::units::deserialize_by_parsing;
use crate::{files, text};
use encoding_rs::Encoding;
use std::borrow::Cow;
use std::path::Path;

/// How case files are read.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub enum CaseEncoding {
    /// Unicode, or a legacy encoding where the text leaves no doubt.
    #[default]
    Auto,
    /// For files that are not Unicode.
    Legacy(&'static Encoding),
    /// Bytes as they are.
    Raw,
}

impl std::str::FromStr for CaseEncoding {
    type Err = String;

    fn from_str(label: &str) -> Result<Self, String> {
        match label.to_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "raw" => Ok(Self::Raw),
            label => text::encoding_named(label)
                .map(Self::Legacy)
                .map_err(|cause| cause + ", or auto, or raw"),
        }
    }
}

deserialize_by_parsing!(CaseEncoding);

impl CaseEncoding {
    pub const MAX_FILE_BYTES: u64 = 1024 * MIB;

    pub fn read(self, path: &Path) -> Result<Vec<u8>> {
        self.clean(files::read(path, Self::MAX_FILE_BYTES)?, path)
    }

    pub(super) fn legacy(self) -> Option<&'static Encoding> {
        match self {
            Self::Legacy(encoding) => Some(encoding),
            Self::Auto | Self::Raw => None,
        }
    }

    /// Whether the file's last line has no end. False if it cannot be read.
    pub(super) fn lacks_final_newline(self, path: &Path) -> bool {
        let bytes = files::read(path, Self::MAX_FILE_BYTES).unwrap_or_default();
        text::ends_within_a_line(&text::decode(&bytes, self.legacy()).text)
    }

    /// UTF-8 with LF line ends and a final newline, unless raw. `path` is for errors.
    pub fn clean(self, bytes: Vec<u8>, path: &Path) -> Result<Vec<u8>> {
        let decoded = match self {
            Self::Raw => return Ok(bytes),
            Self::Auto => text::decode(&bytes, None),
            Self::Legacy(encoding) => text::decode(&bytes, Some(encoding)),
        };
        if !decoded.sure {
            bail!(
                "{} is not UTF-8, and its encoding is unclear; save it as UTF-8, or set \
                 case_encoding in problem.toml (or --case-encoding) to big5, gbk or the like, \
                 or to raw for binary data",
                path.display()
            );
        }
        match text::clean_lines(&decoded.text) {
            Cow::Borrowed(clean) if clean.as_bytes() == bytes => Ok(bytes),
            clean => Ok(clean.into_owned().into_bytes()),
        }
    }
}
