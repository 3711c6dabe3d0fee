//! What a file's name says about it.

use crate::text;

/// Notepad saves `main.c` as `main.c.txt`, and Explorer hides that it did.
pub fn without_txt(name: &str) -> &str {
    match text::split_extension(name) {
        (stem, extension) if extension == "txt" => stem,
        _ => name,
    }
}

/// The extension that tells a file's language, in lower case.
pub fn extension(name: &str) -> String {
    text::split_extension(without_txt(name)).1
}

/// A file's name without its folders and its extension.
pub fn stem(path: &str) -> &str {
    text::split_extension(text::base_name(path)).0
}

/// Whether a file stands for its folder, as Python's `__init__.py` and Rust's `mod.rs` do.
pub fn is_package_file(path: &str) -> bool {
    matches!(stem(path), "__init__" | "mod")
}

/// A package's own file, or tests of the program: neither is ever the program.
pub fn is_auxiliary(path: &str) -> bool {
    let stem = stem(path);
    is_package_file(path)
        || stem.starts_with("test_")
        || stem.ends_with("_test")
        || stem.ends_with(".test")
}
