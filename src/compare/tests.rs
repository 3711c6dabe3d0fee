use super::explain::Difference;
use super::stream::AnswerForm;
use super::*;
use crate::model::Diff;
use crate::model::Verdict::{self, Ac, Pe, Wa};
use crate::report::words::InWords;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn rule(mode: Mode) -> Rule {
    Rule {
        mode,
        ..Rule::default()
    }
}

fn verdict(rule: &Rule, answer: impl AsRef<[u8]>, output: impl AsRef<[u8]>) -> Verdict {
    compare(rule, answer.as_ref(), output.as_ref()).map_or(Ac, |difference| difference.verdict)
}

fn difference(answer: impl AsRef<[u8]>, output: impl AsRef<[u8]>) -> Difference {
    compare(&Rule::default(), answer.as_ref(), output.as_ref()).expect("a mismatch")
}

fn drawn(diff: &Diff) -> Vec<String> {
    diff.lines
        .iter()
        .map(|line| {
            format!(
                "{}{}[{}]{}",
                line.sign, line.before, line.marked, line.after
            )
        })
        .collect()
}

#[test]
fn each_mode_gives_its_verdict() {
    let table = [
        ("Yes\n", "Yes\r\n", [Ac, Ac, Pe]),
        ("Yes\r\n", "Yes\n", [Ac, Ac, Pe]),
        ("1 2\n3 4\n", "1 2 \n3 4 \n", [Ac, Ac, Pe]),
        ("1 2 \n3 4\n\n", "1 2\n3 4", [Ac, Ac, Pe]),
        ("7 8\n", "7\n8\n", [Pe, Ac, Pe]),
        ("7 8\n", "\n7 8\n", [Pe, Ac, Pe]),
        ("7 8\n", "7 8\n9\n", [Wa, Wa, Wa]),
        ("", "", [Ac, Ac, Ac]),
        ("", "\n", [Ac, Ac, Pe]),
        ("", "0\n", [Wa, Wa, Wa]),
        ("Yes\n", "yes\n", [Wa, Wa, Wa]),
    ];
    for (answer, output, expected) in table {
        let got = [Mode::Lines, Mode::Tokens, Mode::Exact]
            .map(|mode| verdict(&rule(mode), answer, output));
        assert_eq!(got, expected, "{answer:?} against {output:?}");
    }
}

#[test]
fn tolerance_is_for_finite_decimals_only() {
    let table = [
        ("2.5", "nan", Wa),
        ("inf", "3", Wa),
        ("inf", "inf", Ac),
        ("1e999", "2e999", Wa),
        ("30000000 0.5", "30000001 0.5", Wa),
        ("30000000.0", "30000001", Ac),
        ("x 0.5", "x 0.5000001", Ac),
        ("0.5", "0.50001", Wa),
    ];
    for mode in [Mode::Lines, Mode::Tokens] {
        let rule = Rule {
            float_tolerance: Some(1e-6),
            ..rule(mode)
        };
        for (answer, output, expected) in table {
            assert_eq!(
                verdict(&rule, answer, output),
                expected,
                "{answer} against {output}"
            );
        }
    }
}

#[test]
fn kattis_follows_its_flags() {
    let table = [
        ("", "Yes 1\n", " yES\x0b\x0c\n1", Ac),
        ("", "1.0", "1", Wa),
        ("", "É", "é", Wa),
        ("case_sensitive", "Yes", "yes", Wa),
        ("space_change_sensitive", "a b\n", "A b\n", Ac),
        ("space_change_sensitive", "a b\n", "a b", Wa),
        ("space_change_sensitive", "a b\n", " a b\n", Wa),
        (
            "space_change_sensitive float_tolerance 0.1",
            "1 2\n",
            "1.05 2\n",
            Ac,
        ),
        (
            "float_relative_tolerance 1e-6",
            "30000000 0.5",
            "30000001 +.5e0",
            Ac,
        ),
        ("float_relative_tolerance 0.5", "0", "1e-9", Wa),
        ("float_absolute_tolerance 0.5", "100", "100.5", Ac),
        ("float_absolute_tolerance 0.5", "100", "101", Wa),
        (
            "float_absolute_tolerance 0.5 float_relative_tolerance 0.01",
            "0 100",
            "0.5 101",
            Ac,
        ),
        ("float_tolerance 0", "-0", "0.", Ac),
        ("float_tolerance 0", "0", "1e-999", Wa),
        ("float_tolerance 1e-9", "0", "1e-999", Ac),
        ("float_tolerance 1", "1", "1x", Wa),
        ("float_tolerance 1", "1", "nan", Wa),
        ("float_tolerance 1", "inf NaN", "INF nan", Ac),
        ("float_tolerance 1", "inf", "infinity", Wa),
    ];
    let words = |text: &str| {
        text.split_whitespace()
            .map(String::from)
            .collect::<Vec<_>>()
    };
    for (flags, answer, output, expected) in table {
        let rule = Rule {
            flags: Flags::parse(&words(flags)).unwrap(),
            ..rule(Mode::Kattis)
        };
        assert_eq!(
            verdict(&rule, answer, output),
            expected,
            "{flags}: {answer:?} against {output:?}"
        );
    }
    assert!(
        ["float_tolerance", "float_tolerance x", "case"]
            .iter()
            .all(|bad| Flags::parse(&words(bad)).is_err())
    );
}

