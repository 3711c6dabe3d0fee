//! Why work that went to a student may not be theirs, or not all of theirs, or not theirs alone.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum OwnerDoubt {
    /// Canvas's id is the student's, and the name is not. So it exports a group's work.
    StandsForGroup { handed_in_as: String },
    /// It is the work of all whom Moodle has in no single group.
    DefaultTeam { name: String },
    /// Files with one id came under these names.
    SeveralNames { names: Vec<String> },
    /// Work that went to nobody could be this student's too.
    MayOwnMore { handed_in_as: String },
}
