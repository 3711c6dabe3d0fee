//! The fingerprint of one program.

use super::listing::list;
use super::names::{self, Binding, Meaning};
use super::teachers_code::TeachersCode;
use super::token::{Token, TokenKind};
use crate::language::{Language, Source, SourceFile};
use crate::model::{CodeFile, ComparedFile, Fingerprint};
use crate::problem::Recipe;
use crate::stored::digest;
use crate::text;
use serde::Serialize;
use std::collections::HashMap;

struct ListedFile<'a> {
    name: &'a str,
    tokens: Vec<Token<'a>>,
}

/// What is compared of a token.
#[derive(Serialize)]
enum Compared<'a> {
    Open(&'a str, &'a str),
    Close,
    Text(&'a str),
    /// The program's own names are numbered by first use.
    Own(usize),
    AnyName,
}

/// Of the files that are built. One that has no code of its own is empty, and has no words.
pub fn of(code: &[CodeFile], recipe: &Recipe, teachers: &TeachersCode) -> Fingerprint {
    let Ok(staged) = recipe.stage(&source_of(code)) else {
        return Fingerprint::default();
    };
    let mut built = Vec::from_iter(code);
    built.retain(|file| staged.files.iter().any(|it| it.original == file.name));
    of_files(&built, &staged.language, teachers)
}

fn source_of(code: &[CodeFile]) -> Source {
    let files = code.iter().map(|file| SourceFile {
        name: file.name.clone(),
        bytes: file.text.clone().into_bytes(),
    });
    Source {
        label: String::new(),
        files: files.collect(),
    }
}

fn of_files(code: &[&CodeFile], language: &Language, teachers: &TeachersCode) -> Fingerprint {
    let trees = Vec::from_iter(code.iter().map(|file| language.parse(&file.text)));
    let mut files = Vec::new();
    for (CodeFile { name, text }, tree) in code.iter().zip(&trees) {
        let mut tokens = list(text, language.syntax, language.grammar().zip(tree.as_ref()));
        teachers.remove_from(&mut tokens);
        files.push(ListedFile { name, tokens });
    }
    files.retain(|file| file.tokens.iter().any(Token::is_word));
    // Files can be renamed too, so their order comes from what they hold.
    if files.len() > 1 {
        files.sort_by_cached_key(|file| shape_of(&file.tokens));
    }
    let (compared, bindings) = with_names_numbered(&files);
    Fingerprint {
        digest: digest(&compared),
        words: files
            .iter()
            .map(|it| teachers.own_words_in(&it.tokens))
            .sum(),
        team: None,
        files: files.iter().map(lines_of).collect(),
        names: bindings.iter().map(|it| it.name.into()).collect(),
    }
}

fn shape_of(tokens: &[Token]) -> String {
    let shape = tokens.iter().filter_map(|token| match token.kind {
        TokenKind::Name(_) => Some(Compared::AnyName),
        _ => as_written(token),
    });
    digest(&Vec::from_iter(shape))
}

fn as_written<'a>(token: &Token<'a>) -> Option<Compared<'a>> {
    match token.kind {
        TokenKind::Open(field, _) => Some(Compared::Open(field, token.text)),
        TokenKind::Close => Some(Compared::Close),
        TokenKind::Fixed | TokenKind::Name(_) => Some(Compared::Text(token.text)),
        TokenKind::Alias | TokenKind::Imported => None,
    }
}

fn with_names_numbered<'a>(files: &[ListedFile<'a>]) -> (Vec<Compared<'a>>, Vec<Binding<'a>>) {
    let listings = Vec::from_iter(files.iter().map(|it| &it.tokens[..]));
    let names = files.iter().map(|it| text::base_name(it.name));
    let modules = Vec::from_iter(names.map(|it| text::split_extension(it).0));
    let meanings = names::meanings(&listings, &modules);
    let (mut compared, mut bindings, mut numbers) = (Vec::new(), Vec::new(), HashMap::new());
    for (token, meaning) in listings.into_iter().flatten().zip(meanings) {
        match meaning {
            Meaning::AsWritten => compared.extend(as_written(token)),
            Meaning::OwnKeyword => compared.push(Compared::AnyName),
            Meaning::Own(binding) => {
                let number = *numbers.entry(binding).or_insert(bindings.len());
                if number == bindings.len() {
                    bindings.push(binding);
                }
                compared.push(Compared::Own(number));
            }
        }
    }
    (compared, bindings)
}

fn lines_of(file: &ListedFile) -> ComparedFile {
    let words = file.tokens.iter().filter(|it| it.is_word());
    let mut lines = Vec::from_iter(words.enumerate().map(|(before, word)| (word.line, before)));
    lines.dedup_by_key(|(line, _)| *line);
    ComparedFile {
        name: file.name.into(),
        lines,
    }
}
