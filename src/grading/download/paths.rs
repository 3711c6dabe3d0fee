//! What a path in a download says, whatever the layout.

use crate::language::Source;
use crate::{files, text};

/// Beside the students' own files, these are the teacher's or the platform's.
const PAPERWORK_EXTENSIONS: &[&str] = &["csv", "tsv", "xlsx", "xls", "toml", "yml", "json"];
const TOOL_FOLDERS: &[&str] = &["node_modules", "site-packages", "CMakeFiles"];
/// Folders of tools, in which an IDE also lets a student save a program.
const MISUSED_FOLDERS: &[&str] = &["venv", ".venv", "target", "cmake-build-*"];
/// The same, where tools keep scripts of their own.
#[rustfmt::skip]
const SCRIPT_FOLDERS: &[&str] = &[
    ".vscode", "venv/scripts", "venv/bin", "venv/lib", "venv/include", ".venv/scripts", ".venv/bin",
    ".venv/lib", ".venv/include",
];
/// What `programs` can learn from which sources make a program, and which are a tool's.
#[rustfmt::skip]
const PROJECT_FILES: &[&str] = &[
    "*.vcxproj", "*.vcproj", "*.dsp", "*.cbp", "*.dev", "CMakeLists.txt", "pom.xml", "build.gradle",
    "build.gradle.kts", "pyvenv.cfg",
];
/// A program that was saved with no name is a hidden file.
const NAMELESS_SOURCES: &[&str] = &[".c", ".cpp", ".py", ".java", ".js", ".rs"];
/// What the versions and parts of someone's work are called, and students are not.
#[rustfmt::skip]
const PART_NAMES: &[&str] = &[
    "final", "old", "new", "v", "draft", "copy", "backup", "test", "helper", "helpers", "util",
    "utils", "lib", "hw", "homework", "lab", "ex", "q", "part", "task", "problem", "report",
    "notes", "screenshot", "input", "output", "作业", "作業", "报告", "報告", "实验报告", "截图",
];
/// A longer number in a name may be a student's id.
const MAX_PART_DIGITS: usize = 2;

/// Litter that the listing of a download leaves out.
pub fn is_never_work(name: &str) -> bool {
    is_never_a_student(name) && !is_hidden_work(name)
}

/// Whether a hidden file or folder of this name may be or hold a student's program.
pub fn is_hidden_work(name: &str) -> bool {
    matches!(name, ".venv" | ".vscode") || NAMELESS_SOURCES.contains(&name)
}

/// For a source file that passes for litter: whether the student put it there, and not a tool.
pub fn is_mislaid(path: &str) -> bool {
    let mut parts: Vec<&str> = path.split('/').collect();
    let name = parts.pop().unwrap_or_default();
    parts.pop_if(|folder| fits_any(MISUSED_FOLDERS, folder));
    (NAMELESS_SOURCES.contains(&name) || !files::is_litter(name))
        && !parts.into_iter().any(Source::is_litter)
}

/// For a source file that passes for litter: whether only its text can tell who put it there.
pub fn is_among_scripts(path: &str) -> bool {
    let path = format!("/{}", path.to_lowercase());
    let (folder, name) = path.rsplit_once('/').unwrap_or_default();
    let mut folders = SCRIPT_FOLDERS.iter();
    let above = folders.find_map(|it| folder.strip_suffix(it)?.strip_suffix('/'));
    !files::is_litter(name) && above.is_some_and(|it| !it.split('/').any(Source::is_litter))
}

/// Other litter is dropped within a student's folder only: someone may be called Target, or `.`.
fn is_never_a_student(name: &str) -> bool {
    let is_moodles = name.contains("_assignsubmission_") && !name.starts_with("._");
    (files::is_litter(name) && !is_moodles) || TOOL_FOLDERS.contains(&name)
}

pub fn is_project_file(path: &str) -> bool {
    fits_any(PROJECT_FILES, text::base_name(path))
}

fn fits_any(patterns: &[&str], name: &str) -> bool {
    patterns.iter().any(|pattern| text::glob(pattern, name))
}

pub fn is_paperwork(path: &str) -> bool {
    let (stem, extension) = text::split_extension(path);
    PAPERWORK_EXTENSIONS.contains(&extension.as_str())
        || path == "index.html"
        || stem.eq_ignore_ascii_case("readme")
}

/// Such as `final.tar.gz`, `q2.py` or `hw1_old.c`.
pub fn is_named_as_a_part(name: &str) -> bool {
    let name = name.to_lowercase();
    let stem = text::split_extension(&name).0.trim_end_matches(".tar");
    let mut words: Vec<&str> = stem.split(|c: char| !c.is_alphabetic()).collect();
    words.retain(|word| !word.is_empty());
    !words.is_empty()
        && words.iter().all(|word| PART_NAMES.contains(word))
        && stem.matches(char::is_numeric).count() <= MAX_PART_DIGITS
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
