//! What a source file shows of its place in a program, without compiling it.

use super::definition::{Language, SourceLayout};
use super::names::is_package_file;
use super::{java, syntax};
use crate::text;

impl Language {
    /// Always false where the entry is told by imports.
    pub fn defines_main(&self, text: &str) -> bool {
        match self.layout {
            SourceLayout::Entry => false,
            SourceLayout::Java => !java::Outline::of(text).main_classes.is_empty(),
            SourceLayout::All => {
                let masked = self.syntax.mask(text);
                syntax::tokens(&masked)
                    .map(|(_, token)| token)
                    .collect::<Vec<_>>()
                    .windows(2)
                    .any(|pair| pair == ["main", "("])
            }
        }
    }

    /// The names by which `text` brings in other files. Compare them with [`Self::name_for_import`].
    pub fn imports<'a>(&self, text: &'a str) -> Vec<&'a str> {
        const STARTS: &[&str] = &[
            "import ",
            "from ",
            "} from ",
            "export ",
            "mod ",
            "pub mod ",
            "pub(crate) mod ",
        ];
        let lines = text.lines().map(str::trim_start);
        match self.layout {
            SourceLayout::Java => Vec::new(),
            SourceLayout::All => (lines
                .filter(|line| line.starts_with('#') && line.contains("include")))
            .filter_map(|line| Some(text::base_name(line.split('"').nth(1)?)))
            .collect(),
            SourceLayout::Entry => (lines.filter(|line| {
                STARTS.iter().any(|start| line.starts_with(start)) || line.contains("require(")
            }))
            .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)))
            .collect(),
        }
    }

    pub fn name_for_import<'a>(&self, path: &'a str) -> &'a str {
        let mut parts = path.rsplit('/');
        match (self.layout, parts.next().unwrap_or(path)) {
            (SourceLayout::Entry, file) if is_package_file(file) => {
                parts.next().unwrap_or_default()
            }
            (SourceLayout::Entry, file) => text::split_extension(file).0,
            (_, file) => file,
        }
    }
}
