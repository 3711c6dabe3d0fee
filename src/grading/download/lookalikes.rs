//! Tells the files that may hold a student's work from reports, pictures and other harmless ones.

use crate::text;

/// This much of a file tells what it is.
pub const SAMPLE_BYTES: u64 = 32 * 1024;

#[rustfmt::skip]
const ARCHIVE_EXTENSIONS: &[&str] = &[
    "rar", "7z", "tar", "tgz", "tbz", "tbz2", "txz", "tzst", "zipx", "z01", "001", "cab", "arj",
    "lzh", "ace", "alz", "egg", "sit", "sitx", "iso", "dmg",
];
/// Each packs one file, whose own name comes before it.
const COMPRESSED_EXTENSIONS: &[&str] = &["gz", "xz", "bz2", "zst", "lz", "lz4", "lzma", "z"];
const ARCHIVE_SIGNATURES: &[&[u8]] = &[b"Rar!", b"7z\xbc\xaf", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"];
/// Many kinds of document are zipped too, so these count only where the name is of no such kind.
const DOCUMENT_OR_ARCHIVE_SIGNATURES: &[&[u8]] = &[b"PK\x03\x04", b"\x1f\x8b"];
const TAR_SIGNATURE: &[u8] = b"ustar";
const TAR_SIGNATURE_AT: usize = 257;

/// Languages that homework is written in. A workspace's own never get this far.
#[rustfmt::skip]
const SOURCE_EXTENSIONS: &[&str] = &[
    "cs", "go", "kt", "pas", "dpr", "rb", "ts", "swift", "php", "hs", "scala", "lua", "dart", "jl",
    "ml", "vb", "f90", "pyw", "cu",
];
#[rustfmt::skip]
const HARMLESS_EXTENSIONS: &[&str] = &[
    // Documents and pictures
    "pdf", "doc", "docx", "odt", "rtf", "pages", "wps", "ppt", "pptx", "xls", "xlsx", "md", "rst",
    "tex", "synctex", "html", "htm", "png", "jpg", "jpeg", "gif", "bmp", "heic", "webp", "svg",
    "mp4", "mov",
    // Data and settings
    "in", "out", "ans", "dat", "csv", "log", "json", "xml", "yml", "yaml", "toml", "iml",
    // What builds use and leave
    "exe", "o", "obj", "a", "so", "dll", "pdb", "ilk", "class", "jar", "pyc", "s", "i", "ii",
    "gch", "pch", "sh", "bat", "cmake", "patch", "diff",
    // Backups, which are older than the file beside them
    "bak", "orig", "old", "save", "swp", "tmp",
];
/// A text with one of these in its name may well quote code.
const REPORT_WORDS: &[&str] = &["readme", "report", "报告", "報告", "说明", "說明", "心得"];
/// Where Moodle and Canvas put what a student typed into the page.
const TYPED_TEXTS: &[&str] = &["onlinetext.html", "text.html"];
/// A text that holds all the pieces of one row is taken for a program.
const PROGRAM_SIGNS: &[&[&str]] = &[
    &["#include", "main("],
    &["intmain(", "printf("],
    &["staticvoidmain("],
    &["fnmain("],
    &["print(", "input("],
    &["print(", "sys.stdin"],
    &["print(", "open(0)"],
    &["console.log(", "require("],
    &["console.log(", "process.stdin"],
];

/// What the name of a file that is neither a zip nor code says of it.
#[derive(Debug, PartialEq)]
pub enum Guise {
    Harmless,
    Archive,
    /// Source code, in a language that the workspace does not have.
    OtherLanguage,
    Notebook,
    /// Only its content can tell.
    Unknown,
}

impl Guise {
    pub fn of(name: &str) -> Self {
        let name = text::base_name(name);
        let (stem, extension) = text::split_extension(name);
        let is_in = |list: &[&str]| list.contains(&extension.as_str());
        if is_in(COMPRESSED_EXTENSIONS) && Self::of(stem) == Self::Harmless {
            Self::Harmless
        } else if is_in(ARCHIVE_EXTENSIONS) || is_in(COMPRESSED_EXTENSIONS) {
            Self::Archive
        } else if is_in(SOURCE_EXTENSIONS) {
            Self::OtherLanguage
        } else if extension == "ipynb" {
            Self::Notebook
        } else if is_in(HARMLESS_EXTENSIONS) && !TYPED_TEXTS.contains(&name) {
            Self::Harmless
        } else {
            Self::Unknown
        }
    }
}

pub fn is_archive(name: &str, start: &[u8]) -> bool {
    let name = text::base_name(name).to_lowercase();
    let extension = text::split_extension(&name).1;
    let is_no_document = matches!(extension.as_str(), "" | "txt") || name.contains(".zi");
    let starts_with_any = |signatures: &[&[u8]]| signatures.iter().any(|it| start.starts_with(it));
    let after_tar_name = start.get(TAR_SIGNATURE_AT..).unwrap_or_default();
    starts_with_any(ARCHIVE_SIGNATURES)
        || after_tar_name.starts_with(TAR_SIGNATURE)
        || (is_no_document && starts_with_any(DOCUMENT_OR_ARCHIVE_SIGNATURES))
}

pub fn is_named_as_a_report(name: &str) -> bool {
    let name = text::base_name(name).to_lowercase();
    REPORT_WORDS.iter().any(|word| name.contains(word))
}

/// The start of a text without its spaces, so that two layouts of one program are equal.
pub struct Squeezed(String);

impl Squeezed {
    /// Is empty for a binary file.
    pub fn of(name: &str, bytes: &[u8]) -> Self {
        let start = &bytes[..bytes.len().min(SAMPLE_BYTES as usize)];
        // UTF-16 has zeros too, but no three in a row.
        if memchr::memmem::find(start, &[0; 3]).is_some() {
            return Self(String::new());
        }
        let mut text = text::decode(start, None).text.into_owned();
        if name.ends_with(".html") {
            text = without_markup(&text);
        }
        text.retain(|c| c.is_ascii_graphic());
        Self(text)
    }

    pub fn is_a_program(&self) -> bool {
        let mut signs = PROGRAM_SIGNS.iter();
        signs.any(|pieces| pieces.iter().all(|piece| self.0.contains(piece)))
    }

    /// Whether this is `source` again, perhaps with words around it.
    pub fn repeats(&self, source: &Self) -> bool {
        self.0 == source.0 || (source.is_a_program() && self.0.contains(&source.0))
    }
}

fn without_markup(html: &str) -> String {
    let mut text = String::new();
    for piece in html.split('<') {
        text += piece.split_once('>').map_or(piece, |(_tag, after)| after);
    }
    let entities = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&#39;", "'"),
        ("&nbsp;", " "),
        ("&amp;", "&"),
    ];
    for (entity, meaning) in entities {
        text = text.replace(entity, meaning);
    }
    text
}
