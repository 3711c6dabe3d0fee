//! What a problem refuses, whatever a compiler would say.

use super::builder::Builder;
use super::program::{Preparation, Prepared};
use crate::dialect::Leniency;
use crate::error::{Result, error};
use crate::language::{Entrance, Finding, Staged, Usage};
use crate::model::{BrokenRule, BuildFault, CompileError, Excerpt, Note, UncheckedRule};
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
    let forbidden = recipe.rules.forbidden.iter().map(|it| (it, false));
    let required = recipe.rules.required.iter().map(|it| (it, true));
    let mut broken = Vec::new();
    for (subject, is_required) in forbidden.chain(required) {
        let finding = find(&usage, subject, is_required);
        let subject = subject.to_string();
        match finding {
            Finding::Yes(place) if !is_required => {
                broken.push(BrokenRule::Forbidden { subject, place });
            }
            Finding::No if is_required => broken.push(BrokenRule::Required { subject }),
            Finding::Yes(_) | Finding::No => {}
            Finding::Perhaps(place, cause) => {
                preparation.notes.push(Note::RuleUnchecked(UncheckedRule {
                    subject,
                    is_required,
                    place,
                    cause,
                }));
            }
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

fn find(usage: &Usage, subject: &Subject, is_required: bool) -> Finding {
    let Subject::Name(name) = subject else {
        return usage.of_recursion();
    };
    // A required function may be one that students are to write.
    if is_required && let own @ Finding::Yes(_) = usage.of_own_function(name) {
        return own;
    }
    usage.of_name(name)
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
