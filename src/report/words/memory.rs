//! What a check of memory found.

use super::catalog::{Catalog, say};
use super::in_words::{InWords, Translated};
use crate::model::{MemoryFault, Misuse};

impl Translated for MemoryFault {
    fn said_in(&self, catalog: &Catalog) -> String {
        let id = match self.kind {
            Misuse::Leak => "memory-leak",
            Misuse::OpenFile => "memory-open-file",
            Misuse::OutsideBlock => "memory-outside-block",
            Misuse::OutsideArray => "memory-outside-array",
            Misuse::AfterFree => "memory-after-free",
            Misuse::AfterScope => "memory-after-scope",
            Misuse::FreedTwice => "memory-freed-twice",
            Misuse::BadFree => "memory-bad-free",
            Misuse::MismatchedFree => "memory-mismatched-free",
            Misuse::OverlappingCopy => "memory-overlapping-copy",
            Misuse::NullPointer => "memory-null-pointer",
            Misuse::WildPointer => "memory-wild-pointer",
            Misuse::StackOverflow => "memory-stack-overflow",
        };
        let misuse = say!(catalog, id);
        match self.place.as_ref().map(InWords::in_words) {
            Some(place) => say!(catalog, "memory-at", place = place, misuse = misuse),
            None => misuse,
        }
    }
}
