//! The list of the formats.

use super::blackboard::Blackboard;
use super::canvas::Canvas;
use super::format::GradebookFormat;
use super::moodle::Moodle;
use super::plain::Plain;
use crate::grading::table::Table;
use serde::{Deserialize, Serialize};

/// Where a roster came from. Shards store a variant by its name.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum RosterKind {
    Blackboard,
    Canvas,
    Moodle,
    Plain,
}

impl RosterKind {
    pub fn is_export(table: Table) -> bool {
        recognise(table).0 != Self::Plain
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Blackboard => "Blackboard",
            Self::Canvas => "Canvas",
            Self::Moodle => "Moodle",
            Self::Plain => "plain",
        }
    }
}

pub fn recognise(table: Table<'_>) -> (RosterKind, Box<dyn GradebookFormat + '_>) {
    if let Some(moodle) = Moodle::of(table) {
        (RosterKind::Moodle, Box::new(moodle))
    } else if let Some(canvas) = Canvas::of(table) {
        (RosterKind::Canvas, Box::new(canvas))
    } else if let Some(blackboard) = Blackboard::of(table) {
        (RosterKind::Blackboard, Box::new(blackboard))
    } else {
        (RosterKind::Plain, Box::new(Plain::of(table)))
    }
}
