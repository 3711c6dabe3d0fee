//! Asking a problem's own checker about an output. An interactor is called, and answers, alike.

use super::protocol::{self, CheckerReply, CheckerScore, KattisFeedback};
use crate::engine::build::{Builder, Program};
use crate::engine::machine::Tenant;
use crate::engine::memo::Memo;
use crate::engine::run::{Job, Run, Runner};
use crate::engine::streams;
use crate::error::{Error, Result, bail, error};
use crate::model::{Excerpt, Limits, MIB, RunFault, Verdict};
use crate::problem::{Checker, Protocol, ScoreUnit};
use crate::report::words::InWords;
use std::path::PathBuf;
use std::sync::Arc;

pub const INPUT: &str = "input.txt";
pub const ANSWER: &str = "answer.txt";
pub const OUTPUT: &str = "output.txt";
const JUDGE_MESSAGE: &str = "feedback/judgemessage.txt";
const TEAM_MESSAGE: &str = "feedback/teammessage.txt";
const SCORE: &str = "feedback/score.txt";
const MULTIPLIER: &str = "feedback/score_multiplier.txt";
pub const FEEDBACK_FILES: [&str; 4] = [JUDGE_MESSAGE, TEAM_MESSAGE, SCORE, MULTIPLIER];
/// A share this near to 1 is the whole.
const ROUNDING: f64 = 1e-9;

/// A checker's decision, in terms of the case.
#[derive(Debug, PartialEq)]
pub struct Ruling {
    pub verdict: Verdict,
    pub message: String,
    /// The share of the case's points, where the checker gave less than all.
    pub credit: Option<f64>,
    /// What the case was worth, where the checker scored it in points.
    pub measured_against: Option<f64>,
}

pub struct Checkers {
    builder: Arc<Builder>,
    runner: Arc<Runner>,
    programs: Memo<PathBuf, Result<Arc<Program>>>,
}

impl Checkers {
    pub fn new(builder: Arc<Builder>, runner: Arc<Runner>) -> Self {
        Self {
            builder,
            runner,
            programs: Memo::default(),
        }
    }

    pub fn program(&self, checker: &Checker) -> Result<Arc<Program>> {
        self.programs.get(checker.path.clone(), || {
            let built = self.builder.build_trusted(&checker.path);
            built
                .map(Arc::new)
                .map_err(|cause| error!("the {} {cause}", checker.role))
        })
    }

    /// `worth` is the case's.
    pub fn ask(
        &self,
        checker: &Checker,
        worth: Option<f64>,
        input: &[u8],
        answer: &[u8],
        output: &[u8],
    ) -> Result<Ruling> {
        let reply = self.reply(checker, input, answer, output)?;
        let mut full_points = worth;
        // Where the points alone decide and the case has none, its own answer shows how many pass.
        if worth.is_none() && reply.verdict.is_none() && points_in(&reply, checker.unit).is_some() {
            let best = self.reply(checker, input, answer, answer)?;
            let earned = points_in(&reply, checker.unit).unwrap_or_default();
            let to_pass = points_in(&best, checker.unit).unwrap_or(f64::INFINITY);
            full_points = Some(to_pass).filter(|to_pass| earned < *to_pass);
        }
        ruling_of(reply, checker.unit, worth, full_points)
            .map_err(|cause| failure(checker, &cause, ""))
    }

    fn reply(
        &self,
        checker: &Checker,
        input: &[u8],
        answer: &[u8],
        output: &[u8],
    ) -> Result<CheckerReply> {
        let program = self.program(checker)?;
        let job = Job {
            arguments: &arguments_of(checker),
            ..Job::new(&program, Tenant::Tool, limits_of(checker))
        };
        let run = match checker.protocol {
            Protocol::Kattis => self.runner.run(&Job {
                stdin: output,
                files: &[(INPUT, input), (ANSWER, answer)],
                collect: &FEEDBACK_FILES,
                ..job
            }),
            Protocol::Testlib => self.runner.run(&Job {
                files: &[(INPUT, input), (ANSWER, answer), (OUTPUT, output)],
                ..job
            }),
        }?;
        reply_of(&run, checker.protocol)
            .map_err(|cause| failure(checker, &cause, &run.stderr.in_words()))
    }
}

pub fn limits_of(checker: &Checker) -> Limits {
    Limits {
        cpu: checker.time_limit,
        memory: 2048 * MIB,
        output: 64 * MIB,
    }
}

