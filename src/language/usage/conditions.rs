//! Which lines of C are compiled, as far as the program and the compiler's flags tell.

use super::macros::{Macros, Token};

const NEVER_DEFINED: &[&str] = &[
    "_WIN32",
    "_WIN64",
    "_MSC_VER",
    "__MINGW32__",
    "__APPLE__",
    "_DEBUG",
];
/// Others that start with `_` are taken for the compiler's, unless they end as include guards do.
const GUARD_ENDS: &[&str] = &["_H", "_h", "_HPP"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Truth {
    No,
    Unknown,
    Yes,
}

impl Truth {
    fn opposite(self) -> Self {
        match self {
            Self::No => Self::Yes,
            Self::Unknown => Self::Unknown,
            Self::Yes => Self::No,
        }
    }
}

/// One `#if` that has not ended.
struct Branch {
    holds: Truth,
    /// Whether this branch or an earlier one does.
    any_held: Truth,
}

#[derive(Default)]
pub struct Conditions(Vec<Branch>);

impl Conditions {
    pub fn hold(&self) -> Truth {
        self.0.iter().map(|it| it.holds).min().unwrap_or(Truth::Yes)
    }

    /// Does nothing for a directive that is not about conditions.
    pub fn follow(&mut self, directive: &str, operands: &[Token], macros: &Macros) {
        let words = operands.iter().map(|it| it.text.as_str());
        let words = Vec::from_iter(words.filter(|it| !matches!(*it, "(" | ")")));
        let holds = match (directive, &words[..]) {
            ("ifdef", [name, ..]) | (_, ["defined", name]) => is_defined(name, macros),
            ("ifndef", [name, ..]) | (_, ["!", "defined", name]) => {
                is_defined(name, macros).opposite()
            }
            ("else", _) | (_, ["1"]) => Truth::Yes,
            (_, ["0"]) => Truth::No,
            _ => Truth::Unknown,
        };
        match (directive, self.0.last_mut()) {
            ("if" | "ifdef" | "ifndef", _) => self.0.push(Branch {
                holds,
                any_held: holds,
            }),
            ("elif" | "else", Some(branch)) => {
                branch.holds = holds.min(branch.any_held.opposite());
                branch.any_held = branch.any_held.max(holds);
            }
            ("endif", _) => _ = self.0.pop(),
            _ => {}
        }
    }
}

fn is_defined(name: &str, macros: &Macros) -> Truth {
    let is_guard = GUARD_ENDS
        .iter()
        .any(|end| name.trim_end_matches('_').ends_with(end));
    if macros.has(name) {
        Truth::Yes
    } else if !name.starts_with('_') || is_guard || NEVER_DEFINED.contains(&name) {
        Truth::No
    } else {
        Truth::Unknown
    }
}
