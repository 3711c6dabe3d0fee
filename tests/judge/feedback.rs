//! What a student reads, in each language, and what the teacher learns of the class's causes.

use crate::steady::{self, Screens};
use crate::support::*;
use insta::assert_snapshot;

const GRADE: &str = "grade download -p sum -p half --roster roster.csv --overrides decisions.toml";
const DIVIDES: &str = "number = int(input())\nprint(number * number // number)\n";

/// The problem `echo`, with a sample and a hidden case that `DIVIDES` fails, and a class.
fn class() -> Desk {
    let desk = Desk::workspace("");
    desk.case("cases/echo/sample/2", "0\n", "0\n")
        .case("cases/echo/secret/zero", "000\n", "000\n")
        .write("class/ada.py", DIVIDES)
        .write("class/bo.py", format!("\n{DIVIDES}"))
        .write("class/cy.py", "if True\n    print(input())\n")
        .write("class/di.c", ECHO);
    desk
}

#[test]
fn the_score_the_cause_and_the_line_come_first_in_each_language() {
    if !has("python3") {
        return;
    }
    let desk = class();
    let mut screens = Screens::default();
    for language in ["en", "zh-TW", "zh-CN"] {
        let flag = format!("--feedback-language {language}");
        desk.judge(&format!("grade class -p echo --out hw {flag}"))
            .exits(0);
        let letter = desk.read("hw/feedback/ada.txt");
        let start = Vec::from_iter(letter.lines().take(9)).join("\n");
        assert!(start.ends_with("   2 | print(number * number // number)"));
        assert!(!letter.contains("000") && !letter.contains("secret/"));
        screens.add(
            language,
            &desk.judge(&format!("test class/cy.py -p echo -q {flag}")),
        );
    }
    let screens = screens.to_string();
    assert!(screens.contains("CE  echo：編譯錯誤：程式無法編譯"));
    assert!(screens.contains("CE  echo：编译错误：程序无法通过编译"));
}

#[test]
fn a_whole_class_is_told_in_chinese_and_the_json_stays_as_it_is() {
    let desk = Desk::course().alone();
    desk.judge(&format!("{GRADE} --out hw2"));
    let english = desk.read("hw2/results.json");
    for language in ["zh-TW", "zh-CN"] {
        desk.judge(&format!("{GRADE} --out hw2 --feedback-language {language}"));
        assert_snapshot!(language, desk.read_all("hw2/feedback"));
        assert_eq!(desk.read("hw2/results.json"), english);
    }
}

#[test]
fn a_flag_beats_the_workspace_which_beats_the_locale() {
    let desk = Desk::workspace("");
    desk.write("a.c", ECHO).write("class/ada.c", ECHO);
    let test = "test a.c -p echo";
    in_locale(&desk, test, "zh_TW.UTF-8").says("1 筆測資通過 1 筆");
    in_locale(&desk, test, "zh_CN.UTF-8").says("1 个测试点通过 1 个");
    let mut overruled = desk.command(test);
    overruled.env("LANG", "zh_TW.UTF-8").env("LC_ALL", "C");
    Ran::of(&mut overruled).says("1 of 1 case passed");
    // A maintainer's screen, and what a teacher sends, do not depend on whose machine it is.
    in_locale(&desk, "run", "zh_TW.UTF-8").says("1 of 1 case passed");
    in_locale(&desk, "grade class -p echo --out hw", "zh_TW.UTF-8").exits(0);
    assert!(desk.read("hw/feedback/ada.txt").starts_with("Feedback on"));

    desk.write("runner.toml", "feedback_language = 'zh_cn'");
    in_locale(&desk, &format!("{test} --gradescope g.json"), "zh_TW.UTF-8").says("个测试点");
    assert!(desk.read("g.json").contains("得分 100/100"));
    desk.judge(&format!("{test} --feedback-language en"))
        .says("1 of 1 case passed");
}

fn in_locale(desk: &Desk, line: &str, locale: &str) -> Ran {
    Ran::of(desk.command(line).env("LANG", locale))
}

