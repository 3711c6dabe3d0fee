//! One walk over the scratch folder, to see whether it is within its caps.
//!
//! Each folder is opened from its parent's descriptor, so the length of a path does not matter.

use crate::sandbox::types::Setup;
use rustix::fs::{
    Access, AtFlags, CWD, Dir, FileType, Mode, OFlags, Stat, accessat, chmodat, fchmod, openat,
    stat, statat,
};
use rustix::io::{Errno, Result};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::ffi::{CStr, CString};
use std::os::fd::BorrowedFd;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::rc::Rc;

/// Files and folders in scratch, together.
pub const MAX_FILES: usize = 4096;

/// The unit of `st_blocks`, on every file system.
const BLOCK_BYTES: u64 = 512;

/// What a walk found. It is exact only if the program was paused meanwhile.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Reading {
    Within,
    Over,
    /// A folder that may hold something is closed to the process that walked.
    Locked,
    /// What was seen is within the caps, but something was moved or removed before it was seen.
    Disturbed,
}

/// What a walk does about a folder whose mode keeps it out.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Locks {
    Respect,
    /// Changes the mode, and puts it back. The program must be paused, or it would notice.
    Lift,
}

/// Measures one scratch folder against the caps of its sandbox.
#[derive(Clone, Copy)]
pub struct Meter<'a> {
    pub scratch: &'a Path,
    pub setup: &'a Setup,
}

impl Meter<'_> {
    /// Counts the folder, with the deleted files that the process `program` holds open.
    pub fn read(self, program: i32, locks: Locks) -> Result<Reading> {
        let top = CString::new(self.scratch.as_os_str().as_bytes()).or(Err(Errno::INVAL))?;
        let mut walk = Walk {
            meter: self,
            locks,
            pending: vec![Pending {
                parent: None,
                name: top,
            }],
            inodes: HashSet::new(),
            files: 0,
            bytes: 0,
        };
        walk.count_deleted_files(program);
        walk.finish()
    }
}

/// A walk that is under way, and what it has counted so far.
struct Walk<'a> {
    meter: Meter<'a>,
    locks: Locks,
    pending: Vec<Pending>,
    /// Those already in `bytes`. Links, renames and copied descriptors show one file twice.
    inodes: HashSet<u64>,
    files: usize,
    bytes: u64,
}

/// A folder that has been seen but not yet entered.
struct Pending {
    /// Stays open only until its last subfolder is entered. The scratch folder itself has none.
    parent: Option<Rc<OpenFolder>>,
    name: CString,
}

