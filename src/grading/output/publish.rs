//! Writes a class's results into the output folder.

use super::changes::{self, LastResults};
use super::edits::KeptEdits;
use super::folder::{OutputFile, OutputFolder, overrides_in};
use super::names::{FEEDBACK, GRADEBOOK, GRADES, OUTPUTS, PAGE, RESULTS};
use super::{awaited, moodle_feedback, sources};
use crate::error::{Error, IoContext, Result, bail};
use crate::files;
use crate::grading::decisions::OVERRIDES_TEMPLATE;
use crate::grading::people::Roster;
use crate::model::{Class, Report, ScoreChange, Submission, Upload, Verdict};
use crate::report::feedback::{self, FeedbackOptions};
use crate::report::{Writer, html, json, nearly_right, sheet};
use std::path::PathBuf;

pub struct GradebookRequest<'a> {
    pub roster: &'a Roster,
    /// None to guess it.
    pub column: Option<&'a str>,
}

pub struct Published {
    pub report: Report,
    pub folder: PathBuf,
    /// The files and folders that were written there.
    pub files: Vec<&'static str>,
    pub gradebook: GradebookOutcome,
    /// Since the last grading into the folder. None if there was none.
    pub changes: Option<Vec<ScoreChange>>,
    /// The students whose work and whose date in the worksheet did not change together.
    pub misdated: Vec<String>,
    /// None if the teacher had edited none of its files.
    pub kept: Option<KeptEdits>,
}

pub enum GradebookOutcome {
    NotWanted,
    Filled(Upload),
    /// It was not clear which column takes the grades, or that column takes no points.
    NotWritten(Error),
}

impl GradebookOutcome {
    fn needs_decision(&self) -> bool {
        match self {
            Self::NotWanted => false,
            Self::Filled(upload) => upload.needs_decision(),
            Self::NotWritten(_) => true,
        }
    }
}

/// Whether the grades can be handed out as they are.
pub enum Standing {
    Complete,
    NeedsDecision,
    /// Some work has no score because the judge failed.
    JudgeFailed,
}

impl Published {
    pub fn standing(&self) -> Standing {
        let submissions = &self.report.submissions;
        let mut undecided = submissions.iter().filter(|it| it.is_undecided());
        let mut students = self.report.class.iter().flat_map(|class| &class.students);
        if undecided.any(|it| it.verdict() == Verdict::Je) {
            Standing::JudgeFailed
        } else if submissions.iter().any(Submission::needs_decision)
            || students.any(|student| student.question.is_some())
            || self.gradebook.needs_decision()
        {
            Standing::NeedsDecision
        } else {
            Standing::Complete
        }
    }
}

pub fn publish(
    out: &mut OutputFolder,
    mut report: Report,
    gradebook: Option<GradebookRequest>,
    feedback: &FeedbackOptions,
) -> Result<Published> {
    let gradebook = gradebook.map(|it| it.roster.gradebook(it.column));
    if let Some(Ok(gradebook)) = &gradebook {
        awaited::doubt_missing_work(&mut report, gradebook);
    }
    let Some(class) = &report.class else {
        bail!("these results are not those of a class");
    };
    let (changes, misdated) = match LastResults::read(&out.path.join(RESULTS)) {
        Some(last) => (
            Some(changes::since(&last, &report)),
            changes::misdated(&last, &report),
        ),
        None => (None, Vec::new()),
    };
    let mut filled = None;
    let gradebook = match gradebook.map(|it| it?.fill(&report, class, &feedback.catalog)) {
        None => GradebookOutcome::NotWanted,
        Some(Err(cause)) => GradebookOutcome::NotWritten(cause),
        Some(Ok((content, upload))) => {
            filled = Some(OutputFile {
                name: GRADEBOOK.into(),
                content,
            });
            GradebookOutcome::Filled(upload)
        }
    };
    let mut class = class.clone();
    if let GradebookOutcome::Filled(upload) = &gradebook {
        class.scaled_to = Some(upload.out_of).filter(|it| *it != class.max_total());
    }
    report.class = Some(class.clone());
    let mut outputs = students_files(&report, &class, feedback)?;
    outputs.extend(filled);
    outputs.push(OutputFile {
        name: GRADES.into(),
        content: sheet::grades(&report, &class)?,
    });
    for (name, text) in nearly_right::credits(&report, &feedback.catalog) {
        let content = text.into_bytes();
        outputs.push(OutputFile { name, content });
    }
    outputs.push(rendered(PAGE, html::write, &report)?);
    // The results come last: whoever finds them can trust the rest.
    outputs.push(rendered(RESULTS, json::write, &report)?);
    let kept = out.replace(&outputs)?;
    let overrides = overrides_in(&out.path);
    if !overrides.exists() {
        files::write(&overrides, OVERRIDES_TEMPLATE.as_bytes())?;
    }
    let mut files = Vec::from(OUTPUTS);
    files.retain(|top| {
        outputs
            .iter()
            .any(|it| it.name.split('/').next() == Some(top))
    });
    Ok(Published {
        folder: out.path.clone(),
        report,
        files,
        gradebook,
        changes,
        misdated,
        kept,
    })
}

/// Everyone's feedback and sources.
fn students_files(
    report: &Report,
    class: &Class,
    options: &FeedbackOptions,
) -> Result<Vec<OutputFile>> {
    let mut outputs = Vec::new();
    let rows = report.rows();
    for row in &rows {
        let letter = feedback::letter(class, row, options);
        outputs.push(OutputFile {
            name: format!("{FEEDBACK}/{}.txt", row.student.file_name),
            content: letter.into_bytes(),
        });
        outputs.extend(sources::of(row));
    }
    outputs.extend(moodle_feedback::archive(class, &rows, options)?);
    Ok(outputs)
}

fn rendered(name: &str, write: Writer, report: &Report) -> Result<OutputFile> {
    let mut content = Vec::new();
    write(report, &mut content).doing(&format!("make {name}"))?;
    Ok(OutputFile {
        name: name.into(),
        content,
    })
}
