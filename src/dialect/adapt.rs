//! Applying rules to a copy of a program. Every line keeps its number.

use super::rule::{Catalogue, Rule, Stage, regex, support_text};
use super::search::{Find, Search};
use super::view::View;
use crate::error::{Result, error};
use crate::language::{self, Languages, SUPPORT_PREFIX, SourceLayout, Staged, StagedFile};
use crate::model::{DialectUse, Note};
use crate::text;
use std::sync::Arc;

/// A dialect is noted for this many different pieces of code.
const MAX_NOTES_OF_A_DIALECT: usize = 3;

/// The program after the rules of `stages`, given what the compiler said of it. None if they
/// change nothing.
pub fn adapted(
    staged: &Staged,
    stages: &[Stage],
    messages: &str,
    languages: &Languages,
) -> Result<Option<Staged>> {
    let mut program = staged.clone();
    if drop_refused_flags(&mut program, messages)? {
        return Ok(Some(program));
    }
    let mut has_changed = false;
    for rule in Catalogue::get()?.rules_for(&staged.language, stages) {
        let search = Search::new(&program, messages);
        let finds = search.rule(rule)?;
        if finds.is_empty() {
            continue;
        }
        let mut next = applied(rule, &finds, &program, languages)?;
        if is_same(&next, &program) {
            continue;
        }
        // A compiler's later errors often only follow from its first.
        let noted = if rule.view == View::Messages {
            1
        } else {
            finds.len()
        };
        for find in &finds[..noted] {
            add_note(&mut next.notes, search.describe(rule, find));
        }
        (program, has_changed) = (next, true);
        // The messages were those of another compiler.
        if rule.language.is_some() {
            break;
        }
    }
    Ok(has_changed.then_some(program))
}

/// A message about an adapted program, with the names that the student wrote.
pub fn with_plain_names(message: &str) -> String {
    let mut pieces = message.split(SUPPORT_PREFIX);
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        // A folder or a package keeps its name.
        if piece.starts_with(['/', '.']) {
            plain += SUPPORT_PREFIX;
        }
        plain += piece.strip_prefix("own_").unwrap_or(piece);
    }
    plain
}

/// Whether there were any.
fn drop_refused_flags(program: &mut Staged, messages: &str) -> Result<bool> {
    let complaint = Catalogue::get()?.complaint("refused-flag")?;
    let count = program.flags.len();
    for flag in std::mem::take(&mut program.flags) {
        let pattern = language::fill(complaint, &[("{it}", &regex_lite::escape(&flag))]);
        if !regex(&pattern)?.is_match(messages) {
            program.flags.push(flag);
        }
    }
    Ok(program.flags.len() < count)
}

fn applied(rule: &Rule, finds: &[Find], staged: &Staged, languages: &Languages) -> Result<Staged> {
    let mut program = staged.clone();
    if let Some(template) = &rule.with {
        replace(&mut program, finds, template);
    }
    for edit in &rule.also {
        let finds = Search::new(&program, "").pattern(&edit.find, edit.view, &edit.only)?;
        replace(&mut program, &finds, &edit.with);
    }
    for name in &rule.support {
        add_support(&mut program, name)?;
    }
    for flag in &rule.flags {
        if !program.flags.contains(flag) {
            program.flags.push(flag.clone());
        }
    }
    if let Some(id) = &rule.language {
        change_language(&mut program, id, languages)?;
    }
    Ok(program)
}

/// From the last to the first, so that each span still holds when its turn comes.
fn replace(program: &mut Staged, finds: &[Find], template: &str) {
    for find in finds.iter().rev() {
        let text = &mut program.files[find.file].text;
        let it = &text[find.span.clone()];
        let as_path = it.trim().to_lowercase().replace('\\', "/");
        let mut values = vec![("{it}", it), ("{it_as_path}", &as_path)];
        values.extend(find.groups.iter().map(|(name, value)| (&**name, &**value)));
        let mut replacement = language::fill(template, &values);
        let lost_lines = it.matches('\n').count();
        replacement += &"\n".repeat(lost_lines.saturating_sub(replacement.matches('\n').count()));
        text.replace_range(find.span.clone(), &replacement);
    }
}

fn add_support(program: &mut Staged, name: &str) -> Result<()> {
    let mut path = format!("{SUPPORT_PREFIX}/{name}");
    // A script finds its modules beside itself.
    if program.language.layout == SourceLayout::Entry
        && let Some((folder, _)) = program.entry.rsplit_once('/')
    {
        path = format!("{folder}/{path}");
    }
    if !program.files.iter().any(|file| file.name == path) {
        let file = StagedFile::support(&path, support_text(name)?.into(), &program.language);
        program.files.push(file);
    }
    Ok(())
}

/// A compiler tells a file's language by its extension.
fn change_language(program: &mut Staged, id: &str, languages: &Languages) -> Result<()> {
    let language = languages.iter().find(|language| language.id == id);
    let language =
        language.ok_or_else(|| error!("built-in dialects: there is no language `{id}`"))?;
    let Some(extension) = language.extensions.first() else {
        return Ok(());
    };
    for file in program.files.iter_mut().filter(|file| file.is_unit) {
        let name = format!("{}.{extension}", text::split_extension(&file.name).0);
        if program.entry == file.name {
            program.entry = name.clone();
        }
        file.name = name;
    }
    program.language = Arc::clone(language);
    Ok(())
}

fn is_same(a: &Staged, b: &Staged) -> bool {
    let texts = |staged: &Staged| Vec::from_iter(staged.files.iter().map(|it| it.text.clone()));
    a.language.id == b.language.id && a.flags == b.flags && texts(a) == texts(b)
}

fn add_note(notes: &mut Vec<Note>, found: DialectUse) {
    let noted = notes.iter().filter_map(|note| match note {
        Note::Dialect(earlier) if earlier.dialect == found.dialect => Some(&earlier.code),
        _ => None,
    });
    let noted: Vec<&String> = noted.collect();
    if noted.len() < MAX_NOTES_OF_A_DIALECT && !noted.contains(&&found.code) {
        notes.push(Note::Dialect(found));
    }
}
