//! Opens a bundle, whatever its container, and reads its items within a limit.

use super::failure::Failure;
use super::folder::Folder;
use super::format::Format;
use super::item::{Item, MAX_UNPACKED_BYTES, RawItem, Skip};
use super::names::{self, NameEncoding, Names};
use super::spool::{Room, Spool};
use super::tar::{self, Content};
use super::zip::Zip;
use super::{rar, seven_z};
use crate::error::{Error, IoContext, Result, bail, error};
use crate::model::Note;
use crate::text;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

enum Container {
    Folder(Folder),
    Zip(Zip),
    Spool(Box<Spool>, Content),
}

/// An archive that is yet to be opened.
struct Packed<'a, R> {
    stream: R,
    name: &'a str,
    format: Format,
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
        let mut format = None;
        if metadata.is_file() {
            format = Format::at(path).at("read", path)?;
        }
        let Some(format) = format else {
            bail!(
                "{} is neither a folder nor a zip, 7z, RAR or tar archive; \
                 name the folder that holds it, or unpack it first",
                path.display()
            );
        };
        let packed = Packed {
            stream: BufReader::new(File::open(path).at("read", path)?),
            name: &path.to_string_lossy(),
            format,
        };
        Self::of_archive(packed, names, skip, &mut Room::of(MAX_UNPACKED_BYTES))
            .map_err(|cause| error!("{} {cause}", path.display()))
    }

    /// A bundle whose one item is the regular file at `path`, be that an archive or not.
    pub fn of_file(path: &Path) -> Result<Self> {
        let (folder, item) = Folder::of_file(path)?;
        let container = Container::Folder(folder);
        Ok(Self::new(container, &[item], Names::default(), |_| false))
    }

    /// Opens an archive that is in memory. What has to be unpacked at once comes out of `room`.
    /// The error reads on from the archive's name.
    pub fn of_bytes(
        name: &str,
        bytes: Vec<u8>,
        names: Names,
        skip: Skip,
        room: &mut Room,
    ) -> Result<Self> {
        let Some(format) = Format::of(&bytes).or_else(|| Format::named(name)) else {
            bail!("is not a zip, 7z, RAR or tar archive");
        };
        let packed = Packed {
            stream: Cursor::new(bytes),
            name,
            format,
        };
        Self::of_archive(packed, names, skip, room)
    }

    /// Whether it is one compressed file, such as `main.c.gz`, and no archive of named files.
    pub fn is_lone_file(&self) -> bool {
        matches!(self.container, Container::Spool(_, Content::LoneFile))
    }

    fn of_archive(
        packed: Packed<impl BufRead + Seek + Send + 'static>,
        names: Names,
        skip: Skip,
        room: &mut Room,
    ) -> Result<Self> {
        let format = packed.format;
        let mut spool = Box::new(Spool::new(*room, skip));
        // No library's mistake on one student's damaged file may end the grading of a class.
        let listed = panic::catch_unwind(AssertUnwindSafe(|| list(packed, &mut spool)));
        *room = spool.room;
        let broke = Failure::Damaged("its reader broke down".into());
        let (container, listing) = match listed.map_err(|_| broke.of(format))?? {
            (Listed::Zip(zip), listing) => (Container::Zip(zip), listing),
            (Listed::Spooled(content), listing) => (Container::Spool(spool, content), listing),
        };
        Ok(Self::new(container, &listing, names, skip))
    }

    fn new(container: Container, listing: &[RawItem], names: Names, skip: Skip) -> Self {
        let NameEncoding { encoding, sure } = names.choose_encoding(listing);
        let mut warnings = Vec::new();
        if !sure {
            warnings.push(Note::NamesGuessed {
                encoding: encoding.name().into(),
            });
        }
        let has_duplicate_names = match &container {
            Container::Folder(_) => false,
            Container::Zip(zip) => zip.has_duplicate_names(),
            Container::Spool(spool, _) => spool.has_duplicate_names(),
        };
        if has_duplicate_names {
            warnings.push(Note::RepeatedNames);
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
            Container::Spool(spool, _) if spool.length_of(item.index) > limit => {
                Err(over_limit(limit))
            }
            Container::Spool(spool, _) => read_within(spool.open_entry(item.index), limit),
        }
    }

    /// At most the first `length` bytes of a file. The error reads on from the item's name.
    pub fn read_start(&mut self, item: &Item, length: u64) -> Result<Vec<u8>> {
        match &mut self.container {
            Container::Folder(folder) => read_up_to(folder.open_entry(item.index), length),
            Container::Zip(zip) => read_up_to(zip.open_entry(item.index), length),
            Container::Spool(spool, _) => read_up_to(spool.open_entry(item.index), length),
        }
    }
}

/// Where the content of an archive's entries is.
enum Listed {
    Zip(Zip),
    Spooled(Content),
}

fn list(
    packed: Packed<impl BufRead + Seek + Send + 'static>,
    spool: &mut Spool,
) -> Result<(Listed, Vec<RawItem>)> {
    let Packed {
        stream,
        name,
        format,
    } = packed;
    let poured = match format {
        Format::Zip => {
            let (zip, listing) = Zip::list(Box::new(stream))?;
            return Ok((Listed::Zip(zip), listing));
        }
        Format::SevenZ => seven_z::pour(stream, spool).map(|()| Content::Entries),
        Format::Rar => rar::pour(stream, spool).map(|()| Content::Entries),
        Format::Tar => tar::pour(stream, spool).map(|()| Content::Entries),
        Format::Compressed(compression) => tar::pour_compressed(stream, compression, name, spool),
    };
    poured
        .and_then(|content| Ok((Listed::Spooled(content), spool.take_listing()?)))
        .map_err(|failure| failure.of(format))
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
