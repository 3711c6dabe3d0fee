//! The teacher's word on whose work something is. It outranks anything that a name suggests.

use super::directory::Directory;
use super::index::People;
use crate::error::Result;

pub trait Placements {
    /// The placement of each work that the teacher has spoken of, by the work's place.
    fn place(&self, class: &Unjoined) -> Result<Vec<Option<Placement>>>;
}

/// The works and the roster, before they are joined.
pub struct Unjoined<'a> {
    /// Each under the name that it was handed in as.
    pub works: Directory<'a>,
    pub people: Directory<'a>,
    /// For each person, the works whose names say that they are theirs.
    pub works_of: Vec<Vec<usize>>,
}

#[derive(Clone)]
pub struct Placement {
    /// Empty for work that is nobody's on the roster.
    pub owners: People,
    /// The overrides that say so, by their places in the file.
    pub entries: Vec<usize>,
}
