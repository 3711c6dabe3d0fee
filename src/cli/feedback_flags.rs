//! How students are told their results: by a flag, or else by runner.toml.

use super::console::Console;
use crate::error::Result;
use crate::model::Reveal;
use crate::problem::{Assignment, Workspace};
use crate::report::feedback::FeedbackOptions;
use crate::report::words::FeedbackLanguage;
use std::env;
use std::path::PathBuf;

/// The first that is set decides, as for any program.
const LOCALE_VARIABLES: [&str; 3] = ["LC_ALL", "LC_MESSAGES", "LANG"];

#[derive(Clone, clap::Args)]
#[group(skip)]
pub struct FeedbackFlags {
    /// What students read: en, zh-TW, zh-CN, or your own FILE.ftl [default: en; for test, the
    /// locale's]
    #[arg(long, value_name = "LANGUAGE")]
    feedback_language: Option<FeedbackLanguage>,
    /// Put the repairs that --explain finds into the students' feedback too
    #[arg(long)]
    feedback_patches: bool,
}

impl FeedbackFlags {
    /// With the assignment's language, unless the flag names one.
    pub fn within(&self, assignment: &Assignment) -> Self {
        let mut flags = self.clone();
        flags.feedback_language = flags
            .feedback_language
            .or(assignment.feedback_language.clone());
        flags
    }

    /// `otherwise` is the language where the teacher has chosen none.
    pub fn options(
        &self,
        workspace: &Workspace,
        console: &Console,
        otherwise: FeedbackLanguage,
    ) -> Result<FeedbackOptions> {
        let (catalog, warning) = self.language(workspace).unwrap_or(&otherwise).load()?;
        console.warn_of_each(warning);
        Ok(FeedbackOptions {
            catalog,
            shows_patches: self.feedback_patches || workspace.feedback_patches,
            reveal: Reveal::Samples,
        })
    }

    /// The teacher's own messages, if they are what is read.
    pub fn file(&self, workspace: &Workspace) -> Option<PathBuf> {
        self.language(workspace)?.file().map(PathBuf::from)
    }

    fn language<'a>(&'a self, workspace: &'a Workspace) -> Option<&'a FeedbackLanguage> {
        let flag = self.feedback_language.as_ref();
        flag.or(workspace.feedback_language.as_ref())
    }
}

pub fn language_of_locale() -> FeedbackLanguage {
    let mut locales = LOCALE_VARIABLES.into_iter().flat_map(env::var);
    let locale = locales.find(|locale| !locale.is_empty());
    FeedbackLanguage::of_locale(&locale.unwrap_or_default())
}
