//! Who may see a fault, a hint or a note.

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Audience {
    /// It holds nothing of a case, of a run or of another student.
    Everyone,
    /// It quotes the case, or has a figure that the program chose and could have filled with the
    /// case's data. A student sees it for a sample, and not for a hidden case.
    WhoeverSeesTheCase,
    /// It may name hidden files or other students, or a remedy that is the teacher's.
    Teacher,
}
