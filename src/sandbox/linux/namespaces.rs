//! User, PID and mount namespaces, made once for each helper.

use super::system;
use crate::sandbox::scratch::MAX_FILES;
use crate::sandbox::types::Setup;
use crate::sandbox::wire::{Reply, Step};
use rustix::mount::{
    MountFlags, MountPropagationFlags, UnmountFlags, mount, mount_change, unmount,
};
use rustix::process::{getegid, geteuid};
use rustix::thread::{UnshareFlags, unshare_unsafe};
use std::ffi::CString;
use std::fs;
use std::path::{Path, PathBuf};

/// Nothing on such a mount can be executed, or is a device.
const INERT: MountFlags = MountFlags::NOSUID
    .union(MountFlags::NODEV)
    .union(MountFlags::NOEXEC);

/// What the keeper sets up before it forks the helper, which then is PID 1.
pub struct Surroundings {
    /// None without namespaces.
    mounted_scratch: Option<PathBuf>,
}

impl Surroundings {
    pub fn enter(setup: &Setup, scratch: &Path) -> Reply<Self> {
        system::adopt_orphans()?;
        if !setup.protection.namespaces {
            return Ok(Self {
                mounted_scratch: None,
            });
        }
        enter_namespaces()?;
        for folder in &setup.hidden {
            if folder.is_dir() && !scratch.starts_with(folder) {
                cover(folder)?;
            }
        }
        mount_scratch(scratch, setup.scratch_bytes)?;
        Ok(Self {
            mounted_scratch: Some(scratch.to_owned()),
        })
    }
}

impl Drop for Surroundings {
    fn drop(&mut self) {
        if let Some(scratch) = &self.mounted_scratch {
            let _ = unmount(scratch, UnmountFlags::DETACH);
        }
    }
}

/// The user and group keep their ids inside.
fn enter_namespaces() -> Reply<()> {
    let (user, group) = (geteuid().as_raw(), getegid().as_raw());
    let namespaces = UnshareFlags::NEWUSER | UnshareFlags::NEWPID | UnshareFlags::NEWNS;
    // SAFETY: the hazard of unshare is a split descriptor table, which is not asked for.
    unsafe { unshare_unsafe(namespaces) }.step("unshare")?;
    fs::write("/proc/self/setgroups", "deny").step("write setgroups")?;
    fs::write("/proc/self/uid_map", format!("{user} {user} 1")).step("write uid_map")?;
    fs::write("/proc/self/gid_map", format!("{group} {group} 1")).step("write gid_map")?;
    let private = MountPropagationFlags::PRIVATE | MountPropagationFlags::REC;
    mount_change("/", private).step("make mounts private")
}

/// Puts an empty folder over `folder`.
fn cover(folder: &Path) -> Reply<()> {
    let flags = INERT | MountFlags::RDONLY;
    mount("tmpfs", folder, "tmpfs", flags, None).step("cover a private folder")
}

fn mount_scratch(scratch: &Path, bytes: u64) -> Reply<()> {
    let options = format!("size={bytes},nr_inodes={MAX_FILES},mode=700");
    let options = CString::new(options).step("mount the scratch folder")?;
    mount("tmpfs", scratch, "tmpfs", INERT, &*options).step("mount the scratch folder")
}

/// Mounts a /proc that shows the PID namespace of the caller.
pub fn mount_proc() -> Reply<()> {
    mount("proc", "/proc", "proc", INERT, None).step("mount /proc")
}
