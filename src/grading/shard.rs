//! Splitting a class among machines, and joining the results again.

use super::{Change, OutputFolder, Overrides, Roster, changes, publish};
use crate::error::{IoContext, Result, bail, error};
use crate::model::{Basis, MIB, Report};
use crate::stored::Version;
use crate::{files, text};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const FORMAT: u32 = 2;
const RECORD: &str = "shard.json";

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    number: usize,
    count: usize,
}

impl std::str::FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parsed = text.split_once('/').and_then(|(number, count)| {
            Some(Self {
                number: number.parse().ok()?,
                count: count.parse().ok()?,
            })
        });
        parsed
            .filter(|shard| (1..=shard.count).contains(&shard.number) && shard.count <= 100_000)
            .ok_or("write K/N with K from 1 to N, such as 2/8".into())
    }
}

impl Shard {
    /// Deals the students out in turn, first those who have work, so that the work is even too.
    pub(super) fn places(self, has_work: &[bool]) -> Vec<usize> {
        let mut order: Vec<usize> = (0..has_work.len()).collect();
        order.sort_by_key(|place| !has_work[*place]);
        let mut mine: Vec<usize> = order
            .into_iter()
            .skip(self.number - 1)
            .step_by(self.count)
            .collect();
        mine.sort_unstable();
        mine
    }
}

/// What a shard is a part of.
#[derive(Serialize, Deserialize)]
pub struct Part {
    pub shard: Shard,
    /// Where its students stand in the whole class.
    pub places: Vec<usize>,
    /// Digests of the whole class's work and of all overrides.
    pub class: String,
    pub decisions: String,
    /// For each problem.
    pub bases: Vec<Basis>,
}

/// All that a merge needs from a shard, in one file that is written last.
#[derive(Serialize, Deserialize)]
struct Record<P, R, T> {
    format: u32,
    part: P,
    report: R,

    roster: Option<T>,
    column: Option<String>,
    overrides: String,
}

type Stored = Record<Part, Report, Roster>;

impl Part {
    pub fn save(
        &self,
        out: &OutputFolder,
        report: &Report,
        roster: Option<&Roster>,
        column: Option<String>,
        overrides: &Overrides,
    ) -> Result<()> {
        files::write_json(
            &out.state(RECORD),
            &Record {
                format: FORMAT,
                part: self,
                report,
                roster,
                column,
                overrides: overrides.text().into(),
            },
        )
    }

    /// A grading that has begun again is no finished shard.
    pub fn forget(out: &OutputFolder) {
        let _ = std::fs::remove_file(out.state(RECORD));
    }
}

fn read(folder: &Path) -> Result<Stored> {
    let path = super::folder::state_in(folder, RECORD);
    if !path.exists() {
        bail!(
            "{} is not a finished shard; run `judge grade --shard K/N --out {0}` to the end",
            folder.display()
        );
    }
    let (bytes, damaged) = (files::read(&path, 4096 * MIB)?, |cause| {
        error!(
            "{} is damaged ({cause}); grade that shard again",
            path.display()
        )
    });
    match serde_json::from_slice::<Version>(&bytes)
        .map_err(damaged)?
        .format
    {
        FORMAT => serde_json::from_slice(&bytes).map_err(damaged),
        1 => {
            let results: super::format1::Results =
                serde_json::from_slice(&bytes).map_err(damaged)?;
            let old: Record<Part, serde::de::IgnoredAny, Roster> =
                serde_json::from_slice(&bytes).map_err(damaged)?;
            Ok(Record {
                format: FORMAT,
                part: old.part,
                report: results.migrate(),
                roster: old.roster,
                column: old.column,
                overrides: old.overrides,
            })
        }
        _ => bail!(
            "{} comes from a newer judge; merge with that one",
            folder.display()
        ),
    }
}

pub struct Merged {
    pub report: Report,
    pub roster: Option<Roster>,
    pub column: Option<String>,
    overrides: String,
    pub warnings: Vec<String>,
}

