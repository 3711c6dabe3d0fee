//! Whether a program fails only by its format or by one cause, and what it would score without.

use super::failure::Failure;
use super::signs;
use crate::engine::Engine;
use crate::language::Source;
use crate::model::{
    CaseResult, Cause, Diagnosis, Hint, NearlyRight, Shortfall, Submission, Verdict,
};
use crate::problem::Problem;
use std::collections::BTreeSet;

/// Without a repair, a program that earns less of the points is not taken to be nearly right.
const LEAST_SHARE: f64 = 0.5;
/// Compile errors that say nothing of whether the program is right.
const SLIPS_OF_THE_HAND: [Cause; 9] = [
    Cause::MissingSemicolon,
    Cause::MissingColon,
    Cause::MissingComma,
    Cause::UnpairedBracket,
    Cause::UnclosedBrace,
    Cause::ExtraBrace,
    Cause::UnclosedQuote,
    Cause::FullWidthPunctuation,
    Cause::StrayCharacter,
];

/// It starts no job. `diagnoses` are those of the submission.
pub fn nearly_right(
    engine: &Engine,
    problem: &Problem,
    source: &Source,
    submission: &Submission,
    diagnoses: &[Diagnosis],
) -> Option<NearlyRight> {
    by_format(engine, problem, source, submission, diagnoses)
        .or_else(|| by_one_cause(submission, diagnoses))
        .or_else(|| by_hints(problem, source, submission))
}

/// Every failed case must bear it out. In a program that is wrong elsewhere, what looks like a
/// format is often a part of that fault.
fn by_format(
    engine: &Engine,
    problem: &Problem,
    source: &Source,
    submission: &Submission,
    diagnoses: &[Diagnosis],
) -> Option<NearlyRight> {
    let score = submission.score.filter(|it| *it < submission.max_score)?;
    let mut causes = BTreeSet::new();
    let verdicts = BTreeSet::from_iter(submission.failures().map(|it| it.verdict));
    // `Wa` comes last, since it alone costs runs.
    for verdict in verdicts.into_iter().rev() {
        match verdict {
            Verdict::Pe => causes.extend([Cause::Spacing]),
            // The diagnoses rest on a few cases, and a score needs them all.
            Verdict::Wa if diagnoses.iter().any(|it| it.cause.is_of_format()) => {
                let failure = Failure::new(engine, problem, source, submission);
                causes.extend(signs::format_flaws(&failure)?);
            }
            _ => return None,
        }
    }
    (!causes.is_empty()).then(|| NearlyRight {
        shortfall: Shortfall::Format,
        causes: Vec::from_iter(causes),
        score,
        // Memory is checked only once a case has passed.
        would_score: (!problem.recipe().memory_check).then_some(submission.max_score),
    })
}

fn by_one_cause(submission: &Submission, diagnoses: &[Diagnosis]) -> Option<NearlyRight> {
    let (cause, score, most) = (
        diagnoses.first()?.cause,
        submission.score?,
        submission.max_score,
    );
    let is_repaired = diagnoses.iter().any(|it| it.patch.is_some());
    let seems_close = SLIPS_OF_THE_HAND.contains(&cause)
        || (score >= LEAST_SHARE * most && !cause.is_of_format());
    let is_alone = diagnoses.iter().all(|it| it.cause == cause);
    (is_alone && score < most && (is_repaired || seems_close)).then(|| NearlyRight {
        shortfall: Shortfall::Cause(cause),
        causes: vec![cause],
        score,
        would_score: is_repaired.then_some(most),
    })
}

/// For a language whose printing is not traced. `not prime` is `prime` with text before it, so
/// this proves no score.
fn by_hints(problem: &Problem, source: &Source, submission: &Submission) -> Option<NearlyRight> {
    let causes: BTreeSet<Cause> = submission.failures().map(hinted).collect::<Option<_>>()?;
    let score = submission.score.filter(|it| *it < submission.max_score)?;
    let language = problem.recipe().stage(source).ok()?.language;
    (!causes.is_empty() && !signs::traces_printing_in(&language)).then(|| NearlyRight {
        shortfall: Shortfall::Format,
        causes: Vec::from_iter(causes),
        score,
        would_score: None,
    })
}

fn hinted(case: &CaseResult) -> Option<Cause> {
    match case.hint.as_ref()? {
        Hint::OnlySpacing | Hint::NoFinalNewline | Hint::CarriageReturns => Some(Cause::Spacing),
        Hint::OnlyLetterCase => Some(Cause::LetterCase),
        Hint::TextBeforeAnswer | Hint::TextAfterAnswer | Hint::TextAmongAnswer => {
            Some(Cause::ExtraText)
        }
        _ => None,
    }
}
