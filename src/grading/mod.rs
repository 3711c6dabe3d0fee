//! A class, from the download to the gradebook:
//! download → people → programs → judging → decisions → the output folder.

mod changes;
mod decisions;
mod download;
mod folder;
mod format1;
mod grade;
mod gradebook;
mod people;
mod programs;
mod publish;
mod shard;
mod store;
mod table;

pub use changes::Change;
pub use decisions::Overrides;
pub use download::{DownloadLayout, DownloadOptions};
pub use folder::{OVERRIDES, OutputFolder};
pub use grade::Gathered;
pub use gradebook::Gradebook;
pub use people::Roster;
pub use publish::publish;
pub use shard::{Merged, Shard};
