//! The files that a case gives and expects.

use super::in_words::InWords;
use crate::model::{ByteMismatch, Evidence, Excerpt, FileFault, GivenFile, MisnamedFile};
use crate::text::{count, size};

pub fn file_fault(name: &str, fault: &FileFault) -> String {
    match fault {
        FileFault::Missing => format!("the program must write the file {name}, and left none"),
        FileFault::Text(mismatch) => format!("the file {name}, {}", mismatch.in_words()),
        FileFault::Binary(mismatch) => format!("the file {name}, {}", mismatch.in_words()),
    }
}

impl InWords for MisnamedFile {
    fn in_words(&self) -> String {
        let Self { name, written } = self;
        format!(
            "the program calls the file {name} \"{written}\"; \
             here letter case matters, and folders are parted by /"
        )
    }
}

impl InWords for ByteMismatch {
    fn in_words(&self) -> String {
        let (offset, expected, got) = (self.offset, byte(self.expected), byte(self.got));
        let mut words = format!("offset {offset} ({offset:#x}): expected {expected}, got {got}");
        if self.size != self.expected_size {
            let bytes = count(self.size, "byte");
            words += &format!("; it has {bytes}, and should have {}", self.expected_size);
        }
        words
    }
}

fn byte(value: Option<u8>) -> String {
    value.map_or("the end of the file".into(), |it| format!("byte {it:#04x}"))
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
pub fn given_files(evidence: &Evidence) -> Vec<(String, String)> {
    let files = evidence.files.iter();
    let mut titled = Vec::from_iter(files.map(|file| (title(file), file.text.in_words())));
    if evidence.omitted_files > 0 {
        let rest = count(evidence.omitted_files, "more given file");
        titled.push((format!("… and {rest}"), String::new()));
    }
    titled
}

fn title(GivenFile { name, bytes, text }: &GivenFile) -> String {
    match text {
        _ if name.ends_with('/') => format!("given folder {name}: (empty)"),
        _ if *bytes == 0 => format!("given file {name}: (empty)"),
        Some(_) => format!("given file {name}:"),
        None => format!("given file {name}: (binary, {})", size(*bytes)),
    }
}