impl Walk<'_> {
    fn finish(mut self) -> Result<Reading> {
        let mut reading = Reading::Within;
        while let Some(next) = self.pending.pop() {
            match self.visit(next) {
                Ok(()) => {}
                Err(Errno::ACCESS) => return Ok(Reading::Locked),
                Err(Errno::NOENT | Errno::NOTDIR | Errno::LOOP | Errno::STALE) => {
                    reading = Reading::Disturbed;
                }
                Err(cause) => return Err(cause),
            }
            if self.is_over() {
                return Ok(Reading::Over);
            }
        }
        Ok(reading)
    }

    fn is_over(&self) -> bool {
        self.bytes > self.meter.setup.scratch_bytes || self.files > MAX_FILES
    }

    /// Counts the entries of one folder, and queues its subfolders. An entry that cannot be
    /// examined is an error, but only once the rest are counted.
    fn visit(&mut self, next: Pending) -> Result<()> {
        let parent = match &next.parent {
            Some(parent) => parent.entries.fd()?,
            None => CWD,
        };
        let Some(mut folder) = self.enter(parent, &next.name)? else {
            return Ok(());
        };
        let names = folder.names()?;
        let folder = Rc::new(folder);
        let mut result = Ok(());
        for name in names {
            self.files += 1;
            match statat(folder.entries.fd()?, &name, AtFlags::SYMLINK_NOFOLLOW) {
                Ok(entry) => {
                    self.count_bytes(&entry);
                    if is_folder(&entry) {
                        let parent = Some(Rc::clone(&folder));
                        self.pending.push(Pending { parent, name });
                    }
                }
                Err(cause) => result = Err(cause),
            }
        }
        result
    }

    /// Opens a folder, unless its mode shows that it is empty.
    fn enter(&self, parent: BorrowedFd, name: &CStr) -> Result<Option<OpenFolder>> {
        let needed = Access::READ_OK | Access::EXEC_OK;
        if accessat(parent, name, needed, AtFlags::empty()) != Err(Errno::ACCESS) {
            return OpenFolder::open(parent, name).map(Some);
        }
        let entry = statat(parent, name, AtFlags::SYMLINK_NOFOLLOW)?;
        if !is_folder(&entry) {
            return Err(Errno::NOTDIR);
        }
        // A confined program cannot change a mode, so what it cannot fill now it never could.
        let mode = Mode::from_raw_mode(entry.st_mode);
        if self.meter.setup.protection.confined && !mode.contains(Mode::WUSR | Mode::XUSR) {
            return Ok(None);
        }
        match self.locks {
            Locks::Respect => Err(Errno::ACCESS),
            Locks::Lift => OpenFolder::open_locked(parent, name, mode).map(Some),
        }
    }

    fn count_deleted_files(&mut self, program: i32) {
        let Ok(scratch) = stat(self.meter.scratch) else {
            return;
        };
        let Ok(descriptors) = std::fs::read_dir(format!("/proc/{program}/fd")) else {
            return;
        };
        for descriptor in descriptors.flatten() {
            if let Ok(file) = stat(descriptor.path())
                && file.st_nlink == 0
                && file.st_dev == scratch.st_dev
            {
                self.count_bytes(&file);
            }
        }
    }

    fn count_bytes(&mut self, file: &Stat) {
        if self.inodes.insert(file.st_ino) {
            self.bytes += file.st_blocks as u64 * BLOCK_BYTES;
        }
    }
}

fn is_folder(entry: &Stat) -> bool {
    FileType::from_raw_mode(entry.st_mode) == FileType::Directory
}

/// An open folder.
struct OpenFolder {
    entries: Dir,
    /// The mode to put back on closing, if it was changed.
    locked_mode: Option<Mode>,
}

impl OpenFolder {
    fn open(parent: BorrowedFd, name: &CStr) -> Result<Self> {
        let flags = OFlags::RDONLY | OFlags::DIRECTORY | OFlags::NOFOLLOW | OFlags::CLOEXEC;
        Ok(Self {
            entries: Dir::new(openat(parent, name, flags, Mode::empty())?)?,
            locked_mode: None,
        })
    }

    fn open_locked(parent: BorrowedFd, name: &CStr, mode: Mode) -> Result<Self> {
        let unlocked = mode | Mode::RUSR | Mode::XUSR;
        chmodat(parent, name, unlocked, AtFlags::empty())?;
        let mut opened = Self::open(parent, name);
        match &mut opened {
            Ok(folder) => folder.locked_mode = Some(mode),
            Err(_) => chmodat(parent, name, mode, AtFlags::empty())?,
        }
        opened
    }

    /// The names of the entries, or enough of them to be past the cap.
    fn names(&mut self) -> Result<Vec<CString>> {
        let mut names = Vec::new();
        while names.len() <= MAX_FILES
            && let Some(entry) = self.entries.read()
        {
            let name = entry?.file_name().to_owned();
            if !matches!(name.to_bytes(), b"." | b"..") {
                names.push(name);
            }
        }
        Ok(names)
    }
}

impl Drop for OpenFolder {
    fn drop(&mut self) {
        if let Some(mode) = self.locked_mode
            && let Ok(descriptor) = self.entries.fd()
        {
            let _ = fchmod(descriptor, mode);
        }
    }
}
