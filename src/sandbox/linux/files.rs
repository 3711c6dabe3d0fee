//! Which files a program may touch, as a Landlock ruleset.

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset,
    RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, make_bitflags,
};
use rustix::fs::{Mode, OFlags};
use std::error::Error;
use std::fmt::Display;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};

/// Later versions add sockets, which seccomp already denies.
const NEWEST_USED: u32 = 6;
/// The first version that guards truncation.
pub const ABI_WITH_TRUNCATE: u32 = 3;
/// The first version that can keep signals inside a run.
pub const ABI_WITH_SIGNALS: u32 = 6;

const READ: BitFlags<AccessFs> = make_bitflags!(AccessFs::{ReadFile | ReadDir | Execute});
/// No symbolic links, devices or sockets, so the judge can trust what it finds there.
const SCRATCH: BitFlags<AccessFs> = make_bitflags!(AccessFs::{
    ReadFile | ReadDir | WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer
});
const DEV_NULL: BitFlags<AccessFs> = make_bitflags!(AccessFs::{ReadFile | WriteFile | Truncate});

/// The files in /proc from which a process learns how much memory it uses. The rest of its folder
/// tells of the machine's mounts and network.
const USAGE_FILES: [&str; 3] = ["stat", "statm", "status"];

/// The kernel's version of Landlock, or 0 if it has none.
pub fn kernel_abi() -> u32 {
    const ASK_VERSION: u32 = 1;
    // SAFETY: with this flag the call reads no memory and only returns a number.
    let version = unsafe {
        libc::syscall(
            libc::SYS_landlock_create_ruleset,
            0usize,
            0usize,
            ASK_VERSION,
        )
    };
    version.try_into().unwrap_or(0)
}

/// Rules that grant `readable`, `scratch` and /dev/null, and nothing else.
pub fn ruleset(abi: u32, readable: &[PathBuf], scratch: &Path) -> Result<OwnedFd, Box<dyn Error>> {
    let version = ABI::from(abi.min(NEWEST_USED) as i32);
    let mut ruleset = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(version))?;
    if abi >= ABI_WITH_SIGNALS {
        ruleset = ruleset.scope(Scope::from_all(version))?;
    }
    let mut ruleset = ruleset.create()?;
    for path in readable {
        ruleset = grant(ruleset, version, path, READ)?;
    }
    ruleset = grant(ruleset, version, scratch, SCRATCH)?;
    ruleset = grant(ruleset, version, Path::new("/dev/null"), DEV_NULL)?;
    Ok(Option::from(ruleset).ok_or("the kernel made no ruleset")?)
}

/// Adds as much of `access` as this version of Landlock knows for such a path.
fn grant(
    ruleset: RulesetCreated,
    version: ABI,
    path: &Path,
    access: BitFlags<AccessFs>,
) -> Result<RulesetCreated, RulesetError> {
    // A path that cannot be opened grants nothing, which errs on the safe side.
    let Ok(handle) = PathFd::new(path) else {
        return Ok(ruleset);
    };
    let possible = if path.is_dir() {
        AccessFs::from_all(version)
    } else {
        AccessFs::from_file(version)
    };
    ruleset.add_rule(PathBeneath::new(handle, access & possible))
}

/// Handles to the usage files of `process`, which is a number or `self`.
pub fn usage_files(process: impl Display) -> Vec<OwnedFd> {
    let flags = OFlags::PATH | OFlags::CLOEXEC;
    let paths = USAGE_FILES.map(|name| format!("/proc/{process}/{name}"));
    paths
        .into_iter()
        .flat_map(|path| rustix::fs::open(path, flags, Mode::empty()))
        .collect()
}

/// Adds the calling process's usage files to `ruleset`. Those rules mean nothing once it has
/// ended, even to a process that gets its number. A failure grants nothing.
pub fn grant_own_usage(ruleset: &OwnedFd) {
    const PATH_BENEATH: u32 = 1;
    #[repr(C, packed)]
    struct Rule {
        access: u64,
        file: i32,
    }
    for file in usage_files("self") {
        let rule = Rule {
            access: AccessFs::ReadFile as u64,
            file: file.as_raw_fd(),
        };
        // SAFETY: `Rule` is the kernel's landlock_path_beneath_attr, which the call only reads.
        unsafe {
            libc::syscall(
                libc::SYS_landlock_add_rule,
                ruleset.as_raw_fd(),
                PATH_BENEATH,
                &raw const rule,
                0,
            )
        };
    }
}

/// Puts the calling thread under `ruleset`, for good.
pub fn enforce(ruleset: &OwnedFd) -> std::io::Result<()> {
    // SAFETY: the call takes a descriptor and flags, and touches no memory.
    match unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) } {
        0 => Ok(()),
        _ => Err(std::io::Error::last_os_error()),
    }
}
