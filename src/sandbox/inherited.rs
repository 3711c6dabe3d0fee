//! The resource limits that the judge was started with, as `ulimit` sets them.

use rustix::process::{Resource, getrlimit, setrlimit};
use std::sync::{Arc, Once};

/// The hard limits, which no program can get past. None stands for unlimited.
#[derive(Debug, Clone, Copy, Default)]
pub struct HardLimits {
    pub stack_bytes: Option<u64>,
    pub address_space_bytes: Option<u64>,
    pub data_bytes: Option<u64>,
    pub file_bytes: Option<u64>,
    pub cpu_seconds: Option<u64>,
    pub open_files: Option<u64>,
    pub processes: Option<u64>,
}

impl HardLimits {
    /// Raises this process's soft limits to its hard ones, and returns those.
    pub fn raise_soft_ones() -> Self {
        survive_large_files();
        Self {
            // Each run sets its own.
            stack_bytes: getrlimit(Resource::Stack).maximum,
            address_space_bytes: raise(Resource::As),
            data_bytes: raise(Resource::Data),
            file_bytes: raise(Resource::Fsize),
            cpu_seconds: raise(Resource::Cpu),
            open_files: raise(Resource::Nofile),
            processes: raise(Resource::Nproc),
        }
    }
}

fn raise(resource: Resource) -> Option<u64> {
    let mut limit = getrlimit(resource);
    limit.current = limit.maximum;
    // Refused only for "unlimited" open files, where the soft limit is ample.
    let _ = setrlimit(resource, limit);
    limit.maximum
}

/// Writing past the limit on file size then fails with an error, and does not end the judge.
fn survive_large_files() {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        let _ = signal_hook::flag::register(libc::SIGXFSZ, Arc::default());
    });
}
