//! From a download to what each student handed in.

mod intake;
mod layout;
mod unpack;

pub use intake::{ClassClues, DownloadOptions, Intake, Work};
pub use layout::{DownloadLayout, Identity, PlatformId};
pub use unpack::{Contents, SubmittedFile};
