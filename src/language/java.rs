//! Finds what Java insists on: a file named for its public class, and the class with `main`.

use super::syntax::{self, Syntax};

#[derive(Debug, Default, PartialEq)]
pub struct Outline {
    package: String,
    pub public_class: Option<String>,
    /// Names as `java` takes them, such as `pkg.Outer$Inner`.
    pub main_classes: Vec<String>,
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let masked = Syntax::C.mask(text);
        let tokens: Vec<&str> = syntax::tokens(&masked).map(|(_, token)| token).collect();
        let mut outline = Self::default();
        // One entry for each open brace: the class it begins, if it begins one.
        let mut scopes: Vec<Option<&str>> = Vec::new();
        let (mut declared, mut is_public) = (None, false);
        for at in 0..tokens.len() {
            match tokens[at..] {
                ["package", ..] if scopes.is_empty() => {
                    outline.package = tokens[at + 1..]
                        .iter()
                        .take_while(|token| **token != ";")
                        .copied()
                        .chain(["."])
                        .collect();
                }
                ["public", ..] if scopes.is_empty() => is_public = true,
                ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..]
                    if at == 0 || tokens[at - 1] != "." =>
                {
                    declared = Some(name);
                    if std::mem::take(&mut is_public) {
                        outline.public_class.get_or_insert(name.into());
                    }
                }
                ["{", ..] => scopes.push(declared.take()),
                ["}", ..] => drop(scopes.pop()),
                ["void", "main", "(", ..] => {
                    let modifiers = tokens[..at]
                        .iter()
                        .rev()
                        .take_while(|token| !matches!(**token, ";" | "{" | "}"));
                    let mut parameters = tokens[at..].iter().take_while(|token| **token != ")");
                    let runnable = { modifiers }.any(|token| *token == "static")
                        && parameters.any(|token| *token == "String");
                    if let Some(classes) = scopes
                        .iter()
                        .copied()
                        .collect::<Option<Vec<_>>>()
                        .filter(|classes| runnable && !classes.is_empty())
                    {
                        outline
                            .main_classes
                            .push(outline.package.clone() + &classes.join("$"));
                    }
                }
                _ => {}
            }
        }
        outline.main_classes.dedup();
        outline
    }

    /// The path that javac expects for this file, if it expects one.
    pub fn file_name(&self) -> Option<String> {
        let is_name = |c: char| c.is_alphanumeric() || "_$.".contains(c);
        let qualified = self.package.clone() + self.public_class.as_ref()?;
        let usable = qualified.len() < 200
            && qualified.chars().all(is_name)
            && !qualified.split('.').any(str::is_empty);
        usable.then(|| qualified.replace('.', "/") + ".java")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn package_public_class_and_main_are_found_past_decoys() {
        let outline = Outline::of(
            r#"package a.b; // public class Fake {
            class Helper { String s = "static void main(String[] a) {"; Object o = Helper.class; void main(int x) {} }
            public final class Real { static class Inner { static public void main(String... args) {} } }"#,
        );
        assert_eq!(outline.file_name().as_deref(), Some("a/b/Real.java"));
        assert_eq!(outline.main_classes, ["a.b.Real$Inner"]);
    }
}
