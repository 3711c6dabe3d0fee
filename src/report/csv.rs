//! Writing a table as CSV.

use crate::error::{Result, error};

/// The ways in which CSV files differ.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub delimiter: u8,
    pub crlf: bool,
    /// Without the byte-order mark, Excel reads a file in the system's legacy encoding.
    pub bom: bool,
}

impl Dialect {
    pub const EXCEL: Self = Self {
        delimiter: b',',
        crlf: true,
        bom: true,
    };

    /// In UTF-8. Rows may differ in length.
    pub fn encode(self, table: &[Vec<String>]) -> Result<Vec<u8>> {
        self.encode_with(table, csv::QuoteStyle::Necessary)
    }

    /// With quotes around every cell.
    pub fn encode_quoted(self, table: &[Vec<String>]) -> Result<Vec<u8>> {
        self.encode_with(table, csv::QuoteStyle::Always)
    }

    fn encode_with(self, table: &[Vec<String>], quotes: csv::QuoteStyle) -> Result<Vec<u8>> {
        let start = if self.bom { "\u{feff}" } else { "" };
        let terminator = if self.crlf {
            csv::Terminator::CRLF
        } else {
            csv::Terminator::Any(b'\n')
        };
        let mut writer = csv::WriterBuilder::new()
            .delimiter(self.delimiter)
            .terminator(terminator)
            .quote_style(quotes)
            .flexible(true)
            .from_writer(Vec::from(start));
        for row in table {
            let written = writer.write_record(row);
            written.map_err(|cause| error!("cannot write CSV: {cause}"))?;
        }
        writer
            .into_inner()
            .map_err(|cause| error!("cannot write CSV: {cause}"))
    }
}
