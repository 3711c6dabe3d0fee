//! Everything that decides what a build gives.

use super::{fingerprint, make};
use crate::engine::machine::Machine;
use crate::error::Result;
use crate::language::{self, Language, Staged, Toolchain};
use crate::model::Limits;
use crate::stored::digest;
use serde::Serialize;
use std::sync::Arc;

/// The compiler is given this and nothing else, and it is hashed whole. So a new field, here or
/// in any part, cannot be left out of the key.
#[derive(Serialize)]
pub struct BuildPlan {
    /// The program's files, and the whole definition of their language.
    pub staged: Staged,
    pub profile: Arc<Profile>,
}

/// How one language is built on this machine.
#[derive(Serialize)]
pub struct Profile {
    pub toolchain: Toolchain,
    /// A digest of the course's own headers and libraries, and of what else is installed.
    libraries: String,
    /// For the compiler.
    pub limits: Limits,
    /// An unconfined compiler could have read anything, so its work is kept apart.
    is_confined: bool,
    judge_version: &'static str,
}

impl Profile {
    pub(super) fn find(language: &Language, limits: Limits, machine: &Machine) -> Result<Self> {
        let privacy = &machine.privacy;
        let mut toolchain = Toolchain::find(language)?;
        let grants = toolchain.readable.iter();
        toolchain.readable = grants.flat_map(|it| privacy.public_parts_of(it)).collect();
        let trees = toolchain.named_paths.iter();
        let listings = toolchain.library_folders.iter();
        let libraries = digest(&(
            Vec::from_iter(trees.map(|path| fingerprint::of_tree(path, privacy))),
            Vec::from_iter(listings.map(|path| fingerprint::of_listing(path))),
        ));
        Ok(Self {
            toolchain,
            libraries,
            limits,
            is_confined: machine.protection.confined,
            judge_version: env!("CARGO_PKG_VERSION"),
        })
    }
}

impl BuildPlan {
    pub fn key(&self) -> String {
        digest(self)
    }

    /// The same for all programs in one language, for as long as it is built and run the same way.
    pub fn language_key(&self) -> String {
        digest(&(&self.staged.language, &self.profile))
    }

    /// The language's `compile`, with its placeholders filled. Empty if there is nothing to do.
    pub(super) fn command(&self) -> Vec<String> {
        let staged = &self.staged;
        if let Some(words) = make::command(staged) {
            return self.profile.toolchain.command(words);
        }
        let entry = local(&staged.entry);
        let values = [("{entry}", entry.as_str()), ("{class}", &staged.class)];
        let mut words = Vec::new();
        for word in &staged.language.compile {
            if word == "{sources}" {
                words.extend(staged.units().map(|file| local(&file.name)));
            } else {
                words.push(language::fill(word, &values));
            }
        }
        words.extend(staged.flags.clone());
        self.profile.toolchain.command(words)
    }
}

/// With `./`, no name can be taken for a flag.
fn local(name: &str) -> String {
    format!("./{name}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::{Languages, Source};

    /// The plan for a C file, with `keys` as the table of C in runner.toml.
    fn plan(name: &str, text: &str, keys: &str) -> BuildPlan {
        let mut languages = Languages::builtin().unwrap();
        languages
            .configure("c", toml::from_str(keys).unwrap())
            .unwrap();
        let profile = Profile {
            toolchain: Toolchain::default(),
            libraries: String::new(),
            limits: Limits::default(),
            is_confined: true,
            judge_version: "1",
        };
        BuildPlan {
            staged: Staged::new(&Source::single(name, text), &languages).unwrap(),
            profile: Arc::new(profile),
        }
    }

    #[test]
    fn the_key_follows_the_code_and_not_the_name_of_its_file() {
        let key = plan("a.c", "int x;", "").key();
        assert_eq!(plan("作業.C", "int x;\r\n", "").key(), key);
        assert_ne!(plan("a.c", "int y;", "").key(), key);
    }

    #[test]
    fn any_key_of_the_language_changes_it() {
        let plain = plan("a.c", "", "");
        let tables = [
            "readable = ['/x']",
            "out_of_memory = ['x']",
            "env = { X = '1' }",
            "needs = ['x']",
        ];
        for keys in tables {
            let changed = plan("a.c", "", keys);
            assert_ne!(changed.key(), plain.key(), "{keys}");
            assert_ne!(changed.language_key(), plain.language_key(), "{keys}");
        }
    }

    #[test]
    fn no_file_name_can_be_taken_for_a_flag() {
        let command = plan("-o.c", "", "compile = ['cc', '{sources}', '-x{entry}']").command();
        assert_eq!(command, ["cc", "./main.c", "-x./main.c"]);
    }
}
