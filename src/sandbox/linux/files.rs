//! Which files a program may touch, as a Landlock ruleset.

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset,
    RulesetAttr, RulesetCreatedAttr, Scope, make_bitflags,
};
use std::error::Error;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};

/// Later versions add sockets, which seccomp already denies.
const NEWEST_USED: u32 = 6;
pub const ABI_WITH_TRUNCATE: u32 = 3;
pub const ABI_WITH_SIGNALS: u32 = 6;

const READ: BitFlags<AccessFs> = make_bitflags!(AccessFs::{ReadFile | ReadDir | Execute});
/// No links, devices or sockets, so the judge can trust what it finds there.
const SCRATCH: BitFlags<AccessFs> = make_bitflags!(AccessFs::{ReadFile | ReadDir | WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer});
const SINK: BitFlags<AccessFs> = make_bitflags!(AccessFs::{ReadFile | WriteFile | Truncate});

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

pub fn ruleset(abi: u32, readable: &[PathBuf], scratch: &Path) -> Result<OwnedFd, Box<dyn Error>> {
    let version = ABI::from(abi.min(NEWEST_USED) as i32);
    let mut ruleset = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(version))?;
    if abi >= ABI_WITH_SIGNALS {
        ruleset = ruleset.scope(Scope::from_all(version))?;
    }
    let mut ruleset = ruleset.create()?;
    let grants = readable.iter().map(|path| (path.as_path(), READ));
    for (path, access) in grants.chain([(scratch, SCRATCH), (Path::new("/dev/null"), SINK)]) {
        // A path that cannot be opened grants nothing, which errs on the safe side.
        if let Ok(handle) = PathFd::new(path) {
            let possible = if path.is_dir() {
                AccessFs::from_all(version)
            } else {
                AccessFs::from_file(version)
            };
            ruleset = ruleset.add_rule(PathBeneath::new(handle, access & possible))?;
        }
    }
    Ok(Option::from(ruleset).ok_or("the kernel made no ruleset")?)
}

pub fn enforce(ruleset: &OwnedFd) -> std::io::Result<()> {
    // SAFETY: the call takes a descriptor and flags, and touches no memory.
    match unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) } {
        0 => Ok(()),
        _ => Err(std::io::Error::last_os_error()),
    }
}
