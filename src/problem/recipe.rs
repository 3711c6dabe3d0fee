//! How a solution to one problem is built.

use crate::language::{Language, Languages};
use serde::Serialize;

/// It is hashed whole into the key of every stored result.
#[derive(Debug, Clone, Serialize)]
pub struct Recipe {
    /// The workspace's, as problem.toml has changed them. The one in use is in each build's key.
    #[serde(skip)]
    pub languages: Languages,
    /// The ids of the languages that a solution may be in. Empty for all.
    pub accept: Vec<String>,
}

impl Recipe {
    /// For a whole program, about which the problem has nothing to say.
    pub fn plain(languages: &Languages) -> Self {
        Self {
            languages: languages.clone(),
            accept: Vec::new(),
        }
    }

    pub fn is_plain(&self) -> bool {
        crate::stored::digest(self) == crate::stored::digest(&Self::plain(&self.languages))
    }

    pub fn accepts(&self, language: &Language) -> bool {
        self.accept.is_empty() || self.accept.contains(&language.id)
    }

    pub fn accepted_languages(&self) -> impl Iterator<Item = &Language> {
        let all = self.languages.iter().map(AsRef::as_ref);
        all.filter(|language| self.accepts(language))
    }
}
