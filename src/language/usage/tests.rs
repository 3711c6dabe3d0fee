use super::*;
use crate::language::{Languages, Source};

/// What a rule is about, a program, and `yes LINE`, `perhaps LINE` or `no`.
type Row<'a> = (&'a str, &'a str, &'a str);

fn finding(name: &str, rule: &str, text: &str, entrance: Entrance) -> String {
    let languages = Languages::builtin().unwrap();
    let staged = Staged::new(&Source::single(name, text), &languages).unwrap();
    let usage = Usage::of(&staged, &staged.language, entrance).unwrap();
    let finding = match rule {
        "recursion" => usage.of_recursion(),
        _ => usage.of_name(&rule.parse().unwrap()),
    };
    match finding {
        Finding::Yes(place) => format!("yes {}", place.line),
        Finding::Perhaps(place, _) => format!("perhaps {}", place.line),
        Finding::No => "no".into(),
    }
}

#[track_caller]
fn check(name: &str, table: &[Row]) {
    let mut wrong = String::new();
    for (rule, text, expected) in table {
        let found = finding(name, rule, text, Entrance::Main);
        if found != *expected {
            wrong += &format!("{rule} in {text:?}: {found}, not {expected}\n");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
#[rustfmt::skip]
fn names_in_c() {
    check("a.c", &[
        ("goto", "int main() { // goto\n puts(\"goto\");\n goto end; end: ; }", "yes 3"),
        ("double", "int main() { double x; }", "yes 1"),
        ("qsort", "void qsort();\nint main() { qsort(); }", "yes 2"),
        ("qsort", "int main() { void (*f)() = qsort; }", "yes 1"),
        ("strlen", "int strlen(char *s) { return 0; } int main() { strlen(\"\"); }", "no"),
        ("pow", "int f(int pow) { return pow; } int main() { int a, *pow[2]; pow[0] = 0; }", "no"),
        ("pow", "int f(int pow);\nint main() { { int pow; }\n pow(1, 2); }", "yes 3"),
        ("pow", "struct s { int pow; } x; enum { exp }; int main() { x.pow = exp; }", "no"),
        ("string.h", "// #include <string.h>\n#include <string.h>\nint x;", "yes 2"),
        ("string", "#include <string.h>\nint x;", "no"),
    ]);
}

#[test]
#[rustfmt::skip]
fn macros_count_where_they_are_used() {
    check("a.c", &[
        ("qsort", "#define S qsort\n#define T S\nint main() { T(); }", "yes 3"),
        ("qsort", "#define J(a, b) a ## b\nint main() { J(q, sort)(); }", "yes 2"),
        ("qsort", "#define S qsort\n#define Q(x) #x\nint main() { puts(Q(qsort)); }", "no"),
        ("abs", "#define abs(x) ((x) < 0 ? -(x) : (x))\nint main() { abs(abs(1)); }", "no"),
        ("for", "#define R(i, n) \\\n for (int i = 0; i < n; i++)\nint main() { R(i, 3) {} }", "yes 3"),
        ("goto", "#if 0\ngoto\n#elif defined(ONLINE_JUDGE)\nint x;\n#else\ngoto\n#endif", "no"),
        ("goto", "int main() {\n#if LEVEL > 2\n goto a;\n#endif\n a: ; }", "perhaps 3"),
        ("recursion", "#define G f\nvoid f() { G(); }\nint main() { f(); }", "yes 2"),
        ("recursion", "#define f(x) x(x)\nint main() { f(f); }", "perhaps 1"),
    ]);
}

#[test]
#[rustfmt::skip]
fn names_in_cpp() {
    check("a.cpp", &[
        ("sort", "int main() { std::sort(a, b); }", "yes 1"),
        ("std::sort", "using namespace std;\nint main() { sort(a, b); }", "yes 2"),
        ("std::sort", "int main() { std::ranges::sort(v); }", "yes 1"),
        ("std::sort", "int main() { std::list<int> l; l.sort(); }", "no"),
        ("sort", "void sort(int *a, int n) {} int main() { sort(a, 3); }", "no"),
        ("sort", "void sort(int *a) {}\nint main() { sort(a, a + 3); }", "yes 2"),
        ("sort", "void sort(int *a, int n) {}\nint main() { sort(a, a + 3); }", "perhaps 2"),
        ("sort", "void sort(int n = 1); void sort(int n) {} int main() { sort(); }", "no"),
        ("sort", "struct L { void sort(); }; void L::sort() {} int main() { L l; l.sort(); }", "no"),
        ("sort", "struct L { std::list<int> l; void sort() {\n l.sort(); } };", "yes 2"),
        ("max", "struct S { int max; int f() { return max; } }; int main() { for (int max : v) g(max); }", "no"),
        ("vector", "int main() { std::vector<int> v(n); }", "yes 1"),
        ("stack", "struct stack {}; int main() { stack s; }", "no"),
        ("map", "int main() { std::vector<int> map(n); map[0] = 1; }", "no"),
        ("next", "void List::skip() { head = head->next; }", "no"),
        ("new", "int **a = new int *[n];", "yes 1"),
        ("sort", "namespace std {} int main() { std::sort(a, b); }", "yes 1"),
        ("math.h", "#include <cmath>\nint x;", "yes 1"),
        ("algorithm", "#include <bits/stdc++.h>\nint x;", "perhaps 1"),
        ("vector", "#include <bits/stdc++.h>\nint x;", "no"),
    ]);
}

#[test]
#[rustfmt::skip]
fn names_in_python() {
    check("a.py", &[
        ("sort", "xs = []\nxs.sort()", "yes 2"),
        ("tuple", "a, b = 0, 1\ndel a, b\nc = 0, 1", "yes 3"),
        ("list", "a, b = xs\nc = [x for x in xs]", "yes 2"),
        ("if", "if __name__ == \"__main__\":\n  if a: pass", "yes 2"),
        ("list.sort", "def sort(xs):\n  xs.sort()", "yes 2"),
        ("sort", "def sort(xs): pass\nsort([])", "no"),
        ("sort", "class L:\n  def sort(self): pass\nl = L()\nl.sort()", "no"),
        ("sort", "class L:\n  def sort(self): pass\ndef f(l): l.sort()", "perhaps 3"),
        ("sort", "class L:\n  def __init__(self): self.a = []\n  def sort(self): self.a.sort()", "yes 3"),
        ("math.sqrt", "from math import sqrt as s\ns(4)", "yes 1"),
        ("math.sqrt", "import math as m\nm.sqrt(4)", "yes 2"),
        ("math.sqrt", "from math import *\nsqrt(4)", "yes 2"),
        ("math.sqrt", "import math\nsqrt = math.floor(2)\nprint(sqrt)", "no"),
        ("os", "import sys, os.path", "yes 1"),
        ("sum", "sum = 0\nfor x in xs: sum += x\nprint(sum, 'sum(xs)')", "no"),
        ("sum", "def f():\n  sum += 1\n  return sum", "no"),
        ("sum", "print(ｓｕｍ(xs))", "yes 1"),
        ("sum", "sum = sum(xs)", "yes 1"),
        ("sum", "print(f'{sum(xs)}')", "yes 1"),
        ("max", "def f(max=1): return g(max=max)\nprint([max for max in xs])", "no"),
        ("max", "def f():\n  global max\n  max = 1\ndef g(): return max", "no"),
        ("max", "def f(max): pass\ng = max", "yes 2"),
        ("input", "import sys\ninput = sys.stdin.readline\ninput()", "no"),
        ("for", "print([x for x in xs])", "yes 1"),
        ("in", "for x in xs: pass", "no"),
    ]);
}

#[test]
#[rustfmt::skip]
fn names_in_java() {
    check("A.java", &[
        ("Arrays.sort", "class A { void sort(int[] a) {\n java.util.Arrays.sort(a); } }", "yes 2"),
        ("java.util.Arrays.sort", "import java.util.*;\nclass A { void f() { Arrays.sort(a); } }", "yes 2"),
        ("Arrays.sort", "import static java.util.Arrays.*;\nclass A { void f() { sort(a); } }", "yes 2"),
        ("Arrays.sort", "class A { void f() { Collections.sort(a); Arrays.toString(a); } }", "no"),
        ("sort", "class A { static void sort(int[] a) {} void f() { sort(a); A.sort(a); } }", "no"),
        ("sort", "class A { void sort(int a) {} void f(List<Integer> l) { l.sort(null); } }", "yes 1"),
        ("max", "class A { int max; void f(int[] a) { for (int max : a) g(max, this.max); } }", "no"),
        ("Math.max", "class A { void f() { int max = Math.max(1, 2); s.reduce(Math::max); } }", "yes 1"),
        ("ArrayList", "class A { Object o = new ArrayList<>(); }", "yes 1"),
    ]);
}

#[test]
#[rustfmt::skip]
fn names_in_javascript_and_rust() {
    check("a.js", &[
        ("sort", "const a = [];\nconsole.log(`${a.sort()}`)", "yes 2"),
        ("sort", "const sort = (a) => a; sort([]); const o = { sort: 1 }; o.sort", "no"),
        ("Math.sqrt", "const { sqrt: root } = Math", "yes 1"),
        ("fs", "require('node:fs').readFileSync(0)", "yes 1"),
        ("fs.readFileSync", "import * as f from 'fs';\nf.readFileSync(0)", "yes 2"),
    ]);
    check("a.rs", &[
        ("sort", "fn main() { let mut v = vec![1];\n v.sort(); }", "yes 2"),
        ("sum", "fn main() { println!(\"{}\", v.iter().sum::<u32>()); }", "yes 1"),
        ("max", "fn main() { let max = 1; println!(\"{}\", max); }", "no"),
        ("cmp::max", "use std::cmp::*;\nfn main() { let max = max(1, 2); }", "yes 2"),
        ("HashMap", "use std::{io, collections::HashMap as M};", "yes 1"),
        ("for", "struct S; impl Drop for S { fn drop(&mut self) {} }", "no"),
        ("unsafe", "fn main() { unsafe {} }", "yes 1"),
    ]);
}

#[test]
#[rustfmt::skip]
fn recursion_is_a_cycle_that_a_run_can_reach() {
    check("a.c", &[
        ("recursion", "int f(int n) {\n return f(n); } int main() { int f(int); f(1); }", "yes 2"),
        ("recursion", "void g(); void f() { g(); }\nvoid g() { f(); } int main() { f(); }", "yes 2"),
        ("recursion", "void f() { f(); } int main() { }", "no"),
        ("recursion", "void g() {} void f() { g(); g(); } int main() { f(); g(); }", "no"),
        ("recursion", "int f() { int f = 1; return f; } int main() { f(); }", "no"),
    ]);
    check("a.cpp", &[
        ("recursion", "void f(int a, int b) {} void f(int a) { f(a, 1); } int main() { f(1); }", "no"),
        ("recursion", "void f(int a) {} void f(char a) { f(1); } int main() { f('a'); }", "perhaps 1"),
        ("recursion", "struct N { N *l; int h() { return l->h(); } }; int main() { N n; n.h(); }", "yes 1"),
        ("recursion", "struct S { std::vector<int> v; int size() { return v.size(); } }; int main() { S s; s.size(); }", "no"),
        ("recursion", "struct N { N(const N &n) {} }; int main() { int **a = new int *[1]; }", "no"),
        ("recursion", "int N::h() { return left->h(); } int main() { N n; n.h(); }", "perhaps 1"),
        ("recursion", "struct S { map<int, S> m; int size() { return m.size(); } }; int main() { S s; s.size(); }", "no"),
        ("recursion", "int main() { std::function<void()> f = [&]() { f(); }; f(); }", "yes 1"),
        ("recursion", "int main() { auto f = [](auto g) -> void { g(g); }; f(f); }", "perhaps 1"),
    ]);
    check("a.py", &[
        ("recursion", "def f():\n  def g(): g()\n  g()\nf()", "yes 2"),
        ("recursion", "f = lambda n: f(n)\nprint(list(map(f, xs)))", "yes 1"),
        ("recursion", "def main(): main()", "no"),
        ("recursion", "def sort(xs): xs.sort()\nsort([])", "no"),
        ("recursion", "class A(B):\n  def __init__(self): super().__init__()\nA()", "no"),
        ("recursion", "class N:\n  def add(self):\n    self.l = N()\n    self.l.add()\nN().add()", "yes 4"),
    ]);
    check("A.java", &[
        ("recursion", "class A { static void f() { f(); } public static void main(String[] a) { f(); } }", "yes 1"),
        ("recursion", "class A { void f() { f(); } public static void main(String[] a) { new A(); } }", "no"),
        ("recursion", "class A { A next; A(A other) {} public static void main(String[] a) { new A(null); } }", "no"),
    ]);
    check("a.js", &[("recursion", "const f = (n) => f(n); f(1)", "yes 1")]);
    check("a.rs", &[
        ("recursion", "fn f() { println!(\"{:?}\", f()); } fn main() { f() }", "yes 1"),
        ("recursion", "struct S; impl S { fn new() { Vec::new(); } } fn main() { S::new() }", "no"),
    ]);
}

#[test]
fn beside_a_driver_the_roots_are_what_it_calls() {
    let text = "class A { void f() { g(); } void g() { g(); } void h() {} \
                public static void main(String[] a) { new A().f(); Arrays.sort(a); } }";
    for (called, rule, expected) in [
        ("f", "recursion", "yes 1"),
        ("h", "recursion", "no"),
        ("f", "sort", "no"),
    ] {
        let names = BTreeSet::from([called.to_owned()]);
        assert_eq!(
            finding("A.java", rule, text, Entrance::Names(&names)),
            expected
        );
    }
}

#[test]
fn a_broken_tree_decides_only_what_the_words_alone_do() {
    let text = "int main() {\n int a<:2:>;\n qsort(a); goto end; end: ; }";
    check(
        "a.c",
        &[
            ("qsort", text, "perhaps 3"),
            ("goto", text, "yes 3"),
            ("strlen", text, "no"),
            ("recursion", text, "perhaps 2"),
        ],
    );
}
