//! The syntax of overrides.toml.

use crate::error::Result;
use crate::grading::table::unwrapped;
use crate::model::{Effect, Penalty};
use crate::problem::ConfigFile;
use crate::stored::digest;
use crate::units::{Amount, deserialize_by_parsing};
use serde::Deserialize;
use std::str::FromStr;
use toml::Spanned;

const FORMAT: u32 = 1;

/// What a first grading leaves for the teacher to fill in.
pub const OVERRIDES_TEMPLATE: &str = include_str!("template.toml");

/// Read before the rest, since a later format may have keys that this one refuses.
#[derive(Deserialize)]
struct FormatKey {
    format: Option<Spanned<u32>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OverridesKeys {
    #[serde(rename = "format")]
    _format: Option<u32>,
    #[serde(default, rename = "override")]
    entries: Vec<OverrideEntry>,
}

pub fn parse_entries(file: &ConfigFile) -> Result<Vec<OverrideEntry>> {
    if let Some(format) = file.parse::<FormatKey>()?.format
        && *format.get_ref() != FORMAT
    {
        let cause = format!("this judge reads format {FORMAT}; use the judge that wrote the file");
        return Err(file.error_at(format.span(), cause));
    }
    Ok(file.parse::<OverridesKeys>()?.entries)
}

/// One `[[override]]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OverrideEntry {
    /// Whom it is about. Beside `roster`, what the work was handed in as.
    pub student: Spanned<NameOrId>,
    /// None for every problem.
    pub problem: Option<Spanned<String>>,
    /// The student sees this.
    pub reason: String,
    /// Replaces the judged score.
    pub score: Option<Amount>,
    pub late_penalty: Option<PenaltyKey>,
    /// Lets a score that is in doubt stand.
    #[serde(default)]
    pub accept: bool,
    /// The file or folder that counts, by any part of its path.
    pub file: Option<String>,
    /// The people on the roster whose work it is.
    pub roster: Option<Spanned<Owners>>,
    /// The mark of the work that it is meant for, by which the teacher confirms it.
    pub work: Option<String>,
}

impl OverrideEntry {
    /// The same for entries that say the same, however they are laid out.
    pub fn meaning(&self) -> String {
        let problem = self.problem.as_ref().map(Spanned::get_ref);
        let owners = self.roster.iter().flat_map(|it| it.get_ref().as_slice());
        let owners = Vec::from_iter(owners.map(|owner| &owner.0));
        let student = &self.student.get_ref().0;
        digest(&(student, problem, owners, self.effects(), &self.reason))
    }

    /// Whether it makes sense for one problem only.
    pub fn needs_problem(&self) -> bool {
        self.score.is_some()
            || self.file.is_some()
            || matches!(self.late_penalty, Some(PenaltyKey(Penalty::Points(_))))
    }

    pub fn concerns(&self, problem: &str) -> bool {
        let only = self.problem.as_ref();
        only.is_none_or(|only| only.get_ref() == problem)
    }

    pub fn effects(&self) -> Vec<Effect> {
        let mut effects = Vec::new();
        if self.roster.is_some() {
            effects.push(Effect::HandedInAs(self.student.get_ref().0.clone()));
        }
        if let Some(file) = &self.file {
            effects.push(Effect::FileCounts(file.clone()));
        }
        if self.accept {
            effects.push(Effect::Accepted);
        }
        if let Some(Amount(score)) = self.score {
            effects.push(Effect::Score(score));
        }
        if let Some(PenaltyKey(penalty)) = self.late_penalty {
            effects.push(Effect::LatePenalty(penalty));
        }
        effects
    }
}

/// A name or an id, which may be written as a bare number or pasted from a spreadsheet.
pub struct NameOrId(pub String);

impl FromStr for NameOrId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Ok(Self(unwrapped(text)))
    }
}

/// One person, or a list of any number.
#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "write a name or an id, or a list such as [\"103\", \"104\"]"
)]
pub enum Owners {
    One(NameOrId),
    Several(Vec<NameOrId>),
}

impl Owners {
    pub fn as_slice(&self) -> &[NameOrId] {
        match self {
            Self::One(person) => std::slice::from_ref(person),
            Self::Several(people) => people,
        }
    }
}

/// A penalty as it is written: `5` or `"10%"`.
#[derive(Clone, Copy)]
pub struct PenaltyKey(pub Penalty);

impl FromStr for PenaltyKey {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some(number) = text.trim().strip_suffix(['%', '％']) {
            return match number.parse() {
                Ok(Amount(percent)) if percent <= 100.0 => Ok(Self(Penalty::Percent(percent))),
                _ => Err(format!("`{text}` is not a percentage from 0% to 100%")),
            };
        }
        let Amount(points) = text.parse()?;
        if points > 0.0 && points < 1.0 {
            return Err(format!(
                "`{text}` could be points or a share; write a share like \"10%\""
            ));
        }
        Ok(Self(Penalty::Points(points)))
    }
}

deserialize_by_parsing!(NameOrId, PenaltyKey);
