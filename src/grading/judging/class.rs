//! From a class's work to one result for each student and problem.

use super::explanations::{Unexplained, explain_all};
use super::keys::KeyedProblem;
use super::results;
use super::store::{Purpose, Store, Task};
use crate::engine::{self, Engine, OnEvent};
use crate::error::{Result, bail};
use crate::explain::Depth;
use crate::grading::class::{ClassWork, StudentWork};
use crate::grading::download::Contents;
use crate::grading::programs::{Choice, EncodingCheck, Matching};
use crate::language::{Source, SourceFile};
use crate::model::{Doubt, SAMPLE_GROUP, State, Submission};
use crate::problem::Problem;
use std::collections::HashMap;

/// A student and a problem, by their places in the class and in the grading.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ResultKey {
    student: usize,
    problem: usize,
}

/// One of a student's programs, tried on one problem. Each field is an index.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Trial {
    student: usize,
    program: usize,
    problem: usize,
}

/// The results, student by student, with the teacher's decisions applied.
pub fn judge_class(
    engine: &Engine,
    store: &mut Store,
    class: &ClassWork,
    problems: &[KeyedProblem],
    depth: Depth,
    on_event: OnEvent,
) -> Result<Vec<Submission>> {
    let nothing = Contents::default();
    let mut matchings = engine.pool.map(&class.students, |student| {
        let contents = student.member.contents.as_ref().unwrap_or(&nothing);
        let chosen_files = student.decisions.iter().map(|it| it.file.as_deref());
        Matching::by_name(contents, &class.finder, chosen_files.collect())
    });
    match_by_samples(engine, store, &mut matchings, problems, on_event)?;

    let first_choices = choices(&matchings, problems.len());
    let programs = programs(&first_choices, class);
    let mut judged = results::of(
        engine,
        store,
        Purpose::Grading,
        &tasks(&programs, problems),
        on_event,
    )?;
    try_challengers(engine, store, &mut matchings, problems, &judged, on_event)?;
    let replaced = tasks(&replaced_programs(&first_choices, class), problems);
    let replaced = results::of(engine, store, Purpose::Grading, &replaced, on_event)?;

    let results = unexplained(&programs, &mut judged);
    explain_all(engine, store, problems, results, depth, on_event)?;
    let without_samples = without_samples(problems);
    let encodings: Vec<EncodingCheck> = problems
        .iter()
        .map(|keyed| EncodingCheck::new(&keyed.problem, &class.finder))
        .collect();
    let mut submissions = Vec::new();
    for (key, choice) in choices(&matchings, problems.len()) {
        let student = &class.students[key.student];
        let problem = &problems[key.problem].problem;
        let name = &student.member.student.name;
        let decision = &student.decisions[key.problem];
        let own_path = match &choice {
            Choice::Program(program) => Some(program.source.label.as_str()),
            Choice::Unclear(_) | Choice::Missing => None,
        };
        let lateness = class.lateness(student, key.problem, own_path);
        let mut submission = match (choice, &decision.mended) {
            (_, Some(copy)) => {
                let mut submission = with_code(judged.remove(&key), copy, student)?;
                let doubt = doubt_about_copy(&submission, replaced.get(&key));
                submission.doubts.extend(doubt);
                submission
            }
            (Choice::Program(program), None) => {
                let mut submission = with_code(judged.remove(&key), &program.source, student)?;
                let matching = &matchings[key.student];
                submission
                    .notes
                    .extend(matching.notes(key.problem, &program));
                if submission.score.is_some() {
                    let mut doubts =
                        matching.doubts(key.problem, &program, &submission, &without_samples);
                    doubts.extend(encodings[key.problem].doubt(&program, &submission));
                    submission
                        .doubts
                        .extend(doubts.into_iter().map(Doubt::Work));
                }
                submission
            }
            (Choice::Unclear(cause), None) => unjudged(student, problem, State::Unclear(cause)),
            (Choice::Missing, None) => {
                let doubt = student.member.if_missing.clone();
                let state = doubt.map_or(State::Missing, State::Unclear);
                let mut submission = unjudged(student, problem, state);
                submission
                    .notes
                    .extend(matchings[key.student].note_on_strays());
                submission
            }
        };
        submission.student = Some(name.clone());
        if submission.basis.is_some() {
            let about_owner = student.member.owner_doubts.iter().cloned();
            submission.doubts.extend(about_owner.map(Doubt::Owner));
        }
        submission.lateness = lateness.filter(|_| submission.state != State::Missing);
        decision.apply(&mut submission);
        submissions.push(submission);
    }
    Ok(submissions)
}

fn with_code(
    result: Option<Submission>,
    source: &Source,
    student: &StudentWork,
) -> Result<Submission> {
    let Some(mut submission) = result else {
        bail!(
            "the result of {} on {} was lost",
            student.member.student.name,
            source.label
        );
    };
    submission.code = source.files.iter().map(SourceFile::readable).collect();
    Ok(submission)
}

/// The places of the problems that have none.
fn without_samples(problems: &[KeyedProblem]) -> Vec<usize> {
    let mut places = Vec::from_iter(0..problems.len());
    places.retain(|&place| !problems[place].problem.has_cases_in(SAMPLE_GROUP));
    places
}

fn choices(matchings: &[Matching], problems: usize) -> Vec<(ResultKey, Choice)> {
    let mut choices = Vec::new();
    for (student, matching) in matchings.iter().enumerate() {
        for problem in 0..problems {
            choices.push((ResultKey { student, problem }, matching.choice(problem)));
        }
    }
    choices
}

