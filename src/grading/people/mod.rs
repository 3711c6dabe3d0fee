//! Whose work it is: the roster, and who on it gets which work.

mod enrolment;
mod roster;

pub use enrolment::{Member, Placements, enrol};
pub use roster::{GRADES, Roster, RosterKind, simplified, unwrapped};
