//! A right program is right wherever it was written, and a wrong one stays wrong.

use crate::support::{Desk, Ran, has};

/// Two numbers on two lines, and their sum.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.case("t/sample/1", "3\n4\n", "7\n")
        .case("t/hidden/2", "-10\n25\n", "15\n");
    desk
}

/// With `head` on line 2 and `body` on line 3.
fn c(head: &str, body: &str) -> String {
    format!("#include <stdio.h>\n{head}\nint main() {{ int a = 0, b = 0; {body} }}\n")
}

const READ: &str = r#"scanf("%d %d", &a, &b);"#;
const SUM: &str = r#"scanf("%d %d", &a, &b); printf("%d\n", a + b);"#;

fn java(body: &str) -> String {
    format!(
        "package hw; import java.util.*;\n\
         public class Sum {{ public static void main(String[] x) {{\n{body} }} }}\n"
    )
}

fn notes(ran: &Ran) -> Vec<String> {
    serde_json::from_value(ran.submission()["notes"].take()).unwrap_or_default()
}

/// Each row is a file's name, its text, and part of the one note that it must get.
#[track_caller]
fn assert_accepted_with_a_note(rows: &[(&str, String, &str)]) {
    let desk = desk();
    for (name, text, note) in rows {
        let ran = desk.test(name, text, "");
        let notes = notes(ran.is("AC").says(note));
        assert_eq!(notes.len(), 1, "{text}\n{notes:?}");
        assert_eq!(desk.read(name), *text);
    }
}

