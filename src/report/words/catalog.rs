//! Messages in one language, from the Fluent files in messages/.

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use include_dir::{Dir, include_dir};
use std::sync::LazyLock;

static MESSAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/report/words/messages");
static ENGLISH: LazyLock<Catalog> = LazyLock::new(|| Catalog::built_in("en"));

pub struct Catalog {
    bundle: FluentBundle<FluentResource>,
}

impl Catalog {
    pub fn english() -> &'static Self {
        &ENGLISH
    }

    fn built_in(language: &str) -> Self {
        let mut bundle = FluentBundle::new_concurrent(Vec::from_iter(language.parse()));
        // The marks for right-to-left text would show in a terminal.
        bundle.set_use_isolating(false);
        let files = MESSAGES.get_dir(language).into_iter().flat_map(Dir::files);
        for text in files.filter_map(|file| file.contents_utf8()) {
            let resource = FluentResource::try_new(text.into());
            bundle.add_resource_overriding(resource.unwrap_or_else(|(readable, _)| readable));
        }
        Self { bundle }
    }

    /// The id itself, where there is no such message.
    pub fn message(&self, id: &str, arguments: &FluentArgs) -> String {
        let Some(pattern) = self.bundle.get_message(id).and_then(|it| it.value()) else {
            return id.into();
        };
        let text = self
            .bundle
            .format_pattern(pattern, Some(arguments), &mut Vec::new());
        text.into_owned()
    }
}
