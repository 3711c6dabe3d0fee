//! Reading and writing the nameless files that carry a program's input and output.

use crate::error::{IoContext, Result};
use crate::model::Excerpt;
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

pub fn read(stream: &File, start: u64, most: u64) -> Result<Vec<u8>> {
    let mut bytes = vec![0; length(stream)?.saturating_sub(start).min(most) as usize];
    stream
        .read_exact_at(&mut bytes, start)
        .doing("read a program's output")?;
    Ok(bytes)
}

/// The start and the end: Java names its error first, Python last.
pub fn both_ends(stream: &File) -> Result<(Vec<u8>, u64)> {
    const REACH: u64 = 16 * 1024;
    let total = length(stream)?;
    let mut bytes = read(stream, 0, REACH)?;
    bytes.extend(read(stream, total.saturating_sub(REACH).max(REACH), REACH)?);
    Ok((bytes, total))
}

pub fn excerpt_of_ends(text: &str, total: u64) -> Excerpt {
    const END_LINES: usize = 6;
    let lines: Vec<&str> = text.trim_end().split('\n').collect();
    if lines.len() <= 2 * END_LINES + 1 && total < 4096 {
        return Excerpt::of(text.trim_end().as_bytes(), lines.len(), 160);
    }
    let (start, rest) = lines.split_at(END_LINES.min(lines.len()));
    let kept = [start, &["…"], &rest[rest.len().saturating_sub(END_LINES)..]]
        .concat()
        .join("\n");
    Excerpt::of_part(kept.as_bytes(), total, usize::MAX, 160)
}
