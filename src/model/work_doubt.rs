//! Why the program that was judged may not be the student's real work.

use super::note::UnreadFile;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum WorkDoubt {
    /// A file beside it may hold another version.
    Unread(UnreadFile),
}
