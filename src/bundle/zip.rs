//! Lists and reads the entries of a zip archive.

use super::item::{Defect, ItemKind, MAX_ITEMS, RawItem};
use super::shadowed::shadowed;
use crate::error::{Error, Result, bail, error};
use std::collections::HashSet;
use std::io::{self, Read, Seek, SeekFrom};
use zip::ZipArchive;
use zip::result::ZipError;

/// The general-purpose flag which says that an entry's name is UTF-8.
const UTF8_FLAG: u16 = 1 << 11;

/// Where an archive's bytes come from: a file, or memory.
pub trait ZipSource: Read + Seek {}
impl<T: Read + Seek> ZipSource for T {}

pub struct Zip {
    archive: ZipArchive<Box<dyn ZipSource>>,
}

impl Zip {
    /// The error reads on from the archive's name.
    pub fn list(stream: Box<dyn ZipSource>) -> Result<(Self, Vec<RawItem>)> {
        let archive = ZipArchive::new(stream).map_err(unreadable)?;
        if archive.len() > MAX_ITEMS {
            bail!(
                "holds {} entries, over the limit of {MAX_ITEMS}; \
                 check that it is the right archive",
                archive.len()
            );
        }
        let mut listing = Vec::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_data(index).map_err(unreadable)?;
            let kind = if entry.is_symlink() {
                ItemKind::Unusable(Defect::ArchivedLink)
            } else if entry.encrypted() {
                ItemKind::Unusable(Defect::Encrypted)
            } else {
                ItemKind::File
            };
            listing.push(RawItem {
                name: entry.name_raw().to_vec(),
                is_utf8: entry.flags().as_u16() & UTF8_FLAG != 0,
                kind,
            });
        }
        let mut zip = Self { archive };
        if zip.has_duplicate_names() {
            zip = zip.list_shadowed(&mut listing).map_err(unreadable)?;
        }
        Ok((zip, listing))
    }

    /// Adds each entry that a namesake hides, so that its owner's work is not lost unseen.
    fn list_shadowed(self, listing: &mut Vec<RawItem>) -> Result<Self, ZipError> {
        let mut kept = HashSet::new();
        for index in 0..self.archive.len() {
            kept.insert(self.archive.by_index_data(index)?.central_header_start());
        }
        let start = self.archive.central_directory_start();
        let mut stream = self.archive.into_inner();
        stream.seek(SeekFrom::Start(start))?;
        for header in shadowed(&mut stream, start, &kept, MAX_ITEMS)? {
            listing.push(RawItem {
                name: header.name,
                is_utf8: header.flags & UTF8_FLAG != 0,
                kind: ItemKind::Unusable(Defect::Shadowed),
            });
        }
        let archive = ZipArchive::new(stream)?;
        Ok(Self { archive })
    }

    pub fn has_duplicate_names(&self) -> bool {
        self.archive.has_duplicate_names()
    }

    /// Whether an entry says that it unpacks to more than `limit` bytes. It may understate.
    pub fn declares_more_than(&self, index: usize, limit: u64) -> bool {
        let entry = self.archive.by_index_data(index);
        entry.is_ok_and(|entry| entry.size() > limit)
    }

    pub fn open_entry(&mut self, index: usize) -> io::Result<impl Read> {
        Ok(self.archive.by_index(index)?)
    }
}

fn unreadable(cause: ZipError) -> Error {
    error!(
        "is not a zip archive that can be read ({cause}); get it again, or unpack it into a folder"
    )
}
