//! The list of the formats.

use super::canvas::Canvas;
use super::format::GradebookFormat;
use super::moodle::Moodle;
use super::plain::Plain;
use crate::grading::table::{PersonColumns, Table};
use serde::{Deserialize, Serialize};

/// Where a roster came from. Shards store a variant by its name.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum RosterKind {
    Canvas,
    Moodle,
    Plain,
}

impl RosterKind {
    /// In the order in which they are tried.
    const PLATFORMS: [Self; 2] = [Self::Moodle, Self::Canvas];

    pub fn of(table: Table) -> Self {
        Self::PLATFORMS
            .into_iter()
            .find(|kind| kind.format().recognises(table))
            .unwrap_or(Self::Plain)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Canvas => "Canvas",
            Self::Moodle => "Moodle",
            Self::Plain => "plain",
        }
    }

    pub fn is_export(table: Table) -> bool {
        Self::of(table) != Self::Plain
    }

    pub fn person_columns(self, table: Table) -> PersonColumns {
        self.format().person_columns(table)
    }

    pub(super) fn format(self) -> &'static dyn GradebookFormat {
        match self {
            Self::Canvas => &Canvas,
            Self::Moodle => &Moodle,
            Self::Plain => &Plain,
        }
    }
}
