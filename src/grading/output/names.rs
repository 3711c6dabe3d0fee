//! What is in an output folder.

pub const PAGE: &str = "report.html";
pub const GRADES: &str = "grades.csv";
pub const GRADEBOOK: &str = "gradebook.csv";
pub const MOODLE_FEEDBACK: &str = "moodle-feedback.zip";
pub const FEEDBACK: &str = "feedback";
pub const SOURCES: &str = "sources";
pub const NEARLY_RIGHT: &str = crate::report::nearly_right::FOLDER;
pub const RESULTS: &str = "results.json";
/// All that a grading writes again, in the order in which the teacher is told of them.
pub const OUTPUTS: [&str; 8] = [
    PAGE,
    GRADES,
    GRADEBOOK,
    MOODLE_FEEDBACK,
    FEEDBACK,
    SOURCES,
    NEARLY_RIGHT,
    RESULTS,
];

/// The teacher's.
pub const OVERRIDES: &str = "overrides.toml";
/// With a number, the folder where one grading kept the files that the teacher had edited.
pub const EDITED_PREFIX: &str = "edited-";
/// The folder of the judge's own records.
pub const STATE: &str = ".judge";
/// Among those, the list of the files that it wrote.
pub const MARKER: &str = "folder.json";
