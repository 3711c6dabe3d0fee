//! What a bundle holds, and the limits on it.

use std::fmt;

pub const MAX_ITEMS: usize = 200_000;
/// The most parts that a path may have.
pub const MAX_DEPTH: usize = 32;
pub const MAX_PATH_BYTES: usize = 2000;
/// What an archive that the user named may unpack to.
pub const MAX_UNPACKED_BYTES: u64 = 8 << 30;

/// An entry as its container lists it, before its name is decoded and checked.
pub struct RawItem {
    pub name: Vec<u8>,
    /// Whether the name is known to be UTF-8. If not, its encoding has to be guessed.
    pub is_utf8: bool,
    pub kind: ItemKind,
}

/// An entry of a bundle.
#[derive(Debug, Clone)]
pub struct Item {
    /// Decoded, with `/` between parts. Only an unusable item's may hold `..`.
    pub path: String,
    pub kind: ItemKind,
    /// Its position in the container's own listing.
    pub(super) index: usize,
}

impl Item {
    pub fn leads_outside(&self) -> bool {
        self.kind == ItemKind::Unusable(Defect::LeadsOutside)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ItemKind {
    File,
    Folder,
    Unusable(Defect),
}

/// Why an item cannot be used. Its wording reads on from the item's name.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Defect {
    /// A link in an archive. Its content is the path of its target.
    ArchivedLink,
    /// A link, pipe or device on disk, or a pipe or device in an archive.
    SpecialFile,
    Encrypted,
    Unreadable,
    LeadsOutside,
    PathTooLong,
    /// Another entry of the archive has its name, and other content.
    Shadowed,
}

impl fmt::Display for Defect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::ArchivedLink => f.write_str("is a link, and links are not followed"),
            Self::SpecialFile => f.write_str("is a link or a special file, which is not followed"),
            Self::Encrypted => f.write_str("needs a password"),
            Self::Unreadable => f.write_str("cannot be read; check its permissions"),
            Self::LeadsOutside => f.write_str("has a path that leads outside the archive"),
            Self::Shadowed => f.write_str("is in the archive twice, with different content"),
            Self::PathTooLong => write!(
                f,
                "is past the limit of {MAX_DEPTH} levels or {MAX_PATH_BYTES} bytes of name"
            ),
        }
    }
}

/// Whether a Unix mode is that of a symbolic link.
pub fn is_link_mode(mode: u64) -> bool {
    mode & 0o170_000 == 0o120_000
}

/// Whether to leave out a file or folder of this name, with all that is below it.
pub type Skip = fn(&str) -> bool;
