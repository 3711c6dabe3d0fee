//! Importing small packages in each format.

use crate::support::*;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

type Files = Vec<(String, String)>;

/// Each test is (input, answer) with the same text, so that `ECHO` solves it.
fn package(files: &[(&str, &str)], tests: &[(&str, &str, &str)]) -> Files {
    let pairs = tests
        .iter()
        .flat_map(|(input, answer, text)| [(*input, *text), (*answer, *text)]);
    files
        .iter()
        .copied()
        .chain(pairs)
        .map(|(name, text)| (name.into(), text.into()))
        .collect()
}

fn with(mut files: Files, name: &str, text: &str) -> Files {
    files.retain(|(other, _)| other != name);
    files.push((name.into(), text.into()));
    files
}

fn import(files: &Files) -> (Desk, Ran) {
    let desk = Desk::new();
    files
        .iter()
        .for_each(|(name, text)| _ = desk.write(&format!("p/{name}"), text));
    let ran = desk.write("runner.toml", "").judge("import p");
    (desk, ran)
}

/// The score of a program that is wrong on the input `bad`, and otherwise right.
fn score_failing(desk: &Desk, bad: char) -> f64 {
    let source = c(&format!(
        "int c; while ((c = getchar()) != EOF) putchar(c == '{bad}' ? '?' : c);"
    ));
    desk.write("a.c", source)
        .judge("test a.c -p p --json -")
        .submission()["score"]
        .as_f64()
        .unwrap()
}

const KATTIS_TESTS: [(&str, &str, &str); 4] = [
    ("data/sample/1.in", "data/sample/1.ans", "s\n"),
    ("data/secret/g1/1.in", "data/secret/g1/1.ans", "a\n"),
    ("data/secret/g2/1.in", "data/secret/g2/1.ans", "b\n"),
    ("data/secret/g2/2.in", "data/secret/g2/2.ans", "c\n"),
];

fn kattis_legacy() -> Files {
    let files = [
        (
            "problem.yaml",
            "name: 回聲\nvalidator_flags: float_tolerance 1e-3\nlimits:\n  memory: 512\n",
        ),
        (
            "data/secret/g2/testdata.yaml",
            "output_validator_flags: case_sensitive",
        ),
        ("input_validators/grammar.ctd", ""),
        (
            "input_validators/check/main.c",
            "int main(void) { return 42; }",
        ),
        ("submissions/accepted/echo.c", ECHO),
        ("submissions/accepted/echo.hs", ""),
        ("submissions/wrong_answer/silent.c", "int main(void) {}"),
    ];
    package(&files, &KATTIS_TESTS)
}

fn kattis_2025() -> Files {
    let files = [
        (
            "problem.yaml",
            "problem_format_version: 2025-09\ntype: [scoring]\nname: {en: Echo}\nlimits: {time_limit: 1.5}\nconstants: {ok: 42}",
        ),
        ("data/secret/g1/test_group.yaml", "max_score: 30"),
        (
            "data/secret/g2/test_group.yaml",
            "max_score: 70\nscore_aggregation: sum\nrequire_pass: secret/g1",
        ),
        ("data/sample/1.out", "only for display"),
        (
            "output_validator/v.c",
            "#include <stdio.h>\nint main(int n, char **v) { return getchar() == fgetc(fopen(v[2], \"r\")) ? {{ok}} : 43; }",
        ),
    ];
    package(&files, &KATTIS_TESTS)
}

fn polygon() -> Files {
    let xml = r#"<?xml version="1.0"?><problem><names><name language="english" value="A &amp; B"/></names>
        <judging input-file="" output-file=""><testset name="tests"><time-limit>1500</time-limit><memory-limit>67108864</memory-limit>
        <test-count>4</test-count><input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
        <tests><test sample="true" group="0"/><test group="1" points="10"/><test group="1" points="30"/><test group="2" points="60"/></tests>
        <groups><group name="1" points-policy="each-test"/><group name="2" points-policy="complete-group">
        <dependencies><dependency group="1"/></dependencies></group></groups></testset></judging>
        <assets><checker><source path="files/check.c"/></checker>
        <solutions><solution tag="main"><source path="solutions/main.c"/></solution></solutions></assets></problem>"#;
    let check = "#include \"testlib.h\"\nint main(int n, char **v) { return fgetc(fopen(v[2], \"r\")) != fgetc(fopen(v[3], \"r\")); }";
    let files = [
        ("problem.xml", xml),
        ("files/check.c", check),
        ("files/testlib.h", "#include <stdio.h>"),
        ("solutions/main.c", ECHO),
        ("tests/04", "c\r\n"),
    ];
    package(
        &files,
        &[
            ("tests/01", "tests/01.a", "s"),
            ("tests/02", "tests/02.a", "a"),
            ("tests/03", "tests/03.a", "b"),
        ],
    )
}

