//! Whether a program fails only by its format or by one cause, and what it would score without.

use super::failure::Failure;
use super::signs;
use crate::engine::{self, Engine};
use crate::language::Source;
use crate::model::{
    CaseResult, Cause, Diagnosis, Hint, NearlyRight, Shortfall, Submission, Verdict,
};
use crate::problem::Problem;
use std::collections::{BTreeSet, HashMap};

/// A program that earns less of the points, with its shortfall or without, is not nearly right.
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
    let failures = submission.failures();
    let misplaced = failures.filter(|it| it.verdict == Verdict::Pe);
    let mut flaws = HashMap::from_iter(misplaced.map(|it| (&it.name[..], vec![Cause::Spacing])));
    // The diagnoses rest on a few cases, and a score needs them all.
    if diagnoses.iter().any(|it| it.cause.is_of_format()) {
        let failure = Failure::new(engine, problem, source, submission);
        flaws.extend(signs::format_flaws(&failure));
    }
    by_format(problem, submission, &flaws)
        .or_else(|| by_one_cause(submission, diagnoses))
        .or_else(|| by_hints(problem, source, submission))
}

/// `flaws` has the cases that would pass but for their format.
fn by_format(
    problem: &Problem,
    submission: &Submission,
    flaws: &HashMap<&str, Vec<Cause>>,
) -> Option<NearlyRight> {
    let mut forgiven = submission.clone();
    for case in &mut forgiven.cases {
        if flaws.contains_key(&case.name[..]) {
            (case.verdict, case.credit) = (Verdict::Ac, None);
        }
    }
    engine::settle(problem, &mut forgiven);
    let (score, would_score) = (submission.score?, forgiven.score?);
    let causes = BTreeSet::from_iter(flaws.values().flatten().copied());
    (would_score > score && would_score >= LEAST_SHARE * submission.max_score).then(|| {
        NearlyRight {
            shortfall: Shortfall::Format,
            causes: Vec::from_iter(causes),
            score,
            // Memory is checked only once a case has passed.
            would_score: Some(would_score).filter(|_| !problem.recipe().memory_check),
        }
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
