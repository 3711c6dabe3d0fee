//! Whether a program may have failed because its source was read in the wrong encoding.
//!
//! A whole class may save Chinese comments and prompts as GBK, so a guess alone is no doubt. The
//! cases are the witness: the right encoding is the one in which the source has their characters.

use super::finder::{Candidate, ProgramFinder};
use crate::language::{SourceFile, Syntax};
use crate::model::{Note, Submission, Verdict, WorkDoubt};
use crate::problem::Problem;
use crate::text;
use encoding_rs::{
    BIG5, EUC_JP, EUC_KR, Encoding, GBK, IBM866, KOI8_R, MACINTOSH, SHIFT_JIS, UTF_8, WINDOWS_874,
    WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253, WINDOWS_1254, WINDOWS_1255,
    WINDOWS_1256, WINDOWS_1257, WINDOWS_1258,
};
use std::cell::OnceCell;
use std::collections::HashSet;

/// What editors save in, the likeliest first.
#[rustfmt::skip]
const ENCODINGS: [&Encoding; 19] = [
    UTF_8, GBK, BIG5, SHIFT_JIS, EUC_KR, EUC_JP, WINDOWS_1252, WINDOWS_1250, WINDOWS_1251,
    WINDOWS_1253, WINDOWS_1254, WINDOWS_1255, WINDOWS_1256, WINDOWS_1257, WINDOWS_1258,
    WINDOWS_874, KOI8_R, IBM866, MACINTOSH,
];

/// Checks the programs for one problem.
pub struct EncodingCheck<'a> {
    problem: &'a Problem,
    finder: &'a ProgramFinder,
    /// The characters outside ASCII in its inputs and answers, read when first needed.
    in_cases: OnceCell<HashSet<char>>,
}

/// How one source file was read.
struct Reading<'a> {
    file: &'a SourceFile,
    syntax: Syntax,
    encoding: &'static Encoding,
    is_guess: bool,
}

impl<'a> EncodingCheck<'a> {
    pub fn new(problem: &'a Problem, finder: &'a ProgramFinder) -> Self {
        Self {
            problem,
            finder,
            in_cases: OnceCell::new(),
        }
    }

    pub fn doubt(&self, program: &Candidate, judged: &Submission) -> Option<WorkDoubt> {
        if judged.verdict().passed() {
            return None;
        }
        let language = self.finder.languages.of(&program.entry)?;
        let files = program.source.files.iter();
        files
            .filter(|file| !file.bytes.is_ascii())
            .map(|file| Reading::of(file, language.syntax, &judged.notes))
            .find_map(|reading| self.doubt_about(&reading, judged.verdict()))
    }

    fn doubt_about(&self, reading: &Reading, verdict: Verdict) -> Option<WorkDoubt> {
        let own = reading.characters_in(reading.encoding);
        let mut likelier = None;
        let mut is_doubted = reading.is_guess && reading.may_be_garbled(verdict);
        if !own.is_empty() && !self.in_cases().is_empty() {
            likelier = self.likelier_encoding(reading, &own);
            let is_confirmed = self.count_in_cases(&own) > 0;
            // A converted source cannot print the bytes of raw answers that are not UTF-8.
            let are_cases_legacy = self.in_cases().contains(&char::REPLACEMENT_CHARACTER);
            is_doubted |= likelier.is_some()
                || (reading.is_guess && !is_confirmed)
                || (reading.encoding != UTF_8 && are_cases_legacy);
        }
        is_doubted.then(|| WorkDoubt::Encoding {
            file: reading.file.name.clone(),
            read_as: reading.encoding.name().into(),
            likelier: likelier.map(|encoding| encoding.name().into()),
        })
    }

    /// One in which more of its characters, and most of them, are those of the cases.
    fn likelier_encoding(
        &self,
        reading: &Reading,
        own: &HashSet<char>,
    ) -> Option<&'static Encoding> {
        let fitting_now = self.count_in_cases(own);
        if fitting_now == own.len() {
            return None;
        }
        ENCODINGS.into_iter().find(|encoding| {
            let characters = reading.characters_in(encoding);
            let fitting = self.count_in_cases(&characters);
            fitting > fitting_now && fitting * 2 > characters.len()
        })
    }

    fn count_in_cases(&self, characters: &HashSet<char>) -> usize {
        let shared = characters.intersection(self.in_cases());
        shared
            .filter(|c| **c != char::REPLACEMENT_CHARACTER)
            .count()
    }

    fn in_cases(&self) -> &HashSet<char> {
        self.in_cases.get_or_init(|| {
            let mut characters = HashSet::new();
            for case in self.problem.cases() {
                for bytes in case.texts() {
                    let text = String::from_utf8_lossy(&bytes);
                    characters.extend(text.chars().filter(|c| !c.is_ascii()));
                }
            }
            characters
        })
    }
}

impl<'a> Reading<'a> {
    /// A file that no note mentions was UTF-8.
    fn of(file: &'a SourceFile, syntax: Syntax, notes: &[Note]) -> Self {
        let mut reading = Self {
            file,
            syntax,
            encoding: UTF_8,
            is_guess: false,
        };
        for note in notes {
            if let Note::Converted {
                file: name,
                encoding,
                is_guess,
            } = note
                && *name == file.name
                && let Ok(encoding) = text::encoding_named(encoding)
            {
                reading.encoding = encoding;
                reading.is_guess = *is_guess;
            }
        }
        reading
    }

    /// Those outside ASCII, and outside comments.
    fn characters_in(&self, encoding: &'static Encoding) -> HashSet<char> {
        let (text, ..) = encoding.decode(&self.file.bytes);
        let masked = self.syntax.mask(&text);
        let mut characters = HashSet::new();
        for (at, c) in text.char_indices() {
            if !c.is_ascii() && masked.as_bytes()[at] != b' ' {
                characters.insert(c);
            }
        }
        characters
    }

    /// Whether a wrong guess could have changed the code itself. The second byte of a character
    /// may be a backslash, which escapes a quote or joins the next line to a comment.
    fn may_be_garbled(&self, verdict: Verdict) -> bool {
        let (text, ..) = self.encoding.decode(&self.file.bytes);
        let text = text::clean_lines(&text);
        let ends_in_half = |before: &str| before.ends_with(|c: char| !c.is_ascii());
        let mut escapes = text.match_indices("\\\n").chain(text.match_indices("\\\""));
        escapes.any(|(at, _)| ends_in_half(&text[..at]))
            || (verdict == Verdict::Ce && !self.syntax.mask(&text).is_ascii())
            || text.contains('\0')
    }
}
