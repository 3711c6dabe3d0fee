//! A student's copies of the teacher's files, classes and functions, which give way to those.

use super::definitions::{blanked, definitions, offered_names};
use super::side::Side;
use crate::language::{Grammar, JavaOutline, Source, SourceFile, Staged, Tree, parts, tokens};
use crate::model::Note;

/// pytest would run the first as its own plug-in, and take the second for the tests' package.
const NEVER_TAKEN: [&str; 2] = ["conftest.py", "__init__.py"];

impl Side {
    /// A namesake of a teacher's file stays only where the student's work is in it.
    pub(super) fn without_copies(&self, source: &Source) -> (Source, Vec<Note>) {
        let mut files = source.files.clone();
        files.retain(|it| !NEVER_TAKEN.contains(&&*it.name) && !it.name.ends_with("/conftest.py"));
        let (namesakes, mut kept): (Vec<_>, Vec<_>) = files
            .into_iter()
            .partition(|it| self.has_namesake_of(&it.name));
        let mut changed = Vec::new();
        for file in namesakes {
            let text = file.readable().text;
            let theirs = self.namesake_of(&file.name);
            if self.is_copy(&file.name, &text) {
                continue;
            }
            if theirs.is_some_and(|it| it.is_unit) && self.holds_the_work(&text, &kept) {
                kept.push(file);
            } else {
                changed.push(file.name);
            }
        }
        let note = (!changed.is_empty()).then_some(Note::ProvidedInstead { files: changed });
        let source = Source {
            label: source.label.clone(),
            files: kept,
        };
        (source, Vec::from_iter(note))
    }

    fn holds_the_work(&self, text: &str, others: &[SourceFile]) -> bool {
        let mut offered = offered_names(&self.language, text);
        for other in others {
            let theirs = offered_names(&self.language, &other.readable().text);
            offered.retain(|name| !theirs.contains(name));
        }
        others.is_empty() || offered.iter().any(|it| self.expected.used.contains(it))
    }

    pub(super) fn without_copied_functions(&self, text: &str) -> String {
        let mut theirs = Vec::new();
        for file in self.provided.iter().filter(|it| it.is_unit) {
            let all = definitions(&self.language, &file.text).into_iter();
            theirs.extend(all.map(|it| &file.text[it.span]));
        }
        let mut bodies = Vec::new();
        for own in definitions(&self.language, text) {
            let code = &text[own.span.clone()];
            let is_private = ["static", "inline", "struct", "class", "template"]
                .iter()
                .any(|word| code.starts_with(word));
            let is_copy = theirs.iter().any(|it| have_same_tokens(it, code));
            if let Some(brace) = code
                .find('{')
                .filter(|_| own.is_outermost && !is_private && is_copy)
            {
                bodies.push(own.span.start + brace..own.span.end);
            }
        }
        blanked(text, &bodies, ";")
    }

    /// In Java a copy is a class of the same name, in whatever file. An IDE's package goes where
    /// the teacher has none.
    pub(super) fn fit_classes(&self, staged: &mut Staged) {
        let mut teachers = self.all_code.iter();
        let has_packages = teachers.any(|it| !package_lines(&it.text).is_empty());
        let mut replaced = Vec::new();
        for (index, file) in staged.files.iter_mut().enumerate() {
            if !has_packages {
                file.text = blanked(&file.text, &package_lines(&file.text), "");
            }
            let mut copies = definitions(&self.language, &file.text);
            copies.retain(|it| it.is_outermost && self.expected.defined.contains(&it.name));
            replaced.extend(copies.iter().map(|it| format!("class {}", it.name)));
            let spans = Vec::from_iter(copies.into_iter().map(|it| it.span));
            file.text = blanked(&file.text, &spans, "");
            let name = JavaOutline::of(&file.text).file_name();
            file.name = name.unwrap_or_else(|| format!("source-{index}.java"));
        }
        if !replaced.is_empty() {
            staged.notes.push(Note::ProvidedInstead { files: replaced });
        }
    }
}

fn package_lines(java: &str) -> Vec<std::ops::Range<usize>> {
    let Some(tree) = Tree::parse(Grammar::Java, java) else {
        return Vec::new();
    };
    let top = parts(tree.root()).into_iter();
    let packages = top.filter(|it| it.kind() == "package_declaration");
    packages.map(|it| it.byte_range()).collect()
}

fn have_same_tokens(one: &str, other: &str) -> bool {
    tokens(one).map(|it| it.1).eq(tokens(other).map(|it| it.1))
}
