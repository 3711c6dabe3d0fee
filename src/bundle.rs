//! A folder or a zip archive, read as one list of items. Names are checked before anything is
//! unpacked, and no link is ever made or followed on disk.

use crate::error::{IoContext, Result, bail, error};
use crate::{files, text};
use encoding_rs::{BIG5, Encoding, GBK};
use std::collections::HashMap;
use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::{ffi::OsStrExt, fs::OpenOptionsExt};
use std::path::{Path, PathBuf};
use tempfile::TempDir;
use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

pub const MAX_ITEMS: usize = 200_000;
pub const MAX_DEPTH: usize = 32;
const MAX_NAME_BYTES: usize = 2000;
const MAX_FILE_BYTES: u64 = 1 << 30;
const MAX_UNPACKED_BYTES: u64 = 8 << 30;
const UTF8_FLAG: u16 = 1 << 11;

#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    File,
    Folder,
    /// Why it cannot be read.
    Unusable(String),
}

#[derive(Debug, Clone)]
pub struct Item {
    /// Decoded, with `/` between parts. Only an unusable item's may hold `..`.
    pub path: String,
    pub kind: Kind,
    index: usize,
}

trait Stream: Read + Seek {}
impl<T: Read + Seek> Stream for T {}

enum Store {
    Folder(Vec<PathBuf>),
    Zip(ZipArchive<Box<dyn Stream>>),
}

pub struct Bundle {
    store: Store,
    /// In natural order.
    pub items: Vec<Item>,
    pub encoding: &'static str,
    pub warnings: Vec<String>,
}

/// What helps to decode file names that are not UTF-8.
#[derive(Clone, Copy, Default)]
pub struct Names<'a> {
    pub encoding: Option<&'static Encoding>,
    /// Words that may occur in them, such as the roster's names.
    pub expected: &'a [String],
}

struct RawItem {
    name: Vec<u8>,
    is_utf8: bool,
    kind: Kind,
}

impl Bundle {
    /// Leaves out what is in or below a name that `skip` accepts.
    pub fn open(path: &Path, names: Names, skip: fn(&str) -> bool) -> Result<Self> {
        let metadata = path.metadata().at("read", path)?;
        if metadata.is_dir() {
            return Self::of_folder(path, names, skip);
        }
        if !metadata.is_file() {
            bail!("{} is neither a folder nor a zip archive", path.display());
        }
        let mut mark = [0; 2];
        if File::open(path)
            .and_then(|mut file| file.read(&mut mark))
            .is_ok()
            && mark != *b"PK"
            && text::split_extension(&path.to_string_lossy()).1 != "zip"
        {
            bail!(
                "{} is neither a folder nor a zip archive; name the folder that holds it, or unpack it first",
                path.display()
            );
        }
        let file = BufReader::new(File::open(path).at("read", path)?);
        Self::of_zip(Box::new(file), names, skip)
            .map_err(|cause| error!("{} {cause}", path.display()))
    }

    /// The error reads on from the archive's name.
    pub fn of_bytes(bytes: Vec<u8>, names: Names, skip: fn(&str) -> bool) -> Result<Self> {
        Self::of_zip(Box::new(Cursor::new(bytes)), names, skip)
    }

    fn of_zip(stream: Box<dyn Stream>, names: Names, skip: fn(&str) -> bool) -> Result<Self> {
        let unreadable = |cause| {
            error!(
                "is not a zip archive that can be read ({cause}); get it again, or unpack it into a folder"
            )
        };
        let archive = ZipArchive::new(stream).map_err(unreadable)?;
        if archive.len() > MAX_ITEMS {
            bail!(
                "holds {} entries, over the limit of {MAX_ITEMS}; check that it is the right archive",
                archive.len()
            );
        }
        let list = |index| {
            let entry = archive.by_index_data(index).map_err(unreadable)?;
            let kind = if entry.is_symlink() {
                Kind::Unusable(LINK.into())
            } else if entry.encrypted() {
                Kind::Unusable("needs a password".into())
            } else {
                Kind::File
            };
            Ok(RawItem {
                name: entry.name_raw().to_vec(),
                is_utf8: entry.flags().as_u16() & UTF8_FLAG != 0,
                kind,
            })
        };
        let raw = (0..archive.len()).map(list).collect::<Result<_>>()?;
        let repeats = archive.has_duplicate_names();
        let mut bundle = Self::new(Store::Zip(archive), raw, names, skip);
        bundle.warnings.extend(repeats.then(|| {
            "the archive holds some names twice; only one file of each name is read".into()
        }));
        Ok(bundle)
    }

