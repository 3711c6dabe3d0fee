//! Which system calls a program may make: one list for every language. A call that is not
//! allowed fails with an error and never kills, so a harmless attempt costs no verdict.

use super::files::{ABI_WITH_SIGNALS, ABI_WITH_TRUNCATE};
use crate::sandbox::Setup;
use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen as Width, SeccompCmpOp as Op, SeccompCondition,
    SeccompFilter, SeccompRule, apply_filter,
};
use std::collections::BTreeMap;

type Outcome<T> = Result<T, seccompiler::Error>;

/// These act on the caller itself, on descriptors it holds, or on paths that Landlock guards.
#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev, SYS_preadv2,
    SYS_pwritev2, SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_ftruncate, SYS_fsync,
    SYS_fdatasync, SYS_copy_file_range, SYS_sendfile, SYS_fadvise64,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat,
    SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_unlinkat, SYS_renameat, SYS_renameat2,
    SYS_linkat, SYS_umask,
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore, SYS_membarrier,
    SYS_pkey_alloc, SYS_pkey_free, SYS_pkey_mprotect,
    SYS_futex, SYS_set_robust_list, SYS_set_tid_address, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity,
    SYS_sched_getparam, SYS_sched_getscheduler, SYS_sched_get_priority_max, SYS_sched_get_priority_min, SYS_getcpu,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigpending,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall,
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday, SYS_times,
    SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime, SYS_timer_gettime, SYS_timer_delete,
    SYS_timerfd_create, SYS_timerfd_settime,
    SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2,
    SYS_sendmsg, SYS_recvmsg, SYS_sendto, SYS_recvfrom, SYS_shutdown, SYS_getsockname, SYS_getsockopt,
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getresuid,
    SYS_getresgid, SYS_getgroups, SYS_capget, SYS_getrusage, SYS_uname, SYS_sysinfo, SYS_getrandom,
    SYS_execve, SYS_wait4, SYS_waitid, SYS_exit, SYS_exit_group,
    // These can only tighten the confinement.
    SYS_landlock_create_ruleset, SYS_landlock_add_rule, SYS_landlock_restrict_self,
];

/// Landlock does not guard a file's metadata or locks.
const METADATA: &[c_long] = &[
    SYS_fchmod,
    SYS_fchmodat,
    SYS_fchown,
    SYS_fchownat,
    SYS_utimensat,
    SYS_flock,
];
const SIGNALS: &[c_long] = &[SYS_kill, SYS_tkill, SYS_tgkill];

/// The older spellings that x86-64 keeps.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
mod legacy {
    use libc::*;
    pub const HARMLESS: &[c_long] = &[
        SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_creat, SYS_mkdir, SYS_rmdir, SYS_unlink,
        SYS_rename, SYS_link, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait, SYS_pause,
        SYS_alarm, SYS_time, SYS_getpgrp, SYS_getrlimit, SYS_setrlimit, SYS_arch_prctl,
    ];
    pub const METADATA: &[c_long] = &[SYS_chmod, SYS_chown, SYS_utime, SYS_utimes];
    pub const FORKS: &[c_long] = &[SYS_fork, SYS_vfork];
    pub const OPENS: &[c_long] = &[SYS_open];
}

#[cfg(not(target_arch = "x86_64"))]
mod legacy {
    pub const HARMLESS: &[libc::c_long] = &[];
    pub use {HARMLESS as FORKS, HARMLESS as METADATA, HARMLESS as OPENS};
}

/// Calls, each with the argument patterns of which one must match. No pattern matches always.
#[derive(Default)]
struct Calls(BTreeMap<c_long, Vec<SeccompRule>>);

impl Calls {
    fn any<'a>(&mut self, calls: impl IntoIterator<Item = &'a c_long>) {
        self.0
            .extend(calls.into_iter().map(|call| (*call, Vec::new())));
    }

    fn when(&mut self, call: c_long, conditions: &[(u8, Width, Op, u64)]) -> Outcome<()> {
        let conditions = conditions
            .iter()
            .cloned()
            .map(|(index, width, op, value)| SeccompCondition::new(index, width, op, value));
        self.0
            .entry(call)
            .or_default()
            .push(SeccompRule::new(conditions.collect::<Result<_, _>>()?)?);
        Ok(())
    }

    fn when_one_of(&mut self, call: c_long, index: u8, values: &[c_int]) -> Outcome<()> {
        values
            .iter()
            .try_for_each(|value| self.when(call, &[is(index, *value)]))
    }

    fn install(self, matched: SeccompAction, otherwise: SeccompAction) -> Outcome<()> {
        let filter = SeccompFilter::new(
            self.0,
            otherwise,
            matched,
            std::env::consts::ARCH.try_into()?,
        )?;
        apply_filter(&BpfProgram::try_from(filter)?)
    }
}

fn is(index: u8, value: c_int) -> (u8, Width, Op, u64) {
    (index, Width::Dword, Op::Eq, u64::from(value as u32))
}

fn bits(index: u8, mask: c_int, value: c_int) -> (u8, Width, Op, u64) {
    (
        index,
        Width::Dword,
        Op::MaskedEq(u64::from(mask as u32)),
        u64::from(value as u32),
    )
}

