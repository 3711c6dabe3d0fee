//! Ways to compile sooner, or to a program that starts sooner. They may not change what compiles:
//! whenever a build that used one fails, the plain command decides.

use super::Engine;
use crate::error::Result;
use crate::language::{Staged, StagedFile};
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Precompiling costs about as much as it saves on three programs.
const PRECOMPILE_AT: usize = 3;

/// Additions to the compile command.
#[derive(Default)]
pub struct Extras {
    pub flags: Vec<String>,
    pub readable: Option<PathBuf>,
}

#[derive(Default)]
pub struct Shortcuts(Mutex<State>);

/// By language.
#[derive(Default)]
struct State {
    wanting_header: HashMap<String, usize>,
    unavailable: HashSet<String>,
}

impl Shortcuts {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The language's `fast_flags` failed where the plain command worked.
    pub fn give_up(&self, staged: &Staged) {
        self.state().unavailable.insert(staged.language.id.clone());
    }
}

impl Engine {
    pub(super) fn shortcuts_for(&self, staged: &Staged) -> Result<Option<Extras>> {
        let language = &staged.language;
        let mut extras = Extras {
            flags: language.fast_flags.clone(),
            readable: self.precompiled_header(staged)?,
        };
        if self.shortcuts.state().unavailable.contains(&language.id) {
            extras.flags.clear();
        }
        extras.flags.extend(
            extras
                .readable
                .iter()
                .map(|folder| format!("-I{}", folder.display())),
        );
        Ok((!extras.flags.is_empty()).then_some(extras))
    }

    /// The folder that holds it. While one job makes it, the others go on without.
    fn precompiled_header(&self, staged: &Staged) -> Result<Option<PathBuf>> {
        let header = &staged.language.precompiled_header;
        let includes_it_first = |file: &StagedFile| {
            let masked = staged.language.syntax.mask(&file.text);
            let first = masked
                .lines()
                .find(|line| !line.trim().is_empty())
                .unwrap_or_default();
            first.split_whitespace().collect::<String>() == format!("#include<{header}>")
        };
        if header.is_empty() || !staged.units().all(includes_it_first) {
            return Ok(None);
        }
        // The language's own command, so that the flags match, with another input and output.
        let mut language = (*staged.language).clone();
        language
            .compile
            .iter_mut()
            .filter(|word| *word == "program")
            .for_each(|word| *word = format!("{header}.gch"));
        let name = format!("{header}.hpp");
        let files = vec![StagedFile {
            original: name.clone(),
            name,
            text: format!("#include <{header}>\n"),
            is_unit: true,
        }];
        let stub = Staged {
            language: Arc::new(language),
            files,
            entry: String::new(),
            class: String::new(),
            notes: Vec::new(),
        };
        let key = self.build_key(&stub)?;
        if let Some(cached) = self.cache.get(&key) {
            return Ok(Some(cached.folder));
        }
        let wanting = *self
            .shortcuts
            .state()
            .wanting_header
            .entry(staged.language.id.clone())
            .and_modify(|count| *count += 1)
            .or_insert(1);
        let made = (wanting == PRECOMPILE_AT)
            .then(|| self.compile_fairly(&stub, &Extras::default(), &key));
        Ok(made
            .and_then(|_| self.cache.get(&key))
            .map(|cached| cached.folder))
    }
}
