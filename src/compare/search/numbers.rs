//! `numbers`: the output's numbers are the answer's, by value.

use super::atoms::{Atom, AtomKind, Atoms};
use super::miss::{Miss, line_index, quote};
use crate::compare::rules::{Rule, is_close};
use crate::model::{Hint, Token};

/// A longer output is not searched for prompts.
const MAX_PROMPTED_BYTES: usize = 1 << 20;
/// How far from a number the rest of its prompt may be.
const PROMPT_ATOMS: usize = 12;

pub fn miss(rule: &Rule, answer: &str, output: &str) -> Option<Miss> {
    let (wanted, given) = first_difference(rule, numbers(answer), numbers(output))?;
    // The 1 of `num1` is part of a word, but the 7 of `Enter a number7` is not.
    let apart_from_words = numbers(output).filter(|number| !number.is_joined);
    first_difference(rule, numbers(answer), apart_from_words)?;

    let last_line = line_index(answer, answer.trim_end().len());
    let line = wanted.map_or(last_line, |it| line_index(answer, it.offset));
    let place = given.map_or(output.trim_end().len(), |it| it.offset);
    Some(Miss {
        answer_lines: line..line + 1,
        hint: is_spoilt_by_prompts(rule, answer, output).then_some(Hint::NumberInPrompt),
        ..Miss::at(output, place, token(wanted), token(given))
    })
}

/// None for an answer without numbers.
pub fn gist(answer: &str) -> Option<String> {
    let values = Vec::from_iter(numbers(answer).map(|number| exact_value(&number)));
    (!values.is_empty()).then(|| values.join(" "))
}

fn numbers(text: &str) -> impl Iterator<Item = Atom<'_>> {
    Atoms::of(text).filter(|atom| atom.kind == AtomKind::Number)
}

fn token(number: Option<Atom>) -> Token {
    number.map_or(Token::NoMoreNumbers, |it| Token::Word(quote(it.text)))
}

fn first_difference<'a>(
    rule: &Rule,
    mut wanted: impl Iterator<Item = Atom<'a>>,
    mut given: impl Iterator<Item = Atom<'a>>,
) -> Option<(Option<Atom<'a>>, Option<Atom<'a>>)> {
    loop {
        match (wanted.next(), given.next()) {
            (None, None) => return None,
            (Some(wanted), Some(given)) if is_same(rule, &wanted, &given) => {}
            differing => return Some(differing),
        }
    }
}

fn is_same(rule: &Rule, wanted: &Atom, given: &Atom) -> bool {
    if wanted.text == given.text || exact_value(wanted) == exact_value(given) {
        return true;
    }
    let [wanted, given] = [wanted, given].map(|it| String::from_iter(it.chars()));
    rule.float_tolerance
        .is_some_and(|tolerance| is_close(wanted.as_bytes(), given.as_bytes(), tolerance))
}

/// One spelling for each value. An f64 would take two long integers for the same.
fn exact_value(number: &Atom) -> String {
    let written = String::from_iter(number.chars()).to_ascii_lowercase();
    let (mantissa, exponent) = written.split_once('e').unwrap_or((&written, "0"));
    let Ok(exponent) = exponent.parse::<i32>() else {
        return written;
    };
    let unsigned = mantissa.trim_start_matches('-');
    let sign = &mantissa[..mantissa.len() - unsigned.len()];
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let digits = format!("{whole}{fraction}");
    let digits = digits.trim_start_matches('0');
    let point = digits.len() as i64 - fraction.len() as i64 + i64::from(exponent);
    match digits.trim_end_matches('0') {
        "" => "0".into(),
        significant => format!("{sign}0.{significant}e{point}"),
    }
}

/// Whether the output is right but for numbers in its prompts.
fn is_spoilt_by_prompts(rule: &Rule, answer: &str, output: &str) -> bool {
    if output.len() > MAX_PROMPTED_BYTES {
        return false;
    }
    // From the end, since a prompt may well have one of the answer's numbers.
    let mut wanted = Vec::from_iter(numbers(answer));
    for line in output.lines().rev() {
        let atoms = Vec::from_iter(Atoms::of(line));
        for (place, given) in atoms.iter().enumerate().rev() {
            if given.kind == AtomKind::Number
                && wanted.pop_if(|last| is_same(rule, last, given)).is_none()
                && !is_in_prompt(&atoms, place)
            {
                return false;
            }
        }
    }
    wanted.is_empty()
}

/// A prompt has words before the number, and goes on after it with words or a colon.
fn is_in_prompt(line: &[Atom], place: usize) -> bool {
    let mut before = line[..place].iter().rev().take(PROMPT_ATOMS);
    let mut after = line[place + 1..].iter().take(PROMPT_ATOMS);
    before.any(is_wording) && after.any(|it| is_wording(it) || ends_prompt(it))
}

fn ends_prompt(atom: &Atom) -> bool {
    atom.chars().any(|c| matches!(c, ':' | '?' | '>' | ')'))
}

fn is_wording(atom: &Atom) -> bool {
    atom.kind != AtomKind::Number && atom.text.starts_with(char::is_alphabetic)
}
