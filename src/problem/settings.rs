//! How a problem is judged, built up in layers: built-in, runner.toml, problem.toml, flags.

use super::CaseEncoding;
use crate::compare::{Flags, Mode, Rule};
use crate::error::{Result, bail};
use crate::files;
use crate::model::Limits;
use crate::units::{Amount, Size, Time};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    Kattis,
    Testlib,
}

/// What a checker's partial score is measured in.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum ScoreUnit {
    Fraction,
    Percent,
    Points,
}

#[derive(Debug, Clone)]
pub struct Checker {
    pub path: PathBuf,
    pub protocol: Protocol,
    pub unit: ScoreUnit,
    pub time_limit: Duration,
}

#[derive(Debug, Clone, Default)]
pub struct Settings {
    pub limits: Limits,
    mode: Mode,
    float_tolerance: Option<f64>,
    /// For the comparison, or else the checker's further arguments.
    flags: Vec<String>,
    /// In place of those, for single cases and folders of cases.
    flags_by_case: BTreeMap<String, Vec<String>>,
    pub checker: Option<Checker>,
    pub case_encoding: CaseEncoding,
    /// Files in the program's folder that take the place of stdin and stdout.
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    /// The share of a case's points that a presentation error earns.
    pub presentation_credit: f64,
}

/// One layer. What it leaves out stays as the layer below set it.
#[derive(Debug, Clone, Default)]
pub struct Overrides {
    pub time_limit: Option<Time>,
    pub memory_limit: Option<Size>,
    pub output_limit: Option<Size>,
    pub compare: Option<Mode>,
    pub compare_flags: Option<Vec<String>>,
    pub flags_by_case: BTreeMap<String, Vec<String>>,
    pub float_tolerance: Option<Amount>,
    pub checker: Option<PathBuf>,
    pub checker_protocol: Option<Protocol>,
    pub checker_scores: Option<ScoreUnit>,
    pub checker_time_limit: Option<Time>,
    pub case_encoding: Option<CaseEncoding>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
}

impl Settings {
    pub fn apply(&mut self, layer: &Overrides) -> Result<()> {
        let limits = &mut self.limits;
        limits.cpu = layer.time_limit.map_or(limits.cpu, |time| time.0);
        limits.memory = layer.memory_limit.map_or(limits.memory, |size| size.0);
        limits.output = layer.output_limit.map_or(limits.output, |size| size.0);
        self.case_encoding = layer.case_encoding.unwrap_or(self.case_encoding);
        for (name, given) in [
            (&mut self.input_file, &layer.input_file),
            (&mut self.output_file, &layer.output_file),
        ] {
            given
                .iter()
                .try_for_each(|given| files::check_name("file", given))?;
            *name = given.clone().or(name.take());
        }
        self.apply_comparison(layer)?;
        self.apply_checker(layer)?;
        if self.checker.is_some() {
            if layer.float_tolerance.is_some() {
                bail!("a float tolerance has no effect where a checker decides; drop one of them");
            }
            return Ok(());
        }
        for flags in self
            .flags_by_case
            .values()
            .chain([&self.flags])
            .filter(|flags| !flags.is_empty())
        {
            Flags::parse(flags)?;
            if !matches!(self.mode, Mode::Kattis | Mode::LineTokens) {
                bail!(
                    "comparison flags are for `kattis`, `line-tokens` or a checker, and this comparison is `{}`",
                    self.mode.name()
                );
            }
        }
        Ok(())
    }

    /// A layer that chooses another way of comparing also drops what belonged to the old way.
    fn apply_comparison(&mut self, layer: &Overrides) -> Result<()> {
        if layer.checker.is_some()
            || layer
                .compare
                .is_some_and(|mode| mode != self.mode || self.checker.is_some())
        {
            (self.checker, self.flags, self.flags_by_case) = Default::default();
        }
        self.mode = layer.compare.unwrap_or(self.mode);
        self.float_tolerance = layer
            .float_tolerance
            .map(|amount| amount.0)
            .or(self.float_tolerance);
        if let Some(flags) = &layer.compare_flags {
            (self.flags, self.flags_by_case) = (flags.clone(), BTreeMap::new());
        }
        self.flags_by_case.extend(layer.flags_by_case.clone());
        if self.mode == Mode::Exact && layer.float_tolerance.is_some() {
            bail!(
                "a float tolerance has no effect on the `exact` comparison; use `lines` or `tokens`, or drop the tolerance"
            );
        }
        if let (Some(Amount(tolerance)), Mode::Kattis) = (layer.float_tolerance, self.mode) {
            // The last flag wins, so this beats a tolerance from a lower layer.
            let lists = self.flags_by_case.values_mut().chain([&mut self.flags]);
            lists.for_each(|flags| flags.extend(["float_tolerance".into(), tolerance.to_string()]));
        }
        Ok(())
    }

    fn apply_checker(&mut self, layer: &Overrides) -> Result<()> {
        match (&layer.checker, layer.checker_protocol) {
            (Some(path), Some(protocol)) => {
                let unit = if protocol == Protocol::Kattis {
                    ScoreUnit::Points
                } else {
                    ScoreUnit::Fraction
                };
                self.checker = Some(Checker {
                    path: path.clone(),
                    protocol,
                    unit,
                    time_limit: Duration::from_secs(5),
                });
            }
            (None, None) => {}
            _ => bail!(
                "a checker needs `checker_protocol`, which is \"kattis\" or \"testlib\", and that needs a `checker`"
            ),
        }
        if let Some(checker) = &mut self.checker {
            checker.unit = layer.checker_scores.unwrap_or(checker.unit);
            checker.time_limit = layer
                .checker_time_limit
                .map_or(checker.time_limit, |time| time.0);
        }
        Ok(())
    }

    pub fn flags_for(&self, case: &str) -> &[String] {
        let mut places = std::iter::successors(Some(case), |name| Some(name.rsplit_once('/')?.0));
        places
            .find_map(|place| self.flags_by_case.get(place))
            .unwrap_or(&self.flags)
    }

    pub fn rule_for(&self, case: &str) -> Rule {
        Rule {
            mode: self.mode,
            float_tolerance: self.float_tolerance,
            flags: Flags::parse(self.flags_for(case)).unwrap_or_default(),
        }
    }

    pub fn comparison_name(&self) -> &'static str {
        if self.checker.is_some() {
            "a checker"
        } else {
            self.mode.name()
        }
    }

    /// All that decides a verdict, but for the limits and the checker's code.
    pub fn comparison(&self) -> impl Serialize {
        let checker = self
            .checker
            .as_ref()
            .map(|checker| (checker.protocol, checker.unit, checker.time_limit));
        (
            self.mode.name(),
            self.float_tolerance,
            &self.flags,
            &self.flags_by_case,
            checker,
            &self.input_file,
            &self.output_file,
        )
    }
}
