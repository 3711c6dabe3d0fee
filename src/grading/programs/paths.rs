//! Where a student's files lie, as seen from each other.

pub use crate::text::folder_of;
use std::cmp::Reverse;

/// How near one file lies to another. The greater is the nearer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Nearness {
    shared_folders: usize,
    /// Settles a tie: the fewer folders the other lies within, the nearer.
    depth: Reverse<usize>,
}

impl Nearness {
    pub fn between(from: &str, to: &str) -> Self {
        let pairs = folders(from).zip(folders(to));
        Self {
            shared_folders: pairs.take_while(|(a, b)| a == b).count(),
            depth: Reverse(folders(to).count()),
        }
    }
}

pub fn folders(path: &str) -> impl Iterator<Item = &str> {
    folder_of(path).split_terminator('/')
}
