//! `memory_check`.

use crate::support::{Desk, Ran, c, example};

/// `body` is on line 9.
fn in_c(desk: &Desk, body: &str) -> Ran {
    desk.solve("echo", &[("a.c", &c(&format!("{body}\nputs(\"1\");")))])
}

#[test]
fn a_leak_or_a_bad_access_fails_with_its_line() {
    let desk = Desk::workspace("memory_check = true");
    let table = [
        ("strdup(\"lost\");", "memory leak"),
        ("fclose(stderr); strdup(\"lost\");", "memory leak"),
        ("fopen(\"a\", \"w\");", "a file is opened and never closed"),
        (
            "char *line = 0; size_t size; getline(&line, &size, stdin);",
            "memory leak",
        ),
        (
            "char *p = malloc(49); p[getchar()] = 0; free(p);",
            "it reads or writes outside an allocated block",
        ),
        (
            "char a[49]; a[getchar()] = 0;",
            "it reads or writes outside an array",
        ),
        (
            "char *p = malloc(1); free(p); *p = 0;",
            "it uses memory that has been freed",
        ),
        ("*(volatile int *)0 = 1;", "it follows a null pointer"),
    ];
    for (body, words) in table {
        in_c(&desk, body).is("RE").says(&format!("a.c:9: {words}"));
    }
    in_c(
        &desk,
        "free(realloc(calloc(1, 1), 99)); fclose(fopen(\"a\", \"w\"));",
    )
    .is("AC");
}

#[test]
fn an_allocation_without_its_header_works_under_the_checks_too() {
    let desk = Desk::workspace("memory_check = true");
    let source = "#include <stdio.h>
int main(void) {
    int *a = malloc(4), *b = calloc(1, 4);
    *a = *b + 1;
    printf(\"%d\", *a);
    free(a), free(b);
}";
    desk.solve("echo", &[("a.c", source)]).is("AC");
    let leaking = source.replace(", free(b)", "");
    let ran = desk.solve("echo", &[("a.c", &leaking)]);
    ran.is("RE").says("a.c:3: memory leak");
}

#[test]
fn containers_exceptions_and_exit_are_no_leaks() {
    let desk = Desk::workspace("memory_check = true");
    let source = "#include <cstdio>\n#include <cstdlib>\n#include <vector>
std::vector<int> kept(9);
void dive(int depth) { char frame[50]; frame[depth] = 0; if (!depth) throw 1; dive(depth - 1); }
int main() {
    std::vector<int> local(9);
    try { dive(9); } catch (int) {}
    char over[3000];
    for (char &it : over) it = 1;
    std::puts(\"1\");
    std::exit(0);
}";
    desk.solve("echo", &[("a.cpp", source)]).is("AC");
    let leaking = source.replace("kept(9);", "kept(9), *lost = new std::vector<int>;");
    desk.solve("echo", &[("a.cpp", &leaking)])
        .is("RE")
        .says("a.cpp:4: memory leak");
}

#[test]
fn the_checks_count_against_no_limit() {
    let desk = Desk::workspace("memory_check = true\nmemory_limit = '48MiB'");
    // Freed blocks are held back, so with the checks this takes far more than the limit.
    let churn = "for (int i = 0; i < 200; i++) {
        volatile char *p = calloc(1 << 20, 1);
        for (int at = 0; at < 1 << 20; at += 4096) p[at] = 1;
        free((void *)p);
    }";
    in_c(&desk, churn).is("AC");
}

#[test]
fn a_program_that_dodges_the_check_is_in_doubt() {
    let desk = Desk::workspace("memory_check = true");
    desk.write(
        "class/ann/a.c",
        c("malloc(1); puts(\"1\"); fflush(stdout); _exit(0);"),
    );
    let ran = desk.judge("grade class -p echo --out out");
    ran.says("For you to decide")
        .says("its memory is unchecked on sample/1");
}

#[test]
fn the_checks_reach_a_makefile_and_unit_tests() {
    let desk = Desk::examples();
    for problem in ["legal-move", "box-number"] {
        let path = format!("problems/{problem}/problem.toml");
        desk.write(&path, desk.read(&path) + "memory_check = true\n");
    }
    let leak = "{ __builtin_strdup(__func__);\n";
    let [grid, moves] =
        ["grid", "moves"].map(|it| example(&format!("legal-move/reference/{it}.c")));
    let files = [
        ("grid.c", &*grid),
        ("moves.c", &moves.replacen("{\n", leak, 1)),
    ];
    desk.solve("legal-move", &files)
        .is("RE")
        .says("moves.c:3: memory leak");
    let source = example("box-number/reference.c").replacen("{\n", leak, 1);
    desk.solve("box-number", &[("box.c", &source)])
        .is("RE")
        .says("box.c:3: memory leak");

    let makefile = example("legal-move/provided/Makefile") + "%.o: %.c\n\tgcc -c $<\n";
    desk.write(
        "problems/legal-move/provided/Makefile",
        makefile.replace("$(CC)", "gcc"),
    );
    desk.solve("legal-move", &files)
        .is_judge_error()
        .says("call it as $(CC)");
}

#[test]
fn a_makefile_keeps_its_own_compiler_under_the_checks() {
    let desk = Desk::workspace("memory_check = true\nprovided = 'provided'");
    let makefile = "CXX = g++ -DONE=1\nCC = $(CXX)\necho: a.cpp\n\t$(CC) -o $@ $^\n";
    desk.write("problems/echo/provided/Makefile", makefile);
    let source = "#include <cstdio>\nint main() { std::printf(\"%d\", *new int(ONE)); }";
    let ran = desk.solve("echo", &[("a.cpp", source)]);
    ran.is("RE").says("a.cpp:2: memory leak");
}

#[test]
fn a_missing_sanitizer_is_a_judge_error() {
    let desk = Desk::workspace("memory_check = true\n[languages.c]\nflags = ['-static']");
    in_c(&desk, "")
        .is_judge_error()
        .says("needs AddressSanitizer");
}
