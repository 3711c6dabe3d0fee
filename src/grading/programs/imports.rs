//! Which of a student's files bring in which, and so which of them make one program.

use crate::grading::download::SubmittedFile;
use crate::language::{Language, Source, SourceFile, SourceLayout, without_txt};
use crate::text;
use std::cmp::Reverse;
use std::collections::HashSet;

/// A student's files in one language. A file is known by its place in `files`.
pub struct ImportGraph<'a> {
    pub language: &'a Language,
    pub files: Vec<LinkedFile<'a>>,
}

/// A file, with what its text says of its part in a program.
pub struct LinkedFile<'a> {
    pub submitted: &'a SubmittedFile,
    /// Whether it is only ever brought in by others, as a C header is.
    pub is_header: bool,
    pub defines_main: bool,
    /// The files that it brings in.
    pub imports: Vec<usize>,
}

impl LinkedFile<'_> {
    pub fn path(&self) -> &str {
        &self.submitted.file.name
    }

    pub fn base_name(&self) -> &str {
        text::base_name(self.path())
    }
}

impl<'a> ImportGraph<'a> {
    /// Leaves out the files that are in other languages.
    pub fn new(language: &'a Language, all: &[&'a SubmittedFile]) -> Self {
        let mut code = all.to_vec();
        code.retain(|file| {
            has_extension(file, &language.extensions) || has_extension(file, &language.companions)
        });
        let targets: Vec<ImportTarget> = code
            .iter()
            .map(|submitted| ImportTarget::new(language, &submitted.file.name))
            .collect();
        let mut files = Vec::new();
        for (place, submitted) in code.into_iter().enumerate() {
            let text = submitted.file.readable().text;
            let wanted = language.imports(&text).into_iter().map(str::to_lowercase);
            files.push(LinkedFile {
                submitted,
                is_header: !has_extension(submitted, &language.extensions),
                defines_main: language.defines_main(&text),
                imports: resolve_imports(place, &wanted.collect(), &targets),
            });
        }
        Self { language, files }
    }

    /// The program that starts at `entry`, which is one of `entries`.
    pub fn program(&self, entry: usize, entries: &[usize]) -> Source {
        let members = self.members(entry, entries);
        let root = self.shared_folder(entry, &members);
        let mut files = Vec::new();
        for member in members {
            let file = &self.files[member].submitted.file;
            files.push(SourceFile {
                name: file.name[root.len()..].into(),
                bytes: file.bytes.clone(),
            });
        }
        files.sort_by(|a, b| a.name.cmp(&b.name));
        files.dedup();
        Source {
            label: self.files[entry].submitted.origin.clone(),
            files,
        }
    }

    /// The entry, its helpers where files are linked together, and all that those bring in.
    fn members(&self, entry: usize, entries: &[usize]) -> Vec<usize> {
        let mut members = vec![entry];
        if self.language.layout != SourceLayout::Entry {
            members.extend((0..self.files.len()).filter(|&file| self.helps(file, entry, entries)));
        }
        let mut next = 0;
        while let Some(&member) = members.get(next) {
            for import in &self.files[member].imports {
                if !members.contains(import) {
                    members.push(*import);
                }
            }
            next += 1;
        }
        members.sort_unstable();
        members
    }

    /// A file that is no entry helps the entries that lie nearest to it.
    fn helps(&self, file: usize, entry: usize, entries: &[usize]) -> bool {
        if entries.contains(&file) {
            return false;
        }
        let path = self.files[file].path();
        let nearness = Nearness::between(path, self.files[entry].path());
        entries
            .iter()
            .all(|&other| Nearness::between(path, self.files[other].path()) <= nearness)
    }

    /// The innermost folder that holds all members.
    fn shared_folder(&self, entry: usize, members: &[usize]) -> &str {
        let mut shared = folder_of(self.files[entry].path());
        for &member in members {
            while !self.files[member].path().starts_with(shared) {
                shared = folder_of(&shared[..shared.len() - 1]);
            }
        }
        shared
    }
}

/// A file as another would bring it in.
struct ImportTarget<'a> {
    path: &'a str,
    /// What an import calls it, in lower case.
    name: String,
}

impl<'a> ImportTarget<'a> {
    fn new(language: &Language, path: &'a str) -> Self {
        let name = language.name_for_import(without_txt(path)).to_lowercase();
        Self { path, name }
    }
}

/// The files that `importer` means by the names in `wanted`. Of several files of one name, the
/// nearest is meant.
fn resolve_imports(
    importer: usize,
    wanted: &HashSet<String>,
    targets: &[ImportTarget],
) -> Vec<usize> {
    let from = targets[importer].path;
    let fitting: Vec<usize> = (0..targets.len())
        .filter(|&file| file != importer && wanted.contains(&targets[file].name))
        .collect();
    let mut imports = Vec::new();
    for &file in &fitting {
        let target = &targets[file];
        let nearness = Nearness::between(from, target.path);
        let is_nearest = fitting
            .iter()
            .map(|&other| &targets[other])
            .filter(|other| other.name == target.name)
            .all(|namesake| Nearness::between(from, namesake.path) <= nearness);
        if is_nearest {
            imports.push(file);
        }
    }
    imports
}

/// How near one file lies to another. The greater is the nearer.
#[derive(PartialEq, PartialOrd)]
struct Nearness {
    shared_folders: usize,
    /// Settles a tie: the fewer folders the other lies within, the nearer.
    depth: Reverse<usize>,
}

impl Nearness {
    fn between(from: &str, to: &str) -> Self {
        let pairs = folders(from).zip(folders(to));
        Self {
            shared_folders: pairs.take_while(|(a, b)| a == b).count(),
            depth: Reverse(folders(to).count()),
        }
    }
}

fn folders(path: &str) -> impl Iterator<Item = &str> {
    folder_of(path).split_terminator('/')
}

/// With its last `/`. Empty for a file at the top.
fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

fn has_extension(submitted: &SubmittedFile, extensions: &[String]) -> bool {
    let (_, extension) = text::split_extension(without_txt(&submitted.file.name));
    extensions.contains(&extension)
}