    fn of_folder(root: &Path, names: Names, skip: fn(&str) -> bool) -> Result<Self> {
        let (mut raw, mut paths) = (Vec::new(), Vec::new());
        root.read_dir().at("read", root)?;
        let entries = walkdir::WalkDir::new(root)
            .min_depth(1)
            .max_depth(MAX_DEPTH + 1)
            .into_iter();
        for entry in entries.filter_entry(|entry| !skip(&entry.file_name().to_string_lossy())) {
            let (path, kind) = match entry {
                Ok(entry) if entry.file_type().is_dir() => (entry.into_path(), Kind::Folder),
                Ok(entry) if entry.file_type().is_file() => (entry.into_path(), Kind::File),
                Ok(entry) => (
                    entry.into_path(),
                    Kind::Unusable("is a link or a special file, which is not followed".into()),
                ),
                Err(cause) => (
                    cause.path().unwrap_or(root).to_owned(),
                    Kind::Unusable("cannot be read; check its permissions".into()),
                ),
            };
            if raw.len() >= MAX_ITEMS {
                bail!(
                    "{} holds more than {MAX_ITEMS} files; check that it is the right folder",
                    root.display()
                );
            }
            let name = path.strip_prefix(root).unwrap_or(&path);
            raw.push(RawItem {
                name: name.as_os_str().as_bytes().to_vec(),
                is_utf8: name.to_str().is_some(),
                kind,
            });
            paths.push(path);
        }
        Ok(Self::new(Store::Folder(paths), raw, names, skip))
    }

    fn new(store: Store, raw: Vec<RawItem>, names: Names, skip: fn(&str) -> bool) -> Self {
        let unflagged: Vec<&[u8]> = raw
            .iter()
            .filter(|item| !item.is_utf8 && !item.name.is_ascii())
            .map(|item| &item.name[..])
            .collect();
        let (encoding, sure) = choose_encoding(&unflagged, names);
        let mut items = Vec::new();
        for (
            index,
            RawItem {
                name,
                is_utf8,
                mut kind,
            },
        ) in raw.into_iter().enumerate()
        {
            // Decoding comes first: the second byte of a Big5 character may be a backslash.
            let decoded = if is_utf8 {
                String::from_utf8_lossy(&name)
            } else {
                encoding.decode_without_bom_handling(&name).0
            };
            let decoded = decoded.nfc().collect::<String>().replace('\\', "/");
            let parts: Vec<&str> = decoded
                .split('/')
                .filter(|part| !matches!(*part, "" | "."))
                .collect();
            if decoded.starts_with('/')
                || decoded.get(1..3) == Some(":/")
                || parts.contains(&"..")
                || decoded.contains('\0')
            {
                kind = Kind::Unusable(OUTSIDE.into());
            } else if parts.is_empty() || parts.iter().any(|part| skip(part)) {
                continue;
            } else if parts.len() > MAX_DEPTH
                || decoded.len() > MAX_NAME_BYTES
                || parts.iter().any(|part| part.len() > 255 * 3)
            {
                kind = Kind::Unusable(format!(
                    "is past the limit of {MAX_DEPTH} levels or {MAX_NAME_BYTES} bytes of name"
                ));
            } else if decoded.ends_with('/') {
                kind = Kind::Folder;
            }
            items.push(Item {
                path: parts.join("/"),
                kind,
                index,
            });
        }
        items.sort_by(|a, b| text::natural(&a.path, &b.path));
        let doubt = (!sure).then(|| {
            format!(
                "file names were read as {}, which is a guess; --encoding sets another",
                encoding.name()
            )
        });
        Self {
            store,
            items,
            encoding: encoding.name(),
            warnings: doubt.into_iter().collect(),
        }
    }

    /// The content of a file, counting what really comes out and not what an archive declares.
    /// The error reads on from the item's name.
    pub fn read(&mut self, item: &Item, limit: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut take = |content: &mut dyn Read| content.take(limit + 1).read_to_end(&mut bytes);
        let read = match &mut self.store {
            Store::Zip(archive)
                if archive
                    .by_index_data(item.index)
                    .is_ok_and(|entry| entry.size() > limit) =>
            {
                Ok(usize::MAX)
            }
            Store::Folder(paths) => {
                open_without_following(&paths[item.index]).and_then(|mut file| take(&mut file))
            }
            Store::Zip(archive) => archive
                .by_index(item.index)
                .map_err(Into::into)
                .and_then(|mut file| take(&mut file)),
        };
        match read {
            Ok(length) if length as u64 > limit => {
                bail!("is over the limit of {}", text::size(limit))
            }
            Ok(_) => Ok(bytes),
            Err(cause) => bail!("cannot be read ({cause})"),
        }
    }
}