impl Merged {
    pub fn read(folders: &[PathBuf]) -> Result<Self> {
        let mut shards = folders
            .iter()
            .map(|folder| read(folder))
            .collect::<Result<Vec<_>>>()?;
        check(folders, &shards)?;
        let (mut students, mut toolchains) = (BTreeMap::new(), BTreeMap::<_, BTreeSet<_>>::new());
        for shard in &mut shards {
            let class = shard.report.class.clone().unwrap_or_default();
            let mut submissions = shard.report.submissions.drain(..);
            for (place, student) in shard.part.places.iter().zip(class.students) {
                let own: Vec<_> = submissions.by_ref().take(class.problems.len()).collect();
                for (language, basis) in own.iter().filter_map(|submission| {
                    submission.language.clone().zip(submission.basis.as_ref())
                }) {
                    toolchains
                        .entry(language)
                        .or_default()
                        .insert(basis.toolchain.clone());
                }
                students.insert(*place, (student, own));
            }
        }
        let mixed = toolchains.iter().filter(|(_, versions)| versions.len() > 1);
        let warnings = mixed
            .map(|(language, _)| {
                format!("the shards did not all have the same {language} toolchain or sandbox")
            })
            .collect();
        // The report claims no more protection than every shard had.
        shards.sort_by_key(|shard| {
            (
                shard.report.sandbox.confined,
                shard.report.sandbox.namespaces,
                shard.report.sandbox.landlock_abi,
            )
        });
        let Stored {
            mut report,
            roster,
            column,
            overrides,
            ..
        } = shards
            .into_iter()
            .next()
            .ok_or_else(|| error!("name the shards' folders"))?;
        let (students, submissions): (Vec<_>, Vec<_>) = students.into_values().unzip();
        report.class.get_or_insert_default().students = students;
        report.submissions = submissions.into_iter().flatten().collect();
        Ok(Self {
            report,
            roster,
            column,
            overrides,
            warnings,
        })
    }

    /// Brings along the overrides and the stored results, so that the class can be regraded there.
    pub fn move_into(
        &mut self,
        out: &OutputFolder,
        shards: &[PathBuf],
    ) -> Result<Option<Vec<Change>>> {
        let present = out
            .overrides()
            .exists()
            .then(|| Overrides::read(&out.overrides()))
            .transpose()?
            .filter(|present| !present.is_empty());
        match present {
            Some(present) if present.text() != self.overrides => {
                bail!(
                    "the shards were not graded with {}; grade them again with --overrides {0}",
                    out.overrides().display()
                );
            }
            None if !self.overrides.is_empty()
                && (!out.overrides().exists()
                    || files::read(&out.overrides(), MIB)?
                        == super::decisions::OVERRIDES_TEMPLATE.as_bytes()) =>
            {
                files::write(&out.overrides(), self.overrides.as_bytes())?;
            }
            _ => {}
        }
        std::fs::create_dir_all(out.state(super::store::RUNS)).at("write to", &out.path)?;
        for shard in shards {
            for record in files::children(&super::folder::state_in(shard, super::store::RUNS))? {
                files::write(
                    &out.state(super::store::RUNS).join(files::name_of(&record)),
                    &files::read(&record, 256 * MIB)?,
                )?;
            }
        }
        Part::forget(out);
        self.report.class.get_or_insert_default().title = out.title()?;
        Ok(changes::since(
            &out.path.join(publish::RESULTS),
            &self.report,
        ))
    }
}

fn check(folders: &[PathBuf], shards: &[Stored]) -> Result<()> {
    let Some(first) = shards.first() else {
        return Ok(());
    };
    let mut numbers: BTreeMap<usize, &PathBuf> = BTreeMap::new();
    for (folder, shard) in folders.iter().zip(shards) {
        let (ours, theirs) = (&first.part, &shard.part);
        let problems = |shard: &Stored| {
            shard.report.class.as_ref().map(|class| {
                class
                    .problems
                    .iter()
                    .map(|problem| (problem.id.clone(), problem.weight))
                    .collect::<Vec<_>>()
            })
        };
        let mut differences: Vec<&str> = ours
            .bases
            .iter()
            .zip(&theirs.bases)
            .flat_map(|(a, b)| changes::causes(Some(a), Some(b)))
            .collect();
        let others = [
            ("problems", problems(first) != problems(shard)),
            ("numbers of shards", ours.shard.count != theirs.shard.count),
            ("submissions or rosters", ours.class != theirs.class),
            ("overrides", ours.decisions != theirs.decisions),
        ];
        differences.extend(
            others
                .into_iter()
                .filter(|(_, differs)| *differs)
                .map(|(what, _)| what),
        );
        if let Some(what) = differences.first() {
            bail!(
                "{} and {} were graded with different {what}; grade the older one again",
                folders[0].display(),
                folder.display()
            );
        }
        if let Some(twin) = numbers.insert(theirs.shard.number, folder) {
            bail!(
                "shard {}/{} is repeated, in {} and {}; name it once",
                theirs.shard.number,
                theirs.shard.count,
                twin.display(),
                folder.display()
            );
        }
    }
    let count = first.part.shard.count;
    let missing = text::list(
        (1..=count)
            .filter(|number| !numbers.contains_key(number))
            .map(|number| format!("{number}/{count}")),
        10,
    );
    if !missing.is_empty() {
        bail!("shards are missing: {missing}; grade them, and name every shard's folder");
    }
    Ok(())
}
