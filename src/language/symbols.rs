//! What the files of a program need of each other, where no import says so.

use super::c_outline::Definitions;
use super::definition::{Language, SourceLayout};
use super::syntax;
use regex::Regex;
use std::collections::HashSet;
use std::sync::LazyLock;

static C_FUNCTION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(\w+)\s*\([^;{}]*\)\s*(?:const\s*)?\{").expect("the pattern is valid")
});
/// These look like the definition of a function.
const STATEMENTS: &[&str] = &["if", "for", "while", "switch", "catch"];
const JAVA_TYPES: &[&str] = &["class", "interface", "enum", "record"];

/// The names in one or more files of C, C++ or Java.
#[derive(Default)]
pub struct Symbols {
    /// Every word outside comments and strings.
    used: HashSet<String>,
    /// Functions and types that other files can use.
    defined: HashSet<String>,
    /// Global variables. Their names are too common to count without an `extern`.
    variables: HashSet<String>,
    /// The words of `extern` declarations.
    external: HashSet<String>,
}

impl Symbols {
    pub fn of(text: &str, language: &Language) -> Self {
        let code = language.syntax.mask(text);
        let tokens = syntax::token_texts(&code);
        let mut symbols = Self {
            used: tokens.iter().map(ToString::to_string).collect(),
            ..Self::default()
        };
        if language.layout == SourceLayout::Java {
            symbols.add_outer_types(&tokens);
            return symbols;
        }
        symbols.add_external(&tokens);
        let mut definitions = Definitions::default();
        let tree = language.parse(text);
        if let Some(tree) = &tree {
            definitions.add(tree);
        }
        for name in definitions.globals.difference(&definitions.variables) {
            let unqualified = name.rsplit("::").next();
            symbols.defined.extend(unqualified.map(String::from));
        }
        symbols.variables.extend(definitions.variables);
        if tree.is_none_or(|tree| tree.has_errors()) {
            let names = C_FUNCTION.captures_iter(&code).map(|it| it[1].to_owned());
            let functions = names.filter(|it| !STATEMENTS.contains(&it.as_str()));
            symbols.defined.extend(functions);
        }
        symbols
    }

    pub fn add(&mut self, more: &Self) {
        self.used.extend(more.used.iter().cloned());
        self.defined.extend(more.defined.iter().cloned());
        self.external.extend(more.external.iter().cloned());
    }

    pub fn uses(&self, name: &str) -> bool {
        self.used.contains(name)
    }

    pub fn defines(&self, name: &str) -> bool {
        self.defined.contains(name)
    }

    /// Whether `other` defines something that is used here, and not defined.
    pub fn needs(&self, other: &Self) -> bool {
        let mut offered = other.defined.iter();
        offered.any(|name| self.uses(name) && !self.defines(name))
            || !self.external.is_disjoint(&other.variables)
    }

    fn add_outer_types(&mut self, tokens: &[&str]) {
        let mut depth = 0_usize;
        for pair in tokens.windows(2) {
            match pair[0] {
                "{" => depth += 1,
                "}" => depth = depth.saturating_sub(1),
                word if depth == 0 && JAVA_TYPES.contains(&word) => {
                    self.defined.insert(pair[1].into());
                }
                _ => {}
            }
        }
    }

    fn add_external(&mut self, tokens: &[&str]) {
        for statement in tokens.split(|token| matches!(*token, ";" | "(" | "{")) {
            let words = statement.iter().skip_while(|token| **token != "extern");
            self.external.extend(words.map(ToString::to_string));
        }
    }
}

impl Language {
    /// Whether its programs may have sources in `other` too.
    pub fn can_link(&self, other: &Self) -> bool {
        self.id == "cpp" && other.id == "c"
    }
}
