//! A compiler's first error, at the line to change, which is often not the one that it names.

use super::code::{Code, OwnFile};
use super::complaints::{Complaint, complaints_in};
use super::patterns::PATTERNS;
use crate::language::{Grammar, tokens};
use crate::model::{BuildFault, Cause, CompileError, Diagnosis, Misfit};

/// After these, a line of C or Java needs no `;`.
const COMPLETE_ENDS: [char; 5] = [';', '{', '}', ',', ':'];
/// A line with one of these first is the head of a statement, or no statement at all.
const HEADS: [&str; 6] = ["if", "for", "while", "switch", "else", "#"];

/// A message with one of these is about the form of the code, and not its names or types.
const SYNTAX_ERRORS: [&str; 4] = [
    "expected",
    "illegal start",
    "not a statement",
    "invalid syntax",
];

pub fn diagnose(code: &Code, error: &CompileError) -> Option<Diagnosis> {
    match &error.fault {
        BuildFault::Rejected => first_error(code, &error.output.text),
        BuildFault::NoMainMethod => Some(Diagnosis::new(Cause::MissingMain, None)),
        BuildFault::Misfits(misfits) => misfits.iter().find_map(missing_function),
        _ => None,
    }
}

pub fn missing_function(misfit: &Misfit) -> Option<Diagnosis> {
    matches!(misfit, Misfit::Missing { .. }).then(|| Diagnosis::new(Cause::MissingFunction, None))
}

fn first_error(code: &Code, output: &str) -> Option<Diagnosis> {
    let Some(error) = complaints_in(output).into_iter().find(|it| it.is_error) else {
        return linker_error(code, output);
    };
    let file = code.named(&error.file)?;
    let masked = code.staged.language.syntax.mask(file.text);
    let listing = Listing {
        file,
        lines: masked.lines().map(str::trim).collect(),
        grammar: code.grammar(),
    };
    Some(listing.diagnose(&error))
}

/// The linker knows no lines, so the first mention of the name stands in.
fn linker_error(code: &Code, output: &str) -> Option<Diagnosis> {
    let (_, rest) = output.split_once("undefined reference to `")?;
    let name = rest.split(['\'', '(']).next()?;
    if name == "main" {
        return Some(Diagnosis::new(Cause::MissingMain, None));
    }
    let mut calls = code.pieces().filter(|it| it.kind() == "call_expression");
    let call = calls.find(|it| it.field_text("function") == name)?;
    Some(call.diagnosis_about(Cause::UnknownFunction, name))
}

/// A file's lines, without comments and with its literals filled with quotes.
struct Listing<'a> {
    file: &'a OwnFile<'a>,
    lines: Vec<&'a str>,
    grammar: Option<Grammar>,
}

