//! The number that grades are out of, as a site in any language writes it.

use crate::text;

const MARKS: [char; 2] = ['.', ','];
const ARABIC_DECIMAL_MARK: char = '\u{66b}';
const GROUP_MARKS: [char; 3] = ['\'', '’', '\u{66c}'];
const GROUP_DIGITS: usize = 3;

/// What the mark in `1,000` or `1.000` is, which the digits cannot tell.
#[derive(Clone, Copy, PartialEq)]
pub enum LoneMark {
    Decimal,
    /// A comma groups thousands, and a point does not.
    English,
    /// Such a number is not read.
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Maximum {
    pub value: f64,
    /// How many digits follow its decimal comma, if it has one.
    after_comma: Option<usize>,
}

impl Maximum {
    /// For totals that are written as they are.
    pub fn unstated(value: f64) -> Self {
        Self {
            value,
            after_comma: None,
        }
    }

    pub fn parse(cell: &str, lone_mark: LoneMark) -> Option<Self> {
        let mut number = cell.replace(ARABIC_DECIMAL_MARK, ".");
        number.retain(|c| !c.is_whitespace() && !GROUP_MARKS.contains(&c));
        let is_number = number.starts_with(|c: char| c.is_ascii_digit())
            && number
                .chars()
                .all(|c| c.is_ascii_digit() || MARKS.contains(&c));
        if !is_number {
            return None;
        }
        let (whole, fraction) = number.split_at(decimal_mark(&number, lone_mark)?);
        let mut groups = whole.split(MARKS).skip(1);
        if groups.any(|group| group.len() != GROUP_DIGITS) {
            return None;
        }
        let plain = whole.replace(MARKS, "") + &fraction.replace(',', ".");
        Some(Self {
            value: plain.parse().ok().filter(|it: &f64| it.is_finite())?,
            after_comma: fraction.strip_prefix(',').map(str::len),
        })
    }

    /// Beside a maximum such as `10,00`, a grade looks the same: `5,00`.
    pub fn written(self, grade: f64) -> String {
        let plain = text::number(grade);
        let Some(digits) = self.after_comma else {
            return plain;
        };
        let (whole, fraction) = plain.split_once('.').unwrap_or((&plain, ""));
        format!("{whole},{fraction:0<digits$}")
    }
}

/// Where the decimal mark is, or the end if there is none. None if that is unclear.
fn decimal_mark(number: &str, lone_mark: LoneMark) -> Option<usize> {
    let Some(last) = number.rfind(MARKS) else {
        return Some(number.len());
    };
    let (before, rest) = number.split_at(last);
    let (mark, after) = rest.split_at(1);
    let may_be_either =
        !before.contains(MARKS) && !before.starts_with('0') && after.len() == GROUP_DIGITS;
    let groups_thousands = match lone_mark {
        LoneMark::Unknown if may_be_either => return None,
        LoneMark::English if may_be_either => mark == ",",
        _ => before.contains(mark),
    };
    Some(if groups_thousands { number.len() } else { last })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_maximum_is_read_in_any_locale_and_half_of_it_written_alike() {
        let table = [
            ("10", "5"),
            (" 10.00", "5"),
            ("10,00", "5,00"),
            ("12,5", "6,25"),
            ("1,000.00", "500"),
            ("1.000,00", "500,00"),
            ("1\u{a0}000,00", "500,00"),
            ("1'000.00", "500"),
            ("1,000", "500"),
            ("1,000,000", "500000"),
            ("12.500", "6.25"),
        ];
        for (cell, half) in table {
            let maximum = Maximum::parse(cell, LoneMark::English).unwrap();
            assert_eq!(maximum.written(maximum.value / 2.0), half, "{cell}");
        }
        let three_decimals = Maximum::parse("10,000", LoneMark::Decimal).unwrap();
        assert_eq!(three_decimals.value, 10.0);
        assert_eq!(Maximum::parse("1.000", LoneMark::Unknown), None);
    }

    #[test]
    fn what_is_no_number_is_no_maximum() {
        for cell in ["", "-", "(read only)", "inf", "1e3", "1.2.3", "25.12.2026"] {
            assert_eq!(Maximum::parse(cell, LoneMark::Decimal), None, "{cell}");
        }
    }
}
