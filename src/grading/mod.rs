//! A class, from the download to the gradebook. [`grade`] and [`merge`] take a request and give an
//! outcome; they print nothing. grade.rs has the steps in order, and each folder is one of them:
//!
//! | Folder | Answers |
//! |---|---|
//! | `download` | What was handed in, and under which names? |
//! | `people` | Whose work is it? |
//! | `decisions` | What has the teacher overridden? |
//! | `lateness` | Did it come in time? |
//! | `programs` | Which program is for which problem? |
//! | `judging` | What does each earn, and what need not run again? |
//! | `twins` | Which programs are the same but for names, comments and layout? |
//! | `gradebook` | How does each platform want its grades? |
//! | `output` | What goes into the output folder? |
//! | `shards` | How is a class split among machines, and joined again? |

mod class;
mod decisions;
mod download;
mod grade;
mod gradebook;
mod judging;
mod lateness;
mod output;
mod own_work;
mod people;
mod programs;
mod request;
mod revise;
mod shards;
mod table;
mod twins;

pub use class::{Inventory, every_program};
pub use decisions::{Edit, EntryValues, Ledger};
pub use download::{DownloadLayout, DownloadOptions};
pub use grade::grade;
pub use judging::Reuse;
pub use output::{
    FolderLock, GradebookOutcome, Invocation, KeptEdits, Published, Sighting, Standing,
    grading_that_owns, is_taken_by,
};
pub use own_work::OwnWork;
pub use people::RosterOptions;
pub use request::{Graded, GradingEvent, GradingOutcome, GradingRequest, RosterRequest};
pub use revise::{Setback, repeat, revise};
pub use shards::{Shard, merge};
pub use table::{NamedColumns, TableOptions};
