//! The code cells of a Jupyter notebook, in format 3 or 4, as one script.

use crate::error::{Result, bail, error};
use crate::language::{Language, Languages, Syntax};
use crate::text;
use serde::Deserialize;
use std::collections::BTreeMap;

/// These run the Python that follows them. Any other magic's text is something else.
const RUNNING_MAGICS: &[&str] = &["time", "timeit", "capture", "prun"];
const WRITING_MAGICS: &[&str] = &["writefile", "file"];
const SHOWN_LENGTH: usize = 100;

#[derive(Deserialize)]
struct Notebook {
    cells: Option<Vec<Cell>>,
    /// Format 3 keeps its cells in these.
    worksheets: Option<Vec<Worksheet>>,
    #[serde(default)]
    metadata: serde_json::Value,
}

#[derive(Deserialize)]
struct Worksheet {
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    #[serde(alias = "input")]
    source: Option<Lines>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Lines {
    Joined(String),
    Apart(Vec<String>),
}

pub struct CodeCells<'a> {
    pub language: &'a Language,
    /// None if no cell has a statement.
    pub script: Option<String>,
    /// The source files that `%%writefile` makes, by name.
    pub written: BTreeMap<String, String>,
    /// How many lines only Jupyter understands.
    pub left_out: usize,
}

/// The error reads on from the notebook's name.
pub fn read<'a>(json: &str, languages: &'a Languages) -> Result<CodeCells<'a>> {
    let notebook: Notebook = serde_json::from_str(json).map_err(|cause| {
        let cause = text::head(&cause.to_string(), SHOWN_LENGTH).to_string();
        error!("is a damaged notebook ({cause}); get it again")
    })?;
    let mut code = CodeCells {
        language: language_of(&notebook.metadata, languages)?,
        script: None,
        written: BTreeMap::new(),
        left_out: 0,
    };
    let cells = match (notebook.cells, notebook.worksheets) {
        (Some(cells), _) => cells,
        (_, Some(sheets)) => sheets.into_iter().flat_map(|it| it.cells).collect(),
        _ => bail!("is a damaged notebook (it has no cells); get it again"),
    };
    for cell in cells.into_iter().filter(|cell| cell.cell_type == "code") {
        let source = cell.source.map(Lines::joined).unwrap_or_default();
        code.add(&text::clean_lines(&source), languages);
    }
    Ok(code)
}

fn language_of<'a>(metadata: &serde_json::Value, languages: &'a Languages) -> Result<&'a Language> {
    let stated = metadata["language_info"]["name"].as_str();
    let stated = stated.or(metadata["kernelspec"]["language"].as_str());
    let name = stated.filter(|name| !name.is_empty()).unwrap_or("python");
    // Such as `python3` and `C++17`.
    let plain = name.trim_end_matches(|c: char| c.is_ascii_digit());
    match languages
        .iter()
        .find(|it| it.name.eq_ignore_ascii_case(plain))
    {
        Some(language) => Ok(language),
        None => bail!(
            "is a notebook in {}, which is no language of this workspace",
            text::head(name, SHOWN_LENGTH)
        ),
    }
}

impl Lines {
    /// The oldest notebooks leave the ends off their lines.
    fn joined(self) -> String {
        match self {
            Self::Joined(text) => text,
            Self::Apart(lines) if lines.iter().any(|it| it.ends_with('\n')) => lines.concat(),
            Self::Apart(lines) => lines.join("\n"),
        }
    }
}