/// `worth` is the case's, and `full_points` what a reply in points must reach.
pub fn ruling_of(
    reply: CheckerReply,
    unit: ScoreUnit,
    worth: Option<f64>,
    full_points: Option<f64>,
) -> Result<Ruling> {
    Ok(Ruling {
        measured_against: points_in(&reply, unit).map(|_| worth.unwrap_or(0.0)),
        ..rule(reply, unit, full_points)?
    })
}

pub fn failure(checker: &Checker, cause: &Error, stderr: &str) -> Error {
    let text = format!(
        "the {} {} failed: {cause}\n{stderr}",
        checker.role,
        checker.path.display()
    );
    Error(text.trim_end().into())
}

fn points_in(reply: &CheckerReply, unit: ScoreUnit) -> Option<f64> {
    match (&reply.score, unit) {
        (Some(CheckerScore::InCheckersUnit(points)), ScoreUnit::Points) => Some(*points),
        _ => None,
    }
}

pub fn arguments_of(checker: &Checker) -> Vec<String> {
    let of_protocol = match checker.protocol {
        Protocol::Kattis => [INPUT, ANSWER, "feedback/"],
        Protocol::Testlib => [INPUT, OUTPUT, ANSWER],
    };
    [&of_protocol.map(String::from)[..], &checker.arguments].concat()
}

pub fn reply_of(run: &Run, protocol: Protocol) -> Result<CheckerReply> {
    let code = match run.fault {
        None => 0,
        Some(RunFault::ExitCode(code)) => code,
        Some(fault) => bail!("{}", fault.in_words()),
    };
    match protocol {
        Protocol::Testlib => protocol::testlib(code, &run.stderr.text),
        Protocol::Kattis => {
            let feedback = KattisFeedback {
                judge_message: feedback(run, JUDGE_MESSAGE)?,
                team_message: feedback(run, TEAM_MESSAGE)?,
                score: feedback(run, SCORE)?,
                multiplier: feedback(run, MULTIPLIER)?,
            };
            protocol::kattis(code, feedback, &run.stderr.text)
        }
    }
}

/// The start of a file that the checker left, safe to print.
fn feedback(run: &Run, name: &str) -> Result<Option<String>> {
    let Some(file) = run.collected.get(name) else {
        return Ok(None);
    };
    let start = streams::read(file, 0, 4096)?;
    Ok(Some(Excerpt::of(start.trim_ascii(), 8, 200).text))
}

/// Turns the checker's score into a share of the case's points.
fn rule(reply: CheckerReply, unit: ScoreUnit, worth: Option<f64>) -> Result<Ruling> {
    let share = reply.score.map(|score| match (score, unit) {
        (CheckerScore::Share(share), _)
        | (CheckerScore::InCheckersUnit(share), ScoreUnit::Fraction) => share,
        (CheckerScore::InCheckersUnit(percent), ScoreUnit::Percent) => percent / 100.0,
        (CheckerScore::InCheckersUnit(points), ScoreUnit::Points) => {
            worth.map_or(1.0, |worth| points / worth)
        }
    });
    if let Some(share) = share.filter(|share| !(0.0..=1.0 + ROUNDING).contains(share)) {
        bail!("its score is {share} times the case's points; check `checker_scores`");
    }
    let credit = share.filter(|share| *share < 1.0 - ROUNDING);
    let by_score = if credit.is_some() {
        Verdict::Wa
    } else {
        Verdict::Ac
    };
    Ok(Ruling {
        verdict: reply.verdict.unwrap_or(by_score),
        message: reply.message,
        credit,
        measured_against: None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn testlib_points(points: f64, unit: ScoreUnit) -> Result<(Verdict, Option<f64>)> {
        let reply = protocol::testlib(7, &format!("points {points}"))?;
        rule(reply, unit, Some(20.0)).map(|ruling| (ruling.verdict, ruling.credit))
    }

    #[test]
    fn a_score_in_any_unit_becomes_a_share_and_the_whole_of_it_passes() {
        let units = [
            (ScoreUnit::Fraction, 1.0),
            (ScoreUnit::Percent, 100.0),
            (ScoreUnit::Points, 20.0),
        ];
        for (unit, whole) in units {
            assert_eq!(
                testlib_points(whole / 4.0, unit),
                Ok((Verdict::Wa, Some(0.25)))
            );
            assert_eq!(testlib_points(whole, unit), Ok((Verdict::Ac, None)));
            for impossible in [whole * 1.01, -1.0, f64::NAN] {
                assert!(testlib_points(impossible, unit).is_err(), "{impossible}");
            }
        }
    }
}
