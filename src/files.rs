//! Bounded reads, atomic writes and folder walks.

mod place;

pub use place::{Place, resolve};

use crate::error::{IoContext, Result, bail};
use crate::text;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

// The limits of a walk.
const MAX_DEPTH: usize = 32;
const MAX_ENTRIES: usize = 500_000;

/// The start of the name of a file that is still being written.
pub const DRAFT_PREFIX: &str = ".judge-draft-";
/// The permissions of a new file, before the umask.
const NEW_FILE_MODE: u32 = 0o666;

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
        bail!(
            "{} is {}, over the limit of {}; check that it is the right file",
            path.display(),
            text::size(metadata.len()),
            text::size(limit)
        );
    }
    // The spare byte lets the read find the end of the file without growing the buffer.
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

/// Like [`write()`], for a value as compact JSON.
pub fn write_json(path: &Path, value: &impl serde::Serialize) -> Result<()> {
    write_with(path, |out| Ok(serde_json::to_writer(out, value)?))
}

/// Like [`write()`], for content that `fill` produces bit by bit.
pub fn write_with(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    // A device such as /dev/null must be written to, not replaced.
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return File::create(path)
            .and_then(|mut file| fill(&mut file))
            .at("write", path);
    }
    // A link stays, and the file that it leads to is replaced.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    draft(&target, fill)?.persist(&target).at("write", path)?;
    Ok(())
}

/// Like [`write()`], for what cannot be made again: it is on the disk before the old file goes.
pub fn write_durably(path: &Path, bytes: &[u8]) -> Result<()> {
    let target = resolve(path)?;
    let draft = draft(&target, |out| out.write_all(bytes))?;
    draft.as_file().sync_all().at("write", path)?;
    draft.persist(&target).at("write", path)?;
    Ok(())
}

/// Creates every file and returns true, or creates none if any of them exists. Each appears whole.
pub fn create_all(files: &[(&PathBuf, &[u8])]) -> Result<bool> {
    let mut drafts = Vec::new();
    for (path, bytes) in files {
        drafts.push((path, draft(path, |out| out.write_all(bytes))?));
    }
    let mut created = Vec::new();
    for (path, draft) in drafts {
        if let Err(failure) = draft.persist_noclobber(path) {
            for path in created {
                let _ = fs::remove_file(path);
            }
            if failure.error.kind() == io::ErrorKind::AlreadyExists {
                return Ok(false);
            }
            return Err(failure).at("create", path);
        }
        created.push(path);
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

/// A filled temporary file beside `path`, which takes the permissions of any file there.
fn draft(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<tempfile::NamedTempFile> {
    let folder = parent(path);
    fs::create_dir_all(folder).at("create", folder)?;
    let permissions = match fs::metadata(path) {
        Ok(old) => old.permissions(),
        Err(_) => fs::Permissions::from_mode(NEW_FILE_MODE),
    };
    let mut file = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .permissions(permissions)
        .tempfile_in(folder)
        .at("write", path)?;
    let mut out = BufWriter::new(file.as_file_mut());
    fill(&mut out)
        .and_then(|()| out.flush())
        .at("write", path)?;
    drop(out);
    Ok(file)
}

/// The folder that holds `path`, which is `.` for a bare name.
pub fn parent(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// The last part of `path`, or all of it if that is not a name.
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

/// What a walk does with symbolic links.
#[derive(Clone, Copy, PartialEq)]
pub enum Links {
    Follow,
    /// A link is listed, but is never entered.
    List,
}

/// An entry that [`walk`] came upon.
pub struct Found {
    pub path: PathBuf,
    /// The path below the root of the walk.
    pub relative: PathBuf,
    /// False for a link that is only listed, a pipe or a device.
    pub is_file: bool,
}

impl Found {
    fn new(entry: DirEntry, root: &Path) -> Self {
        let is_file = entry.file_type().is_file();
        let path = entry.into_path();
        Self {
            relative: path.strip_prefix(root).unwrap_or(&path).to_owned(),
            path,
            is_file,
        }
    }

    /// The relative path, as text.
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
                // A broken link fails before the filter sees its name.
                if path != root && skip(&name_of(&path)) {
                    continue;
                }
                return Err(io_cause(cause)).at("read", &path);
            }
        };
        if entry.depth() > MAX_DEPTH || found.len() >= MAX_ENTRIES {
            bail!(
                "{} is past the limit of {MAX_DEPTH} levels or {MAX_ENTRIES} files; \
                 check that it is the right folder",
                root.display()
            );
        }
        if !entry.file_type().is_dir() {
            found.push(Found::new(entry, root));
        }
    }
    found.sort_by(|a, b| a.relative.as_os_str().cmp(b.relative.as_os_str()));
    Ok(found)
}

/// A loop is the one failure of a walk that does not come from the system.
fn io_cause(failure: walkdir::Error) -> io::Error {
    failure
        .into_io_error()
        .unwrap_or_else(|| io::Error::other("its links form a loop"))
}

/// What `folder` itself holds, in natural order and without litter. A missing folder is empty.
pub fn children(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).at("read", folder)? {
        let path = entry.at("read", folder)?.path();
        if !is_litter(&name_of(&path)) {
            paths.push(path);
        }
    }
    paths.sort_by(|a, b| text::natural(&name_of(a), &name_of(b)));
    Ok(paths)
}
