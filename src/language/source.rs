//! A program's files, as they were handed in.

use super::include::Include;
use super::languages::Languages;
use super::nearby::NearbyCode;
use super::syntax::Syntax;
use crate::error::{IoContext, Result, bail};
use crate::files::{self, Links};
use crate::model::{CodeFile, MIB};
use crate::text;
use std::path::Path;

/// Where IDEs and build tools keep code that the student did not write.
const GENERATED_FOLDERS: &[&str] = &[
    "cmakefiles",
    "node_modules",
    "venv",
    "site-packages",
    "target",
];
/// CLion has a folder for each profile and toolchain, such as `cmake-build-debug-mingw`.
const CLION_FOLDER_START: &str = "cmake-build-";

/// One file of a program, in whatever encoding it was saved.
#[derive(Debug, Clone, PartialEq)]
pub struct SourceFile {
    /// The path within the program, with `/` between folders.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// The files of one program.
#[derive(Debug, Clone, PartialEq)]
pub struct Source {
    /// What reports call the program.
    pub label: String,
    pub files: Vec<SourceFile>,
}

impl SourceFile {
    pub fn digest(&self) -> String {
        blake3::hash(&self.bytes).to_hex().to_string()
    }

    /// The file as text, with plain line ends.
    pub fn readable(&self) -> CodeFile {
        CodeFile {
            name: self.name.clone(),
            text: text::clean_lines(&text::decode(&self.bytes, None).text).into_owned(),
        }
    }

    fn read(name: String, path: &Path) -> Result<Self> {
        let bytes = files::read(path, Source::MAX_FILE_BYTES)?;
        Ok(Self { name, bytes })
    }

    fn includes(&self, syntax: Syntax) -> Vec<Include> {
        Include::all_in(&self.readable().text, syntax)
    }
}

impl Source {
    pub const MAX_FILES: usize = 500;
    pub const MAX_FILE_BYTES: u64 = 8 * MIB;

    pub fn single(name: &str, text: impl Into<Vec<u8>>) -> Self {
        Self {
            label: name.into(),
            files: vec![SourceFile {
                name: name.into(),
                bytes: text.into(),
            }],
        }
    }

    /// Reads the code in a folder, or a file and the code that it includes from beside or below it.
    /// No link is followed, but for `path` itself.
    pub fn load(path: &Path, languages: &Languages) -> Result<Self> {
        let files = if path.metadata().at("read", path)?.is_dir() {
            read_folder(path, languages)?
        } else {
            read_with_includes(path, languages)?
        };
        Ok(Self {
            label: path.display().to_string(),
            files,
        })
    }

    /// Whether any file has an `#include` of exactly this path.
    pub fn includes(&self, header: &str) -> bool {
        self.files
            .iter()
            .flat_map(|file| file.includes(Syntax::C))
            .any(|include| include.path == header)
    }

