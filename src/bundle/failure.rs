//! Why an archive as a whole cannot be read.

use super::format::Format;
use super::item::MAX_ITEMS;
use crate::error::{Error, error};
use crate::model::MIB;
use crate::text;
use std::io;

/// Twice what 7-Zip's highest level takes.
pub const MAX_DICTIONARY_BYTES: u64 = 512 * MIB;
/// How much of a library's own words a message shows.
const SHOWN_CAUSE_LENGTH: usize = 100;

#[derive(Debug)]
pub enum Failure {
    /// With the cause, as the library words it.
    Damaged(String),
    /// It uses a method that is not read, in the library's words.
    Unsupported(String),
    NeedsPassword,
    /// It is one volume of several.
    InParts,
    TooManyItems,
    UnpacksToMoreThan(u64),
    DictionaryTooLarge,
    /// The temporary file failed, which is no fault of the archive.
    NoSpace(io::Error),
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::OutOfMemory => Self::DictionaryTooLarge,
            io::ErrorKind::UnexpectedEof => Self::cut_short(),
            _ => Self::Damaged(cause.to_string()),
        }
    }
}

impl Failure {
    pub fn cut_short() -> Self {
        Self::Damaged("it is cut short".into())
    }

    /// The error reads on from the archive's name.
    pub fn of(self, format: Format) -> Error {
        let kind = format.name();
        let remedy = "unpack it into a folder";
        match self {
            Self::Damaged(cause) => error!(
                "is a damaged {kind} archive ({}); get it again",
                text::head(&cause, SHOWN_CAUSE_LENGTH)
            ),
            Self::Unsupported(cause) => error!(
                "is a {kind} archive of a kind that is not read ({}); {remedy}",
                text::head(&cause, SHOWN_CAUSE_LENGTH)
            ),
            Self::NeedsPassword => error!("needs a password; {remedy}"),
            Self::InParts => error!("is one part of a {kind} archive in several; {remedy}"),
            Self::TooManyItems => error!(
                "holds more than the limit of {MAX_ITEMS} entries; \
                 check that it is the right archive"
            ),
            Self::UnpacksToMoreThan(limit) => error!(
                "unpacks to more than the limit of {}; pack only the files that are needed",
                text::size(limit)
            ),
            Self::DictionaryTooLarge => error!(
                "needs more than the limit of {} of memory to unpack; {remedy}",
                text::size(MAX_DICTIONARY_BYTES)
            ),
            Self::NoSpace(cause) => error!(
                "cannot be unpacked in the temporary folder ({cause}); \
                 free some disk space and run again"
            ),
        }
    }
}
