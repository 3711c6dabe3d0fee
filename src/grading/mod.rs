//! A class, from the download to the gradebook:
//! intake → roster → assignment to problems → judging → overrides → the output folder.

mod assign;
mod changes;
mod enrol;
mod folder;
mod format1;
mod grade;
mod gradebook;
mod intake;
mod layout;
mod overrides;
mod programs;
mod publish;
mod roster;
mod shard;
mod store;
mod unpack;

pub use changes::Change;
pub use folder::{OVERRIDES, OutputFolder};
pub use grade::Gathered;
pub use intake::Reading;
pub use layout::Layout;
pub use overrides::Overrides;
pub use publish::publish;
pub use roster::Roster;
pub use shard::{Merged, Shard};