const FLAT_TESTS: [(&str, &str, &str); 3] = [
    ("1.in", "1.out", "a"),
    ("2.in", "2.out", "b"),
    ("3.in", "3.out", "c"),
];

fn dmoj() -> Files {
    let init = "checker: {name: floats, args: {precision: 2}}\ntest_cases:\n- {in: 1.in, out: 1.out, points: 20}\n\
                - points: 80\n  batched:\n  - {in: 2.in, out: 2.out}\n  - {in: 3.in, out: 3.out}\n";
    package(&[("init.yml", init)], &FLAT_TESTS)
}

fn hydro() -> Files {
    let config = "time: 500ms\nmemory: 128m\nsubtasks:\n- {id: 1, score: 40, type: sum, cases: [{input: 1.in, output: 1.out}, {input: 2.in, output: 2.out}]}\n\
                  - {id: 2, if: [1], cases: [{input: 3.in, output: 3.out}]}";
    let data = package(&[("config.yaml", config)], &FLAT_TESTS)
        .into_iter()
        .map(|(name, text)| (format!("testdata/{name}"), text));
    with(data.collect(), "problem.yaml", "title: 回声\npid: P1")
}

fn qduoj() -> Files {
    let problem = r#"{"title": "Echo", "time_limit": 1500, "memory_limit": 64, "rule_type": "OI", "spj": null, "samples": [{"input": "s", "output": "s"}],
        "test_case_score": [{"input_name": "1.in", "score": 10}, {"input_name": "2.in", "score": 45}, {"input_name": "3.in", "score": 45}]}"#;
    with(
        package(&[], &FLAT_TESTS)
            .into_iter()
            .map(|(name, text)| (format!("1/testcase/{name}"), text))
            .collect(),
        "1/problem.json",
        problem,
    )
}

fn fps() -> Files {
    let xml = format!(
        r#"<?xml version="1.0"?><!DOCTYPE fps><fps version="1.2"><item><title><![CDATA[回声]]></title><time_limit unit="MS">1500</time_limit>
        <memory_limit unit="kb">65536</memory_limit><sample_input>s</sample_input><sample_output>s</sample_output>
        <test_input>a &lt; </test_input><test_output><![CDATA[a < ]]></test_output><test_input>b</test_input><test_output>b</test_output>
        <solution language="C"><![CDATA[{ECHO}]]></solution></item></fps>"#
    );
    package(&[("p.xml", &xml)], &[])
}

#[test]
fn a_legacy_kattis_package_keeps_its_rule_and_gets_a_derived_time_limit() {
    let (desk, ran) = import(&kattis_legacy());
    ran.exits(0)
        .says("4 cases, 1 s, 512 MiB, compared by kattis, 2 solutions")
        .says("derived")
        .says("grammar.ctd")
        .says("left out: echo.hs");
    desk.judge("verify").exits(0).never_says("warning");
    let upper = desk
        .write("a.c", c("putchar(getchar() - 32);"))
        .judge("test a.c -p p --json -");
    assert_eq!(upper.each("verdict"), ["AC", "AC", "WA", "WA"]);

    let slow = c("while (clock() < 320000); putchar(getchar());");
    import(&with(kattis_legacy(), "submissions/accepted/slow.c", &slow))
        .1
        .says("4 cases, 2 s");
    import(&with(kattis_legacy(), ".timelimit", "3.5\n"))
        .1
        .says("4 cases, 3.5 s")
        .never_says("derived");
    let scored = with(
        kattis_legacy(),
        "problem.yaml",
        "type: scoring\nproblem_format_version: 2023-07-draft",
    );
    let scored = with(
        scored,
        "data/secret/g1/testdata.yaml",
        "accept_score: 25\ngrader_flags: min",
    );
    let (desk, _) = import(&with(
        scored,
        "data/secret/g2/testdata.yaml",
        "accept_score: 75\ngrader_flags: min",
    ));
    assert_eq!(
        ['a', 'b'].map(|bad| score_failing(&desk, bad)),
        [75.0, 25.0]
    );
}

