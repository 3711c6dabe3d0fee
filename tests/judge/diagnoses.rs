//! A failure is told with its cause and its line, and only when that is true.

use crate::support::*;

/// `kind:line` for each diagnosis, with spaces between.
fn told(ran: &Ran) -> String {
    let submission = ran.submission();
    let all = submission["diagnoses"].as_array().unwrap().iter();
    let words = all.map(|it| format!("{}:{}", it["kind"].as_str().unwrap(), it["line"]));
    Vec::from_iter(words).join(" ")
}

/// Each failing program must get just what stands beside it. All the misses are shown together.
#[track_caller]
fn check(desk: &Desk, name: &str, around: fn(&str) -> String, table: &[(&str, &str)]) {
    let mut misses = Vec::new();
    for (expected, code) in table {
        let ran = desk.test(name, around(code), "");
        if told(&ran) != *expected || ran.code != Some(1) {
            misses.push(format!(
                "{code}\nwanted {expected:?}, got {:?}\n{}",
                told(&ran),
                ran.text
            ));
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n\n"));
}

/// In each of these, the code starts on line 3.
fn in_c(body: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{ int a, b; scanf(\"%d %d\", &a, &b);\n{body}\nreturn 0; }}\n"
    )
}

fn in_cpp(body: &str) -> String {
    let start = "using namespace std; int main() { int a, b; cin >> a >> b;";
    format!("#include <iostream>\n{start}\n{body}\n}}\n")
}

fn in_java(body: &str) -> String {
    let start = "java.util.Scanner in = new java.util.Scanner(System.in); int a = in.nextInt(), b = in.nextInt();";
    format!(
        "public class Main {{ public static void main(String[] words) {{\n{start}\n{body}\n}} }}\n"
    )
}

fn in_python(body: &str) -> String {
    format!("import sys\na, b = map(int, input().split())\n{body}\n")
}

fn whole(code: &str) -> String {
    code.into()
}

fn desk_with(cases: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    for (number, (input, answer)) in cases.iter().enumerate() {
        desk.case(&format!("t/sample/{number}"), input, answer);
    }
    desk
}

fn sums() -> Desk {
    desk_with(&[("3 4\n", "7\n")])
}

#[test]
fn a_compile_error_in_c_is_told_at_the_line_to_change() {
    let table = [
        (
            "missing-semicolon:3",
            "int c = a\n\n// so\nprintf(\"%d\", c);",
        ),
        ("missing-semicolon:3", "a += b\nprintf(\"%d\", a);"),
        ("full-width-punctuation:3", "a += b；\nprintf(\"%d\", a);"),
        ("unknown-name:4", "int sum = a + b;\nprintf(\"%d\", Sum);"),
        ("unknown-function:3", "print(\"%d\", a);"),
        ("unpaired-bracket:3", "if ((a > b)\na = b;"),
        ("unclosed-quote:3", "printf(\"%d, a);"),
        ("unclosed-brace:null", "if (a) {\nb++;"),
        ("empty-body:3", "if (a > b);\n{ a++; }\nelse b++;"),
        (
            "else-with-condition:4",
            "if (a > b) a++;\nelse (a < b) { b++; }",
        ),
        ("not-assignable:3", "if (a % 2 = 0) b++;"),
        ("unknown-name:3", "a = 總和;"),
        ("misspelt-keyword:3", "If (a > b)\na = b;"),
        ("misspelt-keyword:3", "#inclde <math.h>"),
        ("no-such-operator:3", "if (a => b) a++;"),
        ("number-before-name:3", "a = 2b;"),
        ("bare-condition:3", "if (a > 0) && (b > 0) a++;"),
        ("comma-in-for:3", "for (a = 0, a < b, a++) b--;"),
        ("semicolon-in-define:3", "#define N 9;\nint v[N];"),
        ("missing-comma:3", "scanf(\"%d\" &a);"),
        ("missing-comma:3", "printf(\"%d\" a);"),
        ("empty-body:4", "}\nint f(void);\n{"),
        ("missing-semicolon:3", "printf(\"a => %d\", a)\na++;"),
    ];
    check(&sums(), "a.c", in_c, &table);
    let table = [
        ("missing-semicolon:3", "cout << a\ncout << b;"),
        ("unknown-name:3", "cout << c;"),
        ("stream-direction:3", "cout >> a;"),
    ];
    check(&sums(), "a.cpp", in_cpp, &table);
    let table = [
        ("not-imported:1", "int main() { cout << 7; }"),
        ("misspelt-keyword:1", "include <stdio.h>\nint main() {}"),
    ];
    check(&sums(), "a.cpp", whole, &table);
}

#[test]
fn a_compile_error_in_python_or_java_is_told_too() {
    let table = [
        ("missing-colon:3", "if a > b\n    print(a)"),
        ("unpaired-bracket:3", "c = (a + b\nprint(c)"),
        ("indentation:4", "if a:\nprint(a)"),
        ("print-without-brackets:3", "print a"),
        ("assignment-in-condition:3", "if a = b:\n    print(a)"),
        ("full-width-punctuation:3", "print（a）"),
        ("no-such-operator:3", "if a && b:\n    print(a)"),
        ("else-with-condition:4", "if a: b = 0\nelse if b: a = 0"),
    ];
    check(&sums(), "a.py", in_python, &table);
    let table = [
        ("missing-semicolon:3", "int c = a\nSystem.out.println(c);"),
        ("unknown-name:3", "system.out.println(a);"),
        ("uninitialised:4", "int c;\nc += a;"),
        ("wrong-type:3", "int c = 0.5 * a;"),
        ("assignment-in-condition:3", "if (a = b) a++;"),
        ("not-imported:3", "Scanner more;"),
    ];
    if has("javac") {
        check(&sums(), "Main.java", in_java, &table);
    }
}

#[test]
fn a_crash_in_c_is_found_by_the_sanitizers() {
    let table = [
        ("division-by-zero:4", "b -= 4;\nprintf(\"%d\", a / b);"),
        (
            "index-out-of-range:4",
            "static int v[4];\nv[a * 100000000] = b;\nprintf(\"%d\", v[a]);",
        ),
        ("null-value:4", "int *volatile p = 0;\n*p = a;"),
        (
            "bad-address:4",
            "char *p = (char *)(long)(a + 90);\nputchar(*p);",
        ),
        (
            "scanf-without-address:4",
            "int c = 0;\nscanf(\"%*c\"); sscanf(\"1\", \"%d\", c);",
        ),
        ("exit-code:4", "printf(\"7\");\nreturn 1;"),
    ];
    check(&sums(), "a.c", in_c, &table);
    let endless = "int f(volatile int n) {\nn++;\nreturn f(n) * f(n + 1) + n;\n}\nint main(void) { return f(1); }";
    check(&sums(), "a.c", whole, &[("stack-overflow:3", endless)]);
    let table = [(
        "index-out-of-range:4",
        "string s = \"ab\";\ncout << s.at(a);",
    )];
    check(&sums(), "a.cpp", in_cpp, &table);
}

#[test]
fn a_crash_elsewhere_is_read_from_its_trace() {
    let table = [
        (
            "index-out-of-range:4",
            "def at(i):\n    return [1][i]\nprint(at(a))",
        ),
        ("input-ended:3", "print(input())"),
        ("unknown-name:3", "print(總和)"),
        ("wrong-type:3", "print('sum ' + a)"),
        ("exit-code:4", "print(7)\nsys.exit(3)"),
    ];
    check(&sums(), "a.py", in_python, &table);
    if has("javac") {
        let table = [("index-out-of-range:4", "int[] v = new int[a];\nv[a] = b;")];
        check(&sums(), "Main.java", in_java, &table);
    }
    if has("node") {
        check(
            &sums(),
            "a.js",
            whole,
            &[("null-value:2", "let v;\nconsole.log(v.length);")],
        );
    }
}

#[test]
fn a_slip_in_c_is_told_where_it_explains_the_answer() {
    let table = [
        (
            "uninitialised:4",
            "int c;\nif (a > b) c = a + b; printf(\"%d\", c);",
        ),
        (
            "uninitialised:4",
            "int v[9]; v[a] = 1;\nprintf(\"%d\", v[b] ? 0 : 1);",
        ),
        (
            "input-ended:3",
            "int c; scanf(\"%d\", &c);\nprintf(\"%d\", c);",
        ),
        (
            "bare-alternative:3",
            "if (a == 1 || 2) b = 0;\nprintf(\"%d\", a + b);",
        ),
        ("caret-as-power:3", "printf(\"%d\", b^2 - a^2);"),
        (
            "missing-braces:3",
            "if (a > b)\n  a = 0;\n  b = 0;\nprintf(\"%d\", a + b);",
        ),
        (
            "missing-break:4",
            "switch (a) {\ncase 3: a += b;\ndefault: a++; }\nprintf(\"%d\", a);",
        ),
        ("format-mismatch:3", "printf(\"%d\", a + b + 0.0);"),
        (
            "empty-body:3",
            "if (a > b);\na = 0;\nprintf(\"%d\", a + b);",
        ),
        (
            "assignment-in-condition:3",
            "if (a = 1) b = 0;\nprintf(\"%d\", a + b);",
        ),
        (
            "chained-comparison:3",
            "if (5 < a < 9) b = 0;\nprintf(\"%d\", a + b);",
        ),
        (
            "integer-division:3",
            "double half = 1 / 2;\nprintf(\"%.0f\", (a + b) * 2 * half);",
        ),
        (
            "integer-overflow:3",
            "long long c = a * 1000000000;\nprintf(\"%lld\", c / 1000000000 + b);",
        ),
    ];
    check(&sums(), "a.c", in_c, &table);
    let table = [("uninitialised:4", "int c; if (a > b) c = 9;\ncout << c;")];
    check(&sums(), "a.cpp", in_cpp, &table);
    let table = [(
        "character-is-blank:3",
        "char c; scanf(\"%c\", &c);\nprintf(\"%d\", c == '+' ? a + b : 0);",
    )];
    check(&desk_with(&[("3 4\n+\n", "7\n")]), "a.c", in_c, &table);
    let unended = "#include <stdio.h>\n#define APART __attribute__((noinline)) void\n\
        APART soil(void) { volatile char s[999]; for (int i = 0; i < 999; i++) s[i] = 'x'; }\n\
        APART show(void) { char s[64]; s[0] = '7';\nputs(s); }\nint main(void) { soil(); show(); }";
    check(&sums(), "a.c", whole, &[("unterminated-string:5", unended)]);
    let no_return = "#include <stdio.h>\nint f(int a) {\nif (a) return 9;\n}\nint main(void) { printf(\"%d\", f(0)); }";
    check(&sums(), "a.c", whole, &[("missing-return:4", no_return)]);
}

#[test]
fn a_warning_that_does_not_explain_the_failure_is_not_told() {
    let harmless = [
        "int c; while (c != 5) c = 5;",
        "if (a > 99) printf(\"%d\", 0.5);",
        "if (a > 99) scanf(\"%d\", a);",
        "if (a > 0);\nb += 0;",
        "for (int i = 0; i < a; i++);",
        "volatile char v[4] = {0}; v[b];",
        "int *p = (int *)malloc(4); *p = a;",
        "double half = a / 2; (void)half;",
        "int v[9]; if (a > 99) a = v[0];",
    ];
    let programs = harmless.map(|it| format!("{it}\nprintf(\"%d\", a * b);"));
    let table = Vec::from_iter(programs.iter().map(|it| ("", it.as_str())));
    check(&sums(), "a.c", in_c, &table);
    let right = in_c("int c; while (c != 5) c = 5;\nif (a > 0);\nprintf(\"%d\", a + b);");
    assert_eq!(told(sums().test("a.c", right, "").is("AC")), "");
}

#[test]
fn a_slip_in_python_or_java_is_told_too() {
    let table = [
        (
            "prints-instead-of-returning:4",
            "def add():\n    print(a + b)\nprint(add())",
        ),
        (
            "missing-return:3",
            "def add():\n    if a > b:\n        return a + b\nprint(add())",
        ),
        (
            "returns-none:4",
            "def add():\n    return\ndef f():\n    return add()\nprint(f())",
        ),
        (
            "result-is-none:4",
            "v = [a]\nv = v.append(b)\nprint(sum(v))",
        ),
        ("not-called:4", "v = [7, 1]\nv.sort\nprint(v[1])"),
        ("caret-as-power:3", "print(b^2 - a^2)"),
        ("no-effect:3", "a + b\nprint(a)"),
        (
            "loop-runs-once:6",
            "def add(s):\n    for x in a, b:\n        s += x\n        return s\nprint(add(0))",
        ),
        (
            "changed-while-looping:6",
            "v = [9, 9, 7]\nfor x in v:\n    if x > 7:\n        v.remove(x)\nprint(v[0])",
        ),
        ("", "def show():\n    print(a * b)\nshow()"),
    ];
    check(&sums(), "a.py", in_python, &table);
    check(
        &sums(),
        "a.py",
        whole,
        &[("input-is-text:1", "a, b = input().split()\nprint(a + b)")],
    );
    if has("javac") {
        let table = [(
            "string-comparison:3",
            "if ((\"\" + a) == \"3\") a += b;\nSystem.out.println(a);",
        )];
        check(&sums(), "Main.java", in_java, &table);
    }
}

#[test]
fn a_timeout_names_the_loop_that_does_not_end() {
    let desk = sums().alone();
    desk.write("runner.toml", "time_limit = '600ms'");
    let nested =
        "for (int i = 0; i < 2; i++)\nwhile (a > 0)\nfor (volatile int j = 0; j < b; j++) b |= 4;";
    check(&desk, "a.c", in_c, &[("endless-loop:4", nested)]);
    let nested = "for i in range(2):\n    while a > 0:\n        for j in range(b): b |= 4";
    let slow = "def f(n):\n    return n and f(n - 1) + f(n - 1)\nfor i in range(60):\n    f(i)";
    check(
        &desk,
        "a.py",
        in_python,
        &[("endless-loop:4", nested), ("", slow)],
    );
    if has("javac") {
        // The JVM's start is part of the time.
        desk.write("runner.toml", "time_limit = '2s'");
        let labelled = "outer: while (a > 0) { for (;;) continue outer; }";
        check(&desk, "Main.java", in_java, &[("endless-loop:3", labelled)]);
    }
}

#[test]
fn a_near_miss_names_the_statement_that_printed_it() {
    let desk = desk_with(&[
        ("3 4\n", "The mean is 3.50.\n3 4\n"),
        ("1 1\n", "The mean is 1.00.\n1 1\n"),
    ]);
    let changes = [
        ("extra-text:3", "/**/", "printf(\"Enter 2 numbers: \");"),
        ("extra-text:3", "/**/", "printf(\"debug a=%d\\n\", a);"),
        ("extra-text:3", "/**/", "printf(\"%d\\n\", a);"),
        ("letter-case:4", "The", "the"),
        ("wording:4", "mean", "average"),
        ("wording:4", "The mean", "mean"),
        ("punctuation:4", "f.", "f"),
        ("decimals:4", "%.2f", "%f"),
        ("spacing:5", "%d ", "%d"),
        ("punctuation:5", "%d ", "%d,"),
        ("", "a + b", "a * b"),
    ];
    let right = "/**/\nprintf(\"The mean is %.2f.\\n\", (a + b) / 2.0);\nprintf(\"%d \", a);\nprintf(\"%d\", b);";
    let programs = changes.map(|(expected, from, to)| (expected, right.replace(from, to)));
    let table = Vec::from_iter(
        programs
            .iter()
            .map(|(expected, code)| (*expected, code.as_str())),
    );
    check(&desk, "a.c", in_c, &table);
    let table = [(
        "extra-text:2",
        "s = 0\ns = input('請輸入兩個數：')\nprint(7)",
    )];
    check(&sums(), "a.py", whole, &table);
    check(
        &sums(),
        "a.cpp",
        in_cpp,
        &[("extra-text:4", "a += b;\ncout << \"Sum = \" << a << endl;")],
    );
    if has("javac") {
        check(
            &sums(),
            "Main.java",
            in_java,
            &[("decimals:3", "System.out.println(a + b + 0.0);")],
        );
    }
}

#[test]
fn the_wrong_branch_is_no_fault_of_wording() {
    let desk = desk_with(&[("1 2\n", "It is less.\n"), ("2 2\n", "It is not less.\n")]);
    let table = [
        ("", "puts(a <= b ? \"It is less.\" : \"It is not less.\");"),
        (
            "",
            "if (a <= b) puts(\"It is less.\");\nif (a >= b) puts(\"It is not less.\");",
        ),
        ("", "puts(\"It is not less.\");"),
        (
            "no-branch-prints:3",
            "if (a < b) puts(\"It is less.\");\nelse if (a > b) puts(\"It is not less.\");",
        ),
    ];
    check(&desk, "a.c", in_c, &table);
    let desk = desk_with(&[("40 5\n", "It is -\n"), ("60 5\n", "It is A\n")]);
    check(
        &desk,
        "a.c",
        in_c,
        &[("", "printf(\"It is %c\", a < 50 ? 32 : a + b);")],
    );
}

#[test]
fn the_students_line_is_found_under_a_driver_or_a_unit_test() {
    let desk = Desk::new();
    desk.write("runner.toml", "");
    desk.judge("new sum --kind function").exits(0);
    desk.judge("new median --kind unittest").exits(0);
    let sum = "long long sum(const int *v, int n) {\nlong long s = 0;\nreturn s + v[n * 99999999 + 99999999];\n}\n";
    desk.write("sum.c", sum);
    let ran = desk.judge("test -p sum sum.c --json -");
    assert!(told(&ran).ends_with(":3"), "{}", ran.stdout);
    for (expected, body) in [
        ("index-out-of-range:2", "return v[99]"),
        ("prints-instead-of-returning:2", "print(v)"),
        ("wrong-result-type:2", "return [1]"),
    ] {
        desk.write("a.py", format!("def median(v):\n    {body}\n"));
        assert_eq!(told(&desk.judge("test -p median a.py --json -")), expected);
    }
}

#[test]
fn a_program_cannot_pass_a_hidden_case_on_through_a_diagnosis() {
    let python = |stderr: &str| {
        format!(
            "import os\nword, n = input().split() # apple pear\nos.write(2, f'''{stderr}'''.encode())\nos._exit(1)\n"
        )
    };
    let c = "#include <stdio.h>\nint main(void) { int n; scanf(\"%*s %d\", &n);\n#line 2\nreturn 1000 / (n - 4321); }\n";
    let forged = "#include <stdio.h>\nint main(void) { char w[9]; int n; scanf(\"%s %d\", w, &n);\n\
        fprintf(stderr, \"%s.c:1:1: runtime error: division by zero\\nmain.c:%d:1: runtime error: division by zero\\n\
        ERROR: AddressSanitizer: SEGV %s\\n@ main.c:%d\\njudge: probe %d\\n\", w, n, w, n, n); }\n";
    let table = [
        (
            "a.py",
            python("  File \"main.py\", line {n}\nIndexError: {word}\n"),
            "",
        ),
        (
            "a.py",
            python("  File \"{word}\", line 1\nIndexError\n"),
            "",
        ),
        (
            "a.py",
            python("  File \"main.py\", line 2\n{word}Error: {n}\n"),
            "exception:2",
        ),
        (
            "a.py",
            python("  File \"main.py\", line 2\nNameError: name '{word}' is\n"),
            "unknown-name:2",
        ),
        ("a.c", c.into(), ""),
        ("a.c", forged.into(), ""),
    ];
    let desk = Desk::new();
    desk.case("t/secret/1", "pear 4321\n", "yes\n");
    for (name, source, expected) in table {
        let ran = desk.test(name, &source, "");
        let diagnoses = ran.submission()["diagnoses"].to_string();
        assert!(
            !diagnoses.contains("pear") && !diagnoses.contains("4321"),
            "{diagnoses}"
        );
        assert_eq!(told(&ran), expected, "{source}");
    }
}
