//! User, PID and mount namespaces, made once for each helper.

use crate::sandbox::wire::{Reply, Step};
use crate::sandbox::{Setup, scratch};
use rustix::mount::{
    MountFlags, MountPropagationFlags, UnmountFlags, mount, mount_change, unmount,
};
use rustix::process::{getegid, geteuid};
use rustix::thread::{UnshareFlags, unshare_unsafe};
use std::ffi::CString;
use std::fs;
use std::path::{Path, PathBuf};

const INERT: MountFlags = MountFlags::NOSUID
    .union(MountFlags::NODEV)
    .union(MountFlags::NOEXEC);

/// What the keeper sets up before it forks the helper, which then is PID 1.
pub struct Surroundings {
    mounted_scratch: Option<PathBuf>,
}

impl Surroundings {
    pub fn enter(setup: &Setup, scratch: &Path) -> Reply<Self> {
        super::adopt_orphans()?;
        if !setup.protection.namespaces {
            return Ok(Self {
                mounted_scratch: None,
            });
        }
        let (user, group) = (geteuid().as_raw(), getegid().as_raw());
        // SAFETY: the hazard of unshare is a split descriptor table, which is not asked for.
        unsafe {
            unshare_unsafe(UnshareFlags::NEWUSER | UnshareFlags::NEWPID | UnshareFlags::NEWNS)
        }
        .step("unshare")?;
        fs::write("/proc/self/setgroups", "deny").step("write setgroups")?;
        fs::write("/proc/self/uid_map", format!("{user} {user} 1")).step("write uid_map")?;
        fs::write("/proc/self/gid_map", format!("{group} {group} 1")).step("write gid_map")?;
        mount_change(
            "/",
            MountPropagationFlags::PRIVATE | MountPropagationFlags::REC,
        )
        .step("make mounts private")?;
        for folder in setup
            .hidden
            .iter()
            .filter(|folder| folder.is_dir() && !scratch.starts_with(folder))
        {
            mount("tmpfs", folder, "tmpfs", INERT | MountFlags::RDONLY, None)
                .step("cover a private folder")?;
        }
        let options = format!(
            "size={},nr_inodes={},mode=700",
            setup.scratch_bytes,
            scratch::MAX_FILES
        );
        let options = CString::new(options).step("mount the scratch folder")?;
        mount("tmpfs", scratch, "tmpfs", INERT, &*options).step("mount the scratch folder")?;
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

pub fn mount_proc() -> Reply<()> {
    mount("proc", "/proc", "proc", INERT, None).step("mount /proc")
}
