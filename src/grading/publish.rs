//! Writes the files that the teacher takes away.

use super::{Gradebook, OutputFolder, decisions};
use crate::error::{IoContext, Result, bail, error};
use crate::language::without_txt;
use crate::model::{Report, Row};
use crate::report::{feedback, html, json, sheet};
use crate::{files, text};
use std::collections::HashSet;
use std::io::{Cursor, Write};

pub const RESULTS: &str = "results.json";
const GRADES: &str = "grades.csv";
const PAGE: &str = "report.html";
const GRADEBOOK: &str = "gradebook.csv";
const MOODLE_FEEDBACK: &str = "moodle-feedback.zip";
const FEEDBACK: &str = "feedback";
const SOURCES: &str = "sources";
pub const OUTPUTS: [&str; 7] = [
    PAGE,
    GRADES,
    GRADEBOOK,
    MOODLE_FEEDBACK,
    FEEDBACK,
    SOURCES,
    RESULTS,
];

/// Returns the names that were written.
pub fn publish(
    out: &mut OutputFolder,
    report: &Report,
    gradebook: Option<&Gradebook>,
) -> Result<Vec<&'static str>> {
    let Some(class) = &report.class else {
        bail!("these results are not those of a class")
    };
    let mut outputs: Vec<(String, Vec<u8>)> = Vec::new();
    let mut moodle = Vec::new();
    for row in report.rows() {
        let letter = feedback::letter(class, &row);
        if let Some(id) = &row.student.moodle_id {
            // Moodle splits the name at underscores, and goes by the number alone.
            moodle.push((
                format!(
                    "{}_{id}_assignsubmission_file_/feedback.txt",
                    row.student.file_name.replace(['_', '~'], " ")
                ),
                letter.clone(),
            ));
        }
        outputs.push((
            format!("{FEEDBACK}/{}.txt", row.student.file_name),
            letter.into_bytes(),
        ));
        outputs.extend(sources(&row));
    }
    if !moodle.is_empty() {
        outputs.push((
            MOODLE_FEEDBACK.into(),
            zipped(&moodle).map_err(|cause| error!("cannot make {MOODLE_FEEDBACK}: {cause}"))?,
        ));
    }
    if let Some(gradebook) = gradebook {
        outputs.push((GRADEBOOK.into(), gradebook.filled(report, class)?));
    }
    outputs.push((GRADES.into(), sheet::grades(report, class)?));
    // The results come last: whoever finds them can trust the rest.
    for (name, write) in [
        (PAGE, html::write as crate::report::Writer),
        (RESULTS, json::write),
    ] {
        let mut content = Vec::new();
        write(report, &mut content).doing(&format!("make {name}"))?;
        outputs.push((name.into(), content));
    }
    out.replace(&outputs)?;
    if !out.overrides().exists() {
        files::write(&out.overrides(), decisions::OVERRIDES_TEMPLATE.as_bytes())?;
    }
    Ok(OUTPUTS
        .into_iter()
        .filter(|name| {
            outputs
                .iter()
                .any(|(path, _)| path.split('/').next() == Some(name))
        })
        .collect())
}

/// The student's code as UTF-8, in a folder for each problem if there are several.
fn sources(row: &Row) -> Vec<(String, Vec<u8>)> {
    let (mut copies, mut taken) = (Vec::new(), HashSet::new());
    for submission in row.parts.iter().map(|part| part.submission) {
        let problem = if row.parts.len() > 1 {
            format!("{}/", text::file_name(&submission.problem))
        } else {
            String::new()
        };
        for (index, file) in submission.code.iter().enumerate() {
            let (stem, extension) = text::split_extension(without_txt(&file.name));
            // A folder's name never has a dot and a file's always does, so they cannot collide.
            let parts: Vec<String> = stem
                .split('/')
                .map(|part| text::file_name(part).replace('.', "_"))
                .collect();
            let mut name = format!(
                "{problem}{}.{extension}",
                parts[parts.len().saturating_sub(8)..].join("/")
            );
            if !taken.insert(name.to_lowercase()) {
                name = format!("{name}.{index}.{extension}");
            }
            copies.push((
                format!("{SOURCES}/{}/{name}", row.student.file_name),
                file.text.clone().into_bytes(),
            ));
        }
    }
    copies
}

fn zipped(entries: &[(String, String)]) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        archive.start_file(name, zip::write::SimpleFileOptions::default())?;
        archive.write_all(content.as_bytes())?;
    }
    Ok(archive.finish()?.into_inner())
}
