//! Staging a student's files so that they fit the teacher's.

use super::definitions::offered_names;
use super::own_main;
use super::side::{Side, Start, has_main, have_one_name};
use crate::language::{
    Delimiter, Include, Languages, Source, SourceLayout, Staged, StagedFile, Symbols, Syntax,
    names_a_test_framework,
};
use crate::model::{Leftover, Note, Unclear};
use crate::text;

impl Side {
    pub(super) fn stage(&self, source: &Source, languages: &Languages) -> Result<Staged, Unclear> {
        let (source, mut notes) = self.without_copies(source);
        let mut staged = Staged::unarranged(&source, languages, Some(&self.language))?;
        staged.notes.append(&mut notes);
        if self.language.layout == SourceLayout::Java {
            self.fit_classes(&mut staged);
        }
        self.restore_packages(&mut staged);
        if self.start == Start::Students {
            let first_name = staged.files.first().map(|it| it.name.clone());
            staged.choose_entry()?;
            // A lone file has been renamed, and make goes by names.
            if let Some(name) =
                first_name.filter(|_| self.uses_make && self.language.layout != SourceLayout::Java)
            {
                staged.rename(0, name);
            }
        } else {
            self.leave_out_trials(&mut staged);
        }
        if self.language.layout != SourceLayout::Java {
            self.rename(&mut staged);
        }
        if self.language.layout == SourceLayout::All {
            self.remove_copied_code(&mut staged);
        }
        if self.takes_a_part() {
            self.check_only_what_is_imported(&mut staged);
            own_main::remove(&mut staged, &self.expected);
        }
        if self.language.layout == SourceLayout::All {
            self.fit_units(&mut staged);
        }
        staged.check_names_differ()?;
        Ok(staged)
    }

    /// Leaves out the student's own drivers and tests, which may not even compile here.
    fn leave_out_trials(&self, staged: &mut Staged) {
        if self.language.layout == SourceLayout::Entry {
            return;
        }
        let (mut trials, mut kept): (Vec<_>, Vec<_>) = std::mem::take(&mut staged.files)
            .into_iter()
            .partition(|file| self.is_trial(file));
        while let Some(place) = trials.iter().position(|it| self.is_needed(it, &kept)) {
            kept.push(trials.remove(place));
        }
        if !trials.is_empty() {
            staged.notes.push(Note::LeftOut {
                files: trials.iter().map(|it| it.original.clone()).collect(),
                cause: Leftover::Test,
            });
        }
        // What only a trial included must now be compiled by itself.
        let included = included_by(&kept);
        for file in &mut kept {
            let is_included = included.iter().any(|it| have_one_name(it, &file.name));
            file.is_unit |= self.is_source(&file.name) && !is_included;
        }
        kept.sort_by(|a, b| a.name.cmp(&b.name));
        staged.files = kept;
    }

    fn is_trial(&self, file: &StagedFile) -> bool {
        let offered = offered_names(&self.language, &file.text);
        let mut wanted = self.wanted_files.iter();
        (has_main(&file.text, &self.language) || imports_a_test_framework(file))
            && offered.is_disjoint(&self.expected.used)
            && !wanted.any(|it| have_one_name(it, &file.name))
    }

    /// With nothing else, it is the work after all, and the student learns what it lacks.
    fn is_needed(&self, trial: &StagedFile, others: &[StagedFile]) -> bool {
        let own = Symbols::of(&trial.text, &self.language);
        let mut symbols = others
            .iter()
            .map(|it| Symbols::of(&it.text, &self.language));
        let may_be_the_work =
            |file: &StagedFile| self.is_source(&file.name) || imports_a_test_framework(trial);
        !others.iter().any(may_be_the_work) || symbols.any(|it| it.needs(&own))
    }

    pub(super) fn is_source(&self, name: &str) -> bool {
        let extension = text::split_extension(name).1;
        self.language.extensions.contains(&extension)
    }

    /// A mistake in a script that nothing imports is no compile error.
    fn check_only_what_is_imported(&self, staged: &mut Staged) {
        let files = &mut staged.files;
        let mut reached = Vec::from_iter(0..files.len());
        reached.retain(|&it| {
            let StagedFile { name, text, .. } = &files[it];
            self.wanted_files.contains(name) || self.place_in_package(name, text).is_some()
        });
        if self.language.layout != SourceLayout::Entry || reached.is_empty() {
            return;
        }
        let mut next = 0;
        while let Some(&importer) = reached.get(next) {
            let imports = self.language.imports(&files[importer].text);
            for (place, file) in files.iter().enumerate() {
                let name = self.language.name_for_import(&file.name);
                if imports.contains(&name) && !reached.contains(&place) {
                    reached.push(place);
                }
            }
            next += 1;
        }
        for (place, file) in files.iter_mut().enumerate() {
            file.is_unit &= reached.contains(&place);
        }
    }

    /// In C and C++: what the teacher includes is no unit, and an `#include` finds a file that has
    /// moved or been replaced.
    fn fit_units(&self, staged: &mut Staged) {
        let included = included_by(&self.all_code);
        let places = staged.files.iter().chain(&self.all_code);
        let places = Vec::from_iter(places.map(|it| (it.original.clone(), it.name.clone())));
        for file in &mut staged.files {
            file.is_unit &= !included.iter().any(|it| have_one_name(it, &file.name));
            respell_includes(file, &places);
        }
    }
}

fn imports_a_test_framework(file: &StagedFile) -> bool {
    let mut imports = file.text.lines().map(str::trim_start);
    imports.any(|it| (it.starts_with('#') || it.contains("import ")) && names_a_test_framework(it))
}

pub(super) fn included_by(files: &[StagedFile]) -> Vec<String> {
    let all = files
        .iter()
        .flat_map(|file| Include::all_in(&file.text, Syntax::C));
    all.map(|include| include.path).collect()
}

/// `places` gives each file's first name, and where it is now.
pub(super) fn respell_includes(file: &mut StagedFile, places: &[(String, String)]) {
    let includes = Include::all_in(&file.text, Syntax::C);
    for include in includes.iter().rev() {
        let path = include.path.replace('\\', "/");
        let is_found = places
            .iter()
            .any(|(_, now)| include.respelled(&file.name, now).is_none());
        let meant = places.iter().find(|(first, _)| have_one_name(first, &path));
        if let (Delimiter::Quotes, false, Some((_, now))) = (include.delimiter, is_found, meant)
            && let Some(path) = include.respelled(&file.name, now)
        {
            file.text.replace_range(include.span.clone(), &path);
        }
    }
}
