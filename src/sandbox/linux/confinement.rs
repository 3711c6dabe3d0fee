//! Starting a confined program at little more than the cost of a bare spawn.

use super::{files, syscalls};
use crate::sandbox::spawn::{self, Launch};
use crate::sandbox::wire::{Reply, Step};
use crate::sandbox::{Setup, processes};
use rustix::process::{self, Pid, Resource};
use rustix::thread::{self, CapabilitySet, CapabilitySets};
use std::ffi::{CString, c_char, c_int, c_void};
use std::io::{self, Read};
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::path::PathBuf;

const CHILD_STACK_BYTES: usize = 256 * 1024;

pub struct Confinement {
    /// The secret that lets the helper's own `clone` through the filter. A program cannot learn
    /// it: exec discards memory and registers, and the helper cannot be inspected.
    pass: u64,
    /// The last ruleset and its grants; one program usually runs many times in a row.
    ruleset: Option<(Vec<PathBuf>, OwnedFd)>,
    child_stack: Box<[MaybeUninit<u128>]>,
}

/// Shared with the child until it execs.
struct Child<'a> {
    streams: &'a [OwnedFd; 3],
    limits: Vec<(Resource, u64)>,
    cores: &'a [usize],
    ruleset: &'a OwnedFd,
    filter_signals: bool,
    parent: Pid,
    argv: Vec<*const c_char>,
    envp: Vec<*const c_char>,
    failure: Option<(&'static str, io::Error)>,
}

impl Confinement {
    pub fn install(setup: &Setup) -> Reply<Self> {
        let mut pass = [0; 8];
        std::fs::File::open("/dev/urandom")
            .and_then(|mut random| random.read_exact(&mut pass))
            .step("read /dev/urandom")?;
        let pass = u64::from_ne_bytes(pass);
        // Root keeps its user id, and so its toolchains, but none of its powers, even after exec.
        thread::set_no_new_privs(true).step("set no_new_privs")?;
        let none = CapabilitySet::empty();
        thread::set_capabilities(
            None,
            CapabilitySets {
                effective: none,
                permitted: none,
                inheritable: none,
            },
        )
        .step("drop capabilities")?;
        syscalls::install(setup, pass).step("install the seccomp filter")?;
        Ok(Self {
            pass,
            ruleset: None,
            child_stack: Box::new_uninit_slice(CHILD_STACK_BYTES / size_of::<u128>()),
        })
    }

    pub fn spawn(&mut self, launch: &Launch) -> io::Result<Pid> {
        let readable = &launch.request.readable;
        let (_, ruleset) = match self.ruleset.take().filter(|(grants, _)| grants == readable) {
            Some(same) => self.ruleset.insert(same),
            None => {
                let made = files::ruleset(
                    launch.setup.protection.landlock_abi,
                    readable,
                    launch.scratch,
                );
                self.ruleset.insert((
                    readable.clone(),
                    made.step("make the Landlock rules")
                        .map_err(io::Error::other)?,
                ))
            }
        };
        let argv = launch
            .request
            .argv
            .iter()
            .map(|word| CString::new(word.as_str()))
            .collect::<Result<Vec<_>, _>>()?;
        let envp = launch.environment().map(|(name, value)| {
            CString::new([name.as_bytes(), b"=", value.as_encoded_bytes()].concat())
        });
        let envp = envp.collect::<Result<Vec<_>, _>>()?;
        let pointers = |strings: &[CString]| {
            strings
                .iter()
                .map(|string| string.as_ptr())
                .chain([std::ptr::null()])
                .collect()
        };
        let mut child = Child {
            streams: launch.streams,
            limits: launch.resource_limits(),
            cores: &launch.setup.cores,
            ruleset,
            filter_signals: !syscalls::signals_are_contained(launch.setup),
            parent: process::getpid(),
            argv: pointers(&argv),
            envp: pointers(&envp),
            failure: None,
        };
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        let stack_top = self.child_stack.as_mut_ptr_range().end.cast();
        // SAFETY: as in posix_spawn, the child borrows our memory on a stack of its own, and this,
        // the only thread, sleeps until it execs or exits. So `child` and the allocator are never
        // used by both at once. The kernel ignores the last argument under these flags.
        let pid = unsafe {
            libc::clone(
                enter_child,
                stack_top,
                flags,
                (&raw mut child).cast(),
                self.pass as usize,
            )
        };
        let pid = Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)?;
        match child.failure {
            None => Ok(pid),
            Some((step, cause)) => {
                processes::reap(pid)?;
                Err(io::Error::new(cause.kind(), format!("{step}: {cause}")))
            }
        }
    }
}

extern "C" fn enter_child(child: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its own `Child`, and does not touch it until we are gone.
    let child = unsafe { &mut *child.cast::<Child>() };
    child.failure = child.exec().err();
    127
}

impl Child<'_> {
    fn exec(&self) -> Result<std::convert::Infallible, (&'static str, io::Error)> {
        let at = |step| move |cause| (step, cause);
        super::end_with_parent().map_err(at("tie the program to the helper"))?;
        if process::getppid() != Some(self.parent) {
            return Err(("find the helper", io::ErrorKind::NotFound.into()));
        }
        let [stdin, stdout, stderr] = self.streams;
        (rustix::stdio::dup2_stdin(stdin)
            .and(rustix::stdio::dup2_stdout(stdout))
            .and(rustix::stdio::dup2_stderr(stderr)))
        .map_err(|cause| ("connect the streams", cause.into()))?;
        files::enforce(self.ruleset).map_err(at("enforce the Landlock rules"))?;
        if self.filter_signals {
            syscalls::deny_signals_except_to(process::getpid().as_raw_pid())
                .map_err(io::Error::other)
                .map_err(at("filter signals"))?;
        }
        spawn::apply(&self.limits, self.cores).map_err(at("set resource limits"))?;
        // SAFETY: both arrays end in a null pointer, and their strings outlive the call.
        unsafe {
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            libc::execve(self.argv[0], self.argv.as_ptr(), self.envp.as_ptr());
        }
        Err(("exec", io::Error::last_os_error()))
    }
}
