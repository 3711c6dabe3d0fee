//! Finding, ordering and reading cases.

use crate::support::*;

#[test]
fn cases_run_in_natural_order_whatever_the_job_count() {
    let desk = Desk::new();
    desk.case("t/1", "a", "a")
        .case("t/01", "a", "a")
        .case("t/2", "a", "b")
        .case("t/10", "loop", "a");
    let source = c(r#"if (getchar() == 'l') for (;;); puts("a");"#);
    for jobs in ["-j 1", "-j 8"] {
        let ran = desk.test("a.c", &source, &format!("--time-limit 0.2s {jobs}"));
        assert_eq!(ran.exits(1).is("WA").each("name"), ["1", "01", "2", "10"]);
        assert_eq!(ran.each("verdict"), ["AC", "AC", "WA", "TLE"]);
        assert_eq!(ran.submission()["score"], 50);
    }
    let stopped = desk.test("a.c", &source, "--time-limit 0.2s -j 8 --fail-fast");
    assert_eq!(
        stopped.exits(1).says("1 not run").each("name"),
        ["1", "01", "2"]
    );
}

#[test]
fn no_cases_or_an_unpaired_file_is_an_error() {
    let desk = Desk::new();
    desk.write("t/notes.md", "");
    desk.test("a.c", ECHO, "")
        .exits(2)
        .says("no cases in t")
        .says("NAME.in")
        .says("notes.md");
    desk.write("t/1.in", "")
        .test("a.c", ECHO, "")
        .exits(2)
        .says("t/1.in has no answer");
    desk.write("t/1.out", "")
        .write("t/2.out", "")
        .test("a.c", ECHO, "")
        .exits(2)
        .says("t/2.out has no input");
    desk.judge("test a.c --cases t/1.in")
        .exits(2)
        .says("name the folder that holds it");
    desk.judge("test a.c --cases nowhere")
        .exits(2)
        .says("nowhere");
}

#[test]
fn names_as_windows_leaves_them_are_paired() {
    let desk = Desk::new();
    desk.write("t/A.IN", "1")
        .write("t/a.Out", "1")
        .write("t/第 2 題.in.txt", "2")
        .write("t/第 2 題.out.txt", "2");
    desk.write("t/._A.IN", "junk")
        .write("t/Thumbs.db", "")
        .case("t/empty", "", "");
    assert_eq!(
        desk.test("a.c", ECHO, "")
            .exits(0)
            .never_says("warning")
            .each("name"),
        ["A", "empty", "第 2 題"]
    );
}

#[test]
fn saved_files_reach_the_program_clean_and_stay_unchanged() {
    let desk = Desk::new();
    let saved: [&[u8]; 5] = [
        b"No\r\n",
        b"No",
        b"\xef\xbb\xbfNo",
        b"\xff\xfeN\0o\0",
        b"\xfe\xff\0N\0o\0\r\0\n",
    ];
    for (index, bytes) in saved.iter().enumerate() {
        desk.case(&format!("t/in{index}"), bytes, "No\n").case(
            &format!("t/out{index}"),
            "No\n",
            bytes,
        );
    }
    desk.case("t/big5", b"\xa6\xa8\xa5\\\r\n", "成功\n").case(
        "t/gbk",
        "数独\n",
        b"\xca\xfd\xb6\xc0",
    );
    desk.test("a.c", ECHO, "--compare exact").exits(0);
    assert_eq!(desk.read("t/in0.in"), "No\r\n");
    desk.test(
        "a.c",
        ECHO,
        "--compare exact --case-encoding raw --case in0",
    )
    .is("PE")
    .says("(CR)");
}

#[test]
fn an_unclear_encoding_is_the_judges_error_and_names_the_remedy() {
    let desk = Desk::new();
    desk.case("t/1", "café\n", b"caf\xe9\n");
    let ran = desk.test("a.c", ECHO, "");
    assert!(
        ran.exits(2)
            .is("JE")
            .says("t/1.out is not UTF-8")
            .says("case_encoding")
            .submission()["score"]
            .is_null()
    );
    desk.test("a.c", ECHO, "--case-encoding latin1").exits(0);
}

#[test]
fn a_filter_takes_a_name_a_group_a_pattern_or_a_part() {
    let desk = Desk::new();
    for name in ["a/1", "a/10", "ab/1"] {
        desk.case(&format!("t/{name}"), "", "");
    }
    let table = [
        ("a/1", &["a/1"][..]),
        ("a", &["a/1", "a/10"]),
        ("*/1", &["a/1", "ab/1"]),
        ("10", &["a/10"]),
    ];
    for (filter, names) in table {
        assert_eq!(
            desk.test("a.c", ECHO, &format!("--case {filter}"))
                .each("name"),
            names
        );
    }
    desk.test("a.c", ECHO, "--case a/11")
        .exits(2)
        .says("no case matches `a/11`; did you mean");
}

#[test]
fn the_usual_namings_pair_up_in_a_folder_or_a_zip() {
    let pairs = [
        ("a/b/1.IN", "a/b/1.Ans", "a/b/1"),
        ("cms/input/input0.txt", "cms/output/output0.txt", "cms/0"),
        ("flat/input_07.txt", "flat/OUTPUT_07.TXT", "flat/07"),
        ("split/in/x.txt", "split/out/x.txt", "split/x"),
        ("tests/01", "tests/01.a", "tests/01"),
    ];
    let entries: Vec<_> = pairs
        .iter()
        .flat_map(|(input, answer, name)| {
            [
                (format!("t/{input}"), *name),
                (format!("t/{answer}"), *name),
            ]
        })
        .collect();
    let desk = Desk::new();
    entries
        .iter()
        .for_each(|(name, content)| _ = desk.write(name, content));
    desk.write("t.zip", zip(&entries)).write("a.c", ECHO);
    for path in ["t", "t.zip"] {
        assert_eq!(
            desk.judge(&format!("test a.c --json - --cases {path}"))
                .exits(0)
                .each("name"),
            pairs.map(|(.., name)| name)
        );
    }
    desk.write("t/a/b/1.out", "")
        .test("a.c", ECHO, "")
        .exits(2)
        .says("claim the same case");
    desk.write("t.zip", zip(&entries[1..]))
        .judge("test a.c --cases t.zip")
        .exits(2)
        .says("t.zip/t/a/b/1.Ans has no input");
    desk.write("t.zip", zip(&[("../1.in", ""), ("../1.out", "")]))
        .judge("test a.c --cases t.zip")
        .exits(2)
        .says("leads outside");
}

#[test]
fn programs_can_read_and_write_named_files() {
    let desk = Desk::with_case("7", "7");
    let files = "--input-file game.in --output-file game.out";
    let source = c(
        r#"int n; freopen("game.in", "r", stdin); freopen("game.out", "w", stdout); scanf("%d", &n); printf("%d", n);"#,
    );
    desk.test("a.c", source, files).is("AC");
    desk.test("a.c", ECHO, files)
        .is("WA")
        .says("must write its answer to the file game.out");
    desk.test(
        "a.c",
        c(r#"freopen("game.out", "w", stdout); printf("%9999d", 7);"#),
        &format!("{files} --output-limit 1KiB"),
    )
    .is("OLE");
    let link = c(&format!(
        r#"symlink({:?}, "game.out");"#,
        desk.path("t/1.out")
    ));
    desk.test("a.c", link, &format!("{files} --no-sandbox"))
        .is("WA");
    desk.test("a.c", ECHO, "--input-file ../x")
        .exits(2)
        .says("cannot be the name");
}
