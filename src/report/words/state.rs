//! Why no case ran, or work has no owner, each with its remedy.

use super::catalog::{Catalog, say};
use super::fault::time;
use super::in_words::{InWords, Translated, each_said_in};
use crate::model::{BuildFault, CompileError, IntakeLimit, State, Unclear, Unplaced, UnreadFile};
use crate::text::{list, size, suggest};

const NAME_THE_FILE: &str = "name the one that counts with `file` in overrides.toml";
const SET_A_SCORE: &str = "put the source file in the download, or set a `score` in overrides.toml";
const SAY_WHO: &str = "say who it is with `roster` in overrides.toml";

/// None for a program that was built, and where nothing was handed in.
pub fn why_no_case_ran(state: &State) -> Option<String> {
    let has_cause = !matches!(state, State::Missing | State::Built { .. });
    has_cause.then(|| state.in_words())
}

/// Why no case ran. Empty where there is nothing to add to the verdict.
impl Translated for State {
    fn said_in(&self, catalog: &Catalog) -> String {
        match self {
            Self::Missing | Self::Built { .. } => String::new(),
            Self::Unclear(cause) => cause.said_in(catalog),
            Self::JudgeError(error) => error.to_string(),
            Self::CompileError(error) => error.fault.said_in(catalog),
        }
    }
}

impl InWords for CompileError {
    fn in_words(&self) -> String {
        format!("{}\n{}", self.fault.in_words(), self.output.in_words())
    }
}

impl Translated for BuildFault {
    fn said_in(&self, catalog: &Catalog) -> String {
        match self {
            Self::Rejected => say!(catalog, "build-rejected"),
            Self::CpuTime { limit } => say!(catalog, "build-cpu-time", limit = time(*limit)),
            Self::WallTime { limit } => say!(catalog, "build-wall-time", limit = time(*limit)),
            Self::Memory { limit } => say!(catalog, "build-memory", limit = size(*limit)),
            Self::Output { limit } => say!(catalog, "build-output", limit = size(*limit)),
            Self::TooManyFilesOrProcesses => say!(catalog, "build-too-many-files"),
            Self::NoMainMethod => say!(catalog, "build-no-main-method"),
            Self::Misfits(misfits) => {
                catalog.join(&each_said_in(misfits, catalog), "separator-sentences")
            }
            Self::FitsNoTests => say!(catalog, "build-fits-no-tests"),
            Self::BrokenRules(rules) => {
                catalog.join(&each_said_in(rules, catalog), "separator-clauses")
            }
            Self::NotAccepted { language, accepted } => say!(
                catalog,
                "build-not-accepted",
                language = language,
                accepted = catalog.join(accepted, "separator-choices"),
            ),
            Self::Format1(sentence) => sentence.clone(),
        }
    }
}

/// Those that only a teacher reads are in English.
impl Translated for Unclear {
    fn said_in(&self, catalog: &Catalog) -> String {
        match self {
            Self::NoSourceFile { known_extensions } => {
                let extensions = catalog.list(known_extensions, 20);
                say!(catalog, "unclear-no-source-file", extensions = extensions)
            }
            Self::RivalFiles { files } => {
                let files = catalog.list(files, 5);
                say!(catalog, "unclear-rival-files", files = files)
            }
            Self::RivalClasses { classes } => {
                let classes = catalog.list(classes, 5);
                say!(catalog, "unclear-rival-classes", classes = classes)
            }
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
