//! Which of a program's files include which.

use super::include::{Include, Target, folded};
use super::syntax::Syntax;
use std::collections::{HashMap, HashSet};

/// The system's headers whose names students also give to their own, as in `String.h`.
const SYSTEM_HEADERS: &[&str] = &[
    "assert.h",
    "complex.h",
    "ctype.h",
    "float.h",
    "limits.h",
    "locale.h",
    "math.h",
    "memory.h",
    "search.h",
    "signal.h",
    "string.h",
    "strings.h",
    "time.h",
];

/// A file whose includes are to be read.
pub struct Node<'a> {
    /// The student's name for it.
    pub name: &'a str,
    pub text: &'a str,
    pub syntax: Syntax,
}

/// An include that means one of the program's own files.
struct Edge {
    includer: String,
    include: Include,
    target: Target,
}

/// Files are known here by the student's names for them.
pub struct IncludeGraph {
    /// Those of one file are in the order of its text.
    edges: Vec<Edge>,
}

impl IncludeGraph {
    pub fn new(files: &[Node]) -> Self {
        let mut spellings: HashMap<String, Vec<String>> = HashMap::new();
        for file in files {
            let names = spellings.entry(folded(file.name)).or_default();
            names.push(file.name.into());
        }
        let mut edges = Vec::new();
        for file in files {
            for include in Include::all_in(file.text, file.syntax) {
                let target = include.resolve(file.name, |path| {
                    spellings.get(&folded(path)).cloned().unwrap_or_default()
                });
                if let Some(target) = target {
                    edges.push(Edge {
                        includer: file.name.into(),
                        include,
                        target,
                    });
                }
            }
        }
        drop_system_headers(&mut edges);
        Self { edges }
    }

    /// Whether another file includes this one.
    pub fn is_included(&self, name: &str) -> bool {
        self.edges
            .iter()
            .any(|edge| edge.target.name == name && edge.includer != name)
    }

    /// The text of `includer`, with each include spelt so that it finds its file here. Windows
    /// finds one file under many spellings, so renaming the file would not be enough.
    /// `staged_names` gives, for the student's name of a file, the one that the compiler sees.
    pub fn respell(
        &self,
        includer: &str,
        text: &str,
        staged_names: &HashMap<String, String>,
    ) -> String {
        let mut respelled = String::with_capacity(text.len());
        let mut copied = 0;
        for edge in self.edges.iter().filter(|edge| edge.includer == includer) {
            if let Some(target) = staged_names.get(&edge.target.name)
                && let Some(path) = edge.include.respelled(includer, target)
            {
                respelled.push_str(&text[copied..edge.include.span.start]);
                respelled.push_str(&path);
                copied = edge.include.span.end;
            }
        }
        respelled + &text[copied..]
    }
}

/// A program that includes its `String.h` by that name means the system's by `"string.h"`.
fn drop_system_headers(edges: &mut Vec<Edge>) {
    let named_exactly: HashSet<String> = edges
        .iter()
        .filter(|edge| edge.target.has_same_case)
        .map(|edge| edge.target.name.clone())
        .collect();
    edges.retain(|edge| {
        edge.target.has_same_case
            || !named_exactly.contains(&edge.target.name)
            || !SYSTEM_HEADERS.contains(&edge.include.path.as_str())
    });
}
