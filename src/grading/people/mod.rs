//! Whose work it is: the roster, and who on it gets which work.
//!
//! A [`Roster`] is a table with a person in each row (`person`). [`enrol`] looks each work's name
//! up in it (`index`), and gives the class as [`Member`]s. What kind of export a roster is, and
//! how it is filled in, is known to `gradebook`.

mod enrolment;
mod index;
mod member;
mod person;
mod roster;
#[cfg(test)]
mod tests;

pub use enrolment::{Placements, enrol};
pub use member::Member;
pub use roster::Roster;
