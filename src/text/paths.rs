//! Paths as text, with `/` between their parts.

use super::escape::is_invisible;
use std::cmp::Ordering;

/// Leaves room for a suffix within the 255 bytes that file systems allow.
const MAX_NAME_BYTES: usize = 120;
const FORBIDDEN_ON_WINDOWS: &str = r#"/\:*?"<>|"#;
const WINDOWS_DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];

/// Orders paths as people count: `2` before `10`, one folder at a time, ties by their bytes.
pub fn natural(a: &str, b: &str) -> Ordering {
    let mut parts = a.split('/').zip(b.split('/'));
    match parts.find(|(a, b)| a != b) {
        Some((a, b)) => alphanumeric_sort::compare_str(a, b).then_with(|| a.cmp(b)),
        None => a.len().cmp(&b.len()),
    }
}

/// `name` as one visible file name that Windows accepts too.
pub fn file_name(name: &str) -> String {
    let safe = name.replace(|c| is_invisible(c) || FORBIDDEN_ON_WINDOWS.contains(c), "_");
    let safe = safe[..safe.floor_char_boundary(MAX_NAME_BYTES)].trim_matches([' ', '.']);
    let is_device = WINDOWS_DEVICES
        .iter()
        .any(|device| safe.eq_ignore_ascii_case(device));
    let looks_like_option = safe.starts_with('-');
    if safe.is_empty() || is_device || looks_like_option {
        format!("_{safe}")
    } else {
        safe.into()
    }
}

/// The part of a path after its last `/`.
pub fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// With its last `/`. Empty for a file at the top.
pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

/// A path without its extension, and the extension in lower case.
pub fn split_extension(path: &str) -> (&str, String) {
    match path.rsplit_once('.') {
        Some((stem, extension)) if !extension.contains('/') => (stem, extension.to_lowercase()),
        _ => (path, String::new()),
    }
}

/// Whether `text` fits `pattern`, in which `*` is any run and `?` any one character, in any case.
pub fn glob(pattern: &str, text: &str) -> bool {
    wildmatch::WildMatch::new_case_insensitive(pattern).matches(text)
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
}
