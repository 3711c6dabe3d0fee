//! Which statement printed which part of an output. In a copy of the program, each prints its
//! number before it runs and a closing mark after, to the stream that it uses itself.

use super::atoms::atoms;
use crate::explain::failure::Failure;
use crate::explain::signs::code::{Code, Piece};
use crate::explain::signs::edits::Edit;
use crate::explain::signs::reruns::Variant;
use crate::language::{Grammar, Language};
use crate::problem::CaseSpec;
use regex_lite::Regex;
use std::ops::Range;
use std::sync::LazyLock;

const MARK_START: char = '\x01';
const MARK_END: char = '\x02';
const LITERALS: [&str; 4] = [
    "string_content",
    "string_fragment",
    "character",
    "character_literal",
];
/// An escape, or a place for a value.
static NOT_PRINTED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\\.|%[-+0#]*[\d*]*(?:\.[\d*]*)?[hlLz]*[a-zA-Z]|\{[^}]*\}")
        .expect("the pattern is valid")
});

pub struct Printers<'a> {
    pub all: Vec<Printer<'a>>,
    marked: Variant<'a>,
}

pub struct Printer<'a> {
    pub statement: Piece<'a>,
    /// The text that is written in it.
    pub literal: String,
}

impl Printer<'_> {
    pub fn prints_only_text(&self) -> bool {
        let text = self.statement.text();
        text.contains(r#""%c""#) || text.contains(r#""%s""#)
    }

    pub fn has_written(&self, atom: &str) -> bool {
        atoms(&self.literal).iter().any(|it| it.text == atom)
    }
}

/// An output, with who printed it.
#[derive(Default)]
pub struct Printout {
    pub text: String,
    /// In order. What the teacher's code printed is in none.
    pub parts: Vec<(usize, Range<usize>)>,
}

impl<'a> Printers<'a> {
    pub fn new(failure: &'a Failure<'a>, code: &'a Code<'a>) -> Self {
        let (mut all, mut edits) = (Vec::new(), Vec::new());
        for statement in code
            .sound_pieces()
            .filter(|it| it.kind() == "expression_statement")
        {
            if let Some(edit) = code
                .grammar()
                .and_then(|it| marked(it, statement, all.len()))
            {
                let literals = statement.descendants().filter(|it| it.is_any(&LITERALS));
                let literal = Vec::from_iter(literals.map(Piece::text)).join(" ");
                let literal = NOT_PRINTED.replace_all(&literal, " ").into_owned();
                all.push(Printer { statement, literal });
                edits.push(edit);
            }
        }
        Self {
            all,
            marked: Variant::new(failure, code.edited(&edits)),
        }
    }

    pub fn run(&mut self, case: &CaseSpec) -> Option<Printout> {
        self.all.first()?;
        let output = String::from_utf8(self.marked.run(case)?.output).ok()?;
        Printout::unmarked(&output, self.all.len())
    }
}

impl Printout {
    /// None if a mark is not one of ours.
    fn unmarked(output: &str, printers: usize) -> Option<Self> {
        let (mut printout, mut running) = (Self::default(), Vec::new());
        let mut stretches = output.split(MARK_START);
        printout.push(None, stretches.next()?);
        for stretch in stretches {
            let (number, text) = stretch.split_once(MARK_END)?;
            if number.is_empty() {
                running.pop();
            } else {
                running.push(number.parse().ok().filter(|it| *it < printers)?);
            }
            printout.push(running.last().copied(), text);
        }
        Some(printout)
    }

    fn push(&mut self, printer: Option<usize>, text: &str) {
        let start = self.text.len();
        self.text += text;
        if let Some(printer) = printer.filter(|_| !text.is_empty()) {
            self.parts.push((printer, start..self.text.len()));
        }
    }

    pub fn printer_at(&self, offset: usize) -> Option<usize> {
        let index = self.parts.partition_point(|(_, span)| span.end <= offset);
        let (printer, span) = self.parts.get(index)?;
        span.contains(&offset).then_some(*printer)
    }

    /// Those that printed more than blanks, in order.
    pub fn printers(&self) -> Vec<usize> {
        let parts = self.parts.iter();
        let filled = parts.filter(|(_, span)| !self.text[span.clone()].trim().is_empty());
        filled.map(|(printer, _)| *printer).collect()
    }

    /// What it would be if those statements printed nothing.
    pub fn without(&self, dropped: &[usize]) -> Self {
        let (mut rest, mut copied) = (Self::default(), 0);
        for (printer, span) in &self.parts {
            rest.push(None, &self.text[copied..span.start]);
            if !dropped.contains(printer) {
                rest.push(Some(*printer), &self.text[span.clone()]);
            }
            copied = span.end;
        }
        rest.push(None, &self.text[copied..]);
        rest
    }
}

pub fn traces_printing_in(language: &Language) -> bool {
    !matches!(
        language.grammar(),
        None | Some(Grammar::Javascript | Grammar::Rust)
    )
}

/// None for a statement that does not print.
fn marked(grammar: Grammar, statement: Piece, number: usize) -> Option<Edit> {
    let (before, after) = printing_call(grammar, *statement.parts().first()?)?;
    let [start, end] =
        [number.to_string(), String::new()].map(|it| format!(r#"{before}"\001{it}\002"{after}"#));
    Some(match grammar {
        Grammar::Python => statement.wrapped(&format!("{start}; "), &format!("; {end}")),
        _ => statement.wrapped(&format!("{{ {start}; "), &format!(" {end}; }}")),
    })
}

/// What goes before and after a string, to print it where `expression` prints.
fn printing_call(grammar: Grammar, expression: Piece) -> Option<(String, &'static str)> {
    match grammar {
        Grammar::C | Grammar::Cpp => {
            let shifted = std::iter::successors(Some(expression), |it| {
                it.field("left")
                    .filter(|_| it.field_text("operator") == "<<")
            });
            let stream = shifted.last()?.text();
            if ["cout", "std::cout"].contains(&stream) {
                return Some((format!("{stream} << "), ""));
            }
            let prints = expression.calls(&["printf", "puts", "putchar", "std::printf"])
                || (expression.calls(&["fprintf", "fputs", "fputc", "putc"])
                    && expression
                        .arguments()
                        .iter()
                        .any(|it| it.text() == "stdout"));
            prints.then(|| ("__builtin_printf(".into(), ")"))
        }
        Grammar::Java => {
            let stream = expression.field_text("object");
            let prints = ["print", "println", "printf"].contains(&expression.field_text("name"));
            (prints && stream.ends_with("out")).then(|| (format!("{stream}.print("), ")"))
        }
        Grammar::Python => {
            let prints = expression.descendants().any(|it| {
                it.calls(&["print", "sys.stdout.write"])
                    || (it.calls(&["input"]) && !it.arguments().is_empty())
            });
            prints.then(|| ("__import__('sys').stdout.write(".into(), ")"))
        }
        Grammar::Javascript | Grammar::Rust => None,
    }
}
