//! The teacher's own decisions, from overrides.toml.
//!
//! `entry` is the file's syntax. [`Overrides`] finds whom and what each entry is about, and sums
//! the entries up as a [`Decision`] for each student and problem. A new key is a field of
//! `OverrideEntry`, an `Effect` in the model, and its consequence in `decision`. The key `roster`
//! takes effect earlier, as works are joined to the roster (`placing`). [`Subjects`] and [`History`]
//! tell whether an entry's work has changed since it was written, whatever its keys.
//!
//! A review lists the entries in a [`Ledger`], and changes the file through a [`Draft`].

mod decision;
mod draft;
mod editing;
mod entry;
mod history;
mod ledger;
mod mended;
mod overrides;
mod placing;
mod subjects;
#[cfg(test)]
mod tests;

pub use decision::Decision;
pub use draft::{Draft, Edit};
pub use editing::EntryValues;
pub use entry::OVERRIDES_TEMPLATE;
pub use history::History;
pub use ledger::Ledger;
pub use overrides::{Overrides, Scope};
pub use subjects::Subjects;
