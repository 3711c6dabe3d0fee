//! Whatever a build read or depended on decides whether it, and its results, are reused.

use crate::support::*;
use std::fs::File;

const GRADE: &str = "grade class --cases t --out out --json -";

/// Ada prints `ANSWER`, from a header that is not hers. The right answer is 1.
fn course(include: &str) -> Desk {
    let desk = Desk::with_case("", "1");
    let header = desk.path("include/course.h");
    let include = include.replace("PATH", &header.display().to_string());
    let program = c(r#"printf("%d", ANSWER);"#);
    desk.write("class/ada/a.c", format!("#include {include}\n{program}"));
    desk
}

fn make_readable(desk: &Desk) {
    let folder = desk.path("include");
    desk.write(
        "runner.toml",
        format!("[languages.c]\nreadable = [{folder:?}]"),
    );
}

/// Changes neither the file's size nor its time, as unpacking an archive may not.
fn set_answer(desk: &Desk, answer: u8) {
    desk.write("include/course.h", format!("#define ANSWER {answer}\n"));
    let header = File::open(desk.path("include/course.h")).unwrap();
    header.set_modified(std::time::UNIX_EPOCH).unwrap();
}

#[test]
fn a_compile_error_goes_once_the_header_is_readable_and_an_edit_is_rebuilt() {
    let desk = course("\"PATH\"");
    set_answer(&desk, 1);
    assert_eq!(desk.judge(GRADE).class(), ["ada CE 0"]);
    make_readable(&desk);
    assert_eq!(desk.judge(GRADE).class(), ["ada AC 100"]);
    desk.judge(GRADE).says("Ran 0 cases");

    set_answer(&desk, 2);
    assert_eq!(
        desk.judge(GRADE).says("100 -> 0 (changed: ").class(),
        ["ada WA 0"]
    );
    set_answer(&desk, 1);
    desk.judge("test class/ada/a.c --cases t").exits(0);
}

#[test]
fn a_header_that_only_the_source_names_is_followed_too() {
    let desk = course("\"PATH\"");
    let grade = format!("{GRADE} --no-sandbox");
    assert_eq!(desk.judge(&grade).class(), ["ada CE 0"]);
    desk.write("include/course.h", "#error unfinished");
    assert_eq!(desk.judge(&grade).class(), ["ada CE 0"]);
    set_answer(&desk, 2);
    assert_eq!(desk.judge(&grade).class(), ["ada WA 0"]);
    set_answer(&desk, 1);
    desk.judge(&grade).says("0 -> 100 (changed: headers)");
    desk.judge(&grade).says("Ran 0 cases");
}

#[test]
fn a_file_that_the_command_names_is_followed() {
    let desk = Desk::with_case("", "1");
    let library = desk.path("library.c");
    let compile = format!("['gcc', '-o', 'program', '{{sources}}', {library:?}]");
    desk.write("runner.toml", format!("[languages.c]\ncompile = {compile}"));
    let program = c(r#"extern int answer; printf("%d", answer);"#);
    for (answer, verdict) in [(2, "WA"), (1, "AC")] {
        desk.write("library.c", format!("int answer = {answer};"));
        desk.test("a.c", &program, "--no-sandbox").is(verdict);
    }
}

#[test]
fn a_module_that_is_read_when_the_program_runs_is_followed() {
    if !has("python3") {
        return;
    }
    let desk = Desk::with_case("", "1");
    let folder = desk.path("modules");
    let keys = format!("readable = [{folder:?}]\nenv = {{ PYTHONPATH = {folder:?} }}");
    desk.write("runner.toml", format!("[languages.python]\n{keys}"));
    desk.write("class/ada/a.py", "import course\nprint(course.answer)");
    for (answer, result) in [(2, "ada WA 0"), (1, "ada AC 100")] {
        desk.write("modules/course.py", format!("answer = {answer}"));
        assert_eq!(desk.judge(GRADE).class(), [result]);
    }
}

#[test]
fn the_signs_of_running_out_of_memory_count_in_a_regrade() {
    let desk = Desk::with_case("", "");
    desk.write("class/ada/a.c", c(r#"fputs("no room", stderr); return 1;"#));
    assert_eq!(desk.judge(GRADE).class(), ["ada RE 0"]);
    desk.write("runner.toml", "[languages.c]\nout_of_memory = ['no room']");
    assert_eq!(desk.judge(GRADE).class(), ["ada MLE 0"]);
}

#[test]
fn a_checker_whose_header_changes_decides_again() {
    let desk = course("<stdio.h>\n#define ANSWER 1");
    let header = desk.path("include/course.h");
    desk.write(
        "checker.c",
        format!("#include {header:?}\nint main(void) {{ return ANSWER; }}"),
    );
    let grade = format!("{GRADE} --no-sandbox --checker checker.c --checker-protocol testlib");
    for (exit_code, result) in [(1, "ada WA 0"), (0, "ada AC 100")] {
        set_answer(&desk, exit_code);
        assert_eq!(desk.judge(&grade).class(), [result]);
    }
}

#[test]
fn a_compile_error_that_cannot_have_changed_is_not_compiled_again() {
    if !has_real_gcc() {
        return;
    }
    let desk = Desk::with_case("", "");
    desk.write("class/ada/a.c", c("oops"));
    desk.judge(GRADE);
    desk.judge("cache --clear").exits(0);
    assert_eq!(desk.judge(GRADE).class(), ["ada CE 0"]);
    assert!(
        desk.builds().is_empty(),
        "a failure would build the self-test"
    );
}

#[test]
fn a_header_of_any_usual_extension_is_part_of_a_graded_program() {
    let desk = Desk::with_case("", "1");
    let program = c(r#"printf("%d", ANSWER);"#);
    desk.write("class/ada/a.c", format!("#include \"z.hpp\"\n{program}"));
    desk.write("class/ada/z.hpp", "#include \"a.inc\"");
    desk.write("class/ada/a.inc", "#define ANSWER 1");
    desk.write("class/bo/a.c", c(""));
    assert_eq!(desk.judge(GRADE).class(), ["ada AC 100", "bo WA 0"]);
}

#[test]
fn a_readable_folder_is_followed_though_the_workspace_around_it_is_named_too() {
    let desk = Desk::with_case("", "1");
    let (root, course) = (desk.path(""), desk.path("course"));
    let language = format!("readable = [{course:?}]\nenv = {{ COURSE = {root:?} }}");
    desk.write("runner.toml", format!("[languages.c]\n{language}"));
    let file = course.join("answer");
    desk.write(
        "class/ada/a.c",
        c(&format!("putchar(getc(fopen({file:?}, \"r\")));")),
    );
    for (answer, result) in [("2", "ada WA 0"), ("1", "ada AC 100")] {
        desk.write("course/answer", answer);
        assert_eq!(desk.judge(GRADE).class(), [result]);
    }
}

#[test]
fn a_case_that_is_edited_during_a_grading_stops_it_and_spoils_no_result() {
    let desk = Desk::with_case("", "1");
    let answer = desk.path("t/1.out");
    // Unconfined, the program can play the teacher who edits the answer.
    let edit = format!("FILE *f = fopen({answer:?}, \"w\"); if (f) fputs(\"99\", f); puts(\"1\");");
    desk.write("class/ada/a.c", c(&edit));
    let ran = desk.judge(&format!("{GRADE} --no-sandbox"));
    ran.exits(2)
        .says("1.out changed while the class was being graded");
    assert_eq!(desk.stored_results("out"), 0);
}
