//! A file that a program is given or must leave, which may be text or binary.

use super::case_spec::Content;
use super::encoding::CaseEncoding;
use crate::error::{IoContext, Result, bail};
use crate::files::{self, Links};
use crate::text;
use std::borrow::Cow;
use std::path::Path;
use walkdir::WalkDir;

/// Such a file is binary even if its bytes happen to be printable.
const BINARY_EXTENSIONS: &[&str] = &["bin", "raw", "enc", "img", "pdf"];
/// Such a file is meant as text, so a doubt about its encoding does not make it binary.
const TEXT_EXTENSIONS: &[&str] = &[
    "txt", "csv", "tsv", "md", "json", "xml", "html", "log", "ini", "in", "out",
];

#[derive(Debug, Clone)]
pub struct DataFile {
    /// Its path in the program's folder. One that ends with `/` is an empty folder.
    pub name: String,
    /// Byte for byte.
    pub saved: Content,
    /// How it is read if it is text.
    pub encoding: CaseEncoding,
}

impl DataFile {
    pub fn at(name: String, path: &Path) -> Self {
        let saved = if name.ends_with('/') {
            Content::Absent
        } else {
            Content::File {
                path: path.to_owned(),
                encoding: CaseEncoding::Raw,
            }
        };
        Self {
            name,
            saved,
            encoding: CaseEncoding::default(),
        }
    }

    /// The files and the empty folders below `folder`, but for hidden ones.
    pub fn all_in(folder: &Path) -> Result<Vec<Self>> {
        if !folder.is_dir() {
            bail!(
                "{} is not a folder; make it one, and put the files in it",
                folder.display()
            );
        }
        let mut all = Vec::new();
        for found in files::walk(folder, Links::Follow, files::is_litter)? {
            let Some(name) = found.relative.to_str().filter(|_| found.is_file) else {
                bail!(
                    "{} is not a regular file with a name in UTF-8; rename or remove it",
                    found.path.display()
                );
            };
            all.push(Self::at(name.into(), &found.path));
        }
        let entries = WalkDir::new(folder)
            .follow_links(true)
            .min_depth(1)
            .into_iter();
        let visible = entries.filter_entry(|it| !files::is_litter(&files::name_of(it.path())));
        for entry in visible.flatten().filter(|it| it.file_type().is_dir()) {
            if files::children(entry.path())?.is_empty() {
                let name = entry.path().strip_prefix(folder).unwrap_or(entry.path());
                all.push(Self::at(format!("{}/", name.display()), entry.path()));
            }
        }
        all.sort_by(|a, b| text::natural(&a.name, &b.name));
        Ok(all)
    }

    pub(super) fn saved_size(&self) -> Result<u64> {
        match self.saved.path() {
            Some(path) => Ok(path.metadata().at("read", path)?.len()),
            None => Ok(self.saved.read()?.len() as u64),
        }
    }

    pub fn is_folder(&self) -> bool {
        self.name.ends_with('/')
    }

    /// As a program finds it.
    pub fn as_given(&self) -> Result<Cow<'_, [u8]>> {
        let saved = self.saved.read()?;
        Ok(self.text_of(&saved)?.map_or(saved, Cow::Owned))
    }

    /// Its `saved` bytes as UTF-8 with LF line ends, or None if it is binary. No final newline is
    /// added: a program that counts or copies a file would show it.
    pub fn text_of(&self, saved: &[u8]) -> Result<Option<Vec<u8>>> {
        if !self.is_text(saved) {
            return Ok(None);
        }
        let origin = self.saved.path().unwrap_or(Path::new(&self.name));
        let mut clean = self.encoding.clean(saved.to_vec(), origin)?;
        let decoded = text::decode(saved, self.encoding.legacy());
        if self.encoding != CaseEncoding::Raw && text::ends_within_a_line(&decoded.text) {
            clean.pop();
        }
        Ok(Some(clean))
    }

    /// Whether it is given in another encoding than it was saved in, with no word from the setter.
    pub(super) fn is_recoded_unasked(&self) -> bool {
        let saved = self.saved.read();
        self.encoding == CaseEncoding::Auto
            && saved.is_ok_and(|it| str::from_utf8(&it).is_err() && self.is_text(&it))
    }

    /// Whether its `text` would get a final newline if it were an answer.
    pub fn gains_a_newline(&self, text: &[u8]) -> bool {
        self.encoding != CaseEncoding::Raw && text.last().is_some_and(|last| *last != b'\n')
    }

    pub fn is_text(&self, bytes: &[u8]) -> bool {
        let (_, extension) = text::split_extension(&self.name);
        if BINARY_EXTENSIONS.contains(&extension.as_str()) {
            return false;
        }
        let is_named_as_text = TEXT_EXTENSIONS.contains(&extension.as_str());
        // An array of 16-bit numbers looks like UTF-16 that has no mark.
        let is_marked = encoding_rs::Encoding::for_bom(bytes).is_some();
        if !is_named_as_text && !is_marked && bytes.contains(&0) {
            return false;
        }
        let decoded = text::decode(bytes, self.encoding.legacy());
        let is_ascii_based = !decoded.encoding.starts_with("UTF-16");
        if self.encoding == CaseEncoding::Raw && !is_ascii_based {
            return false;
        }
        let has_controls = decoded.text.trim_end_matches('\x1a').contains(is_binary);
        !has_controls && (decoded.sure || is_named_as_text)
    }
}

fn is_binary(c: char) -> bool {
    c.is_ascii_control() && !matches!(c, '\t' | '\n' | '\r' | '\x0c' | '\x1b')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn given(name: &str, saved: &[u8]) -> Result<Vec<u8>> {
        let file = DataFile {
            name: name.into(),
            saved: saved.to_vec().into(),
            encoding: CaseEncoding::Auto,
        };
        file.as_given().map(Cow::into_owned)
    }

    #[test]
    fn text_is_cleaned_and_gains_no_newline() {
        let big5 = encoding_rs::BIG5.encode("王小明\r\n").0;
        let table: [(&str, &[u8], &str); 6] = [
            ("a.txt", b"a\r\nb", "a\nb"),
            ("a.dat", b"\xef\xbb\xbfa\r\n\x1a", "a\n"),
            ("a", b"\xff\xfea\0\r\0\n\0", "a\n"),
            ("a.csv", b"a\0\r\0\n\0", "a\n"),
            ("a.dat", &big5, "王小明\n"),
            ("a.txt", b"", ""),
        ];
        for (name, saved, clean) in table {
            assert_eq!(given(name, saved).unwrap(), clean.as_bytes(), "{saved:?}");
        }
    }

    #[test]
    fn binary_data_is_untouched_even_where_it_looks_like_text() {
        let table: [(&str, &[u8]); 6] = [
            ("a.BIN", b"a\r\n"),
            ("a.dat", b"a\0\r\0\n\0"),
            ("a.dat", b"\x01\r\n"),
            ("a.txt", b"\x01\0\0\0\r\n"),
            ("a.dat", b"\xff\xfe\x01\0\r\0"),
            ("a.ppm", b"P6\n1 1\n255\n\xff\r\n"),
        ];
        for (name, saved) in table {
            assert_eq!(given(name, saved).unwrap(), saved);
        }
    }

    #[test]
    fn text_in_an_unclear_encoding_is_an_error() {
        let cause = given("a.txt", b"caf\xe9 cr\xe8me\n").unwrap_err();
        assert!(cause.0.contains("a.txt is not UTF-8"), "{cause}");
    }
}
