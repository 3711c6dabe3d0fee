//! The messages against each other, and against the code that asks for them.

use super::catalog::{BUILT_IN, ENGLISH, built_in_text};
use super::translation::outline;
use super::{Catalog, FeedbackLanguage, InWords, Translated};
use crate::model::{Cause, Diagnosis};
use regex::Regex;
use std::collections::BTreeSet;
use strum::IntoEnumIterator;

/// All the Rust that may name a message.
fn code() -> String {
    let mut code = String::new();
    for folder in ["report", "cli"] {
        let folder = format!("{}/src/{folder}", env!("CARGO_MANIFEST_DIR"));
        for entry in walkdir::WalkDir::new(folder) {
            let path = entry.unwrap().into_path();
            if path.extension().is_some_and(|it| it == "rs") && !path.ends_with("tests.rs") {
                let text = std::fs::read_to_string(path).unwrap();
                code.extend(text.lines().filter(|line| !line.trim().starts_with("//")));
            }
        }
    }
    code
}

#[test]
fn every_language_has_every_message_with_the_same_variables() {
    let english = built_in_text(ENGLISH);
    let english = BTreeSet::from_iter(outline(&english).unwrap());
    assert!(english.len() > 250, "only {} messages", english.len());
    for language in BUILT_IN {
        let text = built_in_text(language);
        let messages = BTreeSet::from_iter(outline(&text).unwrap());
        let differences = Vec::from_iter(messages.symmetric_difference(&english));
        assert!(differences.is_empty(), "{language}: {differences:?}");
    }
}

#[test]
fn every_cause_has_a_message_and_every_such_message_a_cause() {
    let english = built_in_text(ENGLISH);
    let ids = outline(&english).unwrap().into_keys();
    let worded = BTreeSet::from_iter(ids.filter_map(|id| id.strip_prefix("cause-")));
    let causes = BTreeSet::from_iter(Cause::iter().map(Cause::id));
    assert_eq!(
        Vec::from_iter(causes.symmetric_difference(&worded)),
        [&""; 0]
    );
    assert_eq!(Cause::Uninitialised.in_words(), "Uninitialised variable");
}

#[test]
fn a_cause_reads_whole_with_a_subject_and_without() {
    for catalog in Catalog::each_built_in() {
        for cause in Cause::iter() {
            let mut diagnosis = Diagnosis::new(cause, None);
            let without = diagnosis.said_in(&catalog);
            diagnosis.subject = Some("total".into());
            let with = diagnosis.said_in(&catalog);
            assert!(!format!("{with}{without}").contains("{$"), "{with}");
        }
    }
}

#[test]
fn the_code_asks_for_every_message_and_for_no_other() {
    let english = built_in_text(ENGLISH);
    let mut ids = BTreeSet::from_iter(outline(&english).unwrap().into_keys());
    // These ids are put together, and have tests of their own.
    ids.retain(|id| !id.starts_with("cause-") && !id.starts_with("dialect-"));
    let families = BTreeSet::from_iter(ids.iter().filter_map(|id| id.split('-').next()));
    let families = Vec::from_iter(families).join("|");
    let code = code();
    let mut asked = BTreeSet::new();
    for pattern in [
        format!(r#""((?:{families})(?:-[a-z0-9]+)+)""#),
        r#"(?:say!\(\s*\w+,\s*|\.message\()"([^"]+)""#.into(),
    ] {
        for found in Regex::new(&pattern).unwrap().captures_iter(&code) {
            asked.insert(found.get(1).unwrap().as_str());
        }
    }
    assert_eq!(Vec::from_iter(asked.symmetric_difference(&ids)), [&""; 0]);
}

#[test]
fn each_region_keeps_to_its_own_terms() {
    let taiwan = [
        "程式",
        "檔案",
        "記憶體",
        "陣列",
        "變數",
        "函式",
        "迴圈",
        "字串",
    ];
    let mainland = ["程序", "内存", "数组", "变量", "函数", "循环", "字符"];
    let converted_mainland = ["程序", "內存", "數組", "變量", "函數", "字符", "信息"];
    let converted_taiwan = ["程式", "档案", "记忆体", "阵列", "变数", "函式", "回圈"];
    let regions = [
        (
            "zh-TW",
            &taiwan[..],
            [mainland, converted_mainland].concat(),
        ),
        (
            "zh-CN",
            &mainland,
            [&taiwan[..], &converted_taiwan].concat(),
        ),
    ];
    for (language, own, foreign) in regions {
        let text = built_in_text(language);
        assert!(text.contains(own[0]));
        for term in foreign {
            assert!(!text.contains(term), "{term} in {language}");
        }
    }
}

#[test]
fn a_locale_chooses_its_script_unless_its_terminal_is_not_utf8() {
    for (locale, language) in [
        ("zh_TW.UTF-8", "zh-TW"),
        ("zh_HK.utf8", "zh-TW"),
        ("zh-Hant-TW", "zh-TW"),
        ("zh_CN.UTF-8@pinyin", "zh-CN"),
        ("zh_SG", "zh-CN"),
        ("zh", "zh-CN"),
        ("zh_TW.Big5", "en"),
        ("zh_CN.GB18030", "en"),
        ("de_DE.UTF-8", "en"),
        ("C", "en"),
        ("", "en"),
    ] {
        let chosen = FeedbackLanguage::of_locale(locale);
        assert_eq!(chosen, FeedbackLanguage::BuiltIn(language), "{locale}");
    }
}

#[test]
fn a_list_is_joined_as_its_language_does() {
    let lists = Catalog::each_built_in().map(|it| it.list(["a", "b", "c", "d"], 2));
    assert_eq!(
        Vec::from_iter(lists),
        [
            "a, b and 2 more",
            "a、b，以及另外 2 個",
            "a、b，以及另外 2 个"
        ]
    );
}
