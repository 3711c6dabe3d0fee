//! Bounded reads, atomic writes and folder walks.

use crate::error::{IoContext, Result, bail};
use crate::text;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const MAX_DEPTH: usize = 32;
const MAX_ENTRIES: usize = 500_000;

/// Reads a regular file of at most `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let metadata = fs::metadata(path).at("read", path)?;
    if !metadata.is_file() {
        bail!(
            "{} is not a regular file; name a file instead",
            path.display()
        );
    }
    if metadata.len() > limit {
        let (size, limit) = (text::size(metadata.len()), text::size(limit));
        bail!(
            "{} is {size}, over the limit of {limit}; check that it is the right file",
            path.display()
        );
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    File::open(path)
        .and_then(|file| file.take(limit).read_to_end(&mut bytes))
        .at("read", path)?;
    Ok(bytes)
}

/// Replaces `path` in one step, so that a reader or a crash sees the old file or the new one.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |out| out.write_all(bytes))
}

pub fn write_json(path: &Path, value: &impl serde::Serialize) -> Result<()> {
    write_with(path, |out| Ok(serde_json::to_writer(out, value)?))
}

pub fn write_with(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    // A device such as /dev/null must be written to, not replaced.
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return File::create(path)
            .and_then(|mut file| fill(&mut file))
            .at("write", path);
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    draft(&target, fill)?.persist(&target).at("write", path)?;
    Ok(())
}

/// Creates every file, or none if any of them exists. Each appears whole.
pub fn create_all(files: &[(&PathBuf, &[u8])]) -> Result<bool> {
    let drafts = files
        .iter()
        .map(|(path, bytes)| draft(path, |out| out.write_all(bytes)))
        .collect::<Result<Vec<_>>>()?;
    for (index, (draft, (path, _))) in drafts.into_iter().zip(files).enumerate() {
        if let Err(failure) = draft.persist_noclobber(path) {
            files[..index]
                .iter()
                .for_each(|(made, _)| _ = fs::remove_file(made));
            return if failure.error.kind() == io::ErrorKind::AlreadyExists {
                Ok(false)
            } else {
                Err(failure).at("create", path)
            };
        }
    }
    Ok(true)
}

/// Refuses a name that could not be one visible file or folder on every system.
pub fn check_name(what: &str, name: &str) -> Result<()> {
    if text::file_name(name) != name || is_litter(name) {
        bail!("`{name}` cannot be the name of a {what}; use up to 40 letters, digits, `-` and `_`");
    }
    Ok(())
}

/// The start of the name of a file that is still being written.
pub const DRAFT_PREFIX: &str = ".judge-draft-";

fn draft(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<tempfile::NamedTempFile> {
    let folder = parent(path);
    fs::create_dir_all(folder).at("create", folder)?;
    let mode =
        fs::metadata(path).map_or(fs::Permissions::from_mode(0o666), |old| old.permissions());
    let mut file = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .permissions(mode)
        .tempfile_in(folder)
        .at("write", path)?;
    let mut out = BufWriter::new(file.as_file_mut());
    fill(&mut out)
        .and_then(|()| out.flush())
        .at("write", path)?;
    drop(out);
    Ok(file)
}

/// The real, absolute form of a path whose end may not exist yet.
pub fn resolve(path: &Path) -> Result<PathBuf> {
    let absolute = std::path::absolute(path).at("find", path)?;
    let real = |known: &Path| {
        Some(
            known
                .canonicalize()
                .ok()?
                .join(absolute.strip_prefix(known).ok()?)
                .components()
                .collect(),
        )
    };
    Ok(absolute
        .ancestors()
        .find_map(real)
        .unwrap_or(absolute.clone()))
}

pub fn parent(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

pub fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or(path.as_os_str())
        .to_string_lossy()
        .into_owned()
}

/// What systems and editors leave beside people's files.
pub fn is_litter(name: &str) -> bool {
    const NAMES: &[&str] = &["__macosx", "thumbs.db", "desktop.ini", "__pycache__"];
    name.starts_with('.')
        || (name.starts_with('#') && name.ends_with('#'))
        || name.starts_with("~$")
        || name.ends_with('~')
        || name.ends_with(":Zone.Identifier")
        || NAMES.iter().any(|litter| name.eq_ignore_ascii_case(litter))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Links {
    Follow,
    /// A link is listed, but is never entered.
    List,
}

pub struct Found {
    pub path: PathBuf,
    /// The path below the root of the walk.
    pub relative: PathBuf,
    pub is_file: bool,
}

impl Found {
    pub fn name(&self) -> String {
        self.relative.to_string_lossy().into_owned()
    }
}

/// Everything but folders below `root`, in a fixed order, without the names that `skip` rejects.
pub fn walk(root: &Path, links: Links, skip: impl Fn(&str) -> bool) -> Result<Vec<Found>> {
    let entries = WalkDir::new(root)
        .follow_links(links == Links::Follow)
        .min_depth(1)
        .into_iter();
    let mut found = Vec::new();
    for entry in entries.filter_entry(|entry| !skip(&entry.file_name().to_string_lossy())) {
        let entry = match entry {
            Ok(entry) => entry,
            Err(cause) => {
                let path = cause.path().unwrap_or(root).to_owned();
                if path != root && skip(&name_of(&path)) {
                    continue;
                }
                let cause = cause
                    .into_io_error()
                    .unwrap_or_else(|| io::Error::other("its links form a loop"));
                return Err(cause).at("read", &path);
            }
        };
        if entry.depth() > MAX_DEPTH || found.len() >= MAX_ENTRIES {
            bail!(
                "{} is past the limit of {MAX_DEPTH} levels or {MAX_ENTRIES} files; check that it is the right folder",
                root.display()
            );
        }
        if !entry.file_type().is_dir() {
            let is_file = entry.file_type().is_file();
            let path = entry.into_path();
            let relative = path.strip_prefix(root).unwrap_or(&path).to_owned();
            found.push(Found {
                path,
                relative,
                is_file,
            });
        }
    }
    found.sort_by(|a, b| a.relative.as_os_str().cmp(b.relative.as_os_str()));
    Ok(found)
}

/// What `folder` itself holds, in natural order and without litter. A missing folder is empty.
pub fn children(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let entries = fs::read_dir(folder).at("read", folder)?;
    let mut paths = entries
        .map(|entry| Ok(entry?.path()))
        .collect::<io::Result<Vec<_>>>()
        .at("read", folder)?;
    paths.retain(|path| !is_litter(&name_of(path)));
    paths.sort_by(|a, b| text::natural(&name_of(a), &name_of(b)));
    Ok(paths)
}
