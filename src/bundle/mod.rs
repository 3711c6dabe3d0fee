//! A folder or an archive, read as one list of items. Names are checked before anything is
//! unpacked, and no link is ever made or followed on disk.
//!
//! `format` tells an archive by its first bytes. A folder and a zip are read an entry at a time.
//! The other kinds (`tar`, `seven_z`, `rar`) can be read only from start to end, so each pours its
//! entries into a `spool`. All entries then pass the same rules in `names`.

mod compression;
mod failure;
mod folder;
mod format;
mod item;
mod names;
mod rar;
mod reader;
mod seven_z;
mod shadowed;
mod spool;
mod tar;
mod unpack;
mod zip;

pub use format::{Format, is_named_as_a_compressed_tar, without_archive_extension};
pub use item::{Defect, Item, ItemKind, MAX_DEPTH};
pub use names::Names;
pub use reader::Bundle;
pub use spool::Room;
pub use unpack::{unpack, without_unpacked};