fn fails_with(errno: c_int) -> SeccompAction {
    SeccompAction::Errno(errno as u32)
}

/// Whether a PID namespace or Landlock already keeps signals inside the run.
pub fn signals_are_contained(setup: &Setup) -> bool {
    setup.protection.namespaces || setup.protection.landlock_abi >= ABI_WITH_SIGNALS
}

/// Installs the filter in the helper, once; each run inherits it. The helper itself must still
/// start processes, so a `clone` that carries `pass` in an otherwise unused argument goes through.
pub fn install(setup: &Setup, pass: u64) -> Outcome<()> {
    let mut allowed = Calls::default();
    allowed.any([HARMLESS, legacy::HARMLESS, SIGNALS].into_iter().flatten());
    if !signals_are_contained(setup) {
        allowed.any(&[SYS_seccomp]);
    }

    let namespaces = CLONE_NEWNS
        | CLONE_NEWUSER
        | CLONE_NEWPID
        | CLONE_NEWNET
        | CLONE_NEWIPC
        | CLONE_NEWUTS
        | CLONE_NEWCGROUP;
    if setup.allow_processes {
        allowed.any(legacy::FORKS);
        // Linkers reserve their output. Other modes could reserve past the cap on file size.
        allowed.when(SYS_fallocate, &[is(1, 0)])?;
        allowed.when(SYS_clone, &[bits(0, namespaces, 0)])?;
    } else {
        allowed.when(
            SYS_clone,
            &[bits(0, namespaces | CLONE_THREAD, CLONE_THREAD)],
        )?;
        allowed.when(SYS_clone, &[(2, Width::Qword, Op::Eq, pass)])?;
    }

    for (call, flags) in legacy::OPENS
        .iter()
        .map(|call| (*call, 1))
        .chain([(SYS_openat, 2)])
    {
        if setup.protection.landlock_abi >= ABI_WITH_TRUNCATE {
            allowed.any(&[call]);
        } else {
            // Older Landlock lets an open for reading truncate the file.
            for (mask, value) in [(O_TRUNC, 0), (O_ACCMODE, O_WRONLY), (O_ACCMODE, O_RDWR)] {
                allowed.when(call, &[bits(flags, mask, value)])?;
            }
        }
    }

    // A connected pair reaches nobody else. A datagram pair could address other sockets.
    for kind in [SOCK_STREAM, SOCK_SEQPACKET] {
        allowed.when(SYS_socketpair, &[is(0, AF_UNIX), bits(1, 0xf, kind)])?;
    }
    for call in [
        SYS_prlimit64,
        SYS_sched_setaffinity,
        SYS_getpgid,
        SYS_getsid,
    ] {
        allowed.when(call, &[is(0, 0)])?;
    }
    allowed.when_one_of(
        SYS_fcntl,
        1,
        &[
            F_DUPFD,
            F_DUPFD_CLOEXEC,
            F_GETFD,
            F_SETFD,
            F_GETFL,
            F_SETFL,
            F_GETPIPE_SZ,
        ],
    )?;
    allowed.when_one_of(
        SYS_ioctl,
        1,
        &[
            TCGETS, TCGETS2, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX,
        ]
        .map(|request| request as c_int),
    )?;
    allowed.when_one_of(
        SYS_prctl,
        0,
        &[PR_SET_NAME, PR_GET_NAME, PR_SET_NO_NEW_PRIVS],
    )?;
    allowed.when(SYS_prctl, &[is(0, PR_SET_PDEATHSIG), is(1, SIGKILL)])?;

    let metadata = [METADATA, legacy::METADATA].concat();
    let mut known = Calls::default();
    known.any(
        allowed
            .0
            .keys()
            .chain(&metadata)
            .chain(legacy::FORKS)
            .chain(&[SYS_socket, SYS_truncate, SYS_setsid]),
    );
    let mut pretended = Calls::default();
    if setup.allow_processes {
        // Linkers chmod their output and give up if that fails. The judge sets the mode itself.
        pretended.any(&metadata);
    }

    // Where several filters refuse a call, the last one installed chooses the error. All but the
    // last must let the next be installed.
    allowed.any(&[SYS_seccomp]);
    allowed.install(SeccompAction::Allow, fails_with(EPERM))?;
    if !pretended.0.is_empty() {
        pretended.install(fails_with(0), SeccompAction::Allow)?;
    }
    // Everything else looks like an older kernel, so that libc falls back: clone3, whose flags
    // cannot be inspected, x32 numbers, and calls newer than this list.
    known.install(SeccompAction::Allow, fails_with(ENOSYS))
}

/// For one run on a system that cannot contain signals otherwise. `abort()` still works.
pub fn deny_signals_except_to(pid: c_int) -> Outcome<()> {
    let mut denied = Calls::default();
    for call in SIGNALS {
        denied.when(*call, &[(0, Width::Dword, Op::Ne, pid as u64)])?;
    }
    denied.install(fails_with(EPERM), SeccompAction::Allow)
}
