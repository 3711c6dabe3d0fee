//! Keeps people's text as text in a page or a spreadsheet.

use crate::text;

/// Excel's limit for one cell is 32,767 characters.
const MAX_CELL_COLUMNS: usize = 30_000;
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// For HTML and XML, which bans most control characters even when they are escaped.
pub fn markup(text: &str) -> String {
    text::printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}

/// A text cell that no spreadsheet takes for a formula, also where `;` separates its columns.
pub fn cell(text: &str) -> String {
    let text = text::head(&text::visible(text), MAX_CELL_COLUMNS);
    let mut cell = String::new();
    for part in text.split_inclusive(';') {
        if part
            .trim_start_matches([' ', '"'])
            .starts_with(FORMULA_STARTS)
        {
            cell.push('\'');
        }
        cell.push_str(part);
    }
    cell
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_and_tags_become_text() {
        assert_eq!(
            ["=1+1", " @x", "＝1", "\t=1", "a;=1", "王-1"].map(cell),
            ["'=1+1", "' @x", "'＝1", "\\t=1", "a;'=1", "王-1"]
        );
        assert_eq!(
            markup("<a b=\"&\">\0\u{ffff}"),
            "&lt;a b=&quot;&amp;&quot;&gt;\\0&lt;U+FFFF&gt;"
        );
    }
}
