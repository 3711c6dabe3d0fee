//! Reads the sheets of an Excel workbook, with each cell as Excel shows it.

use crate::bundle::{Bundle, Names, Room};
use crate::error::{Error, Result, error};
use crate::model::MIB;
use crate::text;
use calamine::{Data, Dimensions, Reader, SheetType, SheetVisible, Xls, Xlsx};
use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::Cursor;
use std::panic;

const XLSX_SIGNATURE: &[u8] = b"PK\x03\x04";
const XLS_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";
const MAX_UNPACKED_BYTES: u64 = 128 * MIB;
/// Of all sheets together, with the empty cells of each row that has a filled one.
const MAX_CELLS: usize = 5_000_000;
/// Excel keeps 15 digits of a number, and makes zeros of the rest.
const LEAST_ROUNDED: f64 = 1e15;
const GREATEST_EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
const SHOWN_CAUSE_LENGTH: usize = 100;

pub struct Sheet {
    pub name: String,
    /// Those that are not empty, by their place from 0. All are equally long.
    pub rows: BTreeMap<u32, Vec<String>>,
    /// Only the first cell of each has the value.
    pub merged: Vec<Dimensions>,
}

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(XLSX_SIGNATURE) || bytes.starts_with(XLS_SIGNATURE)
}

/// The sheets that Excel shows, in their order.
pub fn read_sheets(bytes: &[u8]) -> Result<Vec<Sheet>> {
    let read = if bytes.starts_with(XLS_SIGNATURE) {
        read_xls
    } else {
        read_xlsx
    };
    panic::catch_unwind(|| read(bytes)).map_err(|_| unreadable("it is damaged"))?
}

fn read_xlsx(bytes: &[u8]) -> Result<Vec<Sheet>> {
    check_unpacked_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut sheets = SheetBuilder::default();
    for name in visible_sheets(workbook.sheets_metadata()) {
        // A cell at a time, since a stray cell far away would make a whole range huge.
        let mut cells = workbook.worksheet_cells_reader(&name).map_err(unreadable)?;
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(unreadable)? {
            let format = cells
                .styles()
                .get(style)
                .and_then(|it| it.number_format.as_ref());
            let format = format.map_or("", |it| &it.format_code);
            sheets.put(
                cell.get_position(),
                shown(&cell.get_value().clone().into(), format),
            )?;
        }
        drop(cells);
        let merged = workbook
            .merge_cells_by_sheet_name(&name)
            .map_err(unreadable)?;
        sheets.end_sheet(name, merged);
    }
    Ok(sheets.finished)
}

fn read_xls(bytes: &[u8]) -> Result<Vec<Sheet>> {
    let mut workbook = Xls::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut sheets = SheetBuilder::default();
    for name in visible_sheets(workbook.sheets_metadata()) {
        let range = workbook.worksheet_range(&name).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            sheets.put((top + row as u32, left + column as u32), shown(value, ""))?;
        }
        let merged = workbook
            .merge_cells_by_sheet_name(&name)
            .map_err(unreadable)?;
        sheets.end_sheet(name, merged);
    }
    Ok(sheets.finished)
}

/// The crate holds a workbook's texts in memory, whatever their size.
fn check_unpacked_size(bytes: &[u8]) -> Result<()> {
    let room = &mut Room::of(MAX_UNPACKED_BYTES);
    let mut parts = Bundle::of_bytes("", bytes.into(), Names::default(), |_| false, room)
        .map_err(|_| unreadable("it is damaged"))?;
    let mut left = MAX_UNPACKED_BYTES;
    for part in std::mem::take(&mut parts.items) {
        let content = parts.read_start(&part, left + 1).map_err(unreadable)?;
        left = left
            .checked_sub(content.len() as u64)
            .ok_or_else(too_large)?;
    }
    Ok(())
}

fn visible_sheets(sheets: &[calamine::Sheet]) -> Vec<String> {
    let sheets = sheets.iter().filter(|it| it.typ == SheetType::WorkSheet);
    let visible = sheets.filter(|it| it.visible == SheetVisible::Visible);
    visible.map(|sheet| sheet.name.clone()).collect()
}

#[derive(Default)]
struct SheetBuilder {
    finished: Vec<Sheet>,
    rows: BTreeMap<u32, Vec<String>>,
    width: usize,
    // What has been used of the limits.
    earlier_cells: usize,
    text_bytes: u64,
}

impl SheetBuilder {
    fn put(&mut self, (row, column): (u32, u32), text: String) -> Result<()> {
        if text.trim().is_empty() {
            return Ok(());
        }
        let column = column as usize;
        self.width = self.width.max(column + 1);
        self.text_bytes += text.len() as u64;
        let cells = self.earlier_cells + (self.rows.len() + 1) * self.width;
        if cells > MAX_CELLS || self.text_bytes > MAX_UNPACKED_BYTES {
            return Err(too_large());
        }
        let row = self.rows.entry(row).or_default();
        row.resize(row.len().max(column + 1), String::new());
        row[column] = text;
        Ok(())
    }

    fn end_sheet(&mut self, name: String, merged: Vec<Dimensions>) {
        let mut rows = std::mem::take(&mut self.rows);
        let width = std::mem::take(&mut self.width);
        for row in rows.values_mut() {
            row.resize(width, String::new());
        }
        self.earlier_cells += rows.len() * width;
        self.finished.push(Sheet { name, rows, merged });
    }
}

fn shown(value: &Data, format: &str) -> String {
    match value {
        Data::Float(number) => shown_number(*number, format),
        Data::Int(number) => shown_number(*number as f64, format),
        Data::DateTime(time) if time.is_datetime() => match time.to_ymd_hms_milli() {
            (year, month, day, 0, 0, ..) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, ..) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
            }
        },
        other => other.to_string(),
    }
}

fn shown_number(number: f64, format: &str) -> String {
    if number >= GREATEST_EXACT || (number >= LEAST_ROUNDED && number % 10.0 == 0.0) {
        // As Excel writes it in CSV, and so refused as an id.
        return format!("{number:E}").replace('E', "E+");
    }
    if number.fract() != 0.0 {
        let rounded = format!("{number:.14e}").parse().unwrap_or(number);
        return rounded.to_string();
    }
    // The format `00000000` is how a number keeps its leading zeros.
    let is_padded = format.bytes().all(|it| it == b'0');
    let digits = if is_padded {
        format.len().min(usize::from(u8::MAX))
    } else {
        0
    };
    format!("{number:0digits$}")
}

fn unreadable(cause: impl Display) -> Error {
    error!(
        "it is no Excel workbook that can be read ({}); \
         save it as .xlsx without a password, or as CSV UTF-8",
        text::head(&cause.to_string(), SHOWN_CAUSE_LENGTH)
    )
}

fn too_large() -> Error {
    error!(
        "the workbook is over the limit of {MAX_CELLS} cells or {} unpacked; \
         copy the class list into a workbook of its own",
        text::size(MAX_UNPACKED_BYTES)
    )
}
