//! What a problem refuses, whatever a compiler would say.

use super::builder::Builder;
use super::program::{Preparation, Prepared};
use crate::dialect::Leniency;
use crate::error::Result;
use crate::language::Staged;
use crate::model::{BuildFault, CompileError, Excerpt};
use crate::problem::Recipe;

impl Builder {
    pub(super) fn prepare_staged(
        &self,
        staged: &Staged,
        recipe: &Recipe,
        leniency: Leniency,
    ) -> Result<Preparation> {
        if let Some(fault) = foreign_language(staged, recipe) {
            return Ok(refused(staged, fault));
        }
        self.prepare_leniently(staged, recipe, leniency)
    }
}

pub(super) fn foreign_language(staged: &Staged, recipe: &Recipe) -> Option<BuildFault> {
    let accepted = recipe.accepted_languages().map(|it| it.name.clone());
    (!recipe.accepts(&staged.language)).then(|| BuildFault::NotAccepted {
        language: staged.language.name.clone(),
        accepted: accepted.collect(),
    })
}

pub(super) fn refused(staged: &Staged, fault: BuildFault) -> Preparation {
    let output = Excerpt::default();
    let error = CompileError { fault, output };
    Preparation {
        language: Some(staged.language.name.clone()),
        notes: staged.notes.clone(),
        ..Preparation::of(Prepared::CompileError(error, None))
    }
}
