//! Tells the files that may hold a student's work from reports, pictures and other harmless ones.

use crate::bundle::{Format, Item};
use crate::language::without_txt;
use crate::text;

/// This much of a file tells what it is.
pub const SAMPLE_BYTES: u64 = 32 * 1024;

/// Kinds that no bundle reads.
#[rustfmt::skip]
const CLOSED_ARCHIVE_EXTENSIONS: &[&str] = &[
    "cab", "arj", "lzh", "ace", "alz", "egg", "sit", "sitx", "iso", "dmg", "lz", "lz4", "lzma", "z",
];
/// Each packs one file, whose own name comes before it.
const COMPRESSED_EXTENSIONS: &[&str] = &["gz", "xz", "bz2", "zst", "lz", "lz4", "lzma", "z"];
/// The first volumes of a split archive. One such may be all of it.
const VOLUME_EXTENSIONS: &[&str] = &["001", "z01"];
/// Documents and libraries that are zips within, and no archive of a student's files.
#[rustfmt::skip]
const ZIPPED_EXTENSIONS: &[&str] = &[
    "docx", "docm", "xlsx", "xlsm", "pptx", "vsdx", "odt", "ods", "odp", "odg", "pages", "numbers",
    "key", "epub", "xps", "xmind", "jar", "war", "apk", "whl", "nupkg", "vsix", "npz",
];
/// Office and OpenDocument files have one of these at their top, whatever they are called.
const DOCUMENT_MARKERS: &[&str] = &["[Content_Types].xml", "mimetype"];
const FIRST_ZIP_NAME_AT: usize = 30;
/// A student may rename an archive to one of these, where the platform takes nothing else.
#[rustfmt::skip]
const DOCUMENT_EXTENSIONS: &[&str] = &[
    "pdf", "doc", "rtf", "wps", "ppt", "xls", "png", "jpg", "jpeg", "gif", "bmp",
];

/// Languages that homework is written in. A workspace's own never get this far.
#[rustfmt::skip]
const SOURCE_EXTENSIONS: &[&str] = &[
    "cs", "go", "kt", "pas", "dpr", "rb", "ts", "swift", "php", "hs", "scala", "lua", "dart", "jl",
    "ml", "vb", "f90", "pyw", "cu",
];
#[rustfmt::skip]
const HARMLESS_EXTENSIONS: &[&str] = &[
    // Texts, and media that no platform asks for
    "md", "rst", "tex", "synctex", "html", "htm", "heic", "webp", "svg", "mp4", "mov",
    // Data and settings
    "in", "out", "ans", "dat", "csv", "log", "json", "xml", "yml", "yaml", "toml", "iml",
    // What builds use and leave
    "exe", "o", "obj", "a", "so", "dll", "pdb", "ilk", "class", "pyc", "s", "i", "ii",
    "gch", "pch", "sh", "bat", "cmake", "patch", "diff",
    // Backups, which are older than the file beside them
    "bak", "orig", "old", "save", "swp", "tmp",
];
/// A text with one of these in its name may well quote code.
const REPORT_WORDS: &[&str] = &["readme", "report", "报告", "報告", "说明", "說明", "心得"];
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

/// What the name of a file that is not named as code says of it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Guise {
    Harmless,
    /// Harmless, unless its content is an archive's.
    Document,
    /// Harmless, unless its content is that of another archive, or of a plain zip of sources.
    ZippedDocument,
    Archive,
    /// An archive of a kind that is not read, or a part of one.
    ClosedArchive,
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
        if is_in(COMPRESSED_EXTENSIONS) && Self::of(stem).is_harmless() {
            Self::Harmless
        } else if Format::named(name).is_some() {
            Self::Archive
        } else if is_in(CLOSED_ARCHIVE_EXTENSIONS) || is_in(VOLUME_EXTENSIONS) {
            Self::ClosedArchive
        } else if is_in(DOCUMENT_EXTENSIONS) {
            Self::Document
        } else if is_in(ZIPPED_EXTENSIONS) {
            Self::ZippedDocument
        } else if is_in(SOURCE_EXTENSIONS) {
            Self::OtherLanguage
        } else if text::split_extension(without_txt(name)).1 == "ipynb" {
            Self::Notebook
        } else if is_in(HARMLESS_EXTENSIONS) {
            Self::Harmless
        } else {
            Self::Unknown
        }
    }

    pub fn is_harmless(self) -> bool {
        matches!(self, Self::Harmless | Self::Document | Self::ZippedDocument)
    }
}

/// Whether an archive's items are the parts of a document.
pub fn is_a_document(items: &[Item]) -> bool {
    let mut paths = items.iter().map(|item| item.path.as_str());
    paths.any(|path| DOCUMENT_MARKERS.contains(&path))
}

/// Whether an archive's items are those of a library, which may bring its sources along.
pub fn is_a_library(name: &str, items: &[Item]) -> bool {
    let has = |pattern| items.iter().any(|item| text::glob(pattern, &item.path));
    let is_a_companion = name.ends_with("-sources.jar") || name.ends_with("-javadoc.jar");
    let is_a_jar = has("META-INF/MANIFEST.MF") && (has("*.class") || is_a_companion);
    is_a_jar || has("*.dist-info/*")
}

/// Whether a zip's first entry shows it to be a document, which saves reading the rest.
pub fn starts_as_a_document(start: &[u8]) -> bool {
    let name = start.get(FIRST_ZIP_NAME_AT..).unwrap_or_default();
    let mut markers = DOCUMENT_MARKERS.iter();
    markers.any(|marker| name.starts_with(marker.as_bytes()))
}

pub fn is_named_as_a_report(name: &str) -> bool {
    let name = text::base_name(name).to_lowercase();
    REPORT_WORDS.iter().any(|word| name.contains(word))
}

pub fn reads_input(code: &str) -> bool {
    const WAYS: &[&str] = &["input(", "stdin", "scanf", "getchar", "System.in"];
    let mut words = code.split(|c: char| !c.is_alphanumeric());
    WAYS.iter().any(|way| code.contains(way)) || words.any(|word| word == "cin")
}

/// Students do save programs among a tool's scripts. Those of tools name their interpreter.
pub fn is_a_students_script(code: &str) -> bool {
    reads_input(code) && !code.starts_with("#!")
}

/// The start of a text without its spaces, in which the signs of a program are sought.
pub struct Squeezed(String);

impl Squeezed {
    /// Is empty for a binary file.
    pub fn of(bytes: &[u8]) -> Self {
        let start = &bytes[..bytes.len().min(SAMPLE_BYTES as usize)];
        // UTF-16 has zeros too, but no three in a row.
        if memchr::memmem::find(start, &[0; 3]).is_some() {
            return Self(String::new());
        }
        let mut text = text::decode(start, None).text.into_owned();
        text.retain(|c| c.is_ascii_graphic());
        Self(text)
    }

    pub fn is_a_program(&self) -> bool {
        let mut signs = PROGRAM_SIGNS.iter();
        signs.any(|pieces| pieces.iter().all(|piece| self.0.contains(piece)))
    }
}
