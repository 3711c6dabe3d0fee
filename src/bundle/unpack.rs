//! Unpacks a whole archive of cases, or a package, into a temporary folder.

use super::item::{Defect, Item, ItemKind, MAX_PATH_BYTES, MAX_UNPACKED_BYTES};
use super::names::Names;
use super::reader::Bundle;
use crate::error::{IoContext, Result, bail, error};
use crate::{files, text};
use std::collections::HashMap;
use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use tempfile::TempDir;

const MAX_FILE_BYTES: u64 = 1 << 30;
/// The longest chain of links that is followed.
const MAX_LINKS: usize = 8;
/// How much of an item's path a message shows.
const SHOWN_PATH_LENGTH: usize = 200;

type ItemsByPath<'a> = HashMap<&'a str, &'a Item>;

/// Unpacks an archive into a private temporary folder. A link to another of its files becomes a
/// copy, and anything else that is unusable is an error.
pub fn unpack(archive: &Path) -> Result<TempDir> {
    let mut bundle = Bundle::open(archive, Names::default(), is_litter)?;
    let folder = tempfile::Builder::new()
        .prefix("judge-")
        .permissions(Permissions::from_mode(0o700))
        .tempdir()
        .doing("make a temporary folder")?;
    let items = std::mem::take(&mut bundle.items);
    let by_path: ItemsByPath = items
        .iter()
        .map(|item| (item.path.as_str(), item))
        .collect();

    let mut room = MAX_UNPACKED_BYTES;
    for item in items.iter().filter(|item| item.kind != ItemKind::Folder) {
        let limit = room.min(MAX_FILE_BYTES);
        let bytes = read_through_links(&mut bundle, &by_path, item, limit).map_err(|cause| {
            error!(
                "{} in {} {cause}; mend the archive, or unpack it yourself",
                text::head(&item.path, SHOWN_PATH_LENGTH),
                archive.display()
            )
        })?;
        room -= bytes.len() as u64;
        files::write(&folder.path().join(&item.path), &bytes)?;
    }
    Ok(folder)
}

/// A message about unpacked files, in terms of the archive that the user named.
pub fn without_unpacked(message: &str, unpacked: Option<&TempDir>, archive: &Path) -> String {
    let Some(folder) = unpacked else {
        return message.into();
    };
    message.replace(
        &folder.path().display().to_string(),
        &archive.display().to_string(),
    )
}

/// A Kattis package keeps its time limit in a hidden file, which must not be left out.
fn is_litter(name: &str) -> bool {
    name != ".timelimit" && files::is_litter(name)
}

/// The content of a file, or of the file that a link leads to within the archive.
/// The error reads on from the item's name.
fn read_through_links<'a>(
    bundle: &mut Bundle,
    by_path: &ItemsByPath<'a>,
    mut item: &'a Item,
    limit: u64,
) -> Result<Vec<u8>> {
    for _ in 0..MAX_LINKS {
        if item.kind != ItemKind::Unusable(Defect::ArchivedLink) {
            break;
        }
        let target = bundle.read(item, MAX_PATH_BYTES as u64)?;
        let target = link_target(&item.path, &String::from_utf8_lossy(&target));
        match target.and_then(|path| by_path.get(path.as_str())) {
            Some(next) => item = next,
            None => break,
        }
    }
    match item.kind {
        ItemKind::File => bundle.read(item, limit),
        // Only a link can have led to a folder.
        ItemKind::Folder => bail!("{}", Defect::ArchivedLink),
        ItemKind::Unusable(defect) => bail!("{defect}"),
    }
}

/// The path that a link names, unless that climbs out of the archive.
fn link_target(link: &str, target: &str) -> Option<String> {
    let mut parts: Vec<&str> = link.split('/').collect();
    parts.pop();
    for step in target.split('/') {
        match step {
            "." => {}
            ".." => {
                parts.pop()?;
            }
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}
