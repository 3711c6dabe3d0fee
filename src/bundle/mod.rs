//! A folder or a zip archive, read as one list of items. Names are checked before anything is
//! unpacked, and no link is ever made or followed on disk.
//!
//! Each kind of container has a file that lists and reads its entries (`folder`, `zip`). All
//! entries then pass the same rules in `names`, so a new kind of archive gets those for free.

mod folder;
mod item;
mod names;
mod reader;
mod shadowed;
mod unpack;
mod zip;

pub use item::{Defect, Item, ItemKind, MAX_DEPTH};
pub use names::Names;
pub use reader::Bundle;
pub use unpack::{unpack, without_unpacked};
