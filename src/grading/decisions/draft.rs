//! An overrides file with a change that is not saved until the class has been read with it.

use super::editing::{self, EntryValues};
use super::entry::OVERRIDES_TEMPLATE;
use super::overrides::Overrides;
use crate::error::{Result, bail};
use crate::problem::ConfigFile;
use std::collections::{BTreeSet, HashSet};
use std::path::Path;

pub enum Edit {
    Add(Vec<EntryValues>),
    /// By their ids.
    Remove(Vec<String>),
}

pub struct Draft {
    /// As it was read. None if there was no file.
    saved: Option<ConfigFile>,
    edited: ConfigFile,
    /// How many entries it has gained.
    added: usize,
}

impl Draft {
    pub fn new(path: &Path, edit: &Edit) -> Result<Self> {
        let saved = read_if_there(path)?;
        let file = match &saved {
            Some(file) => file.clone(),
            None => ConfigFile::unsaved(path, OVERRIDES_TEMPLATE),
        };
        let before = Overrides::parse(file.clone())?;
        let (text, added) = match edit {
            Edit::Add(entries) => (editing::with_entries(file.text(), entries)?, entries.len()),
            Edit::Remove(ids) => {
                let places = places(&before, ids)?;
                (editing::without_entries(file.text(), &places)?, 0)
            }
        };
        Ok(Self {
            edited: file.with_text(text)?,
            saved,
            added,
        })
    }

    pub fn overrides(&self) -> Result<Overrides> {
        let mut overrides = Overrides::parse(self.edited.clone())?;
        overrides.added = self.added;
        overrides.check_are_new()?;
        Ok(overrides)
    }

    pub fn save(&self) -> Result<()> {
        // An editor takes no lock.
        let path = self.edited.path();
        let now = read_if_there(path)?;
        if now.as_ref().map(ConfigFile::text) != self.saved.as_ref().map(ConfigFile::text) {
            bail!("{} was edited just now; try again", path.display());
        }
        self.edited.save()
    }
}

fn read_if_there(path: &Path) -> Result<Option<ConfigFile>> {
    path.exists().then(|| ConfigFile::read(path)).transpose()
}

fn places(overrides: &Overrides, ids: &[String]) -> Result<BTreeSet<usize>> {
    let mut wanted = HashSet::<&String>::from_iter(ids);
    let mut places = BTreeSet::new();
    for (place, id) in overrides.ids().iter().enumerate() {
        if wanted.remove(id) {
            places.insert(place);
        }
    }
    if !wanted.is_empty() {
        bail!("that decision has since been changed or undone; reload the page");
    }
    Ok(places)
}
