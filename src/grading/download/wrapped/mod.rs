//! A program that was handed in as something other than a source file: a text (`listing`), what
//! was typed into the platform's page (`page`), or a notebook (`notebook`).

mod listing;
mod notebook;
mod page;

use super::contents::SubmittedFile;
use crate::error::Result;
use crate::language::{Language, Languages, SourceFile, without_txt};
use crate::model::{Note, Unwrapping, Wrapping};
use crate::text;
use listing::Listing;
pub use listing::is_a_line_of_code;
pub use page::typed_text;

/// Where Moodle, in English, and Canvas put what a student typed into the page.
const PAGE_NAMES: &[&str] = &["onlinetext.html", "text.html"];
/// Moodle translates the name of the file, but not this part of its path.
const MOODLE_PAGE_MARK: &str = "_assignsubmission_onlinetext";

/// The source files that were taken out of one file of a student's.
#[derive(Debug, Clone)]
pub struct Wrapped {
    pub how: Unwrapping,
    /// Never empty.
    pub code: Vec<SubmittedFile>,
    /// Whether it holds a source file of the student's and more, perhaps several programs.
    pub extends_a_source: bool,
    /// Says what it was converted from, where no later step can tell.
    conversion: Option<Note>,
}

/// A file that may hold a program.
pub struct OtherFile<'a> {
    /// The student's own name for it.
    pub name: &'a str,
    /// Its path in the download.
    pub origin: &'a str,
    pub languages: &'a Languages,
}

impl Wrapped {
    pub fn notes(&self) -> impl Iterator<Item = Note> {
        let unwrapped = Note::Unwrapped(self.how.clone());
        [unwrapped].into_iter().chain(self.conversion.clone())
    }
}

impl OtherFile<'_> {
    pub fn is_a_page(&self) -> bool {
        PAGE_NAMES.contains(&text::base_name(self.name))
            || (self.origin.contains(MOODLE_PAGE_MARK) && self.name.ends_with(".html"))
    }

    /// Whether its name leaves room for a program: `hw.txt`, `hw`, and `hw 1.2` too.
    pub fn is_a_plain_text(&self) -> bool {
        let extension = text::split_extension(self.name).1;
        let is_no_extension = !extension.starts_with(|c: char| c.is_ascii_alphabetic());
        // A virtual environment keeps its scripts there, whatever it is called.
        let is_a_tools = self.name.rsplit('/').nth(1) == Some("bin");
        matches!(extension.as_str(), "txt" | "text") || (is_no_extension && !is_a_tools)
    }

    /// None if it holds no program in a language of the workspace.
    pub fn open_text(&self, bytes: Vec<u8>) -> Option<Wrapped> {
        let decoded = text::decode(&bytes, None);
        let listing = Listing::find(&text::clean_lines(&decoded.text), self.languages)?;
        let mut conversion = None;
        let mut source = listing.text.into_bytes();
        if listing.other_lines == 0 {
            source = bytes;
        } else if decoded.encoding != encoding_rs::UTF_8.name() {
            conversion = Some(Note::Converted {
                file: self.name.into(),
                encoding: decoded.encoding.into(),
                is_guess: !decoded.sure,
            });
        }
        Some(Wrapped {
            how: self.how(Wrapping::Text, listing.language, listing.other_lines),
            code: vec![self.source(listing.language, source)],
            extends_a_source: false,
            conversion,
        })
    }

    pub fn open_page(&self, bytes: &[u8]) -> Option<Wrapped> {
        let typed = typed_text(bytes);
        let listing = Listing::find(&typed.preformatted, self.languages)
            .or_else(|| Listing::find(&typed.all, self.languages))?;
        let other_lines = filled_lines(&typed.all).saturating_sub(filled_lines(&listing.text));
        Some(Wrapped {
            how: self.how(Wrapping::Page, listing.language, other_lines),
            code: vec![self.source(listing.language, listing.text.into())],
            extends_a_source: false,
            conversion: None,
        })
    }

    /// None if it has no code. The error reads on from the notebook's name.
    pub fn open_notebook(&self, bytes: &[u8]) -> Result<Option<Wrapped>> {
        let cells = notebook::read(&text::decode(bytes, None).text, self.languages)?;
        let mut code = Vec::from_iter(
            cells
                .script
                .map(|it| self.source(cells.language, it.into())),
        );
        let folder = &self.name[..self.name.len() - text::base_name(self.name).len()];
        for (name, text) in cells.written {
            code.push(SubmittedFile {
                origin: format!("{}/{name}", self.origin),
                file: SourceFile {
                    name: format!("{folder}{name}"),
                    bytes: text.into(),
                },
            });
        }
        let Some(first) = code.first() else {
            return Ok(None);
        };
        let language = self.languages.of(&first.file.name);
        let language = language.map_or(cells.language, AsRef::as_ref);
        Ok(Some(Wrapped {
            how: self.how(Wrapping::Notebook, language, cells.left_out),
            code,
            extends_a_source: false,
            conversion: None,
        }))
    }

    fn how(&self, wrapping: Wrapping, language: &Language, lines_left_out: usize) -> Unwrapping {
        Unwrapping {
            file: self.name.into(),
            wrapping,
            language: language.name.clone(),
            lines_left_out,
        }
    }

    fn source(&self, language: &Language, bytes: Vec<u8>) -> SubmittedFile {
        let extension = language.extensions.first().map_or("", String::as_str);
        SubmittedFile {
            file: SourceFile {
                name: format!("{}.{extension}", self.stem()),
                bytes,
            },
            origin: self.origin.into(),
        }
    }

    /// `main` for `main.txt` and for `main.c-1.txt`, but all of `hw1.2`.
    fn stem(&self) -> &str {
        let name = without_txt(self.name);
        let (stem, extension) = text::split_extension(name);
        if extension.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return stem;
        }
        name
    }
}

pub fn holds_a_program(text: &str, languages: &Languages) -> bool {
    Listing::find(text, languages).is_some()
}

fn filled_lines(text: &str) -> usize {
    text.lines().filter(|line| !line.trim().is_empty()).count()
}
