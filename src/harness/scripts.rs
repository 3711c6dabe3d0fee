//! The statements of a Python or JavaScript file that are its author's own `main`. Beginners write
//! them at the top level, where an import would run them on the teacher's input.

use super::definitions::{blanked, line_of, words_in};
use crate::language::{Grammar, Language, Node, Tree, descendants, parts};
use std::collections::BTreeSet;

type Names<'a> = BTreeSet<&'a str>;

struct Vocabulary {
    reading: &'static [&'static str],
    printing: &'static [&'static str],
    /// A statement with one of these guards itself, or is what the teacher's code imports.
    kept: &'static [&'static str],
    /// What a statement is replaced with.
    nothing: &'static str,
}

const PYTHON: Vocabulary = Vocabulary {
    reading: &["input", "stdin", "argv", "fileinput"],
    printing: &["print", "pprint", "stdout", "main"],
    kept: &["__name__"],
    nothing: "pass",
};
const JAVASCRIPT: Vocabulary = Vocabulary {
    reading: &["stdin", "argv", "readFileSync", "createInterface"],
    printing: &["console", "stdout", "main"],
    kept: &["module", "exports"],
    nothing: ";",
};
/// After a student's own `main`, one of these is its end.
const ENDINGS: [&str; 2] = ["exit", "quit"];
/// A call such as `sys.exit()` sets nothing up, though functions may use that module too.
const SYSTEM_MODULES: [&str; 2] = ["sys", "process"];
const CONSTRUCTORS: [&str; 3] = ["__init__", "__post_init__", "constructor"];
const FUNCTIONS: &[&str] = &[
    "arrow_function",
    "class",
    "class_declaration",
    "class_definition",
    "function_declaration",
    "function_definition",
    "function_expression",
    "generator_function_declaration",
    "lambda",
];

struct Statement<'a> {
    node: Node<'a>,
    words: Names<'a>,
    /// What it defines, assigns to or calls a method of.
    changes: Names<'a>,
    /// Whether it only defines or imports, so that running it does nothing.
    is_idle: bool,
}

/// The text without the statements that read, print or rest on those, and the first line of them.
/// `needed` are names that the teacher's code uses.
pub fn as_module(
    text: &str,
    language: &Language,
    needed: &BTreeSet<String>,
) -> (String, Option<usize>) {
    let Some(tree) = language.parse(text).filter(|tree| !tree.has_errors()) else {
        return (text.into(), None);
    };
    let vocabulary = match language.grammar() {
        Some(Grammar::Python) => PYTHON,
        _ => JAVASCRIPT,
    };
    let nodes = parts(tree.root()).into_iter();
    let statements = Vec::from_iter(nodes.map(|node| Statement::of(&tree, node)));
    let mut shared = globals_of_functions(&tree, &statements);
    shared.extend(needed.iter().map(String::as_str));
    shared.retain(|name| !SYSTEM_MODULES.contains(name));
    let left_out = own_main(&tree, &statements, &vocabulary, &shared);
    let spans = Vec::from_iter(left_out.iter().map(Node::byte_range));
    let first_line = left_out.first().map(|node| line_of(*node));
    (blanked(text, &spans, vocabulary.nothing), first_line)
}

fn own_main<'a>(
    tree: &Tree,
    statements: &[Statement<'a>],
    vocabulary: &Vocabulary,
    shared: &Names,
) -> Vec<Node<'a>> {
    let reading = leading_to(vocabulary.reading, statements);
    let printing = leading_to(vocabulary.printing, statements);
    let surely_reading = surely_leading_to(vocabulary.reading, tree, statements);
    let mut lost = Names::new();
    let mut left_out = Vec::new();
    for statement in statements.iter().filter(|it| !it.is_idle) {
        let Statement { words, changes, .. } = statement;
        let first_word = tree.text(statement.node).split(['(', '.', ' ']).next();
        let only_shows = first_word.is_some_and(|it| it == "assert" || printing.contains(it));
        let feeds_functions = !changes.is_disjoint(shared);
        // What the functions need is given up only if it does read.
        let reads = if feeds_functions {
            !words_run(tree, statement.node).is_disjoint(&surely_reading)
        } else {
            !words.is_disjoint(&reading)
        };
        let ends_it = !left_out.is_empty() && ENDINGS.iter().any(|it| words.contains(it));
        let must_go = reads
            || (ends_it && !feeds_functions)
            || !words.is_disjoint(&lost)
            || only_shows
            || replaces_what_it_calls(tree, statement.node)
            || (!words.is_disjoint(&printing) && !feeds_functions);
        if must_go && !vocabulary.kept.iter().any(|it| words.contains(it)) {
            lost.extend(assigned(tree, statement.node).filter_map(|it| words.get(it)));
            left_out.push(statement.node);
        }
    }
    left_out
}

