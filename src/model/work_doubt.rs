//! Why the program that was judged may not be the student's real work.

use super::note::UnreadFile;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum WorkDoubt {
    /// Files beside it may hold another version.
    Unread(Vec<UnreadFile>),
    /// Source files that are part of no graded program.
    LeftOut { files: Vec<String> },
    /// The compiler refused files that were built with it, though nothing in it names them.
    StraySources { files: Vec<String> },
    /// It is empty, or as the IDE made it.
    OnlyATemplate { program: String },
    /// It fails, and was taken out of a file that is no source file.
    Unwrapped { file: String },
    /// Its name says that it is for another problem.
    NamedForAnother { program: String, problem: String },
    /// The samples placed it, and a problem that has no program has no samples either.
    MayBeForAnother { program: String, problem: String },
    /// Other uploads were taken for earlier versions, though their names do not quite say so.
    OrderGuessed { passed_over: Vec<String> },
    /// It seems to need files that only an earlier attempt has.
    NeedsEarlierFiles { paths: Vec<String> },
    /// It was taken for a student's whole work, and may be one file of someone's program.
    PartOfAnother { beside: String },
    /// It may print other text than its author saw.
    Encoding {
        file: String,
        read_as: String,
        /// One in which its text is that of the cases.
        likelier: Option<String>,
    },
}
