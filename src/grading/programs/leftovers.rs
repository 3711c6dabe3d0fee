//! Tells from a file's path and text that it is probably not the work.

use super::paths::folders;
use super::templates::{self, Greeting};
use crate::grading::download::{SubmittedFile, is_a_students_script, reads_input};
use crate::language::{Language, is_auxiliary, names_a_test_framework, without_txt};
use crate::model::Leftover;
use crate::text;

// All names are in lower case.
#[rustfmt::skip]
const TOOL_FILES: &[&str] = &[
    "module-info.java", "package-info.java", "mavenwrapperdownloader.java", "conftest.py",
    "activate_this.py", "cmakeccompilerid.c", "cmakecxxcompilerid.cpp",
];
/// A virtual environment may be the project's own folder, so only these in it are the tool's.
const ENVIRONMENT_FOLDERS: &[&str] = &["scripts", "bin", "lib", "lib64", "include", "share"];
#[rustfmt::skip]
const BUILD_FOLDERS: &[&str] = &[
    "debug", "release", "x64", "x86", "win32", "arm64", "out", "build", "bin", "obj", "dist",
];
const TEST_FOLDERS: &[&str] = &["test", "tests"];
/// What a new file is called, before its number.
#[rustfmt::skip]
const UNTITLED: &[&str] = &[
    "untitled", "scratch", "未命名", "无标题", "無標題", "新文件", "無題", "제목없음", "unbenannt",
    "sanstitre", "sinnombre", "sintítulo", "semtítulo", "безымянный",
];
const BACKUP_FOLDERS: &[&str] = &[
    "backup", "backups", "bak", "old", "备份", "備份", "旧版", "舊版",
];
/// What people and file managers add to the name of a backup.
#[rustfmt::skip]
const BACKUP_MARKS: &[&str] = &[
    "copy", "copyof", "backup", "bak", "orig", "副本", "的副本", "复件", "複製", "複本", "拷貝",
    "备份", "備份", "コピー", "복사본", "kopie", "copie", "copia", "cópia", "копия",
];
/// A program has these too, but it reads its input.
const CHECKS: &[&str] = &["assert", "def test", "expect("];

/// What the rest of a student's files tell about each one.
pub struct Surroundings {
    /// The paths of all source files, in lower case.
    paths: Vec<String>,
    /// How many folders hold them all. Those say nothing: a project may be called Debug.
    shared_depth: usize,
    /// The folders of virtual environments, in lower case and with their last `/`.
    environments: Vec<String>,
    greeting: Greeting,
}

impl Surroundings {
    pub fn new(
        code: &[&SubmittedFile],
        project_files: &[SubmittedFile],
        greeting: Greeting,
    ) -> Self {
        let paths = Vec::from_iter(code.iter().copied().map(lower_path));
        let settings = project_files.iter().map(lower_path);
        let marks = settings.chain(paths.iter().cloned());
        Self {
            environments: marks.filter_map(|it| environment_of(&it)).collect(),
            shared_depth: shared_depth(&paths),
            paths,
            greeting,
        }
    }

    /// `language` is None for a header.
    pub fn leftover(
        &self,
        submitted: &SubmittedFile,
        text: &str,
        language: Option<&Language>,
    ) -> Option<Leftover> {
        let path = lower_path(submitted);
        let name = text::base_name(&path);
        let stem = text::split_extension(name).0;
        if TOOL_FILES.contains(&name) || (name == "setup.py" && text.contains("setup(")) {
            Some(Leftover::Tool)
        } else if self.is_in_an_environment(&path) {
            Some(in_an_environment(text))
        } else if stem.starts_with("tempcoderunnerfile") {
            Some(Leftover::RunnerFile)
        } else if language.is_some_and(|it| self.is_test(&path, text, it)) {
            Some(Leftover::Test)
        } else if language.is_some_and(|it| self.is_template(&path, text, it)) {
            Some(Leftover::Template)
        } else if UNTITLED.contains(&letters(stem).as_str()) {
            Some(Leftover::Untitled)
        } else if self.is_backup(&path) {
            Some(Leftover::Backup)
        } else if self.is_build_output(&path) {
            Some(Leftover::InToolFolder)
        } else if format!("/{path}").contains("/src/test/")
            || (is_auxiliary(&path) && holds_any(text, CHECKS))
        {
            Some(Leftover::NamedAsTest)
        } else {
            None
        }
    }