impl CodeCells<'_> {
    fn add(&mut self, cell: &str, languages: &Languages) {
        if self.language.syntax != Syntax::Python {
            return self.append(cell);
        }
        let Some(magic) = cell.trim_start().strip_prefix("%%") else {
            return self.add_python(cell);
        };
        let (command, body) = magic.split_once('\n').unwrap_or((magic, ""));
        let words: Vec<&str> = command.split_whitespace().collect();
        self.left_out += 1;
        match words[..] {
            [name, ..] if RUNNING_MAGICS.contains(&name) => self.add_python(body),
            [name, .., path] if WRITING_MAGICS.contains(&name) && languages.is_code(path) => {
                let file = self.written.entry(text::file_name(text::base_name(path)));
                let file = file.or_default();
                if !words.contains(&"-a") && !words.contains(&"--append") {
                    file.clear();
                }
                *file += &format!("{body}\n");
            }
            _ => self.left_out += body.lines().count(),
        }
    }

    fn add_python(&mut self, cell: &str) {
        let cell = without_margin(cell);
        let masked = Syntax::Python.mask(&cell);
        let mut script = String::new();
        let mut has_statement = false;
        // Within brackets, or after a backslash, `%` and `!=` are operators.
        let (mut depth, mut is_continued) = (0, false);
        let mut is_within_magic = false;
        for (line, code) in cell.lines().zip(masked.lines()) {
            let starts_magic = depth == 0 && !is_continued && is_magic(code);
            if starts_magic || is_within_magic {
                self.left_out += 1;
                let replacement = in_place_of_magic(line);
                has_statement |= replacement.trim() != "pass";
                if !is_within_magic {
                    script += &replacement;
                }
                is_within_magic = line.ends_with('\\');
            } else {
                depth += code.matches(['(', '[', '{']).count();
                depth = depth.saturating_sub(code.matches([')', ']', '}']).count());
                is_continued = code.ends_with('\\');
                has_statement |= !code.trim().is_empty();
                script += line;
            }
            script.push('\n');
        }
        if has_statement {
            self.append(&script);
        }
    }

    fn append(&mut self, code: &str) {
        if !code.trim().is_empty() {
            *self.script.get_or_insert_default() += &format!("{}\n\n", code.trim_end());
        }
    }
}

/// Jupyter takes the first line's indentation off every line.
fn without_margin(cell: &str) -> String {
    let first = cell.lines().find(|line| !line.trim().is_empty());
    let margin = indentation(first.unwrap_or_default());
    let lines = cell.lines().map(|it| it.strip_prefix(margin).unwrap_or(it));
    lines.collect::<Vec<_>>().join("\n")
}

/// `%cd x`, `!ls`, `files = !ls`, `len?`, and `pip install x`, which needs no `%`. `code` has no
/// comments or strings.
fn is_magic(code: &str) -> bool {
    let code = code.trim();
    let assigned = code.split_once('=').map_or("", |(_, it)| it.trim_start());
    code.starts_with(['%', '!', '?'])
        || code.ends_with('?')
        || code.starts_with("pip install ")
        || assigned.starts_with(['%', '!'])
}

/// The statement that `%time` runs, or else one that does nothing, so that no block is left empty.
fn in_place_of_magic(line: &str) -> String {
    let timed = line.trim_start().strip_prefix("%time ");
    format!("{}{}", indentation(line), timed.map_or("pass", str::trim))
}

fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn script(cells: &[&str]) -> Option<String> {
        let cells = cells
            .iter()
            .map(|it| json!({"cell_type": "code", "source": it}));
        let notebook = json!({"cells": Vec::from_iter(cells)}).to_string();
        read(&notebook, &Languages::builtin().unwrap())
            .unwrap()
            .script
    }

    #[test]
    fn what_only_jupyter_understands_is_left_out() {
        let table = [
            ("%matplotlib inline\nf()", "pass\nf()"),
            ("if a:\n  !echo it's (\nf()", "if a:\n  pass\nf()"),
            ("!pip install \\\n  x\nf()", "pass\n\nf()"),
            ("x = !ls\nlen?\n%time f()", "pass\npass\nf()"),
            ("%%time\nf()", "f()"),
            ("  a = 1\n  f()", "a = 1\nf()"),
        ];
        for (cell, python) in table {
            assert_eq!(script(&[cell]), Some(format!("{python}\n\n")));
        }
        assert_eq!(script(&["%%bash\nls", "!ls\n# None yet", ""]), None);
    }

    #[test]
    fn python_that_looks_like_a_magic_stays() {
        for cell in [
            "a = (7\n% 2\n!= 0)",
            "a = 7 \\\n% 2",
            "print(\"\"\"\n%d\n!\nWhy?\n\"\"\")",
            "a %= 2 # Why?",
            "s = '%d' % a",
        ] {
            assert_eq!(script(&[cell]), Some(format!("{cell}\n\n")));
        }
    }
}