/// As `median = median(data)` does, after which the teacher's code could not call it.
fn replaces_what_it_calls(tree: &Tree, statement: Node) -> bool {
    let calls = descendants(statement).filter(|it| it.kind().starts_with("call"));
    let called = Names::from_iter(calls.map(|it| tree.field(it, "function")));
    let is_simple = descendants(statement).all(|it| !FUNCTIONS.contains(&it.kind()));
    let mut names = assigned(tree, statement);
    is_simple && names.any(|it| called.contains(it) && defines(tree, it))
}

fn defines(tree: &Tree, name: &str) -> bool {
    let mut top = parts(tree.root()).into_iter();
    top.any(|it| it.kind().starts_with("function") && tree.field(it, "name") == name)
}

/// `words`, and the names of all that use them, directly or not.
fn leading_to<'a>(words: &[&'a str], statements: &[Statement<'a>]) -> Names<'a> {
    let idle = statements.iter().filter(|it| it.is_idle);
    let users = Vec::from_iter(idle.map(|it| (it.changes.clone(), it.words.clone())));
    with_users(words, &users)
}

/// The same, where a class does only what its constructor does, and a method goes by its own name.
fn surely_leading_to<'a>(
    words: &[&'a str],
    tree: &Tree<'a>,
    statements: &[Statement<'a>],
) -> Names<'a> {
    let mut users = Vec::new();
    for statement in statements.iter().filter(|it| it.is_idle) {
        let is_class = descendants(statement.node).any(|it| it.kind().starts_with("class_"));
        if !is_class {
            users.push((statement.changes.clone(), words_run(tree, statement.node)));
            continue;
        }
        let within = descendants(statement.node);
        for method in
            within.filter(|it| matches!(it.kind(), "function_definition" | "method_definition"))
        {
            let names = match tree.field(method, "name") {
                name if CONSTRUCTORS.contains(&name) => statement.changes.clone(),
                name => Names::from([name]),
            };
            users.push((names, words_run(tree, method)));
        }
    }
    with_users(words, &users)
}

/// Each of `users` is some names, and the words that they use.
fn with_users<'a>(words: &[&'a str], users: &[(Names<'a>, Names<'a>)]) -> Names<'a> {
    let mut names = Names::from_iter(words.iter().copied());
    loop {
        let known = names.len();
        for (own, used) in users {
            if !used.is_disjoint(&names) {
                names.extend(own);
            }
        }
        if names.len() == known {
            return names;
        }
    }
}

/// Without a parameter that is called `input`, nor arguments that are counted before their use.
fn words_run<'a>(tree: &Tree<'a>, top: Node) -> Names<'a> {
    let mut words = words_in(tree, top);
    let lists = descendants(top).filter(|it| it.kind().ends_with("parameters"));
    let mut parameters = lists.flat_map(|it| words_in(tree, it));
    if parameters.any(|it| it == "input") {
        words.remove("input");
    }
    if words.contains("len") || words.contains("length") {
        words.remove("argv");
    }
    words
}

