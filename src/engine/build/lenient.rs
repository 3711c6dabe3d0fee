//! Building a program that is not standard. It is tried as it is, and then adapted for as long as
//! the compiler complains of something that a dialect explains.

use super::admission::{foreign_language, refused};
use super::builder::Builder;
use super::program::{Attempt, Build, Preparation, Prepared};
use crate::dialect::{self, Leniency, Stage};
use crate::error::Result;
use crate::language::Staged;
use crate::problem::Recipe;

/// A compiler stops at the first header that it misses, so each of those takes a try.
const MAX_TRIES: usize = 16;
const SURE_STAGES: &[Stage] = &[Stage::Build];
const ALL_STAGES: &[Stage] = &[Stage::Build, Stage::BuildGuess];

impl Builder {
    pub(super) fn prepare_leniently(
        &self,
        staged: &Staged,
        recipe: &Recipe,
        leniency: Leniency,
    ) -> Result<Preparation> {
        let mut attempt = self.attempt(staged.clone(), recipe)?;
        let mut leads = Vec::new();
        if leniency != Leniency::Standard {
            attempt = self.made_to_build(attempt, recipe)?;
            leads = dialect::leads(&attempt.staged, &attempt.messages)?;
            if attempt.is_built()
                && let Some(adapted) = self.adapted(&attempt, recipe, leniency.run_stages())?
            {
                attempt = self.made_to_build(adapted, recipe)?;
            }
        }
        // A file called .c may have turned out to be C++.
        if let Some(fault) = foreign_language(&attempt.staged, recipe) {
            return Ok(refused(&attempt.staged, fault));
        }
        let attempt = self.complete(attempt, recipe)?;
        Ok(Preparation {
            language: Some(attempt.staged.language.name.clone()),
            has_changed_language: attempt.staged.language.id != staged.language.id,
            notes: attempt.staged.notes,
            leads,
            outcome: match attempt.build {
                Build::Ready(program) => Prepared::Ready(program),
                Build::Failed(error, read) => Prepared::CompileError(error, read),
            },
        })
    }

    /// If it still fails, the error is the one that its author would have seen at home.
    fn made_to_build(&self, first: Attempt, recipe: &Recipe) -> Result<Attempt> {
        let sure = self.mended(&first, recipe, SURE_STAGES)?.unwrap_or(first);
        // A teacher who wrote the command means it to refuse what it refuses.
        if sure.staged.language.has_teachers_command {
            return Ok(sure);
        }
        let guessed = self.mended(&sure, recipe, ALL_STAGES)?;
        Ok(guessed
            .filter(|it| it.is_built() && recipe.accepts(&it.staged.language))
            .unwrap_or(sure))
    }

    /// The last attempt that the rules of `stages` lead to. None if they lead to none.
    fn mended(
        &self,
        first: &Attempt,
        recipe: &Recipe,
        stages: &[Stage],
    ) -> Result<Option<Attempt>> {
        let mut last = None;
        for _ in 0..MAX_TRIES {
            let current = last.as_ref().unwrap_or(first);
            if !current.is_rejected() {
                break;
            }
            let Some(next) = self.adapted(current, recipe, stages)? else {
                break;
            };
            last = Some(next);
        }
        Ok(last)
    }

    fn adapted(
        &self,
        attempt: &Attempt,
        recipe: &Recipe,
        stages: &[Stage],
    ) -> Result<Option<Attempt>> {
        let staged = dialect::adapted(
            &attempt.staged,
            stages,
            &attempt.messages,
            &recipe.languages,
        )?;
        // A mere guess at another language is no reason to need its compiler.
        let is_guess = stages.contains(&Stage::BuildGuess);
        let staged = staged.filter(|it| !is_guess || self.profile(&it.language).is_ok());
        staged
            .map(|staged| self.attempt(staged, recipe))
            .transpose()
    }
}
