//! Files that seem to hold a program, and are harmless if they only repeat other code.

use super::contents::{Contents, PassedOver};
use super::copies::{Lines, Statements};
use super::wrapped::Wrapped;
use crate::language::{Languages, SourceFile, Syntax};
use crate::model::{UnreadCause, UnreadFile};
use std::cell::LazyCell;

/// More than this many count as unread without being compared with the code.
const MAX_COMPARED: usize = 50;

pub struct Suspect {
    passed_over: PassedOver,
    content: Content,
    is_a_report: bool,
}

enum Content {
    Text(Lines),
    /// Those of its files that no source file has been found to repeat.
    Notebook(Vec<Statements>),
    Unknown,
}

impl Suspect {
    /// `text` is None if it could not be read.
    pub fn unread(name: &str, cause: UnreadCause, text: Option<&[u8]>) -> Self {
        let name = name.into();
        Self {
            passed_over: PassedOver {
                file: UnreadFile { name, cause },
                wrapped: None,
            },
            content: text
                .and_then(Lines::of)
                .map_or(Content::Unknown, Content::Text),
            is_a_report: false,
        }
    }

    pub fn of_text(wrapped: Wrapped) -> Self {
        let text = Some(wrapped.code[0].file.bytes.as_slice());
        let mut suspect = Self::unread(&wrapped.how.file, UnreadCause::BesideSource, text);
        suspect.passed_over.wrapped = Some(wrapped);
        suspect
    }

    pub fn of_notebook(wrapped: Wrapped, languages: &Languages) -> Self {
        let mut suspect = Self::unread(&wrapped.how.file, UnreadCause::BesideSource, None);
        let files = wrapped.code.iter();
        let files = files.map(|it| statements(&it.file, languages));
        suspect.content = Content::Notebook(files.collect());
        suspect.passed_over.wrapped = Some(wrapped);
        suspect
    }

    /// A report may quote any code, so it matters only where a problem has no program, or is failed.
    pub fn in_a_report(mut self, is_a_report: bool) -> Self {
        if is_a_report {
            self.is_a_report = true;
            self.passed_over.file.cause = UnreadCause::CodeByAnotherName;
        }
        self
    }

    fn is_a_copy(&self, languages: &Languages) -> bool {
        match &self.content {
            Content::Text(lines) => lines.is_a_copy(languages),
            Content::Notebook(files) => files.is_empty(),
            Content::Unknown => false,
        }
    }

    fn file_in(self, contents: &mut Contents) {
        if self.is_a_report {
            contents.others.push(self.passed_over.file.name.clone());
            contents.reports.push(self.passed_over);
        } else {
            contents.add_unread(self.passed_over);
        }
    }
}

#[derive(Default)]
pub struct Suspects {
    compared: Vec<Suspect>,
    surplus: Vec<Suspect>,
}

impl Suspects {
    pub fn add(&mut self, mut suspect: Suspect) {
        if self.compared.len() < MAX_COMPARED {
            self.compared.push(suspect);
        } else {
            suspect.content = Content::Unknown;
            suspect.passed_over.wrapped = None;
            self.surplus.push(suspect);
        }
    }

    /// Files each under what it turns out to be.
    pub fn settle(mut self, contents: &mut Contents, languages: &Languages) {
        for code in &contents.code {
            self.compare_texts(&code.file, languages);
            self.compare_notebooks(&code.file, languages);
        }
        for suspect in &mut self.compared {
            if let (Some(wrapped), Content::Text(lines)) =
                (&mut suspect.passed_over.wrapped, &suspect.content)
            {
                wrapped.extends_a_source = lines.has_marks();
            }
        }
        self.compared.sort_by_key(|it| it.is_a_report);
        while !self.compared.is_empty() {
            let suspect = self.compared.remove(0);
            if suspect.is_a_copy(languages) {
                contents.others.push(suspect.passed_over.file.name);
                continue;
            }
            // A student who is unsure of the upload pastes the same program into the page.
            if let (Some(wrapped), Content::Text(_)) =
                (&suspect.passed_over.wrapped, &suspect.content)
            {
                self.compare_texts(&wrapped.code[0].file, languages);
            }
            suspect.file_in(contents);
        }
        for suspect in self.surplus {
            suspect.file_in(contents);
        }
    }

    fn compare_texts(&mut self, source: &SourceFile, languages: &Languages) {
        let lines = LazyCell::new(|| Lines::of(&source.bytes));
        let syntax = languages.of(&source.name).map(|it| it.syntax);
        for suspect in &mut self.compared {
            if let Content::Text(text) = &mut suspect.content
                && let Some(lines) = &*lines
            {
                text.mark(lines, syntax);
            }
        }
    }

    fn compare_notebooks(&mut self, source: &SourceFile, languages: &Languages) {
        let exported = LazyCell::new(|| statements(source, languages));
        for suspect in &mut self.compared {
            if let Content::Notebook(files) = &mut suspect.content {
                files.retain(|file| *file != *exported);
            }
        }
    }
}

fn statements(file: &SourceFile, languages: &Languages) -> Statements {
    // A header belongs to no one language.
    let syntax = languages.of(&file.name).map_or(Syntax::C, |it| it.syntax);
    Statements::of(file, syntax)
}
