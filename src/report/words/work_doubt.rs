//! Why the judged program may not be the student's real work.

use super::in_words::InWords;
use crate::model::WorkDoubt;

impl InWords for WorkDoubt {
    fn in_words(&self) -> String {
        match self {
            Self::Unread(file) => format!("{}; it may hold the real work", file.in_words()),
        }
    }
}
