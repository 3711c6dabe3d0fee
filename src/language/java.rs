//! Finds what Java insists on: a file named for its public class, and the class with `main`.

use super::syntax::{self, Syntax};
use super::tree::{Grammar, Node, Tree, parts};

/// A qualified name must be shorter than this to become a path.
const NAME_BYTES_LIMIT: usize = 200;
/// Classes within more classes than this are not looked at.
const MAX_NESTING: usize = 20;
/// The class of a compact source file, which declares none, is named for the file.
const COMPACT_CLASS: &str = "Main";
const CLASS_KINDS: [&str; 4] = [
    "class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
];

/// How a `main` is declared.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum MainForm {
    /// Public and static, and taking strings, as every Java wants it.
    Classic,
    /// Without one of those, as Java 25 allows.
    Short,
}

#[derive(Debug, Clone, PartialEq)]
pub struct MainClass {
    /// As `java` takes it, such as `pkg.Outer$Inner`.
    pub name: String,
    pub form: MainForm,
}

/// What one Java file declares.
#[derive(Debug, Default, PartialEq)]
pub struct Outline {
    /// Such as `a.b.`, or empty in the default package.
    package_prefix: String,
    public_class: Option<String>,
    main_classes: Vec<MainClass>,
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let tree = Tree::parse(Grammar::Java, text);
        let outline = tree.as_ref().map(Self::from_tree).unwrap_or_default();
        let is_whole = tree.is_some_and(|tree| !tree.has_errors());
        if is_whole || outline.has_main() {
            return outline;
        }
        Self::from_words(text)
    }

    pub fn has_main(&self) -> bool {
        !self.main_classes.is_empty()
    }

    /// The classes with `main`. If the public class is among them, it is the one its author runs.
    pub fn classes_to_run(mut self) -> Vec<MainClass> {
        let public = self.qualified_public_class();
        let mains = &mut self.main_classes;
        if mains.iter().any(|it| it.form == MainForm::Classic) {
            mains.retain(|it| it.form == MainForm::Classic);
        }
        if mains.iter().any(|it| Some(&it.name) == public.as_ref()) {
            mains.retain(|it| Some(&it.name) == public.as_ref());
        }
        mains.dedup();
        self.main_classes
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

    fn from_tree(tree: &Tree) -> Self {
        let mut outline = Self::default();
        let top = parts(tree.root());
        if !tree.has_errors() && top.iter().any(|it| main_form(tree, *it).is_some()) {
            outline.public_class = Some(COMPACT_CLASS.into());
            outline.add_mains(tree, tree.root(), &[COMPACT_CLASS]);
            return outline;
        }
        for node in top {
            if node.kind() == "package_declaration" {
                let name = parts(node).pop().map_or("", |name| tree.text(name));
                outline.package_prefix = syntax::token_texts(name).concat() + ".";
            } else if CLASS_KINDS.contains(&node.kind()) {
                if has_modifier(node, "public") {
                    let name = tree.field(node, "name");
                    outline.public_class.get_or_insert(name.into());
                }
                outline.add_class(tree, node, &[]);
            }
        }
        outline
    }

    fn add_class(&mut self, tree: &Tree, class: Node, outer: &[&str]) {
        if let Some(body) = class.child_by_field_name("body")
            && outer.len() < MAX_NESTING
        {
            self.add_mains(tree, body, &[outer, &[tree.field(class, "name")]].concat());
        }
    }

    /// `classes` names the class whose body this is, after those around it.
    fn add_mains(&mut self, tree: &Tree, body: Node, classes: &[&str]) {
        for member in parts(body) {
            if let Some(form) = main_form(tree, member) {
                let name = self.package_prefix.clone() + &classes.join("$");
                self.main_classes.push(MainClass { name, form });
            } else if member.kind() == "enum_body_declarations" {
                self.add_mains(tree, member, classes);
            } else if CLASS_KINDS.contains(&member.kind()) {
                self.add_class(tree, member, classes);
            }
        }
    }

    /// For a file whose tree is too broken to tell. It is still a program, and the compiler is the
    /// one to say what is wrong with it.
    fn from_words(text: &str) -> Self {
        let masked = Syntax::C.mask(text);
        let words = syntax::token_texts(&masked);
        let mut outline = Self::default();
        if let ["package", rest @ ..] = &words[..] {
            let name = rest.iter().copied().take_while(|word| *word != ";");
            outline.package_prefix = name.chain(["."]).collect();
        }
        let class = words.windows(2).find(|pair| pair[0] == "class");
        let class = class.map_or(COMPACT_CLASS, |pair| pair[1]);
        let public = words.windows(3).find(|it| it[..2] == ["public", "class"]);
        outline.public_class = public.map(|it| it[2].into());
        if words.windows(3).any(|it| it == ["void", "main", "("]) {
            let class = outline.public_class.get_or_insert(class.into());
            outline.main_classes.push(MainClass {
                name: outline.package_prefix.clone() + class,
                form: MainForm::Short,
            });
        }
        outline
    }
}

/// None if the node is no method that a program can start at.
fn main_form(tree: &Tree, node: Node) -> Option<MainForm> {
    if node.kind() != "method_declaration"
        || tree.field(node, "name") != "main"
        || tree.field(node, "type") != "void"
        || has_modifier(node, "private")
    {
        return None;
    }
    let is_public_static = has_modifier(node, "public") && has_modifier(node, "static");
    match parts(node.child_by_field_name("parameters")?)[..] {
        [] => Some(MainForm::Short),
        [only] if !is_strings(tree.text(only)) => None,
        [_] if is_public_static => Some(MainForm::Classic),
        [_] => Some(MainForm::Short),
        _ => None,
    }
}

fn is_strings(parameter: &str) -> bool {
    syntax::token_texts(parameter).contains(&"String")
        && (parameter.contains('[') || parameter.contains("..."))
}

fn has_modifier(declaration: Node, keyword: &str) -> bool {
    let first = declaration.child(0);
    let Some(modifiers) = first.filter(|it| it.kind() == "modifiers") else {
        return false;
    };
    let mut cursor = modifiers.walk();
    let mut each = modifiers.children(&mut cursor);
    each.any(|modifier| modifier.kind() == keyword)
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
        assert_eq!(mains(outline), ["a.b.Real$Inner Classic"]);
    }

    fn mains(outline: Outline) -> Vec<String> {
        let classes = outline.classes_to_run().into_iter();
        classes
            .map(|it| format!("{} {:?}", it.name, it.form))
            .collect()
    }

    #[test]
    fn a_short_main_counts_where_there_is_no_classic_one() {
        let table: [(&str, &[&str]); 5] = [
            ("class A { void main() {} }", &["A Short"]),
            ("class B {} int x; void main() {}", &["Main Short"]),
            ("class A { private void main() {} }", &[]),
            ("class A { void main(String name) {} }", &[]),
            (
                "public class A { void main() {} } \
                 enum B { X; public static void main(String a[]) {} }",
                &["B Classic"],
            ),
        ];
        for (text, expected) in table {
            assert_eq!(mains(Outline::of(text)), expected, "{text}");
        }
    }

    #[test]
    fn a_file_with_mistakes_is_still_a_program() {
        for text in [
            "package p; public class A { public static void main(String[] a) { if (x { ",
            "package p; public class A { } } public static void main(String[] a) { }",
            "package\u{a0}p; public\u{a0}class\u{a0}A { public static void main(String[] a) {} }",
        ] {
            let outline = Outline::of(text);
            assert_eq!(outline.file_name().as_deref(), Some("p/A.java"), "{text}");
            assert!(outline.has_main(), "{text}");
        }
    }
}
