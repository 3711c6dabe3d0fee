use super::*;
use crate::compare::compare;
use crate::report::words::InWords;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn rule(mode: Mode) -> Rule {
    Rule {
        mode,
        ..Rule::default()
    }
}

/// Each row is an answer, outputs that pass, and outputs that do not.
#[track_caller]
fn check(rule: &Rule, table: &[(&str, &[&str], &[&str])]) {
    for (answer, right, wrong) in table {
        for output in right.iter().chain(*wrong) {
            let passes = compare(rule, answer.as_bytes(), output.as_bytes()).is_none();
            assert_eq!(passes, right.contains(output), "{answer:?} in {output:?}");
        }
    }
}

fn failure(mode: Mode, answer: &str, output: &str) -> Difference {
    compare(&rule(mode), answer.as_bytes(), output.as_bytes()).unwrap()
}

#[test]
fn contains_finds_whole_numbers() {
    let sevens = [
        "和是7",
        "和是７。",
        "It is 7.",
        "n7",
        "7cm",
        "+7",
        "10-7",
        "7。5",
        "Wait...7",
    ];
    let others = [
        "17",
        "-7",
        "7.5",
        "和是－７",
        "−7",
        "0.7",
        "= .7",
        "７．５",
        "7e3",
        "7.0",
        "",
    ];
    check(
        &rule(Mode::Contains),
        &[
            ("7\n", &sevens, &others),
            ("-7\n", &["和是-7", "is-7."], &["7", "3-7", "-70"]),
            ("3.50\n", &["$3.50."], &["3.5", "13.50", "3.501"]),
            ("32\n", &["\x1b[1m32\x1b[0m"], &["\x1b[32m7"]),
        ],
    );
}

#[test]
fn contains_finds_whole_words_in_order() {
    check(
        &rule(Mode::Contains),
        &[
            (
                "No\n",
                &["Grid? No.", "答案No了"],
                &["Not", "no", "No1", "1No", "Noël"],
            ),
            ("can\n", &["'can'"], &["can't", "can’t", "can_do"]),
            ("是質數\n", &["請輸入：7是質數！", "不是質數"], &["是合數"]),
            (
                "和: 7\n",
                &["和：7", "和 :\u{3000}７\r\n"],
                &["和 7", "和:\n7"],
            ),
            ("a\n\nb\n", &["a b", "> a\n> b"], &["b a", "ab"]),
            ("1\n1\n", &["1 1"], &["1", "11"]),
            ("1 1 2\n", &["1 1 1 2"], &["1 2", "1 1\n2"]),
        ],
    );
}

#[test]
fn numbers_are_compared_by_value() {
    let long = "123456789012345678901";
    check(
        &rule(Mode::Numbers),
        &[
            (
                "Sum: 7\n",
                &["和是７。", "7.00", "07", "0.7e1", "n7"],
                &["-7", "7 7", "70", ""],
            ),
            ("7\n", &["num1: num2: 7"], &["Enter 2 numbers: 7"]),
            (
                "10 3 -0.5\n",
                &["10-3 is\n-.50."],
                &["10 -3 -0.5", "3 10 -0.5"],
            ),
            ("0\n", &["-0.00"], &["1e-400"]),
            ("R3C4\n", &["row 3, column 4"], &["R5C6"]),
            (long, &[long], &["123456789012345678902"]),
        ],
    );
}

#[test]
fn a_tolerance_holds_for_decimals_alone() {
    for mode in [Mode::Contains, Mode::Numbers] {
        let rule = Rule {
            float_tolerance: Some(0.01),
            ..rule(mode)
        };
        let table: [(_, &[_], &[_]); 2] = [
            ("3.14", &["π是３．１４１５。"], &["3.2", "-3.14"]),
            ("1000", &["1000"], &["1001"]),
        ];
        check(&rule, &table);
    }
}

