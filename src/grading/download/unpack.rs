//! Reads one student's files, and the archives inside them, within fixed limits.

use crate::bundle::{Bundle, Item, ItemKind, Names};
use crate::error::Error;
use crate::language::{Languages, Source, SourceFile};
use crate::model::{IntakeLimit, MIB, Note, UnreadCause, UnreadFile};
use crate::text;

const MAX_ARCHIVE_BYTES: u64 = 256 * MIB;
const MAX_CODE_BYTES: u64 = 32 * MIB;
const MAX_NESTING: usize = 3;
const MAX_ITEMS: usize = 20_000;

#[derive(Debug, Clone)]
pub struct SubmittedFile {
    pub file: SourceFile,
    /// Its path in the download.
    pub origin: String,
}

#[derive(Debug, Clone, Default)]
pub struct Contents {
    pub code: Vec<SubmittedFile>,
    /// The code of attempts that a later one replaced.
    pub earlier: Vec<SubmittedFile>,
    /// The names of files that are not code.
    pub others: Vec<String>,
    /// Files that could hold code and were not read.
    pub unread: Vec<UnreadFile>,
    /// A limit that was passed, after which nothing more was read.
    pub refusal: Option<IntakeLimit>,
    pub notes: Vec<Note>,
}

impl Contents {
    /// Adds more work of the same student.
    pub fn absorb(&mut self, more: Self) {
        self.code.extend(more.code);
        self.earlier.extend(more.earlier);
        self.others.extend(more.others);
        self.unread.extend(more.unread);
        self.notes.extend(more.notes);
        self.refusal = self.refusal.take().or(more.refusal);
    }
}

pub struct Unpacker<'a> {
    pub contents: Contents,
    languages: &'a Languages,
    names: Names<'a>,
    nesting: usize,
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

    pub fn add(&mut self, bundle: &mut Bundle, item: &Item, name: &str, origin: &str) {
        // A flat download turns `._main.c` and `..` into the tail of a longer name.
        let is_litter = !item.leads_outside()
            && name
                .split('/')
                .any(|part| part.is_empty() || Source::is_litter(part));
        if self.contents.refusal.is_some() || item.kind == ItemKind::Folder || is_litter {
            return;
        }
        self.items += 1;
        let (stem, extension) = text::split_extension(name);
        let outcome = match (&item.kind, extension.as_str()) {
            (ItemKind::Unusable(why), _) => Err(UnreadCause::Unreadable(Error(why.to_string()))),
            (_, "zip") => self.add_archive(bundle, item, stem, origin),
            (_, "rar" | "7z" | "gz" | "tgz" | "tar" | "xz" | "bz2") => {
                Err(UnreadCause::UnknownArchive)
            }
            _ if self.languages.is_code(name) => self.add_code(bundle, item, name, origin),
            _ => {
                self.contents.others.push(name.into());
                Ok(())
            }
        };
        self.contents
            .unread
            .extend(outcome.err().map(|cause| UnreadFile {
                name: name.into(),
                cause,
            }));
        let limits = [
            (self.items > MAX_ITEMS, IntakeLimit::Files(MAX_ITEMS)),
            (
                self.contents.code.len() > Source::MAX_FILES,
                IntakeLimit::SourceFiles(Source::MAX_FILES),
            ),
            (
                self.code_bytes > MAX_CODE_BYTES,
                IntakeLimit::SourceBytes(MAX_CODE_BYTES),
            ),
            (
                self.archive_bytes > MAX_ARCHIVE_BYTES,
                IntakeLimit::ArchiveBytes(MAX_ARCHIVE_BYTES),
            ),
        ];
        if let Some((_, limit)) = limits.into_iter().find(|(passed, _)| *passed) {
            self.contents.refusal = Some(limit);
            self.contents.code.clear();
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
        // A failed read has cost as much as the largest good one.
        self.code_bytes += read
            .as_ref()
            .map_or(Source::MAX_FILE_BYTES, |bytes| bytes.len() as u64);
        let bytes = read.map_err(UnreadCause::Unreadable)?;
        if [
            &b"%PDF"[..],
            b"PK\x03\x04",
            b"{\\rtf",
            b"\x7fELF",
            b"MZ\x90",
            b"Rar!",
        ]
        .iter()
        .any(|mark| bytes.starts_with(mark))
        {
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
        self.archive_bytes += read
            .as_ref()
            .map_or(MAX_ARCHIVE_BYTES / 4, |bytes| bytes.len() as u64);
        let mut inner = read
            .and_then(|bytes| Bundle::of_bytes(bytes, self.names, Source::is_litter))
            .map_err(UnreadCause::Unreadable)?;
        self.contents.notes.append(&mut inner.warnings);
        self.nesting += 1;
        for item in std::mem::take(&mut inner.items) {
            self.add(
                &mut inner,
                &item,
                &format!("{folder}/{}", item.path),
                &format!("{origin}/{}", item.path),
            );
        }
        self.nesting -= 1;
        Ok(())
    }
}