#[test]
fn line_tokens_keeps_lines_apart_and_ignores_the_rest() {
    let verdicts = ["\n1  2 \n\n 3", "1 2 3\n", "1 2\n4\n"]
        .map(|output| verdict(&rule(Mode::LineTokens), "1 2\n3\n", output));
    assert_eq!(verdicts, [Ac, Pe, Wa]);
}

#[test]
fn the_message_gives_line_column_and_both_words() {
    assert_eq!(
        difference("a\n測試 12\n", "a\n測試 13\n")
            .mismatch
            .in_words(),
        r#"line 2, column 5: expected "12", got "13""#
    );
    assert_eq!(
        difference("1\n2\n", "1\n").mismatch.in_words(),
        r#"line 2, column 1: expected "2", got nothing more"#
    );
    assert_eq!(
        difference("No\n", b"\xa4\xa3\n").mismatch.in_words(),
        r#"line 1, column 1: expected "No", got "\xa4\xa3""#
    );
    assert_eq!(
        difference("Yes\n", "Yes\0\n").mismatch.in_words(),
        r#"line 1, column 4: expected "Yes", got "Yes\0""#
    );
}

#[test]
fn the_message_never_says_the_same_of_both_sides() {
    let table = [
        (
            "0 7 0\n",
            "0 7 \n",
            r#"column 5: expected "0", got the end of the line"#,
        ),
        (
            "0 7 \n",
            "0 7 0\n",
            r#"column 5: expected the end of the line, got "0""#,
        ),
        (
            "0\t7\n",
            "0\t",
            r#"column 3: expected "7", got nothing more"#,
        ),
        ("0\n", " \x0c0\n", r#"column 1: expected "0", got a space"#),
        (
            "0 7\n",
            "0\x0c7\n",
            "column 2: expected a space, got a form feed",
        ),
        (
            "\0\x01\x02\x03\x04\x05\x06\x07\x08a",
            "\0\x01\x02\x03\x04\x05\x06\x07\x08b",
            "x08b\"",
        ),
    ];
    for (answer, output, end) in table {
        let message = difference(answer, output).mismatch.in_words();
        assert!(message.ends_with(end), "{message}");
    }
}

#[test]
fn the_diff_marks_and_draws_what_differs() {
    assert_eq!(
        drawn(&difference("Yes\n", "Yes\u{a0}\n").diff),
        ["-Yes[]", "+Yes[<U+00A0>]"]
    );
    assert_eq!(
        drawn(&difference("a b\n", "a  b\n").diff),
        ["-a []b", "+a [·]b"]
    );
    assert_eq!(
        drawn(&difference("是的\n", "昰的\n").diff),
        ["-[是]的", "+[昰]的"]
    );
    let diff = difference("1\n2\n3\n4\n", "1\n2\nx\n3\n4\n").diff;
    assert_eq!(drawn(&diff), [" 1[]", " 2[]", "+x[]", " 3[]", " 4[]"]);
    assert_eq!(diff.header, "@@ -1,4 +1,5 @@");
}

#[test]
fn a_long_line_is_centred_on_its_difference() {
    for length in [299, 2_000_000] {
        let start = "a".repeat(length);
        let diff = difference(format!("{start}b\n"), format!("{start}c\n")).diff;
        assert_eq!(diff.column, length + 1);
        assert_eq!(drawn(&diff)[1], format!("+…{}[c]", "a".repeat(32)));
    }
}

#[test]
fn a_huge_diff_is_bounded_and_counts_the_rest() {
    let lines = |letter| {
        (0..200_000)
            .map(|n| format!("{letter}{n}\n"))
            .collect::<String>()
    };
    let diff = difference(lines('a'), lines('b')).diff;
    assert_eq!(
        (
            diff.lines.len(),
            diff.omitted_expected_lines,
            diff.omitted_output_lines
        ),
        (10, 199_995, 199_995)
    );
}

#[test]
fn hints_name_the_cause() {
    let table = [
        ("Yes\n", "", "printed nothing"),
        ("Yes\n", "YES\n", "letter case"),
        ("#1: (5,4)\n", "#1:(5, 4)\n", "spacing"),
        ("#1: (5,4)\n", "#1：（5，4）\n", "full-width"),
        ("Yes\n", "Enter grid:Yes\n", "prompt"),
        ("Yes\n", "請輸入Yes\n", "prompt"),
        ("Yes\n", "Yes\nsum=45\n", "debug"),
        ("1\n2\n", "sum\n1\nsum\n2\n", "debug"),
        ("1\n2\n", "1\n", "stops short"),
        ("Yes\n", "\u{feff}Yes\n", "invisible"),
        ("Yes\n", "\x1b[32mYes\x1b[0m\n", "escape codes"),
    ];
    for (answer, output, cause) in table {
        let hint = difference(answer, output).hint.in_words();
        assert!(hint.contains(cause), "{output:?}: {hint}");
    }
    for (answer, output) in [
        ("Yes\n", "No\n"),
        ("5\n", "15\n"),
        ("5\n", "-5\n"),
        ("5\n", "51\n"),
    ] {
        assert_eq!(difference(answer, output).hint, None, "{output:?}");
    }
    let exact = compare(&rule(Mode::Exact), b"Yes\n", b"Yes\r\n").expect("a mismatch");
    assert!(
        exact.mismatch.in_words().contains("(CR)")
            && exact
                .hint
                .is_some_and(|hint| hint.in_words().contains("(CR)"))
    );
}

#[test]
fn piece_by_piece_accepts_the_usual_large_outputs() {
    let pairs = [
        ("1 2\n", "1 2\n"),
        ("1 2\r\n", "1 2 \n"),
        ("是 ", "是 "),
        ("是", "是"),
    ];
    for (answer, output) in
        pairs.map(|(answer, output)| (answer.repeat(100), output.repeat(100) + "\n"))
    {
        assert!(
            stream::accepts(
                &Rule::default(),
                answer.as_bytes(),
                output.as_bytes(),
                AnswerForm::Clean,
                16
            )
            .unwrap(),
            "{answer}"
        );
    }
}

fn awkward_text() -> impl Strategy<Value = Vec<u8>> {
    let pieces: &[&[u8]] = &[
        b"a",
        b"1",
        b".",
        b" ",
        b"\t",
        b"\n",
        b"\n",
        b"\r\n",
        b"\x1b",
        b"\xe6",
        b"\x80",
        "是".as_bytes(),
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..8)
        .prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn comparers_agree_with_their_definitions(answer in awkward_text(), extra in awkward_text(), at in 0..12usize) {
        let at = at.min(answer.len());
        let output = [&answer[..at], &extra[..extra.len().min(2)], &answer[at..]].concat();
        let latin = |bytes: &[u8]| bytes.iter().map(|byte| char::from(*byte)).collect::<String>();
        let lines = |bytes| latin(bytes).trim_end().split('\n').map(|line| line.trim_end().to_owned()).collect::<Vec<_>>();
        let same_tokens = latin(&answer).split_whitespace().eq(latin(&output).split_whitespace());
        let expected = |same| if same { Ac } else if same_tokens { Pe } else { Wa };
        prop_assert_eq!(verdict(&rule(Mode::Lines), &answer, &output), expected(lines(&answer) == lines(&output)));
        prop_assert_eq!(verdict(&rule(Mode::Tokens), &answer, &output), expected(same_tokens));
        prop_assert_eq!(verdict(&rule(Mode::Exact), &answer, &output), expected(answer == output));
    }

    #[test]
    fn piece_by_piece_never_accepts_what_the_whole_would_reject(parts in prop::collection::vec(awkward_text(), 4), at in 0..30usize, cut in 0..2usize, piece in 2..12usize) {
        let answer = parts[1..].concat();
        let (at, decoded) = (at.min(answer.len()), crate::text::decode(&answer, None));
        let output = [&answer[..at], &parts[0][..parts[0].len().min(1)], &answer[answer.len().min(at + cut)..]].concat();
        for (mode, float_tolerance) in [(Mode::Lines, None), (Mode::Lines, Some(0.2)), (Mode::Tokens, None), (Mode::Exact, None), (Mode::LineTokens, None)] {
            let rule = Rule { float_tolerance, ..rule(mode) };
            for (form, whole) in [(AnswerForm::Raw, &answer[..]), (AnswerForm::Clean, crate::text::clean_lines(&decoded.text).as_bytes())] {
                let accepted = stream::accepts(&rule, &answer[..], &output[..], form, piece).unwrap();
                prop_assert!(!accepted || verdict(&rule, whole, &output) == Ac, "{mode:?} {form:?}");
            }
        }
    }

    #[test]
    fn every_mismatch_shows_a_change_and_no_control_character(answer in awkward_text(), output in awkward_text()) {
        for mode in [Mode::Lines, Mode::Tokens, Mode::Exact, Mode::Kattis, Mode::LineTokens] {
            if let Some(difference) = compare(&rule(mode), &answer, &output) {
                prop_assert_ne!(&difference.mismatch.expected, &difference.mismatch.got);
                prop_assert!(difference.diff.lines.iter().any(|line| line.sign != ' '));
                prop_assert!(!(drawn(&difference.diff).concat() + &difference.mismatch.in_words()).contains(char::is_control));
            }
        }
    }
}
