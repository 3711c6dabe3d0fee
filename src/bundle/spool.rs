//! Holds the entries of an archive that can be read only from start to end, so that they can be
//! read in any order.

use super::failure::Failure;
use super::item::{Defect, ItemKind, MAX_ITEMS, MAX_PATH_BYTES, RawItem, Skip};
use crate::model::MIB;
use std::collections::HashMap;
use std::io::{self, Read, Seek, SeekFrom, Write};
use tempfile::SpooledTempFile;

/// Past this, the content moves to a temporary file that has no name.
const MAX_BYTES_IN_MEMORY: usize = 64 * MIB as usize;
const CHUNK_BYTES: usize = 16 * 1024;

/// How much may yet be unpacked. What is passed over counts too, since it takes as long.
#[derive(Clone, Copy)]
pub struct Room {
    limit: u64,
    left: u64,
}

impl Room {
    pub fn of(limit: u64) -> Self {
        Self { limit, left: limit }
    }

    /// Refuses at once what says that it is too large.
    pub(super) fn admit(self, bytes: u64) -> Result<(), Failure> {
        if bytes > self.left {
            return Err(Failure::UnpacksToMoreThan(self.limit));
        }
        Ok(())
    }

    pub(super) fn spend(&mut self, bytes: u64) -> Result<(), Failure> {
        let admitted = self.admit(bytes);
        self.left = self.left.saturating_sub(bytes);
        admitted
    }
}

/// Where an entry's content lies in the spool.
#[derive(Clone, Copy, Default)]
struct Span {
    start: u64,
    length: u64,
}

pub struct Spool {
    pub room: Room,
    skip: Skip,
    content: SpooledTempFile,
    length: u64,
    listing: Vec<RawItem>,
    /// One for each entry of the listing.
    spans: Vec<Span>,
    /// The latest entry of each name.
    by_name: HashMap<Vec<u8>, usize>,
    /// Each entry that a later one has the name of, and that later one.
    repeated: Vec<(usize, usize)>,
    /// Whether the content of the latest entry is kept.
    is_wanted: bool,
}

impl Spool {
    pub fn new(room: Room, skip: Skip) -> Self {
        Self {
            room,
            skip,
            content: SpooledTempFile::new(MAX_BYTES_IN_MEMORY),
            length: 0,
            listing: Vec::new(),
            spans: Vec::new(),
            by_name: HashMap::new(),
            repeated: Vec::new(),
            is_wanted: false,
        }
    }

    /// Starts an entry. What is then written is its content.
    pub fn begin(&mut self, mut item: RawItem) -> Result<(), Failure> {
        let index = self.listing.len();
        if index == MAX_ITEMS {
            return Err(Failure::TooManyItems);
        }
        // What is left is still too long, whatever its encoding.
        item.name.truncate(2 * MAX_PATH_BYTES + 2);
        item.name.shrink_to_fit();
        self.is_wanted = !self.is_skipped(&item.name);
        if self.is_wanted
            && item.kind != ItemKind::Folder
            && let Some(earlier) = self.by_name.insert(item.name.clone(), index)
        {
            self.repeated.push((earlier, index));
        }
        self.listing.push(item);
        self.spans.push(Span {
            start: self.length,
            length: 0,
        });
        Ok(())
    }

    /// Starts and ends an entry that is another name for an earlier one, as a hard link is.
    pub fn add_copy(&mut self, item: RawItem, original: &[u8]) -> Result<(), Failure> {
        let Some(&original) = self.by_name.get(original) else {
            let kind = ItemKind::Unusable(Defect::ArchivedLink);
            return self.begin(RawItem { kind, ..item });
        };
        let kind = self.listing[original].kind;
        self.begin(RawItem { kind, ..item })?;
        let latest = self.spans.len() - 1;
        self.spans[latest] = self.spans[original];
        Ok(())
    }

    /// Whether anything will read the latest entry.
    pub fn is_wanted(&self) -> bool {
        self.is_wanted
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        let length = bytes.len() as u64;
        self.room.spend(length)?;
        if self.is_wanted
            && let Some(span) = self.spans.last_mut()
        {
            self.content.write_all(bytes).map_err(Failure::NoSpace)?;
            span.length += length;
            self.length += length;
        }
        Ok(())
    }

    /// Writes all of `content`, and returns its length.
    pub fn pour(&mut self, content: &mut dyn Read) -> Result<u64, Failure> {
        let mut chunk = [0; CHUNK_BYTES];
        let mut poured = 0;
        loop {
            match content.read(&mut chunk)? {
                0 => return Ok(poured),
                length => {
                    self.write(&chunk[..length])?;
                    poured += length as u64;
                }
            }
        }
    }

    pub fn has_duplicate_names(&self) -> bool {
        !self.repeated.is_empty()
    }

    /// Ends the writing. Of several entries with one name the last counts, as in a zip.
    pub fn take_listing(&mut self) -> Result<Vec<RawItem>, Failure> {
        for (earlier, later) in self.repeated.clone() {
            if self.digest(earlier)? == self.digest(later)? {
                // It is no loss, and an entry with no name is left out.
                self.listing[earlier].name.clear();
            } else {
                self.listing[earlier].kind = ItemKind::Unusable(Defect::Shadowed);
            }
        }
        Ok(std::mem::take(&mut self.listing))
    }

    pub fn length_of(&self, index: usize) -> u64 {
        self.spans[index].length
    }

    pub fn open_entry(&mut self, index: usize) -> io::Result<impl Read> {
        let Span { start, length } = self.spans[index];
        self.content.seek(SeekFrom::Start(start))?;
        Ok(Read::by_ref(&mut self.content).take(length))
    }

    /// Copies cost nothing to list, so comparing them has to count.
    fn digest(&mut self, index: usize) -> Result<blake3::Hash, Failure> {
        self.room.spend(self.length_of(index))?;
        let mut hasher = blake3::Hasher::new();
        Ok(hasher.update_reader(self.open_entry(index)?)?.finalize())
    }

    /// A name in another encoding is not decoded until all are known, so its entry is kept.
    fn is_skipped(&self, name: &[u8]) -> bool {
        let Ok(name) = std::str::from_utf8(name) else {
            return false;
        };
        let mut parts = name.split(['/', '\\']);
        parts.any(|part| !matches!(part, "" | "." | "..") && (self.skip)(part))
    }
}
