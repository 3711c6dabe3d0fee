//! A package that is not installed is the teacher's to decide on; a wrong import is the student's.

use crate::support::*;
use serde_json::json;
use std::fs;
use std::path::PathBuf;

const GRADE: &str = "grade class --cases t --out out --time-limit 20s --json -";

/// Grades with the programs of the desk's own `installation` first on PATH.
fn grade_with(desk: &Desk, installation: &str) -> Ran {
    let path = path_with(&desk.path(installation).join("bin"));
    Ran::of(desk.command(GRADE).env("PATH", path))
}

fn printed_path(desk: &Desk, program: &str, line: &str) -> PathBuf {
    let ran = Ran::of(&mut desk.command_of(program.as_ref(), line));
    ran.exits(0).stdout.trim().into()
}

#[test]
fn a_python_package_is_asked_for_and_a_regrade_finds_it() {
    if !has("python3") {
        return;
    }
    let desk = Desk::with_case("", "7");
    Ran::of(&mut desk.command_of("python3".as_ref(), "-m venv --without-pip venv")).exits(0);
    desk.write("class/ada/a.py", "import numpy as np\nprint(np.seven)");
    desk.write("class/bo/b.py", "from course_io import seven\nprint(seven)");
    for _first_and_from_the_store in 0..2 {
        let ran = grade_with(&desk, "venv");
        ran.exits(1)
            .says("run `python3 -m pip install numpy` and grade again")
            .says("imports `course_io`, which is not installed")
            .never_says("install course_io");
        assert_eq!(ran.class(), ["ada RE 0", "bo RE 0"]);
    }
    let python = desk.path("venv/bin/python3");
    let ask = "-c 'import site; print(site.getsitepackages()[0])'";
    let packages = printed_path(&desk, python.to_str().unwrap(), ask);
    for name in ["numpy.py", "course_io.py"] {
        fs::write(packages.join(name), "seven = 7").unwrap();
    }
    let ran = grade_with(&desk, "venv");
    assert_eq!(ran.exits(0).class(), ["ada AC 100", "bo AC 100"]);
}

#[test]
fn a_node_package_is_asked_for_and_a_regrade_finds_it() {
    if !has("node") {
        return;
    }
    let desk = Desk::with_case("", "7");
    let node = printed_path(&desk, "node", "-p process.execPath");
    desk.write("node/lib/node_modules/@scope/other/index.js", "");
    fs::create_dir(desk.path("node/bin")).unwrap();
    fs::copy(&node, desk.path("node/bin/node")).unwrap();
    let mut copy = desk.command_of(&desk.path("node/bin/node"), "--version");
    if Ran::of(&mut copy).code != Some(0) {
        return skip("this Node works only where it is installed");
    }
    desk.write(
        "class/ada/a.js",
        "console.log(require('prompt-sync').seven)",
    );
    desk.write(
        "class/bo/b.js",
        "import { seven } from '@scope/io'; console.log(seven)",
    );
    let ran = grade_with(&desk, "node");
    ran.exits(1)
        .says("run `npm install -g prompt-sync` and grade again")
        .says("imports `@scope/io`, which is not installed");
    for (package, code) in [("prompt-sync", 1), ("@scope/io", 0)] {
        let file = format!("node/lib/node_modules/{package}/index.js");
        desk.write(&file, "exports.seven = 7;");
        let ran = grade_with(&desk, "node");
        assert_eq!(ran.exits(code).class()[0], "ada AC 100");
    }
}

#[test]
fn a_wrong_import_gets_a_hint_and_is_not_on_the_list() {
    if !has("python3") || !has("node") {
        return;
    }
    let desk = Desk::new();
    desk.case("t/sample/1", "", "7");
    let class = [
        ("ada", "a.py", "import maths", "did you mean `math`?"),
        ("bo", "b.py", "import my_helpers", "a file of your own"),
        ("cy", "c.js", "require('readLine')", "mean `readline`?"),
        ("di", "d.js", "require('./stack')", "a file of your own"),
        ("ed", "e.mjs", "import './stack.js'", "a file of your own"),
    ];
    for (student, file, source, _) in class {
        desk.write(&format!("class/{student}/{file}"), source);
    }
    desk.judge(GRADE).exits(0);
    for (student, _, _, hint) in class {
        let feedback = desk.read(&format!("out/feedback/{student}.txt"));
        assert!(feedback.contains(hint), "{feedback}");
    }
}

#[test]
fn a_program_cannot_choose_words_for_the_teacher_or_carry_a_case_out() {
    if !has("python3") {
        return;
    }
    let desk = Desk::with_case("hiddenword", "7");
    let complains_of = [
        ("ada", "'numpy'"),
        ("bo", "input()"),
        ("cy", "'give me 100'"),
    ];
    for (student, name) in complains_of {
        let source = format!("exit('ModuleNotFoundError: No module named %r' % {name})");
        desk.write(&format!("class/{student}/a.py"), source);
    }
    let chooses = "if input() == 'hiddenword':\n    import wordwasseen";
    desk.write("class/di/a.py", chooses);
    let report = desk.judge(GRADE).json();
    for place in 0..3 {
        assert_eq!(report["submissions"][place]["doubts"], json!(null));
    }
    assert!(desk.read("out/grades.csv").contains("wordwasseen"));
    assert!(!desk.feedback_beside_code("out").contains("wordwasseen"));
}
