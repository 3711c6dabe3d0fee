//! Judging a class, and keeping the results for the next grading.

mod broken_tests;
mod class;
mod explanations;
pub mod identical;
mod keys;
mod results;
mod store;

pub use broken_tests::{check_rules_can_be_kept, check_tests_can_be_passed};
pub use class::judge_class;
pub use keys::KeyedProblem;
pub use store::{CaseCounts, Reuse, Store};
