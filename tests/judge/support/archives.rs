//! Archives other than zips, with entries that no packer would write.

use flate2::write::GzEncoder;
use flate2::{Compression, Crc};
use std::io::Write;
use tar::{EntryType, Header};

/// A tar whose names are exactly these bytes. The content `link to TARGET` makes a symbolic link,
/// and `same as NAME` a hard one.
pub fn tar<N: AsRef<[u8]>, C: AsRef<[u8]>>(entries: &[(N, C)]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for (name, content) in entries {
        let (name, mut content) = (name.as_ref(), content.as_ref());
        let mut header = Header::new_gnu();
        header.as_old_mut().name[..name.len()].copy_from_slice(name);
        for (mark, kind) in [
            ("link to ", EntryType::Symlink),
            ("same as ", EntryType::Link),
        ] {
            if let Some(target) = content.strip_prefix(mark.as_bytes()) {
                header.set_entry_type(kind);
                header.set_link_name_literal(target).unwrap();
                content = b"";
            }
        }
        header.set_size(content.len() as u64);
        header.set_cksum();
        builder.append(&header, content).unwrap();
    }
    builder.into_inner().unwrap()
}

pub fn gzip(content: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(content.as_ref()).unwrap();
    encoder.finish().unwrap()
}

/// The flag of a RAR 4 archive that is one volume of several.
pub const RAR_VOLUME: u16 = 1;

/// A RAR 4 archive from Windows, with its files stored as they are.
pub fn rar<N: AsRef<[u8]>, C: AsRef<[u8]>>(flags: u16, entries: &[(N, C)]) -> Vec<u8> {
    const HAS_CONTENT: u16 = 0x8000;
    let mut archive = b"Rar!\x1a\x07\0".to_vec();
    archive.extend(rar_block(b's', flags, &[0; 6]));
    for (name, content) in entries {
        let (name, content) = (name.as_ref(), content.as_ref());
        let size = (content.len() as u32).to_le_bytes();
        let (windows, time, version_and_method) = ([2], [0; 4], [20, b'0']);
        let fields: [&[u8]; 9] = [
            &size,
            &size,
            &windows,
            &checksum(content).to_le_bytes(),
            &time,
            &version_and_method,
            &(name.len() as u16).to_le_bytes(),
            &[0x20, 0, 0, 0],
            name,
        ];
        archive.extend(rar_block(b't', HAS_CONTENT, &fields.concat()));
        archive.extend(content);
    }
    archive.extend(rar_block(b'{', 0, &[]));
    archive
}

fn rar_block(kind: u8, flags: u16, fields: &[u8]) -> Vec<u8> {
    let length = (fields.len() as u16 + 7).to_le_bytes();
    let block = [&[kind][..], &flags.to_le_bytes(), &length, fields].concat();
    [&checksum(&block).to_le_bytes()[..2], &block].concat()
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum()
}
