//! The teacher's code around a student's: provided files, a driver, a Makefile and unit tests.
//!
//! A [`Harness`] is read with its problem, and has a [`Side`] for each language that it serves.
//! `expectations` and `wanted` tell what that side needs of a student. `fitting` stages a student's
//! files to suit it, less their `own_main`, and `joining` puts the two together. Where they do not
//! fit, `misfits` and `signatures` say how.

mod classes;
mod copies;
mod definitions;
mod expectations;
mod fitting;
mod folder;
mod joining;
mod makefile;
mod misfits;
mod naming;
mod own_main;
mod packages;
mod plain_c;
mod scripts;
mod side;
mod signatures;
mod unit_tests;
mod wanted;
mod whole;

pub use folder::{TeacherFile, is_makefile};
pub use joining::{Joined, runner_alone};
pub use makefile::value_in;
pub use side::Side;
pub use unit_tests::{Framework, TapPoint, TestFile, TestId, tap_points};
pub use whole::Harness;
