//! Answers, where an interactor talks to the program.

use super::tools::{Attempt, ProblemTools};
use crate::engine::Talk;
use crate::error::{Result, error};
use crate::problem::{CaseSpec, Content, Protocol};
use crate::report::words::InWords;

/// `case`, once the reference has passed the interactor on it. Only a checker has a use for an
/// answer that the reference gives: the file that the interactor then leaves.
pub fn answer(tools: &ProblemTools, case: &CaseSpec) -> Result<Attempt> {
    let mut case = case.clone();
    if case.answer.path().is_some_and(|path| !path.exists()) {
        case.answer = Vec::new().into();
    }
    let Talk { result, run, log } = tools.engine.judge.talk(tools.reference()?, &case)?;
    if !result.passed() {
        let (verdict, cause) = (result.verdict, result.fault.in_words());
        return Ok(Attempt::Refused(error!(
            "the reference fails with {verdict}: {cause}"
        )));
    }
    let answer = match std::mem::take(&mut case.answer) {
        Content::Absent => Content::Absent,
        _ if case.rules.checker.is_some() => log.into(),
        kept => kept,
    };
    Ok(match tools.answered_by(&run, case) {
        Ok(case) => Attempt::Made(Box::new(CaseSpec { answer, ..case })),
        Err(cause) => Attempt::Refused(cause),
    })
}

/// Many testlib interactors accept anything, and leave the verdict to a checker.
pub fn unread_log_warning(tools: &ProblemTools) -> Option<String> {
    let case = tools.problem.cases().first()?;
    let interactor = case.rules.interactor.as_ref()?;
    if interactor.protocol != Protocol::Testlib || case.rules.checker.is_some() {
        return None;
    }
    // A failure is reported where the reference is judged.
    let talk = tools
        .engine
        .judge
        .talk(tools.reference().ok()?, case)
        .ok()?;
    (!talk.log.is_empty()).then(|| {
        format!(
            "{}: the interactor writes its output file, and no checker reads it; \
             add one, unless the interactor's exit code says all",
            tools.problem.id
        )
    })
}
