//! The teacher's own decisions. The judge reads this file, and never rewrites it.

use crate::error::{Error, Result};
use crate::grading::people::{Member, Placements};
use crate::grading::table::unwrapped;
use crate::model::{Effect, Override, Penalty, Submission, round_points};
use crate::problem::{ConfigFile, Problem};
use crate::text;
use crate::units::{Amount, deserialize_by_parsing};
use serde::Deserialize;
use std::path::Path;
use toml::Spanned;

const FORMAT: u32 = 1;

pub const OVERRIDES_TEMPLATE: &str = r#"# Your decisions. They apply to every regrade, and the judge never changes this file.
# Students see the reason in their feedback.
format = 1

# [[override]]
# student = "B11902001"       # a name or an id
# problem = "sum"    # may be left out if there is one problem, or for a penalty in percent
# reason = "Handed in a day late"
# late_penalty = "10%"        # or points, such as 5
# score = 80                  # in place of the judged score
# file = "final/main.c"       # which file or folder counts
# roster = "B11902001"        # who on the roster a submission belongs to
"#;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    #[serde(rename = "format")]
    _format: Option<u32>,
    #[serde(default, rename = "override")]
    entries: Vec<OverrideEntry>,
}

#[derive(Deserialize)]
struct Version {
    format: Option<Spanned<u32>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OverrideEntry {
    student: Spanned<NameOrId>,
    problem: Option<Spanned<String>>,
    reason: String,
    score: Option<Amount>,
    late_penalty: Option<PenaltyKey>,
    file: Option<String>,
    roster: Option<Spanned<NameOrId>>,
}

/// A name or an id, which may be written as a bare number.
struct NameOrId(String);

impl std::str::FromStr for NameOrId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Ok(Self(unwrapped(text)))
    }
}

/// A penalty as it is written: `5` or `"10%"`.
#[derive(Clone, Copy)]
struct PenaltyKey(Penalty);

impl std::str::FromStr for PenaltyKey {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().strip_suffix(['%', '％']).map(str::parse) {
            Some(Ok(Amount(percent))) if percent <= 100.0 => Ok(Self(Penalty::Percent(percent))),
            Some(_) => Err(format!("`{text}` is not a percentage from 0% to 100%")),
            None => match text.parse()? {
                Amount(points) if points > 0.0 && points < 1.0 => Err(format!(
                    "`{text}` could be points or a share; write a share like \"10%\""
                )),
                Amount(points) => Ok(Self(Penalty::Points(points))),
            },
        }
    }
}

deserialize_by_parsing!(NameOrId, PenaltyKey);

#[derive(Default)]
pub struct Overrides {
    file: ConfigFile,
    entries: Vec<OverrideEntry>,
}

impl Overrides {
    pub fn read(path: &Path) -> Result<Self> {
        let file = ConfigFile::read(path)?;
        if let Some(format) = file
            .parse::<Version>()?
            .format
            .filter(|format| *format.get_ref() != FORMAT)
        {
            return Err(file.error_at(
                format.span(),
                format!("this judge reads format {FORMAT}; use the judge that wrote the file"),
            ));
        }
        Ok(Self {
            entries: file.parse::<Keys>()?.entries,
            file,
        })
    }

