//! Reads one student's files, and the archives inside them, within fixed limits.

use super::contents::{Contents, SubmittedFile};
use super::lookalikes::{self, Guise, SAMPLE_BYTES, Squeezed};
use super::paths::{is_among_scripts, is_mislaid, is_never_work, is_project_file};
use super::suspects::{Suspect, Suspects};
use super::wrapped::{self, OtherFile};
use crate::bundle::{
    Bundle, Defect, Format, Item, ItemKind, Names, Room, without_archive_extension,
};
use crate::error::{Error, Result};
use crate::language::{Languages, Source, SourceFile};
use crate::model::{IntakeLimit, MIB, UnreadCause, UnreadFile};
use std::path::Path;

const MAX_ARCHIVE_BYTES: u64 = 256 * MIB;
/// For archives that can only be unpacked whole, as all but a zip are.
const MAX_UNPACKED_BYTES: u64 = 512 * MIB;
const MAX_CODE_BYTES: u64 = 32 * MIB;
const MAX_NESTING: usize = 3;
const MAX_ITEMS: usize = 20_000;
/// Most of a large notebook is pictures.
const MAX_NOTEBOOK_BYTES: u64 = 64 * MIB;
const MAX_PROJECT_FILES: usize = 100;
const MAX_PROJECT_FILE_BYTES: u64 = MIB / 4;

// A read that fails has done work too, so it counts towards the limits.
const FAILED_CODE_BYTES: u64 = Source::MAX_FILE_BYTES;
const FAILED_ARCHIVE_BYTES: u64 = MAX_ARCHIVE_BYTES / 4;

/// How documents and binaries begin.
const NOT_SOURCE_SIGNATURES: &[&[u8]] = &[b"%PDF", b"{\\rtf", b"\x7fELF", b"MZ\x90", b"Rar!"];

/// Reads a file or a folder that is all one person's.
pub fn read_own_work(path: &Path, languages: &Languages) -> Result<Contents> {
    let mut bundle = if path.is_dir() {
        Bundle::open(path, Names::default(), is_never_work)?
    } else {
        Bundle::of_file(path)?
    };
    let mut unpacker = Unpacker::new(languages, Names::default());
    for item in std::mem::take(&mut bundle.items) {
        unpacker.add(&mut bundle, &item, &item.path, &item.path);
    }
    Ok(unpacker.finish())
}

/// Gathers the contents of one attempt, an item at a time.
pub struct Unpacker<'a> {
    contents: Contents,
    suspects: Suspects,
    languages: &'a Languages,
    names: Names<'a>,
    /// How many archives the current item lies within.
    nesting: usize,
    // What has been used of the limits.
    items: usize,
    archive_bytes: u64,
    code_bytes: u64,
    room: Room,
    /// How much more may be read of documents and libraries, to see whether they are such.
    document_allowance: u64,
}

impl<'a> Unpacker<'a> {
    pub fn new(languages: &'a Languages, names: Names<'a>) -> Self {
        Self {
            contents: Contents::default(),
            suspects: Suspects::default(),
            languages,
            names,
            nesting: 0,
            items: 0,
            archive_bytes: 0,
            code_bytes: 0,
            room: Room::of(MAX_UNPACKED_BYTES),
            document_allowance: MAX_ARCHIVE_BYTES,
        }
    }

    pub fn finish(mut self) -> Contents {
        self.suspects.settle(&mut self.contents, self.languages);
        self.contents
    }

    /// Blackboard's receipt also holds what the student typed into the page.
    pub fn add_receipt(&mut self, bundle: &mut Bundle, item: &Item) {
        let start = bundle.read_start(item, SAMPLE_BYTES).unwrap_or_default();
        if Squeezed::of(&start).is_a_program() {
            self.add_lookalike(&item.path, UnreadCause::CodeByAnotherName, Some(&start));
        }
    }

