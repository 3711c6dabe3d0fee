//! Who and what a grading covers.

use super::decision::Override;
use super::lateness::Deadline;
use super::submission::round_points;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Class {
    /// The name of the output folder.
    pub title: String,
    pub problems: Vec<GradedProblem>,
    /// The roster in its order, then everyone else by name.
    pub students: Vec<Student>,
    /// The assignment's, if it has one.
    #[serde(default)]
    pub deadline: Option<Deadline>,
    /// The gradebook's maximum, where totals were scaled to it.
    #[serde(default)]
    pub scaled_to: Option<f64>,
}

impl Class {
    pub fn max_total(&self) -> f64 {
        let problems = self.problems.iter();
        round_points(problems.map(|it| it.weight * it.max_score).sum())
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GradedProblem {
    pub id: String,
    pub title: String,
    /// Multiplies the problem's score in a student's total.
    pub weight: f64,
    pub max_score: f64,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Student {
    /// Unique within the class.
    pub name: String,
    /// A student number, a login or the platform's number.
    pub id: Option<String>,
    /// The name of the student's feedback file and folder of sources.
    pub file_name: String,
    /// The names of the source files that were handed in, for the teacher to choose among.
    #[serde(default)]
    pub source_files: Vec<String>,
    /// The student's place among the rows of the roster.
    pub roster_row: Option<usize>,
    /// The number by which Moodle takes feedback files: a participant's, or a group's.
    pub moodle_id: Option<String>,
    /// The team's name, where all its members get what is sent to that number.
    #[serde(default)]
    pub moodle_team: Option<String>,
    /// An override gave work under their name to somebody else.
    #[serde(default)]
    pub lost_work: bool,
    /// Set where the teacher must say who this is.
    pub question: Option<Unplaced>,
    /// The teacher's comments, adjustments and extensions for the whole assignment.
    #[serde(default)]
    pub overrides: Vec<Override>,
}

/// Why work was given to nobody on the roster.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Unplaced {
    NotOnRoster,
    /// Nobody fits, but these people have no work, and a name or an id that is like the work's.
    Resembles(Vec<String>),
    /// Several people fit, or one fits badly. Each is a name, with an id if there is one.
    CouldBe(Vec<String>),
    /// From a file in format 1, which kept only the sentence.
    Format1(String),
}
