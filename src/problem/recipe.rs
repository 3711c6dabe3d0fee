//! How a solution to one problem is built.

use super::code_rules::CodeRules;
use crate::harness::Harness;
use crate::language::{Language, Languages, Source, Staged};
use crate::model::Unclear;
use crate::stored::digest;
use serde::Serialize;
use std::path::PathBuf;
use std::sync::Arc;

/// It is hashed whole into the key of every stored result.
#[derive(Debug, Clone, Serialize)]
pub struct Recipe {
    /// The workspace's, as problem.toml has changed them. The one in use is in each build's key.
    #[serde(skip)]
    pub languages: Languages,
    /// The ids of the languages that a solution may be in. Empty for all.
    pub accept: Vec<String>,
    #[serde(skip_serializing_if = "CodeRules::is_empty")]
    pub rules: CodeRules,
    pub harness: Arc<Harness>,
    pub memory_check: bool,
    /// If it builds, the harness is not to blame for a solution that does not.
    #[serde(skip)]
    pub reference: Option<PathBuf>,
}

impl Recipe {
    /// For a whole program, about which the problem has nothing to say.
    pub fn plain(languages: &Languages) -> Self {
        Self {
            languages: languages.clone(),
            accept: Vec::new(),
            rules: CodeRules::default(),
            harness: Arc::default(),
            memory_check: false,
            reference: None,
        }
    }

    pub fn is_plain(&self) -> bool {
        digest(self) == digest(&Self::plain(&self.languages))
    }

    /// A solution's own files, as its compiler gets them.
    pub fn stage(&self, source: &Source) -> Result<Staged, Unclear> {
        self.harness.stage(source, &self.languages)
    }

    pub fn accepts(&self, language: &Language) -> bool {
        self.accept.is_empty() || self.accept.contains(&language.id)
    }

    pub fn accepted_languages(&self) -> impl Iterator<Item = &Language> {
        let all = self.languages.iter().map(AsRef::as_ref);
        all.filter(|language| self.accepts(language))
    }
}
