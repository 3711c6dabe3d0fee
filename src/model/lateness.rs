//! When work was due, and what the platform's record says of when it came.

use jiff::civil::DateTime;
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A time on the clocks of one zone. It is stored as `2026-03-08T23:59:00+08:00`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Moment {
    pub clock: DateTime,
    pub zone: Offset,
}

impl Moment {
    /// Negative if `earlier` is later.
    pub fn seconds_after(self, earlier: Self) -> i64 {
        let between_zones = self.zone.seconds() - earlier.zone.seconds();
        self.clock.duration_since(earlier.clock).as_secs() - i64::from(between_zones)
    }

    /// Another time in the same zone.
    pub fn at(self, clock: DateTime) -> Self {
        Self { clock, ..self }
    }

    fn zone_in_full(self) -> String {
        let sign = if self.zone.is_negative() { '-' } else { '+' };
        let minutes = self.zone.seconds().abs() / 60;
        format!("{sign}{:02}:{:02}", minutes / 60, minutes % 60)
    }
}

/// `2026-03-08 23:59 +08:00`, with seconds only if there are any.
impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let time = self.clock.time().to_string();
        let time = time.strip_suffix(":00").unwrap_or(&time);
        write!(f, "{} {time} {}", self.clock.date(), self.zone_in_full())
    }
}

impl From<Moment> for String {
    fn from(moment: Moment) -> Self {
        format!("{}{}", moment.clock, moment.zone_in_full())
    }
}

impl TryFrom<String> for Moment {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let pieces = Pieces::parse(&text).map_err(|cause| cause.to_string())?;
        let Some((time, zone)) = pieces.time().zip(pieces.to_numeric_offset()) else {
            return Err(format!("`{text}` lacks a time or a zone"));
        };
        let clock = pieces.date().to_datetime(time);
        Ok(Self { clock, zone })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Deadline {
    pub due: Moment,
    /// Of the score earned, for each day begun. 0 where lateness costs nothing.
    pub daily_percent: f64,
}

/// Whether one student's work on one problem came in time.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Lateness {
    /// With the student's extension, if the teacher gave one.
    pub deadline: Deadline,
    /// None where the platform records no time.
    pub handed_in: Option<Moment>,
    pub timing: Timing,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Timing {
    OnTime,
    /// Each day that has begun counts.
    Late {
        days: u32,
    },
    /// There is no record.
    Unknown,
    /// It may be late, and nothing is deducted until the teacher says how much.
    InDoubt(LateDoubt),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum LateDoubt {
    /// The platform marks it as late, and no length can be read.
    NoLength,
    /// The platform gives this student more time, in these words.
    Extension(String),
    /// The time of handing in makes it this many days late, and the platform's own mark does not.
    Disagreement { days: u32, mark: Option<String> },
}

impl Lateness {
    /// What the teacher has to settle. Nothing, where lateness costs nothing.
    pub fn doubt(&self) -> Option<&LateDoubt> {
        match &self.timing {
            Timing::InDoubt(doubt) if self.deadline.daily_percent > 0.0 => Some(doubt),
            _ => None,
        }
    }
}
