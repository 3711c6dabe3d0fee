//! The tests that JUnit 5 finds in a file.

use super::classes::Class;
use super::files::UnitTest;
use crate::harness::definitions::{line_of, unqualified};
use crate::language::{Grammar, Node, Tree, descendants, parts};

const TEST_MARKS: [&str; 5] = [
    "Test",
    "ParameterizedTest",
    "RepeatedTest",
    "TestFactory",
    "TestTemplate",
];
const MAX_NESTING: usize = 20;

/// `helpers` are the texts of the files beside it, which may hold base classes.
pub fn tests_in(text: &str, helpers: &[&str]) -> Vec<UnitTest> {
    let own = classes_in(text);
    let mut known = Vec::from_iter(own.iter().map(|(class, _)| class.clone()));
    let of_helpers = helpers.iter().flat_map(|it| classes_in(it));
    known.extend(of_helpers.map(|(class, _)| class));
    let concrete = own.iter().filter(|(_, is_run)| *is_run);
    concrete
        .flat_map(|(class, _)| class.tests(&known))
        .collect()
}

/// Such as `a.b.`, or empty.
pub fn package_of(text: &str) -> String {
    let Some(tree) = Tree::parse(Grammar::Java, text) else {
        return String::new();
    };
    let mut top = parts(tree.root()).into_iter();
    let name = top.find(|it| it.kind() == "package_declaration");
    let name = name.and_then(|it| parts(it).pop());
    name.map_or(String::new(), |name| format!("{}.", tree.text(name)))
}

/// Each with whether JUnit runs it, and does not only inherit from it.
fn classes_in(text: &str) -> Vec<(Class, bool)> {
    let mut classes = Vec::new();
    if let Some(tree) = Tree::parse(Grammar::Java, text) {
        add_classes(&tree, tree.root(), &package_of(text), &mut classes);
    }
    classes
}

fn add_classes(tree: &Tree, block: Node, prefix: &str, classes: &mut Vec<(Class, bool)>) {
    for class in parts(block) {
        let is_class = matches!(class.kind(), "class_declaration" | "interface_declaration");
        let body = class.child_by_field_name("body").filter(|_| is_class);
        let Some(body) = body.filter(|_| !has_mark(tree, class, "Disabled")) else {
            continue;
        };
        let name = format!("{prefix}{}", tree.field(class, "name"));
        let lists = ["superclass", "interfaces"].map(|it| class.child_by_field_name(it));
        let bases = lists.into_iter().flatten().flat_map(descendants);
        let bases = bases.filter(|it| it.kind() == "type_identifier");
        let methods = parts(body).into_iter();
        let methods = methods.filter(|it| it.kind() == "method_declaration");
        let found = Class {
            name: name.clone(),
            bases: bases.map(|it| tree.text(it).into()).collect(),
            methods: methods.map(|it| tests_of(tree, it)).collect(),
        };
        let is_abstract = modifiers(class).any(|it| it.kind() == "abstract");
        classes.push((found, class.kind() == "class_declaration" && !is_abstract));
        if name.matches('$').count() < MAX_NESTING {
            add_classes(tree, body, &format!("{name}$"), classes);
        }
    }
}

fn tests_of(tree: &Tree, method: Node) -> (String, Vec<UnitTest>) {
    let name = tree.field(method, "name");
    let is_test = TEST_MARKS.iter().any(|it| has_mark(tree, method, it));
    if !is_test || has_mark(tree, method, "Disabled") {
        return (name.into(), Vec::new());
    }
    let count = argument_sets(tree, method).unwrap_or(1);
    (
        name.into(),
        UnitTest::in_parts(name, count, line_of(method)),
    )
}

/// How many times a parameterized test runs, where its one source is a list that is written out.
fn argument_sets(tree: &Tree, method: Node) -> Option<usize> {
    let sources = modifiers(method).filter(|it| tree.field(*it, "name").ends_with("Source"));
    let [source] = Vec::from_iter(sources)[..] else {
        return None;
    };
    let is_plain = matches!(tree.field(source, "name"), "ValueSource" | "CsvSource")
        && !tree.text(source).contains("useHeadersInDisplayName");
    let list = descendants(source).find(|it| it.kind() == "element_value_array_initializer")?;
    let is_the_values = tree.field(list.parent()?, "key") != "nullValues";
    Some(parts(list).len()).filter(|count| is_plain && is_the_values && *count > 0)
}

fn modifiers(declaration: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let list = declaration.child(0).filter(|it| it.kind() == "modifiers");
    let all = list.map(|list| Vec::from_iter(list.children(&mut list.walk())));
    all.into_iter().flatten()
}

fn has_mark(tree: &Tree, declaration: Node, mark: &str) -> bool {
    modifiers(declaration).any(|it| unqualified(tree.field(it, "name")) == mark)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nested_inherited_and_parameterized_tests_are_listed() {
        let text = "package p;
            class GridTest extends Base {
                @BeforeEach void setUp() {}
                @Test void a() {}
                @Test @Disabled void b() {}
                @ParameterizedTest @ValueSource(ints = {4, 9}) void c(int n) {}
                @ParameterizedTest @MethodSource(\"sizes\") void d(int n) {}
                @Nested class Empty { @org.junit.jupiter.api.Test void e() {} }
            }";
        let tests = tests_in(text, &["abstract class Base { @Test void z() {} }"]);
        let labels = Vec::from_iter(tests.iter().map(|it| it.label.replace("GridTest.", "")));
        assert_eq!(labels, ["a", "c[1]", "c[2]", "d", "z", "Empty.e"]);
        assert_eq!(tests[5].id.name, "p.GridTest$Empty.e");
    }
}
