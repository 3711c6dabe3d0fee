//! Opens a bundle, whatever its container, and reads its items within a limit.

use super::folder::Folder;
use super::item::{Item, RawItem, Skip};
use super::names::{self, NameEncoding, Names};
use super::zip::{Zip, ZipSource};
use crate::error::{Error, IoContext, Result, bail, error};
use crate::model::Note;
use crate::text;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::Path;

enum Container {
    Folder(Folder),
    Zip(Zip),
}

/// An open folder or archive.
pub struct Bundle {
    container: Container,
    /// In natural order.
    pub items: Vec<Item>,
    /// The name of the encoding in which the file names were read.
    pub encoding: &'static str,
    pub warnings: Vec<Note>,
}

impl Bundle {
    /// Leaves out what is in or below a name that `skip` accepts.
    pub fn open(path: &Path, names: Names, skip: Skip) -> Result<Self> {
        let metadata = path.metadata().at("read", path)?;
        if metadata.is_dir() {
            let (folder, listing) = Folder::list(path, skip)?;
            return Ok(Self::new(Container::Folder(folder), &listing, names, skip));
        }
        if !metadata.is_file() {
            bail!("{} is neither a folder nor a zip archive", path.display());
        }
        if !Zip::may_be_at(path) {
            bail!(
                "{} is neither a folder nor a zip archive; \
                 name the folder that holds it, or unpack it first",
                path.display()
            );
        }
        let file = BufReader::new(File::open(path).at("read", path)?);
        Self::of_zip(Box::new(file), names, skip)
            .map_err(|cause| error!("{} {cause}", path.display()))
    }

    /// Opens an archive that is in memory. The error reads on from the archive's name.
    pub fn of_bytes(bytes: Vec<u8>, names: Names, skip: Skip) -> Result<Self> {
        Self::of_zip(Box::new(Cursor::new(bytes)), names, skip)
    }

    fn of_zip(stream: Box<dyn ZipSource>, names: Names, skip: Skip) -> Result<Self> {
        let (zip, listing) = Zip::list(stream)?;
        let has_duplicates = zip.has_duplicate_names();
        let mut bundle = Self::new(Container::Zip(zip), &listing, names, skip);
        if has_duplicates {
            bundle.warnings.push(Note::RepeatedNames);
        }
        Ok(bundle)
    }

    fn new(container: Container, listing: &[RawItem], names: Names, skip: Skip) -> Self {
        let NameEncoding { encoding, sure } = names.choose_encoding(listing);
        let mut warnings = Vec::new();
        if !sure {
            warnings.push(Note::NamesGuessed {
                encoding: encoding.name().into(),
            });
        }
        Self {
            container,
            items: names::checked_items(listing, encoding, skip),
            encoding: encoding.name(),
            warnings,
        }
    }

    /// The content of a file, counting what really comes out and not what an archive declares.
    /// The error reads on from the item's name.
    pub fn read(&mut self, item: &Item, limit: u64) -> Result<Vec<u8>> {
        match &mut self.container {
            Container::Folder(folder) => read_within(folder.open_entry(item.index), limit),
            Container::Zip(zip) if zip.declares_more_than(item.index, limit) => {
                Err(over_limit(limit))
            }
            Container::Zip(zip) => read_within(zip.open_entry(item.index), limit),
        }
    }

    /// At most the first `length` bytes of a file. The error reads on from the item's name.
    pub fn read_start(&mut self, item: &Item, length: u64) -> Result<Vec<u8>> {
        match &mut self.container {
            Container::Folder(folder) => read_up_to(folder.open_entry(item.index), length),
            Container::Zip(zip) => read_up_to(zip.open_entry(item.index), length),
        }
    }
}

fn read_up_to(opened: io::Result<impl Read>, length: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    opened
        .and_then(|content| content.take(length).read_to_end(&mut bytes))
        .map_err(|cause| error!("cannot be read ({cause})"))?;
    Ok(bytes)
}

fn read_within(opened: io::Result<impl Read>, limit: u64) -> Result<Vec<u8>> {
    let bytes = read_up_to(opened, limit + 1)?;
    if bytes.len() as u64 > limit {
        return Err(over_limit(limit));
    }
    Ok(bytes)
}

fn over_limit(limit: u64) -> Error {
    error!("is over the limit of {}", text::size(limit))
}
