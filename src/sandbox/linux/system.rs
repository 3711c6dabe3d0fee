//! Settings of the calling process, and the files that only Linux can give it.

use crate::sandbox::types::Addresses;
use crate::sandbox::wire::{Reply, Step};
use rustix::fs::{MemfdFlags, memfd_create};
use rustix::process::{self, Signal};
use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};
use std::path::PathBuf;
use std::{fs, io};

/// Still this program after its file is replaced by a new build.
pub fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

pub fn anonymous_file() -> io::Result<fs::File> {
    Ok(memfd_create("judge", MemfdFlags::CLOEXEC)?.into())
}

/// Has the kernel kill this process when its parent ends.
pub fn end_with_parent() -> io::Result<()> {
    process::set_parent_process_death_signal(Some(Signal::KILL))?;
    Ok(())
}

/// Makes this process the parent of any descendant whose own parent ends.
pub fn adopt_orphans() -> Reply<()> {
    process::set_child_subreaper(Some(process::getpid())).step("become a subreaper")
}

/// For the next program that this process executes. Containers often refuse, and then addresses
/// stay random.
pub fn choose(addresses: Addresses) {
    let persona = match addresses {
        Addresses::Fixed => libc::ADDR_NO_RANDOMIZE,
        Addresses::Random => 0,
    };
    // SAFETY: the call takes a number, and touches no memory.
    unsafe { libc::personality(persona as libc::c_ulong) };
}

/// The cores on which this thread may run.
pub fn allowed_cores() -> Vec<usize> {
    let allowed = sched_getaffinity(None).unwrap_or_default();
    (0..CpuSet::MAX_CPU)
        .filter(|core| allowed.is_set(*core))
        .collect()
}

/// Keeps this thread, and what it starts, on `cores`. An empty list changes nothing.
pub fn stay_on(cores: &[usize]) -> io::Result<()> {
    if cores.is_empty() {
        return Ok(());
    }
    let mut set = CpuSet::new();
    for &core in cores {
        set.set(core);
    }
    Ok(sched_setaffinity(None, &set)?)
}
