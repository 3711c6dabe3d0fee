//! Programs that are the same but for names, comments and layout. Only the teacher is told.

use super::report::Report;
use super::submission::Submission;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// Honest programs of fewer words are often the same. docs/twins.md has the measurements.
const FEWEST_TELLING_WORDS: usize = 70;
/// An exercise whose programs have fewer may still have just a few natural solutions.
const AMPLE_WORDS: usize = 100;
/// It is taken to, if at least this many sets of twins hold over a tenth of its programs.
const MANY_SETS: usize = 3;

/// A program without its names, comments and layout, and without the teacher's code.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fingerprint {
    /// The same for twins.
    pub digest: String,
    /// How many names, keywords, literals and operators it has, outside its imports.
    pub words: usize,
    /// The team whose one work it is.
    pub team: Option<String>,
    /// Those with code of the student's own. Twins' files correspond one to one.
    pub files: Vec<ComparedFile>,
    /// Those that the program declares, by first use. Twins' names correspond one to one.
    pub names: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ComparedFile {
    /// As in the submission's `code`.
    pub name: String,
    /// Each line that has compared code, counted from 1, with the number of the file's tokens
    /// before it. Twins' lines with the same number of tokens before them belong side by side.
    pub lines: Vec<(usize, usize)>,
}

/// What comparing the programs for one problem has found.
pub struct TwinSearch<'a> {
    pub problem: &'a str,
    /// Honest programs for it would be alike too, so `sets` is empty.
    pub is_too_short: bool,
    /// The longest program first. Each set is in the order of the class, and has the work of two
    /// or more students or teams.
    pub sets: Vec<Vec<Twin<'a>>>,
    /// How many programs are like another, and too short for that to tell anything.
    pub withheld: usize,
    /// How many programs have no fingerprint, because a mended copy stands in for them, or an
    /// older judge graded their shard.
    pub not_compared: usize,
}

#[derive(Clone, Copy, Serialize)]
pub struct Twin<'a> {
    pub student: &'a str,
    /// Its place in the report's submissions.
    pub submission: usize,
    pub fingerprint: &'a Fingerprint,
}

impl Report {
    /// One for each problem; none outside a grading.
    pub fn twins(&self) -> Vec<TwinSearch<'_>> {
        let problems = self.class.iter().flat_map(|class| &class.problems);
        problems.map(|it| self.twins_in(&it.id)).collect()
    }

    fn twins_in<'a>(&'a self, problem: &'a str) -> TwinSearch<'a> {
        let (mut programs, mut not_compared) = (Vec::new(), 0);
        let submissions = self.submissions.iter().enumerate();
        for (place, submission) in submissions.filter(|(_, it)| it.problem == problem) {
            match &submission.fingerprint {
                Some(fingerprint) if fingerprint.words == 0 => {}
                Some(fingerprint) => programs.push(Twin {
                    student: submission.student.as_deref().unwrap_or_default(),
                    submission: place,
                    fingerprint,
                }),
                None => not_compared += usize::from(submission.basis.is_some()),
            }
        }
        let usual = usual_words(&programs, &self.submissions);
        let alike = sets_among(programs.clone());
        let are_many_alike = alike.len() >= MANY_SETS && 10 * count_in(&alike) > programs.len();
        let fewest = if are_many_alike {
            AMPLE_WORDS
        } else {
            FEWEST_TELLING_WORDS
        };
        let is_too_short = usual.is_some_and(|words| words < fewest);
        programs.retain(|it| !is_too_short && it.fingerprint.words >= FEWEST_TELLING_WORDS);
        let sets = sets_among(programs);
        TwinSearch {
            problem,
            is_too_short,
            withheld: count_in(&alike) - count_in(&sets),
            sets,
            not_compared,
        }
    }
}

/// The median length of the programs that pass, or of all if none does, since unfinished ones say
/// little about the exercise. None where there is nothing to compare.
fn usual_words(programs: &[Twin], submissions: &[Submission]) -> Option<usize> {
    if programs.len() < 2 {
        return None;
    }
    let mut telling = programs.to_vec();
    telling.retain(|it| submissions[it.submission].verdict().passed());
    let telling = if telling.is_empty() {
        programs
    } else {
        &telling
    };
    let mut lengths = Vec::from_iter(telling.iter().map(|it| it.fingerprint.words));
    lengths.sort_unstable();
    Some(lengths[lengths.len() / 2])
}

fn sets_among(programs: Vec<Twin<'_>>) -> Vec<Vec<Twin<'_>>> {
    let mut alike: HashMap<&str, Vec<Twin>> = HashMap::new();
    for program in programs {
        let digest = &program.fingerprint.digest;
        alike.entry(digest).or_default().push(program);
    }
    let mut sets = Vec::from_iter(alike.into_values().filter(|set| !is_one_work(set)));
    sets.sort_by_key(|set| (usize::MAX - set[0].fingerprint.words, set[0].submission));
    sets
}

fn count_in(sets: &[Vec<Twin>]) -> usize {
    sets.iter().map(Vec::len).sum()
}

fn is_one_work(set: &[Twin]) -> bool {
    let team = &set[0].fingerprint.team;
    set.len() == 1 || (team.is_some() && set.iter().all(|it| it.fingerprint.team == *team))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::State;

    /// How many are named, of `students` whose programs have `words`, with `pairs` of twins.
    fn named(students: usize, words: usize, pairs: usize) -> usize {
        let submissions = (0..students).map(|place| {
            let program = if place < 2 * pairs { place / 2 } else { place };
            Submission {
                fingerprint: Some(Fingerprint {
                    digest: program.to_string(),
                    words,
                    ..Fingerprint::default()
                }),
                ..Submission::new("sum", State::Missing)
            }
        });
        let report = Report {
            class: None,
            submissions: submissions.collect(),
            ..Report::default()
        };
        let search = report.twins_in("sum");
        assert_eq!(search.withheld + count_in(&search.sets), 2 * pairs);
        count_in(&search.sets)
    }

    #[test]
    fn a_middling_exercise_tells_only_while_twins_are_few() {
        assert_eq!(named(40, 69, 1), 0);
        assert_eq!(named(40, 70, 1), 2);
        assert_eq!(named(4, 70, 2), 4);
        assert_eq!(named(60, 99, 3), 6);
        assert_eq!(named(59, 99, 3), 0);
        assert_eq!(named(6, 100, 3), 6);
    }
}
