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

pub fn of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Ac => GOOD.bold(),
        Verdict::Je | Verdict::Unclear | Verdict::Missing => NOTICE.bold(),
        _ => BAD.bold(),
    }
}

#[derive(Default)]
pub struct Screen(String);

impl Screen {
    pub fn put(&mut self, style: Style, text: impl AsRef<str>) -> &mut Self {
        if !text.as_ref().is_empty() {
            self.0 += &format!("{style}{}{style:#}", text::printable(text.as_ref()));
        }
        self
    }

    pub fn line(&mut self, style: Style, text: impl AsRef<str>) -> &mut Self {
        self.put(style, text).0.push('\n');
        self
    }

    /// Someone else's text, set off so that it cannot pass for ours.
    pub fn quote(&mut self, title: &str, body: &str) -> &mut Self {
        self.line(DIM, title);
        for line in body.lines() {
            self.put(DIM, "  | ").line(PLAIN, line);
        }
        self
    }

    /// Rows whose columns line up, CJK text included.
    pub fn table(&mut self, rows: &[Vec<(Style, String)>]) -> &mut Self {
        let width = |column: usize| {
            rows.iter()
                .filter_map(|row| row.get(column))
                .map(|(_, cell)| text::width(&text::visible(cell)))
                .max()
        };
        let widths: Vec<usize> = (0..).map_while(width).collect();
        for row in rows {
            let last = row
                .iter()
                .rposition(|(_, cell)| !cell.is_empty())
                .unwrap_or(0);
            for (column, (style, cell)) in row.iter().enumerate().take(last + 1) {
                self.put(
                    *style,
                    text::pad(
                        &text::visible(cell),
                        if column == last {
                            0
                        } else {
                            widths[column] + 2
                        },
                    ),
                );
            }
            self.line(PLAIN, "");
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
