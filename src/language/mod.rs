//! Languages as data, and how a submission's files become something to compile.

mod java;
mod outline;
mod source;
mod staging;
mod syntax;
mod toolchain;

pub use outline::is_auxiliary;
pub use source::{Source, SourceFile, without_txt};
pub use staging::{Staged, StagedFile};
pub use syntax::{Syntax, tokens};
pub use toolchain::Toolchain;

use crate::error::{Result, bail, error};
use crate::text;
use crate::units::Amount;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc};

/// How the files of a program are handed to its compiler.
#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// One file is the entry, and brings in the others.
    #[default]
    Entry,
    /// Every file is compiled, and they are linked together.
    All,
    /// Files are named for their public class, and the class with `main` is run.
    Java,
}

/// Declares a language, and beside it the form in which every key is optional.
macro_rules! language_keys {
    ($($key:ident: $kind:ty,)*) => {
        #[derive(Debug, Clone, Default, Serialize)]
        pub struct Language {
            pub id: String,
            $(pub $key: $kind,)*
        }

        #[derive(Debug, Clone, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct LanguageKeys {
            $($key: Option<$kind>,)*
        }

        impl Language {
            fn apply(&mut self, keys: LanguageKeys) {
                $(if let Some(value) = keys.$key {
                    self.$key = value;
                })*
            }
        }
    };
}

language_keys! {
    name: String,
    extensions: Vec<String>,
    companions: Vec<String>,
    layout: Layout,
    syntax: Syntax,
    compile: Vec<String>,
    retry_flags: Vec<String>,
    fast_flags: Vec<String>,
    precompiled_header: String,
    run: Vec<String>,
    locate: Vec<String>,
    version: Vec<String>,
    needs: Vec<String>,
    readable: Vec<String>,
    env: BTreeMap<String, String>,
    install: String,
    out_of_memory: Vec<String>,
    self_test: String,
    time_factor: Option<Amount>,
    allow_processes: bool,
}

const COMPILE_PLACEHOLDERS: &[&str] = &["{sources}", "{entry}", "{class}"];
const RUN_PLACEHOLDERS: &[&str] = &[
    "{dir}",
    "{entry}",
    "{class}",
    "{memory_mib}",
    "{heap_mib}",
    "{nursery_mib}",
    "{stack_kib}",
];

impl Language {
    pub fn time_factor(&self) -> f64 {
        self.time_factor.map_or(1.0, |factor| factor.0)
    }

    fn check(&self) -> Result<()> {
        if self.extensions.is_empty() || self.run.is_empty() {
            bail!(
                "a language needs `extensions` and `run`, such as extensions = [\"rb\"] and run = [\"ruby\", \"{{dir}}/{{entry}}\"]"
            );
        }
        if !(0.1..=100.0).contains(&self.time_factor()) {
            bail!("`time_factor` must be from 0.1 to 100");
        }
        for (key, words, known) in [
            ("compile", &self.compile, COMPILE_PLACEHOLDERS),
            ("run", &self.run, RUN_PLACEHOLDERS),
        ] {
            if words.len() == 1 && words[0].contains(' ') && !words[0].starts_with('/') {
                bail!(
                    "`{key}` is not run by a shell; give each word its own quotes, like [\"gcc\", \"-O2\"]"
                );
            }
            let braced = words.iter().flat_map(|word| {
                word.match_indices('{')
                    .filter_map(|(at, _)| word[at..].split_inclusive('}').next())
            });
            let mut named = braced.filter(|text| {
                text.len() > 2
                    && text
                        .chars()
                        .all(|c| c.is_ascii_lowercase() || "{_}".contains(c))
            });
            if let Some(unknown) = named.find(|name| !known.contains(name)) {
                bail!(
                    "`{key}` has no placeholder {unknown}; {}",
                    text::suggest(unknown, known)
                );
            }
        }
        Ok(())
    }
}

#[derive(Debug, Clone)]
pub struct Languages(Vec<Arc<Language>>);

impl Languages {
    pub fn builtin() -> Result<Self> {
        let tables: BTreeMap<String, LanguageKeys> =
            toml::from_str(include_str!("builtin.toml"))
                .map_err(|cause| error!("built-in languages: {cause}"))?;
        let mut languages = Self(Vec::new());
        tables
            .into_iter()
            .try_for_each(|(id, keys)| languages.configure(&id, keys))?;
        Ok(languages)
    }

    /// Changes the given keys of a language, or adds it. Its extensions then are its alone.
    pub fn configure(&mut self, id: &str, keys: LanguageKeys) -> Result<()> {
        let existing = self.0.iter().position(|language| language.id == id);
        let mut language = match existing {
            Some(index) => Arc::unwrap_or_clone(self.0.remove(index)),
            None => Language {
                id: id.into(),
                name: id.into(),
                ..Language::default()
            },
        };
        // Flags that go with the built-in command must not undo the teacher's own.
        if keys.compile.is_some() {
            (
                language.retry_flags,
                language.fast_flags,
                language.precompiled_header,
            ) = Default::default();
        }
        language.apply(keys);
        for extension in language
            .extensions
            .iter_mut()
            .chain(&mut language.companions)
        {
            *extension = extension.trim_start_matches('.').to_lowercase();
        }
        language.check().map_err(|cause| match existing {
            Some(_) => cause,
            None => {
                error!(
                    "{cause}; to change a built-in one, {}",
                    text::suggest(id, self.iter().map(|known| &known.id))
                )
            }
        })?;
        for other in &mut self.0 {
            Arc::make_mut(other)
                .extensions
                .retain(|extension| !language.extensions.contains(extension));
        }
        self.0.push(Arc::new(language));
        Ok(())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Language>> {
        self.0.iter()
    }

    /// The language of a file, by its extension in any letter case.
    pub fn of(&self, name: &str) -> Option<&Arc<Language>> {
        let (_, extension) = text::split_extension(source::without_txt(name));
        self.iter()
            .find(|language| language.extensions.contains(&extension))
    }

    /// Whether a file is source code, or something such as a header that source code brings in.
    pub fn is_code(&self, name: &str) -> bool {
        let (_, extension) = text::split_extension(source::without_txt(name));
        self.of(name).is_some()
            || self
                .iter()
                .any(|language| language.companions.contains(&extension))
    }

    pub fn extensions(&self) -> Vec<String> {
        self.iter()
            .filter_map(|language| Some(format!(".{}", language.extensions.first()?)))
            .collect()
    }
}

/// Fills the placeholders of one word in a single pass, so that a value is never read as one.
pub fn fill(word: &str, values: &[(&str, &str)]) -> String {
    let (mut filled, mut rest) = (String::new(), word);
    while let Some(c) = rest.chars().next() {
        match values.iter().find(|(name, _)| rest.starts_with(name)) {
            Some((name, value)) => (filled, rest) = (filled + value, &rest[name.len()..]),
            None => {
                filled.push(c);
                rest = &rest[c.len_utf8()..];
            }
        }
    }
    filled
}