    /// Litter, and the folders where IDEs keep code that the student did not write.
    pub fn is_litter(name: &str) -> bool {
        files::is_litter(name)
            || name.to_ascii_lowercase().starts_with(CLION_FOLDER_START)
            || GENERATED_FOLDERS
                .iter()
                .any(|folder| name.eq_ignore_ascii_case(folder))
    }
}

fn read_folder(folder: &Path, languages: &Languages) -> Result<Vec<SourceFile>> {
    let mut found = files::walk(folder, Links::List, Source::is_litter)?;
    found.retain(|file| file.is_file && languages.is_code(&file.name()));
    if found.len() > Source::MAX_FILES {
        bail!(
            "{} holds more than {} source files; name the folder of one program",
            folder.display(),
            Source::MAX_FILES
        );
    }
    found
        .iter()
        .map(|file| SourceFile::read(file.name(), &file.path))
        .collect()
}

/// The file at `path`, and then all that it includes, directly or not.
fn read_with_includes(path: &Path, languages: &Languages) -> Result<Vec<SourceFile>> {
    let mut taken = vec![SourceFile::read(files::name_of(path), path)?];
    let Some(language) = languages.of(&taken[0].name) else {
        return Ok(taken);
    };
    let folder = files::parent(path);
    let mut nearby = NearbyCode::new(folder, languages);
    let mut next = 0;
    while let Some(file) = taken.get(next) {
        let includer = file.name.clone();
        for include in file.includes(language.syntax) {
            let Some(target) = include.resolve(&includer, |path| nearby.files_like(path)) else {
                continue;
            };
            if taken.iter().any(|file| file.name == target.name) {
                continue;
            }
            if taken.len() == Source::MAX_FILES {
                bail!(
                    "{} and what it includes are more than {} files; include fewer",
                    path.display(),
                    Source::MAX_FILES
                );
            }
            let target_path = folder.join(&target.name);
            taken.push(SourceFile::read(target.name, &target_path)?);
        }
        next += 1;
    }
    Ok(taken)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;
    use std::os::unix::fs::symlink;
    use tempfile::TempDir;

    /// A folder with these names and texts.
    fn folder_with(files: &[(&str, &str)]) -> TempDir {
        let folder = TempDir::new().unwrap();
        for (name, text) in files {
            files::write(&folder.path().join(name), text.as_bytes()).unwrap();
        }
        folder
    }

    fn load(folder: &TempDir, name: &str) -> Result<Vec<String>> {
        let source = Source::load(&folder.path().join(name), &Languages::builtin()?)?;
        Ok(source.files.into_iter().map(|file| file.name).collect())
    }

    #[test]
    fn only_code_that_is_included_from_within_the_folder_is_taken() {
        let folder = folder_with(&[
            ("outside.h", ""),
            ("elsewhere/x.h", ""),
            ("own/taken.h", ""),
            ("own/unused.h", ""),
            ("own/other.c", ""),
            ("own/1.out", ""),
            ("own/folder.h/x.h", ""),
        ]);
        let outside = folder.path().join("outside.h");
        symlink(&outside, folder.path().join("own/link.h")).unwrap();
        symlink("../elsewhere", folder.path().join("own/linked")).unwrap();
        let mut text = String::from("/*\n#include \"other.c\"\n*/\n");
        for path in [
            "../outside.h",
            outside.to_str().unwrap(),
            "link.h",
            "linked/x.h",
            "linked/../../outside.h",
            "1.out",
            "folder.h",
            "taken.h",
        ] {
            text += &format!("#include \"{path}\"\n");
        }
        fs::write(folder.path().join("own/m.c"), text).unwrap();
        assert_eq!(load(&folder, "own/m.c").unwrap(), ["m.c", "taken.h"]);
    }

    #[test]
    fn the_nearest_file_in_the_same_letter_case_is_meant() {
        let folder = folder_with(&[
            ("m.c", "#include \"sub/x.h\"\n#include <string.h>"),
            ("sub/x.h", "#include \"a.h\"\n#include \"b.h\""),
            ("sub/a.h", ""),
            ("sub/B.h", ""),
            ("a.h", ""),
            ("b.h", ""),
            ("String.h", ""),
        ]);
        let names = load(&folder, "m.c").unwrap();
        assert_eq!(names, ["m.c", "sub/x.h", "sub/a.h", "b.h"]);
    }

    #[test]
    fn included_files_count_towards_the_limits() {
        let folder = folder_with(&[("m.c", "#include \"1.h\""), ("big.c", "#include \"big.h\"")]);
        for number in 1..Source::MAX_FILES {
            let text = format!("#include \"{}.h\"", number + 1);
            fs::write(folder.path().join(format!("{number}.h")), text).unwrap();
        }
        assert_eq!(load(&folder, "m.c").unwrap().len(), Source::MAX_FILES);
        fs::write(folder.path().join("500.h"), "").unwrap();
        let error = load(&folder, "m.c").unwrap_err().to_string();
        assert!(error.contains("more than 500 files"), "{error}");

        let big = fs::File::create(folder.path().join("big.h")).unwrap();
        big.set_len(Source::MAX_FILE_BYTES + 1).unwrap();
        let error = load(&folder, "big.c").unwrap_err().to_string();
        assert!(error.contains("over the limit"), "{error}");
    }
}