#[test]
fn headers_from_windows_are_allowed() {
    let colour = "SetConsoleTextAttribute(GetStdHandle(STD_OUTPUT_HANDLE), FOREGROUND_RED);";
    assert_accepted_with_a_note(&[
        ("a.c", c("#include <conio.h>", SUM), "a.c line 2: `conio.h`"),
        (
            "a.c",
            c(
                "#include <Windows.h>",
                &format!(r#"{colour} {SUM} system("pause");"#),
            ),
            "line 2: `Windows.h`",
        ),
        ("a.cpp", c(r#"#include "stdafx.h""#, SUM), "`stdafx.h`"),
        ("a.c", c("#include <String.H>", SUM), "as `String.H`"),
        ("a.c", c(r"#include <sys\types.h >", SUM), "line 2: only"),
        (
            "a.cpp",
            c("#include <iostream.h>", "cin >> a >> b; cout << a + b;"),
            "`iostream.h` is from before",
        ),
    ]);
}

#[test]
fn functions_and_types_from_windows_are_allowed() {
    let itoa = format!("{READ} char s[40]; puts(_itoa(a + b, s, 10));");
    let gets =
        r#"char s[9]; sscanf(gets(s), "%d", &a); sscanf(gets(s), "%d", &b); printf("%d", a + b);"#;
    let wide = r#"long long x = 0, y = 0; scanf("%I64d %I64d", &x, &y); printf("%I64d\n", x + y);"#;
    assert_accepted_with_a_note(&[
        (
            "a.c",
            c("", &SUM.replace("scanf", "scanf_s")),
            "line 3: `scanf_s`",
        ),
        ("a.c", c("", &itoa), "`_itoa`"),
        ("a.cpp", c("", &itoa), "`_itoa`"),
        (
            "a.cpp",
            c("#include <stdlib.h>", &format!("random(9); {SUM}")),
            "`random`",
        ),
        ("a.cpp", c("", gets), "`gets`"),
        ("a.cpp", c("unsigned __int64 x;", SUM), "line 2: `__int64`"),
        ("a.c", c("", wide), "`%I64d`"),
        ("a.c", c("", &format!("getch(); {SUM}")), "`getch` waits"),
        ("a.c", c("bool is;", SUM), "`bool`"),
        (
            "a.cpp",
            c("", &format!(r#"{SUM} system("pause");"#)),
            "`system` needs",
        ),
    ]);
}

#[test]
fn the_secure_functions_read_and_refuse_as_microsofts_do() {
    let desk = Desk::with_case(
        "abc x 12,key=v\ntoolong 5\n",
        "5 abc x 12 key v\n0 []\n2 7 y\n-1\nabc-7 1010 ffffffff\n",
    );
    let body = r#"
        char word[4], letter, key[9], value[9], text[40], bits[9];
        a = scanf_s("%s %c%d,%[^=]=%s", word, 4, &letter, 1, &b, key, sizeof key, value, 9);
        printf_s("%d %s %c %d %s %s\n", a, word, letter, b, key, value);
        a = scanf_s("%s%d", word, 4, &b);
        printf("%d [%s]\n", a, word);
        a = sscanf_s("% 1 7y", "%% %*d %d%c", &b, &letter);
        printf("%d %d %c\n", a, b, letter);
        printf("%d\n", scanf_s("%*d%d", &a));
        strcpy_s(text, SIZE "abc");
        sprintf_s(word, SIZE4 "%d", -7);
        strcat_s(text, SIZE word);
        _itoa_s(10, bits, SIZE9 2);
        printf("%s %s ", text, bits);
        puts(itoa(-1, text, 16));"#;
    let sized = body.replace("SIZE4", "4,").replace("SIZE9", "9,");
    let sized = c("", &sized.replace("SIZE", "sizeof text,"));
    desk.test("a.c", &sized, "").is("AC");
    desk.test("a.cpp", &sized, "").is("AC");
    let bare = body.replace("SIZE4", "").replace("SIZE9", "");
    desk.test("a.cpp", c("", &bare.replace("SIZE", "")), "")
        .is("AC");
    desk.test("a.c", sized.replace("word, 4, \"", "word, 2, \""), "")
        .is("RE")
        .says("Buffer is too small");
}

#[test]
fn other_forms_of_main_are_allowed() {
    let early = format!("{SUM} if (a > 0) return; fflush(stdout); a = puts(\"\");");
    let void = c("", &early).replace("int main", "void main");
    let unicode = c("", SUM).replace("main()", "_tmain(int argc, char **argv)");
    assert_accepted_with_a_note(&[
        ("a.c", void.clone(), "line 3: `main` must return"),
        ("a.cpp", void, "line 3: `main` must return"),
        ("a.cpp", unicode, "`_tmain`"),
    ]);
}

#[test]
fn what_other_compilers_take_is_allowed() {
    let std = "#include <string>\nusing namespace std;";
    let data = format!("{READ} data[0] = a + b; printf(\"%d\", data[string().size()]);");
    let show = r#"int show(int n) { printf("%d\n", n); }"#;
    let add = "void add(int &to, int n) { to += n; }";
    let added = format!(r#"{READ} add(a, b); printf("%d", a);"#);
    assert_accepted_with_a_note(&[
        (
            "a.cpp",
            c(&format!("{std} int data[2];"), &data),
            "its own `data`",
        ),
        (
            "a.c",
            c("#include <math.h>\nint y1;", SUM),
            "line 3: the standard",
        ),
        ("a.c", c(std, SUM), "line 2: this is C++"),
        ("a.c", c(add, &added), "line 2: this is C++"),
        (
            "a.cpp",
            c(show, &format!("{READ} show(a + b);")),
            "line 2: a function can end",
        ),
        (
            "a.cpp",
            c("struct S { void S::f() {} };", SUM),
            "only some compilers allow",
        ),
        (
            "a.c",
            c("int\u{a0}x;\u{3000}", SUM),
            "line 2: the line has a space",
        ),
    ]);
}

#[test]
fn input_is_read_as_at_a_console() {
    let line = r#"char s[20]; scanf("%d", &a); FLUSH; sscanf(fgets(s, 20, stdin), "%d", &b); printf("%d", a + b);"#;
    let twice = SUM.replace(READ, r#"scanf("%d", &a); rewind(stdin); scanf("%d", &b);"#);
    let long = r#"long x = 0, y = 0; scanf("%d %d", &x, &y); printf("%ld", x + y);"#;
    assert_accepted_with_a_note(&[
        (
            "a.c",
            c("", &line.replace("FLUSH", "fflush(stdin); fflush(stdin)")),
            "`fflush(stdin)`",
        ),
        (
            "a.c",
            c("", &line.replace("FLUSH", "rewind(stdin)")),
            "`rewind(stdin)`",
        ),
        ("a.c", c("", &twice), "`rewind(stdin)`"),
        ("a.c", c("", long), "line 3: `long` and `int`"),
        (
            "a.c",
            c("", &format!(r#"freopen("in.txt", "r", stdin); {SUM}"#)),
            "in.txt",
        ),
    ]);
    Desk::with_case("3 4\n", "7\n")
        .test("a.c", c("", &twice), "")
        .is("AC");
}

#[test]
fn only_a_last_read_whose_value_is_unused_is_a_pause() {
    if !has("python3") {
        return;
    }
    let sum = "print(int(input()) + int(input()))\n";
    let with = |rest: &str| format!("{sum}{rest}\n");
    assert_accepted_with_a_note(&[
        (
            "a.py",
            with("input('Press Enter')"),
            "line 2: this read finds no",
        ),
        (
            "a.py",
            with("a = 1; a = input()"),
            "line 2: this read finds no",
        ),
        ("a.py", with("key = input()"), "line 2: this read finds no"),
        (
            "a.py",
            with("import os, msvcrt\nmsvcrt.getch()"),
            "`msvcrt`",
        ),
        (
            "a.py",
            format!("if 1:\n\u{a0}\u{a0}{sum}"),
            "line 2: the line has a space",
        ),
    ]);
    let desk = desk();
    for rest in [
        "print(input())",
        "key = input()\nif key: pass",
        "input()\ninput()",
        "while True: input()",
        "input()\nraise SystemExit(3)",
    ] {
        desk.test("a.py", with(rest), "").is("RE");
    }
    let nested = "d = {'a': input(), 'b': input()}\nprint(f\"{int(d[\"a\"]) + int(d[\"b\"])}\")";
    desk.test("a.py", nested, "").is("AC");
    desk.test("a.py", "print(int(input()) - int(input()))\ninput()", "")
        .is("WA");
}

#[test]
fn java_reads_as_at_a_console_and_may_be_newer_than_the_jdk() {
    if !has("javac") {
        return;
    }
    let read = "new Scanner(System.in).nextInt()";
    let two = java(&format!("System.out.println({read} + {read});"));
    let sum =
        "Scanner in = new Scanner(System.in); System.out.println(in.nextInt() + in.nextInt());";
    assert_accepted_with_a_note(&[
        ("Sum.java", two, "line 3: each new reader"),
        (
            "Sum.java",
            java(&format!("{sum} in.next();")),
            "line 3: this read finds no",
        ),
    ]);
    let desk = desk();
    desk.test(
        "Sum.java",
        java(&format!("{sum} int c = in.nextInt(); c++;")),
        "",
    )
    .is("RE");
    let library = "List<Integer> all = new ArrayList<>(); Scanner in = new Scanner(System.in);\n\
                   all.addLast(in.nextInt()); all.addFirst(in.nextInt());\n\
                   System.out.println(new javafx.util.Pair<>(all.removeLast() + all.getFirst(), 0).getKey());";
    desk.test("Sum.java", java(library), "").is("AC");
    let imports = |package| java(sum).replace("hw;", &format!("hw; import {package}.NotNull;"));
    let annotated = imports("org.jetbrains.annotations").replace("(String", "(@NotNull String");
    desk.test("Sum.java", annotated, "").is("AC");
    desk.test(
        "Sum.java",
        imports("org.x").replace("(String", "(@NotNull String"),
        "",
    )
    .is("CE")
    .says("cannot run here: Sum.java line 1: `org.x` belongs to a library");
    let compact = "int read() { return Integer.parseInt(IO.readln()); }\n\
                   void main() { IO.println(List.of(read() + read()).get(0)); } // the end";
    desk.test("hw 1.java", compact, "").is("AC");
    let short = format!("import java.util.*; class A {{ void main() {{ {sum} }} }}");
    assert_eq!(notes(desk.test("A.java", &short, "").is("AC")), [""; 0]);
    desk.test("A.java", short.replace("in.nextInt());", "1 / 0);"), "")
        .is("RE")
        .says("Exception in thread \"main\" java.lang.ArithmeticException");
}

#[test]
fn a_wrong_program_stays_wrong() {
    let desk = desk();
    let conio = "#include <conio.h>";
    let void = |body: &str| c("#include <stdlib.h>", body).replace("int main", "void main");
    desk.test("a.c", c(conio, &SUM.replace('+', "-")), "")
        .is("WA");
    desk.test("a.c", c(conio, &format!("{SUM} return 3;")), "")
        .is("RE");
    desk.test("a.c", void(&format!("{SUM} exit(3);")), "")
        .is("RE");
    desk.test("a.c", void(&format!("{SUM} *(volatile int *)0 = 1;")), "")
        .is("RE");
    desk.test("a.c", void(&SUM.replace('+', "*")), "")
        .is("WA")
        .says("must return `int`");
    // The error that is shown is the one that its author would see at home.
    desk.test("a.c", c(conio, "scanf_s(\"%d\", &a); a = c;"), "")
        .is("CE")
        .says("scanf_s(\"%d\", &a); a = c;")
        .never_says("No such file")
        .never_says("_judge_");
}

#[test]
fn standard_code_gets_no_note_and_a_students_own_function_wins() {
    let desk = desk();
    let flushed = c("", &format!("fflush(stdin); {SUM}"));
    assert_eq!(notes(desk.test("a.c", &flushed, "").is("AC")), [""; 0]);
    let wrong = flushed.replace('+', "-");
    assert_eq!(notes(desk.test("a.c", wrong, "").is("WA")), [""; 0]);
    let broken = c("#include <string.h>", "a = strlen(\"\") b = 1;");
    assert_eq!(notes(desk.test("a.cpp", broken, "").is("CE")), [""; 0]);

    let own = "int itoa(int a, int b) { return a + b; }";
    let body = r#"char s[] = "%d"; scanf_s("%d %d", &a, &b); printf(strlwr(s), itoa(a, b));"#;
    for name in ["a.c", "a.cpp"] {
        desk.test(name, c(own, body), "")
            .is("AC")
            .never_says("`itoa`");
    }
}

#[test]
fn a_visual_studio_project_keeps_its_own_precompiled_header() {
    let desk = desk();
    let main = c("#include \"stdafx.h\"", &SUM.replace('+', "PLUS"));
    let files = [
        (
            "HW.cpp",
            &*main.replace("main()", "_tmain(int n, _TCHAR *v[])"),
        ),
        ("stdafx.cpp", "#include \"stdafx.h\""),
        (
            "stdafx.h",
            "#include \"targetver.h\"\n#include <tchar.h>\n#define PLUS +",
        ),
        ("targetver.h", "#include <SDKDDKVer.h>"),
    ];
    desk.write_all("HW", &files)
        .judge("test HW --cases t --json -")
        .is("AC")
        .says("targetver.h line 1: `SDKDDKVer.h`");
}

#[test]
fn dialects_can_be_turned_off_and_never_apply_to_a_reference() {
    let desk = Desk::workspace("");
    let echo = "#include <conio.h>\n#include <stdio.h>\nint main() { puts(\"1\"); }";
    desk.write("class/ada.c", echo);
    let grade = || desk.judge("grade class -p echo --out o --json -").class();
    assert_eq!(grade(), ["ada AC 100"]);
    desk.write("runner.toml", "dialects = false");
    assert_eq!(grade(), ["ada CE 0"]);
    desk.judge("test class/ada.c -p echo --json -").is("CE");
    desk.write("problems/echo/problem.toml", "dialects = true");
    assert_eq!(grade(), ["ada AC 100"]);
    desk.write("problems/echo/reference.c", echo);
    desk.judge("run --json -").is("CE");
}

#[test]
fn a_class_is_told_what_was_allowed_and_what_probably_worked_at_home() {
    let desk = desk();
    let path = format!(r#"if (!fopen("D:\\hw\\in.txt", "r")) return 0; {SUM}"#);
    let files = [
        ("ada.c", c("", &format!("{SUM} return;"))),
        ("bo.c", c("#include <graphics.h>", SUM)),
        ("cy.c", c("int x；", SUM)),
        ("di.c", c("", &path)),
        (
            "ed.c",
            c("", &SUM.replace("scanf", "rewind(stdin); scanf"))
                .replace("&b);", "&b); rewind(stdin); b += getchar() == '3';"),
        ),
        ("flo.c", c("int x", SUM)),
    ];
    desk.write_all("class", &files);
    let line = "grade class --cases t --out o --json -";
    let first = desk.judge(line);
    first
        .exits(1)
        .says("probably worked at home: bo.c line 2: `graphics.h`")
        .says("probably worked at home: cy.c line 2: `；`")
        .says("probably worked at home: di.c line 3: `D:");
    assert_eq!(first.text.matches("probably worked at home").count(), 3);
    let expected = [
        "ada AC 100",
        "bo CE 0",
        "cy CE 0",
        "di WA 0",
        "ed AC 100",
        "flo CE 0",
    ];
    assert_eq!(first.class(), expected);
    for told in [desk.read("o/feedback/ed.txt"), desk.read("o/grades.csv")] {
        assert!(told.contains("ed.c line 3: `rewind(stdin)`"), "{told}");
    }

    // A regrade finds the second tries stored too.
    std::fs::remove_dir_all(desk.cache()).unwrap();
    assert_eq!(desk.judge(line).exits(1).class(), expected);
    assert!(desk.builds().len() <= 2, "only the self-tests of C and C++");
}

#[test]
fn other_forms_of_the_same_dialects_are_allowed() {
    let long = r#"long x = 0; long unsigned int y = 0; scanf_s("%d %d", &x, &y); printf("%d", x < 0 ? 15 : 7);"#;
    let line = r#"char s[20]; scanf("%d", &a); setbuf(stdin, NULL); b = atoi(gets(s)); printf("%d", a + b);"#;
    let stack = "#include <vector>\nusing namespace std; int size;\n\
                 struct Stack { vector<int> all; int size() { return all.size(); } };";
    let enter = r"while (getchar() != '\n');";
    let loops = "for (int i = 0; i < 1; i++) {} for (i = 0; i < 1; i++) {}";
    let desk = desk();
    for (name, head, body) in [
        ("a.c", "", long.into()),
        ("a.cpp", "#include <stdlib.h>", line.into()),
        (
            "a.c",
            "const int N = 2; int v[N]; int f(int n = N);",
            SUM.into(),
        ),
        ("a.c", "struct Node { Node *next; };", SUM.into()),
        ("a.cpp", stack, format!("size = Stack().size(); {SUM}")),
        ("a.c", "", format!("{SUM} {enter} {enter}")),
        (
            "a.c",
            "#include <conio.h>",
            format!("gotoxy(1, 1); {SUM} while (getch() != 27);"),
        ),
        ("a.cpp", "__int16 x;", format!("{loops} {SUM}")),
        (
            "a.c",
            "#define IN \"in\"",
            format!(r#"freopen(IN, "r", stdin); {SUM}"#),
        ),
        (
            "a.c",
            "FILE *f;",
            format!(r#"freopen_s(&f, "in", "r", stdin); {SUM}"#),
        ),
    ] {
        desk.test(name, c(head, &body), "--time-limit 0.3s")
            .is("AC")
            .says("not standard, but allowed");
    }
}

#[test]
fn an_ordinary_mistake_is_not_put_down_to_a_dialect() {
    let desk = desk();
    let own =
        "namespace own { char *itoa(long long, char *s, int) { return s; } } using namespace own;";
    let lambda = "auto itoa = [](int, char *s, int) { return s; };";
    let print = format!(r#"{READ} char s[9] = "0"; puts(itoa(a + b, s, 10)); getch();"#);
    for (name, head, body, verdict) in [
        ("a.c", "", r#"scanf_s("%d" &a);"#.into(), "CE"),
        ("a.c", "#include <windows.h>", "GetSum();".into(), "CE"),
        ("a.c", "/* File */", r#"printf("a:\n");"#.into(), "WA"),
        (
            "a.c",
            "char s[9], t[9];",
            r#"scanf_s("%s%s", s, t);"#.into(),
            "RE",
        ),
        ("a.cpp", own, print.clone(), "WA"),
        ("a.cpp", "", format!("{lambda} {print}"), "WA"),
    ] {
        desk.test(name, c(head, &body), "")
            .is(verdict)
            .never_says("cannot run here");
    }
    desk.test("a.c", c("int x,y；\n\nint z;", SUM), "")
        .is("CE")
        .says("cannot run here: a.c line 2: `；`");
}

#[test]
fn a_teachers_strict_command_is_not_got_round() {
    let desk = desk();
    let command = "['gcc', '-Wall', '-Werror', '-o', 'program', '{sources}']";
    desk.write("runner.toml", format!("[languages.c]\ncompile = {command}"));
    for body in [format!("int unused; {SUM}"), format!("{SUM} exit(0);")] {
        desk.test("a.c", c("", &body), "").is("CE");
    }
    desk.test("a.c", c("#include <conio.h>", SUM), "").is("AC");
}
