//! Reads a table from CSV, however a spreadsheet saved it.

use super::columns::Table;
use super::headings::is_identifying;
use crate::error::{Result, bail};
use crate::report::csv::Dialect;
use crate::text;
use encoding_rs::Encoding;
use std::cmp::Reverse;

const HEADER_WITHIN_ROWS: usize = 30;
const MAX_ROWS: usize = 100_000;
// These bound the search for the header in a file that is no table.
const MAX_SEARCHED_COLUMNS: usize = 100;
const MAX_SEARCHED_CHARS: usize = 300;
const HEADING_BYTES_BELOW: usize = 100;

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
const XLSX_SIGNATURE: &[u8] = b"PK\x03\x04";
const XLS_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";
const UTF8_BOM: &[u8] = b"\xef\xbb\xbf";

/// A table, with how its file was written.
pub struct SavedTable {
    pub header: Vec<String>,
    /// Every row below the header, cell for cell.
    pub rows: Vec<Vec<String>>,
    /// The line of the file on which each row starts.
    pub lines: Vec<u64>,
    pub encoding: &'static str,
    /// Has a byte-order mark wherever a copy in UTF-8 needs one.
    pub dialect: Dialect,
}

impl SavedTable {
    /// The encoding is guessed if none is given. `is_export` knows a platform's table, whose
    /// headings may be in any language.
    pub fn parse(
        bytes: &[u8],
        encoding: Option<&'static Encoding>,
        is_export: fn(Table) -> bool,
    ) -> Result<Self> {
        if bytes.starts_with(XLSX_SIGNATURE) || bytes.starts_with(XLS_SIGNATURE) {
            bail!("this is a workbook; in Excel, choose Save As and then CSV UTF-8");
        }
        let decoded = text::decode(bytes, encoding);
        if !decoded.sure && (decoded.text.contains('\u{fffd}') || encoding.is_none()) {
            bail!(
                "it is not UTF-8, and its encoding is unclear; save it as CSV UTF-8, \
                 or give --roster-encoding big5, gbk, latin1 or the like"
            );
        }
        let content = text::clean_lines(&decoded.text);
        let found = find_header(&content, is_export)?;
        let mut records = records(&content, found.delimiter).skip(found.row.0);
        let header = records.next().map(|it| cells(&it)).unwrap_or_default();
        let (lines, rows): (Vec<_>, Vec<_>) = records
            .take(MAX_ROWS + 1)
            .map(|record| (line_of(&record), cells(&record)))
            .unzip();
        if rows.len() > MAX_ROWS {
            bail!("it has more than {MAX_ROWS} rows; check that it is the right file");
        }
        Ok(Self {
            header,
            rows,
            lines,
            encoding: decoded.encoding,
            dialect: Dialect {
                delimiter: found.delimiter,
                crlf: decoded.text.contains("\r\n"),
                bom: decoded.encoding != "UTF-8" || bytes.starts_with(UTF8_BOM),
            },
        })
    }

    pub fn table(&self) -> Table<'_> {
        Table {
            header: &self.header,
            rows: &self.rows,
        }
    }
}

/// A row that may be the header. The greatest is the likeliest, so the fields' order matters.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct HeaderGuess {
    /// Zero unless it heads a platform's export.
    export_columns: usize,
    known_headings: usize,
    row: Reverse<usize>,
    has_commas: bool,
    delimiter: u8,
}

/// A title may stand above the header, and nothing states the delimiter, so both are sought.
fn find_header(content: &str, is_export: fn(Table) -> bool) -> Result<HeaderGuess> {
    let mut guesses = Vec::new();
    for delimiter in DELIMITERS {
        let first_records = records(content, delimiter).take(HEADER_WITHIN_ROWS + 1);
        let first_rows: Vec<_> = first_records.map(|it| searched_cells(&it)).collect();
        for (row, header) in first_rows.iter().enumerate().take(HEADER_WITHIN_ROWS) {
            let rows = &first_rows[row + 1..];
            let heads_export = is_export(Table { header, rows });
            guesses.push(HeaderGuess {
                export_columns: if heads_export { header.len() } else { 0 },
                known_headings: count_known_headings(header),
                row: Reverse(row),
                has_commas: delimiter == b',',
                delimiter,
            });
        }
    }
    match guesses.into_iter().max() {
        Some(best) if best.export_columns > 0 || best.known_headings > 0 => Ok(best),
        _ => bail!(
            "no row names the columns; it needs a header such as `id,name` or `學號,姓名` \
             in its first {HEADER_WITHIN_ROWS} rows"
        ),
    }
}

fn searched_cells(record: &csv::StringRecord) -> Vec<String> {
    let cells = record.iter().take(MAX_SEARCHED_COLUMNS);
    cells
        .map(|cell| cell.chars().take(MAX_SEARCHED_CHARS).collect())
        .collect()
}

fn count_known_headings(header: &[String]) -> usize {
    header
        .iter()
        .filter(|cell| cell.len() < HEADING_BYTES_BELOW && is_identifying(cell))
        .count()
}

fn records(content: &str, delimiter: u8) -> impl Iterator<Item = csv::StringRecord> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(content.as_bytes());
    reader.into_records().flatten()
}

fn cells(record: &csv::StringRecord) -> Vec<String> {
    record.iter().map(String::from).collect()
}

fn line_of(record: &csv::StringRecord) -> u64 {
    record.position().map_or(0, csv::Position::line)
}
