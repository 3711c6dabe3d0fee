//! Pours a 7z archive into a spool.

use super::failure::{Failure, MAX_DICTIONARY_BYTES};
use super::item::{Defect, ItemKind, RawItem, is_link_mode};
use super::spool::Spool;
use sevenz_rust2::{Archive, ArchiveEntry, BlockDecoder, Error, Password};
use std::io::{Read, Seek};

/// Enough for the list of as many files as a bundle may have.
const MAX_HEADER_KIBIBYTES: usize = 40 * 1024;
const THREADS: u32 = 1;
/// With this attribute, the upper half of an entry's attributes is a Unix mode.
const HAS_UNIX_MODE: u32 = 0x8000;

pub fn pour(mut stream: impl Read + Seek, spool: &mut Spool) -> Result<(), Failure> {
    let password = Password::empty();
    let archive = Archive::read_with_memory_limit(&mut stream, &password, MAX_HEADER_KIBIBYTES)
        .map_err(header_failure)?;
    let sizes = archive.files.iter().map(|entry| entry.size);
    spool.room.admit(sizes.fold(0, u64::saturating_add))?;

    for (index, entry) in archive.files.iter().enumerate() {
        if !entry.has_stream {
            spool.begin(item(entry, kind_of(entry)))?;
        } else if archive.is_file_encrypted(index) {
            spool.begin(item(entry, ItemKind::Unusable(Defect::Encrypted)))?;
        }
    }
    let memory = (MAX_DICTIONARY_BYTES / 1024) as usize;
    for (block, &first) in archive.stream_map.block_first_file_index.iter().enumerate() {
        if archive.is_file_encrypted(first) {
            continue;
        }
        let decoder = BlockDecoder::new_with_memory_limit(
            THREADS,
            memory,
            block,
            &archive,
            &password,
            &mut stream,
        );
        pour_block(decoder, spool)?;
    }
    Ok(())
}

fn pour_block(block: BlockDecoder<impl Read + Seek>, spool: &mut Spool) -> Result<(), Failure> {
    let mut poured = Ok(());
    let decoded = block.for_each_entries(&mut |entry, content| {
        poured = pour_entry(entry, content, spool);
        // `false` would have the crate read on to the end of the block.
        match poured {
            Ok(()) => Ok(true),
            Err(_) => Err(Error::Other("stopped".into())),
        }
    });
    poured?;
    decoded.map(drop).map_err(failure)
}

fn pour_entry(
    entry: &ArchiveEntry,
    content: &mut dyn Read,
    spool: &mut Spool,
) -> Result<(), Failure> {
    if entry.has_stream {
        spool.begin(item(entry, kind_of(entry)))?;
        if spool.pour(content)? < entry.size {
            return Err(Failure::cut_short());
        }
    }
    Ok(())
}

fn item(entry: &ArchiveEntry, kind: ItemKind) -> RawItem {
    RawItem {
        name: entry.name.clone().into_bytes(),
        is_utf8: true,
        kind,
    }
}

fn kind_of(entry: &ArchiveEntry) -> ItemKind {
    let attributes = entry.windows_attributes;
    if entry.is_directory {
        ItemKind::Folder
    } else if attributes & HAS_UNIX_MODE != 0 && is_link_mode((attributes >> 16).into()) {
        ItemKind::Unusable(Defect::ArchivedLink)
    } else {
        ItemKind::File
    }
}

fn header_failure(cause: Error) -> Failure {
    match cause {
        Error::MaxMemLimited { .. } => {
            Failure::Unsupported("its list of files is too large".into())
        }
        other => failure(other),
    }
}

fn failure(cause: Error) -> Failure {
    match cause {
        Error::PasswordRequired => Failure::NeedsPassword,
        Error::UnsupportedCompressionMethod(method) if method.starts_with("AES") => {
            Failure::NeedsPassword
        }
        Error::UnsupportedCompressionMethod(method) => Failure::Unsupported(method),
        Error::Unsupported(what) => Failure::Unsupported(what.into()),
        Error::MaxMemLimited { .. } => Failure::DictionaryTooLarge,
        Error::Io(cause, _) => cause.into(),
        Error::BadSignature(_) => Failure::Damaged("it does not begin as one".into()),
        Error::ChecksumVerificationFailed | Error::NextHeaderCrcMismatch => {
            Failure::Damaged("wrong checksum".into())
        }
        Error::Other(cause) => Failure::Damaged(cause.into()),
        other => Failure::Damaged(other.to_string()),
    }
}
