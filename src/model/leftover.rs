//! What editors, IDEs and their users leave beside a program.

use serde::{Deserialize, Serialize};

/// Why a source file is not taken for the work, where there is anything likelier. The later a
/// cause comes here, the less likely the file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Leftover {
    /// The project file beside it lists other files.
    NotInProject,
    /// It has the name that an editor gives to a new file.
    Untitled,
    Backup,
    /// It lies among the output of a build, or in a virtual environment.
    InToolFolder,
    /// Only its name says that it is a test.
    NamedAsTest,
    /// It only defines things, which no program uses.
    NoStart,
    /// It can be run, but another program imports it.
    Imported,
    /// The selection that VS Code's Code Runner last ran.
    RunnerFile,
    /// Another file has the same text.
    Copy,
    Test,
    /// It is as the IDE made it, or empty.
    Template,
    /// A tool wrote it, or it describes the project to one.
    Tool,
}

impl Leftover {
    /// Whether the guess may be wrong, and the student's real work lie in such a file.
    pub fn may_be_the_work(self) -> bool {
        self <= Self::NoStart
    }
}
