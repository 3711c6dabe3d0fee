//! What a check of memory found.

use super::in_words::InWords;
use crate::model::{MemoryFault, Misuse};

impl InWords for MemoryFault {
    fn in_words(&self) -> String {
        let what = match self.kind {
            Misuse::Leak => "memory leak: a block is allocated and never freed",
            Misuse::OpenFile => "a file is opened and never closed",
            Misuse::OutsideBlock => "it reads or writes outside an allocated block",
            Misuse::OutsideArray => "it reads or writes outside an array",
            Misuse::AfterFree => "it uses memory that has been freed",
            Misuse::AfterScope => "it uses a local variable whose block or function has ended",
            Misuse::FreedTwice => "it frees the same memory twice",
            Misuse::BadFree => "it frees something that was not allocated",
            Misuse::MismatchedFree => {
                "it frees memory in another way than it was allocated, as with `delete` after \
                 `new[]`, or through a base class that has no virtual destructor"
            }
            Misuse::OverlappingCopy => "it copies between places that overlap",
            Misuse::NullPointer => "it follows a null pointer",
            Misuse::WildPointer => "it follows a pointer that points nowhere",
            Misuse::StackOverflow => "the stack overflows, usually by endless recursion",
        };
        match &self.place {
            Some(place) => format!("{}: {what}", place.in_words()),
            None => what.into(),
        }
    }
}
