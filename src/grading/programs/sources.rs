//! A student's source files, read once, with what is known of each before programs are formed.

use super::leftovers::Surroundings;
use super::paths::folder_of;
use super::templates::Greeting;
use crate::grading::download::SubmittedFile;
use crate::language::{Language, Languages, SourceLayout, without_txt};
use crate::model::Leftover;
use crate::text;

pub struct ReadFile<'a> {
    pub submitted: &'a SubmittedFile,
    pub text: String,
    /// None for a header.
    pub language: Option<&'a Language>,
    pub defines_main: bool,
    pub leftover: Option<Leftover>,
    /// The programs of IDE projects that it is listed for, each by a number.
    pub targets: Vec<usize>,
}

impl ReadFile<'_> {
    pub fn path(&self) -> &str {
        &self.submitted.file.name
    }

    pub fn base_name(&self) -> &str {
        text::base_name(self.path())
    }

    pub fn stem(&self) -> &str {
        text::split_extension(without_txt(self.base_name())).0
    }

    /// Whether it is a source that can be part of a program without being imported.
    pub fn is_linked(&self) -> bool {
        self.language
            .is_some_and(|it| it.layout != SourceLayout::Entry)
    }

    /// As `util (1).c` is of `util.c`.
    fn is_copy_of(&self, original: &Self) -> bool {
        original.leftover.is_none()
            && self.text == original.text
            && self.stem().len() > original.stem().len()
            && self.stem().contains(original.stem())
            && folder_of(self.path()) == folder_of(original.path())
    }
}

pub fn read_sources<'a>(
    code: &[&'a SubmittedFile],
    project_files: &[SubmittedFile],
    languages: &'a Languages,
    greeting: Greeting,
) -> Vec<ReadFile<'a>> {
    let surroundings = Surroundings::new(code, project_files, greeting);
    let mut files = Vec::new();
    for &submitted in code {
        let text = submitted.file.readable().text;
        let language = languages.of(&submitted.file.name).map(|it| &**it);
        let leftover = surroundings.leftover(submitted, &text, language);
        files.push(ReadFile {
            submitted,
            defines_main: language.is_some_and(|it| it.defines_main(&text)),
            text,
            language,
            leftover,
            targets: Vec::new(),
        });
    }
    for place in 0..files.len() {
        if files.iter().any(|other| files[place].is_copy_of(other)) {
            files[place].leftover = Some(Leftover::Copy);
        }
    }
    files
}
