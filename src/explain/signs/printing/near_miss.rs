//! Telling an output that is nearly right from one that is wrong. `inside` for `outside` is one
//! word too, but a fault of logic. So a word counts only if it is written in the statement that
//! printed it, and its line is not what some other case expects.

use super::alignment::{Step, align, is_typo};
use super::answers::{Answers, MOST_BYTES};
use super::atoms::{Atom, AtomKind, atoms, differs_in_decimals, words};
use super::printers::{Printer, Printout};
use super::spacing;
use crate::compare::{Rule, compare};
use crate::model::Cause;
use std::collections::HashSet;

pub struct NearMiss {
    /// One cause for each printer that has any.
    pub flaws: Vec<(usize, Cause)>,
    /// False where some number is wrong too.
    pub is_all: bool,
}

/// A quick test, to save a build where only the numbers are wrong.
pub fn is_possible(answer: &str, output: &str) -> bool {
    if answer.len().max(output.len()) > MOST_BYTES
        || output.trim().is_empty()
        || !answer.contains(char::is_alphanumeric)
    {
        return false;
    }
    let [wanted, given] = [answer, output].map(atoms);
    let [wanted_text, given_text] = [&wanted, &given].map(|all| {
        all.iter()
            .filter(|it| it.kind != AtomKind::Number)
            .map(|it| it.text)
    });
    !wanted_text.eq(given_text)
        || spacing::has_same_characters(answer, output)
        || wanted
            .iter()
            .zip(&given)
            .any(|(a, b)| differs_in_decimals(a.text, b.text))
}

pub struct Comparison<'a> {
    pub rule: &'a Rule,
    /// The atoms of the input.
    pub input: HashSet<&'a str>,
    pub answer: &'a str,
    pub answers: &'a Answers,
    pub printers: &'a [Printer<'a>],
}

/// What one step of an alignment is.
enum Reading {
    Right,
    WrongNumber,
    Flaw(usize, Cause),
}

