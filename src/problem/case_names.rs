//! The ways in which judges name the two files of a case.

use crate::language::without_txt;
use crate::text;

/// For an error to list.
pub const NAMINGS: &str =
    "NAME.in with NAME.out or NAME.ans, 01 with 01.a, or input0.txt with output0.txt";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Side {
    Input,
    Answer,
}

/// The case that a file belongs to, and its side of it. `path` is below the cases' folder.
pub fn classify(path: &str) -> Option<(String, Side)> {
    let file = text::base_name(path);
    let folder = &path[..path.len() - file.len()];
    // A folder called `input` or `output` is no part of the case's name.
    let innermost = text::base_name(folder.trim_end_matches('/'));
    let folder_side = side_called(innermost);
    let folder = match folder_side {
        Some(_) => &folder[..folder.len() - innermost.len() - 1],
        None => folder,
    };
    let (stem, extension) = text::split_extension(without_txt(file));
    let (name, side) = if extension.is_empty() {
        by_prefix(stem).or_else(|| {
            let is_number = !file.is_empty() && file.bytes().all(|byte| byte.is_ascii_digit());
            // input/1.txt, or Polygon's 01
            let side = folder_side.or(is_number.then_some(Side::Input))?;
            Some((stem.into(), side))
        })?
    } else {
        by_extension(stem, &extension)?
    };
    Some((format!("{folder}{name}"), side))
}

/// 1.in, 1.ans, 01.a, a.in2
fn by_extension(stem: &str, extension: &str) -> Option<(String, Side)> {
    if extension == "a" {
        return Some((stem.into(), Side::Answer));
    }
    let digits_at = extension.find(|c: char| c.is_ascii_digit());
    let (word, number) = extension.split_at(digits_at.unwrap_or(extension.len()));
    Some((format!("{stem}{number}"), side_called(word)?))
}

/// input0.txt, output_0.txt
fn by_prefix(stem: &str) -> Option<(String, Side)> {
    let letters_end = stem.find(|c: char| !c.is_ascii_alphabetic());
    let (word, rest) = stem.split_at(letters_end.unwrap_or(stem.len()));
    let name = match rest.trim_start_matches(['_', '-']) {
        "" => "input",
        name => name,
    };
    Some((name.into(), side_called(word)?))
}

fn side_called(word: &str) -> Option<Side> {
    match word.to_lowercase().as_str() {
        "in" | "input" | "inputs" => Some(Side::Input),
        "out" | "ou" | "output" | "outputs" | "ans" | "answer" | "answers" => Some(Side::Answer),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::Side::{Answer, Input};
    use super::classify;

    #[test]
    fn each_naming_gives_the_case_and_the_side() {
        let table = [
            ("a/1.IN", Some(("a/1", Input))),
            ("1.ans.txt", Some(("1", Answer))),
            ("a.in2", Some(("a2", Input))),
            ("tests/01", Some(("tests/01", Input))),
            ("tests/01.a", Some(("tests/01", Answer))),
            ("cms/output/output_0.txt", Some(("cms/0", Answer))),
            ("in/x.txt", Some(("x", Input))),
            ("output.txt", Some(("input", Answer))),
            ("notes.txt", None),
            ("in/notes.md", None),
        ];
        for (path, expected) in table {
            let expected = expected.map(|(name, side)| (name.to_owned(), side));
            assert_eq!(classify(path), expected, "{path}");
        }
    }
}