#[test]
fn a_pattern_is_found_anywhere_and_anchored_at_lines() {
    check(
        &rule(Mode::Regex),
        &[
            ("[Ss]um\\D*7\\b\n", &["a? Sum is 7!"], &["Sum is 77"]),
            ("^a  \nb\t\n \n", &["a\nb", "a \nb"], &["ab"]),
            ("a\\ \n", &["a b"], &["ab"]),
            ("^a$\n^b$\n", &["x\na\nb", "a\r\nb\r\n"], &["a b"]),
        ],
    );
    let answer = rule(Mode::Regex).answer_for(b"(1+2)*3 \n9\n".to_vec());
    let answer = str::from_utf8(&answer).unwrap();
    check(
        &rule(Mode::Regex),
        &[(answer, &["(1+2)*3\n9"], &["(1+2)*3\n99"])],
    );
    let bad = Search::new(&rule(Mode::Regex), b"a\n(b\n").err().unwrap();
    assert_eq!((bad.line, bad.cause.as_str()), (2, "unclosed group"));
}

#[test]
fn letter_case_can_be_ignored_under_any_rule_for_text() {
    use Mode::*;
    for mode in [Lines, Tokens, LineTokens, Kattis, Contains, Regex] {
        let rule = Rule {
            ignore_case: true,
            ..rule(mode)
        };
        check(&rule, &[("Oui Été\n", &["OUI éTÉ\n"], &["Oui Ete\n"])]);
    }
}

#[test]
fn bytes_that_are_not_text_still_differ() {
    let rule = rule(Mode::Contains);
    assert!(compare(&rule, b"\xa4\xa4", b"> \xa4\xa4").is_none());
    assert!(compare(&rule, b"\xa4\xa4", b"> \xa4\xa5").is_some());
}

#[test]
fn a_failure_tells_what_was_looked_for() {
    use Mode::*;
    let table = [
        (Contains, "7", "8", "looked for \"7\", and did not find it"),
        (
            Contains,
            "a\nb",
            "b a\nc",
            "looked for \"b\" from line 2, column 1 on, and did not find it",
        ),
        (
            Regex,
            "a+\n",
            "b",
            "looked for the pattern /a+/, and did not find it",
        ),
        (
            Numbers,
            "7",
            "x\n和是8",
            "line 2, column 3: expected \"7\", got \"8\"",
        ),
        (
            Numbers,
            "7 8",
            "7\n",
            "line 1, column 2: expected \"8\", got no more numbers",
        ),
    ];
    for (mode, answer, output, words) in table {
        assert_eq!(failure(mode, answer, output).mismatch.in_words(), words);
    }
}

#[test]
fn hints_name_the_cause() {
    use Mode::*;
    let prompt = Some(Hint::NumberInPrompt);
    let table = [
        (Numbers, "7", "Enter 2 numbers: 7", prompt.clone()),
        (Numbers, "2", "請輸入2個數：和是2", prompt.clone()),
        (Numbers, "7 8", "Digit (1-9)\n7\nNumber 2: 8", prompt),
        (Numbers, "7", "Enter 2 numbers: 8", None),
        (Numbers, "7", "3 4 7", None),
        (Numbers, "7", "The results are 6 7", None),
        (
            Contains,
            "Yes",
            "Enter a gridYes",
            Some(Hint::NotAWholeWord),
        ),
        (Contains, "a\nb", "b a", Some(Hint::OutOfOrder)),
        (Contains, "Yes", "YES", Some(Hint::OnlyLetterCase)),
        (Contains, "7", "17", None),
        (Regex, "a", "\n", Some(Hint::PrintedNothing)),
    ];
    for (mode, answer, output, hint) in table {
        assert_eq!(failure(mode, answer, output).hint, hint, "{output}");
    }
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_text_is_found_in_itself_and_none_causes_a_panic(
        text in "[-0-2e.。７a和 '\n\r\x1b\\[(]{0,12}",
        other in any::<Vec<u8>>(),
    ) {
        for mode in [Mode::Contains, Mode::Numbers] {
            prop_assert!(compare(&rule(mode), text.as_bytes(), text.as_bytes()).is_none());
            compare(&rule(mode), text.as_bytes(), &other);
            compare(&rule(mode), &other, text.as_bytes());
        }
    }
}
