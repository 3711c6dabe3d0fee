//! The rules as data. What they do to real programs is tested in tests/judge/dialects.rs.

use super::rule::{Catalogue, Stage, regex, support_text};
use super::view::View;
use super::{adapted, with_plain_names};
use crate::language::{self, Languages, Source, Staged};
use std::collections::BTreeSet;

#[test]
fn every_rule_can_be_followed() {
    let catalogue = Catalogue::get().unwrap();
    let languages = Languages::builtin().unwrap();
    for complaint in catalogue.complaints.values() {
        let values = [("{it}", "x"), ("{file}", "x"), ("{line}", "1")];
        regex(&language::fill(complaint, &values)).unwrap();
    }
    for rule in &catalogue.rules {
        let name = &rule.dialect;
        let further = rule.also.iter().map(|edit| &edit.find);
        for pattern in further.chain(&rule.given).chain([&rule.find]) {
            regex(pattern).unwrap();
        }
        assert_eq!(rule.find.is_empty(), rule.view == View::Globals, "{name}");
        for complaint in &rule.complaints {
            catalogue.complaint(complaint).unwrap();
        }
        for file in &rule.support {
            support_text(file).unwrap();
        }
        for id in rule.languages.iter().chain(&rule.language) {
            assert!(languages.iter().any(|it| it.id == *id), "{name}: {id}");
        }
        let edits = rule.with.is_some() || !rule.also.is_empty();
        let has_remedy = edits || !rule.flags.is_empty() || rule.language.is_some();
        assert_eq!(has_remedy, rule.stage != Stage::Obstacle, "{name}");
    }
}

#[test]
fn every_dialect_has_a_sentence_and_every_sentence_a_dialect() {
    let lines = include_str!("../report/words/messages/en/dialects.ftl").lines();
    let sentences = lines.filter_map(|line| line.strip_prefix("dialect-")?.split(' ').next());
    let rules = Catalogue::get().unwrap().rules.iter();
    let dialects = BTreeSet::from_iter(rules.map(|rule| rule.dialect.as_str()));
    assert_eq!(dialects, sentences.collect());
}

/// The text of a program after the rules of one stage.
fn after(stage: Stage, name: &str, text: &str, messages: &str) -> String {
    let languages = Languages::builtin().unwrap();
    let staged = Staged::new(&Source::single(name, text), &languages).unwrap();
    let adapted = adapted(&staged, &[stage], messages, &languages).unwrap();
    adapted.unwrap_or(staged).files[0].text.trim_end().into()
}

#[test]
fn comments_and_strings_are_not_code_and_lines_keep_their_numbers() {
    let text = "/* void main() */ char *s = \"void main()\";\n\
                void f() { return; }\n\
                void\nmain() { return\n; }";
    let expected = text.replace("void\nmain() { return\n;", "int\nmain() { return 0;\n");
    assert_eq!(after(Stage::Run, "a.c", text, ""), expected);
}

#[test]
fn a_renamed_global_leaves_the_librarys_members_alone() {
    let messages = "./main.cpp:1:1: error: reference to 'size' is ambiguous\n\
                    /usr/include/x.h:1:1: note: candidates are: 'std::size(const T&)'";
    let text = "int SIZE; struct S { int SIZE; };\n\
                int f(S s) { return SIZE + s.SIZE + v.size() + p->size() + std::size(v); }";
    assert_eq!(
        after(
            Stage::Build,
            "a.cpp",
            &text.replace("SIZE", "size"),
            messages
        ),
        text.replace("SIZE", "_judge_own_size")
    );
}

#[test]
fn only_a_long_that_stands_alone_is_narrowed() {
    let messages = "./main.c:1:1: warning: format '%d' expects argument of type 'int *', \
                    but argument 2 has type 'long int *'";
    let text =
        "long a; unsigned long int b; long long c; long double d; char *f = \"%ld %lld %lf\";";
    assert_eq!(
        after(Stage::RunGuess, "a.c", text, messages),
        "int a; unsigned int b; long long c; long double d; char *f = \"%d %lld %lf\";"
    );
}

#[test]
fn messages_get_the_students_names_back() {
    assert_eq!(
        with_plain_names("_judge_/a.h: _judge_itoa(_judge_own_data)"),
        "_judge_/a.h: itoa(data)"
    );
}
