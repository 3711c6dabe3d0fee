//! Splitting a class among machines, and joining the results again.

mod format1;
mod merge;
mod record;
mod split;

pub use merge::merge;
pub use record::{ShardRecord, forget};
pub use split::Shard;
