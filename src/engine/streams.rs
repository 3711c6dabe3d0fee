//! Reading and writing the nameless files that carry a program's input and output.

use crate::error::{IoContext, Result};
use crate::sandbox;
use std::fs::File;
use std::os::unix::fs::FileExt;

pub fn holding(bytes: &[u8]) -> Result<File> {
    let file = sandbox::anonymous_file()?;
    file.write_all_at(bytes, 0)
        .doing("copy a program's input")?;
    Ok(file)
}

pub fn length(stream: &File) -> Result<u64> {
    Ok(stream.metadata().doing("measure a program's output")?.len())
}

/// At most `most` bytes, from the offset `start` on.
pub fn read(stream: &File, start: u64, most: u64) -> Result<Vec<u8>> {
    let mut bytes = vec![0; length(stream)?.saturating_sub(start).min(most) as usize];
    stream
        .read_exact_at(&mut bytes, start)
        .doing("read a program's output")?;
    Ok(bytes)
}
