//! `#include` lines, and the file that each one means.

use super::names::without_txt;
use super::syntax::Syntax;
use std::ops::Range;

const KEYWORD: &str = "include";
/// What may stand before the keyword: C's mark, and those of assemblers. Fortran has none.
const DIRECTIVE_MARKS: [char; 3] = ['#', '%', '.'];
const SEPARATORS: [char; 2] = ['/', '\\'];

/// What stands around the path.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Delimiter {
    /// Looked for beside the including file, and then at the top of the program.
    Quotes,
    /// Looked for among the system's headers, and then at the top of the program.
    Angles,
}

/// One `#include` line.
#[derive(Debug, Clone)]
pub struct Include {
    /// As it is written.
    pub path: String,
    pub delimiter: Delimiter,
    /// Where `path` is in the text.
    pub span: Range<usize>,
}

/// The file that an include means.
#[derive(Debug, Clone)]
pub struct Target {
    pub name: String,
    /// False where only Windows would find it, under another letter case.
    pub has_same_case: bool,
}

impl Include {
    /// Those outside comments and strings. Conditions such as `#ifdef` are not weighed.
    pub fn all_in(text: &str, syntax: Syntax) -> Vec<Self> {
        let mut includes = Vec::new();
        if !text.contains(KEYWORD) {
            return includes;
        }
        let mut line_end = 0;
        for line in syntax.mask(text).split_inclusive('\n') {
            line_end += line.len();
            if let Some(operand) = operand(line) {
                includes.extend(Self::parse(text, line_end - operand.len()..line_end));
            }
        }
        includes
    }

    fn parse(text: &str, operand: Range<usize>) -> Option<Self> {
        let (delimiter, close) = match text.as_bytes().get(operand.start)? {
            b'"' => (Delimiter::Quotes, '"'),
            b'<' => (Delimiter::Angles, '>'),
            _ => return None,
        };
        let start = operand.start + 1;
        let (path, _) = text.get(start..operand.end)?.split_once(close)?;
        Some(Self {
            path: path.into(),
            delimiter,
            span: start..start + path.len(),
        })
    }

    /// The file that this means in the file `includer`. For a path within the program, `files_like`
    /// gives the files whose names have the same [`folded`] form.
    pub fn resolve(
        &self,
        includer: &str,
        mut files_like: impl FnMut(&str) -> Vec<String>,
    ) -> Option<Target> {
        let mut in_other_case = None;
        for path in self.places(includer) {
            let names = files_like(&path);
            let exact = names.iter().find(|name| **name == path);
            let same_case = exact.or_else(|| names.iter().find(|name| without_txt(name) == path));
            if let Some(name) = same_case {
                return Some(Target {
                    name: name.clone(),
                    has_same_case: true,
                });
            }
            in_other_case = in_other_case.or(names.into_iter().next());
        }
        // <string.h> is the system's, whatever String.h the student has.
        if self.delimiter == Delimiter::Angles {
            return None;
        }
        Some(Target {
            name: in_other_case?,
            has_same_case: false,
        })
    }

    /// A path by which a compiler here finds `target`. None if it does so already.
    pub fn respelled(&self, includer: &str, target: &str) -> Option<String> {
        // `sub/../a.h` needs a folder `sub`, which the program may not have.
        let detours = self.path.trim_start_matches(['.', '/']).contains("../");
        let is_portable = !detours && !self.path.contains('\\');
        if is_portable && self.places(includer).iter().any(|path| path == target) {
            return None;
        }
        Some(match self.delimiter {
            Delimiter::Quotes => relative_path(includer, target),
            Delimiter::Angles => target.into(),
        })
    }

    /// The paths within the program that a compiler tries, in its order.
    fn places(&self, includer: &str) -> Vec<String> {
        let mut places = Vec::new();
        if self.delimiter == Delimiter::Quotes {
            places.extend(join(folders(includer), &self.path));
        }
        places.extend(join(Vec::new(), &self.path));
        places.dedup();
        places
    }
}

/// What all the spellings of a name share, on Windows with its extensions hidden.
pub fn folded(name: &str) -> String {
    without_txt(name).to_lowercase()
}

/// The rest of a masked line after its `include`, if it is that directive.
fn operand(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let directive = line.strip_prefix(DIRECTIVE_MARKS).unwrap_or(line);
    Some(directive.trim_start().strip_prefix(KEYWORD)?.trim_start())
}

/// The folders that a file is in, from the top down.
fn folders(name: &str) -> Vec<&str> {
    let mut parts: Vec<&str> = name.split('/').collect();
    parts.pop();
    parts
}

/// `path` from within the folders `parts`. None if it leaves the program.
fn join<'a>(mut parts: Vec<&'a str>, path: &'a str) -> Option<String> {
    if path.starts_with(SEPARATORS) {
        return None;
    }
    for part in path.split(SEPARATORS) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// The way from the folder of the file `from` to the file `to`.
fn relative_path(from: &str, to: &str) -> String {
    let start = folders(from);
    let pairs = start.iter().zip(folders(to));
    let shared = pairs.take_while(|(a, b)| *a == b).count();
    let down: Vec<&str> = to.split('/').skip(shared).collect();
    "../".repeat(start.len() - shared) + &down.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn include(operand: &str) -> Include {
        Include::all_in(&format!("#include {operand}"), Syntax::C).remove(0)
    }

    #[test]
    fn only_directives_are_found() {
        let text = r#"
            #include "a.h" // "b.h"
            /* 一 */ #  include/**/<c.h>
            #include"d\e.h"
            // #include "comment.h"
            /*
            #include "block.h"
            */
            auto text = R"(
            #include "string.h"
            )";
            #include MACRO
            #include "open.h
            #include"#;
        let includes = Include::all_in(text, Syntax::C);
        let paths: Vec<_> = includes.into_iter().map(|one| &text[one.span]).collect();
        assert_eq!(paths, ["a.h", "c.h", "d\\e.h"]);
        assert!(Include::all_in("#include \"a.h\"", Syntax::Python).is_empty());
    }

    #[test]
    fn no_place_is_outside_the_program() {
        let table: [(&str, &[&str]); 6] = [
            ("\"./a.h\"", &["sub/a.h", "a.h"]),
            ("<a.h>", &["a.h"]),
            ("\"../a.h\"", &["a.h"]),
            ("\"../../a.h\"", &[]),
            ("\"..\\..\\a.h\"", &[]),
            ("\"/a.h\"", &[]),
        ];
        for (operand, places) in table {
            assert_eq!(include(operand).places("sub/x.h"), places, "{operand}");
        }
    }

    #[test]
    fn only_a_path_that_would_not_be_found_is_respelled() {
        let table = [
            ("\"../a.h\"", "a.h", None),
            ("\"a.h\"", "a.h", None),
            ("\"A.H\"", "sub/a.h", Some("a.h")),
            ("\"lib\\a.h\"", "lib/a.h", Some("../lib/a.h")),
            ("\"gone/../a.h\"", "sub/a.h", Some("a.h")),
        ];
        for (operand, target, path) in table {
            let respelled = include(operand).respelled("sub/x.h", target);
            assert_eq!(respelled.as_deref(), path, "{operand}");
        }
    }
}