#[test]
fn each_format_keeps_its_limits_and_its_points() {
    let table = [
        (
            kattis_2025(),
            "Kattis: 4 cases, 1.5 s, 2 GiB, compared by a checker",
            [100.0, 0.0, 65.0],
        ),
        (
            polygon(),
            "Polygon: 4 cases, 1.5 s, 64 MiB, compared by a checker",
            [100.0, 30.0, 10.0],
        ),
        (
            dmoj(),
            "DMOJ: 3 cases, 2 s, 256 MiB, compared by line-tokens",
            [100.0, 80.0, 20.0],
        ),
        (
            hydro(),
            "Hydro: 3 cases, 500 ms, 128 MiB, compared by lines",
            [100.0, 20.0, 20.0],
        ),
        (
            fps(),
            "FPS: 3 cases, 1.5 s, 64 MiB, compared by lines",
            [100.0, 50.0, 50.0],
        ),
    ];
    for (files, facts, scores) in table {
        let (desk, ran) = import(&files);
        ran.exits(0).says(facts);
        assert_eq!(
            ['s', 'a', 'b'].map(|bad| score_failing(&desk, bad)),
            scores,
            "{facts}"
        );
    }
}

#[test]
fn a_zip_imports_and_a_problem_without_a_reference_can_be_graded() {
    let desk = Desk::new();
    desk.write("runner.toml", "")
        .write("export.zip", zip(&qduoj()))
        .judge("import export.zip --id p")
        .exits(0)
        .says("QDUOJ: 4 cases, 1.5 s, 64 MiB");
    assert_eq!(
        ['s', 'a', 'b'].map(|bad| score_failing(&desk, bad)),
        [100.0, 90.0, 55.0]
    );
    assert_eq!(
        desk.write("class/ada/a.c", ECHO)
            .judge("grade class -p p --out out --json -")
            .class(),
        ["ada AC 100"]
    );
    desk.judge("import export.zip --id p")
        .exits(2)
        .says("already exists");

    let linked = with(
        kattis_legacy(),
        "data/secret/g1/1.ans",
        "link to ../g2/../../sample/1.ans",
    );
    desk.write("k.zip", zip(&linked))
        .judge("import k.zip")
        .exits(0);
    assert_eq!(desk.read("cases/k/secret/g1/1.out"), "s\n");
}

fn leaves_nothing(desk: &Desk) -> bool {
    desk.path("").read_dir().unwrap().count() == 2
}

#[test]
fn what_cannot_be_followed_is_refused_and_leaves_nothing() {
    let edited = |files: Files, name: &str, old: &str, new: &str| {
        let text = files
            .iter()
            .find(|(other, _)| other == name)
            .unwrap()
            .1
            .replace(old, new);
        with(files, name, &text)
    };
    let table = [
        (
            with(
                kattis_legacy(),
                "problem.yaml",
                "validation: custom interactive",
            ),
            "`interactive`",
        ),
        (
            with(kattis_legacy(), "include/c/grader.c", ""),
            "code to add",
        ),
        (
            with(kattis_legacy(), "data/secret/lost.in", ""),
            "lost.ans is missing",
        ),
        (
            with(kattis_legacy(), "problem.yaml", "validator_flags: fuzzy"),
            "unknown comparison flag",
        ),
        (
            with(kattis_2025(), "output_validator/v.c", "oops"),
            "its checker output_validator cannot be used",
        ),
        (
            with(
                kattis_2025(),
                "data/secret/g1/test_group.yaml",
                "max_score: unbounded",
            ),
            "unbounded",
        ),
        (
            edited(
                polygon(),
                "problem.xml",
                "<assets>",
                "<assets><interactor/>",
            ),
            "interactive",
        ),
        (
            edited(polygon(), "problem.xml", "files/check.c", "../runner.toml"),
            "leads outside",
        ),
        (
            edited(dmoj(), "init.yml", "floats", "sorted"),
            "the checker `sorted`",
        ),
        (
            edited(dmoj(), "init.yml", "1.out", "../runner.toml"),
            "leads outside",
        ),
        (
            edited(
                hydro(),
                "testdata/config.yaml",
                "time:",
                "type: interactive\ntime:",
            ),
            "`interactive`",
        ),
        (
            edited(fps(), "p.xml", "</item>", "<spj>int main() {}</spj></item>"),
            "special judge",
        ),
        (
            edited(fps(), "p.xml", "<item>", &"<a>".repeat(100_000)),
            "64 levels",
        ),
        (
            edited(fps(), "p.xml", "&lt;", "&secret;"),
            "&secret; is not read",
        ),
    ];
    for (files, cause) in table {
        let (desk, ran) = import(&files);
        ran.exits(2).says(cause);
        assert!(leaves_nothing(&desk), "{cause}");
    }
    let (desk, _) = import(&with(
        dmoj(),
        "init.yml",
        "test_cases: [{in: 1.in, out: link}]",
    ));
    std::os::unix::fs::symlink(desk.path("runner.toml"), desk.path("p/link")).unwrap();
    desk.judge("import p").exits(2).says("link leads outside");
}

