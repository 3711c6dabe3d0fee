//! From a repair of the text that was compiled to a patch of the file that was handed in.

use crate::language::{Source, SourceFile, Syntax, clean_text};
use crate::text;
use similar::{DiffOp, TextDiff};

const CONTEXT_LINES: usize = 2;
const BOM: char = '\u{feff}';

/// One file of a program, in its three forms. They have the same lines, but for what saving and
/// dialects have changed within some.
pub struct HandedIn<'a> {
    source: &'a Source,
    file: &'a SourceFile,
    /// With its own line ends and, if it is UTF-8, its BOM.
    saved: String,
    clean: String,
    compiled: &'a str,
}

impl<'a> HandedIn<'a> {
    pub fn new(source: &'a Source, name: &str, compiled: &'a str, syntax: Syntax) -> Option<Self> {
        let file = source.files.iter().find(|file| file.name == name)?;
        let clean = clean_text(file, syntax).text;
        let saved = String::from_utf8(file.bytes.clone()).ok();
        let saved =
            saved.filter(|it| !it.contains('\0') && it.lines().count() == clean.lines().count());
        Some(Self {
            source,
            file,
            saved: saved.unwrap_or_else(|| with_ends_of(file, &clean)),
            clean,
            compiled,
        })
    }

    pub fn name(&self) -> &str {
        &self.file.name
    }

    pub fn line_count(&self) -> usize {
        self.clean.lines().count()
    }

    /// The whole program, with this file repaired.
    pub fn source_with(&self, repaired: &str) -> Option<Source> {
        let mut source = self.source.clone();
        let file = source.files.iter_mut().find(|it| it.name == self.name())?;
        file.bytes = self.patched(repaired)?.into_bytes();
        Some(source)
    }

    /// A unified diff.
    pub fn patch(&self, repaired: &str) -> Option<String> {
        let patched = self.patched(repaired)?;
        let diff = TextDiff::from_lines(&self.saved, &patched);
        let mut unified = diff.unified_diff();
        unified.context_radius(CONTEXT_LINES);
        // `patch` takes a space for the end of the name, unless a tab is there to mark it.
        let tab = if self.name().contains(' ') { "\t" } else { "" };
        let name = format!("{}{tab}", self.name());
        Some(unified.header(&name, &name).to_string())
    }

    /// None if the repair is of a line that is not as the student wrote it.
    fn patched(&self, repaired: &str) -> Option<String> {
        let [saved, clean, compiled, repaired] =
            [&self.saved, &self.clean, self.compiled, repaired].map(lines_of);
        let line_end = line_end_of(&self.saved);
        let (mut patched, mut copied) = (String::new(), 0);
        let steps = similar::capture_diff_slices(similar::Algorithm::Myers, &compiled, &repaired);
        for step in steps
            .iter()
            .filter(|it| !matches!(it, DiffOp::Equal { .. }))
        {
            let old = step.old_range();
            if clean.get(old.clone())? != &compiled[old.clone()] {
                return None;
            }
            patched.extend(saved.get(copied..old.start)?.iter().copied());
            if !patched.is_empty() && !patched.ends_with('\n') {
                patched += line_end;
            }
            patched += &repaired[step.new_range()].concat().replace('\n', line_end);
            copied = old.end;
        }
        patched.extend(saved.get(copied..)?.iter().copied());
        if self.saved.starts_with(BOM) && !patched.starts_with(BOM) {
            patched.insert(0, BOM);
        }
        if !self.saved.ends_with('\n') {
            patched.truncate(patched.trim_end_matches(['\r', '\n']).len());
        }
        Some(patched)
    }
}

/// `clean` with the line ends of `file`, without which no line of a patch would match it.
fn with_ends_of(file: &SourceFile, clean: &str) -> String {
    let decoded = text::decode(&file.bytes, None).text;
    let lines = match clean.strip_suffix('\n') {
        Some(unended) if text::ends_within_a_line(&decoded) => unended,
        _ => clean,
    };
    lines.replace('\n', line_end_of(&decoded))
}

fn line_end_of(text: &str) -> &'static str {
    match text.split_once('\n') {
        Some((first, _)) if first.ends_with('\r') => "\r\n",
        _ => "\n",
    }
}

fn lines_of(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn patched(saved: &str, compiled: &str, repaired: &str) -> Option<String> {
        let source = Source::single("a.c", saved);
        HandedIn::new(&source, "a.c", compiled, Syntax::C)?.patched(repaired)
    }

    #[test]
    fn a_file_keeps_its_bom_and_line_ends() {
        let result = patched("\u{feff}a;\r\nb;\r\n", "a;\nb;\n", "x;\ny;\nb;\n");
        assert_eq!(result.unwrap(), "\u{feff}x;\r\ny;\r\nb;\r\n");
    }

    #[test]
    fn a_line_can_be_added_after_a_last_line_that_has_no_end() {
        let result = patched("a;\r\nb;", "a;\nb;\n", "a;\nb;\nc;\n");
        assert_eq!(result.unwrap(), "a;\r\nb;\r\nc;");
    }

    #[test]
    fn a_patch_fits_a_file_in_a_legacy_encoding_with_a_space_in_its_name() {
        let source = Source::single("hw 1.c", b"// caf\xe9\r\n\r\n\r\na;\r\nb;");
        let compiled = source.files[0].readable().text;
        let file = HandedIn::new(&source, "hw 1.c", &compiled, Syntax::C).unwrap();
        assert_eq!(
            file.patch(&compiled.replace("a;", "x;")).unwrap(),
            "--- hw 1.c\t\n+++ hw 1.c\t\n@@ -2,4 +2,4 @@\n \r\n \r\n-a;\r\n+x;\r\n b;\n\
             \\ No newline at end of file\n"
        );
    }

    #[test]
    fn what_a_dialect_changed_is_neither_shown_nor_repaired() {
        let (saved, compiled) = ("void main()\nb;\n", "int main()\nb;\n");
        let result = patched(saved, compiled, "int main()\nc;\n");
        assert_eq!(result.unwrap(), "void main()\nc;\n");
        assert_eq!(patched(saved, compiled, "int main(x)\nb;\n"), None);
    }
}
