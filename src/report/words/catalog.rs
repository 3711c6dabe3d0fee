//! Messages in one language, from the Fluent files in messages/ and perhaps a teacher's own.

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, LazyLock};

pub const ENGLISH: &str = "en";
/// Each is a folder of messages/.
pub const BUILT_IN: [&str; 3] = [ENGLISH, "zh-TW", "zh-CN"];

static MESSAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/report/words/messages");

/// `say!(catalog, "some-id", variable = value)`. A value is a text, or a count that can choose a
/// plural.
macro_rules! say {
    ($catalog:expr, $id:expr $(, $variable:ident = $value:expr)* $(,)?) => {
        $catalog.message(
            $id,
            &fluent_bundle::FluentArgs::from_iter::<[(&str, fluent_bundle::FluentValue); _]>([
                $((stringify!($variable), $value.into())),*
            ]),
        )
    };
}
pub(crate) use say;

/// It is stored as its origin, so that a merge words a shard's feedback as the shard did.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Origin", into = "Origin")]
pub struct Catalog {
    origin: Origin,
    bundle: Arc<FluentBundle<FluentResource>>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Origin {
    /// It chooses the built-in messages and the rules for plurals.
    language: String,
    /// The text of a teacher's file, whose messages replace those.
    translation: String,
}

impl Catalog {
    pub fn english() -> &'static Self {
        static CATALOG: LazyLock<Catalog> = LazyLock::new(|| Catalog::built_in(ENGLISH));
        &CATALOG
    }

    pub fn built_in(language: &str) -> Self {
        Self::translated(language, "")
    }

    pub(super) fn translated(language: &str, translation: &str) -> Self {
        Self::from(Origin {
            language: language.into(),
            translation: translation.into(),
        })
    }

    pub fn each_built_in() -> impl Iterator<Item = Self> {
        BUILT_IN.into_iter().map(Self::built_in)
    }

    /// A tag such as `zh-TW`, or the name of a teacher's file.
    pub fn language(&self) -> &str {
        &self.origin.language
    }

    /// `ID.NAME` is an attribute. The id itself, where there is no such message.
    pub fn message(&self, id: &str, arguments: &FluentArgs) -> String {
        self.find(id, arguments).unwrap_or_else(|| id.into())
    }

    pub(super) fn find(&self, id: &str, arguments: &FluentArgs) -> Option<String> {
        let pattern = match id.split_once('.') {
            Some((id, name)) => self.bundle.get_message(id)?.get_attribute(name)?.value(),
            None => self.bundle.get_message(id)?.value()?,
        };
        let mut errors = Vec::new();
        let text = self
            .bundle
            .format_pattern(pattern, Some(arguments), &mut errors);
        debug_assert!(errors.is_empty(), "{id}: {errors:?}");
        Some(text.into_owned())
    }

    /// `separator` is the id of what stands between the parts.
    pub fn join(&self, parts: &[String], separator: &str) -> String {
        parts.join(&say!(self, separator))
    }

    /// The first `most` items, and how many more there are.
    pub fn list<S: AsRef<str>>(&self, items: impl IntoIterator<Item = S>, most: usize) -> String {
        let mut items = items.into_iter();
        let shown = Vec::from_iter(items.by_ref().take(most).map(|it| it.as_ref().to_owned()));
        let shown = self.join(&shown, "separator-items");
        match items.count() {
            0 => shown,
            more => say!(self, "list-with-more", items = shown, more = more),
        }
    }
}

impl Default for Catalog {
    fn default() -> Self {
        Self::english().clone()
    }
}

impl PartialEq for Catalog {
    fn eq(&self, other: &Self) -> bool {
        self.origin == other.origin
    }
}

impl From<Catalog> for Origin {
    fn from(catalog: Catalog) -> Self {
        catalog.origin
    }
}

impl From<Origin> for Catalog {
    fn from(origin: Origin) -> Self {
        let locale = origin.language.parse().unwrap_or_default();
        let mut bundle = FluentBundle::new_concurrent(vec![locale]);
        // The marks for right-to-left text would show in a terminal.
        bundle.set_use_isolating(false);
        let mut texts = vec![built_in_text(ENGLISH)];
        if origin.language != ENGLISH {
            texts.push(built_in_text(&origin.language));
        }
        texts.push(origin.translation.clone());
        for text in texts {
            let resource = FluentResource::try_new(text);
            bundle.add_resource_overriding(resource.unwrap_or_else(|(readable, _)| readable));
        }
        Self {
            origin,
            bundle: Arc::new(bundle),
        }
    }
}

/// All the files of a language, as one. Empty for a language that is not built in.
pub(super) fn built_in_text(language: &str) -> String {
    let files = MESSAGES.get_dir(language).into_iter().flat_map(Dir::files);
    Vec::from_iter(files.filter_map(|file| file.contents_utf8())).join("\n")
}
