//! What a program uses: keywords, headers, names from libraries, and recursion.
//!
//! `preprocess` expands the macros of C. `reader` walks each tree, and notes in a `Survey` what is
//! declared and what is mentioned. `resolve` tells a program's own names from a library's, and
//! `calls` looks for a cycle. No types are known but those that are written down, so some answers
//! are only [`Finding::Perhaps`].

mod calls;
mod conditions;
mod declarations;
mod functions;
mod imports;
mod macros;
mod mentions;
mod name;
mod own_files;
mod preprocess;
mod reader;
mod resolve;
mod survey;
#[cfg(test)]
mod tests;

pub use name::Name;

use super::definition::Language;
use super::staging::{Staged, StagedFile};
use super::tree::Grammar;
use crate::model::{CodePlace, Uncertainty};
use calls::CallGraph;
use preprocess::Preprocessor;
use resolve::{Resolver, Target};
use std::collections::BTreeSet;
use survey::{Meaning, Spot, Survey};
use unicode_normalization::UnicodeNormalization;

/// Where a program's code is entered.
#[derive(Clone, Copy)]
pub enum Entrance<'a> {
    /// At its `main`, or at the top of its script.
    Main,
    /// At the functions of these names, which the teacher's code calls.
    Names(&'a BTreeSet<String>),
}

/// Whether a program uses something.
#[derive(Debug, PartialEq)]
pub enum Finding {
    Yes(CodePlace),
    Perhaps(CodePlace, Uncertainty),
    No,
}

pub struct Usage<'a> {
    files: Vec<&'a StagedFile>,
    survey: Survey,
    /// What each of the survey's mentions stands for.
    targets: Vec<Target>,
    entrance: Entrance<'a>,
}

impl<'a> Usage<'a> {
    /// Of `staged`, read as `language`. None if that has no grammar.
    pub fn of(staged: &'a Staged, language: &Language, entrance: Entrance<'a>) -> Option<Self> {
        let files = own_files::of(staged, entrance);
        let mut survey = Survey::new(language.grammar()?, &files);
        let mut preprocessor = Preprocessor::new(&language.compile);
        for (place, file) in files.iter().enumerate() {
            let text = match survey.grammar {
                Grammar::C | Grammar::Cpp => preprocessor.run(place, file, &mut survey),
                // Python reads `ｓｕｍ` as `sum`.
                Grammar::Python => file.text.chars().map(plain_letter).collect(),
                _ => file.text.clone(),
            };
            reader::read(language, place, &text, entrance, &mut survey);
        }
        let resolver = Resolver::new(&survey);
        let targets = Vec::from_iter(survey.mentions.iter().map(|it| resolver.target(it)));
        Some(Self {
            files,
            survey,
            targets,
            entrance,
        })
    }

    /// As a keyword, a header, or something that the program does not define.
    pub fn of_name(&self, name: &Name) -> Finding {
        let survey = &self.survey;
        let mut found = Vec::new();
        for (word, spot) in &survey.keywords {
            found.extend(name.is_word(word).then_some((*spot, None)));
        }
        for (header, spot) in &survey.headers {
            if name.is_header(header) {
                found.push((*spot, None));
            } else if name.may_come_with(header) {
                found.push((*spot, Some(Uncertainty::EveryHeader)));
            }
        }
        // What a broken tree hides may be the program's own definition.
        let unparsed = survey.first_error.map(|_| Uncertainty::Unparsed);
        for (mention, target) in survey.mentions.iter().zip(&self.targets) {
            if target.library_paths.iter().any(|it| name.is_along(it)) {
                let may_be_own = !target.functions.is_empty();
                let doubt = unparsed.or(may_be_own.then_some(Uncertainty::MayBeOwn));
                found.push((mention.spot, doubt));
            }
        }
        for (word, spot) in &survey.unparsed_words {
            found.extend(name.ends_with(word).then_some((*spot, unparsed)));
        }
        self.surest(found)
    }

    /// Whether it calls Microsoft's variant of this function.
    pub fn of_checked_variant(&self, name: &Name) -> Finding {
        let is_of_c = matches!(self.survey.grammar, Grammar::C | Grammar::Cpp);
        let variant = name.checked_variant().filter(|_| is_of_c);
        variant.map_or(Finding::No, |it| self.of_name(&it))
    }

    /// Whether it defines a type of this name, or such a function and gets to call that.
    pub fn defines(&self, name: &Name) -> bool {
        let mut namesakes = self.survey.bindings_of(&name.to_string()).iter();
        namesakes.any(|it| matches!(it.meaning, Meaning::Type))
            || matches!(self.of_own_function(name), Finding::Yes(_))
    }

    fn of_own_function(&self, name: &Name) -> Finding {
        let reached = self.calls().reached();
        let functions = self.survey.functions.iter().zip(reached);
        let named = functions.filter(|(it, is_reached)| *is_reached && name.is_word(&it.name));
        self.surest(named.map(|(it, _)| (it.spot, None)).collect())
    }

    /// The place is that of a call in the cycle.
    pub fn of_recursion(&self) -> Finding {
        match self.survey.first_error {
            Some(spot) => Finding::Perhaps(self.place(spot), Uncertainty::Unparsed),
            None => self.surest(Vec::from_iter(self.calls().cycle())),
        }
    }

    /// Where a method such as `__len__` calls `len`, which may call it in turn.
    pub fn of_recursion_through_a_builtin(&self) -> Finding {
        let mut found = Vec::new();
        for mention in &self.survey.mentions {
            if let ([builtin], Some(within)) = (&mention.path[..], mention.within)
                && self.survey.functions[within].name == format!("__{builtin}__")
            {
                found.push((mention.spot, Some(Uncertainty::UnknownCallee)));
            }
        }
        self.surest(found)
    }

    /// The text of a line.
    pub fn code_at(&self, place: &CodePlace) -> &str {
        let file = self.files.iter().find(|it| it.original == place.file);
        let line = file.and_then(|it| it.text.lines().nth(place.line - 1));
        line.unwrap_or_default().trim()
    }

    fn calls(&self) -> CallGraph {
        CallGraph::new(&self.survey, &self.targets, self.entrance)
    }

    /// The first of those that are sure, or else the first of all.
    fn surest(&self, found: Vec<(Spot, Option<Uncertainty>)>) -> Finding {
        let weighed = found.into_iter().map(|(spot, doubt)| {
            let is_conditional = self.survey.conditional_lines.contains(&spot);
            (
                spot,
                doubt.or(is_conditional.then_some(Uncertainty::Conditional)),
            )
        });
        match weighed.min_by_key(|(spot, doubt)| (doubt.is_some(), *spot)) {
            Some((spot, None)) => Finding::Yes(self.place(spot)),
            Some((spot, Some(doubt))) => Finding::Perhaps(self.place(spot), doubt),
            None => Finding::No,
        }
    }

    fn place(&self, spot: Spot) -> CodePlace {
        CodePlace {
            file: self.files[spot.file].original.clone(),
            line: spot.line,
        }
    }
}

fn plain_letter(c: char) -> char {
    match c {
        'ａ'..='ｚ' | 'Ａ'..='Ｚ' => c.nfkc().next().unwrap_or(c),
        _ => c,
    }
}
