//! Why no case ran, or work has no owner, each with its remedy.

use super::in_words::{InWords, each_in_words};
use crate::model::{BuildFault, CompileError, IntakeLimit, State, Unclear, Unplaced, UnreadFile};
use crate::text::{list, size, suggest};
use crate::units::Time;

const NAME_THE_FILE: &str = "name the one that counts with `file` in overrides.toml";
const SET_A_SCORE: &str = "put the source file in the download, or set a `score` in overrides.toml";
const SAY_WHO: &str = "say who it is with `roster` in overrides.toml";

/// None for a program that was built, and where nothing was handed in.
pub fn why_no_case_ran(state: &State) -> Option<String> {
    match state {
        State::Missing | State::Built { .. } => None,
        State::Unclear(cause) => Some(cause.in_words()),
        State::JudgeError(error) => Some(error.to_string()),
        State::CompileError(error) => Some(error.fault.in_words()),
    }
}

impl InWords for CompileError {
    fn in_words(&self) -> String {
        format!("{}\n{}", self.fault.in_words(), self.output.in_words())
    }
}

impl InWords for BuildFault {
    fn in_words(&self) -> String {
        match self {
            Self::Rejected => "it does not compile".into(),
            Self::CpuTime { limit } => {
                format!("compiling took more than {} of CPU time", Time(*limit))
            }
            Self::WallTime { limit } => {
                format!("compiling took more than {} of wall time", Time(*limit))
            }
            Self::Memory { limit } => {
                format!("compiling took more than {} of memory", size(*limit))
            }
            Self::Output { limit } => format!("the compiler printed more than {}", size(*limit)),
            Self::TooManyFilesOrProcesses => "the compiler made too many files or processes".into(),
            Self::NoMainMethod => {
                "no class has a main method; add `public static void main(String[] args)`".into()
            }
            Self::Misfits(misfits) => each_in_words(misfits).join(". Also, "),
            Self::FitsNoTests => "it does not compile with the tests".into(),
            Self::BrokenRules(rules) => each_in_words(rules).join("; "),
            Self::NotAccepted { language, accepted } => format!(
                "it is {language}, and this problem takes only {}",
                accepted.join(" or ")
            ),
            Self::Format1(sentence) => sentence.clone(),
        }
    }
}

impl InWords for Unclear {
    fn in_words(&self) -> String {
        match self {
            Self::NoSourceFile { known_extensions } => format!(
                "no source file in a known language ({}); \
                 name the source file, or add its language to runner.toml",
                list(known_extensions, 20)
            ),
            Self::RivalFiles { files } => format!(
                "there is more than one program ({}); name the file that counts",
                list(files, 5)
            ),
            Self::RivalClasses { classes } => format!(
                "several classes have a main method ({}); keep the one that counts",
                list(classes, 5)
            ),
            Self::RivalPrograms { programs } => format!(
                "there is more than one program ({}); {NAME_THE_FILE}",
                list(programs, 5)
            ),
            Self::TooManyPrograms { limit } => {
                format!("there are more than {limit} programs; {NAME_THE_FILE}")
            }
            Self::OverLimit(limit) => format!(
                "it holds more than the limit of {}; {SET_A_SCORE}",
                limit.in_words()
            ),
            Self::UnplacedPrograms { programs } => format!(
                "neither the name nor the samples tell whether {} is for this problem; \
                 {NAME_THE_FILE}, or set a `score`",
                list(programs, 5)
            ),
            Self::NoProgram { files } => format!(
                "no program was found: {}; {SET_A_SCORE}",
                list(files.iter().map(UnreadFile::in_words), 3)
            ),
            Self::OnlyInEarlierAttempt { path } => format!(
                "the latest attempt has no program for it, but an earlier one has {path}; \
                 {NAME_THE_FILE}, or set a `score`"
            ),
            Self::NoFileFits => format!(
                "no file is named for this problem or holds a program; \
                 {NAME_THE_FILE}, or set a `score`"
            ),
            Self::ChosenFileIsAmbiguous { chosen, programs } => format!(
                "`{chosen}` in overrides.toml fits several programs ({}); give the whole path",
                list(programs, 5)
            ),
            Self::ChosenFileIsMissing { chosen, files } => format!(
                "`{chosen}` in overrides.toml is not among this student's source files; {}",
                suggest(chosen, files)
            ),
            Self::MayOwnOtherWork { handed_in_as } => {
                format!("the work of {handed_in_as} may be this student's; {SAY_WHO}")
            }
            Self::MayBeInTeam { team } => format!(
                "the roster's cell for the team is empty, below {team}, as when cells were merged; \
                 write the team in each member's row, or set a `score` in overrides.toml"
            ),
            Self::NotInDownload => "the roster says that work was handed in, and the download has \
                                    none; download it again, or set a `score` in overrides.toml"
                .into(),
            Self::TeammateHasWork { teammate } => format!(
                "the work of {teammate} may be the whole team's; \
                 list all whose work it is with `roster = [...]` in overrides.toml"
            ),
            Self::Format1(sentence) => sentence.clone(),
        }
    }
}

impl InWords for IntakeLimit {
    fn in_words(&self) -> String {
        match *self {
            Self::Files(most) => format!("{most} files"),
            Self::SourceFiles(most) => format!("{most} source files"),
            Self::SourceBytes(most) => format!("{} of source code", size(most)),
            Self::ArchiveBytes(most) => format!("{} of archives", size(most)),
        }
    }
}

impl InWords for Unplaced {
    fn in_words(&self) -> String {
        match self {
            Self::NotOnRoster => {
                format!("not on the roster; {SAY_WHO}, or add the student to the roster")
            }
            Self::Resembles(people) => format!(
                "not on the roster, but is like {}, with no work; {SAY_WHO}, \
                 or add the student to the roster",
                one_of(people)
            ),
            Self::CouldBe(people) => format!("could be {}; {SAY_WHO}", one_of(people)),
            Self::Format1(sentence) => sentence.clone(),
        }
    }
}

fn one_of(people: &[String]) -> String {
    list(people, 5).replace("), ", ") or ")
}
