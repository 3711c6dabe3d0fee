//! What was put into a gradebook, and what its import will not do.

#[derive(Debug, Clone, PartialEq)]
pub struct Upload {
    /// The title of the column that took the grades.
    pub column: String,
    /// Whether the roster had no such column.
    pub is_new_column: bool,
    pub out_of: f64,
    /// How many students got a grade in it.
    pub filled: usize,
    /// How many students the roster has.
    pub listed: usize,
    /// How many of the filled cells held another grade.
    pub replaced: usize,
    pub remarks: Vec<UploadRemark>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct UploadRemark {
    pub caveat: UploadCaveat,
    /// Empty where it is about the whole file.
    pub students: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum UploadCaveat {
    /// A platform's export has lost its maximum.
    Unscaled,
    /// The platform skips such a grade.
    OverMaximum,
    /// The platform takes no grade for them in this assignment.
    NotAssigned,
    Excused,
    /// The platform keeps another grade than theirs.
    Locked,
    /// An override gave their work to someone else, and the roster has a grade for them.
    KeepsGradeOfLostWork,
    /// They have no total, and a grade in the roster.
    KeepsGrade,
    /// The teacher wrote it.
    KeepsComment,
    /// Moodle skips a row that has changed since the worksheet was downloaded.
    SkipsChangedRows,
}

impl UploadCaveat {
    /// Whether someone would get a wrong grade, or none, that the teacher has not chosen.
    pub fn needs_decision(self) -> bool {
        matches!(
            self,
            Self::Unscaled
                | Self::OverMaximum
                | Self::NotAssigned
                | Self::Locked
                | Self::KeepsGradeOfLostWork
        )
    }
}

impl Upload {
    pub fn needs_decision(&self) -> bool {
        self.remarks.iter().any(|it| it.caveat.needs_decision())
    }
}
