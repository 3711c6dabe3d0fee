//! Asking a problem's own checker about an output.

use super::run::{Job, Run};
use super::{Engine, Program, stream};
use crate::error::{Result, bail, error};
use crate::model::{Excerpt, Limits, MIB, Verdict};
use crate::problem::{Checker, Problem, Protocol, ScoreUnit};
use crate::report::words::InWords;
use crate::sandbox::Exit;
use std::sync::Arc;

const FEEDBACK: [&str; 4] = [
    "feedback/judgemessage.txt",
    "feedback/teammessage.txt",
    "feedback/score.txt",
    "feedback/score_multiplier.txt",
];

pub struct Ruling {
    pub verdict: Verdict,
    pub message: String,
    /// The share of the case's points, where the checker gave one.
    pub credit: Option<f64>,
}

pub struct Question<'a> {
    pub problem: &'a Problem,
    /// Empty for an input that is no case yet.
    pub case: &'a str,
    pub input: &'a [u8],
    pub answer: &'a [u8],
}

impl Engine {
    pub fn checker_program(&self, checker: &Checker) -> Result<Arc<Program>> {
        self.checkers.get(checker.path.clone(), || {
            self.build_trusted(&checker.path)
                .map(Arc::new)
                .map_err(|cause| error!("the checker {cause}"))
        })
    }

    /// With the ruling comes the case's worth, if the checker's score was measured against it.
    pub(super) fn ask_checker(
        &self,
        checker: &Checker,
        question: &Question,
        output: &[u8],
    ) -> Result<(Ruling, Option<f64>)> {
        let mut files = vec![
            ("input.txt", question.input),
            ("answer.txt", question.answer),
        ];
        let (arguments, stdin, collect) = match checker.protocol {
            Protocol::Kattis => (
                ["input.txt", "answer.txt", "feedback/"],
                output,
                &FEEDBACK[..],
            ),
            Protocol::Testlib => {
                files.push(("output.txt", output));
                (["input.txt", "output.txt", "answer.txt"], &b""[..], &[][..])
            }
        };
        let flags = question
            .problem
            .settings
            .flags_for(question.case)
            .iter()
            .cloned();
        let run = self.run(&Job {
            program: &*self.checker_program(checker)?,
            arguments: &arguments
                .into_iter()
                .map(String::from)
                .chain(flags)
                .collect::<Vec<_>>(),
            stdin,
            limits: Limits {
                cpu: checker.time_limit,
                memory: 2048 * MIB,
                output: 64 * MIB,
            },
            files: &files,
            collect,
            is_trusted: true,
            output_file: None,
        })?;
        let measured_against = std::cell::Cell::new(None);
        let share = |score: f64| match checker.unit {
            ScoreUnit::Fraction => score,
            ScoreUnit::Percent => score / 100.0,
            ScoreUnit::Points => {
                let worth = super::score::worth(question.problem, question.case);
                measured_against.set(Some(worth.unwrap_or(0.0)));
                worth.map_or(1.0, |worth| score / worth)
            }
        };
        let ruling = match (&run.fault, run.outcome.exit, checker.protocol) {
            (Some(fault), exit, _)
                if fault.verdict() != Verdict::Re || matches!(exit, Exit::Signal(_)) =>
            {
                Err(error!("{}", fault.in_words()))
            }
            (_, Exit::Code(code), Protocol::Kattis) => kattis(code, &run, share),
            (_, Exit::Code(code), Protocol::Testlib) => testlib(code, &run.stderr.text, share),
            (_, Exit::Signal(signal), _) => Err(error!("it ended by signal {signal}")),
        };
        let ruling = ruling.and_then(|ruling| match ruling.credit {
            Some(credit) if !(0.0..=1.0 + 1e-9).contains(&credit) => {
                bail!("its score is {credit} times the case's points; check `checker_scores`")
            }
            _ => Ok(Ruling {
                credit: ruling.credit.filter(|credit| *credit < 1.0 - 1e-9),
                ..ruling
            }),
        });
        ruling
            .map(|ruling| (ruling, measured_against.get()))
            .map_err(|cause| {
                error!(
                    "{}",
                    format!(
                        "the checker {} failed: {cause}\n{}",
                        checker.path.display(),
                        run.stderr.in_words()
                    )
                    .trim_end()
                )
            })
    }
}

fn number(text: &str) -> Result<f64> {
    text.split_whitespace()
        .next()
        .and_then(|word| word.parse().ok())
        .ok_or_else(|| error!("its score `{text}` is not a number"))
}

fn kattis(code: i32, run: &Run, share: impl Fn(f64) -> f64) -> Result<Ruling> {
    let text = |index: usize| {
        run.collected[index]
            .as_ref()
            .map(|file| Ok(Excerpt::of(stream::read(file, 0, 4096)?.trim_ascii(), 8, 200).text))
            .transpose()
    };
    let message = [text(0)?, text(1)?]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join("\n")
        .trim()
        .to_owned();
    let credit = match (text(3)?, text(2)?) {
        _ if code != 42 => None,
        (Some(multiplier), _) => Some(number(&multiplier)?),
        (None, score) => score.map(|score| number(&score).map(share)).transpose()?,
    };
    let verdict = match code {
        42 => Verdict::Ac,
        43 => Verdict::Wa,
        _ => bail!(
            "it ended with exit code {code}, and the kattis protocol has only 42 and 43. {message}"
        ),
    };
    Ok(Ruling {
        verdict,
        message: if message.is_empty() {
            run.stderr.text.clone()
        } else {
            message
        },
        credit,
    })
}

fn testlib(code: i32, said: &str, share: impl Fn(f64) -> f64) -> Result<Ruling> {
    // This form exits with its own percentage, so only the message tells it from the others.
    let percent = said
        .strip_prefix("partially correct (")
        .and_then(|rest| rest.split_once(')')?.0.parse::<i32>().ok());
    let credit = match (
        percent.filter(|percent| [0, 16, 50].contains(&code.wrapping_sub(*percent))),
        code,
    ) {
        (Some(percent), _) => Some(f64::from(percent) / 100.0),
        (None, 7) => Some(share(number(said.strip_prefix("points ").unwrap_or(said))?)),
        _ => None,
    };
    let verdict = match (credit, code) {
        (Some(credit), _) if credit >= 1.0 - 1e-9 => Verdict::Ac,
        (Some(_), _) | (None, 1) => Verdict::Wa,
        (None, 0) => Verdict::Ac,
        (None, 2 | 4 | 8) => Verdict::Pe,
        (None, 3) => bail!("it reports a fault in the case or in itself"),
        _ => bail!("it ended with exit code {code}, which the testlib protocol does not have"),
    };
    // An uncaught exception in Python or Java also exits with 1.
    if code == 1
        && [
            "Traceback (most recent call last)",
            "Exception in thread \"",
            "\n    at Module.",
        ]
        .iter()
        .any(|sign| said.contains(sign))
    {
        bail!("it crashed");
    }
    Ok(Ruling {
        verdict,
        message: said.into(),
        credit,
    })
}