#[test]
fn one_refused_problem_does_not_stop_the_others() {
    let (desk, ran) = import(&with(
        fps(),
        "p.xml",
        &fps()[0]
            .1
            .replace("<item>", "<item><spj>x</spj></item><item>"),
    ));
    ran.exits(1).says("(p-1) was not imported");
    assert_eq!(desk.judge("list -q").stdout, "p-2\n");
}

/// Seeded damage: each version has a few bytes replaced by, or preceded by, something awkward.
fn damaged(bytes: &[u8], count: usize) -> Vec<Vec<u8>> {
    let pieces: &'static [&[u8]] = &[
        b"",
        b"\0",
        b"\xff",
        b"\n",
        b"-",
        b"9999999999",
        b"\"",
        b",",
        b": ",
        b"[",
        b"{",
        b"<",
        b"&",
        b"*a",
        b"../",
    ];
    let strategy = prop::collection::vec(
        (0..bytes.len(), 0..4usize, prop::sample::select(pieces)),
        1..3,
    );
    let mut runner = TestRunner::deterministic();
    let apply = |mut bytes: Vec<u8>, (at, length, piece): (usize, usize, &[u8])| {
        bytes.splice(
            at.min(bytes.len())..(at + length).min(bytes.len()),
            piece.iter().copied(),
        );
        bytes
    };
    (0..count)
        .map(|_| {
            strategy
                .new_tree(&mut runner)
                .unwrap()
                .current()
                .into_iter()
                .fold(bytes.to_vec(), apply)
        })
        .collect()
}

#[test]
fn no_damage_to_a_package_makes_a_reader_panic() {
    let without_programs = |files: Files| {
        files
            .into_iter()
            .filter(|(name, _)| !name.starts_with("submissions/"))
            .collect::<Files>()
    };
    let table = [
        (without_programs(kattis_legacy()), "problem.yaml"),
        (kattis_2025(), "data/secret/g2/test_group.yaml"),
        (polygon(), "problem.xml"),
        (dmoj(), "init.yml"),
        (hydro(), "testdata/config.yaml"),
        (qduoj(), "1/problem.json"),
        (fps(), "p.xml"),
    ];
    for (files, name) in table {
        let (desk, _) = import(&files);
        let mut codes = Vec::new();
        for (index, bytes) in damaged(desk.read(&format!("p/{name}")).as_bytes(), 30)
            .into_iter()
            .enumerate()
        {
            codes.push(
                desk.write(&format!("p/{name}"), bytes)
                    .judge(&format!("import p --id p{index}"))
                    .never_says("panicked")
                    .code,
            );
        }
        assert!(
            codes.iter().all(|code| [Some(0), Some(2)].contains(code)) && codes.contains(&Some(2)),
            "{name}: {codes:?}"
        );
    }
}

#[test]
fn no_damage_to_a_zip_or_a_roster_makes_grading_panic() {
    let desk = Desk::with_case("1", "1");
    let archive = zip(&[
        (
            &b"\xa4\xfd_1_assignsubmission_file/a.zip"[..],
            zip(&[("a/main.c", ECHO)]),
        ),
        (b"Bo_2_assignsubmission_file/a.pdf", vec![]),
    ]);
    let roster = "Identifier,Full name,Grade,Maximum grade\nParticipant 1,王,,10\nParticipant 2,\"Bo\",,10\n";
    let versions = damaged(&archive, 60)
        .into_iter()
        .map(|bytes| (bytes, roster.into()))
        .chain(
            damaged(roster.as_bytes(), 60)
                .into_iter()
                .map(|bytes| (archive.clone(), bytes)),
        );
    for (archive, roster) in versions {
        let ran = desk
            .write("c.zip", archive)
            .write("r.csv", roster)
            .judge("grade c.zip --cases t --roster r.csv --out out");
        assert!(
            matches!(ran.never_says("panicked").code, Some(0..=2)),
            "{}",
            ran.text
        );
    }
}
