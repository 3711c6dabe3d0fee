//! What a source file shows of its place in a program, without compiling it.

use super::c_outline::{self, MAIN_NAMES};
use super::definition::{Language, SourceLayout};
use super::include::{Delimiter, Include};
use super::tree::{Node, Tree, descendants};
use super::{java, names, syntax};

/// How a line starts that brings in a module, in a file that has no tree.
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
            SourceLayout::All => self.defines_main_function(text),
        }
    }

    fn defines_main_function(&self, text: &str) -> bool {
        let masked = self.syntax.mask(text);
        let tokens = syntax::token_texts(&masked);
        let mut pairs = tokens.windows(2);
        if !pairs.any(|pair| MAIN_NAMES.contains(&pair[0]) && pair[1] == "(") {
            return false;
        }
        // Only a whole tree can tell that this was a call or a prototype.
        let tree = self.parse(text).filter(|tree| !tree.has_errors());
        tree.is_none_or(|tree| tree.nodes().any(|node| may_define_main(&tree, node)))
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
            SourceLayout::Entry => {
                let statements = match self.parse(text).filter(|tree| !tree.has_errors()) {
                    Some(tree) => import_statements(&tree),
                    None => text.lines().filter(|line| is_import(line)).collect(),
                };
                let words = statements.iter().flat_map(|it| it.split(ends_module_name));
                words.collect()
            }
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

/// The parser does not look into macros.
fn may_define_main(tree: &Tree, node: Node) -> bool {
    c_outline::is_main(tree, node)
        || (node.kind() == "preproc_arg" && tree.text(node).contains("main"))
}

fn import_statements<'a>(tree: &Tree<'a>) -> Vec<&'a str> {
    let mut statements = Vec::new();
    for node in tree.nodes() {
        match node.kind() {
            "import_statement" | "import_from_statement" => {
                let words = descendants(node).filter(|it| is_name_or_path(*it));
                statements.extend(words.map(|word| tree.text(word)));
            }
            "export_statement" => statements.push(tree.field(node, "source")),
            "mod_item" if node.child_by_field_name("body").is_none() => {
                statements.push(tree.field(node, "name"));
            }
            "call_expression" if matches!(tree.field(node, "function"), "require" | "import") => {
                statements.push(tree.field(node, "arguments"));
            }
            _ => {}
        }
    }
    statements
}

fn is_name_or_path(node: Node) -> bool {
    matches!(node.kind(), "identifier" | "string_fragment")
}

fn is_import(line: &str) -> bool {
    let line = line.trim_start();
    IMPORT_STARTS.iter().any(|start| line.starts_with(start)) || line.contains("require(")
}

fn ends_module_name(c: char) -> bool {
    !c.is_alphanumeric() && c != '_' && c != '-'
}

#[cfg(test)]
mod tests {
    use crate::language::Languages;

    #[test]
    fn a_call_or_a_prototype_of_main_is_no_definition() {
        let languages = Languages::builtin().unwrap();
        let table = [
            ("int main(); void again() { main(); }", false),
            ("main() { return 0; }", true),
            ("void main(void) { }", true),
            ("int _tmain(int argc, _TCHAR* argv[]) { }", true),
            ("int main() { if (x { ", true),
            ("#define START int main()\nvoid f() {}\n", true),
        ];
        for name in ["a.c", "a.cpp"] {
            for (text, expected) in table {
                let found = languages.of(name).unwrap().defines_main(text);
                assert_eq!(found, expected, "{name}: {text}");
            }
        }
    }

    #[test]
    fn imports_are_found_across_lines_and_not_in_strings() {
        let languages = Languages::builtin().unwrap();
        for (name, text) in [
            (
                "a.py",
                "\"\"\"\nimport no\n\"\"\"\nfrom . import (x,\n  yes)  # no",
            ),
            (
                "a.js",
                "/*\nimport 'no'\n*/ const x = require(\n'./yes.js')",
            ),
            ("a.js", "export { x } from './yes.js'; export const no = 1"),
            ("a.rs", "mod no {}\n#[allow(unused)] pub(super) mod yes;"),
        ] {
            let imports = languages.of(name).unwrap().imports(text);
            assert!(imports.contains(&"yes"), "{text}");
            assert!(!imports.contains(&"no"), "{text}");
        }
    }
}
