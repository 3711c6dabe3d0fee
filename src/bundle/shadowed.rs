//! Finds the entries of a zip that another of the same name hides. The zip crate keeps one entry
//! for each name, so these are read from the central directory (APPNOTE.TXT, 4.3.12).

use std::collections::HashSet;
use std::io::{self, Read};

const SIGNATURE: &[u8] = b"PK\x01\x02";
const FIXED_BYTES: usize = 46;
const FLAGS_AT: usize = 8;
const CRC_AT: usize = 16;
const NAME_LENGTH_AT: usize = 28;
const EXTRA_LENGTH_AT: usize = 30;
const COMMENT_LENGTH_AT: usize = 32;

/// What the central directory says of one entry.
pub struct Header {
    pub name: Vec<u8>,
    pub flags: u16,
    crc: Vec<u8>,
}

/// `directory` is at the first header, which lies at `start`. `kept` has the positions of the
/// headers that can be read. An entry with the same content as its namesake is no loss.
pub fn shadowed(
    mut directory: impl Read,
    start: u64,
    kept: &HashSet<u64>,
    most: usize,
) -> io::Result<Vec<Header>> {
    let mut readable = HashSet::new();
    let mut hidden = Vec::new();
    let mut position = start;
    while let Some((header, length)) = next_header(&mut directory)? {
        if kept.contains(&position) {
            readable.insert((header.name, header.crc));
        } else if hidden.len() < most {
            hidden.push(header);
        }
        position += length;
    }
    hidden.retain(|it| !readable.contains(&(it.name.clone(), it.crc.clone())));
    Ok(hidden)
}

/// With its length in bytes. None after the last.
fn next_header(directory: &mut impl Read) -> io::Result<Option<(Header, u64)>> {
    let mut fixed = [0; FIXED_BYTES];
    let (signature, rest) = fixed.split_at_mut(SIGNATURE.len());
    directory.read_exact(signature)?;
    if signature != SIGNATURE {
        return Ok(None);
    }
    directory.read_exact(rest)?;
    let number_at = |at: usize| u16::from_le_bytes([fixed[at], fixed[at + 1]]);
    let lengths = [NAME_LENGTH_AT, EXTRA_LENGTH_AT, COMMENT_LENGTH_AT].map(number_at);
    let mut variable = vec![0; lengths.into_iter().map(usize::from).sum()];
    directory.read_exact(&mut variable)?;
    let header = Header {
        name: variable[..usize::from(lengths[0])].to_vec(),
        flags: number_at(FLAGS_AT),
        crc: fixed[CRC_AT..CRC_AT + 4].to_vec(),
    };
    Ok(Some((header, (FIXED_BYTES + variable.len()) as u64)))
}
