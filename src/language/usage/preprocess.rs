//! C and C++ as the compiler reads them, since the parser does not look into macros. Every line
//! keeps its number. The real preprocessor would also expand `assert` and `isdigit` away.

use super::conditions::{Conditions, Truth};
use super::macros::{EMPTY_STRING, Macros, Token};
use super::survey::{Spot, Survey};
use crate::language::{Include, StagedFile, Syntax, tokens};
use std::rc::Rc;

/// One file's macros stay for the next, so headers go first.
pub struct Preprocessor {
    macros: Macros,
}

impl Preprocessor {
    /// With the macros that the compiler's command defines.
    pub fn new(command: &[String]) -> Self {
        let mut macros = Macros::default();
        for definition in command.iter().filter_map(|it| it.strip_prefix("-D")) {
            let (name, value) = definition.split_once('=').unwrap_or((definition, "1"));
            macros.define(&tokens_of(&format!("{name} {value}"), 0));
        }
        Self { macros }
    }

    /// The code alone, with empty strings. Headers and doubtful lines go to the survey.
    pub fn run(&mut self, place: usize, file: &StagedFile, survey: &mut Survey) -> String {
        let originals = Vec::from_iter(file.text.lines());
        let mut conditions = Conditions::default();
        let (mut done, mut code) = (Vec::new(), Vec::new());
        for line in logical_lines(&Syntax::C.mask(&file.text)) {
            let spot = Spot {
                file: place,
                line: line[0].line,
            };
            let holds = conditions.hold();
            survey
                .conditional_lines
                .extend((holds == Truth::Unknown).then_some(spot));
            if line[0].text != "#" {
                code.extend(line.into_iter().filter(|_| holds != Truth::No));
                continue;
            }
            done.extend(self.macros.expand(std::mem::take(&mut code)));
            let Some((directive, operands)) = line[1..].split_first() else {
                continue;
            };
            match (directive.text.as_str(), operands) {
                ("define", _) if holds != Truth::No => self.macros.define(operands),
                ("undef", [name]) if holds != Truth::No => self.macros.undefine(&name.text),
                ("include", _) if holds != Truth::No => {
                    let includes = Include::all_in(originals[spot.line - 1], Syntax::C);
                    survey
                        .headers
                        .extend(includes.into_iter().map(|it| (it.path, spot)));
                }
                (directive, _) => conditions.follow(directive, operands, &self.macros),
            }
        }
        done.extend(self.macros.expand(code));
        if self.macros.is_exhausted() {
            survey.first_error.get_or_insert(Spot {
                file: place,
                line: 1,
            });
        }
        as_text(&without_stars_before_brackets(done))
    }
}

/// Those that have tokens. A backslash at the end of a line joins the next to it.
fn logical_lines(masked: &str) -> Vec<Vec<Token>> {
    let mut lines = Vec::new();
    let mut current = Vec::new();
    for (row, text) in masked.lines().enumerate() {
        current.extend(tokens_of(text, row + 1));
        if current.pop_if(|last| last.text == "\\").is_none() && !current.is_empty() {
            lines.push(std::mem::take(&mut current));
        }
    }
    lines
}

fn tokens_of(masked: &str, line: usize) -> Vec<Token> {
    let origins = Rc::new(Vec::new());
    let mut found = Vec::new();
    for (at, text) in tokens(masked) {
        let before = masked[..at].chars().next_back();
        // A masked literal is a run of quotes.
        if text == "\"" && before == Some('"') {
            continue;
        }
        found.push(Token {
            text: if text == "\"" { EMPTY_STRING } else { text }.into(),
            line,
            follows_space: before.is_none_or(char::is_whitespace),
            origins: origins.clone(),
        });
    }
    found
}

/// The grammar of C++ cannot read `new int *[n]`, and no rule is about the star.
fn without_stars_before_brackets(tokens: Vec<Token>) -> Vec<Token> {
    let mut kept: Vec<Token> = Vec::new();
    for token in tokens {
        while token.text == "[" && kept.pop_if(|last| last.text == "*").is_some() {}
        kept.push(token);
    }
    kept
}

fn as_text(tokens: &[Token]) -> String {
    let mut text = String::new();
    let mut line = 1;
    for token in tokens {
        while line < token.line {
            text.push('\n');
            line += 1;
        }
        if token.follows_space {
            text.push(' ');
        }
        text += &token.text;
    }
    text
}
