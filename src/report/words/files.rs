//! The files that a case gives and expects.

use super::catalog::{Catalog, say};
use super::in_words::{InWords, Translated};
use crate::model::{ByteMismatch, Evidence, Excerpt, FileFault, GivenFile, MisnamedFile};
use crate::text::size;

pub fn file_fault(name: &str, fault: &FileFault, catalog: &Catalog) -> String {
    let mismatch = match fault {
        FileFault::Missing => return say!(catalog, "file-missing", name = name),
        FileFault::Text(mismatch) => mismatch.said_in(catalog),
        FileFault::Binary(mismatch) => mismatch.said_in(catalog),
    };
    say!(catalog, "file-mismatch", name = name, mismatch = mismatch)
}

impl Translated for MisnamedFile {
    fn said_in(&self, catalog: &Catalog) -> String {
        let Self { name, written } = self;
        say!(catalog, "file-misnamed", name = name, written = written)
    }
}

impl Translated for ByteMismatch {
    fn said_in(&self, catalog: &Catalog) -> String {
        let mismatch = say!(
            catalog,
            "byte-mismatch",
            offset = self.offset,
            hex = format!("{:#x}", self.offset),
            expected = byte(self.expected, catalog),
            got = byte(self.got, catalog),
        );
        if self.size == self.expected_size {
            return mismatch;
        }
        say!(
            catalog,
            "byte-mismatch-with-sizes",
            mismatch = mismatch,
            size = self.size,
            expected = self.expected_size,
        )
    }
}

fn byte(value: Option<u8>, catalog: &Catalog) -> String {
    match value {
        Some(value) => say!(catalog, "byte", hex = format!("{value:#04x}")),
        None => say!(catalog, "byte-none"),
    }
}

/// The first lines of what a case is to expect.
pub fn start_of(content: &[u8], lines: usize) -> String {
    if content.is_empty() {
        "(empty)".into()
    } else if content.contains(&0) || str::from_utf8(content).is_err() {
        format!("(binary, {})", size(content.len() as u64))
    } else {
        Excerpt::of(content, lines, 100).in_words()
    }
}

/// A title for each given file, with the start of its text if it has any.
pub fn given_files(evidence: &Evidence, catalog: &Catalog) -> Vec<(String, String)> {
    let mut titled = Vec::new();
    for file in &evidence.files {
        titled.push((title(file, catalog), file.text.said_in(catalog)));
    }
    if evidence.omitted_files > 0 {
        let rest = say!(
            catalog,
            "given-files-omitted",
            files = evidence.omitted_files
        );
        titled.push((rest, String::new()));
    }
    titled
}

fn title(GivenFile { name, bytes, text }: &GivenFile, catalog: &Catalog) -> String {
    let id = match text {
        _ if name.ends_with('/') => "given-folder",
        _ if *bytes == 0 => "given-file-empty",
        Some(_) => "given-file",
        None => "given-file-binary",
    };
    say!(catalog, id, name = name, size = size(*bytes))
}
