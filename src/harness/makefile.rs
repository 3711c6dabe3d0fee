//! What the text of the teacher's Makefile says, as far as that shows without running it.

use crate::language::Language;
use crate::text::{self, folder_of};

/// Variables may be made of each other to this depth.
const MAX_EXPANSIONS: usize = 3;

/// The sources that it names, by themselves or by their objects.
pub fn named_sources(makefile: &str, language: &Language) -> Vec<String> {
    let mut words = words_of(makefile);
    let usual = language.extensions.first().map(|it| format!("%.{it}"));
    let pattern = source_pattern(makefile, language).or(usual);
    words.retain(|word| !word.contains(['%', '*', '$']) && !word.starts_with('-'));
    let mut names = words.clone();
    names.retain(|it| {
        has_extension(it, &language.extensions) || has_extension(it, &language.companions)
    });
    let mut sources = names.clone();
    sources.retain(|it| has_extension(it, &language.extensions));
    for object in words.iter().filter(|it| has_extension(it, &["o".into()])) {
        let Some(pattern) = pattern.as_ref() else {
            break;
        };
        if !sources.iter().any(|it| stem_of(it) == stem_of(object)) {
            let stem = match folder_of(pattern) {
                "" if !builds_apart(makefile) => text::split_extension(object).0,
                _ => stem_of(object),
            };
            names.push(pattern.replace('%', stem));
        }
    }
    names
}

/// Such as `src/%.c`, where all its wildcards and pattern rules look for sources alike.
pub fn source_pattern(makefile: &str, language: &Language) -> Option<String> {
    let all = words_of(makefile).into_iter();
    let mut patterns = Vec::from_iter(all.map(|it| it.replace('*', "%")));
    patterns.retain(|it| stem_of(it) == "%" && has_extension(it, &language.extensions));
    // A bare `%.c` beside `src/*.c` is only how their objects are made.
    if patterns.iter().any(|it| it.contains('/')) && !makefile.contains(" *.") {
        patterns.retain(|it| it.contains('/'));
    }
    patterns.dedup();
    let [only] = <[String; 1]>::try_from(patterns).ok()?;
    let is_plain = !folder_of(&only).contains(['%', '$', '.']) && !only.starts_with('/');
    is_plain.then_some(only)
}

/// What it sets `variable` to, if it does so just once and not from its former value.
pub fn value_in<'a>(makefile: &'a str, variable: &str) -> Option<&'a str> {
    let mut all = assignments(makefile).filter(|(name, _)| *name == variable);
    let (_, value) = all.next()?;
    let is_whole = !value.ends_with('\\') && !value.contains(variable);
    (is_whole && all.next().is_none()).then_some(value)
}

/// Whether its objects go to a folder of their own, as by `obj/%.o: %.c`.
fn builds_apart(makefile: &str) -> bool {
    makefile.contains("/%.o")
}

fn code_lines(makefile: &str) -> impl Iterator<Item = &str> {
    makefile.lines().flat_map(|line| line.split('#').next())
}

fn assignments(makefile: &str) -> impl Iterator<Item = (&str, &str)> {
    let halves = code_lines(makefile).filter_map(|line| line.split_once('='));
    halves.map(|(name, value)| (name.trim_end_matches(':').trim(), value.trim()))
}

/// With the value of each variable that is one word, such as a folder.
fn words_of(makefile: &str) -> Vec<String> {
    let mut code = Vec::from_iter(code_lines(makefile)).join("\n");
    let mut variables = Vec::from_iter(assignments(makefile));
    variables.retain(|(_, value)| !value.contains(' '));
    for _ in 0..MAX_EXPANSIONS {
        for (name, value) in &variables {
            let name = name.trim_end_matches(['?', ' ']);
            code = code.replace(&format!("$({name})"), value);
            code = code.replace(&format!("${{{name}}}"), value);
        }
    }
    let words = code.split([' ', '\t', '\n', ':', '=', '(', ')', ',', '\\']);
    words.map(|it| it.trim_start_matches("./").into()).collect()
}

fn stem_of(path: &str) -> &str {
    text::split_extension(text::base_name(path)).0
}

fn has_extension(path: &str, extensions: &[String]) -> bool {
    let (stem, extension) = text::split_extension(path);
    !stem.is_empty() && extensions.contains(&extension)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Languages;

    #[test]
    fn a_value_counts_only_if_it_stands_by_itself() {
        assert_eq!(value_in("CC := gcc -O1 # quick", "CC"), Some("gcc -O1"));
        assert_eq!(value_in("CC := $(CC) -O1", "CC"), None);
        assert_eq!(value_in("CC = gcc\nCC = clang", "CC"), None);
    }

    #[test]
    fn an_object_stands_for_the_source_that_it_is_made_from() {
        let languages = Languages::builtin().unwrap();
        let table = [
            ("p: a.o lib/b.o # c.o", "a.cpp lib/b.cpp"),
            ("p: a.o\na.o: src/a.cc a.h", "src/a.cc a.h"),
            ("p: obj/a.o\nobj/%.o: %.cc", "a.cc"),
            (
                "S = ./src\nO = obj\np: $(O)/a.o\n$(O)/%.o: $(S)/%.cpp",
                "src/a.cpp",
            ),
        ];
        for (makefile, expected) in table {
            let names = named_sources(makefile, languages.of("a.cpp").unwrap());
            assert_eq!(names.join(" "), expected);
        }
    }
}
