//! What a student has copied from the problem's `provided` files, as everyone may.

use super::listing::list;
use super::token::{Token, TokenKind};
use crate::problem::Recipe;
use std::collections::HashSet;
use std::ops::Range;

const DEFINITION_ENDINGS: [&str; 6] = [
    "_definition",
    "_item",
    "class_declaration",
    "constructor_declaration",
    "function_declaration",
    "method_declaration",
];

#[derive(Default)]
pub struct TeachersCode {
    /// The words of each statement and definition.
    pieces: HashSet<Vec<String>>,
    longest: usize,
}

impl TeachersCode {
    pub fn of(recipe: &Recipe) -> Self {
        let mut code = Self::default();
        for (language, text) in recipe.harness.provided_code() {
            let tree = language.parse(text);
            let tokens = list(text, language.syntax, language.grammar().zip(tree.as_ref()));
            for span in pieces_in(&tokens) {
                code.longest = code.longest.max(span.len());
                code.pieces.insert(words_of(&tokens[span]));
            }
        }
        code
    }

    /// Takes out each whole function or class of the teacher's.
    pub fn remove_from(&self, tokens: &mut Vec<Token>) {
        let mut is_copied = self.copied(tokens, is_definition).into_iter();
        tokens.retain(|_| is_copied.next() == Some(false));
    }

    /// A statement of the teacher's is still compared, since a student may have written the same
    /// by chance, and a twin have renamed it. But it adds nothing to a program's length.
    pub fn own_words_in(&self, tokens: &[Token]) -> usize {
        let marked = tokens.iter().zip(self.copied(tokens, |_| true));
        marked
            .filter(|(token, is_copied)| token.is_word() && !is_copied)
            .count()
    }

    /// For each token, whether it is in a copied piece of a kind that `counts`.
    fn copied(&self, tokens: &[Token], counts: fn(&str) -> bool) -> Vec<bool> {
        let mut is_copied = vec![false; tokens.len()];
        for span in pieces_in(tokens) {
            let piece = &tokens[span.clone()];
            if piece.len() <= self.longest
                && counts(piece[0].text)
                && self.pieces.contains(&words_of(piece))
            {
                is_copied[span].fill(true);
            }
        }
        is_copied
    }
}

fn is_definition(kind: &str) -> bool {
    DEFINITION_ENDINGS.iter().any(|it| kind.ends_with(it))
}

/// Each statement and definition, from its opening to its closing.
fn pieces_in(tokens: &[Token]) -> Vec<Range<usize>> {
    let (mut pieces, mut starts) = (Vec::new(), Vec::new());
    for (place, token) in tokens.iter().enumerate() {
        match token.kind {
            TokenKind::Open(..) => starts.push(place),
            TokenKind::Close => pieces.extend(starts.pop().map(|start| start..place + 1)),
            _ => {}
        }
    }
    pieces.retain(|span| {
        let kind = tokens[span.start].text;
        is_definition(kind) || kind.ends_with("statement") || kind.ends_with("declaration")
    });
    pieces
}

fn words_of(tokens: &[Token]) -> Vec<String> {
    let words = tokens.iter().filter(|it| it.is_word());
    words.map(|it| it.text.into()).collect()
}
