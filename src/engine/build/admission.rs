//! What a problem refuses, whatever a compiler would say.

use super::builder::Builder;
use super::program::{Preparation, Prepared};
use crate::dialect::Leniency;
use crate::error::{Result, error};
use crate::language::{Entrance, Finding, Staged, Usage};
use crate::model::{
    BrokenRule, BuildFault, CompileError, Excerpt, Note, Uncertainty, UncheckedRule,
};
use crate::problem::{Recipe, Subject};

const QUOTED_COLUMNS: usize = 200;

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
        let mut preparation = self.prepare_leniently(staged, recipe, leniency)?;
        if !recipe.rules.is_empty() {
            check_rules(staged, recipe, &mut preparation)?;
        }
        Ok(preparation)
    }
}

/// On the code as it was written, before any dialect was mended or the teacher's was added.
/// A program that does not compile has a better message already.
fn check_rules(own: &Staged, recipe: &Recipe, preparation: &mut Preparation) -> Result<()> {
    let Prepared::Ready(program) = &preparation.outcome else {
        return Ok(());
    };
    let language = program.language();
    let entrance = match recipe.harness.side(language).filter(|it| it.takes_a_part()) {
        Some(side) => Entrance::Names(side.used_names()),
        None => Entrance::Main,
    };
    let usage = Usage::of(own, language, entrance)
        .ok_or_else(|| error!("rules cannot be checked in {}", language.name))?;
    let (mut broken, notes) = (Vec::new(), &mut preparation.notes);
    for subject in &recipe.rules.forbidden {
        match (find_forbidden(&usage, subject), subject.to_string()) {
            (Finding::Yes(place), subject) => broken.push(BrokenRule::Forbidden { subject, place }),
            (finding, subject) => notes.extend(doubt_in(finding, subject, false)),
        }
    }
    for subject in &recipe.rules.required {
        match (find_required(&usage, subject), subject.to_string()) {
            (None, _) => {}
            (Some(Finding::No), subject) => broken.push(BrokenRule::Required { subject }),
            (Some(finding), subject) => notes.extend(doubt_in(finding, subject, true)),
        }
    }
    if !broken.is_empty() {
        let error = CompileError {
            output: quote_lines(&usage, &broken),
            fault: BuildFault::BrokenRules(broken),
        };
        preparation.outcome = Prepared::CompileError(error, program.dependencies.clone());
        // They could not change the verdict, nor could a dialect.
        preparation
            .notes
            .retain(|it| !matches!(it, Note::RuleUnchecked(_)));
        preparation.leads.clear();
    }
    Ok(())
}

fn find_forbidden(usage: &Usage, subject: &Subject) -> Finding {
    let Subject::Name(name) = subject else {
        return usage.of_recursion();
    };
    match (usage.of_name(name), usage.of_checked_variant(name)) {
        // One teacher forbids `strcpy` to have it written by hand, and another to have `strcpy_s`.
        (Finding::No, Finding::Yes(place) | Finding::Perhaps(place, _)) => {
            Finding::Perhaps(place, Uncertainty::CheckedVariant)
        }
        (finding, _) => finding,
    }
}

/// None where the program surely has it.
fn find_required(usage: &Usage, subject: &Subject) -> Option<Finding> {
    let (usual, other) = match subject {
        Subject::Recursion => (usage.of_recursion(), usage.of_recursion_through_a_builtin()),
        // It may be one that students are to write.
        Subject::Name(name) if usage.defines(name) => return None,
        Subject::Name(name) => (usage.of_name(name), usage.of_checked_variant(name)),
    };
    match (usual, other) {
        (Finding::Yes(_), _) | (_, Finding::Yes(_)) => None,
        (Finding::No, finding) | (finding, _) => Some(finding),
    }
}

fn doubt_in(finding: Finding, subject: String, is_required: bool) -> Option<Note> {
    let Finding::Perhaps(place, cause) = finding else {
        return None;
    };
    Some(Note::RuleUnchecked(UncheckedRule {
        subject,
        is_required,
        place,
        cause,
    }))
}

fn quote_lines(usage: &Usage, broken: &[BrokenRule]) -> Excerpt {
    let mut lines = String::new();
    for rule in broken {
        if let BrokenRule::Forbidden { place, .. } = rule {
            lines += &format!("{}:{}: {}\n", place.file, place.line, usage.code_at(place));
        }
    }
    Excerpt::of(lines.as_bytes(), broken.len(), QUOTED_COLUMNS)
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
