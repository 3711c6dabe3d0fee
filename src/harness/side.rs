//! The teacher's files for one language.

use super::definitions::{definitions, offered_names, slips_between};
use super::expectations::{Expectations, is_among};
use super::folder::TeacherFile;
use super::makefile::{named_sources, source_pattern};
use super::packages::PACKAGE_FILE;
use super::wanted::imports_of;
use crate::error::{Result, bail};
use crate::language::{
    Grammar, JavaOutline, Language, SourceLayout, Staged, StagedFile, Symbols, tokens, without_txt,
};
use crate::text;
use std::collections::BTreeSet;
use std::sync::Arc;

const DRIVER_NAMES: [&str; 2] = ["main", "driver"];

/// Where the program starts that is run on the cases.
#[derive(Debug, Clone, PartialEq)]
pub enum Start {
    Students,
    /// In the provided file of this name.
    Driver(String),
    /// There are only unit tests.
    Nowhere,
}

#[derive(Debug, Clone)]
pub struct Side {
    pub(super) language: Arc<Language>,
    pub(super) provided: Vec<StagedFile>,
    pub(super) start: Start,
    pub(super) uses_make: bool,
    /// Where the Makefile looks for sources that it does not name.
    pub(super) source_folder: Option<String>,
    /// Of the provided files and all the tests together.
    pub(super) expected: Expectations,
    /// The files that a student's must stand in for.
    pub(super) wanted_files: Vec<String>,
    /// Every file of the teacher's code. A student's of the same name gives way.
    pub(super) all_code: Vec<StagedFile>,
}

impl Side {
    /// `tests` are the test files and their helpers, in any language.
    pub(super) fn new(
        language: &Arc<Language>,
        provided: &[TeacherFile],
        tests: &[&TeacherFile],
        has_cases: bool,
    ) -> Result<Self> {
        let code = code_in(language, &Vec::from_iter(provided));
        let all_code = [code.clone(), code_in(language, tests)].concat();
        let expected = Expectations::of(&all_code, language);
        let makefile = provided.iter().find(|it| it.is_makefile());
        let makefile = makefile.filter(|_| has_cases && is_built_by_make(language));
        let mut wanted = Vec::from_iter(expected.imports.iter().map(|it| it.file.clone()));
        wanted.extend(makefile.map_or(Vec::new(), |it| named_sources(it.text(), language)));
        wanted.retain(|name| !is_among(name, &all_code));
        let start = match driver_among(&code, language, &wanted)? {
            _ if !has_cases => Start::Nowhere,
            Some(driver) => Start::Driver(driver.name.clone()),
            None => Start::Students,
        };
        let pattern = makefile.and_then(|it| source_pattern(it.text(), language));
        Ok(Self {
            source_folder: pattern.map(|it| text::folder_of(&it).into()),
            language: language.clone(),
            provided: code,
            start,
            uses_make: makefile.is_some(),
            expected,
            wanted_files: Vec::from_iter(BTreeSet::from_iter(wanted)),
            all_code,
        })
    }

    pub fn has_driver(&self) -> bool {
        matches!(self.start, Start::Driver(_))
    }

    /// Whether students hand in functions or classes, and no whole program.
    pub fn takes_a_part(&self) -> bool {
        self.start != Start::Students
    }

    /// The functions and types through which the teacher's code enters a student's.
    pub fn used_names(&self) -> &BTreeSet<String> {
        &self.expected.used
    }

    /// What a student's file has of all that is asked for: its own name, and what it defines.
    pub fn supplied_by(&self, path: &str, text: &str) -> BTreeSet<String> {
        if let Some(place) = self.place_in_package(path, text) {
            return BTreeSet::from([place]);
        }
        let mut supplied = offered_names(&self.language, text);
        supplied.retain(|name| self.expected.asks_for(name));
        let mut wanted = self.wanted_files.iter();
        supplied.extend(wanted.find(|it| have_one_name(it, path)).cloned());
        supplied
    }

    /// Whether the Makefile names a student's file, and so cannot do without it.
    pub fn makes(&self, path: &str) -> bool {
        self.uses_make && self.wanted_files.iter().any(|it| have_one_name(it, path))
    }

    /// Whether it defines something whose name is a slip for one that is asked for.
    pub fn is_nearly_supplied_by(&self, text: &str) -> bool {
        let offered = offered_names(&self.language, text);
        let mut asked = self
            .expected
            .used
            .iter()
            .filter(|it| self.expected.asks_for(it));
        asked.any(|name| offered.iter().any(|own| slips_between(name, own).is_some()))
    }

    /// Whether a student's file calls what the problem declares, and does not define it.
    pub fn is_tried_by(&self, text: &str) -> bool {
        let symbols = Symbols::of(text, &self.language);
        let mut names = self.expected.prototypes.keys();
        names.any(|name| symbols.uses(name) && !symbols.defines(name))
    }