    pub fn text(&self) -> &str {
        self.file.text()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The one member whom `label` names. An exact, distinct name outranks a shared one.
    fn find(&self, label: &Spanned<NameOrId>, members: &[Member]) -> Result<usize> {
        let wanted = label.get_ref().0.to_lowercase();
        let having = |test: &dyn Fn(&Member) -> bool| {
            (0..members.len())
                .filter(|index| test(&members[*index]))
                .collect::<Vec<_>>()
        };
        let mut named = having(&|member| member.student.name == label.get_ref().0);
        if named.len() != 1 {
            named = having(&|member| {
                member
                    .aliases
                    .iter()
                    .any(|alias| alias.to_lowercase() == wanted)
            });
        }
        let cause = match named[..] {
            [only] => return Ok(only),
            [] => format!(
                "there is no such student; {}",
                text::suggest(&wanted, members.iter().flat_map(|member| &member.aliases))
            ),
            _ => format!(
                "this could be {}; give the id",
                text::list(named.iter().map(|index| &members[*index].student.name), 5)
            ),
        };
        Err(self.file.error_at(label.span(), cause))
    }

    /// The place on the roster that the teacher gave to the work with one of these labels.
    fn roster_entry(&self, labels: &[&str], members: &[Member]) -> Result<Option<usize>> {
        let is_meant = |entry: &&OverrideEntry| {
            labels
                .iter()
                .any(|label| label.to_lowercase() == entry.student.get_ref().0.to_lowercase())
        };
        self.entries
            .iter()
            .filter(is_meant)
            .find_map(|entry| entry.roster.as_ref())
            .map(|label| self.find(label, members))
            .transpose()
    }

    /// The decisions for each member and problem. An entry that fits nobody is an error, since
    /// a decision that is silently lost is a wrong grade.
    pub fn resolve(&self, members: &[Member], problems: &[Problem]) -> Result<Vec<Vec<Decision>>> {
        let mut decisions = vec![vec![Decision::default(); problems.len()]; members.len()];
        for entry in &self.entries {
            let fail = |cause: &str| -> Error { self.file.error_at(entry.student.span(), cause) };
            let member = self.find(entry.roster.as_ref().unwrap_or(&entry.student), members)?;
            let needs_problem = entry.score.is_some()
                || entry.file.is_some()
                || matches!(entry.late_penalty, Some(PenaltyKey(Penalty::Points(_))));
            if !needs_problem && entry.late_penalty.is_none() && entry.roster.is_none() {
                return Err(fail(
                    "this override changes nothing; give it a score, late_penalty, file or roster",
                ));
            }
            let ids = || problems.iter().map(|problem| &problem.id);
            match &entry.problem {
                None if needs_problem && problems.len() > 1 => {
                    return Err(fail(&format!(
                        "add `problem`, one of {}",
                        text::list(ids(), 10)
                    )));
                }
                Some(id) if !ids().any(|known| known == id.get_ref()) => {
                    return Err(self.file.error_at(
                        id.span(),
                        format!(
                            "this problem is not being graded; {}",
                            text::suggest(id.get_ref(), ids())
                        ),
                    ));
                }
                _ => {}
            }
            let concerned = ids().zip(&mut decisions[member]).filter(|(id, _)| {
                entry
                    .problem
                    .as_ref()
                    .is_none_or(|only| only.get_ref() == *id)
            });
            for (_, decision) in concerned {
                if (entry.score.is_some() && decision.score.is_some())
                    || (entry.file.is_some() && decision.file.is_some())
                {
                    return Err(fail(
                        "an earlier override already sets this student's score or file; keep one",
                    ));
                }
                decision.take(entry);
            }
        }
        Ok(decisions)
    }
}

impl Placements for Overrides {
    fn owner(&self, labels: &[&str], members: &[Member]) -> Result<Option<usize>> {
        self.roster_entry(labels, members)
    }
}

/// What the teacher decided for one student and problem.
#[derive(Clone, Default)]
pub struct Decision {
    pub file: Option<String>,
    score: Option<f64>,
    penalties: Vec<Penalty>,
    pub described: Vec<Override>,
}

impl Decision {
    fn take(&mut self, entry: &OverrideEntry) {
        self.file = entry
            .file
            .as_ref()
            .map(|file| file.replace('\\', "/").trim_matches('/').to_owned())
            .or(self.file.take());
        self.score = entry.score.map(|score| score.0).or(self.score);
        self.penalties.extend(entry.late_penalty.map(|key| key.0));
        let effects = [
            entry
                .roster
                .as_ref()
                .map(|_| Effect::HandedInAs(entry.student.get_ref().0.clone())),
            entry.file.clone().map(Effect::FileCounts),
            entry.score.map(|score| Effect::Score(score.0)),
            entry.late_penalty.map(|key| Effect::LatePenalty(key.0)),
        ];
        self.described.push(Override::Entry {
            effects: effects.into_iter().flatten().collect(),
            reason: entry.reason.clone(),
        });
    }

    pub fn apply(&self, submission: &mut Submission) {
        let penalise = |score: f64, penalty: &Penalty| penalty.deduct_from(score);
        let decided = self
            .score
            .or(submission.score)
            .map(|score| round_points(self.penalties.iter().fold(score, penalise)));
        submission.judged_score = submission.score.filter(|_| decided != submission.score);
        (submission.score, submission.overrides) = (decided, self.described.clone());
    }
}
