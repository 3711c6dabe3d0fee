//! Which of the files that were handed in are part of the program.

use super::Entrance;
use crate::language::{Include, SourceLayout, Staged, StagedFile};
use crate::text;

/// Each comes before those that bring it in, as its macros do.
pub fn of<'a>(staged: &'a Staged, entrance: Entrance) -> Vec<&'a StagedFile> {
    let own = staged.files.iter().filter(|file| !file.is_support());
    let (mut used, mut rest): (Vec<_>, Vec<_>) = own.partition(|it| is_start(staged, it, entrance));
    used.sort_by_key(|file| !file.is_unit);
    let mut next = 0;
    while let Some(file) = used.get(next) {
        let wanted = brought_in_by(staged, file);
        used.extend(rest.extract_if(.., |other| {
            let name = staged.language.name_for_import(&other.name);
            wanted.iter().any(|it| it == name)
        }));
        next += 1;
    }
    used.reverse();
    used
}

fn is_start(staged: &Staged, file: &StagedFile, entrance: Entrance) -> bool {
    match (staged.language.layout, entrance) {
        (SourceLayout::Entry, Entrance::Main) => file.name == staged.entry,
        (SourceLayout::All, Entrance::Main) => file.is_unit || file.name.ends_with(".c"),
        // The teacher's code may include any header.
        (SourceLayout::All, Entrance::Names(_)) => true,
        _ => file.is_unit,
    }
}

fn brought_in_by(staged: &Staged, file: &StagedFile) -> Vec<String> {
    let language = &staged.language;
    if language.layout == SourceLayout::All {
        let includes = Include::all_in(&file.text, language.syntax);
        return Vec::from_iter(includes.iter().map(|it| text::base_name(&it.path).into()));
    }
    let names = language.imports(&file.text);
    names.into_iter().map(String::from).collect()
}
