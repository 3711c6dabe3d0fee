//! `contains`: each line of the answer is a phrase to find, after the one before it.

use super::atoms::{Atom, AtomKind, Atoms};
use super::miss::{Miss, quote};
use crate::compare::characters::lower_case;
use crate::compare::rules::{Rule, is_close};
use crate::model::{Hint, Token};

pub fn miss(rule: &Rule, answer: &str, output: &str) -> Option<Miss> {
    let mut rest = Atoms::of(output);
    let mut searched_from = 0;
    for (index, line) in answer.lines().enumerate() {
        let phrase = Vec::from_iter(Atoms::of(line));
        if phrase.is_empty() {
            continue;
        }
        if find(rule, &phrase, &mut rest).is_none() {
            let next = Atoms::of(output).find(|it| it.offset >= searched_from && !is_line_end(it));
            let place = next.map_or(output.len(), |atom| atom.offset);
            let expected = Token::Phrase(quote(line.trim()));
            return Some(Miss {
                answer_lines: index..index + 1,
                hint: hint(rule, line.trim(), output, searched_from),
                ..Miss::at(output, place, expected, Token::EndOfText)
            });
        }
        searched_from = rest.clone().next().map_or(output.len(), |it| it.offset);
    }
    None
}

fn is_line_end(atom: &Atom) -> bool {
    atom.kind == AtomKind::LineEnd
}

/// Moves `rest` past the first place that has the phrase.
fn find(rule: &Rule, phrase: &[Atom], rest: &mut Atoms) -> Option<()> {
    let (first, others) = phrase.split_first()?;
    loop {
        let start = rest.find(|atom| is_same(rule, first, atom))?;
        let mut after = rest.clone();
        let mut others = others.iter();
        let goes_on =
            others.all(|wanted| after.next().is_some_and(|it| is_same(rule, wanted, &it)));
        if goes_on && is_whole(phrase, start, after.clone().next()) {
            *rest = after;
            return Some(());
        }
    }
}

/// `A` is not the word in `A4`. But 7 is whole in `number7`, where a prompt had no space after it.
fn is_whole(phrase: &[Atom], start: Atom, next: Option<Atom>) -> bool {
    let ends_with_word = phrase.last().is_some_and(|it| it.kind == AtomKind::Word);
    let is_cut_before = start.kind == AtomKind::Word && start.is_joined;
    let is_cut_after = ends_with_word && next.is_some_and(|it| it.is_joined);
    !is_cut_before && !is_cut_after
}

fn is_same(rule: &Rule, wanted: &Atom, given: &Atom) -> bool {
    if wanted.kind != given.kind {
        return false;
    }
    if wanted.chars().eq(given.chars()) {
        return true;
    }
    if let (AtomKind::Number, Some(tolerance)) = (wanted.kind, rule.float_tolerance) {
        let [wanted, given] = [wanted, given].map(|it| String::from_iter(it.chars()));
        return is_close(wanted.as_bytes(), given.as_bytes(), tolerance);
    }
    rule.ignore_case && lower_case(wanted.chars()).eq(lower_case(given.chars()))
}

fn hint(rule: &Rule, line: &str, output: &str, searched_from: usize) -> Option<Hint> {
    let (before, searched) = output.split_at(searched_from);
    let phrase = Vec::from_iter(Atoms::of(line));
    // Not of a number: `17` has nothing to do with 7.
    if phrase.iter().any(|it| it.kind == AtomKind::Word) && is_run_into(line, searched) {
        return Some(Hint::NotAWholeWord);
    }
    find(rule, &phrase, &mut Atoms::of(before)).map(|()| Hint::OutOfOrder)
}

/// Whether a word of the output goes straight on into the phrase, as a prompt with no space does.
fn is_run_into(line: &str, output: &str) -> bool {
    let mut places = output.match_indices(line);
    line.starts_with(char::is_alphabetic)
        && places.any(|(at, _)| output[..at].ends_with(char::is_alphanumeric))
}
