//! Finds what Java insists on: a file named for its public class, and the class with `main`.

use super::syntax::{self, Syntax};

/// A qualified name must be shorter than this to become a path.
const NAME_BYTES_LIMIT: usize = 200;

/// What one Java file declares.
#[derive(Debug, Default, PartialEq)]
pub struct Outline {
    /// Such as `a.b.`, or empty in the default package.
    package_prefix: String,
    public_class: Option<String>,
    /// Names as `java` takes them, such as `pkg.Outer$Inner`.
    main_classes: Vec<String>,
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let masked = Syntax::C.mask(text);
        let tokens = syntax::token_texts(&masked);
        let mut outline = Self::default();
        // One entry for each open brace: the class it begins, if it begins one.
        let mut scopes: Vec<Option<&str>> = Vec::new();
        let mut awaiting_brace = None;
        let mut is_public = false;
        for at in 0..tokens.len() {
            let (before, rest) = tokens.split_at(at);
            match *rest {
                ["package", ..] if scopes.is_empty() => {
                    outline.package_prefix = up_to(";", &rest[1..]).concat() + ".";
                }
                ["public", ..] if scopes.is_empty() => is_public = true,
                // `Helper.class` declares nothing.
                ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..]
                    if before.last() != Some(&".") =>
                {
                    awaiting_brace = Some(name);
                    if std::mem::take(&mut is_public) {
                        outline.public_class.get_or_insert(name.into());
                    }
                }
                ["{", ..] => scopes.push(awaiting_brace.take()),
                ["}", ..] => _ = scopes.pop(),
                ["void", "main", "(", ..] if is_runnable(before, rest) => outline.add_main(&scopes),
                _ => {}
            }
        }
        outline.main_classes.dedup();
        outline
    }

    pub fn has_main(&self) -> bool {
        !self.main_classes.is_empty()
    }

    /// The classes with `main`. If the public class is among them, it is the one its author runs.
    pub fn classes_to_run(self) -> Vec<String> {
        match self.qualified_public_class() {
            Some(public) if self.main_classes.contains(&public) => vec![public],
            _ => self.main_classes,
        }
    }

    /// The path that javac expects for this file, if it expects one.
    pub fn file_name(&self) -> Option<String> {
        Some(self.qualified_public_class()?.replace('.', "/") + ".java")
    }

    /// None also for a name that would not be safe as a path.
    fn qualified_public_class(&self) -> Option<String> {
        let name = self.package_prefix.clone() + self.public_class.as_ref()?;
        (name.len() < NAME_BYTES_LIMIT && name.split('.').all(is_identifier)).then_some(name)
    }

    /// A `main` counts only where every brace around it is a class's.
    fn add_main(&mut self, scopes: &[Option<&str>]) {
        let classes: Option<Vec<&str>> = scopes.iter().copied().collect();
        if let Some(classes) = classes
            && !classes.is_empty()
        {
            let name = self.package_prefix.clone() + &classes.join("$");
            self.main_classes.push(name);
        }
    }
}

/// Whether the `void main(` at the start of `method` is static and takes strings.
fn is_runnable(before: &[&str], method: &[&str]) -> bool {
    let mut modifiers = before
        .iter()
        .rev()
        .take_while(|token| !matches!(**token, ";" | "{" | "}"));
    modifiers.any(|token| *token == "static") && up_to(")", method).contains(&"String")
}

/// The tokens before the first `end`.
fn up_to<'a>(end: &str, tokens: &'a [&'a str]) -> &'a [&'a str] {
    let length = tokens.iter().position(|token| *token == end);
    &tokens[..length.unwrap_or(tokens.len())]
}

fn is_identifier(word: &str) -> bool {
    !word.is_empty() && word.chars().all(syntax::is_word_char)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn package_public_class_and_main_are_found_past_decoys() {
        let outline = Outline::of(
            r#"package a.b; // public class Fake {
            class Helper {
                String s = "static void main(String[] a) {";
                Object o = Helper.class;
                void main(int x) {}
            }
            public final class Real {
                static class Inner { static public void main(String... args) {} }
            }"#,
        );
        assert_eq!(outline.file_name().as_deref(), Some("a/b/Real.java"));
        assert_eq!(outline.main_classes, ["a.b.Real$Inner"]);
    }
}
