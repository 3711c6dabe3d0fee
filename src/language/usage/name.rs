//! A keyword, function, module or header, as a rule names it.

use serde::Serialize;
use std::fmt;
use std::str::FromStr;

/// Stands in a path for a value whose name says nothing, as `xs` does in `xs.sort()`.
pub const VALUE: &str = ".";

/// A method of one of these is told by its own name, since the type of a value is seldom known.
const VALUE_TYPES: &[&str] = &[
    "list",
    "str",
    "dict",
    "set",
    "tuple",
    "string",
    "vector",
    "String",
    "StringBuilder",
    "List",
    "ArrayList",
    "Array",
    "Vec",
    "slice",
];
/// C++ has each of these as `cNAME` too.
const C_HEADERS: &[&str] = &[
    "assert", "ctype", "errno", "float", "inttypes", "limits", "locale", "math", "setjmp",
    "signal", "stdarg", "stddef", "stdint", "stdio", "stdlib", "string", "time", "wchar", "wctype",
];
/// Headers of C++ whose use does not show, as that of `vector` does, in a name like their own.
const CPP_HEADERS: &[&str] = &[
    "algorithm",
    "numeric",
    "functional",
    "iomanip",
    "iostream",
    "sstream",
    "fstream",
    "iterator",
    "memory",
    "random",
    "ranges",
    "utility",
];
const EVERY_HEADER: &str = "bits/stdc++.h";

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Name {
    written: String,
    /// Its parts, such as `std` and `sort`. Empty if it is written in `<>`.
    #[serde(skip)]
    path: Vec<String>,
}

impl Name {
    pub fn is_word(&self, word: &str) -> bool {
        self.path == [word]
    }

    /// Microsoft's variant of a function of C, as `scanf_s` is of `scanf`.
    pub(super) fn checked_variant(&self) -> Option<Self> {
        let mut variant = self.clone();
        variant.path.last_mut()?.push_str("_s");
        Some(variant)
    }

    pub(super) fn ends_with(&self, word: &str) -> bool {
        self.path.last().is_some_and(|last| last == word)
    }

    pub(super) fn is_header(&self, header: &str) -> bool {
        in_c_spelling(self.as_header()) == in_c_spelling(header)
    }

    pub(super) fn may_come_with(&self, header: &str) -> bool {
        let own = in_c_spelling(self.as_header());
        let is_of_c = own
            .strip_suffix(".h")
            .is_some_and(|it| C_HEADERS.contains(&it));
        in_c_spelling(header) == EVERY_HEADER
            && (is_of_c || self.path.is_empty() || CPP_HEADERS.contains(&&*own))
    }

    /// Whether `path` has all its parts, in order. `std::ranges::sort` has `sort` and `std::sort`.
    pub(super) fn is_along(&self, path: &[String]) -> bool {
        if let ([.., owner, method], [VALUE, called]) = (&self.path[..], &borrowed(path)[..]) {
            let is_of_value = VALUE_TYPES.contains(&owner.as_str()) || owner == "prototype";
            return is_of_value && method == called;
        }
        let mut rest = path.iter();
        !self.path.is_empty() && self.path.iter().all(|part| rest.any(|it| it == part))
    }

    fn as_header(&self) -> &str {
        self.written.trim_matches(['<', '>'])
    }
}

fn borrowed(path: &[String]) -> Vec<&str> {
    path.iter().map(String::as_str).collect()
}

/// Also of what a dialect allows: `Math.h`, `iostream.h`.
fn in_c_spelling(header: &str) -> String {
    let header = header.trim().replace('\\', "/").to_lowercase();
    if let Some(stem) = header
        .strip_suffix(".h")
        .filter(|it| CPP_HEADERS.contains(it))
    {
        return stem.into();
    }
    match header.strip_prefix('c').filter(|it| C_HEADERS.contains(it)) {
        Some(stem) => format!("{stem}.h"),
        None => header,
    }
}

impl FromStr for Name {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let written = text.trim().trim_start_matches('.');
        let written = written.trim_end_matches("()").trim_end_matches('!');
        let bracketed = written
            .strip_prefix('<')
            .and_then(|it| it.strip_suffix('>'));
        let dotted = bracketed.unwrap_or(written).replace("::", ".");
        let mut path = Vec::from_iter(dotted.split(['.', '/']).map(String::from));
        path.pop_if(|last| last == "*");
        if path.is_empty() || !path.iter().all(|part| is_part(part)) {
            return Err(format!(
                "`{text}` is not the name of one keyword, function, module or header; \
                 write each by itself, as in [\"goto\", \"std::sort\", \"math.sqrt\", \"string.h\"]"
            ));
        }
        if bracketed.is_some() {
            path.clear();
        }
        let written = written.to_owned();
        Ok(Self { written, path })
    }
}

fn is_part(part: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "_$+-".contains(c);
    part.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') && part.chars().all(is_allowed)
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.written)
    }
}
