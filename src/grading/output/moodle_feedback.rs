//! The zip for Moodle's "Upload multiple feedback files in a zip".

use super::folder::OutputFile;
use super::names::MOODLE_FEEDBACK;
use crate::error::{Result, error};
use crate::model::{Class, Row};
use crate::report::feedback::{self, FeedbackOptions};
use crate::report::team_feedback;
use crate::text;
use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

/// A file for each of Moodle's numbers. None if nobody is on Moodle.
pub fn archive(
    class: &Class,
    rows: &[Row],
    options: &FeedbackOptions,
) -> Result<Option<OutputFile>> {
    let mut readers: BTreeMap<&str, Vec<&Row>> = BTreeMap::new();
    for row in rows {
        if let Some(number) = &row.student.moodle_id {
            readers.entry(number).or_default().push(row);
        }
    }
    let mut files = Vec::new();
    for (number, rows) in readers {
        let Some((name, letter)) = name_and_letter(class, &rows, options) else {
            continue;
        };
        // Moodle splits the name at underscores, and goes by the number alone. Older versions
        // need the last underscore.
        let name = name.replace(['_', '~'], " ");
        files.push(OutputFile {
            name: format!("{name}_{number}_assignsubmission_file_/feedback.txt"),
            content: letter.into(),
        });
    }
    if files.is_empty() {
        return Ok(None);
    }
    let content = zipped(&files).map_err(|it| error!("cannot make {MOODLE_FEEDBACK}: {it}"))?;
    Ok(Some(OutputFile {
        name: MOODLE_FEEDBACK.into(),
        content,
    }))
}

/// None for people who share a number and are no team: one would read another's feedback.
fn name_and_letter(
    class: &Class,
    rows: &[&Row],
    options: &FeedbackOptions,
) -> Option<(String, String)> {
    let first = rows.first()?;
    match &first.student.moodle_team {
        Some(team)
            if rows
                .iter()
                .all(|it| it.student.moodle_team == first.student.moodle_team) =>
        {
            let letter = team_feedback::letter(class, team, rows, options)?;
            Some((text::file_name(team), letter))
        }
        _ if rows.len() == 1 => {
            let letter = feedback::letter(class, first, options);
            Some((first.student.file_name.clone(), letter))
        }
        _ => None,
    }
}

fn zipped(files: &[OutputFile]) -> ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for OutputFile { name, content } in files {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(content)?;
    }
    Ok(archive.finish()?.into_inner())
}