fn open_without_following(path: &Path) -> std::io::Result<File> {
    File::options()
        .read(true)
        .custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK)
        .open(path)
}

/// Unpacks an archive of cases or a package into a private temporary folder. A link to another
/// of its files becomes a copy, and anything else that is unusable is an error.
pub fn unpack(path: &Path) -> Result<TempDir> {
    let mut bundle = Bundle::open(path, Names::default(), |name| {
        name != ".timelimit" && files::is_litter(name)
    })?;
    let folder = (tempfile::Builder::new()
        .prefix("judge-")
        .permissions(std::fs::Permissions::from_mode(0o700))
        .tempdir())
    .doing("make a temporary folder")?;
    let items = std::mem::take(&mut bundle.items);
    let by_path: HashMap<&str, &Item> = items
        .iter()
        .map(|item| (item.path.as_str(), item))
        .collect();
    let mut room = MAX_UNPACKED_BYTES;
    for item in items.iter().filter(|item| item.kind != Kind::Folder) {
        let fail = |cause: &dyn std::fmt::Display| {
            error!(
                "{} in {} {cause}; mend the archive, or unpack it yourself",
                text::head(&item.path, 200),
                path.display()
            )
        };
        let mut real = item;
        for _ in 0..8 {
            if real.kind == Kind::Unusable(LINK.into()) {
                let target = bundle
                    .read(real, MAX_NAME_BYTES as u64)
                    .map_err(|cause| fail(&cause))?;
                real = link_target(&real.path, &String::from_utf8_lossy(&target))
                    .and_then(|path| by_path.get(path.as_str()).copied())
                    .unwrap_or(real);
            }
        }
        match &real.kind {
            Kind::File => {}
            Kind::Folder => return Err(fail(&LINK)),
            Kind::Unusable(why) => return Err(fail(why)),
        }
        let bytes = bundle
            .read(real, room.min(MAX_FILE_BYTES))
            .map_err(|cause| fail(&cause))?;
        room -= bytes.len() as u64;
        files::write(&folder.path().join(&item.path), &bytes)?;
    }
    Ok(folder)
}

fn link_target(link: &str, target: &str) -> Option<String> {
    let mut parts: Vec<&str> = link.split('/').collect();
    for step in [".."]
        .into_iter()
        .chain(target.split('/'))
        .filter(|step| *step != ".")
    {
        match step {
            ".." => _ = parts.pop()?,
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}

/// A message about unpacked files, in terms of the archive that the user named.
pub fn without_unpacked(message: &str, unpacked: Option<&TempDir>, archive: &Path) -> String {
    unpacked.map_or(message.into(), |folder| {
        message.replace(
            &folder.path().display().to_string(),
            &archive.display().to_string(),
        )
    })
}

const LINK: &str = "is a link, and links are not followed";
const OUTSIDE: &str = "has a path that leads outside the archive";

impl Item {
    pub fn leads_outside(&self) -> bool {
        matches!(&self.kind, Kind::Unusable(why) if why == OUTSIDE)
    }
}

/// One choice for all names together, since a single name is too short to tell by.
fn choose_encoding(unflagged: &[&[u8]], names: Names) -> (&'static Encoding, bool) {
    let all = unflagged.join(&b'\n');
    match names.encoding {
        _ if std::str::from_utf8(&all).is_ok() => return (encoding_rs::UTF_8, true),
        Some(given) => return (given, true),
        None => {}
    }
    let recognised = |encoding: &'static Encoding| {
        let text = encoding
            .decode_without_bom_handling(&all[..all.len().min(64 * 1024)])
            .0;
        names
            .expected
            .iter()
            .filter(|word| !word.is_ascii() && text.contains(word.as_str()))
            .count()
    };
    match (recognised(BIG5), recognised(GBK)) {
        (1.., 0) => (BIG5, true),
        (0, 1..) => (GBK, true),
        _ => text::guess(&all),
    }
}
