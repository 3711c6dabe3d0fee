//! What a problem adds once a solution's first build is made: a build for each file of tests, the
//! checks of memory, and plain words for what does not fit the teacher's code.

use super::builder::Builder;
use super::program::{Attempt, Build, Program};
use crate::error::{Result, bail, error};
use crate::harness::{Side, TestFile};
use crate::language::{Grammar, Source, Staged};
use crate::model::{BuildFault, CompileError, Excerpt, Misfit, Note};
use crate::problem::Recipe;
use crate::report::words::InWords;
use std::path::Path;

impl Builder {
    pub(super) fn complete(&self, mut attempt: Attempt, recipe: &Recipe) -> Result<Attempt> {
        if let Some(side) = recipe.harness.side(&attempt.staged.language) {
            self.fit(&mut attempt, side, recipe)?;
        }
        if let Build::Ready(program) = &mut attempt.build
            && recipe.memory_check
        {
            self.add_checks(
                program,
                recipe.harness.tests.is_empty() || recipe.harness.has_cases,
            )?;
        }
        Ok(attempt)
    }

    fn fit(&self, attempt: &mut Attempt, side: &Side, recipe: &Recipe) -> Result<()> {
        let own = &attempt.staged;
        let program = match &mut attempt.build {
            Build::Ready(program) => program,
            Build::Failed(error, _) => {
                let misfits = self.explain(error, &attempt.messages, own, None, recipe)?;
                if !misfits.is_empty() {
                    error.fault = BuildFault::Misfits(misfits);
                }
                return Ok(());
            }
        };
        let mut misfits = side.misfits_in(own);
        // A call in C would go ahead, and compute garbage.
        let mut refusal = (own.language.grammar() == Some(Grammar::C) && !misfits.is_empty())
            .then(Excerpt::default);
        if refusal.is_none() {
            misfits.extend(self.add_tests(program, own, recipe)?);
            refusal = why_no_test_runs(program, recipe);
        }
        program.own = Some(own.clone());
        if let Some(output) = refusal {
            let fault = if misfits.is_empty() {
                BuildFault::FitsNoTests
            } else {
                BuildFault::Misfits(misfits)
            };
            let read = program.dependencies.clone();
            attempt.build = Build::Failed(CompileError { fault, output }, read);
        } else {
            let notes = misfits.into_iter().map(Note::Misfit);
            attempt.staged.notes.extend(notes);
        }
        Ok(())
    }

    /// Returns why some do not build.
    fn add_tests(
        &self,
        program: &mut Program,
        own: &Staged,
        recipe: &Recipe,
    ) -> Result<Vec<Misfit>> {
        let mut misfits = Vec::new();
        for test in &recipe.harness.tests {
            let (messages, mut build) = self.build_joined(recipe.harness.join(own, Some(test))?)?;
            match &mut build {
                Build::Ready(built) => built.own = Some(own.clone()),
                Build::Failed(error, _) => {
                    let mut found = self.explain(error, &messages, own, Some(test), recipe)?;
                    found.retain(|it| !misfits.contains(it));
                    misfits.extend(found);
                }
            }
            program.tests.insert(test.file.name.clone(), build);
        }
        Ok(misfits)
    }

    /// Fails where the teacher's own code may be what does not compile.
    fn explain(
        &self,
        error: &CompileError,
        messages: &str,
        own: &Staged,
        test: Option<&TestFile>,
        recipe: &Recipe,
    ) -> Result<Vec<Misfit>> {
        let side = recipe.harness.side(&own.language);
        let Some(side) = side.filter(|_| error.fault == BuildFault::Rejected) else {
            return Ok(Vec::new());
        };
        let joined = recipe.harness.join(own, test)?.staged;
        let misfits = side.misfits_behind(messages, own, &joined);
        let seems_the_students = !misfits.is_empty() || side.seems_the_students(messages, own);
        // Also an error in the student's own file may come from a broken header of the teacher's.
        if let Some(reference) = self.reference_like(own, recipe) {
            let key = (reference.to_owned(), test.map(|it| it.file.name.clone()));
            self.references
                .get(key, || self.check_reference(reference, test, recipe))?;
        } else if !seems_the_students {
            bail!(
                "the problem's own files may be what does not compile; mend them, or add a \
                 reference in {}, which shows that they do\n{}",
                own.language.name,
                error.output.in_words()
            );
        }
        Ok(misfits)
    }

    /// The problem's reference, if it is in the language of `own`.
    fn reference_like<'a>(&self, own: &Staged, recipe: &'a Recipe) -> Option<&'a Path> {
        let path = recipe.reference.as_deref()?;
        let staged = recipe.stage(&Source::load(path, &self.languages).ok()?);
        (staged.ok()?.language.id == own.language.id).then_some(path)
    }

    fn check_reference(&self, path: &Path, test: Option<&TestFile>, recipe: &Recipe) -> Result<()> {
        let own = recipe.stage(&Source::load(path, &self.languages)?);
        let own = own.map_err(|cause| error!("{}: {}", path.display(), cause.in_words()))?;
        match self.build_joined(recipe.harness.join(&own, test)?)?.1 {
            Build::Ready(_) => Ok(()),
            Build::Failed(error, _) => bail!(
                "{} does not compile with the problem's own files; mend it or them\n{}",
                path.display(),
                error.output.in_words()
            ),
        }
    }
}

/// Where there are only tests and none builds, what the compiler said of a sample.
fn why_no_test_runs(program: &Program, recipe: &Recipe) -> Option<Excerpt> {
    let tests = &recipe.harness.tests;
    let mut shown = None;
    for test in tests {
        let Build::Failed(error, _) = program.tests.get(&test.file.name)? else {
            return None;
        };
        shown = shown.or(test.is_sample().then_some(&error.output));
    }
    (!recipe.harness.has_cases).then(|| shown.cloned().unwrap_or_default())
}
