//! Plain values that every stage shares: verdicts, limits and results.

mod class;
mod evidence;
mod limits;
mod protection;
mod results;
mod verdict;

pub use class::*;
pub use evidence::*;
pub use limits::*;
pub use protection::*;
pub use results::*;
pub use verdict::*;
