//! The tests that unittest and pytest find in a file.

use super::classes::Class;
use super::files::{Framework, UnitTest};
use crate::harness::definitions::{line_of, unqualified};
use crate::language::{Grammar, Node, Tree, descendants, parts};

/// `helpers` are the texts of the files beside it, which may hold base classes.
pub fn tests_in(text: &str, helpers: &[&str]) -> (Framework, Vec<UnitTest>) {
    let Some(tree) = Tree::parse(Grammar::Python, text) else {
        return (Framework::Unittest, Vec::new());
    };
    let own = classes_in(&tree, tree.root(), "");
    let mut known = own.clone();
    for helper in helpers
        .iter()
        .filter_map(|it| Tree::parse(Grammar::Python, it))
    {
        known.extend(classes_in(&helper, helper.root(), ""));
    }
    let functions = functions_in(&tree, tree.root()).into_iter();
    let mut tests = Vec::from_iter(functions.flat_map(|(_, tests)| tests));
    let mut needs_pytest = !tests.is_empty() || imports_pytest(&tree);
    for class in &own {
        let mut bases = class.lineage(&known).into_iter().flat_map(|it| &it.bases);
        let is_unittest = bases.any(|base| base.ends_with("TestCase"));
        if is_unittest || class.short_name().starts_with("Test") {
            let found = class.tests(&known);
            needs_pytest |= !is_unittest && !found.is_empty();
            tests.extend(found);
        }
    }
    let framework = if needs_pytest {
        Framework::Pytest
    } else {
        Framework::Unittest
    };
    (framework, tests)
}

fn imports_pytest(tree: &Tree) -> bool {
    let top = parts(tree.root()).into_iter();
    let mut imports = top.filter(|it| it.kind().starts_with("import"));
    imports.any(|it| {
        tree.text(it)
            .split([' ', ',', '.'])
            .any(|word| word == "pytest")
    })
}

/// Each definition of this kind in a block, with its decorators. One that is always skipped is none.
fn defined_in<'a>(tree: &Tree, block: Node<'a>, kind: &str) -> Vec<(Node<'a>, Vec<Node<'a>>)> {
    let mut found = Vec::new();
    for statement in parts(block) {
        let definition = statement.child_by_field_name("definition");
        let mut decorators = definition.map_or(Vec::new(), |_| parts(statement));
        decorators.retain(|it| it.kind() == "decorator");
        let definition = definition.unwrap_or(statement);
        let mut names = decorators.iter().map(|it| decorator_name(tree, *it));
        if definition.kind() == kind && !names.any(|it| it == "skip" || it == "fixture") {
            found.push((definition, decorators));
        }
    }
    found
}

fn decorator_name<'a>(tree: &Tree<'a>, decorator: Node) -> &'a str {
    let call = tree.text(decorator).trim_start_matches('@');
    unqualified(call.split('(').next().unwrap_or(call))
}

fn classes_in(tree: &Tree, block: Node, outer: &str) -> Vec<Class> {
    let mut classes = Vec::new();
    for (class, _) in defined_in(tree, block, "class_definition") {
        let Some(body) = class.child_by_field_name("body") else {
            continue;
        };
        let name = format!("{outer}{}", tree.field(class, "name"));
        let bases = class.child_by_field_name("superclasses");
        let bases = bases.map_or(Vec::new(), parts).into_iter();
        if outer.is_empty() {
            classes.extend(classes_in(tree, body, &format!("{name}.")));
        }
        classes.push(Class {
            name,
            bases: bases.map(|it| unqualified(tree.text(it)).into()).collect(),
            methods: functions_in(tree, body),
        });
    }
    classes
}

fn functions_in(tree: &Tree, block: Node) -> Vec<(String, Vec<UnitTest>)> {
    let mut functions = Vec::new();
    for (function, decorators) in defined_in(tree, block, "function_definition") {
        let name = tree.field(function, "name");
        if name.starts_with("test") {
            let counts = decorators.iter().filter_map(|it| parameter_sets(tree, *it));
            let count = counts.fold(1, usize::saturating_mul);
            let tests = UnitTest::in_parts(name, count, line_of(function));
            functions.push((name.into(), tests));
        }
    }
    functions
}

/// How many times `parametrize` runs a test, where the list is written out there or in a constant.
fn parameter_sets(tree: &Tree, decorator: Node) -> Option<usize> {
    if decorator_name(tree, decorator) != "parametrize" {
        return None;
    }
    let arguments = parts(decorator).pop()?.child_by_field_name("arguments")?;
    let mut values = *parts(arguments).get(1)?;
    if values.kind() == "identifier" {
        let name = tree.text(values);
        let mut assignments = parts(tree.root()).into_iter().flat_map(parts);
        values = assignments
            .find(|it| tree.field(*it, "left") == name)?
            .child_by_field_name("right")?;
    }
    let items = parts(values);
    let is_written_out = matches!(values.kind(), "list" | "tuple")
        && !items.iter().any(|it| it.kind().ends_with("splat"));
    let counted = items.iter().filter(|it| !is_skipped(tree, **it));
    (is_written_out && !items.is_empty()).then(|| counted.count())
}

/// As `pytest.param(2, marks=pytest.mark.skip)` is.
fn is_skipped(tree: &Tree, parameters: Node) -> bool {
    let mut within = descendants(parameters);
    within.any(|it| it.kind() == "attribute" && tree.text(it).ends_with("mark.skip"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(text: &str, helpers: &[&str]) -> (Framework, String) {
        let (framework, tests) = tests_in(text, helpers);
        let labels = Vec::from_iter(tests.into_iter().map(|it| it.label));
        (framework, labels.join(" "))
    }

    #[test]
    fn unittest_has_the_methods_of_test_cases_with_those_inherited() {
        let text = "
class Rows(Shared, unittest.TestCase):
    def helper(self): pass
    def test_a(self): pass
    @unittest.skip('later')
    def test_b(self): pass
class Helper:
    def test_c(self): pass
";
        let shared = "class Shared:\n    def test_a(self): pass\n    def test_z(self): pass\n";
        let expected = (Framework::Unittest, "Rows.test_a Rows.test_z".into());
        assert_eq!(labels(text, &[shared]), expected);
    }

    #[test]
    fn pytest_has_a_test_for_each_parameter_that_is_written_out() {
        let text = "
SIZES = [4, pytest.param(6, marks=pytest.mark.skip), 9]
@pytest.fixture
def test_grid(): pass
@pytest.mark.parametrize('n', SIZES)
def test_a(n): pass
@pytest.mark.parametrize('n', range(9))
def test_b(n): pass
class TestMore:
    def test_c(self): pass
";
        let expected = "test_a[1] test_a[2] test_b TestMore.test_c".into();
        assert_eq!(labels(text, &[]), (Framework::Pytest, expected));
    }
}
