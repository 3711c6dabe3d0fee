//! Which students a shard grades.

use crate::grading::class::StudentWork;
use crate::grading::judging::KeyedProblem;
use crate::model::Basis;
use crate::report::json::JsonStudent;
use crate::report::words::each_in_words;
use crate::stored::digest;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

const MAX_SHARDS: usize = 100_000;

/// The `number`-th of `count` parts of a class.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub(super) number: usize,
    pub(super) count: usize,
}

/// What a shard is a part of. Shards that agree on this make one grading.
#[derive(Serialize, Deserialize)]
pub struct ShardPart {
    pub shard: Shard,
    /// Where its students stand in the whole class.
    pub places: Vec<usize>,
    /// A digest of the whole class and its work.
    pub class: String,
    /// A digest of all overrides.
    pub decisions: String,
    /// For each problem.
    pub bases: Vec<Basis>,
}

impl Shard {
    /// Leaves only this shard's students.
    pub(in crate::grading) fn take_from(
        self,
        students: &mut Vec<StudentWork>,
        problems: &[KeyedProblem],
    ) -> ShardPart {
        // Both digests are of the JSON report's words, which shards of every format can agree on.
        let work = students
            .iter()
            .map(|it| (JsonStudent::new(&it.member.student), files_of(it)));
        let has_work: Vec<bool> = students
            .iter()
            .map(|it| it.member.contents.is_some())
            .collect();
        let part = ShardPart {
            shard: self,
            places: self.places(&has_work),
            class: digest(&Vec::from_iter(work)),
            decisions: digest(&Vec::from_iter(students.iter().flat_map(decisions_of))),
            bases: problems.iter().map(|it| it.basis.clone()).collect(),
        };
        for (place, student) in std::mem::take(students).into_iter().enumerate() {
            if part.places.binary_search(&place).is_ok() {
                students.push(student);
            }
        }
        part
    }

    /// Deals the students out in turn, first those who have work, so that the work is even too.
    fn places(self, has_work: &[bool]) -> Vec<usize> {
        let mut order = Vec::from_iter(0..has_work.len());
        order.sort_by_key(|place| !has_work[*place]);
        let mut own = Vec::from_iter(order.into_iter().skip(self.number - 1).step_by(self.count));
        own.sort_unstable();
        own
    }
}

/// For each problem, the words of its overrides and the digests of a mended copy.
fn decisions_of(student: &StudentWork) -> impl Iterator<Item = Vec<String>> {
    student.decisions.iter().map(|decision| {
        let mut words = each_in_words(&decision.described);
        words.extend(
            decision
                .mended
                .iter()
                .flat_map(|it| &it.files)
                .map(|it| it.digest()),
        );
        let whole = each_in_words(&student.member.student.overrides);
        words.extend((!whole.is_empty()).then(|| digest(&whole)));
        words
    })
}

/// The path and digest of each source file. None for a student who handed in nothing.
fn files_of(student: &StudentWork) -> Option<Vec<(&str, String)>> {
    let code = student.member.contents.as_ref()?.code.iter();
    Some(
        code.map(|it| (it.origin.as_str(), it.file.digest()))
            .collect(),
    )
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (number, count) = text.split_once('/').unwrap_or_default();
        match (number.parse(), count.parse()) {
            (Ok(number), Ok(count)) if (1..=count).contains(&number) && count <= MAX_SHARDS => {
                Ok(Self { number, count })
            }
            _ => Err("write K/N with K from 1 to N, such as 2/8".into()),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everyone_is_in_one_shard_and_the_work_is_dealt_evenly() {
        let has_work = [true, false, true, false, true, false, true];
        let dealt = [1, 2].map(|number| Shard { number, count: 2 }.places(&has_work));
        assert_eq!(dealt, [vec![0, 1, 4, 5], vec![2, 3, 6]]);
    }
}
