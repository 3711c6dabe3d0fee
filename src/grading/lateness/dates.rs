//! Dates and lengths of time, as Moodle words them in English and Chinese.

use jiff::civil::{Date, DateTime, Time};
use regex::Regex;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

pub const MINUTE: i64 = 60;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;

#[rustfmt::skip]
const MONTHS: [(&str, &str); 12] = [
    ("january", "一月"), ("february", "二月"), ("march", "三月"), ("april", "四月"),
    ("may", "五月"), ("june", "六月"), ("july", "七月"), ("august", "八月"),
    ("september", "九月"), ("october", "十月"), ("november", "十一月"), ("december", "十二月"),
];
const MORNING: &[&str] = &["am", "上午", "凌晨"];
const AFTERNOON: &[&str] = &["pm", "下午", "晚上"];
/// How each unit's names begin, and its seconds, from the largest.
const UNITS: [(&[&str], i64); 5] = [
    (&["year", "年"], 365 * DAY),
    (&["day", "天", "日"], DAY),
    (&["hour", "小時", "小时"], HOUR),
    (&["min", "分"], MINUTE),
    (&["sec", "秒"], 1),
];

type Expression = LazyLock<Option<Regex>>;

static TIME: Expression =
    LazyLock::new(|| Regex::new("([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}))?").ok());
static AMOUNT: Expression = LazyLock::new(|| Regex::new(r"([0-9]+)\s*([^0-9]*)").ok());

/// None for what could be read in two ways, such as `3/8/2026`.
pub fn date_and_time(cell: &str) -> Option<DateTime> {
    let cell = cell.to_lowercase();
    let found = TIME.as_ref()?.captures(&cell)?;
    let rest = cell.replacen(&found[0], " ", 1);
    let words = Vec::from_iter(rest.split(|c: char| !c.is_ascii_alphabetic()));
    let hour = match found[1].parse().ok()? {
        12 if says_any(&rest, &words, MORNING) => 0,
        hour @ ..12 if says_any(&rest, &words, AFTERNOON) => hour + 12,
        hour => hour,
    };
    let second = found.get(3).map_or("0", |it| it.as_str());
    let time = Time::new(hour, found[2].parse().ok()?, second.parse().ok()?, 0).ok()?;
    Some(date(&rest, &words)?.to_datetime(time))
}

/// Chinese has no spaces between its words.
fn says_any(text: &str, words: &[&str], wanted: &[&str]) -> bool {
    let mut wanted = wanted.iter();
    wanted.any(|it| words.contains(it) || (!it.is_ascii() && text.contains(it)))
}

fn date(text: &str, words: &[&str]) -> Option<Date> {
    let mut numbers = Vec::from_iter(text.split(|c: char| !c.is_ascii_digit()));
    numbers.retain(|it| !it.is_empty());
    // From the end, as 十一月 holds 一月.
    let mut months = MONTHS.iter();
    let named = months.rposition(|(name, chinese)| says_any(text, words, &[name, chinese]));
    let (year, month, day) = match (named, &numbers[..]) {
        (Some(place), [year, day] | [day, year]) if year.len() == 4 => (year, place as i8 + 1, day),
        (None, [year, month, day]) if year.len() == 4 => (year, month.parse().ok()?, day),
        _ => return None,
    };
    Date::new(year.parse().ok()?, month, day.parse().ok()?).ok()
}

/// The seconds that `2 days 3 hours late` can stand for. Moodle gives the largest unit and the
/// next, and drops the rest.
pub fn length(words: &str) -> Option<RangeInclusive<i64>> {
    let mut seconds = 0;
    let mut largest = None;
    for found in AMOUNT.as_ref()?.captures_iter(words) {
        let mut units = UNITS.iter();
        let unit = units.position(|(names, _)| names.iter().any(|it| found[2].starts_with(it)))?;
        seconds += i64::from(found[1].parse::<u16>().ok()?) * UNITS[unit].1;
        largest.get_or_insert(unit);
    }
    let precision = UNITS.get(largest? + 1).map_or(1, |(_, seconds)| *seconds);
    Some(seconds..=seconds + precision - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_read_in_each_form_and_never_guessed() {
        let table = [
            ("Monday, 9 March 2026, 1:05 PM", "2026-03-09T13:05:00"),
            ("Monday, March 9, 2026, 12:05 AM", "2026-03-09T00:05:00"),
            ("Monday, 9 March 2026, 12:05 pm", "2026-03-09T12:05:00"),
            ("2026年 03月 9日(週一) 13:05", "2026-03-09T13:05:00"),
            ("2026年 3月 9日(Mon) 下午1:05", "2026-03-09T13:05:00"),
            ("2026年03月9日 星期一 00:05", "2026-03-09T00:05:00"),
            ("2026年十一月9日 星期一 13:05", "2026-11-09T13:05:00"),
            ("2026/3/9 13:05:07", "2026-03-09T13:05:07"),
        ];
        for (cell, meant) in table {
            assert_eq!(date_and_time(cell), meant.parse().ok(), "{cell}");
        }
        for cell in [
            "-",
            "3/9/2026 13:05",
            "Montag, 9. März 2026, 13:05",
            "30 February 2026, 1:05 PM",
            "9 March 2026",
        ] {
            assert_eq!(date_and_time(cell), None, "{cell}");
        }
    }

    #[test]
    fn a_length_is_as_precise_as_its_second_unit() {
        assert_eq!(length("3 mins 31 secs late"), Some(211..=211));
        assert_eq!(length("1 day  late"), Some(DAY..=DAY + HOUR - 1));
        assert_eq!(length("2 小時 1 分鐘之後"), Some(7260..=7319));
        assert_eq!(length("1 天 2 小时之后"), Some(93_600..=97_199));
        assert_eq!(length("2 Tage 3 Stunden später"), None);
    }
}
