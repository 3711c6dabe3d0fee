//! The kinds of archive, and how each is known.

use super::compression::Compression;
use crate::text;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

const TAR_SIGNATURE_AT: usize = 257;
/// POSIX's and GNU's.
const TAR_SIGNATURES: [&[u8]; 2] = [b"ustar\0", b"ustar  \0"];
/// Each stands for `tar` and a compression.
const SHORT_TAR_EXTENSIONS: &[&str] = &["tgz", "tbz", "tbz2", "txz", "tzst"];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Format {
    Zip,
    SevenZ,
    Rar,
    Tar,
    /// A tar, or any other one file.
    Compressed(Compression),
}

impl Format {
    /// This much of a file tells its format.
    pub const START_BYTES: u64 = 512;

    /// By the first bytes of a file.
    pub fn of(start: &[u8]) -> Option<Self> {
        let after_tar_name = start.get(TAR_SIGNATURE_AT..).unwrap_or_default();
        match start {
            // An entry, the end of an empty zip, and the mark of one that was made in parts.
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] | [b'P', b'K', 7, 8, ..] => {
                Some(Self::Zip)
            }
            [b'7', b'z', 0xbc, 0xaf, 0x27, 0x1c, ..] => Some(Self::SevenZ),
            [b'R', b'a', b'r', b'!', 0x1a, 7, ..] => Some(Self::Rar),
            _ if TAR_SIGNATURES
                .iter()
                .any(|it| after_tar_name.starts_with(it)) =>
            {
                Some(Self::Tar)
            }
            _ => Compression::of(start).map(Self::Compressed),
        }
    }

    /// What a name promises. It counts only where the content says nothing: a zip may have a
    /// program before it, an old tar has no signature, and anything may be damaged.
    pub fn named(name: &str) -> Option<Self> {
        Some(match text::split_extension(name).1.as_str() {
            "zip" | "zipx" => Self::Zip,
            "7z" => Self::SevenZ,
            "rar" => Self::Rar,
            "tar" => Self::Tar,
            "gz" | "tgz" => Self::Compressed(Compression::Gzip),
            "bz2" | "tbz" | "tbz2" => Self::Compressed(Compression::Bzip2),
            "xz" | "txz" => Self::Compressed(Compression::Xz),
            "zst" | "tzst" => Self::Compressed(Compression::Zstd),
            _ => return None,
        })
    }

    /// That of a file on disk, by its content or else by its name.
    pub fn at(path: &Path) -> io::Result<Option<Self>> {
        let mut start = Vec::new();
        File::open(path)?
            .take(Self::START_BYTES)
            .read_to_end(&mut start)?;
        Ok(Self::of(&start).or_else(|| Self::named(&path.to_string_lossy())))
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Zip => "zip",
            Self::SevenZ => "7z",
            Self::Rar => "RAR",
            Self::Tar => "tar",
            Self::Compressed(compression) => compression.name(),
        }
    }
}

/// `hw` for `hw.zip` and `hw.tar.gz`, and `main.c` for `main.c.gz`. Any other name stays.
pub fn without_archive_extension(name: &str) -> &str {
    if Format::named(name).is_none() {
        return name;
    }
    let stem = text::split_extension(name).0;
    match text::split_extension(stem) {
        (inner, extension) if extension == "tar" => inner,
        _ => stem,
    }
}

pub fn is_named_as_a_compressed_tar(name: &str) -> bool {
    let (stem, extension) = text::split_extension(name);
    SHORT_TAR_EXTENSIONS.contains(&extension.as_str()) || text::split_extension(stem).1 == "tar"
}