/// The names that functions use, and do not make themselves.
fn globals_of_functions<'a>(tree: &Tree<'a>, statements: &[Statement<'a>]) -> Names<'a> {
    let mut globals = Names::new();
    for statement in statements.iter().filter(|it| it.is_idle) {
        let mut own = Names::from_iter(assigned(tree, statement.node));
        for node in descendants(statement.node) {
            match node.kind() {
                "parameters" | "formal_parameters" => own.extend(words_in(tree, node)),
                "global_statement" => globals.extend(words_in(tree, node)),
                _ => {}
            }
        }
        globals.extend(statement.words.difference(&own));
    }
    globals
}

impl<'a> Statement<'a> {
    fn of(tree: &'a Tree<'a>, node: Node<'a>) -> Self {
        let mut changes = Names::new();
        let mut is_idle = true;
        let mut waiting = vec![node];
        while let Some(inner) = waiting.pop() {
            if FUNCTIONS.contains(&inner.kind()) {
                changes.insert(tree.field(inner, "name"));
                continue;
            }
            is_idle &= !acts(tree, inner);
            changes.extend(changed_by(tree, inner));
            if inner.kind() != "decorator" {
                waiting.extend(parts(inner));
            }
        }
        Self {
            node,
            words: words_in(tree, node),
            changes,
            is_idle: is_idle || node.kind().starts_with("export"),
        }
    }
}

fn acts(tree: &Tree, node: Node) -> bool {
    match node.kind() {
        "call" | "call_expression" => tree.field(node, "function") != "require",
        "for_statement" | "for_in_statement" | "assert_statement" | "subscript" => true,
        _ => false,
    }
}

/// The variable at the bottom of `a[i].b = …` or `a.push(…)`.
fn changed_by<'a>(tree: &Tree<'a>, node: Node) -> Option<&'a str> {
    let field = match node.kind() {
        "variable_declarator" => "name",
        kind if kind.contains("assignment") => "left",
        "attribute" | "member_expression" if node.parent()?.kind().starts_with("call") => "object",
        _ => return None,
    };
    let mut within = descendants(node.child_by_field_name(field)?);
    Some(tree.text(within.find(|it| it.kind() == "identifier")?))
}

/// The plain names that get a value anywhere within `top`.
fn assigned<'a>(tree: &Tree<'a>, top: Node) -> impl Iterator<Item = &'a str> {
    let targets = descendants(top).filter_map(|node| match node.kind() {
        "variable_declarator" => node.child_by_field_name("name"),
        "assignment" | "assignment_expression" => node.child_by_field_name("left"),
        _ => None,
    });
    let plain = targets.filter(|it| it.kind() == "identifier" || it.kind().contains("pattern"));
    plain.flat_map(|target| words_in(tree, target))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Languages;

    /// Each line that ends in `gone` must be left out, and no other.
    fn check(name: &str, text: &str) {
        let languages = Languages::builtin().unwrap();
        let (module, _) = as_module(text, languages.of(name).unwrap(), &BTreeSet::new());
        assert_eq!(module.matches('\n').count(), text.matches('\n').count());
        for (before, after) in text.lines().zip(module.lines()) {
            assert_eq!(before != after, before.ends_with("gone"), "{before}");
        }
    }

    #[test]
    fn python_keeps_its_set_up_and_loses_its_talk() {
        check(
            "a.py",
            "import sys
from sys import stdin
read = sys.stdin.readline
sys.setrecursionlimit(9999)
SQUARES = []
for i in range(9): SQUARES.append(i * i); print(i)
@cache(9)
def f(n): r = SQUARES[n]; return r
def run(): print(f(int(read())))
def table(input): return [input]
class Game:
    def ask(self): return input()
class Quiz:
    def __init__(self): self.name = input()
TABLE, GAME = table(1), Game()
DEBUG = len(sys.argv) > 1
def g(): return TABLE, GAME, QUIZ, DEBUG, ANSWER
if len(sys.argv) != 2: sys.exit('usage')  # gone
sys.stdout.write('Welcome')  # gone
f = cache(f)
QUIZ = Quiz()  # gone
ANSWER = GAME.ask()  # gone
n = int(input())  # gone
module = f(n)  # gone
for i in range(3): r = f(i); print(r)  # gone
print(SQUARES.count(1))  # gone
assert f(2) == 5  # gone
sys.exit(run())  # gone
if __name__ == '__main__': run()
table = table(2)  # gone
sys.exit(0)  # gone
",
        );
    }

    #[test]
    fn javascript_keeps_its_exports() {
        check(
            "a.js",
            "const { readFileSync } = require('fs');
const table = Array(9).fill(0);
const f = (n) => table[n];
const lines = readFileSync(0, 'utf8').split(' '); // gone
lines.forEach(f); // gone
console.log(f(1)); // gone
if (require.main === module) console.log(f(2));
module.exports = { f };
",
        );
    }
}
