//! The judge's end of a sandbox.

use super::wire::{self, Reply};
use super::{Outcome, Request, Setup, keeper, platform, scratch};
use crate::cancel::Cancel;
use crate::error::{Error, IoContext, Result, error};
use crate::model::{MIB, Protection};
use rustix::event::Timespec;
use std::fs::{self, File};
use std::io::{self, Read};
use std::net::Shutdown;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::{fs::PermissionsExt, net::UnixStream, process::CommandExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

/// How often a wait for a program looks whether it has been cancelled.
const CANCEL_TICK: Timespec = Timespec {
    tv_sec: 0,
    tv_nsec: 100_000_000,
};

pub struct Sandbox {
    socket: UnixStream,
    keeper: Child,
    scratch: PathBuf,
    scratch_inside: PathBuf,
    /// Keeps a scratch folder in another mount namespace within reach.
    scratch_handle: Vec<OwnedFd>,
    on_shared_disk: bool,
    confined: bool,
}

pub struct Finished {
    pub outcome: Outcome,
    pub stdout: File,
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

impl Sandbox {
    pub fn start(setup: &Setup) -> Result<Self> {
        let (socket, theirs) = UnixStream::pair().doing("start a helper process")?;
        let keeper =
            Command::new(platform::own_executable().doing("find the judge's own program")?)
                .arg0("judge")
                .arg(keeper::ARGUMENT)
                .arg(std::env::temp_dir())
                .env_clear()
                .stdin(OwnedFd::from(theirs))
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .doing("start a helper process")?;
        let on_shared_disk = !setup.protection.namespaces;
        let mut sandbox = Self {
            socket,
            keeper,
            scratch: PathBuf::new(),
            scratch_inside: PathBuf::new(),
            scratch_handle: Vec::new(),
            on_shared_disk,
            confined: setup.protection.confined,
        };
        wire::send(&sandbox.socket, setup, &[]).map_err(lost)?;
        let (reply, handle): (Reply<PathBuf>, _) = wire::receive(&sandbox.socket).map_err(lost)?;
        sandbox.scratch = reply.map_err(|cause| error!("the sandbox cannot start: {cause}"))?;
        (sandbox.scratch_inside, sandbox.scratch_handle) = (sandbox.scratch.clone(), handle);
        if let (Some(handle), false) = (sandbox.scratch_handle.first(), on_shared_disk) {
            sandbox.scratch = format!("/proc/self/fd/{}/.", handle.as_raw_fd()).into();
        }
        Ok(sandbox)
    }

    /// The program's working folder, as the judge reaches it.
    pub fn scratch(&self) -> &Path {
        &self.scratch
    }

    /// The same folder, as the program names it.
    pub fn scratch_inside(&self) -> &Path {
        &self.scratch_inside
    }

    /// Puts a file in the scratch folder.
    pub fn put(&self, name: &str, content: &[u8]) -> Result<()> {
        self.make_room_for(name)?;
        fs::write(self.scratch.join(name), content).doing(&format!("copy {name} into the sandbox"))
    }

    pub fn make_room_for(&self, name: &str) -> Result<()> {
        let folder = name
            .rsplit_once('/')
            .map(|(folder, _)| self.scratch.join(folder));
        folder
            .map_or(Ok(()), fs::create_dir_all)
            .doing(&format!("make a folder for {name} in the sandbox"))
    }

    /// A copy of the first `most` bytes of a regular file that the program left.
    pub fn take(&self, name: &str, most: u64) -> Result<Option<File>> {
        let path = self.scratch.join(name);
        if !path.symlink_metadata().is_ok_and(|file| file.is_file()) {
            return Ok(None);
        }
        let mut copy = anonymous_file()?;
        let opened = fs::set_permissions(&path, fs::Permissions::from_mode(0o600))
            .and_then(|()| File::open(&path));
        opened
            .and_then(|file| io::copy(&mut file.take(most), &mut copy))
            .doing(&format!("read {name} from the sandbox"))?;
        Ok(Some(copy))
    }

    pub fn clear_scratch(&self) -> Result<()> {
        // Only an unconfined program can change the mode of the scratch folder itself.
        if !self.confined {
            scratch::unlock(&self.scratch).at("empty", &self.scratch)?;
        }
        scratch::clear(&self.scratch).at("empty", &self.scratch)
    }

    /// Whether the disk under the scratch folder is so full that a failure may be its fault.
    pub fn disk_is_full(&self) -> bool {
        self.on_shared_disk
            && rustix::fs::statvfs(&self.scratch)
                .is_ok_and(|disk| disk.f_bavail.saturating_mul(disk.f_frsize) < 4 * MIB)
    }

    /// Runs a program to its end, or fails soon after `cancel` is set. After an error this sandbox
    /// must be dropped, which ends the program.
    pub fn run(&self, request: &Request, stdin: &File, cancel: &Cancel) -> Result<Finished> {
        cancel.check()?;
        let (stdout, stderr) = (anonymous_file()?, anonymous_file()?);
        wire::send(
            &self.socket,
            request,
            &[stdin.as_fd(), stdout.as_fd(), stderr.as_fd()],
        )
        .map_err(lost)?;
        while !wire::wait(&self.socket, Some(&CANCEL_TICK)).map_err(lost)? {
            cancel.check()?;
        }
        let (reply, _): (Reply<Outcome>, _) = wire::read(&self.socket).map_err(lost)?;
        let program = request.argv.first().map_or("", String::as_str);
        let outcome = reply.map_err(|cause| {
            error!("cannot start {program}: {cause}; `judge doctor` tests each language")
        })?;
        Ok(Finished {
            outcome,
            stdout,
            stderr,
        })
    }

    /// Lets the helper begin to end, so that several can do so at once.
    pub fn hang_up(&self) {
        let _ = self.socket.shutdown(Shutdown::Both);
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        self.hang_up();
        let _ = self.keeper.wait();
    }
}

fn lost(cause: io::Error) -> Error {
    error!("the judge's helper process ended unexpectedly ({cause}); run again")
}