    /// `name` is the student's own name for the item, and `origin` its path in the download.
    pub fn add(&mut self, bundle: &mut Bundle, item: &Item, name: &str, origin: &str) {
        let is_litter = !item.leads_outside() && holds_litter(name);
        let is_ignored =
            is_litter && !(self.languages.is_code(name) && is_students(bundle, item, name));
        if self.contents.refusal.is_some() || item.kind == ItemKind::Folder || is_ignored {
            return;
        }
        self.items += 1;
        if is_litter {
            let start = bundle.read_start(item, SAMPLE_BYTES).ok();
            self.add_lookalike(name, UnreadCause::AmongLitter, start.as_deref());
        } else if let Err(cause) = self.add_by_kind(bundle, item, name, origin) {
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
        if let ItemKind::Unusable(defect) = item.kind {
            self.add_unusable(name, defect)
        } else if self.languages.is_code(name) {
            self.add_code(bundle, item, name, origin)
        } else if is_project_file(name) {
            self.add_project_file(bundle, item, name, origin);
            Ok(())
        } else {
            self.add_other(bundle, item, name, origin)
        }
    }

    fn add_unusable(&mut self, name: &str, defect: Defect) -> Result<(), UnreadCause> {
        let is_link = matches!(defect, Defect::ArchivedLink | Defect::SpecialFile);
        let is_harmless = match Guise::of(name) {
            // Tools leave links deep in their folders.
            Guise::Unknown => is_link && name.contains('/'),
            guise => guise.is_harmless(),
        };
        if self.languages.is_code(name) || !is_harmless {
            return Err(UnreadCause::Unreadable(Error(defect.to_string())));
        }
        self.contents.others.push(name.into());
        Ok(())
    }

    /// For a file that is not named as code.
    fn add_other(
        &mut self,
        bundle: &mut Bundle,
        item: &Item,
        name: &str,
        origin: &str,
    ) -> Result<(), UnreadCause> {
        let guise = Guise::of(name);
        if guise == Guise::Archive || self.hides_an_archive(bundle, item, guise) {
            let added = self.add_archive(bundle, item, name, origin);
            return match guise {
                // The first volume of several would be called damaged.
                Guise::ClosedArchive => added.map_err(|_| UnreadCause::UnknownArchive),
                _ => added,
            };
        }
        let file = OtherFile {
            name,
            origin,
            languages: self.languages,
        };
        match guise {
            _ if file.is_a_page() => {
                let html = self.read_code(bundle, item)?;
                self.add_page(&html, &file);
            }
            Guise::Harmless | Guise::Document | Guise::ZippedDocument => {
                self.contents.others.push(name.into());
            }
            Guise::Archive | Guise::ClosedArchive => return Err(UnreadCause::UnknownArchive),
            Guise::OtherLanguage => return Err(UnreadCause::CodeByAnotherName),
            Guise::Notebook => self.add_notebook(bundle, item, &file),
            Guise::Unknown => self.add_by_content(bundle, item, &file)?,
        }
        Ok(())
    }

    /// Data and backups may be compressed, and are still no work.
    fn hides_an_archive(&mut self, bundle: &mut Bundle, item: &Item, guise: Guise) -> bool {
        if guise == Guise::Harmless {
            return false;
        }
        let start = bundle
            .read_start(item, Format::START_BYTES)
            .unwrap_or_default();
        match Format::of(&start) {
            Some(Format::Zip) if guise == Guise::ZippedDocument => {
                !lookalikes::starts_as_a_document(&start) && self.is_a_zip_of_work(bundle, item)
            }
            other => other.is_some(),
        }
    }

    /// Documents have a limit of their own, so that large slides cost nobody a grade.
    fn is_a_zip_of_work(&mut self, bundle: &mut Bundle, item: &Item) -> bool {
        let Ok(bytes) = bundle.read(item, self.document_allowance) else {
            self.document_allowance = self.document_allowance.saturating_sub(FAILED_ARCHIVE_BYTES);
            return false;
        };
        self.document_allowance = self.document_allowance.saturating_sub(bytes.len() as u64);
        let zip = Bundle::of_bytes(&item.path, bytes, self.names, is_never_work, &mut self.room);
        let items = zip.map(|zip| zip.items).unwrap_or_default();
        let is_work =
            |path: &str| self.languages.is_code(path) || Guise::of(path) == Guise::Notebook;
        items.iter().any(|it| is_work(&it.path))
            && !lookalikes::is_a_document(&items)
            && !lookalikes::is_a_library(&item.path, &items)
    }

    /// For a file whose name does not tell what it is.
    fn add_by_content(
        &mut self,
        bundle: &mut Bundle,
        item: &Item,
        file: &OtherFile,
    ) -> Result<(), UnreadCause> {
        let start = bundle.read_start(item, SAMPLE_BYTES);
        let start = start.map_err(UnreadCause::Unreadable)?;
        let is_report = lookalikes::is_named_as_a_report(file.name);
        // Only what starts as a program is read whole, since a file of input may be huge.
        if file.is_a_plain_text() && file.open_text(start.clone()).is_some() {
            let bytes = self.read_code(bundle, item)?;
            if let Some(wrapped) = file.open_text(bytes) {
                self.suspects
                    .add(Suspect::of_text(wrapped).in_a_report(is_report));
                return Ok(());
            }
        }
        if Squeezed::of(&start).is_a_program() {
            let suspect = Suspect::unread(file.name, UnreadCause::CodeByAnotherName, Some(&start));
            self.suspects.add(suspect.in_a_report(is_report));
        } else {
            self.contents.others.push(file.name.into());
        }
        Ok(())
    }

    fn add_page(&mut self, html: &[u8], file: &OtherFile) {
        if let Some(wrapped) = file.open_page(html) {
            return self.suspects.add(Suspect::of_text(wrapped));
        }
        let text = wrapped::typed_text(html).all.into_bytes();
        if Squeezed::of(&text).is_a_program() {
            self.add_lookalike(file.name, UnreadCause::CodeByAnotherName, Some(&text));
        } else {
            self.contents.others.push(file.name.into());
        }
    }

    fn add_notebook(&mut self, bundle: &mut Bundle, item: &Item, file: &OtherFile) {
        let read = bundle.read(item, MAX_NOTEBOOK_BYTES);
        self.archive_bytes += size_of_read(&read).unwrap_or(MAX_NOTEBOOK_BYTES);
        match read.and_then(|bytes| file.open_notebook(&bytes)) {
            Ok(Some(wrapped)) => {
                let sizes = wrapped.code.iter().map(|it| it.file.bytes.len() as u64);
                self.code_bytes += sizes.sum::<u64>();
                self.suspects
                    .add(Suspect::of_notebook(wrapped, self.languages));
            }
            Ok(None) => self.contents.others.push(file.name.into()),
            Err(cause) => self.add_lookalike(file.name, UnreadCause::Unreadable(cause), None),
        }
    }

    fn add_lookalike(&mut self, name: &str, cause: UnreadCause, text: Option<&[u8]>) {
        self.suspects.add(Suspect::unread(name, cause, text));
    }

    fn read_code(&mut self, bundle: &mut Bundle, item: &Item) -> Result<Vec<u8>, UnreadCause> {
        let read = bundle.read(item, Source::MAX_FILE_BYTES);
        self.code_bytes += size_of_read(&read).unwrap_or(FAILED_CODE_BYTES);
        read.map_err(UnreadCause::Unreadable)
    }

    fn add_code(
        &mut self,
        bundle: &mut Bundle,
        item: &Item,
        name: &str,
        origin: &str,
    ) -> Result<(), UnreadCause> {
        let bytes = self.read_code(bundle, item)?;
        if Format::of(&bytes).is_some() {
            return self.add_archive(bundle, item, name, origin);
        }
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

    /// One that is not read is not missed, since the sources then speak for themselves.
    fn add_project_file(&mut self, bundle: &mut Bundle, item: &Item, name: &str, origin: &str) {
        self.contents.others.push(name.into());
        if self.contents.project_files.len() < MAX_PROJECT_FILES
            && let Ok(bytes) = bundle.read(item, MAX_PROJECT_FILE_BYTES)
        {
            let (name, origin) = (name.into(), origin.into());
            let file = SourceFile { name, bytes };
            self.contents
                .project_files
                .push(SubmittedFile { file, origin });
        }
    }

    /// Adds what the archive holds, as if it lay in a folder of the archive's name.
    fn add_archive(
        &mut self,
        bundle: &mut Bundle,
        item: &Item,
        name: &str,
        origin: &str,
    ) -> Result<(), UnreadCause> {
        if self.nesting == MAX_NESTING {
            return Err(UnreadCause::NestedTooDeep { limit: MAX_NESTING });
        }
        let read = bundle.read(item, MAX_ARCHIVE_BYTES);
        self.archive_bytes += size_of_read(&read).unwrap_or(FAILED_ARCHIVE_BYTES);
        let bytes = read.map_err(UnreadCause::Unreadable)?;
        let mut archive = Bundle::of_bytes(name, bytes, self.names, is_never_work, &mut self.room)
            .map_err(UnreadCause::Unreadable)?;
        let items = std::mem::take(&mut archive.items);
        let has_code = items.iter().any(|it| self.languages.is_code(&it.path));
        if !has_code && lookalikes::is_a_document(&items) {
            if self.languages.is_code(name) {
                return Err(UnreadCause::Disguised);
            }
            self.contents.others.push(name.into());
            return Ok(());
        }
        self.contents.notes.append(&mut archive.warnings);
        let stem = without_archive_extension(name);
        self.nesting += 1;
        for item in items {
            let name = if archive.is_lone_file() {
                stem.into()
            } else {
                format!("{stem}/{}", item.path)
            };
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
/// For a source file that passes for litter.
fn is_students(bundle: &mut Bundle, item: &Item, name: &str) -> bool {
    if !is_among_scripts(name) {
        return is_mislaid(name);
    }
    let start = bundle.read_start(item, SAMPLE_BYTES).unwrap_or_default();
    lookalikes::is_a_students_script(&String::from_utf8_lossy(&start))
}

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
