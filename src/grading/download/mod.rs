//! From a download to what each student handed in.
//!
//! [`Intake::read`] takes off the folders that wrap everything (`wrappers`), tells which platform
//! named the files (`detect`, `layout`), sorts them by student (`uploads`), keeps the attempt that
//! counts (`attempts`) and reads the code out of it (`unpack`, `wrapped`). `lookalikes` and
//! `split_work` find what these steps may have got wrong.

mod attempts;
mod clues;
mod contents;
mod copies;
mod detect;
mod hand_in;
mod identity;
mod intake;
mod layout;
mod lookalikes;
mod paths;
mod split_work;
mod suspects;
mod unpack;
mod uploads;
mod wrapped;
mod wrappers;

pub use clues::ClassClues;
pub use contents::{Contents, SubmittedFile};
pub use hand_in::HandIn;
pub use identity::{Identity, PlatformId};
pub use intake::{DownloadOptions, Intake, Work};
pub use layout::{DownloadLayout, blackboard_title};
pub use lookalikes::{is_a_students_script, reads_input};
pub use unpack::read_own_work;
pub use wrapped::Wrapped;
