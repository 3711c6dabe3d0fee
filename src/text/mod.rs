//! Decoding what people save, and showing it safely.

mod decode;
mod escape;

pub use decode::*;
pub use escape::*;

use std::cmp::Ordering;

/// Orders paths as people count: `2` before `10`, one folder at a time, ties by their bytes.
pub fn natural(a: &str, b: &str) -> Ordering {
    let mut parts = a.split('/').zip(b.split('/'));
    match parts.find(|(a, b)| a != b) {
        Some((a, b)) => alphanumeric_sort::compare_str(a, b).then_with(|| a.cmp(b)),
        None => a.len().cmp(&b.len()),
    }
}

/// What to say after an unknown `name`: the nearest known one, or else all of them.
pub fn suggest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> String {
    let known: Vec<String> = known
        .into_iter()
        .map(|name| name.as_ref().to_owned())
        .collect();
    let lower = name.to_lowercase();
    let likeness = |other: &String| {
        let other = other.to_lowercase();
        let contained = lower.len() > 2 && other.contains(&lower);
        strsim::normalized_damerau_levenshtein(&lower, &other) + if contained { 0.5 } else { 0.0 }
    };
    match known
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
    {
        Some(nearest) if likeness(nearest) >= 0.5 => format!("did you mean `{nearest}`?"),
        Some(_) => format!("choose from {}", list(&known, 20)),
        None => "there are none to choose from".into(),
    }
}

/// The first `most` items, and how many more there are.
pub fn list<S: AsRef<str>>(items: impl IntoIterator<Item = S>, most: usize) -> String {
    let mut items = items.into_iter();
    let shown: Vec<String> = items
        .by_ref()
        .take(most)
        .map(|item| item.as_ref().to_owned())
        .collect();
    match items.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// Whether `text` fits `pattern`, in which `*` is any run and `?` any one character, in any case.
pub fn glob(pattern: &str, text: &str) -> bool {
    wildmatch::WildMatch::new_case_insensitive(pattern).matches(text)
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// At most two decimals, and none that are zero.
pub fn number(value: f64) -> String {
    format!("{}", (value * 100.0).round() / 100.0 + 0.0)
}

pub fn size(bytes: u64) -> String {
    let (unit, name) = match bytes {
        0..1024 => (1, "B"),
        1024..0x10_0000 => (1 << 10, "KiB"),
        0x10_0000..0x4000_0000 => (1 << 20, "MiB"),
        _ => (1 << 30, "GiB"),
    };
    format!("{} {name}", number(bytes as f64 / f64::from(unit)))
}

pub fn millis(milliseconds: f64) -> String {
    if milliseconds < 1000.0 {
        format!("{} ms", (milliseconds * 10.0).round() / 10.0)
    } else {
        format!("{} s", milliseconds.round() / 1000.0)
    }
}

pub fn is_han(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}')
}

/// `name` as one visible file name that Windows accepts too.
pub fn file_name(name: &str) -> String {
    let safe = name.replace(|c: char| is_invisible(c) || r#"/\:*?"<>|"#.contains(c), "_");
    let safe = safe[..safe.floor_char_boundary(120)].trim_matches([' ', '.']);
    let is_device = ["con", "prn", "aux", "nul"]
        .iter()
        .any(|device| safe.eq_ignore_ascii_case(device));
    format!(
        "{}{safe}",
        if safe.is_empty() || is_device || safe.starts_with('-') {
            "_"
        } else {
            ""
        }
    )
}

/// The part of a path after its last `/`.
pub fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// A path without its extension, and the extension in lower case.
pub fn split_extension(path: &str) -> (&str, String) {
    match path.rsplit_once('.') {
        Some((stem, extension)) if !extension.contains('/') => (stem, extension.to_lowercase()),
        _ => (path, String::new()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn natural_order_counts_and_keeps_folders_together() {
        let mut names = ["a-b/1", "a/10", "a/2", "a/01", "a/1"];
        names.sort_by(|a, b| natural(a, b));
        assert_eq!(names, ["a/1", "a/01", "a/2", "a/10", "a-b/1"]);
    }

    #[test]
    fn suggestions_name_the_nearest_or_list_all() {
        assert_eq!(
            suggest("timelimit", ["title", "time_limit"]),
            "did you mean `time_limit`?"
        );
        assert_eq!(suggest("zzz", ["a", "b"]), "choose from a, b");
    }
}
