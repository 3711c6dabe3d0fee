//! How a problem is judged, built up in layers: built-in, runner.toml, problem.toml, flags.

use super::CaseEncoding;
use crate::compare::{Mode, Rule};
use crate::error::{Result, bail};
use crate::model::{Amount, Limits, Size, Time};

#[derive(Debug, Clone, Default)]
pub struct Settings {
    pub limits: Limits,
    pub rule: Rule,
    pub case_encoding: CaseEncoding,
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
    pub float_tolerance: Option<Amount>,
    pub case_encoding: Option<CaseEncoding>,
}

impl Settings {
    pub fn apply(&mut self, layer: &Overrides) -> Result<()> {
        let limits = &mut self.limits;
        limits.cpu = layer.time_limit.map_or(limits.cpu, |time| time.0);
        limits.memory = layer.memory_limit.map_or(limits.memory, |size| size.0);
        limits.output = layer.output_limit.map_or(limits.output, |size| size.0);
        self.case_encoding = layer.case_encoding.unwrap_or(self.case_encoding);
        self.rule.mode = layer.compare.unwrap_or(self.rule.mode);
        self.rule.float_tolerance = layer.float_tolerance.map(|amount| amount.0).or(self.rule.float_tolerance);
        if self.rule.mode == Mode::Exact && layer.float_tolerance.is_some() {
            bail!(
                "a float tolerance has no effect on the `exact` comparison; use `lines` or `tokens`, or drop the tolerance"
            );
        }
        Ok(())
    }
}
