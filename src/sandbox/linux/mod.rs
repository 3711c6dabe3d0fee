//! Confinement on Linux. Landlock guards files and seccomp guards the rest; namespaces, where
//! they are allowed, make the caps on disk and threads exact and hide what exists outside.

mod confinement;
mod files;
mod namespaces;
mod syscalls;

pub use confinement::Confinement;
pub use namespaces::Surroundings;

use super::Setup;
use super::wire::{Reply, Step};
use crate::model::Protection;
use rustix::fs::{MemfdFlags, memfd_create};
use rustix::process::{self, Signal};
use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The protections to try, best first. Two variables imitate an older or stricter system.
pub fn candidates() -> Reply<Vec<Protection>> {
    let cap = match env::var("JUDGE_LANDLOCK_ABI") {
        Ok(cap) => cap.parse().step("JUDGE_LANDLOCK_ABI must be a number")?,
        Err(_) => u32::MAX,
    };
    let landlock_abi = files::kernel_abi().min(cap);
    if landlock_abi == 0 {
        return Err("Landlock is missing or switched off (it needs Linux 5.13 or later)".into());
    }
    let try_namespaces =
        env::var_os("JUDGE_NO_NAMESPACES").is_none_or(|value| value.is_empty() || value == "0");
    let protection = |namespaces: bool| {
        let gaps = [
            (!namespaces, "the cap on scratch space is kept by polling"),
            (
                !namespaces || process::getuid().is_root(),
                "the cap on threads is kept by polling",
            ),
            (
                !namespaces,
                "a program that guesses the path of a case can learn its size, though not read it",
            ),
        ];
        let best_effort = gaps
            .into_iter()
            .filter(|(applies, _)| *applies)
            .map(|(_, gap)| gap.to_owned())
            .collect();
        Protection {
            confined: true,
            namespaces,
            landlock_abi,
            best_effort,
        }
    };
    Ok([true, false]
        .into_iter()
        .filter(|namespaces| try_namespaces || !namespaces)
        .map(protection)
        .collect())
}

/// Still this program after its file is replaced by a new build.
pub fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

pub fn anonymous_file() -> io::Result<fs::File> {
    Ok(memfd_create("judge", MemfdFlags::CLOEXEC)?.into())
}

pub fn end_with_parent() -> io::Result<()> {
    Ok(process::set_parent_process_death_signal(Some(
        Signal::KILL,
    ))?)
}

fn adopt_orphans() -> Reply<()> {
    process::set_child_subreaper(Some(process::getpid())).step("become a subreaper")
}

pub fn become_helper(setup: &Setup) -> Reply<()> {
    end_with_parent().step("tie the helper to its keeper")?;
    // A group of its own, so that a signal to the program's group cannot reach the keeper.
    process::setsid().step("start a session")?;
    adopt_orphans()?;
    if setup.protection.namespaces {
        namespaces::mount_proc()?;
    }
    // Numbers read from the /proc of another namespace would name other processes.
    if fs::read_link("/proc/self").step("read /proc")?
        != Path::new(&process::getpid().as_raw_pid().to_string())
    {
        return Err("/proc belongs to another PID namespace; mount one for this namespace".into());
    }
    // If the machine runs out of memory, a judged program should be the first to go.
    let _ = fs::write("/proc/self/oom_score_adj", "1000");
    Ok(())
}

pub fn allowed_cores() -> Vec<usize> {
    let allowed = sched_getaffinity(None).unwrap_or_default();
    (0..CpuSet::MAX_CPU)
        .filter(|core| allowed.is_set(*core))
        .collect()
}

/// Keeps this thread, and what it starts, on `cores`. An empty list changes nothing.
pub fn stay_on(cores: &[usize]) -> io::Result<()> {
    let mut set = CpuSet::new();
    cores.iter().for_each(|core| set.set(*core));
    if cores.is_empty() {
        Ok(())
    } else {
        Ok(sched_setaffinity(None, &set)?)
    }
}