impl Comparison<'_> {
    /// Tries without the statements that seem to be prompts or debugging, then with fewer left out.
    pub fn of(&self, printout: &Printout) -> Option<NearMiss> {
        let mut seen = HashSet::new();
        let mut strangers = printout.printers();
        strangers.retain(|it| seen.insert(*it) && self.is_stranger(*it));
        let mut prompts = strangers.clone();
        prompts.retain(|it| self.is_constant(printout, *it));
        [strangers, prompts, Vec::new()]
            .into_iter()
            .find_map(|dropped| {
                let rest = printout.without(&dropped);
                let mut miss = if self.accepts(self.answer, &rest.text) {
                    NearMiss {
                        flaws: Vec::new(),
                        is_all: true,
                    }
                } else if dropped.is_empty() || !self.rule.mode.searches() {
                    self.as_printed(&rest)?
                } else {
                    return None;
                };
                miss.flaws
                    .splice(..0, dropped.into_iter().map(|it| (it, Cause::ExtraText)));
                Some(miss).filter(|it| !it.flaws.is_empty())
            })
    }

    fn accepts(&self, answer: &str, output: &str) -> bool {
        compare(self.rule, answer.as_bytes(), output.as_bytes()).is_none()
    }

    /// Whether a statement has words that are in no answer, and few that are in this one.
    fn is_stranger(&self, printer: usize) -> bool {
        let written = words(&self.printers[printer].literal);
        let expected = words(self.answer);
        let all = written.split_whitespace();
        let shared = all
            .clone()
            .filter(|it| expected.contains(&format!(" {it} ")));
        2 * shared.count() < all.count() && self.answers.lines().all(|it| !it.contains(&written))
    }

    fn is_constant(&self, printout: &Printout, printer: usize) -> bool {
        let own = printout.parts.iter().filter(|(it, _)| *it == printer);
        let mut printed = own.flat_map(|(_, span)| atoms(&printout.text[span.clone()]));
        printed.all(|it| self.printers[printer].has_written(it.text))
    }

    fn as_printed(&self, printout: &Printout) -> Option<NearMiss> {
        let mut miss = NearMiss {
            flaws: Vec::new(),
            is_all: true,
        };
        let wanted = atoms(self.answer);
        if spacing::has_same_characters(self.answer, &printout.text) {
            let offset = spacing::first_fault(self.rule, self.answer, &printout.text)?;
            let printer = printout.printer_at(offset)?;
            miss.flaws.push((printer, Cause::Spacing));
            // In a picture the spaces are the exercise, and a blank from a bare `%c` was computed.
            let is_picture = wanted.iter().any(|it| it.kind == AtomKind::Symbol);
            let is_computed = printout.text.as_bytes()[offset].is_ascii_whitespace()
                && self.printers[printer].prints_only_text();
            return Some(miss).filter(|_| !is_picture && !is_computed);
        }
        let is_searched = self.rule.mode.searches();
        let steps = align(&wanted, &atoms(&printout.text), is_searched)?;
        let close = steps.iter().filter(|it| it.is_close()).count();
        // Among prompts, a word or two match by chance.
        if is_searched && 5 * close < 2 * wanted.len() {
            return None;
        }
        for index in 0..steps.len() {
            match self.read(printout, &steps, index)? {
                Reading::Right => {}
                Reading::WrongNumber => miss.is_all = false,
                Reading::Flaw(printer, cause) => miss.add(printer, cause),
            }
        }
        Some(miss)
    }

    /// None for a difference that is no near miss.
    fn read(&self, printout: &Printout, steps: &[Step], index: usize) -> Option<Reading> {
        let step = steps[index];
        let Some(got) = step.got else {
            return self.read_missing(printout, steps, index);
        };
        let wanted = step.expected.map(|it| it.text);
        if wanted.is_some_and(|it| it == got.text || self.accepts(it, got.text)) {
            return Some(Reading::Right);
        }
        let printer = printout.printer_at(got.offset)?;
        let cause = match (got.kind, wanted) {
            (AtomKind::Number, Some(_)) if step.is_close() => Cause::Decimals,
            (AtomKind::Number, Some(_)) => return Some(Reading::WrongNumber),
            (AtomKind::Number, None) if has_extra_word(printout, steps, printer) => {
                return Some(Reading::Right);
            }
            (AtomKind::Number | AtomKind::Symbol, _) => return None,
            _ if !self.printers[printer].has_written(got.text) => return None,
            (AtomKind::Punctuation, _) => Cause::Punctuation,
            (_, Some(wanted)) if wanted.to_lowercase() == got.text.to_lowercase() => {
                Cause::LetterCase
            }
            _ if self.is_right_elsewhere(printout, got) => return None,
            (_, Some(wanted)) if is_typo(wanted, got.text) => Cause::Wording,
            _ => self.of_other_words(printout, steps, step, printer)?,
        };
        Some(Reading::Flaw(printer, cause))
    }

    /// For a word that is extra, or is in place of an unlike one.
    fn of_other_words(
        &self,
        printout: &Printout,
        steps: &[Step],
        step: Step,
        printer: usize,
    ) -> Option<Cause> {
        let is_own = |it: &&Step| {
            it.got
                .is_some_and(|got| printout.printer_at(got.offset) == Some(printer))
        };
        let close = Vec::from_iter(steps.iter().filter(is_own).filter(|it| it.is_close()));
        let close = Vec::from_iter(close.iter().flat_map(|it| it.expected));
        match (
            step.expected,
            close.iter().find(|it| it.kind == AtomKind::Word),
        ) {
            (None, None) => Some(Cause::ExtraText),
            (Some(_), None) if close.is_empty() => None,
            (Some(near), _) | (_, Some(&near)) => {
                (!self.has_line_elsewhere(near)).then_some(Cause::Wording)
            }
        }
    }

    /// It is blamed on the statement that printed the nearest atom of the same line.
    fn read_missing(&self, printout: &Printout, steps: &[Step], index: usize) -> Option<Reading> {
        let wanted = steps[index].expected?;
        let nearby = steps[..index].iter().rev().chain(&steps[index..]);
        let mut same_line =
            nearby.filter(|it| it.expected.is_some_and(|it| it.line == wanted.line));
        let neighbour = same_line.find(|it| it.is_close())?.got?;
        let line = self.answer.lines().nth(wanted.line)?;
        let cause = match wanted.kind {
            AtomKind::Number if self.lacks_a_label(steps, wanted.line) => {
                return Some(Reading::WrongNumber);
            }
            _ if self.input.contains(wanted.text) => return None,
            AtomKind::Punctuation if self.answers.has_usual_mark(line, wanted.text) => {
                Cause::Punctuation
            }
            AtomKind::Word
                if self.answers.has_usual_word(wanted.text)
                    && !self.is_right_elsewhere(printout, neighbour)
                    && !self.has_line_elsewhere(wanted) =>
            {
                Cause::Wording
            }
            _ => return None,
        };
        Some(Reading::Flaw(printout.printer_at(neighbour.offset)?, cause))
    }

    /// Whether a line of the answer has a word that the program has nowhere.
    fn lacks_a_label(&self, steps: &[Step], line: usize) -> bool {
        let mut missing = steps
            .iter()
            .filter(|it| it.got.is_none())
            .flat_map(|it| it.expected);
        missing.any(|atom| {
            atom.line == line
                && atom.kind == AtomKind::Word
                && !self.printers.iter().any(|it| it.has_written(atom.text))
        })
    }

    /// Whether the output's line with this atom is one that some case expects.
    fn is_right_elsewhere(&self, printout: &Printout, got: Atom) -> bool {
        let line = words(printout.text.lines().nth(got.line).unwrap_or_default());
        let is_searched = self.rule.mode.searches();
        self.answers
            .lines()
            .any(|it| *it == line || (is_searched && line.contains(it)))
    }

    /// Whether the program has the answer's line with this atom, and so has only failed to choose it.
    fn has_line_elsewhere(&self, expected: Atom) -> bool {
        let line = words(self.answer.lines().nth(expected.line).unwrap_or_default());
        self.printers.iter().any(|it| words(&it.literal) == line)
    }
}

fn has_extra_word(printout: &Printout, steps: &[Step], printer: usize) -> bool {
    let mut extra = steps
        .iter()
        .filter(|it| it.expected.is_none())
        .flat_map(|it| it.got);
    extra.any(|it| it.kind == AtomKind::Word && printout.printer_at(it.offset) == Some(printer))
}

impl NearMiss {
    /// Of two causes in one statement, the earlier in the list of causes is the wider.
    fn add(&mut self, printer: usize, cause: Cause) {
        match self.flaws.iter_mut().find(|(it, _)| *it == printer) {
            Some((_, known)) => *known = cause.min(*known),
            None => self.flaws.push((printer, cause)),
        }
    }
}