    fn own_folders<'p>(&self, path: &'p str) -> Vec<&'p str> {
        folders(path).skip(self.shared_depth).collect()
    }

    fn is_in_an_environment(&self, path: &str) -> bool {
        let environments = self.environments.iter();
        environments
            .filter_map(|environment| path.strip_prefix(environment)?.split_once('/'))
            .any(|(folder, _)| ENVIRONMENT_FOLDERS.contains(&folder))
    }

    /// Below `src`, a folder called `build` or `out` is a package.
    fn is_build_output(&self, path: &str) -> bool {
        let above_sources = folders(path).take_while(|folder| *folder != "src");
        let mut own = above_sources.skip(self.shared_depth);
        own.any(|folder| BUILD_FOLDERS.contains(&folder))
    }

    /// Beginners call their programs `test.c`, so the name alone is not enough.
    fn is_test(&self, path: &str, text: &str, language: &Language) -> bool {
        let mut folders = self.own_folders(path).into_iter();
        let is_named_so = text::base_name(path).contains("test")
            || folders.any(|folder| TEST_FOLDERS.contains(&folder));
        if !is_named_so {
            return false;
        }
        let only_checks = holds_any(&language.syntax.mask(text), CHECKS) && !reads_input(text);
        only_checks || names_a_test_framework(text)
    }

    fn is_template(&self, path: &str, text: &str, language: &Language) -> bool {
        templates::is_template(path, text, language.syntax, self.greeting)
    }

    fn is_backup(&self, path: &str) -> bool {
        let mut folders = self.own_folders(path).into_iter();
        folders.any(|folder| BACKUP_FOLDERS.contains(&letters(folder).as_str()))
            || self.paths.iter().any(|other| is_backup_of(path, other))
    }
}

fn in_an_environment(text: &str) -> Leftover {
    if is_a_students_script(text) {
        Leftover::InToolFolder
    } else {
        Leftover::Tool
    }
}

fn environment_of(path: &str) -> Option<String> {
    let marks = [
        "pyvenv.cfg",
        "scripts/activate_this.py",
        "bin/activate_this.py",
    ];
    let folder = marks.iter().find_map(|mark| path.strip_suffix(mark))?;
    Some(folder.into())
}

/// Whether the paths differ in one part, by a mark such as that of `hw - Copy (2).c`.
fn is_backup_of(path: &str, original: &str) -> bool {
    let (path, original) = (text::split_extension(path), text::split_extension(original));
    let parts = path.0.split('/').zip(original.0.split('/'));
    let mut differing = parts.filter(|(ours, theirs)| ours != theirs);
    let (Some((marked, plain)), None) = (differing.next(), differing.next()) else {
        return false;
    };
    let mark = marked.strip_prefix(plain).or(marked.strip_suffix(plain));
    // `strcopy.c` is no copy of `str.c`.
    let is_set_off = mark.is_some_and(|mark| mark.contains(|c: char| !c.is_ascii_alphabetic()));
    path.1 == original.1
        && is_set_off
        && mark.is_some_and(|mark| BACKUP_MARKS.contains(&letters(mark).as_str()))
}

fn shared_depth(paths: &[String]) -> usize {
    let Some(first) = paths.first() else {
        return 0;
    };
    let depths = paths.iter().map(|path| {
        let pairs = folders(first).zip(folders(path));
        pairs.take_while(|(a, b)| a == b).count()
    });
    depths.min().unwrap_or_default()
}

fn lower_path(submitted: &SubmittedFile) -> String {
    without_txt(&submitted.file.name).to_lowercase()
}

fn letters(name: &str) -> String {
    name.chars().filter(|c| c.is_alphabetic()).collect()
}

fn holds_any(text: &str, pieces: &[&str]) -> bool {
    pieces.iter().any(|piece| text.contains(piece))
}