impl Listing<'_> {
    fn diagnose(&self, error: &Complaint) -> Diagnosis {
        if let Some(diagnosis) = self.full_width_mark(error.line) {
            return diagnosis;
        }
        let meaning = PATTERNS.errors.meaning_of(&error.text);
        let (cause, subject) = meaning.unwrap_or((Cause::CompileError, ""));
        if is_vague(cause, error)
            && let Some(diagnosis) = self.visible_slip(error.line)
        {
            return diagnosis;
        }
        let line = match cause {
            Cause::MissingSemicolon => self.line_without_semicolon(error),
            Cause::UnpairedBracket => self.line_with_unpaired_bracket(error.line),
            Cause::MissingColon => Some(error.line).filter(|it| !self.line(*it).contains(':')),
            // Any of the braces above may be the one.
            Cause::UnclosedBrace if self.open_braces() > 0 => return Diagnosis::new(cause, None),
            Cause::ExtraBrace if self.open_braces() < 0 => return Diagnosis::new(cause, None),
            Cause::UnclosedBrace | Cause::ExtraBrace => None,
            Cause::ElseWithoutIf => match self.if_with_semicolon(error.line) {
                Some(line) => return self.file.diagnosis(Cause::EmptyBody, line),
                None => Some(error.line),
            },
            _ => Some(error.line),
        };
        match line {
            Some(line) => self.file.diagnosis_about(cause, line, subject),
            None => self.file.diagnosis(Cause::CompileError, error.line),
        }
    }

    /// Counted from 1. Empty if there is none.
    fn line(&self, number: usize) -> &str {
        self.lines.get(number.wrapping_sub(1)).unwrap_or(&"")
    }

    /// The nearest line above that has any code.
    fn previous(&self, number: usize) -> Option<usize> {
        let mut above = (1..number.min(self.lines.len() + 1)).rev();
        above.find(|it| !self.line(*it).is_empty())
    }

    /// A compiler may take one for part of a name, and blame the next line.
    fn full_width_mark(&self, blamed: usize) -> Option<Diagnosis> {
        let mut near = self.previous(blamed).into_iter().chain([blamed]);
        near.find_map(|number| {
            let line = Some(self.line(number)).filter(|it| !it.starts_with("#pragma"))?;
            let mark = line.matches(is_full_width_mark).next()?;
            let cause = Cause::FullWidthPunctuation;
            Some(self.file.diagnosis_about(cause, number, mark))
        })
    }

    /// What the code shows, where the compiler has only lost its way.
    fn visible_slip(&self, blamed: usize) -> Option<Diagnosis> {
        let table = match self.grammar? {
            Grammar::C | Grammar::Cpp | Grammar::Java => &PATTERNS.braced_lines,
            Grammar::Python => &PATTERNS.python_lines,
            Grammar::Javascript | Grammar::Rust => return None,
        };
        match table.meaning_of(self.line(blamed)) {
            Some((cause, subject)) => Some(self.file.diagnosis_about(cause, blamed, subject)),
            None => self.function_head_with_semicolon(blamed),
        }
    }

    /// As `int main();`, with the `{` on the same line or the next.
    fn function_head_with_semicolon(&self, blamed: usize) -> Option<Diagnosis> {
        let (number, head) = match self.line(blamed).strip_suffix('{')? {
            "" => self.previous(blamed).map(|it| (it, self.line(it)))?,
            head => (blamed, head.trim_end()),
        };
        let (type_and_name, _) = head.strip_suffix(");")?.split_once('(')?;
        let (_, name) = type_and_name.trim_end().rsplit_once([' ', '*'])?;
        let is_head = !type_and_name.contains(['=', '<', '}']) && !HEADS.contains(&name);
        is_head.then(|| self.file.diagnosis_about(Cause::EmptyBody, number, name))
    }

    /// The same complaint comes of many other slips, so a line must visibly lack its `;`.
    fn line_without_semicolon(&self, error: &Complaint) -> Option<usize> {
        let message = error.text.lines().next()?;
        let next_token = message.split_once(" before '");
        let next_token = next_token.and_then(|(_, rest)| rest.split('\'').next());
        let line = self.line(error.line);
        let ends_a_type = message.contains("identifier or '('") || message.contains(" definition");
        if next_token.is_some_and(|it| it != "{" && line.starts_with(it))
            && let Some(previous) = self.previous(error.line)
            && (lacks_semicolon(self.line(previous))
                || ends_a_type && self.line(previous).ends_with('}'))
        {
            return Some(previous);
        }
        let is_before_brace = line.strip_suffix('}').map(str::trim_end);
        let is_before_brace = is_before_brace.is_some_and(|it| ends_a_type || lacks_semicolon(it));
        let is_here = lacks_semicolon(line) || is_before_brace;
        (is_here && next_token.is_none_or(|it| !["{", ")"].contains(&it))).then_some(error.line)
    }

    fn line_with_unpaired_bracket(&self, blamed: usize) -> Option<usize> {
        // Python names the line of the bracket itself.
        if self.grammar == Some(Grammar::Python) {
            return Some(blamed);
        }
        let whole = self.lines.concat();
        let mut near = [blamed].into_iter().chain(self.previous(blamed));
        near.find(|it| !has_paired_brackets(self.line(*it)) && !has_paired_brackets(&whole))
    }

    /// The nearest `if` above an `else`, if it ends with its own `;`.
    fn if_with_semicolon(&self, else_line: usize) -> Option<usize> {
        let mut above = (1..else_line.min(self.lines.len() + 1)).rev();
        let number = above.find(|it| tokens(self.line(*it)).any(|(_, word)| word == "if"))?;
        let (_, rest) = self.line(number).split_once("if")?;
        let mut ends = rest.match_indices(')').map(|(at, _)| at + 1);
        let end = ends.find(|it| has_paired_brackets(&rest[..*it]))?;
        rest[end..].trim_start().starts_with(';').then_some(number)
    }

    fn open_braces(&self) -> isize {
        self.lines.iter().map(|it| excess(it, '{', '}')).sum()
    }
}

/// Whether many different slips draw this complaint.
fn is_vague(cause: Cause, error: &Complaint) -> bool {
    let message = error.text.lines().next().unwrap_or_default();
    match cause {
        Cause::MissingSemicolon | Cause::MissingColon | Cause::UnpairedBracket => true,
        Cause::CompileError => SYNTAX_ERRORS.iter().any(|it| message.contains(it)),
        // As of `scanf("%d" &n)`, and Java's `if (a = b)`.
        Cause::WrongType => {
            (message.starts_with("invalid operands") && message.contains('&'))
                || message.ends_with("converted to boolean")
        }
        _ => false,
    }
}

fn is_full_width_mark(c: char) -> bool {
    let is_full_width = ('！'..='～').contains(&c) && !c.is_alphanumeric();
    is_full_width || "–‘’“”、。【】《》".contains(c)
}

fn lacks_semicolon(line: &str) -> bool {
    let first = tokens(line).map(|(_, it)| it).find(|it| *it != "}");
    let is_bare_head = first.is_some_and(|it| HEADS.contains(&it))
        && (line.matches('(').count() < 2 || line.starts_with('#'))
        && !line.contains('=');
    !line.is_empty() && !line.ends_with(COMPLETE_ENDS) && !is_bare_head && has_paired_brackets(line)
}

fn has_paired_brackets(text: &str) -> bool {
    excess(text, '(', ')') == 0 && excess(text, '[', ']') == 0
}

fn excess(text: &str, opening: char, closing: char) -> isize {
    text.matches(opening).count() as isize - text.matches(closing).count() as isize
}
