//! Plain values that every stage shares: limits, results, and the causes behind them.
//!
//! Nothing here is a sentence. A cause carries its figures and knows who may see it, and
//! `report::words` puts it into words. These values are stored in shards, so a variant or a field
//! may be added, but none renamed or removed without a migration.

mod arithmetic;
mod audience;
mod basis;
mod case;
mod cause;
mod change;
mod class;
mod code_rule;
mod decision;
mod diagnosis;
mod dialect;
mod doubt;
mod evidence;
mod expected_exit;
mod fault;
mod hint;
mod lateness;
mod leftover;
mod limits;
mod memory;
mod misfit;
mod missing_module;
#[allow(dead_code, reason = "no report reads it yet")]
mod nearly_right;
mod note;
mod owner_doubt;
mod protection;
mod redact;
mod report;
mod state;
mod submission;
mod transcript;
#[allow(dead_code, reason = "no report reads it yet")]
mod twins;
mod unit_test;
mod upload;
mod verdict;
mod work_doubt;
mod wrapping;

pub use arithmetic::*;
pub use basis::*;
pub use case::*;
pub use cause::Cause;
pub use change::*;
pub use class::*;
pub use code_rule::*;
pub use decision::*;
pub use diagnosis::*;
pub use dialect::*;
pub use doubt::*;
pub use evidence::*;
pub use expected_exit::ExpectedExit;
pub use fault::*;
pub use hint::*;
pub use lateness::*;
pub use leftover::*;
pub use limits::*;
pub use memory::*;
pub use misfit::*;
pub use missing_module::MissingModule;
#[allow(unused_imports)]
pub use nearly_right::*;
pub use note::*;
pub use owner_doubt::OwnerDoubt;
pub use protection::*;
pub use redact::Reveal;
pub use report::*;
pub use state::*;
pub use submission::*;
pub use transcript::{Said, Speaker, Transcript};
#[allow(unused_imports)]
pub use twins::*;
pub use unit_test::*;
pub use upload::*;
pub use verdict::*;
pub use work_doubt::*;
pub use wrapping::{Unwrapping, Wrapping};
