//! What a gradebook holds, and what to know before uploading it.

use super::InWords;
use crate::model::{Upload, UploadCaveat};
use crate::text::{self, count, number};

impl InWords for Upload {
    fn in_words(&self) -> String {
        let mut line = format!(
            "the {}column \"{}\" is filled in, out of {}, for {} of {}",
            if self.is_new_column { "new " } else { "" },
            text::visible(&self.column),
            number(self.out_of),
            self.filled,
            count(self.listed, "student")
        );
        if self.replaced > 0 {
            line += &format!(", in place of {}", count(self.replaced, "other grade"));
        }
        line
    }
}

impl InWords for UploadCaveat {
    fn in_words(&self) -> String {
        let words = match self {
            Self::Unscaled => {
                "not scaled, as the roster does not say clearly what the assignment is out of; \
                 export it again (from Moodle, the assignment's grading worksheet), and leave its \
                 rows and columns as they are"
            }
            Self::OverMaximum => {
                "Moodle skips a grade over the assignment's maximum; lower the override, \
                 or enter the grade in Moodle's gradebook"
            }
            Self::NotAssigned => {
                "N/A in the export, so Canvas takes no grade; assign the work to them, \
                 or post its anonymous grades, and export again"
            }
            Self::Excused => "excused, and stays so; the score is in grades.csv",
            Self::Locked => {
                "Moodle says that the grade cannot be changed, and skips it; unlock it and export \
                 again, or set a `score` in overrides.toml that agrees with it"
            }
            Self::KeepsGradeOfLostWork => {
                "an override gives their work to someone else, and the grade in the roster stays; \
                 set a `score` in overrides.toml, or clear the grade and export again"
            }
            Self::KeepsGrade => "no total here, so the grade in the roster stays",
            Self::KeepsComment => "your feedback comment stays, and the judge's is left out",
            Self::SkipsChangedRows => {
                "after an earlier upload or the feedback zip, Moodle skips rows unless you tick\n\
                 \"Allow updating records that have been modified more recently in Moodle than \
                 in the spreadsheet\""
            }
        };
        words.into()
    }
}
