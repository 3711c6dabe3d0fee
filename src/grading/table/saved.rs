//! Reads a table from CSV or from a workbook, however a spreadsheet saved it.

use super::columns::Table;
use super::header::{HEADER_WITHIN_ROWS, HeaderGuess, HeaderSigns, find_header};
use super::headings;
use super::workbook::{self, Sheet};
use crate::error::{Error, Result, bail, error};
use crate::report::csv::Dialect;
use crate::text;
use encoding_rs::Encoding;

const MAX_ROWS: usize = 100_000;
const MAX_LISTED_SHEETS: usize = 10;
/// Where two read equally well, the later one is taken.
const DELIMITERS: [u8; 4] = [b'\t', b';', b'|', b','];
const UTF8_BOM: &[u8] = b"\xef\xbb\xbf";

/// How the teacher wants a table read. What is None is detected.
#[derive(Clone, Copy, Default)]
pub struct TableOptions<'a> {
    pub encoding: Option<&'static Encoding>,
    /// The name of a workbook's sheet.
    pub sheet: Option<&'a str>,
}

/// A table, with how its file was written.
pub struct SavedTable {
    pub header: Vec<String>,
    /// Every row below the header, cell for cell.
    pub rows: Vec<Vec<String>>,
    /// The line of the file on which each row starts, or its number in the sheet.
    pub lines: Vec<u64>,
    /// The name of the file's encoding, or of the workbook's sheet.
    pub saved_in: String,
    /// Has a byte-order mark wherever a copy in UTF-8 needs one.
    pub dialect: Dialect,
    /// For the teacher, where another sheet could have been meant.
    pub warning: Option<String>,
}

impl SavedTable {
    pub fn parse(bytes: &[u8], options: TableOptions, signs: HeaderSigns) -> Result<Self> {
        let saved = if workbook::is_workbook(bytes) {
            Self::of_workbook(workbook::read_sheets(bytes)?, options.sheet, signs)?
        } else if options.sheet.is_some() {
            bail!("it is no workbook, and has no sheets; leave out --roster-sheet");
        } else {
            Self::of_csv(bytes, options.encoding, signs)?
        };
        if saved.rows.len() > MAX_ROWS {
            bail!("it has more than {MAX_ROWS} rows; check that it is the right file");
        }
        Ok(saved)
    }

    pub fn table(&self) -> Table<'_> {
        Table {
            header: &self.header,
            rows: &self.rows,
        }
    }

    fn of_csv(
        bytes: &[u8],
        encoding: Option<&'static Encoding>,
        signs: HeaderSigns,
    ) -> Result<Self> {
        let decoded = text::decode(bytes, encoding);
        if !decoded.sure && (decoded.text.contains('\u{fffd}') || encoding.is_none()) {
            bail!(
                "it is not UTF-8, and its encoding is unclear; save it as CSV UTF-8, \
                 or give --roster-encoding big5, gbk, latin1 or the like"
            );
        }
        let content = text::clean_lines(&decoded.text);
        // Nothing states the delimiter, so the header is sought with each.
        let mut guesses = Vec::new();
        for delimiter in DELIMITERS {
            let rows = records(&content, delimiter).map(|record| cells(&record));
            guesses.extend(find_header(rows, signs).map(|found| (found, delimiter)));
        }
        let best = guesses.into_iter().max_by(|a, b| a.0.cmp(&b.0));
        let (found, delimiter) = best.ok_or_else(no_header)?;
        let mut records = records(&content, delimiter).skip(found.row.0);
        let header = records.next().map(|it| cells(&it)).unwrap_or_default();
        let (lines, rows) = records
            .take(MAX_ROWS + 1)
            .map(|record| (line_of(&record), cells(&record)))
            .unzip();
        Ok(Self {
            header,
            rows,
            lines,
            saved_in: decoded.encoding.into(),
            dialect: Dialect {
                delimiter,
                crlf: decoded.text.contains("\r\n"),
                bom: decoded.encoding != "UTF-8" || bytes.starts_with(UTF8_BOM),
            },
            warning: None,
        })
    }

    fn of_workbook(
        mut sheets: Vec<Sheet>,
        wanted: Option<&str>,
        signs: HeaderSigns,
    ) -> Result<Self> {
        if let Some(wanted) = wanted {
            let names = Vec::from_iter(sheets.iter().map(|sheet| sheet.name.clone()));
            sheets.retain(|sheet| sheet.name.trim().eq_ignore_ascii_case(wanted.trim()));
            if sheets.is_empty() {
                bail!(
                    "it has no sheet `{wanted}`; {}",
                    text::suggest(wanted, names)
                );
            }
        }
        let mut lists = Vec::new();
        for sheet in sheets {
            if let Some(found) = find_header(sheet.rows.values().cloned(), signs) {
                lists.push((sheet, found));
            }
        }
        lists.sort_by_key(|(_, found)| !found.evidence.is_by_headings());
        let mut lists = lists.into_iter();
        let (sheet, found) = lists.next().ok_or_else(no_header)?;
        let others = Vec::from_iter(lists.map(|(other, _)| format!("`{}`", other.name)));
        let warning = (!others.is_empty()).then(|| {
            format!(
                "the roster is the sheet `{}`, and not {}; --roster-sheet chooses another",
                sheet.name,
                text::list(&others, MAX_LISTED_SHEETS)
            )
        });
        Ok(Self {
            warning,
            ..Self::of_sheet(sheet, &found)
        })
    }

    fn of_sheet(sheet: Sheet, found: &HeaderGuess) -> Self {
        let mut rows = sheet.rows.into_iter().skip(found.row.0);
        let header = rows.next().map(|(_, cells)| cells).unwrap_or_default();
        let (lines, rows) = rows.map(|(row, cells)| (u64::from(row) + 1, cells)).unzip();
        let mut saved = Self {
            header,
            rows,
            lines,
            saved_in: format!("the sheet `{}`", sheet.name),
            dialect: Dialect::EXCEL,
            warning: None,
        };
        if let Some(teams) = saved.table().column(headings::TEAMS) {
            for merged in sheet
                .merged
                .iter()
                .filter(|it| it.start.1 as usize == teams)
            {
                saved.fill_down(teams, merged.start.0, merged.end.0);
            }
        }
        saved
    }

    /// A team's name is often in one cell that spans the rows of its members.
    fn fill_down(&mut self, column: usize, first_row: u32, last_row: u32) {
        let Ok(first) = self.lines.binary_search(&(u64::from(first_row) + 1)) else {
            return;
        };
        let end = self
            .lines
            .partition_point(|line| *line <= u64::from(last_row) + 1);
        for row in first + 1..end {
            self.rows[row][column] = self.rows[first][column].clone();
        }
    }
}

fn no_header() -> Error {
    error!(
        "no row names the columns; it needs a header such as `id,name` or `學號,姓名` \
         in its first {HEADER_WITHIN_ROWS} rows, or one that --roster-id or --roster-name gives"
    )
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
