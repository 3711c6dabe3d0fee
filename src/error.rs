//! Failures of the judge or of its input. What a program did wrong is a verdict, not an error.

use serde::{Deserialize, Serialize};
use std::{fmt, io, path::Path};

/// A finished message: the file, the cause and the remedy.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Error(pub String);

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

macro_rules! error {
    ($($message:tt)*) => { $crate::error::Error(format!($($message)*)) };
}
macro_rules! bail {
    ($($message:tt)*) => { return Err($crate::error::Error(format!($($message)*))) };
}
pub(crate) use {bail, error};

pub trait IoContext<T> {
    /// Turns a failure into "cannot `action` `path`: cause; remedy".
    fn at(self, action: &str, path: &Path) -> Result<T>;
    /// The same, for an action that has no file of its own.
    fn doing(self, action: &str) -> Result<T>;
}

impl<T, E: Into<io::Error>> IoContext<T> for Result<T, E> {
    fn at(self, action: &str, path: &Path) -> Result<T> {
        self.map_err(|cause| explain(&format!("{action} {}", path.display()), cause.into()))
    }

    fn doing(self, action: &str) -> Result<T> {
        self.map_err(|cause| explain(action, cause.into()))
    }
}

fn explain(action: &str, cause: io::Error) -> Error {
    use io::ErrorKind::*;
    let remedy = match cause.kind() {
        NotFound | NotADirectory => "; check the path",
        PermissionDenied | ReadOnlyFilesystem => "; check its permissions",
        StorageFull | QuotaExceeded => "; free some disk space and run again",
        IsADirectory => "; name a file instead",
        _ => "",
    };
    error!("cannot {action}: {cause}{remedy}")
}
