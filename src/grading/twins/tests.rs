//! In each program, `@name` is a name that a twin may change, and `«a|b»` a change that ends the
//! likeness.

use super::fingerprint;
use super::teachers_code::TeachersCode;
use crate::language::Languages;
use crate::model::{CodeFile, Fingerprint};
use crate::problem::Recipe;
use regex::Regex;

const C: &str = r#"#include <stdio.h>
#include <math.h>
#define @MOST 100 ~
#define @TWICE(@x) (2 * (@x))
typedef struct @node { int @value; struct @node *@next; } @Node;
enum @colour { @RED, @BLUE };
static int @total(@Node *@list);
int (*@chosen)(@Node *);
static int @total(@Node *@head) { ~
    int @sum = «0|1», @table[@MOST];
    for (int @i = 0; @i «<|<=» @MOST; @i++) @table[@i] = @TWICE(@i);
    for (; @head; @head = @head->@next) { @sum += «@head->@value|@table[0]»; }
    if (@sum < 0) goto @done;
    @sum = «(@sum + @RED) * 2|@sum + @RED * 2»;
@done:
    return «sin|cos»(@sum);
}
int main(void) { @Node @only = { .@value = 1 }; printf(«"%d"|"%d "», @total(&@only)); }
"#;

const CPP: &str = r#"#include <bits/stdc++.h>
using namespace std; ~
namespace @shapes { using @Size = long; }
template <typename @T> class @Stack {
    vector<@T> @items; ~
public:
    @Stack(int @room) : @items(@room) {}
    void @put(const @T &@item);
    int @depth() const { return @items.«size|capacity»(); }
};
template <typename @T> void @Stack<@T>::@put(const @T &@item) { this->@items.push_back(@item); }
int main() {
    @Stack<int> @stack(1); map<int, int> @seen; @shapes::@Size @most = 0;
    for (auto &[@key, @times] : @seen) @stack.@put(«@key|@times»);
    auto @larger = [&](int @a, int @b) { return std::«max|min»(@a, @b); };
    try { cout << @larger(@stack.@depth(), @most); } catch (exception &@cause) { throw @cause; }
}
"#;

const JAVA: &str = r#"import java.util.*; ~
public class @Main {
    enum @Kind { @ODD, @EVEN }
    record @Pair<@T>(@T @left, @T @right) {}
    private int @count; ~
    @Main(int @start) { this.@count = @start; }
    int @next(int @step, int... @rest) { return Math.«max|min»(«@count|@step», @rest.length); }
    public static void main(String[] @words) {
        @Main @counter = new @Main(1);
        for (String @word : @words) { System.out.println(@counter.@next(@word.length())); }
        List.of(@Kind.«@ODD|@EVEN»).forEach(@kind -> System.out.println(new @Pair<>(@kind, 1).@left()));
        try (Scanner @in = new Scanner(System.in)) { @in.«nextInt|nextLong»(); }
        catch (Exception @cause) { throw @cause; }
    }
}
"#;

const JAVASCRIPT: &str = r#"const @fs = require('fs'); ~
class @Counter {
    constructor(@start = 0) { this.@count = @start; }
    @add(...@steps) { this.@count += @steps.«length|size»; }
}
function @largest(@list) { ~
    if (@list) { var @best = 0; }
    for (const @item of @list) @best = Math.«max|min»(@best, @item);
    return @best;
}
const [@first, @second] = @fs.readFileSync(0, 'utf8').split(' ').map(@word => +@word);
const @point = { @across: «@first|@second» };
try { new @Counter().@add(@point.@across); } catch (@cause) { throw @cause; }
console.log(`«is|was» ${@largest([@first, @second])}`);
"#;

const PYTHON: &str = r#"import math as @maths ~
class @Counter:
    @step = 1
    def __init__(@self, @start: int = 0, *@rest, **@named):
        @self.@count = @start + @self.@step ~
def @largest(@items, @limit=9):
    @best, @place = 0, 0
    for @index, (@item, @other) in enumerate(@items):
        if (@size := «max|min»(@item, @other)) > @best:
            @best = @size
«    |»    @place = @index
    return sorted([@it for @it in @items[«1:|:1»]], «key|reverse»=lambda @pair: @pair[«@best|@place»])
with open(0) as @file:
    print(f"«is|was»\n {@largest(@file, @limit=@maths.pi)}", @Counter().@count)
"#;

const RUST: &str = r#"use std::io::Read; ~
const @MOST: usize = 9;
struct @Point<'@a, @T> { @across: &'@a @T }
enum @Shape { @Dot, @Line(u32) }
impl @Shape { fn @length(&self) -> u32 { match self { @Shape::@Line(@size) => *@size, _ => 0 } } }
fn main() { ~
    let (mut @total, @first) = (0, @Point { @across: &1 });
    '@outer: for @step in 0«..|..=»@MOST {
        if let Some(@odd) = [@step].iter().map(|@it| @it + 1).«max|min»() { @total += @odd; break '@outer; }
    }
    println!("«is|was» {@total} {}", @Shape::«@Dot|@Line(1)».@length() + @first.@across);
}
"#;