/// What is to be judged: the teacher's mended copy, or else the choice, if that is a program.
fn programs<'a>(
    choices: &'a [(ResultKey, Choice)],
    class: &'a ClassWork,
) -> Vec<(ResultKey, &'a Source)> {
    let mut programs = Vec::new();
    for (key, choice) in choices {
        match (
            &class.students[key.student].decisions[key.problem].mended,
            choice,
        ) {
            (Some(copy), _) => programs.push((*key, copy)),
            (None, Choice::Program(program)) => programs.push((*key, &program.source)),
            (None, Choice::Unclear(_) | Choice::Missing) => {}
        }
    }
    programs
}

/// The students' own programs, where mended copies stand in for them.
fn replaced_programs<'a>(
    choices: &'a [(ResultKey, Choice)],
    class: &ClassWork,
) -> Vec<(ResultKey, &'a Source)> {
    let mut programs = Vec::new();
    for (key, choice) in choices {
        let decision = &class.students[key.student].decisions[key.problem];
        if let (Some(_), Choice::Program(program)) = (&decision.mended, choice) {
            programs.push((*key, &program.source));
        }
    }
    programs
}

/// The teacher's slip must not become the student's loss.
fn doubt_about_copy(mended: &Submission, own: Option<&Submission>) -> Option<Doubt> {
    if matches!(mended.state, State::CompileError(_)) {
        return Some(Doubt::MendedCopyIsBroken);
    }
    let own_score = own?.score?;
    (mended.score? < own_score).then_some(Doubt::MendedCopyIsWorse { own_score })
}

fn tasks<'a>(
    programs: &[(ResultKey, &'a Source)],
    problems: &'a [KeyedProblem],
) -> Vec<Task<'a, ResultKey>> {
    let programs = programs.iter();
    programs
        .map(|(key, source)| Task::new(*key, &problems[key.problem], source))
        .collect()
}

fn unexplained<'a>(
    programs: &[(ResultKey, &'a Source)],
    judged: &'a mut HashMap<ResultKey, Submission>,
) -> Vec<Unexplained<'a>> {
    let mut submissions: HashMap<&ResultKey, &mut Submission> = judged.iter_mut().collect();
    let mut results = Vec::new();
    for (key, source) in programs {
        if let Some(submission) = submissions.remove(key) {
            results.push(Unexplained {
                problem: key.problem,
                source,
                submission,
            });
        }
    }
    results
}

/// Tries each program whose name does not tell its problem on every problem's samples.
fn match_by_samples(
    engine: &Engine,
    store: &mut Store,
    matchings: &mut [Matching],
    problems: &[KeyedProblem],
    on_event: OnEvent,
) -> Result<()> {
    let samples: Vec<KeyedProblem> = problems.iter().map(KeyedProblem::samples_only).collect();
    let tasks = trials(matchings, &samples);
    let results = results::of(engine, store, Purpose::Matching, &tasks, on_event)?;
    let without_samples = without_samples(problems);
    let mut passed: Vec<Trial> = tasks.iter().map(|task| task.key).collect();
    passed.retain(|trial| results.get(trial).is_some_and(|it| it.verdict().passed()));
    for (student, matching) in matchings.iter_mut().enumerate() {
        let mut problems_by_program = vec![Vec::new(); matching.on_trial().len()];
        for trial in passed.iter().filter(|trial| trial.student == student) {
            problems_by_program[trial.program].push(trial.problem);
        }
        matching.by_samples(&problems_by_program, &without_samples);
    }
    Ok(())
}

/// Tries a student's other programs on all cases of each problem that is failed or has no program.
fn try_challengers(
    engine: &Engine,
    store: &mut Store,
    matchings: &mut [Matching],
    problems: &[KeyedProblem],
    judged: &HashMap<ResultKey, Submission>,
    on_event: OnEvent,
) -> Result<()> {
    let mut challengers = Vec::new();
    for (student, matching) in matchings.iter().enumerate() {
        let results =
            (0..problems.len()).map(|problem| judged.get(&ResultKey { student, problem }));
        let own = matching.challengers(&Vec::from_iter(results));
        for (program, challenger) in own.into_iter().enumerate() {
            let trial = Trial {
                student,
                program,
                problem: challenger.problem,
            };
            challengers.push((trial, challenger));
        }
    }
    let mut tasks = Vec::new();
    for (trial, challenger) in &challengers {
        let source = &challenger.program.source;
        tasks.push(Task::new(*trial, &problems[trial.problem], source));
    }
    let results = results::of(engine, store, Purpose::Grading, &tasks, on_event)?;
    for (trial, challenger) in challengers {
        if let Some(result) = results.get(&trial) {
            matchings[trial.student].weigh(challenger, result);
        }
    }
    Ok(())
}

/// Each program on trial, on each problem that has samples.
fn trials<'a>(matchings: &'a [Matching], samples: &'a [KeyedProblem]) -> Vec<Task<'a, Trial>> {
    let mut tasks = Vec::new();
    for (student, matching) in matchings.iter().enumerate() {
        for (program, candidate) in matching.on_trial().into_iter().enumerate() {
            for (problem, keyed) in samples.iter().enumerate() {
                let trial = Trial {
                    student,
                    program,
                    problem,
                };
                tasks.push(Task::new(trial, keyed, &candidate.source));
            }
        }
    }
    tasks.retain(|task| !task.problem.problem.cases().is_empty());
    tasks
}

/// Where it is not clear which program counts, the teacher is shown all of the student's code.
fn unjudged(student: &StudentWork, problem: &Problem, state: State) -> Submission {
    let mut submission = Submission::new(&problem.id, state);
    if submission.state != State::Missing {
        submission.code = student.code().iter().map(|it| it.file.readable()).collect();
    }
    engine::settle(problem, &mut submission);
    submission
}
