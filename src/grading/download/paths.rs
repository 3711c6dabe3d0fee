//! What a path in a download says, whatever the layout.

use crate::{files, text};

/// Beside the students' own files, these are the teacher's or the platform's.
const PAPERWORK_EXTENSIONS: &[&str] = &["csv", "tsv", "xlsx", "xls", "toml", "yml", "json"];
const TOOL_FOLDERS: &[&str] = &["node_modules", "site-packages", "CMakeFiles"];

/// Other litter is dropped within a student's folder only: someone may be called Target, or `.`.
pub fn is_never_a_student(name: &str) -> bool {
    let is_moodles = name.contains("_assignsubmission_") && !name.starts_with("._");
    (files::is_litter(name) && !is_moodles) || TOOL_FOLDERS.contains(&name)
}

pub fn is_paperwork(path: &str) -> bool {
    let (stem, extension) = text::split_extension(path);
    PAPERWORK_EXTENSIONS.contains(&extension.as_str())
        || path == "index.html"
        || stem.eq_ignore_ascii_case("readme")
}

/// The first part of a path.
pub fn top_of(path: &str) -> &str {
    path.split_once('/').map_or(path, |(top, _)| top)
}

/// The rest of a path that leads through `folder`.
pub fn below<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    path.strip_prefix(folder)?.strip_prefix('/')
}

pub fn is_below(path: &str, folder: &str) -> bool {
    below(path, folder).is_some()
}
