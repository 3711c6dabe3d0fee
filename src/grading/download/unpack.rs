//! Reads one student's files, and the archives inside them, within fixed limits.

use super::contents::{Contents, SubmittedFile};
use crate::bundle::{Bundle, Item, ItemKind, Names};
use crate::error::{Error, Result};
use crate::language::{Languages, Source, SourceFile};
use crate::model::{IntakeLimit, MIB, UnreadCause, UnreadFile};
use crate::text;

const MAX_ARCHIVE_BYTES: u64 = 256 * MIB;
const MAX_CODE_BYTES: u64 = 32 * MIB;
const MAX_NESTING: usize = 3;
const MAX_ITEMS: usize = 20_000;

// A read that fails has done work too, so it counts towards the limits.
const FAILED_CODE_BYTES: u64 = Source::MAX_FILE_BYTES;
const FAILED_ARCHIVE_BYTES: u64 = MAX_ARCHIVE_BYTES / 4;

const UNREAD_ARCHIVE_EXTENSIONS: &[&str] = &["rar", "7z", "gz", "tgz", "tar", "xz", "bz2"];
/// How documents, archives and binaries begin.
const NOT_SOURCE_SIGNATURES: &[&[u8]] = &[
    b"%PDF",
    b"PK\x03\x04",
    b"{\\rtf",
    b"\x7fELF",
    b"MZ\x90",
    b"Rar!",
];

/// Gathers the contents of one attempt, an item at a time.
pub struct Unpacker<'a> {
    contents: Contents,
    languages: &'a Languages,
    names: Names<'a>,
    /// How many archives the current item lies within.
    nesting: usize,
    // What has been used of the limits.
    items: usize,
    archive_bytes: u64,
    code_bytes: u64,
}

impl<'a> Unpacker<'a> {
    pub fn new(languages: &'a Languages, names: Names<'a>) -> Self {
        Self {
            contents: Contents::default(),
            languages,
            names,
            nesting: 0,
            items: 0,
            archive_bytes: 0,
            code_bytes: 0,
        }
    }

    pub fn finish(self) -> Contents {
        self.contents
    }

    /// `name` is the student's own name for the item, and `origin` its path in the download.
    pub fn add(&mut self, bundle: &mut Bundle, item: &Item, name: &str, origin: &str) {
        let is_litter = !item.leads_outside() && holds_litter(name);
        if self.contents.refusal.is_some() || item.kind == ItemKind::Folder || is_litter {
            return;
        }
        self.items += 1;
        if let Err(cause) = self.add_by_kind(bundle, item, name, origin) {
            let name = name.into();
            self.contents.unread.push(UnreadFile { name, cause });
        }
        if let Some(limit) = self.passed_limit() {
            self.contents.refusal = Some(limit);
            self.contents.code.clear();
        }
    }

    fn add_by_kind(
        &mut self,
        bundle: &mut Bundle,
        item: &Item,
        name: &str,
        origin: &str,
    ) -> Result<(), UnreadCause> {
        let (stem, extension) = text::split_extension(name);
        if let ItemKind::Unusable(defect) = item.kind {
            Err(UnreadCause::Unreadable(Error(defect.to_string())))
        } else if extension == "zip" {
            self.add_archive(bundle, item, stem, origin)
        } else if UNREAD_ARCHIVE_EXTENSIONS.contains(&extension.as_str()) {
            Err(UnreadCause::UnknownArchive)
        } else if self.languages.is_code(name) {
            self.add_code(bundle, item, name, origin)
        } else {
            self.contents.others.push(name.into());
            Ok(())
        }
    }

    fn add_code(
        &mut self,
        bundle: &mut Bundle,
        item: &Item,
        name: &str,
        origin: &str,
    ) -> Result<(), UnreadCause> {
        let read = bundle.read(item, Source::MAX_FILE_BYTES);
        self.code_bytes += size_of_read(&read).unwrap_or(FAILED_CODE_BYTES);
        let bytes = read.map_err(UnreadCause::Unreadable)?;
        if is_disguised(&bytes) {
            return Err(UnreadCause::Disguised);
        }
        self.contents.code.push(SubmittedFile {
            file: SourceFile {
                name: name.into(),
                bytes,
            },
            origin: origin.into(),
        });
        Ok(())
    }

    /// Adds what the archive holds as if it lay in `folder`.
    fn add_archive(
        &mut self,
        bundle: &mut Bundle,
        item: &Item,
        folder: &str,
        origin: &str,
    ) -> Result<(), UnreadCause> {
        if self.nesting == MAX_NESTING {
            return Err(UnreadCause::NestedTooDeep { limit: MAX_NESTING });
        }
        let read = bundle.read(item, MAX_ARCHIVE_BYTES);
        self.archive_bytes += size_of_read(&read).unwrap_or(FAILED_ARCHIVE_BYTES);
        let mut archive = read
            .and_then(|bytes| Bundle::of_bytes(bytes, self.names, Source::is_litter))
            .map_err(UnreadCause::Unreadable)?;
        self.contents.notes.append(&mut archive.warnings);
        self.nesting += 1;
        for item in std::mem::take(&mut archive.items) {
            let name = format!("{folder}/{}", item.path);
            let origin = format!("{origin}/{}", item.path);
            self.add(&mut archive, &item, &name, &origin);
        }
        self.nesting -= 1;
        Ok(())
    }

    fn passed_limit(&self) -> Option<IntakeLimit> {
        if self.items > MAX_ITEMS {
            Some(IntakeLimit::Files(MAX_ITEMS))
        } else if self.contents.code.len() > Source::MAX_FILES {
            Some(IntakeLimit::SourceFiles(Source::MAX_FILES))
        } else if self.code_bytes > MAX_CODE_BYTES {
            Some(IntakeLimit::SourceBytes(MAX_CODE_BYTES))
        } else if self.archive_bytes > MAX_ARCHIVE_BYTES {
            Some(IntakeLimit::ArchiveBytes(MAX_ARCHIVE_BYTES))
        } else {
            None
        }
    }
}

/// A flat download turns `._main.c` and `..` into the tail of a longer name, which the bundle's
/// own check lets through.
fn holds_litter(name: &str) -> bool {
    name.split('/')
        .any(|part| part.is_empty() || Source::is_litter(part))
}

fn is_disguised(bytes: &[u8]) -> bool {
    let mut signatures = NOT_SOURCE_SIGNATURES.iter();
    signatures.any(|signature| bytes.starts_with(signature))
}

fn size_of_read(read: &Result<Vec<u8>>) -> Option<u64> {
    Some(read.as_ref().ok()?.len() as u64)
}
