//! Whose work it is: the roster, and who on it gets which work.
//!
//! A [`Roster`] is a table with a person in each row (`person`). [`enrol`] asks whom each work's
//! name identifies (`fit`): a platform's account, a team (`teams`), or the person in a typed
//! `label`, whose `words` it looks up (`index`). The teacher's word outranks that (`placement`),
//! and what fits nobody is offered to those who are `near`. Whoever has no work may be one
//! of its `partners`. The class is then its [`Member`]s.
//! What kind of export a roster is, and how it is filled in, is known to `gradebook`.

mod directory;
mod enrolment;
mod fit;
mod groupings;
mod index;
mod label;
mod member;
mod near;
mod own_words;
mod partners;
mod person;
mod placement;
#[cfg(test)]
mod random_classes;
mod roster;
mod teams;
#[cfg(test)]
mod tests;
mod words;

pub use directory::Directory;
pub use enrolment::enrol;
pub use index::People;
pub use member::Member;
pub use placement::{Placement, Placements, Unjoined};
pub use roster::{Roster, RosterOptions};
