//! One build from a student's files and the teacher's.

use super::fitting::{included_by, respell_includes};
use super::folder::TeacherFile;
use super::own_main;
use super::packages::PACKAGE_FILE;
use super::side::{Side, Start, code_in, have_one_name, start_at};
use super::unit_tests::{Framework, TestFile};
use super::whole::Harness;
use crate::error::Result;
use crate::language::{Grammar, Language, SUPPORT_PREFIX, SourceLayout, Staged, StagedFile};
use crate::text;
use std::sync::Arc;

pub struct Joined {
    pub staged: Staged,
    /// Files that every run finds in its folder.
    pub data: Vec<TeacherFile>,
}

impl Harness {
    /// The program for the cases or, with `test`, for that file's tests. No build holds another
    /// file of tests, nor a helper from another folder.
    pub fn join(&self, own: &Staged, test: Option<&TestFile>) -> Result<Joined> {
        let mut others = self.provided.clone();
        others.extend(self.helpers_of(test, &own.language));
        let data = others.iter().filter(|it| it.is_data()).cloned().collect();
        let mut staged = own.clone();
        let Some(side) = self.side(&own.language) else {
            return Ok(Joined { staged, data });
        };
        if test.is_some() && !side.takes_a_part() {
            own_main::remove(&mut staged, &side.expected);
        }
        others.extend(test.map(|it| it.as_built(&it.file, &own.language)));
        add_files(&mut staged, &others);
        if test.is_some() || side.start == Start::Nowhere {
            remove_drivers_main(&mut staged, side);
        }
        match (test, &side.start) {
            (Some(test), _) => start_tests(&mut staged, test)?,
            (None, Start::Nowhere) => self.only_check(&mut staged, own)?,
            (None, Start::Driver(name)) => start_at(&mut staged, name),
            (None, Start::Students) => {}
        }
        if side.uses_make && test.is_none() {
            staged.language = Arc::new(own.language.with_make());
        } else {
            staged.keep_c_apart();
        }
        Ok(Joined { staged, data })
    }

    /// Where there are only tests, those at the top are in the first build too.
    fn helpers_of(&self, test: Option<&TestFile>, language: &Language) -> Vec<TeacherFile> {
        let helpers = self.helpers.iter();
        match test {
            Some(test) => helpers
                .filter(|helper| test.is_served_by(helper))
                .flat_map(|helper| test.helper_as_built(helper, language))
                .collect(),
            None if self.has_cases => Vec::new(),
            None => helpers
                .filter(|it| !it.name.contains('/'))
                .cloned()
                .collect(),
        }
    }

    /// A build that is never run. It shows the student's own mistakes, with no test in sight.
    fn only_check(&self, staged: &mut Staged, own: &Staged) -> Result<()> {
        let language = staged.language.clone();
        staged.entry = own
            .units()
            .next()
            .map(|it| it.name.clone())
            .unwrap_or_default();
        let (extension, text) = match language.grammar() {
            Some(Grammar::C) => ("c", "int main(void) { return 0; }\n"),
            Some(Grammar::Cpp) => ("cpp", "int main() { return 0; }\n"),
            Some(Grammar::Rust) => ("rs", "fn main() {}\n"),
            Some(Grammar::Java) if self.tests.iter().any(|it| it.framework == Framework::Junit) => {
                return add_runner(staged, Framework::Junit);
            }
            _ => {
                staged.class = SUPPORT_PREFIX.into();
                return Ok(());
            }
        };
        staged.entry = format!("{SUPPORT_PREFIX}/nothing.{extension}");
        let file = StagedFile::support(&staged.entry, text.into(), &language);
        staged.files.push(file);
        Ok(())
    }
}

/// The teacher's code, and the small texts that it or a Makefile may read beside itself.
fn add_files(staged: &mut Staged, files: &[TeacherFile]) {
    let mut added = code_in(&staged.language, &Vec::from_iter(files));
    for file in files.iter().filter(|it| !it.is_code && it.is_small_text()) {
        added.push(StagedFile {
            name: file.name.clone(),
            original: file.name.clone(),
            text: file.text().into(),
            is_unit: false,
        });
    }
    if staged.language.layout == SourceLayout::All {
        let included = included_by(&[&added[..], &staged.files].concat());
        let all = added.iter().chain(&staged.files);
        let places = Vec::from_iter(all.map(|it| (it.name.clone(), it.name.clone())));
        for file in &mut added {
            file.is_unit &= !included.iter().any(|it| have_one_name(it, &file.name));
            respell_includes(file, &places);
        }
    }
    // A later file of one name is the nearer helper.
    for file in added {
        staged.files.retain(|it| it.name != file.name);
        staged.files.push(file);
    }
}

fn remove_drivers_main(staged: &mut Staged, side: &Side) {
    let language = staged.language.clone();
    if language.layout == SourceLayout::All {
        let is_provided = |name: &str| side.provided.iter().any(|it| it.name == name);
        for file in staged.files.iter_mut().filter(|it| is_provided(&it.name)) {
            file.text = own_main::without_c_main(&file.text, &language);
        }
    }
}

fn start_tests(staged: &mut Staged, test: &TestFile) -> Result<()> {
    if test.framework != Framework::Tap {
        return add_runner(staged, test.framework);
    }
    let name = text::base_name(&test.file.name);
    let mut names = staged.files.iter().rev().map(|it| it.name.clone());
    let name = names.find(|it| text::base_name(it) == name);
    start_at(staged, &name.unwrap_or_default());
    Ok(())
}

fn add_runner(staged: &mut Staged, framework: Framework) -> Result<()> {
    let (name, text) = if framework == Framework::Junit {
        staged.language = Arc::new(staged.language.with_junit()?);
        staged.class = format!("{SUPPORT_PREFIX}.RunTest");
        ("RunTest.java", include_str!("unit_tests/RunTest.java"))
    } else {
        // pytest would take the build's own folder for a package.
        staged.files.retain(|it| it.name != PACKAGE_FILE);
        ("run_test.py", include_str!("unit_tests/run_test.py"))
    };
    staged.entry = format!("{SUPPORT_PREFIX}/{name}");
    let runner = StagedFile::support(&staged.entry, text.into(), &staged.language);
    staged.files.push(runner);
    Ok(())
}

/// A framework's runner with no tests, to learn whether it starts on this machine.
pub fn runner_alone(language: &Arc<Language>, framework: Framework) -> Result<Staged> {
    let mut staged = Staged::empty(language.clone());
    add_runner(&mut staged, framework)?;
    Ok(staged)
}
