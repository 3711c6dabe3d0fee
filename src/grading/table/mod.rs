//! A spreadsheet that lists a class: its cells, and its columns by their headings or by
//! what they hold. Rosters and gradebooks are both read through this.

mod cells;
mod columns;
mod content;
mod header;
pub mod headings;
mod identity;
mod saved;
mod totals;
mod workbook;

pub use cells::{cell_at, simplified, unwrapped};
pub use columns::Table;
pub use header::HeaderSigns;
pub use identity::{NamedColumns, PersonColumns};
pub use saved::{SavedTable, TableOptions};
pub use totals::is_summary;