    /// Whether a student's file is one of the teacher's, but for spacing.
    pub fn is_copy(&self, path: &str, text: &str) -> bool {
        let theirs = self.namesake_of(path);
        theirs.is_some_and(|it| {
            tokens(&it.text)
                .map(|it| it.1)
                .eq(tokens(text).map(|it| it.1))
        })
    }

    /// Whether a student's file is called like one of the teacher's.
    pub(super) fn has_namesake_of(&self, path: &str) -> bool {
        self.namesake_of(path).is_some()
    }

    pub(super) fn namesake_of(&self, path: &str) -> Option<&StagedFile> {
        let mut all = self.all_code.iter();
        // Every package has one of these.
        all.find(|file| match text::base_name(path) {
            PACKAGE_FILE => file.name.contains('/') && path.ends_with(&file.name),
            _ => have_one_name(&file.name, path),
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.all_code.is_empty() && !self.uses_make
    }
}

/// As Windows sees it, and whatever their folders.
pub fn have_one_name(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|it| without_txt(text::base_name(it)));
    one.eq_ignore_ascii_case(other)
}

fn is_built_by_make(language: &Language) -> bool {
    !language.compile.is_empty()
        && !matches!(
            language.grammar(),
            Some(Grammar::Python | Grammar::Javascript)
        )
}

/// Those of `files` that a build in `language` takes.
pub(super) fn code_in(language: &Language, files: &[&TeacherFile]) -> Vec<StagedFile> {
    let mut code = Vec::new();
    for file in files {
        let is_source = file.is_source_in(language) || is_c_library(file, language, files);
        if !is_source && !file.is_header_in(language) {
            continue;
        }
        let mut name = file.name.clone();
        if language.layout == SourceLayout::Java {
            name = JavaOutline::of(file.text()).file_name().unwrap_or(name);
        }
        code.push(StagedFile {
            original: name.clone(),
            name,
            text: file.text().into(),
            is_unit: is_source,
        });
    }
    code
}

/// C without a `main` serves C++ too, unless there is a version in C++.
fn is_c_library(file: &TeacherFile, language: &Language, all: &[&TeacherFile]) -> bool {
    let (stem, extension) = text::split_extension(&file.name);
    let mut in_cpp = all.iter().filter(|it| it.is_source_in(language));
    language.id == "cpp"
        && extension == "c"
        && !language.defines_main(file.text())
        && !in_cpp.any(|it| text::split_extension(&it.name).0 == stem)
}

fn driver_among<'a>(
    code: &'a [StagedFile],
    language: &Language,
    wanted: &[String],
) -> Result<Option<&'a StagedFile>> {
    let mut drivers = Vec::from_iter(code.iter().filter(|it| it.is_unit));
    drivers.retain(|file| starts_a_program(file, code, language));
    if drivers.iter().any(|file| is_named_as_driver(file)) {
        drivers.retain(|file| is_named_as_driver(file));
    }
    let is_imported = language.layout == SourceLayout::Entry && language.grammar().is_some();
    match drivers[..] {
        [] => Ok(None),
        [driver] if is_imported && wanted.is_empty() => bail!(
            "{} has a main and so is the driver, but it imports no file for a student to write; \
             import one, under a name that no library has, or take the main out",
            driver.name
        ),
        [driver] => Ok(Some(driver)),
        _ => bail!(
            "{} could each be the driver; call one of them main or driver",
            text::list(drivers.iter().map(|it| &it.name), 5)
        ),
    }
}

fn is_named_as_driver(file: &StagedFile) -> bool {
    let stem = text::split_extension(text::base_name(&file.name)).0;
    DRIVER_NAMES.iter().any(|it| it.eq_ignore_ascii_case(stem))
}

pub(super) fn has_main(text: &str, language: &Language) -> bool {
    let mut all = definitions(language, text).into_iter();
    language.defines_main(text)
        || (language.layout == SourceLayout::Entry
            && all.any(|it| it.is_outermost && it.name == "main"))
}

/// A script needs no `main`: it is enough that it imports the student's file, and none imports it.
fn starts_a_program(file: &StagedFile, code: &[StagedFile], language: &Language) -> bool {
    if language.layout != SourceLayout::Entry || language.grammar() == Some(Grammar::Rust) {
        return has_main(&file.text, language);
    }
    let own = imports_of(language, file);
    let mut of_others = code.iter().flat_map(|other| imports_of(language, other));
    let is_outermost = !of_others.any(|it| have_one_name(&it.file, &file.name));
    let reaches_out = own.iter().any(|it| !is_among(&it.file, code));
    let has_guard = file.text.contains("__main__");
    is_named_as_driver(file)
        || (is_outermost && (reaches_out || has_guard || has_main(&file.text, language)))
}

/// Says that `staged` starts at its file of this name.
pub(super) fn start_at(staged: &mut Staged, name: &str) {
    staged.entry = name.into();
    let file = staged.files.iter().find(|file| file.name == name);
    if let Some(file) = file.filter(|_| staged.language.layout == SourceLayout::Java)
        && let Some(class) = JavaOutline::of(&file.text).classes_to_run().pop()
    {
        staged.start_at_class(class);
    }
}
