//! Rows that sum up a list, and are about nobody.

use super::cells::{cell_at, simplified};
use super::identity::PersonColumns;

/// Nobody is called by one of these.
#[rustfmt::skip]
const LABELS: &[&str] = &[
    "total", "totals", "subtotal", "grandtotal", "average", "avg",
    "classaverage", "median", "maximum", "minimum", "stdev", "standarddeviation", "count",
    "gesamt", "summe", "durchschnitt", "mittelwert", "moyenne", "promedio", "totale",
    "合計", "合计", "總計", "总计", "小計", "小计", "總和", "总和", "總分", "总分", "共", "共計", "共计",
    "平均", "平均分", "平均值", "平均數", "平均数", "平均分數", "平均成績", "平均成绩",
    "最高分", "最低分", "標準差", "标准差", "人數", "人数", "總人數", "总人数",
];
/// These are names as well.
const SHORT_LABELS: &[&str] = &["sum", "mean", "max", "min"];
const PEOPLE: [&str; 3] = ["人", "名", "students"];

/// Whether the row has a label such as "Total", and no name or id beside it. A count of at most
/// `listed` people is no id.
pub fn is_summary(row: &[String], columns: &PersonColumns, listed: usize) -> bool {
    let cells = columns.identifying().map(|column| cell_at(row, column));
    let cells: Vec<&str> = cells.filter(|cell| !cell.is_empty()).collect();
    if let [only] = cells[..]
        && SHORT_LABELS.contains(&simplified(only).as_str())
    {
        // On a list of ids and names, a student would have both.
        return columns.has_names() && !columns.ids.is_empty() && has_figures(row);
    }
    (is_label(cell_at(row, 0)) || cells.iter().any(|cell| is_label(cell)))
        && cells.iter().all(|it| is_label(it) || is_count(it, listed))
}

/// Such as `Total:`, `Total (35)` or `共 35 人`.
fn is_label(cell: &str) -> bool {
    let letters = simplified(cell).replace(|c: char| c.is_ascii_digit(), "");
    // Without a space or a sign before its number, `total01` is a login.
    let is_login = cell.bytes().all(|it| it.is_ascii_alphanumeric()) && letters.len() < cell.len();
    !is_login && LABELS.contains(&without_people(&letters))
}

fn is_count(cell: &str, listed: usize) -> bool {
    let count = without_people(cell).trim().parse::<usize>();
    count.is_ok_and(|count| count <= listed)
}

fn without_people(text: &str) -> &str {
    let stripped = PEOPLE.iter().find_map(|word| text.strip_suffix(word));
    stripped.unwrap_or(text)
}

fn has_figures(row: &[String]) -> bool {
    let mut cells = row.iter().map(|cell| cell.trim());
    cells.any(|it| it.starts_with('=') || it.replace(',', ".").parse::<f64>().is_ok())
}
