//! Taking a student's own `main` out of the teacher's way.

use super::definitions::{blanked, definitions};
use super::expectations::Expectations;
use super::scripts;
use crate::language::{Grammar, Language, SUPPORT_PREFIX, Staged, is_main, tokens};
use crate::model::{CodePlace, Note};

/// Java needs nothing: each class may have a `main`.
pub fn remove(staged: &mut Staged, expected: &Expectations) {
    let language = staged.language.clone();
    for file in staged.files.iter_mut().filter(|file| !file.is_support()) {
        match language.grammar() {
            Some(Grammar::C | Grammar::Cpp) => file.text = without_c_main(&file.text, &language),
            Some(Grammar::Rust) => file.text = without_rust_main(&file.text, &language),
            Some(Grammar::Python | Grammar::Javascript)
                if file.is_unit && !expected.only_runs_a_script() =>
            {
                let (text, first_line) = scripts::as_module(&file.text, &language, &expected.used);
                file.text = text;
                let file = file.original.clone();
                let place = first_line.map(|line| CodePlace { file, line });
                staged.notes.extend(place.map(Note::OwnMainLeftOut));
            }
            _ => {}
        }
    }
}

pub fn without_c_main(text: &str, language: &Language) -> String {
    if !language.defines_main(text) {
        return text.into();
    }
    let mut spans = Vec::new();
    if let Some(tree) = language.parse(text) {
        let mains = tree.nodes().filter(|node| is_main(&tree, *node));
        // A broken one may have swallowed the functions after it.
        spans.extend(mains.filter(|it| !it.has_error()).map(|it| it.byte_range()));
    }
    if !spans.is_empty() {
        return blanked(text, &spans, "");
    }
    let masked = language.syntax.mask(text);
    let names = tokens(&masked).filter(|(_, word)| *word == "main");
    let spans = Vec::from_iter(names.map(|(at, word)| at..at + word.len()));
    blanked(text, &spans, &format!("{SUPPORT_PREFIX}own_main"))
}

fn without_rust_main(text: &str, language: &Language) -> String {
    let mut mains = definitions(language, text);
    mains.retain(|it| it.is_outermost && it.name == "main");
    let spans = Vec::from_iter(mains.into_iter().map(|it| it.span));
    // An attribute before it still needs something to be about.
    blanked(text, &spans, "const _: () = ();")
}
