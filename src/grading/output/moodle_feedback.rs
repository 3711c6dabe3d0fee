//! The zip for Moodle's "Upload multiple feedback files in a zip".

use super::folder::OutputFile;
use super::names::MOODLE_FEEDBACK;
use crate::error::{Result, error};
use crate::model::Student;
use std::io::{Cursor, Write};
use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

#[derive(Default)]
pub struct MoodleFeedback(Vec<OutputFile>);

impl MoodleFeedback {
    /// A student whom Moodle does not know is left out.
    pub fn add(&mut self, student: &Student, letter: &str) {
        let Some(id) = &student.moodle_id else {
            return;
        };
        // Moodle splits the name at underscores, and goes by the number alone.
        let name = student.file_name.replace(['_', '~'], " ");
        self.0.push(OutputFile {
            name: format!("{name}_{id}_assignsubmission_file_/feedback.txt"),
            content: letter.into(),
        });
    }

    /// None if nobody is on Moodle.
    pub fn into_file(self) -> Result<Option<OutputFile>> {
        if self.0.is_empty() {
            return Ok(None);
        }
        let content =
            zipped(&self.0).map_err(|it| error!("cannot make {MOODLE_FEEDBACK}: {it}"))?;
        Ok(Some(OutputFile {
            name: MOODLE_FEEDBACK.into(),
            content,
        }))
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