const PROGRAMS: [(&str, &str, &str); 6] = [
    ("a.c", C, "/* mine */"),
    ("a.cpp", CPP, "// mine"),
    ("a.java", JAVA, "/** mine */"),
    ("a.js", JAVASCRIPT, "// mine"),
    ("a.py", PYTHON, "# mine"),
    ("a.rs", RUST, "// mine"),
];

fn fingerprint(files: &[(&str, &str)]) -> Fingerprint {
    let code = files.iter().map(|(name, text)| CodeFile {
        name: (*name).into(),
        text: (*text).into(),
    });
    let recipe = Recipe::plain(&Languages::builtin().unwrap());
    let found = fingerprint::of(&Vec::from_iter(code), &recipe, &TeachersCode::default());
    assert!(found.words > 0, "{files:?}");
    found
}

/// With the second form of the change of that number, and the first of all others.
fn written(program: &str, change: Option<usize>, prefix: &str, comment: &str) -> String {
    let mut numbers = 0..;
    let changes = Regex::new(r"«(.*?)\|(.*?)»").unwrap();
    let text = changes.replace_all(program, |forms: &regex::Captures| {
        forms[if numbers.next() == change { 2 } else { 1 }].to_owned()
    });
    text.replace('@', prefix).replace('~', comment)
}

#[test]
fn names_comments_and_blank_lines_do_not_count_in_any_language() {
    for (name, program, comment) in PROGRAMS {
        let original = fingerprint(&[(name, &written(program, None, "a_", ""))]);
        let copy = written(program, None, "b_", comment).replace('\n', "  \n\n");
        let copy = fingerprint(&[(name, &copy)]);
        let declared = Vec::from_iter(original.names.iter().map(|it| it.replace("a_", "b_")));
        assert_eq!(copy.names, declared);
        assert_eq!(copy.digest, original.digest, "{name} declares {declared:?}");
        assert_eq!(copy.words, original.words, "{name}");
        let spread = original.files[0]
            .lines
            .iter()
            .map(|(line, before)| (2 * line - 1, *before));
        assert_eq!(copy.files[0].lines, Vec::from_iter(spread), "{name}");
    }
}

#[test]
fn operators_literals_library_names_and_the_choice_of_variable_count() {
    for (name, program, _) in PROGRAMS {
        let original = fingerprint(&[(name, &written(program, None, "a_", ""))]);
        for change in 0..program.matches('«').count() {
            let other = fingerprint(&[(name, &written(program, Some(change), "a_", ""))]);
            assert_ne!(other.digest, original.digest, "{name}, change {change}");
        }
    }
}

#[test]
fn what_a_formatter_or_an_editors_renaming_changes_does_not_count() {
    let pairs = [
        (
            "a.c",
            "int main() { for (int i = 0;;) f(i); for (int i = 0;;) return (i); }",
            "#include <stdio.h>\nint main()\n{\nfor (int j = 0;;) {\nf(j);\n}\nfor (int k = 0;;) return k;;\n}",
        ),
        (
            "a.py",
            "def f(n):\n  return [n, 'a']\ndef g(n): return n + \\\n 1",
            "def f(a):\n\t\"\"\"Mine.\"\"\"\n\treturn [\n a,\n \"a\",\n]\ndef g(b):\n\treturn (b + 1)",
        ),
        (
            "a.py",
            "key = 1\nprint(sorted(x, key=f), key)",
            "k = 1\nprint(sorted(x, key=f), k)",
        ),
        (
            "a.js",
            "let a = f('x')\nif (a) g(a)",
            "let b = f(\"x\");\nif (b) {\n  g(b);\n}",
        ),
        (
            "a.java",
            "class A { int size(int size) { return size(size); } }",
            "package mine; class B { int length(int n) { return length(n); } }",
        ),
    ];
    for (name, one, other) in pairs {
        let [ours, theirs] = [one, other].map(|it| fingerprint(&[(name, it)]));
        assert_eq!(ours.digest, theirs.digest, "{other}");
    }
}

#[test]
fn files_may_be_renamed_and_are_then_paired_by_what_they_hold() {
    let one = fingerprint(&[
        ("helper.py", "def twice(n):\n    return 2 * n\n"),
        ("main.py", "import helper\nprint(helper.twice(1))\n"),
    ]);
    let other = fingerprint(&[
        ("main.py", "import tools\nprint(tools.double(1))\n"),
        ("tools.py", "def double(x):\n    return 2 * x\n"),
    ]);
    assert_eq!(one.digest, other.digest);
    let [ours, theirs] = [one, other].map(|it| it.files.iter().position(|it| it.name == "main.py"));
    assert_eq!(ours, theirs);
}

#[test]
fn broken_and_very_deep_code_is_still_compared() {
    let deep = format!(
        "int main() {{ int @n = {}«1|2»{}; }}",
        "-(".repeat(9000),
        ")".repeat(9000)
    );
    for program in ["int main() { int @n = «1|2» return @n; }", &deep] {
        let [original, copy, other] = [(None, "a"), (None, "b"), (Some(0), "a")]
            .map(|(change, prefix)| fingerprint(&[("a.c", &written(program, change, prefix, ""))]));
        assert_eq!(original.digest, copy.digest);
        assert_ne!(original.digest, other.digest);
    }
}
