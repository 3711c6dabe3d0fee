//! The keys of problem.toml that make up its recipe.

use super::manifest::ProblemFolder;
use super::recipe::Recipe;
use crate::error::Result;
use crate::language::Languages;
use crate::text;

impl ProblemFolder<'_> {
    pub(super) fn recipe(&self) -> Result<Recipe> {
        let mut recipe = Recipe::plain(&self.own_languages()?);
        recipe.accept = self.accepted_ids()?;
        Ok(recipe)
    }

    fn own_languages(&self) -> Result<Languages> {
        let mut languages = self.languages.clone();
        for (id, keys) in &self.keys.languages {
            languages
                .adjust(id.get_ref(), keys.clone())
                .map_err(|cause| self.file.error_at(id.span(), cause))?;
        }
        Ok(languages)
    }

    fn accepted_ids(&self) -> Result<Vec<String>> {
        let Some(accept) = &self.keys.accept else {
            return Ok(Vec::new());
        };
        if accept.get_ref().is_empty() {
            let cause = "no language would be accepted; name one, or remove `accept`";
            return Err(self.file.error_at(accept.span(), cause));
        }
        let mut ids = Vec::new();
        for name in accept.get_ref() {
            let Some(language) = self.languages.called(name.get_ref()) else {
                let advice = text::suggest(name.get_ref(), self.languages.iter().map(|it| &it.id));
                let cause = format!("there is no language `{name}`; {advice}");
                return Err(self.file.error_at(name.span(), cause));
            };
            ids.push(language.id.clone());
        }
        Ok(ids)
    }
}
