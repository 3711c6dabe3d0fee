//! Files that seem to hold a program, and are harmless if they only repeat other code.

use super::contents::Contents;
use super::lookalikes::Squeezed;
use super::wrapped::Wrapped;
use crate::language::SourceFile;
use crate::model::{UnreadCause, UnreadFile};
use crate::text;

/// More than this many count as unread without being compared with the code.
const MAX_COMPARED: usize = 50;

pub struct Suspect {
    pub file: UnreadFile,
    /// None for a notebook, whose export is known by its name.
    text: Option<Squeezed>,
    /// The program, if it could be taken out.
    wrapped: Option<Wrapped>,
}

impl Suspect {
    pub fn unread(name: &str, cause: UnreadCause, text: Option<Squeezed>) -> Self {
        let name = name.into();
        Self {
            file: UnreadFile { name, cause },
            text,
            wrapped: None,
        }
    }

    pub fn of_text(wrapped: Wrapped) -> Self {
        let text = Squeezed::of(&wrapped.code[0].file.bytes);
        Self {
            text: Some(text),
            ..Self::of_notebook(wrapped)
        }
    }

    pub fn of_notebook(wrapped: Wrapped) -> Self {
        let unread = Self::unread(&wrapped.how.file, UnreadCause::BesideSource, None);
        Self {
            wrapped: Some(wrapped),
            ..unread
        }
    }

    fn repeats(&self, source: &SourceFile, squeezed: &Squeezed) -> bool {
        match &self.text {
            Some(text) => text.repeats(squeezed),
            None => {
                text::split_extension(&self.file.name).0 == text::split_extension(&source.name).0
            }
        }
    }
}

#[derive(Default)]
pub struct Suspects {
    compared: Vec<Suspect>,
    surplus: Vec<UnreadFile>,
}

impl Suspects {
    pub fn add(&mut self, suspect: Suspect) {
        if self.compared.len() < MAX_COMPARED {
            self.compared.push(suspect);
        } else {
            self.surplus.push(suspect.file);
        }
    }

    /// Files each under what it turns out to be.
    pub fn settle(mut self, contents: &mut Contents) {
        for code in &contents.code {
            contents.others.extend(self.take_copies_of(&code.file));
        }
        while !self.compared.is_empty() {
            let suspect = self.compared.remove(0);
            // A student who is unsure of the upload pastes the same program into the page.
            if let (Some(wrapped), Some(_)) = (&suspect.wrapped, &suspect.text) {
                let copies = self.take_copies_of(&wrapped.code[0].file);
                contents.others.extend(copies);
            }
            contents.unread.push(suspect.file);
            contents.wrapped.extend(suspect.wrapped);
        }
        contents.unread.extend(self.surplus);
    }

    /// Returns their names.
    fn take_copies_of(&mut self, source: &SourceFile) -> Vec<String> {
        if self.compared.is_empty() {
            return Vec::new();
        }
        let squeezed = Squeezed::of(&source.bytes);
        let copies = self
            .compared
            .extract_if(.., |it| it.repeats(source, &squeezed));
        copies.map(|it| it.file.name).collect()
    }
}
