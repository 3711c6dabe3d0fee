//! All that a merge needs from a shard, in one file that is written last.

use super::format1;
use super::split::ShardPart;
use crate::error::{Result, bail, error};
use crate::files;
use crate::grading::decisions::Subjects;
use crate::grading::output::{OutputFolder, state_in};
use crate::grading::people::Roster;
use crate::model::{MIB, Report};
use crate::report::feedback::FeedbackOptions;
use crate::stored::Version;
use serde::{Deserialize, Serialize};
use std::path::Path;

const FILE_NAME: &str = "shard.json";
const FORMAT: u32 = 2;

/// `R` is the report's form, which differs in format 1.
#[derive(Serialize, Deserialize)]
pub struct ShardRecord<R = Report> {
    pub part: ShardPart,
    pub report: R,
    pub roster: Option<Roster>,
    /// The roster's column for the grades, if one was named.
    pub column: Option<String>,
    /// The text of the overrides that it was graded with.
    pub overrides: String,
    #[serde(default)]
    pub feedback: FeedbackOptions,
    /// None from a judge that kept no record of them.
    pub subjects: Option<Subjects>,
}

#[derive(Serialize)]
struct Versioned<'a> {
    format: u32,
    #[serde(flatten)]
    record: &'a ShardRecord,
}

impl ShardRecord {
    pub fn save(&self, out: &OutputFolder) -> Result<()> {
        let versioned = Versioned {
            format: FORMAT,
            record: self,
        };
        files::write_json(&state_in(&out.path, FILE_NAME), &versioned)
    }

    pub(super) fn read(folder: &Path) -> Result<Self> {
        let path = state_in(folder, FILE_NAME);
        let folder = folder.display();
        if !path.exists() {
            bail!(
                "{folder} is not a finished shard; \
                 run `judge grade --shard K/N --out {folder}` to the end"
            );
        }
        match parse(&files::read(&path, 4096 * MIB)?) {
            Ok(Some(record)) => Ok(record),
            Ok(None) => Err(error!(
                "{folder} comes from a newer judge; merge with that one"
            )),
            Err(cause) => bail!(
                "{} is damaged ({cause}); grade that shard again",
                path.display()
            ),
        }
    }
}

/// None for a format that this judge does not know.
fn parse(json: &[u8]) -> serde_json::Result<Option<ShardRecord>> {
    match serde_json::from_slice::<Version>(json)?.format {
        FORMAT => serde_json::from_slice(json).map(Some),
        1 => {
            let old: ShardRecord<format1::Report> = serde_json::from_slice(json)?;
            Ok(Some(ShardRecord {
                report: old.report.migrate(serde_json::from_slice(json)?),
                part: old.part,
                roster: old.roster,
                column: old.column,
                overrides: old.overrides,
                feedback: old.feedback,
                subjects: None,
            }))
        }
        _ => Ok(None),
    }
}

/// A folder that is being graded or merged into again is no finished shard.
pub fn forget(out: &OutputFolder) {
    let _ = std::fs::remove_file(state_in(&out.path, FILE_NAME));
}
