//! Why the judged program may not be the student's real work.

use super::in_words::InWords;
use crate::model::{UnreadFile, WorkDoubt};
use crate::text::list;

const MAX_LISTED_FILES: usize = 3;

impl InWords for WorkDoubt {
    fn in_words(&self) -> String {
        match self {
            Self::Unread(files) => format!(
                "the real work may be in a file that was not read: {}",
                list(files.iter().map(UnreadFile::in_words), MAX_LISTED_FILES)
            ),
            Self::LeftOut { files } => format!(
                "the real work may be in {}, which was not graded; `file` chooses another program",
                list(files, MAX_LISTED_FILES)
            ),
            Self::StraySources { files } => format!(
                "the compiler refused {}, which may be no part of the program; \
                 if so, take it out of the download",
                list(files, MAX_LISTED_FILES)
            ),
            Self::OnlyATemplate { program } => format!(
                "{program} is empty, or an untouched template; \
                 look for the real work in the download"
            ),
            Self::Unwrapped { file } => format!(
                "the program was taken out of {file}, and may fail for that alone; check its text"
            ),
            Self::NamedForAnother { program, problem } => {
                format!("the only program, {program}, is named for the problem {problem}")
            }
            Self::MayBeForAnother { program, problem } => format!(
                "{program} passes this problem's samples, but may be for {problem}, which has none"
            ),
            Self::OrderGuessed { passed_over } => format!(
                "it is a guess that {} is an earlier version; `file` chooses another program",
                list(passed_over, MAX_LISTED_FILES)
            ),
            Self::NeedsEarlierFiles { paths } => format!(
                "it may need {}, which only an earlier attempt has",
                list(paths, MAX_LISTED_FILES)
            ),
            Self::PartOfAnother { beside } => format!(
                "its file and {beside} were taken for two students' work, and may be one's; \
                 if so, put them in a folder of their own within the download"
            ),
            Self::Encoding {
                file,
                read_as,
                likelier: Some(likelier),
            } => format!(
                "{file} was read as {read_as}, but its text is that of the cases in {likelier}; \
                 save it as UTF-8 in the download"
            ),
            Self::Encoding {
                file,
                read_as,
                likelier: None,
            } => format!(
                "{file} was read as {read_as} and converted to UTF-8, which may have changed \
                 what it does; check its text"
            ),
        }
    }
}
