//! Why the judged program may not be the student's real work.

use super::catalog::{Catalog, say};
use super::in_words::{Translated, each_said_in};
use crate::model::WorkDoubt;

const MAX_LISTED_FILES: usize = 3;

impl Translated for WorkDoubt {
    fn said_in(&self, catalog: &Catalog) -> String {
        match self {
            Self::Unread(files) => {
                let files = catalog.list(each_said_in(files, catalog), MAX_LISTED_FILES);
                say!(catalog, "question-unread", files = files)
            }
            Self::LeftOut { files } => {
                let files = catalog.list(files, MAX_LISTED_FILES);
                say!(catalog, "question-left-out", files = files)
            }
            Self::StraySources { files } => {
                let files = catalog.list(files, MAX_LISTED_FILES);
                say!(catalog, "question-stray-sources", files = files)
            }
            Self::OnlyATemplate { program } => {
                say!(catalog, "question-template", program = program)
            }
            Self::Unwrapped { file } => say!(catalog, "question-unwrapped", file = file),
            Self::NamedForAnother { program, problem } => say!(
                catalog,
                "question-named-for-another",
                program = program,
                problem = problem
            ),
            Self::MayBeForAnother { program, problem } => say!(
                catalog,
                "question-may-be-for-another",
                program = program,
                problem = problem
            ),
            Self::OrderGuessed { passed_over } => {
                let files = catalog.list(passed_over, MAX_LISTED_FILES);
                say!(catalog, "question-order-guessed", files = files)
            }
            Self::NeedsEarlierFiles { paths } => {
                let files = catalog.list(paths, MAX_LISTED_FILES);
                say!(catalog, "question-needs-earlier-files", files = files)
            }
            Self::PartOfAnother { beside } => {
                say!(catalog, "question-part-of-another", beside = beside)
            }
            Self::Encoding {
                file,
                read_as,
                likelier: Some(likelier),
            } => say!(
                catalog,
                "question-other-encoding",
                file = file,
                encoding = read_as,
                likelier = likelier
            ),
            Self::Encoding {
                file,
                read_as,
                likelier: None,
            } => say!(
                catalog,
                "question-converted",
                file = file,
                encoding = read_as
            ),
        }
    }
}
