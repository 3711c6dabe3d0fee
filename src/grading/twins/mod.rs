//! The fingerprints by which twins are found. The model compares them, so that a merge of shards
//! finds the same twins as one grading does.
//!
//! `listing` flattens a syntax tree into tokens, without comments and layout, `roles` says what each
//! name does there, and `names` tells the program's own names from the language's. `teachers_code`
//! takes out what everyone was given, and `fingerprint` sums up the rest.

mod class;
mod fingerprint;
mod listing;
mod names;
mod roles;
mod teachers_code;
#[cfg(test)]
mod tests;
mod token;

pub use class::take_fingerprints;
