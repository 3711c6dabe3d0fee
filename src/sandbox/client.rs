//! The judge's end of a sandbox.

use super::types::{Outcome, Request, Setup, Stop};
use super::wire::{self, Reply};
use super::{keeper, platform, scratch};
use crate::cancel::Cancel;
use crate::error::{Error, IoContext, Result, bail, error};
use crate::model::{MIB, Protection};
use rustix::event::Timespec;
use std::fs::{self, File};
use std::io::{self, Read};
use std::net::Shutdown;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::{fs::PermissionsExt, net::UnixStream, process::CommandExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use walkdir::WalkDir;

/// How often a wait for a program looks whether it has been cancelled.
pub(super) const CANCEL_TICK: Timespec = Timespec {
    tv_sec: 0,
    tv_nsec: 100_000_000,
};

/// A disk with less room than this counts as full.
const MIN_FREE_BYTES: u64 = 4 * MIB;

/// A keeper, its helper and their scratch folder, which serve one run at a time. Dropping it ends
/// them, and any program that is running.
pub struct Sandbox {
    socket: UnixStream,
    keeper: Child,
    protection: Protection,
    scratch: Scratch,
}

/// The ways to a scratch folder.
#[derive(Default)]
struct Scratch {
    /// As the judge reaches it.
    outside: PathBuf,
    /// As the program names it.
    inside: PathBuf,
    /// Keeps a folder in another mount namespace within reach.
    _handle: Option<OwnedFd>,
}

/// A run that has ended, with what it printed.
pub struct Finished {
    pub outcome: Outcome,
    pub stdout: File,
    pub stdout_bytes: u64,
    pub stderr: File,
}

/// The strongest protection that really starts here, with its first sandbox, or why none does.
pub fn best_protection(setup: impl Fn(Protection) -> Setup) -> Result<(Protection, Sandbox)> {
    let mut failure = error!("no sandbox is known for this system");
    for protection in platform::candidates().map_err(Error)? {
        match Sandbox::start(&setup(protection.clone())) {
            Ok(sandbox) => return Ok((protection, sandbox)),
            Err(cause) => failure = cause,
        }
    }
    Err(failure)
}

/// A file with no name. Streams are files, not pipes, so nothing can block or be cut short.
pub fn anonymous_file() -> Result<File> {
    platform::anonymous_file().doing("make a temporary file")
}

pub fn is_disk_full(folder: &Path) -> bool {
    rustix::fs::statvfs(folder).is_ok_and(|disk| {
        // Some file systems keep no count of files.
        let has_no_room_for_a_file = disk.f_files > 0 && disk.f_favail == 0;
        has_no_room_for_a_file || disk.f_bavail.saturating_mul(disk.f_frsize) < MIN_FREE_BYTES
    })
}

impl Sandbox {
    pub fn start(setup: &Setup) -> Result<Self> {
        let (socket, theirs) = UnixStream::pair().doing("start a helper process")?;
        // Made before the set-up is sent, so that a failure drops it and so reaps the keeper.
        let mut sandbox = Self {
            socket,
            keeper: start_keeper(theirs)?,
            protection: setup.protection.clone(),
            scratch: Scratch::default(),
        };
        sandbox.scratch = sandbox.set_up(setup)?;
        Ok(sandbox)
    }

    fn set_up(&self, setup: &Setup) -> Result<Scratch> {
        wire::send(&self.socket, setup, &[]).map_err(helper_died)?;
        let mut reply = wire::receive::<Reply<PathBuf>>(&self.socket).map_err(helper_died)?;
        let inside = reply
            .message
            .map_err(|cause| error!("the sandbox cannot start: {cause}"))?;
        let handle = reply.fds.pop();
        let outside = match &handle {
            Some(handle) if setup.protection.namespaces => {
                format!("/proc/self/fd/{}/.", handle.as_raw_fd()).into()
            }
            _ => inside.clone(),
        };
        Ok(Scratch {
            outside,
            inside,
            _handle: handle,
        })
    }

    /// The program's working folder, as the judge reaches it.
    pub fn scratch(&self) -> &Path {
        &self.scratch.outside
    }

    /// The same folder, as the program names it.
    pub fn scratch_inside(&self) -> &Path {
        &self.scratch.inside
    }

    /// Puts a file in the scratch folder.
    pub fn put(&self, name: &str, content: &[u8]) -> Result<()> {
        self.make_room_for(name)?;
        fs::write(self.scratch().join(name), content)
            .doing(&format!("copy {name} into the sandbox"))
    }

    /// Makes the folders that a file called `name` needs.
    pub fn make_room_for(&self, name: &str) -> Result<()> {
        let Some((folder, _)) = name.rsplit_once('/') else {
            return Ok(());
        };
        fs::create_dir_all(self.scratch().join(folder))
            .doing(&format!("make a folder for {name} in the sandbox"))
    }

    /// A copy of the first `most` bytes of a regular file that the program left.
    pub fn take(&self, name: &str, most: u64) -> Result<Option<File>> {
        let path = self.scratch().join(name);
        // A link in place of one of its folders could lead anywhere.
        let mut folders = name.match_indices('/').map(|(end, _)| &name[..end]);
        if folders.any(|folder| self.scratch().join(folder).is_symlink())
            || !path.symlink_metadata().is_ok_and(|file| file.is_file())
        {
            return Ok(None);
        }
        let mut copy = anonymous_file()?;
        copy_start(&path, most, &mut copy).doing(&format!("read {name} from the sandbox"))?;
        Ok(Some(copy))
    }

    /// Removes whatever the last run left.
    pub fn clear_scratch(&self) -> Result<()> {
        let folder = self.scratch();
        // Only an unconfined program can change the mode of the scratch folder itself.
        if !self.protection.confined {
            scratch::unlock(folder).at("empty", folder)?;
        }
        scratch::clear(folder).at("empty", folder)
    }

    /// Whether the disk under the scratch folder is so full that a failure may be its fault.
    pub fn disk_is_full(&self) -> bool {
        // With namespaces the folder is a mount of its own, which only the program can fill.
        !self.protection.namespaces && is_disk_full(self.scratch())
    }

    /// The size of the largest file in the scratch folder, if it holds any.
    pub fn largest_file(&self) -> Option<u64> {
        let entries = WalkDir::new(self.scratch()).into_iter().flatten();
        let files = entries.filter(|entry| entry.file_type().is_file());
        files
            .filter_map(|file| Some(file.metadata().ok()?.len()))
            .max()
    }

    /// Runs a program to its end, or fails soon after `cancel` is set. After an error this sandbox
    /// must be dropped, which ends the program.
    pub fn run(&self, request: &Request, stdin: &File, cancel: &Cancel) -> Result<Finished> {
        cancel.check()?;
        let (stdout, stderr) = (anonymous_file()?, anonymous_file()?);
        self.begin(request, &[stdin.as_fd(), stdout.as_fd(), stderr.as_fd()])?;
        while !wire::wait(&self.socket, Some(&CANCEL_TICK)).map_err(helper_died)? {
            cancel.check()?;
        }
        Ok(Finished {
            outcome: self.outcome(request)?,
            stdout_bytes: stdout.metadata().doing("measure a program's output")?.len(),
            stdout,
            stderr,
        })
    }

    pub(super) fn begin(&self, request: &Request, streams: &[BorrowedFd]) -> Result<()> {
        wire::send(&self.socket, request, streams).map_err(helper_died)
    }

    /// Reads the helper's answer, once there is one.
    pub(super) fn outcome(&self, request: &Request) -> Result<Outcome> {
        let reply: Reply<Outcome> = wire::read(&self.socket).map_err(helper_died)?.message;
        let program = request.argv.first().map_or("", String::as_str);
        let outcome = reply.map_err(|cause| {
            error!("cannot start {program}: {cause}; `judge doctor` tests each language")
        })?;
        if outcome.stop == Some(Stop::Starved) {
            bail!(
                "the machine is so busy that the program hardly ran; run again when it is quieter"
            );
        }
        Ok(outcome)
    }

    /// Lets the helper begin to end, so that several can do so at once.
    pub fn hang_up(&self) {
        let _ = self.socket.shutdown(Shutdown::Both);
    }
}

/// Is readable once a run has ended.
impl AsFd for Sandbox {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        self.hang_up();
        let _ = self.keeper.wait();
    }
}

/// Starts this same program as a keeper, with `socket` as its stdin.
fn start_keeper(socket: UnixStream) -> Result<Child> {
    let program = platform::own_executable().doing("find the judge's own program")?;
    Command::new(program)
        .arg0("judge")
        .arg(keeper::ARGUMENT)
        .arg(std::env::temp_dir())
        .env_clear()
        .stdin(OwnedFd::from(socket))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .doing("start a helper process")
}

/// Copies up to `most` bytes of a file, whatever mode the program gave it.
fn copy_start(path: &Path, most: u64, copy: &mut File) -> io::Result<()> {
    fs::set_permissions(path, fs::Permissions::from_mode(0o600))?;
    io::copy(&mut File::open(path)?.take(most), copy)?;
    Ok(())
}

fn helper_died(cause: io::Error) -> Error {
    error!("the judge's helper process ended unexpectedly ({cause}); run again")
}
