//! Text for a terminal. Whatever goes in is escaped, so the only escape codes in it are ours.

use crate::model::Verdict;
use crate::text;
use anstyle::{AnsiColor, Style};

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const NOTICE: Style = AnsiColor::Yellow.on_default();

/// The spaces between two columns of a table.
const GUTTER: usize = 2;
/// Of a line of code, which may be a whole program.
const CODE_COLUMNS: usize = 200;

pub fn of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Ac => GOOD.bold(),
        failure if failure.is_scored() => BAD.bold(),
        _ => NOTICE.bold(),
    }
}

/// The cells of one row of a table.
pub type Cells = Vec<(Style, String)>;

/// Styled text, put together before any of it is printed.
#[derive(Default)]
pub struct Screen(String);

impl Screen {
    /// Begins each line of a quotation.
    pub const MARGIN: &str = "  | ";

    pub fn put(&mut self, style: Style, text: impl AsRef<str>) -> &mut Self {
        if !text.as_ref().is_empty() {
            self.0 += &format!("{style}{}{style:#}", text::printable(text.as_ref()));
        }
        self
    }

    pub fn newline(&mut self) -> &mut Self {
        self.0.push('\n');
        self
    }

    pub fn line(&mut self, style: Style, text: impl AsRef<str>) -> &mut Self {
        self.put(style, text).newline()
    }

    /// Someone else's text, set off so that it cannot pass for ours.
    pub fn quote(&mut self, title: &str, body: &str) -> &mut Self {
        self.line(DIM, title);
        for line in body.lines() {
            self.put(DIM, Self::MARGIN).line(PLAIN, line);
        }
        self
    }

    /// Lines of code, the first of which has the number `first`.
    pub fn numbered(&mut self, first: usize, lines: &[&str]) -> &mut Self {
        for (line, number) in lines.iter().zip(first..) {
            let shown = text::head(&text::printable(line.trim_end()), CODE_COLUMNS);
            self.put(DIM, format!("{number:>4} | ")).line(PLAIN, shown);
        }
        self
    }

    /// What `draw` draws, after an empty line, unless that is nothing.
    pub fn paragraph(&mut self, draw: impl FnOnce(&mut Self)) -> &mut Self {
        let mut paragraph = Self::default();
        draw(&mut paragraph);
        if !paragraph.0.is_empty() {
            self.newline().0 += &paragraph.0;
        }
        self
    }

    /// Ends a list of `length` entries, if only the first `shown` were drawn.
    pub fn count_the_rest(&mut self, length: usize, shown: usize) -> &mut Self {
        if length > shown {
            self.line(
                DIM,
                format!("  … and {} more; -v shows all", length - shown),
            );
        }
        self
    }

    /// Rows whose columns line up, CJK text included.
    pub fn table(&mut self, rows: &[Cells]) -> &mut Self {
        let widths: Vec<usize> = (0..).map_while(|column| width_of(rows, column)).collect();
        for row in rows {
            let last = row
                .iter()
                .rposition(|(_, cell)| !cell.is_empty())
                .unwrap_or(0);
            for (column, (style, cell)) in row.iter().enumerate().take(last + 1) {
                let width = if column == last {
                    0
                } else {
                    widths[column] + GUTTER
                };
                self.put(*style, text::pad(&text::visible(cell), width));
            }
            self.newline();
        }
        self
    }

    pub fn plain(&self) -> String {
        anstream::adapter::strip_str(&self.0).to_string()
    }

    pub fn styled(&self) -> &str {
        &self.0
    }
}

/// None past the last column.
fn width_of(rows: &[Cells], column: usize) -> Option<usize> {
    let cells = rows.iter().filter_map(|row| row.get(column));
    cells
        .map(|(_, cell)| text::width(&text::visible(cell)))
        .max()
}
