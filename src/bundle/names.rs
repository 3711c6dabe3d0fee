//! Decodes the names in a listing, and marks those that would be unsafe to unpack.

use super::item::{Defect, Item, ItemKind, MAX_DEPTH, MAX_PATH_BYTES, RawItem, Skip};
use crate::text;
use encoding_rs::{BIG5, Encoding, GBK, UTF_8};
use unicode_normalization::UnicodeNormalization;

/// The 255 characters that Windows allows in one part of a path, at up to three bytes each.
const MAX_PART_BYTES: usize = 255 * 3;
/// How much of the listing is searched for the expected words.
const SEARCHED_BYTES: usize = 64 * 1024;

/// What helps to decode file names that are not UTF-8.
#[derive(Clone, Copy, Default)]
pub struct Names<'a> {
    /// The encoding that the user gave.
    pub encoding: Option<&'static Encoding>,
    /// Words that may occur in them, such as the roster's names.
    pub expected: &'a [String],
}

/// The encoding chosen for the names that are not known to be UTF-8.
pub struct NameEncoding {
    pub encoding: &'static Encoding,
    pub sure: bool,
}

impl Names<'_> {
    /// One choice for all names together, since a single name is too short to guess from.
    pub(super) fn choose_encoding(&self, listing: &[RawItem]) -> NameEncoding {
        let undeclared: Vec<&[u8]> = listing
            .iter()
            .filter(|item| !item.is_utf8 && !item.name.is_ascii())
            .map(|item| &item.name[..])
            .collect();
        let undeclared = undeclared.join(&b'\n');
        let (encoding, sure) = match self.known_encoding(&undeclared) {
            Some(encoding) => (encoding, true),
            None => text::guess(&undeclared),
        };
        NameEncoding { encoding, sure }
    }

    fn known_encoding(&self, names: &[u8]) -> Option<&'static Encoding> {
        if std::str::from_utf8(names).is_ok() {
            return Some(UTF_8);
        }
        if self.encoding.is_some() {
            return self.encoding;
        }
        let in_big5 = self.finds_expected_word(names, BIG5);
        let in_gbk = self.finds_expected_word(names, GBK);
        match (in_big5, in_gbk) {
            (true, false) => Some(BIG5),
            (false, true) => Some(GBK),
            _ => None,
        }
    }

    fn finds_expected_word(&self, names: &[u8], encoding: &'static Encoding) -> bool {
        let searched = &names[..names.len().min(SEARCHED_BYTES)];
        let (decoded, _) = encoding.decode_without_bom_handling(searched);
        self.expected
            .iter()
            .any(|word| !word.is_ascii() && decoded.contains(word.as_str()))
    }
}

/// The items of a listing, in natural order and without those that `skip` accepts.
pub fn checked_items(listing: &[RawItem], encoding: &'static Encoding, skip: Skip) -> Vec<Item> {
    let mut items = Vec::new();
    for (index, raw) in listing.iter().enumerate() {
        let path = decode_path(raw, encoding);
        let parts: Vec<&str> = path
            .split('/')
            .filter(|part| !matches!(*part, "" | "."))
            .collect();
        let kind = if leads_outside(&path, &parts) {
            ItemKind::Unusable(Defect::LeadsOutside)
        } else if parts.is_empty() || parts.iter().any(|part| skip(part)) {
            continue;
        } else if is_too_long(&path, &parts) {
            ItemKind::Unusable(Defect::PathTooLong)
        } else if path.ends_with('/') {
            ItemKind::Folder
        } else {
            raw.kind
        };
        items.push(Item {
            path: parts.join("/"),
            kind,
            index,
        });
    }
    items.sort_by(|a, b| text::natural(&a.path, &b.path));
    items
}

fn decode_path(raw: &RawItem, encoding: &'static Encoding) -> String {
    // Decoding comes first: the second byte of a Big5 character may be a backslash.
    let decoded = if raw.is_utf8 {
        String::from_utf8_lossy(&raw.name)
    } else {
        encoding.decode_without_bom_handling(&raw.name).0
    };
    decoded.nfc().collect::<String>().replace('\\', "/")
}

fn leads_outside(path: &str, parts: &[&str]) -> bool {
    let has_drive_letter = path.get(1..3) == Some(":/");
    path.starts_with('/') || has_drive_letter || parts.contains(&"..") || path.contains('\0')
}

fn is_too_long(path: &str, parts: &[&str]) -> bool {
    parts.len() > MAX_DEPTH
        || path.len() > MAX_PATH_BYTES
        || parts.iter().any(|part| part.len() > MAX_PART_BYTES)
}
