//! A misuse of memory. The kind is from this list and the line is one of the student's own, so it
//! may be told of a hidden case too.

use super::misfit::CodePlace;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MemoryFault {
    pub kind: Misuse,
    /// For a leak, where the memory was allocated. None if that is in the teacher's code.
    pub place: Option<CodePlace>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Misuse {
    Leak,
    OpenFile,
    OutsideBlock,
    OutsideArray,
    AfterFree,
    AfterScope,
    FreedTwice,
    BadFree,
    /// As `delete` after `new[]`.
    MismatchedFree,
    OverlappingCopy,
    NullPointer,
    WildPointer,
    StackOverflow,
}
