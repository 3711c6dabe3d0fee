//! A spreadsheet that lists a class: its cells, and its columns by their headings. Rosters and
//! gradebooks are both read through this.

mod cells;
mod columns;
pub mod headings;
mod identity;
mod saved;
mod totals;

pub use cells::{cell_at, simplified, unwrapped};
pub use columns::Table;
pub use identity::PersonColumns;
pub use saved::SavedTable;
pub use totals::is_summary;
