//! A spreadsheet that lists a class: its cells, and its columns by their headings. Rosters and
//! gradebooks are both read through this.

mod cells;
mod columns;
pub mod headings;
mod saved;

pub use cells::{simplified, unwrapped};
pub use columns::Table;
pub use saved::SavedTable;
