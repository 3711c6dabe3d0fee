//! Pours a tar, or a lone compressed file, into a spool.

use super::compression::Compression;
use super::failure::Failure;
use super::format::{Format, is_named_as_a_compressed_tar, without_archive_extension};
use super::item::{Defect, ItemKind, RawItem};
use super::spool::Spool;
use crate::model::MIB;
use crate::text;
use std::cell::Cell;
use std::io::{self, BufRead, Read, Write};
use tar::{Archive, Entry, EntryType};

/// The crate holds an entry's long name and attributes in memory, whatever their size.
const MAX_HEADER_BYTES: u64 = MIB;

/// `name` is the archive's own, from which a lone file takes its name.
pub fn pour_compressed(
    packed: impl BufRead,
    compression: Compression,
    name: &str,
    spool: &mut Spool,
) -> Result<Content, Failure> {
    let mut rest = compression.decoder(packed);
    let mut start = Vec::new();
    rest.by_ref()
        .take(Format::START_BYTES)
        .read_to_end(&mut start)?;
    let is_tar = match Format::of(&start) {
        Some(format) => format == Format::Tar,
        None => is_named_as_a_compressed_tar(name),
    };
    let mut content = start.as_slice().chain(rest);
    if is_tar {
        return pour(content, spool).map(|()| Content::Entries);
    }
    spool.begin(RawItem {
        name: without_archive_extension(text::base_name(name)).into(),
        is_utf8: true,
        kind: ItemKind::File,
    })?;
    spool.pour(&mut content).map(|_| Content::LoneFile)
}

/// What was within an archive.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Entries,
    /// One file that was compressed, and has no name but the archive's.
    LoneFile,
}

pub fn pour(stream: impl Read, spool: &mut Spool) -> Result<(), Failure> {
    let allowance = Cell::new(0);
    let mut archive = Archive::new(Rationed {
        stream,
        allowance: &allowance,
    });
    let mut entries = archive.entries()?;
    loop {
        allowance.set(MAX_HEADER_BYTES);
        let next = entries.next();
        spool.room.spend(MAX_HEADER_BYTES - allowance.get())?;
        allowance.set(u64::MAX);
        match next {
            Some(entry) => pour_entry(entry?, spool)?,
            None => break,
        }
    }
    // A compression's checksum comes after the padding.
    let mut rest = archive.into_inner();
    let mut padding = Padding::default();
    let length = pass_over(&mut rest, &mut padding, spool)?;
    if padding.holds_data {
        // Two tars were joined, or a header was wiped. Either way, files would be lost.
        return Err(Failure::Damaged("more data follows its end".into()));
    }
    if length == 0 {
        // A whole tar ends in two empty blocks, of which the crate has read one.
        return Err(Failure::cut_short());
    }
    Ok(())
}

fn pour_entry(mut entry: Entry<impl Read>, spool: &mut Spool) -> Result<(), Failure> {
    let name = entry.path_bytes().into_owned();
    let target = entry.link_name_bytes().unwrap_or_default().into_owned();
    let size = entry.size();
    spool.room.admit(size)?;
    match entry.header().entry_type() {
        EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => {
            spool.begin(item(name, ItemKind::File))?;
            if spool.pour(&mut entry)? < size {
                return Err(Failure::cut_short());
            }
        }
        EntryType::Directory => spool.begin(item(name, ItemKind::Folder))?,
        EntryType::Link => spool.add_copy(item(name, ItemKind::File), &target)?,
        EntryType::Symlink => {
            spool.begin(item(name, ItemKind::Unusable(Defect::ArchivedLink)))?;
            spool.write(&target)?;
        }
        // `git archive` puts its commit there.
        EntryType::XGlobalHeader => {}
        _ => spool.begin(item(name, ItemKind::Unusable(Defect::SpecialFile)))?,
    }
    pass_over(&mut entry, &mut io::sink(), spool).map(drop)
}

/// A tar does not say in which encoding its names are.
fn item(name: Vec<u8>, kind: ItemKind) -> RawItem {
    RawItem {
        is_utf8: std::str::from_utf8(&name).is_ok(),
        name,
        kind,
    }
}

/// Reads to the end, and returns how much there was.
fn pass_over(
    stream: &mut impl Read,
    sink: &mut impl Write,
    spool: &mut Spool,
) -> Result<u64, Failure> {
    let mut total = 0;
    loop {
        let length = io::copy(&mut stream.by_ref().take(MIB), sink)?;
        if length == 0 {
            return Ok(total);
        }
        spool.room.spend(length)?;
        total += length;
    }
}

/// Takes what follows the end of a tar, which should be only zeros.
#[derive(Default)]
struct Padding {
    holds_data: bool,
}

impl Write for Padding {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.holds_data |= bytes != vec![0; bytes.len()];
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A stream that gives no more than it is allowed, while the crate has hold of it.
struct Rationed<'a, R> {
    stream: R,
    allowance: &'a Cell<u64>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let allowance = self.allowance.get();
        if allowance == 0 {
            let limit = text::size(MAX_HEADER_BYTES);
            return Err(io::Error::other(format!("a header is over {limit}")));
        }
        let length = self.stream.by_ref().take(allowance).read(buffer)?;
        self.allowance.set(allowance - length as u64);
        Ok(length)
    }
}
