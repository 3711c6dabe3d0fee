//! The syntax of overrides.toml.

use crate::error::Result;
use crate::grading::table::unwrapped;
use crate::model::{Effect, Moment, Penalty};
use crate::problem::ConfigFile;
use crate::stored::digest;
use crate::units::{Amount, DueTime, Percent, deserialize_by_parsing};
use jiff::tz::Offset;
use serde::Deserialize;
use std::str::FromStr;
use toml::Spanned;
use unicode_normalization::UnicodeNormalization;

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
    let entries = file.parse::<OverridesKeys>()?.entries;
    for entry in &entries {
        let checked = entry.check();
        checked.map_err(|cause| file.error_at(entry.student.span(), cause))?;
    }
    Ok(entries)
}

/// One `[[override]]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OverrideEntry {
    /// Whom it is about. Beside `roster`, what the work was handed in as.
    pub student: Spanned<NameOrId>,
    /// None for every problem.
    pub problem: Option<Spanned<String>>,
    /// The student sees this. Only a lone comment goes without.
    reason: Option<String>,
    pub comment: Option<String>,
    pub adjust: Option<Adjustment>,
    /// The path of a mended copy.
    pub source: Option<Spanned<String>>,
    /// An extension. Without a zone, it is in the assignment's.
    pub due: Option<DueTime>,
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
    /// What can be told without the class.
    fn check(&self) -> Result<(), &'static str> {
        let effects = self.effects(Offset::UTC);
        if effects.is_empty() {
            return Err(
                "this override changes nothing; give it a score, adjust, comment, accept, \
                        late_penalty, due, file, source or roster",
            );
        }
        let is_unexplained = self.adjust.is_some() && self.reason().trim().is_empty();
        if is_unexplained || (self.reason.is_none() && !matches!(effects[..], [Effect::Comment(_)]))
        {
            return Err("add a `reason`, which the student will see");
        }
        Ok(())
    }

    pub fn reason(&self) -> &str {
        self.reason.as_deref().unwrap_or_default()
    }

    /// Whether it judges work that the teacher has seen. A penalty or an owner may come with new work.
    pub fn answers_a_grading(&self) -> bool {
        self.score.is_some()
            || self.accept
            || self.file.is_some()
            || self.source.is_some()
            || self.adjust.is_some()
            || self.comment.is_some()
    }

    /// An extension is given so that the work can change.
    pub fn is_about_work(&self) -> bool {
        !matches!(self.effects(Offset::UTC)[..], [Effect::Due(_)])
    }

    /// Whether this effect of it is for the student's total, and not for each of their problems.
    pub fn is_for_the_whole(&self, effect: &Effect) -> bool {
        self.problem.is_none()
            && matches!(
                effect,
                Effect::Comment(_) | Effect::Adjust(_) | Effect::Due(_)
            )
    }

    /// The same for entries that say the same, however they are laid out.
    pub fn meaning(&self) -> String {
        let problem = self.problem.as_ref().map(Spanned::get_ref);
        let owners = self.roster.iter().flat_map(|it| it.get_ref().as_slice());
        let owners = Vec::from_iter(owners.map(|owner| &owner.0));
        let student = &self.student.get_ref().0;
        let effects = self.effects(Offset::UTC);
        digest(&(student, problem, owners, effects, self.reason()))
    }

    /// Whether it makes sense for one problem only.
    pub fn needs_problem(&self) -> bool {
        self.score.is_some()
            || self.file.is_some()
            || self.source.is_some()
            || matches!(self.late_penalty, Some(PenaltyKey(Penalty::Points(_))))
    }

    pub fn concerns(&self, problem: &str) -> bool {
        let only = self.problem.as_ref();
        only.is_none_or(|only| only.get_ref() == problem)
    }

    /// `zone` is the assignment's.
    pub fn effects(&self, zone: Offset) -> Vec<Effect> {
        let mut effects = Vec::new();
        if self.roster.is_some() {
            effects.push(Effect::HandedInAs(self.student.get_ref().0.clone()));
        }
        if let Some(file) = &self.file {
            effects.push(Effect::FileCounts(file.clone()));
        }
        if let Some(path) = &self.source {
            effects.push(Effect::Mended(path.get_ref().clone()));
        }
        if self.accept {
            effects.push(Effect::Accepted);
        }
        if let Some(Amount(score)) = self.score {
            effects.push(Effect::Score(score));
        }
        if let Some(Adjustment(points)) = self.adjust {
            effects.push(Effect::Adjust(points));
        }
        if let Some(PenaltyKey(penalty)) = self.late_penalty {
            effects.push(Effect::LatePenalty(penalty));
        }
        effects.extend(self.extension(zone).map(Effect::Due));
        let comment = self.comment.as_deref().map(str::trim);
        if let Some(comment) = comment.filter(|it| !it.is_empty()) {
            effects.push(Effect::Comment(comment.into()));
        }
        effects
    }

    pub fn extension(&self, zone: Offset) -> Option<Moment> {
        self.due.map(|due| Moment {
            clock: due.clock,
            zone: due.zone.unwrap_or(zone),
        })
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
        let text = in_half_width(text);
        if text.trim().ends_with('%') {
            return text.parse().map(|Percent(it)| Self(Penalty::Percent(it)));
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

/// Points, up or down.
#[derive(Clone, Copy)]
pub struct Adjustment(pub f64);

impl FromStr for Adjustment {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let plain = in_half_width(text).replace('−', "-");
        match plain.trim().parse::<f64>() {
            Ok(points) if points.abs() <= 1e9 => Ok(Self(points)),
            _ => Err(format!(
                "`{text}` is not a number of points; write it like 5 or -2.5"
            )),
        }
    }
}

/// A Chinese input method types `１０％`.
fn in_half_width(text: &str) -> String {
    text.nfkc().collect()
}

deserialize_by_parsing!(NameOrId, PenaltyKey, Adjustment);
