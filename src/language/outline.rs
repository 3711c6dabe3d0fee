//! What a source file shows of its place in a program, without compiling it.

use super::definition::{Language, SourceLayout};
use super::include::{Delimiter, Include};
use super::{java, names, syntax};

/// How a line starts that brings in a module, in Python, JavaScript or Rust.
const IMPORT_STARTS: &[&str] = &[
    "import ",
    "from ",
    "} from ",
    "export ",
    "mod ",
    "pub mod ",
    "pub(crate) mod ",
];

impl Language {
    /// Always false where the entry is told by imports.
    pub fn defines_main(&self, text: &str) -> bool {
        match self.layout {
            SourceLayout::Entry => false,
            SourceLayout::Java => java::Outline::of(text).has_main(),
            SourceLayout::All => {
                let masked = self.syntax.mask(text);
                let tokens = syntax::token_texts(&masked);
                tokens.windows(2).any(|pair| pair == ["main", "("])
            }
        }
    }

    /// The names by which `text` brings in other files, and perhaps words that name none.
    /// Compare them with [`Self::name_for_import`].
    pub fn imports<'a>(&self, text: &'a str) -> Vec<&'a str> {
        match self.layout {
            SourceLayout::Java => Vec::new(),
            SourceLayout::All => Include::all_in(text, self.syntax)
                .into_iter()
                .filter(|include| include.delimiter == Delimiter::Quotes)
                .filter_map(|include| text[include.span].rsplit(['/', '\\']).next())
                .collect(),
            SourceLayout::Entry => text
                .lines()
                .filter(|line| is_import(line))
                .flat_map(|line| line.split(ends_module_name))
                .collect(),
        }
    }

    /// The name by which other files bring in the one at `path`.
    pub fn name_for_import<'a>(&self, path: &'a str) -> &'a str {
        match self.layout {
            SourceLayout::Entry if names::is_package_file(path) => {
                path.rsplit('/').nth(1).unwrap_or_default()
            }
            SourceLayout::Entry => names::stem(path),
            SourceLayout::All | SourceLayout::Java => crate::text::base_name(path),
        }
    }
}

fn is_import(line: &str) -> bool {
    let line = line.trim_start();
    IMPORT_STARTS.iter().any(|start| line.starts_with(start)) || line.contains("require(")
}

fn ends_module_name(c: char) -> bool {
    !c.is_alphanumeric() && c != '_' && c != '-'
}