#[test]
fn a_teachers_messages_replace_ours_and_reach_a_merge() {
    let desk = Desk::workspace("");
    let russian = "summary-passed =\r\n    { $total ->\r\n        [one] { $total } тест\r\n       \
                   *[other] { $total } тестов\r\n    }\r\n";
    desk.write("runner.toml", "feedback_language = 'words/ru.ftl'")
        .write("words/ru.ftl", utf16(russian))
        .write("zh-TW.ftl", "verdict-ac = 全對")
        .write_all("class", &[("ada.c", ECHO), ("bo.c", ECHO)]);
    let mut elsewhere = desk.command("test ada.c -p echo");
    Ran::of(elsewhere.current_dir(desk.path("class")))
        .says("accepted, 1 тест,")
        .says("ru.ftl lacks some messages, which stay in English");
    desk.judge("test class/ada.c -p echo --feedback-language zh-TW.ftl")
        .says("全對，1 筆測資通過 1 筆")
        .never_says("lacks");
    desk.judge("test class/ada.c -p echo --json words/ru.ftl")
        .exits(2)
        .says("the messages");

    let grade = "grade class -p echo --shard";
    desk.judge(&format!("{grade} 1/2 --out one")).exits(0);
    desk.judge(&format!("{grade} 2/2 --out two")).exits(0);
    desk.judge(&format!("{grade} 2/2 --out other --feedback-patches"));
    std::fs::remove_file(desk.path("words/ru.ftl")).unwrap();
    desk.judge("merge one two --out hw").exits(0);
    assert_eq!(desk.read_all("hw/feedback").matches("1 тест)").count(), 2);
    desk.judge("merge one other --out hw")
        .exits(2)
        .says("different feedback settings");
}

#[test]
fn mistakes_in_a_teachers_messages_are_named_with_their_line() {
    let desk = Desk::with_case("", "");
    desk.write("a.c", ECHO);
    let mut screens = Screens::default();
    for text in [
        "verdict-ac = ok\nverdict-wrong = no",
        "verdict-ac = ok\n\nverdict-ac = fine",
        "outcome =\n    { $score } von\n    { $mots }",
        "outcome = { score }",
        "outcome = { $score\n\nverdict-ac = ok",
        "verdict-ac ＝ 通過",
        "outcome = ｛ $score ｝",
        "verdict-ac =\n    .title = ok",
        "-judge = Richter",
        "# nothing yet",
    ] {
        desk.write("de.ftl", text);
        let ran = desk.judge("test a.c --cases t --feedback-language de.ftl");
        screens.add(&format!("{text:?}"), ran.exits(2));
    }
    for language in ["missing.ftl", "zh"] {
        let ran = desk.judge(&format!(
            "test a.c --cases t --feedback-language {language}"
        ));
        screens.add(language, ran.exits(2));
    }
    desk.write("runner.toml", "\nfeedback_language = 'tw'");
    screens.add("runner.toml", desk.judge("test a.c --cases t").exits(2));
    assert_snapshot!(screens);
}

#[test]
fn a_summary_in_a_worksheet_replaces_one_in_any_language_and_spares_the_teachers_words() {
    let desk = Desk::course();
    let grade = "grade download -p half --roster roster.csv --out hw2 --feedback-language";
    let mut earlier = "half: 100 of 100 points (accepted, 2 of 2 cases passed).";
    desk.judge(&format!("{grade} en"));
    for (language, summary) in [
        ("zh-TW", "half: 得分 100/100（通過，2 筆測資通過 2 筆）。"),
        ("zh-CN", "half: 得分 100/100（通过，2 个测试点通过 2 个）。"),
        ("en", earlier),
    ] {
        let uploaded = desk.read("hw2/gradebook.csv");
        desk.write(
            "roster.csv",
            uploaded.replace(earlier, &format!("{earlier} 很好")),
        );
        desk.judge(&format!("{grade} {language}"));
        let sheet = desk.read("hw2/gradebook.csv");
        assert!(sheet.contains(&format!("{summary} 很好")), "{sheet}");
        assert!(!sheet.contains(earlier), "{sheet}");
        earlier = summary;
    }
}

#[test]
fn the_class_is_grouped_by_cause() {
    if !has("python3") {
        return;
    }
    let desk = class();
    let screen = steady::screen(&desk.judge("grade class -p echo --out hw"));
    let rows = "Students by cause:\n    2  Division by zero  echo  ada, bo\n    \
                1  Missing colon     echo  cy\n\n";
    assert!(screen.contains(rows), "{screen}");
    let page = desk.read("hw/report.html");
    assert!(page.contains(r#""kind":"division-by-zero","members":[0,1]"#));
    assert_eq!(page.matches("This line divides by zero").count(), 2);
}
