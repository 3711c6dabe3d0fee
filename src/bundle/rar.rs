//! Pours a RAR archive, of any version, into a spool.

use super::failure::{Failure, MAX_DICTIONARY_BYTES};
use super::item::{Defect, ItemKind, MAX_ITEMS, RawItem, is_link_mode};
use super::spool::Spool;
use crate::model::MIB;
use rars::{
    Archive, ArchiveMember, ArchiveMemberRef, ArchiveReadOptions, ArchiveReader, AttrSource,
    ErrorKind, ExtractionDecision,
};
use std::cell::RefCell;
use std::io::{self, Read, Seek, Write};
use std::rc::Rc;

const MAX_HEADER_BYTES: u64 = 64 * MIB;
/// A file may have further headers, for its permissions and the like.
const MAX_HEADERS: u64 = 3 * MAX_ITEMS as u64;
/// RAR 5's numbers for a hard link and for a reference to an identical file.
const COPY_REDIRECTIONS: [u64; 2] = [4, 5];

pub fn pour(stream: impl Read + Seek + Send + 'static, spool: &mut Spool) -> Result<(), Failure> {
    let options = ArchiveReadOptions::new()
        .with_max_header_count(MAX_HEADERS)
        .with_max_header_bytes(MAX_HEADER_BYTES)
        .with_rar50_dictionary_size_limit(MAX_DICTIONARY_BYTES)
        .with_max_reader_workspace_bytes(2 * MAX_DICTIONARY_BYTES);
    let archive = ArchiveReader::read_reader_with_options(stream, options).map_err(|cause| {
        match cause.kind() {
            ErrorKind::ResourceLimit => Failure::TooManyItems,
            _ => failure(&cause),
        }
    })?;
    let packing = packing_of(&archive)?;

    // The crate wants writers that borrow nothing, so they share the spool while it works.
    let sink = Sink(Rc::new(RefCell::new(Pouring {
        spool: std::mem::replace(spool, Spool::new(spool.room, |_| true)),
        failure: None,
    })));
    let mut headers = archive.member_refs();
    let extracted = archive.extract_with_control(options, |member| {
        let begun = begin(
            member,
            headers.next(),
            packing,
            &mut sink.0.borrow_mut().spool,
        );
        Ok(match begun {
            Ok(Need::Content) => ExtractionDecision::Extract(Box::new(sink.clone())),
            Ok(Need::Nothing) => ExtractionDecision::Skip,
            Err(failure) => {
                sink.0.borrow_mut().failure = Some(failure);
                ExtractionDecision::Stop
            }
        })
    });
    let mut pouring = sink.0.borrow_mut();
    std::mem::swap(spool, &mut pouring.spool);
    match pouring.failure.take() {
        Some(failure) => Err(failure),
        None => extracted.map(drop).map_err(|cause| failure(&cause)),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Packing {
    /// Each file needs those before it, so none can be passed over.
    Solid,
    Separate,
}

fn packing_of(archive: &Archive) -> Result<Packing, Failure> {
    let (is_volume, is_solid) = match (archive.as_rar50(), archive.as_rar15_40()) {
        (Some(new), _) => (new.main.is_volume(), new.main.is_solid()),
        (_, Some(old)) => (old.main.is_volume(), old.main.is_solid()),
        _ => (false, true),
    };
    if is_volume {
        Err(Failure::InParts)
    } else if is_solid || archive.member_refs().any(ArchiveMemberRef::is_solid) {
        Ok(Packing::Solid)
    } else {
        Ok(Packing::Separate)
    }
}

/// What is to be unpacked of a member.
enum Need {
    Content,
    Nothing,
}

fn begin(
    member: &ArchiveMember,
    header: Option<ArchiveMemberRef>,
    packing: Packing,
    spool: &mut Spool,
) -> Result<Need, Failure> {
    let meta = &member.meta;
    let item = RawItem {
        name: meta.name.clone(),
        is_utf8: member.name_is_unicode(),
        kind: kind_of(member),
    };
    if let Some(ArchiveMemberRef::Rar50Plus(header)) = header
        && let Some(link) = &header.redirection
    {
        if COPY_REDIRECTIONS.contains(&link.redirection_type) {
            spool.add_copy(item, &link.target_name)?;
        } else {
            spool.begin(item)?;
            spool.write(&link.target_name)?;
        }
        return Ok(Need::Nothing);
    }
    spool.begin(item)?;
    let is_of_use = spool.is_wanted() && !meta.is_encrypted;
    if meta.is_directory || (packing == Packing::Separate && !is_of_use) {
        return Ok(Need::Nothing);
    }
    if meta.is_encrypted {
        return Err(Failure::NeedsPassword);
    }
    spool.room.admit(meta.unpacked_size)?;
    Ok(Need::Content)
}

fn kind_of(member: &ArchiveMember) -> ItemKind {
    let meta = &member.meta;
    let is_unix_link = meta.attr_source() == AttrSource::Unix && is_link_mode(meta.file_attr);
    if meta.is_redirection || is_unix_link {
        ItemKind::Unusable(Defect::ArchivedLink)
    } else if meta.is_directory {
        ItemKind::Folder
    } else if meta.is_encrypted {
        ItemKind::Unusable(Defect::Encrypted)
    } else {
        ItemKind::File
    }
}

fn failure(cause: &rars::Error) -> Failure {
    let words = cause.to_string();
    match cause.kind() {
        ErrorKind::PasswordRequired | ErrorKind::BadPassword => Failure::NeedsPassword,
        // The crate is built without its ciphers.
        ErrorKind::UnsupportedFeature if words.contains("encrypt") => Failure::NeedsPassword,
        ErrorKind::UnsupportedFeature => Failure::Unsupported(words),
        ErrorKind::ResourceLimit => Failure::DictionaryTooLarge,
        _ => Failure::Damaged(words),
    }
}

struct Pouring {
    spool: Spool,
    /// Why the crate was stopped.
    failure: Option<Failure>,
}

#[derive(Clone)]
struct Sink(Rc<RefCell<Pouring>>);

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut pouring = self.0.borrow_mut();
        if let Err(failure) = pouring.spool.write(bytes) {
            pouring.failure = Some(failure);
            return Err(io::ErrorKind::Other.into());
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
